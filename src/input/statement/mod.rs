//! Reads a problem's statement, and writes the description of its input.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::text::decode_source;
use crate::input::description::Description;

/// The most bytes of a statement. A saved page brings its scripts and styles along.
const LARGEST_FILE: u64 = 2 << 20;

#[derive(Debug)]
pub(crate) struct Statement {
    pub samples: Vec<Sample>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    name: String,
    text: String,
}

/// Both texts end in a line break.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    /// Given only where the statement leaves no doubt about where it ends.
    pub answer: Option<String>,
}

/// Why a statement gives no description.
#[derive(Debug)]
pub(crate) struct Incomplete {
    pub cause: String,
    /// The description so far, for the user to complete.
    pub draft: String,
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        // Opening a pipe could wait for ever.
        if !path.metadata().map_err(Error::io("read", path))?.is_file() {
            return Err(Error::NotRegularFile(path.to_owned()));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(Error::io("read", path))?;
        Self::parse(&path.display().to_string(), &decode_source(&bytes))
    }

    /// `name` is what messages call the statement.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() as u64 > LARGEST_FILE {
            return Err(Error::TooLarge {
                what: name.to_owned(),
                limit: LARGEST_FILE,
            });
        }
        Ok(Self {
            samples: Vec::new(),
            time_limit: None,
            memory_limit: None,
            name: name.to_owned(),
            text: text.to_owned(),
        })
    }

    /// `samples` are all known legal inputs, the statement's own included. There may be none.
    pub fn describe(&self, samples: &[String]) -> Result<Description, Incomplete> {
        let accepts_all = |description: &Description| {
            (samples.iter()).all(|sample| description.check(sample).is_ok())
        };
        let description = Description::parse(&self.name, &self.text).ok();
        description.filter(accepts_all).ok_or_else(|| Incomplete {
            cause: "the layout of the input was not understood".to_owned(),
            draft: "---\n".to_owned(),
        })
    }
}
