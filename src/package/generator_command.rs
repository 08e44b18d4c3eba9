//! A generator's file and its arguments.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::program::build::split_command;

/// Among the arguments, this marks where the user wants the seed.
pub(super) const SEED_MARK: &str = "{seed}";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GeneratorCommand {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SeedPlace {
    First,
    Last,
    /// The user's own arguments begin with a seed, which is replaced.
    InsteadOfFirst,
    Marked,
    Nowhere,
}

impl From<PathBuf> for GeneratorCommand {
    fn from(path: PathBuf) -> Self {
        Self {
            path,
            arguments: Vec::new(),
        }
    }
}

impl GeneratorCommand {
    /// The file is the longest start of the line that names one, so its spaces need no quotes.
    pub fn parse(line: &Path) -> Result<Self> {
        let Some(text) = line.to_str().filter(|_| !line.exists()) else {
            return Ok(line.to_owned().into());
        };
        let mut splits = text.rmatch_indices(' ').map(|(at, _)| text.split_at(at));
        if let Some((path, arguments)) = splits.find(|(path, _)| Path::new(path).is_file()) {
            return Ok(Self {
                path: path.into(),
                arguments: split_command(arguments, "generator")?,
            });
        }
        let words = split_command(text, "generator").unwrap_or_default();
        match words.iter().position(|word| Path::new(word).is_file()) {
            Some(0) => Ok(Self {
                path: words[0].clone().into(),
                arguments: words[1..].to_vec(),
            }),
            Some(file) => Err(Error::Usage(format!(
                "--generator begins with the generator's file, as in --generator {}",
                shell_words::quote(&shell_words::join(&words[file..]))
            ))),
            // The build will report that the file is missing.
            None => Ok(line.to_owned().into()),
        }
    }

    /// Where the generator may want its seed, the likeliest first.
    pub(super) fn seed_places(&self) -> &'static [SeedPlace] {
        if self.arguments.is_empty() {
            &[SeedPlace::First]
        } else if self.arguments.iter().any(|word| word.contains(SEED_MARK)) {
            &[SeedPlace::Marked]
        } else {
            &[SeedPlace::Last, SeedPlace::First]
        }
    }

    pub(super) fn seeded(&self, place: SeedPlace, seed: impl ToString) -> Self {
        let (mut arguments, seed) = (self.arguments.clone(), seed.to_string());
        match place {
            SeedPlace::First => arguments.insert(0, seed),
            SeedPlace::Last => arguments.push(seed),
            SeedPlace::InsteadOfFirst => arguments[0] = seed,
            SeedPlace::Marked => {
                for word in &mut arguments {
                    *word = word.replace(SEED_MARK, &seed);
                }
            }
            SeedPlace::Nowhere => {}
        }
        Self {
            path: self.path.clone(),
            arguments,
        }
    }
}

/// Writes the command as `parse` reads it.
impl fmt::Display for GeneratorCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.path.display())?;
        self.arguments
            .iter()
            .try_for_each(|word| write!(formatter, " {}", shell_words::quote(word)))
    }
}
