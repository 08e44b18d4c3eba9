//! Reads a problem's statement, and writes the description of its input. `docs/statements.md` says
//! what is read.
//!
//! `markup` makes plain text of it, which `sections` cuts at its headings and `samples` takes the
//! examples from. `sentence` then finds the formulas (`formula`) and the known phrases (`phrases`).
//! From those, `layout` works out which values stand on which line, `constraints` what is demanded
//! of them, and `draft` writes both as a description.

mod constraints;
mod draft;
mod formula;
mod judging;
mod layout;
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
use crate::base::text::{decode_source, pattern};
use crate::input::description::Description;
use draft::Draft;
use judging::Judging;
use markup::Document;
use phrases::Language;
use sections::{Section, Topic};
use sentence::Sentence;

/// The most bytes of a statement. A saved page brings its scripts and styles along.
const LARGEST_FILE: u64 = 2 << 20;
/// The most bytes that are left without the tags of a page.
const LONGEST_TEXT: usize = 256 << 10;
/// The most sentences on the input and its constraints, and in all.
const MOST_BINDING: usize = 150;
const MOST_SENTENCES: usize = 600;
const TOO_LONG: &str = "the text is too long to be one problem's statement";
/// The most bytes of plain text on the input and its constraints, and on everything else.
const LONGEST_INPUT: usize = 8_000;
const LONGEST_STORY: usize = 32_000;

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
            time_limit: samples::time_limit(&text),
            memory_limit: samples::memory_limit(&text),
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
        let (sentences, language) = self.sentences().map_err(Incomplete::blank)?;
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

    fn sentences(&self) -> Result<(Vec<Sentence>, &'static Language), &'static str> {
        let text = |topics: &[Topic]| {
            let sections = self
                .sections
                .iter()
                .filter(|section| topics.contains(&section.topic));
            String::from_iter(sections.map(|section| section.text.as_str()))
        };
        let input = text(&[Topic::Input, Topic::Constraints]);
        let story = text(&[Topic::Story, Topic::Output, Topic::Notes]);
        if input.len() > LONGEST_INPUT || story.len() > LONGEST_STORY {
            return Err(TOO_LONG);
        }
        let interactive = pattern(
            r"(?i)\ban \W*interactive\W* (?:problem|task)|(?:problem|task) is \W*interactive|인터랙티브",
        );
        if !text(&[Topic::Interaction]).is_empty()
            || interactive.is_match(&story)
            || interactive.is_match(&input)
        {
            return Err(
                "the problem is interactive, so its input depends on the program's answers",
            );
        }
        let language = Language::of(if input.is_empty() { &story } else { &input });
        let is_doubled =
            self.is_pasted && markup::is_doubled(if input.is_empty() { &story } else { &input });
        let mut sentences = Vec::new();
        for topic in [
            Topic::Input,
            Topic::Constraints,
            Topic::Story,
            Topic::Output,
            Topic::Notes,
        ] {
            let (own, is_pasted) = (
                pattern("(?m)^ *```.*")
                    .replace_all(&text(&[topic]), "")
                    .into_owned(),
                self.is_pasted,
            );
            let plain = if is_pasted {
                markup::mend(&own, is_doubled)
            } else {
                markup::plain_symbols(&own)
            };
            // A few lines without any heading are taken to be about the input.
            let is_all = input.is_empty() && topic == Topic::Story && own.len() <= LONGEST_INPUT;
            sentences.extend(Sentence::split(
                &plain,
                if is_all { Topic::Input } else { topic },
                is_pasted,
                language,
            ));
        }
        let binding = sentences
            .iter()
            .filter(|sentence| matches!(sentence.topic, Topic::Input | Topic::Constraints));
        match binding.count() > MOST_BINDING || sentences.len() > MOST_SENTENCES {
            true => Err(TOO_LONG),
            false => Ok((sentences, language)),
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
