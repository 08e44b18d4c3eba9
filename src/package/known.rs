//! The files of a package's known cases: its samples and its tests.

use std::path::{Path, PathBuf};

use super::spacing::{trim_lines, without_trailing_blanks};
use super::text_file::{read_bytes, read_text};
use crate::base::error::Result;
use crate::base::text::Literal;
use crate::input::statement::Sample;
use crate::program::function::Signature;

pub(crate) struct KnownFile {
    pub input: KnownInput,
    pub answer: Option<PathBuf>,
}

pub(crate) enum KnownInput {
    /// A package's file, which is exactly as the judge has it.
    Text(PathBuf),
    /// A loose file, which was copied from a page and may have blanks at the ends of its lines.
    Sample(PathBuf),
    /// A sample that has been read already, with where it is, such as "sample 2 of statement.txt".
    Held(String, Sample),
    /// A program that prints the input.
    Program(PathBuf),
    /// The problem has no input.
    Empty,
}

impl KnownInput {
    pub(super) fn numbered(number: usize, file: &Path, sample: Sample) -> Self {
        Self::Held(format!("sample {number} of {}", file.display()), sample)
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::Text(path) | Self::Sample(path) | Self::Program(path) => Some(path),
            Self::Held(..) | Self::Empty => None,
        }
    }

    /// Where the input is, for an error about it.
    pub(super) fn place(&self) -> String {
        match self {
            Self::Held(place, _) => place.clone(),
            _ => (self.path()).map_or("empty input".to_owned(), |path| path.display().to_string()),
        }
    }

    /// What a report calls the case.
    pub(super) fn name(&self) -> String {
        let file_name = self.path().and_then(Path::file_name);
        file_name.map_or_else(|| self.place(), |name| name.display().to_string())
    }

    /// The input, or `None` if no file holds it.
    pub(super) fn read(&self) -> Result<Option<String>> {
        match self {
            Self::Text(path) => read_text(path).map(Some),
            Self::Sample(path) => Ok(Some(without_trailing_blanks(&read_text(path)?))),
            Self::Held(.., sample) => Ok(Some(sample.input.clone())),
            Self::Program(_) | Self::Empty => Ok(None),
        }
    }
}

impl KnownFile {
    /// The same sample, with its input in the one form that a function's caller reads.
    pub(super) fn as_arguments_of(&self, function: &Signature) -> Result<Self> {
        let input = function.case(&self.input.read()?.unwrap_or_default());
        let as_json =
            |text: String| Literal::parse(&text).map_or(text, |value| format!("{value}\n"));
        let sample = Sample {
            input: input.map_err(|error| error.at(self.input.place()))?,
            answer: self.answer()?.map(|(text, _)| as_json(text)),
        };
        Ok(Self {
            input: KnownInput::Held(self.input.place(), sample),
            answer: None,
        })
    }

    /// The input and the answer of a loose sample, if both can be read.
    pub(super) fn as_sample(&self) -> Option<(String, String)> {
        let (KnownInput::Sample(_) | KnownInput::Held(..)) = self.input else {
            return None;
        };
        Some((self.input.read().ok()??, self.answer().ok()??.0))
    }

    /// The answer as a program would have printed it, and where it is.
    pub(super) fn answer(&self) -> Result<Option<(String, String)>> {
        let (text, place) = match (&self.input, &self.answer) {
            (
                KnownInput::Held(
                    ..,
                    Sample {
                        answer: Some(text), ..
                    },
                ),
                _,
            ) => (text.clone(), self.input.place()),
            (_, Some(path)) => (read_text(path)?, path.display().to_string()),
            _ => return Ok(None),
        };
        Ok(Some((trim_lines(&text) + "\n", place)))
    }

    /// The bytes of both files. One that cannot be read is an error only once its case is needed.
    pub(super) fn contents(&self) -> Vec<u8> {
        let paths = self.input.path().into_iter().chain(self.answer.as_deref());
        paths
            .flat_map(|path| read_bytes(path).unwrap_or_default())
            .collect()
    }
}
