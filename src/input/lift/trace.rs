//! What the validator read in one run, and which of its checks failed.

use std::collections::BTreeSet;

use super::patterns::{self, Dialect};

/// Names a *site*, which is a place in the validator that reads, or else one of its checks. A
/// site's own bounds are a check with the site's key.
pub(super) type Key = i64;

/// The check that fails when the input has another layout, or the validator crashes on it.
pub(super) const LAYOUT: Key = -1;

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    /// The bounds are in units of the last place.
    Number { places: usize },
    /// The bounds are on the length. The pattern is testlib's.
    Word { pattern: String, has_spaces: bool },
}

#[derive(Clone)]
pub(super) struct Read {
    pub site: Key,
    pub kind: Kind,
    pub name: String,
    pub text: String,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Default)]
pub(super) struct Line {
    pub reads: Vec<Read>,
    /// The place that read the line break.
    pub end: Key,
    /// Whether a check failed between this line's first read and the next line's.
    pub is_refused: bool,
}

#[derive(Default)]
pub(super) struct Trace {
    pub lines: Vec<Line>,
    /// The checks that the run came to, if it read a given input or showed one read a site.
    pub reached: BTreeSet<Key>,
    pub failed: BTreeSet<Key>,
    pub is_complete: bool,
    pub has_overflowed: bool,
}

impl Trace {
    pub fn parse(output: &str, has_ended_normally: bool) -> Self {
        let (mut trace, mut line) = (Self::default(), Line::default());
        // A trace of only the first reads has no spaces or line breaks.
        let (has_spaces, mut is_spaced) = (output.contains("\n=\t"), true);
        for record in output.lines() {
            let fields: Vec<&str> = record.splitn(7, '\t').collect();
            let key = fields.get(1).and_then(|key| key.parse().ok()).unwrap_or(0);
            let read = match fields[..] {
                ["=", _, "10"] => {
                    line.end = key;
                    trace.lines.push(std::mem::take(&mut line));
                    None
                }
                ["=", _, "32"] => {
                    is_spaced = true;
                    None
                }
                ["=", _, code] => code.parse().ok().map(|code| Read::letter(key, code)),
                ["failed", _] => {
                    trace.failed.insert(key);
                    let before = trace.lines.last_mut().filter(|_| line.reads.is_empty());
                    before.unwrap_or(&mut line).is_refused = true;
                    None
                }
                _ => Read::parse(key, &fields),
            };
            trace
                .reached
                .extend((fields[0] == "reached").then_some(key));
            trace.is_complete |= record == "end" && has_ended_normally;
            trace.has_overflowed |= record == "overflow";
            let Some(read) = read else { continue };
            match line.reads.last_mut() {
                Some(last) if !is_spaced && has_spaces => last.append(&read),
                _ => line.reads.push(read),
            }
            is_spaced = false;
        }
        trace.lines.extend((!line.reads.is_empty()).then_some(line));
        if !trace.is_complete && !trace.has_overflowed && trace.failed.is_empty() {
            trace.failed.insert(LAYOUT);
        }
        trace
    }

    pub fn reads(&self) -> impl Iterator<Item = &Read> {
        self.lines.iter().flat_map(|line| &line.reads)
    }

    pub fn first(&self, site: Key) -> Option<&Read> {
        self.reads().find(|read| read.site == site)
    }
}

impl Read {
    fn parse(site: Key, fields: &[&str]) -> Option<Self> {
        let &[kind, _, low, high, name, form, text] = fields else {
            return None;
        };
        let kind = match kind {
            "n" => Kind::Number {
                places: form.parse().ok()?,
            },
            _ => Kind::Word {
                pattern: form.to_owned(),
                has_spaces: kind == "l",
            },
        };
        Some(Self {
            site,
            kind,
            name: name.to_owned(),
            text: text.to_owned(),
            low: low.parse().ok()?,
            high: high.parse().ok()?,
        })
    }

    fn letter(site: Key, code: u8) -> Self {
        let text = char::from(code).to_string();
        Self {
            site,
            kind: Kind::Word {
                pattern: format!("\\{text}"),
                has_spaces: false,
            },
            name: String::new(),
            text,
            low: 1,
            high: 1,
        }
    }

    /// The number, or the word's length.
    pub fn value(&self) -> i128 {
        match self.kind {
            Kind::Number { .. } => self.text.parse().unwrap_or(0),
            Kind::Word { .. } => self.text.len() as i128,
        }
    }

    /// The pattern as a description has it.
    pub fn pattern(&self) -> Option<patterns::Pattern> {
        let Kind::Word {
            pattern,
            has_spaces,
        } = &self.kind
        else {
            return None;
        };
        patterns::translate(pattern, Dialect::Testlib, *has_spaces)
    }

    /// Reads with no space between them are one word, as a row of `readChar`s or `12:30` is.
    fn append(&mut self, next: &Self) {
        let as_word = |read: &Self| match &read.kind {
            Kind::Word { pattern, .. } => (pattern.clone(), read.low, read.high),
            Kind::Number { .. } => {
                let digits = read.high.to_string().len();
                let pattern = format!("(0|[1-9][0-9]{{0,{}}})", digits - 1);
                (pattern, 1, digits as i128)
            }
        };
        let ((first, low, high), (second, more_low, more_high)) = (as_word(self), as_word(next));
        let pattern = match first.starts_with("[^]") && second == "[^]" {
            true => "[^]+".to_owned(),
            false => first + &second,
        };
        let has_spaces = matches!(
            next.kind,
            Kind::Word {
                has_spaces: true,
                ..
            }
        );
        self.kind = Kind::Word {
            pattern,
            has_spaces,
        };
        (self.low, self.high) = (low + more_low, high + more_high);
        self.text += &next.text;
    }
}
