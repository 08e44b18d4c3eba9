//! The cases that a `corpus` action deals with, shown as it goes.

use std::path::Path;

use super::json::{CorpusCounts, SavedCase, error_text};
use super::json_stream::JsonStream;
use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::text::counted;
use crate::corpus::Record;

pub struct Listing {
    json: Option<JsonStream>,
    shown: u64,
    skipped: u64,
}

impl Listing {
    pub fn start(json: bool) -> Self {
        Self {
            json: json.then(|| JsonStream::start("cases")),
            shown: 0,
            skipped: 0,
        }
    }

    pub fn show(&mut self, path: &Path, record: &Record) {
        self.shown += 1;
        if let Some(json) = &mut self.json {
            return json.push(&SavedCase::new(path, record));
        }
        let mut columns = vec![path.display().to_string(), record.puzzle.clone()];
        columns.extend(record.kind.map(|kind| kind.to_string()));
        columns.extend(record.solver.clone());
        columns.extend(record.diagnosis().map(str::to_owned));
        terminal::say(columns.join("  ").replace('\n', "\\n"));
    }

    /// One bad file does not stop the rest.
    pub fn or_skip<T>(&mut self, result: Result<T>) -> Option<T> {
        if let Err(error) = &result {
            terminal::error(format!("skipped: {error}"));
            self.skipped += 1;
        }
        result.ok()
    }

    /// `verb` says what was done to the cases. Having skipped a file is an error too.
    pub fn finish(self, verb: &str, ended: Result<()>) -> Result<()> {
        if self.json.is_none() && ended.is_ok() {
            terminal::note(format!("{} {verb}", counted(self.shown, "case")));
        }
        let ended = ended.and(match self.skipped {
            0 => Ok(()),
            count => Err(Error::Skipped {
                count,
                what: "file",
            }),
        });
        if let Some(json) = self.json {
            json.finish(&CorpusCounts {
                count: self.shown,
                skipped: self.skipped,
                error: error_text(ended.as_ref().err()),
            });
        }
        ended
    }
}
