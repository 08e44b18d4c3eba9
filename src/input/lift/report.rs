//! What the harness says of a run: what each site read, and which `ensure`s failed.

use std::cmp::Reverse;
use std::str::FromStr;

use super::script::{Key, Value};
use crate::input::derived::Reach;
use crate::input::shapes::Bounds;

/// The most length of a pattern that sets none.
pub(super) const OPEN: i128 = 1 << 40;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum End {
    Complete,
    /// The input grew past the script's limit.
    Overflow,
    /// The validator ran on and on.
    Stuck,
    #[default]
    Crashed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// Any letters of an alphabet.
    Word,
    /// A word whose pattern has several parts.
    Patterned,
    /// The question whether the input, or the line, ends here. 1 is yes.
    End,
}

/// The reads of a site between two reads of an earlier size.
#[derive(Debug, Clone)]
pub(super) struct Block {
    pub count: usize,
    /// How many lines of the input they are on.
    pub lines: usize,
    /// The widest that any of them had. For a word, of its length.
    pub bounds: Bounds,
}

#[derive(Debug, Clone)]
pub(super) struct Site {
    pub key: Key,
    pub kind: Kind,
    pub name: String,
    pub starts_line: bool,
    count: usize,
    /// How many numbers it read, or letters.
    pub amount: usize,
    pub alphabet: Vec<char>,
    pub blocks: Vec<Block>,
    pub reach: Reach,
    /// Only in a trace.
    pub values: Vec<Value>,
}

impl Site {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bounds(&self) -> Bounds {
        let all = self.blocks.iter().map(|block| &block.bounds);
        let least = all.clone().map(|bounds| *bounds.start()).min();
        let most = all.map(|bounds| *bounds.end()).max();
        least.unwrap_or(0)..=most.unwrap_or(0)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Patterned)
    }
}

/// A site that was read before a failure.
#[derive(Debug, Clone)]
pub(super) struct Suspect {
    pub key: Key,
    /// How often it had been read.
    pub count: usize,
    latest_read: usize,
    pub is_on_latest_line: bool,
}

/// The first time that one `ensure` failed.
#[derive(Debug, Clone)]
pub(super) struct Failure {
    pub line: u32,
    /// How many reads came before it.
    pub reads: usize,
    /// Its arguments, as the source has them.
    pub text: String,
    /// The latest first.
    pub suspects: Vec<Suspect>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Report {
    pub end: End,
    pub bytes: usize,
    /// In the order of their first reads.
    pub sites: Vec<Site>,
    pub failures: Vec<Failure>,
    pub input: String,
}

impl Report {
    pub fn is_accepted(&self) -> bool {
        self.end == End::Complete && self.failures.is_empty()
    }

    /// In runs of a small case. Budgets count this, and not time, so that results repeat.
    pub fn cost(&self) -> usize {
        match self.end {
            End::Stuck => 2000,
            _ => 1 + self.bytes / 4096,
        }
    }

    pub fn site(&self, key: Key) -> Option<&Site> {
        self.sites.iter().find(|site| site.key == key)
    }

    pub fn failure_at(&self, line: u32) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.line == line)
    }

    /// The other side is `Session::finish`.
    pub fn parse(text: &str) -> Option<Self> {
        // The validator may have printed something of its own.
        let (summary, input) = text[text.find("\nend ")?..].split_once("\ninput\n")?;
        let mut report = Self {
            input: input.to_owned(),
            ..Self::default()
        };
        for line in summary.split('\n').skip(1) {
            let (tag, rest) = line.split_once(' ')?;
            report.add(tag, Fields(rest))?;
        }
        for failure in &mut report.failures {
            let suspects = &mut failure.suspects;
            suspects.sort_by_key(|suspect| Reverse(suspect.latest_read));
        }
        Some(report)
    }

    fn add(&mut self, tag: &str, mut fields: Fields<'_>) -> Option<()> {
        match tag {
            "end" => {
                self.end = match fields.word() {
                    "complete" => End::Complete,
                    "overflow" => End::Overflow,
                    "stuck" => End::Stuck,
                    _ => End::Crashed,
                };
                self.bytes = fields.number()?;
            }
            "site" => self.sites.push(Site {
                key: fields.number()?,
                kind: match fields.word() {
                    "n" => Kind::Number,
                    "w" => Kind::Word,
                    "p" => Kind::Patterned,
                    _ => Kind::End,
                },
                starts_line: fields.flag(),
                amount: fields.number()?,
                reach: Reach {
                    least: fields.flag(),
                    most: fields.flag(),
                },
                name: fields.0.to_owned(),
                alphabet: Vec::new(),
                count: 0,
                blocks: Vec::new(),
                values: Vec::new(),
            }),
            "alphabet" => self.sites.last_mut()?.alphabet = fields.0.chars().collect(),
            "block" => {
                let (site, count) = (self.sites.last_mut()?, fields.number()?);
                site.count += count;
                site.blocks.push(Block {
                    count,
                    lines: fields.number()?,
                    bounds: Some(fields.number()?..=fields.number()?)
                        .filter(|bounds| !bounds.is_empty())?,
                });
            }
            "value" => {
                let site = self.sites.last_mut()?;
                site.values.push(match site.is_word() {
                    true => Value::Word(fields.0.to_owned()),
                    false => Value::Number(fields.number()?),
                });
            }
            "failure" => self.failures.push(Failure {
                line: fields.number()?,
                reads: fields.number()?,
                text: fields.0.to_owned(),
                suspects: Vec::new(),
            }),
            "suspect" => self.failures.last_mut()?.suspects.push(Suspect {
                key: fields.number()?,
                count: fields.number()?,
                latest_read: fields.number()?,
                is_on_latest_line: fields.flag(),
            }),
            _ => return None,
        }
        Some(())
    }
}

/// What is left of a line.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn word(&mut self) -> &'a str {
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest;
        word
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word().parse().ok()
    }

    fn flag(&mut self) -> bool {
        self.word() == "1"
    }
}
