//! Reads a judge input that a person supplies.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::Session;
use super::event::Notice;
use crate::base::error::{Error, Result};
use crate::base::text::decode;
use crate::problem::Problem;

impl Session {
    /// The input as the judge would write it.
    pub fn read_input(&self, problem: &Problem, file: Option<&Path>) -> Result<String> {
        let (text, name) = self.read_text(file, problem.largest_input)?;
        let reading = problem
            .inputs
            .read(&text)
            .map_err(|error| error.at(&name))?;
        if let Some(why) = &reading.never_asked {
            self.notify(Notice::NeverAsked { file: &name, why });
        }
        Ok(reading.input)
    }

    /// The text of a file, or of standard input for none or `-`, and its name for messages.
    pub(super) fn read_text(&self, file: Option<&Path>, limit: u64) -> Result<(String, String)> {
        let file = file.filter(|file| *file != Path::new("-"));
        let path = file.unwrap_or(Path::new("standard input"));
        let source: Box<dyn Read> = match file {
            Some(path) => Box::new(File::open(path).map_err(Error::io("read", path))?),
            None => Box::new(io::stdin()),
        };
        if file.is_none() && io::stdin().is_terminal() {
            self.notify(Notice::WaitingForInput);
        }
        let mut bytes = Vec::new();
        source
            .take(limit + 1)
            .read_to_end(&mut bytes)
            .map_err(Error::io("read", path))?;
        let name = path.display().to_string();
        if bytes.len() as u64 > limit {
            return Err(Error::TooLarge { what: name, limit });
        }
        Ok((decode(&bytes), name))
    }
}
