//! Reads a problem's statement, and writes the description of its input. `docs/statements.md` says
//! what is read.
//!
//! `markup` makes plain text of it, and `sections` cuts that at its headings. `samples`, `limits` and
//! `judging` take what a run needs. `sentence` finds the formulas (`formula`) and the known phrases
//! (`phrases`). From those, `layout` works out which values stand on which line, `constraints` what
//! is demanded of them, and `draft` writes both as a description.

mod constraints;
mod draft;
mod formula;
mod judging;
mod layout;
mod limits;
mod markup;
mod phrases;
mod samples;
mod sections;
mod sentence;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::file::read_at_most;
use crate::base::text::decode_source;
use crate::input::description::Description;
use draft::Draft;
use judging::Judging;
use markup::Document;
use sections::Section;

/// The most bytes of a statement. A saved page brings its scripts and styles along.
const LARGEST_FILE: u64 = 2 << 20;
/// The most bytes that are left without the tags of a page.
const LONGEST_TEXT: usize = 256 << 10;

/// How files that are not text begin.
const SIGNATURES: [(&[u8], &str); 5] = [
    (b"%PDF", "a PDF file"),
    (b"PK\x03\x04", "a ZIP or Word file"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"{\\rtf", "an RTF file"),
];

#[derive(Debug)]
pub(crate) struct Statement {
    pub samples: Vec<Sample>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub judging: Judging,
    /// The whole of it, without its markup.
    pub text: String,
    name: String,
    sections: Vec<Section>,
    is_pasted: bool,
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
        let bytes = read_at_most(path, LARGEST_FILE)?;
        let name = path.display().to_string();
        match SIGNATURES
            .iter()
            .find(|(start, _)| bytes.starts_with(start))
        {
            Some((_, kind)) => Err(not_text(&name, kind)),
            None => Self::parse(&name, &decode_source(&bytes)),
        }
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        if text.contains('\0') {
            return Err(not_text(name, "a binary file"));
        }
        let Some(Document { text, is_pasted }) = Document::new(text, LONGEST_TEXT) else {
            let limit = LONGEST_TEXT >> 10;
            return Err(Error::Usage(format!(
                "{name} has more text than the limit of {limit} KiB"
            )));
        };
        let sections = sections::split(&text);
        Ok(Self {
            samples: samples::samples(&sections),
            time_limit: limits::time_limit(&text),
            memory_limit: limits::memory_limit(&text),
            judging: Judging::of(&sections),
            name: name.to_owned(),
            sections,
            is_pasted,
            text,
        })
    }

    /// Whether it sets a limit, or says how outputs are compared.
    pub fn has_rules_for_a_run(&self) -> bool {
        self.time_limit.is_some()
            || self.memory_limit.is_some()
            || self.judging != Judging::default()
    }

    /// `samples` are all known legal inputs, the statement's own included. There may be none.
    pub fn describe(&self, samples: &[String]) -> Result<Description, Incomplete> {
        let (sentences, language) =
            sentence::read(&self.sections, self.is_pasted).map_err(Incomplete::blank)?;
        let found = layout::find(&sentences, samples);
        let (Ok(layout) | Err(Some(layout))) = &found else {
            return Err(Incomplete::blank(
                "the layout of the input was not understood",
            ));
        };
        let constraints = constraints::read(layout, &sentences, language);
        let draft = Draft {
            name: &self.name,
            layout,
            constraints: &constraints,
            sentences: &sentences,
            samples,
        };
        match found {
            Ok(_) => draft.describe(),
            Err(_) => Err(draft.incomplete(
                "the samples do not fit the layout that the statement seems to give".to_owned(),
            )),
        }
    }
}

impl Incomplete {
    fn blank(cause: &str) -> Self {
        Self {
            cause: cause.to_owned(),
            draft: "# The layout of the input, a line for a line.\n---\n# Its constraints.\n"
                .to_owned(),
        }
    }
}

fn not_text(name: &str, kind: &str) -> Error {
    Error::Usage(format!(
        "{name} is {kind}; copy the statement's text into a text file"
    ))
}
