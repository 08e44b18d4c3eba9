//! A problem's fixed cases, checked against its validator and its answer files.

use std::fs;
use std::path::Path;

use super::FolderPuzzle;
use super::compare::cleaned;
use super::helper::Helper;
use super::layout::{FixedCase, FixedSource, LARGEST_TEXT};
use crate::error::{Error, Result};
use crate::outcome::RunMode;
use crate::program::Call;
use crate::puzzle::{Known, Puzzle};
use crate::text::{decode, excerpt};

/// From this size on, a case may be there to test time or memory.
const HEAVY: usize = 64 << 10;

fn read_text(path: &Path) -> Result<String> {
    if fs::metadata(path).map_err(Error::io("read", path))?.len() > LARGEST_TEXT {
        return Err(Error::TooLarge { what: path.display().to_string(), limit: LARGEST_TEXT });
    }
    Ok(decode(&fs::read(path).map_err(Error::io("read", path))?))
}

impl FolderPuzzle {
    pub(super) fn fixed_case(&self, case: &FixedCase) -> Result<Known> {
        let (path, text) = match &case.source {
            FixedSource::Empty => (Path::new("empty input"), String::new()),
            FixedSource::Text(path) => (&**path, read_text(path)?),
            FixedSource::Program(path) => {
                let helpers = Helper::build_all(&[path], &self.settings)?;
                (
                    &**path,
                    helpers
                        .iter()
                        .map(|helper| helper.output(Call::reading(""), RunMode::Cold))
                        .collect::<Result<_>>()?,
                )
            }
        };
        let checked = || {
            let input = self.read(&text)?.input;
            case.answer.iter().try_for_each(|answer| self.hold_reference_to(answer, &input))?;
            Ok(input)
        };
        let input = checked().map_err(|error: Error| error.at(path.display()))?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Known { name, heavy: input.len() >= HEAVY, input })
    }

    fn hold_reference_to(&self, answer_file: &Path, input: &str) -> Result<()> {
        let (answer, output) =
            (cleaned(&read_text(answer_file)?), cleaned(&self.reference(input)?));
        if self.accepts(input, &answer, &output)? {
            return Ok(());
        }
        let (file, answer, output) =
            (answer_file.display(), excerpt(&answer, 6), excerpt(&output, 6));
        Err(self.reference.broken(format!(
            "it contradicts {file}, which has\n{answer}\nwhere it prints\n{output}"
        )))
    }
}

/// The content of a fixed case's files, for the generator version.
pub(super) fn contents(case: &FixedCase) -> Vec<u8> {
    let source = match &case.source {
        FixedSource::Text(path) | FixedSource::Program(path) => Some(path),
        FixedSource::Empty => None,
    };
    let is_readable = |path: &&std::path::PathBuf| {
        fs::metadata(path).is_ok_and(|file| file.len() <= LARGEST_TEXT)
    };
    source
        .into_iter()
        .chain(&case.answer)
        .filter(is_readable)
        .flat_map(|path| fs::read(path).unwrap_or_default())
        .collect()
}
