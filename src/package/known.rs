//! A folder's known cases, checked against its validator and its answer files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::compare::cleaned;
use super::helper::Helper;
use super::oracle::FolderOracle;
use crate::base::error::{Error, Result};
use crate::base::text::{LARGEST_TEXT, decode, excerpt};
use crate::problem::{Inputs, KnownCase, Origin, Ruling};
use crate::program::outcome::RunMode;
use crate::program::{Call, Settings};

/// From this size on, a case may be there to test time or memory.
const HEAVY: usize = 64 << 10;

pub(crate) struct KnownFile {
    pub input: KnownInput,
    pub answer: Option<PathBuf>,
}

pub(crate) enum KnownInput {
    /// One of a problem folder, which is as the judge has it.
    Text(PathBuf),
    /// A loose one, which was copied from a page and may have blanks at the ends of its lines.
    Sample(PathBuf),
    /// A `singlegen`, which prints the input.
    Program(PathBuf),
    /// The problem has no input.
    Empty,
}

pub(super) struct KnownFiles {
    pub files: Vec<KnownFile>,
    pub oracle: Arc<FolderOracle>,
    pub settings: Settings,
}

impl KnownFiles {
    pub fn cases(&self, inputs: &dyn Inputs) -> Result<Vec<KnownCase>> {
        self.files
            .iter()
            .map(|file| self.case(file, inputs))
            .collect()
    }

    /// Those that are plain files and can be read, as they stand.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|file| match &file.input {
            KnownInput::Text(path) => read_text(path).ok(),
            KnownInput::Sample(path) => read_sample(path).ok(),
            KnownInput::Program(_) | KnownInput::Empty => None,
        })
    }

    fn case(&self, file: &KnownFile, inputs: &dyn Inputs) -> Result<KnownCase> {
        let (path, text) = match &file.input {
            KnownInput::Empty => (Path::new("empty input"), String::new()),
            KnownInput::Text(path) => (path.as_path(), read_text(path)?),
            KnownInput::Sample(path) => (path.as_path(), read_sample(path)?),
            KnownInput::Program(path) => {
                let helper = Helper::build(path, &self.settings)?;
                (
                    path.as_path(),
                    helper.output(Call::reading(""), RunMode::Cold)?,
                )
            }
        };
        let at_file = |error: Error| error.at(path.display());
        let input = inputs.read(&text).map_err(at_file)?.input;
        if let Some(answer) = &file.answer {
            self.hold_reference_to(answer, &input).map_err(at_file)?;
        }
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(KnownCase {
            name,
            heavy: input.len() >= HEAVY,
            input,
        })
    }

    fn hold_reference_to(&self, answer_file: &Path, input: &str) -> Result<()> {
        let answer = read_answer(answer_file)?;
        let Some(reference) = &self.oracle.reference else {
            return Ok(());
        };
        // If it has none, the judge will say what that means.
        let Ok(output) = reference.answer(input, Origin::Given)? else {
            return Ok(());
        };
        if !matches!(
            self.oracle.rule(input, &answer, &output)?,
            Ruling::Rejected(_)
        ) {
            return Ok(());
        }
        let (file, answer, output) = (
            answer_file.display(),
            excerpt(&answer, 6),
            excerpt(&output, 6),
        );
        let cause =
            format!("it contradicts {file}, which has\n{answer}\nwhere it prints\n{output}");
        Err(reference.helper.broken(cause))
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if fs::metadata(path).map_err(Error::io("read", path))?.len() > LARGEST_TEXT {
        return Err(Error::TooLarge {
            what: path.display().to_string(),
            limit: LARGEST_TEXT,
        });
    }
    fs::read(path).map_err(Error::io("read", path))
}

fn read_text(path: &Path) -> Result<String> {
    let text = decode(&read_bytes(path)?);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let cause = "it is not UTF-8; save it as that".to_owned();
        return Err(Error::Damaged {
            path: path.to_owned(),
            cause,
        });
    }
    Ok(text)
}

/// As a program would have printed it.
fn read_answer(path: &Path) -> Result<String> {
    Ok(cleaned(&read_text(path)?) + "\n")
}

fn read_sample(path: &Path) -> Result<String> {
    let text = read_text(path)?;
    let lines = text.lines().map(|line| line.trim_end_matches([' ', '\t']));
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

/// Of a loose sample, if there are files of both that can be read.
pub(super) fn input_and_answer(file: &KnownFile) -> Option<(String, String)> {
    let KnownInput::Sample(input) = &file.input else {
        return None;
    };
    read_sample(input)
        .ok()
        .zip(read_answer(file.answer.as_ref()?).ok())
}

/// For the problem's version. A file that cannot be read is an error only once it is needed.
pub(super) fn contents(file: &KnownFile) -> Vec<u8> {
    let input = match &file.input {
        KnownInput::Text(path) | KnownInput::Sample(path) | KnownInput::Program(path) => Some(path),
        KnownInput::Empty => None,
    };
    input
        .into_iter()
        .chain(&file.answer)
        .flat_map(|path| read_bytes(path).unwrap_or_default())
        .collect()
}
