//! What the harness is told: the values wished for at each site.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// Names a site: one place in the validator that reads.
pub(super) type Key = u64;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value {
    Number(i128),
    Word(String),
}

impl Value {
    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(_) => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

/// How a number, or a word's length, compares with the latest one of another site.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Differs,
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
}

impl Relation {
    fn letter(self) -> char {
        match self {
            Self::Differs => '!',
            Self::AtLeast => 'G',
            Self::AtMost => 'L',
            Self::Above => '>',
            Self::Below => '<',
            Self::Equal => '=',
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Track {
    /// They start over when they run out.
    pub values: Vec<Value>,
    /// Each of its reads starts a new block of the sites after it.
    pub is_size: bool,
    /// A value beyond the bounds comes in again at the other end, in place of stopping at them.
    pub wraps: bool,
    pub ties: Vec<(Relation, Key)>,
    /// This value is free of the ties.
    pub sentinel: Option<Value>,
}

#[derive(Clone)]
pub(super) struct Script {
    pub tracks: BTreeMap<Key, Track>,
    /// A longer input is given up.
    pub most_bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    /// Says what would be read, and leaves out the input.
    Sketch,
    Write,
    /// Reads this input, and gives its values.
    Trace(&'a str),
    /// Reads this input, and says only which bounds it reaches.
    Measure(&'a str),
}

impl Script {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            tracks: BTreeMap::new(),
            most_bytes,
        }
    }

    pub fn track(&mut self, key: Key) -> &mut Track {
        self.tracks.entry(key).or_default()
    }

    pub fn values(&self, key: Key) -> &[Value] {
        self.tracks.get(&key).map_or(&[], |track| &track.values)
    }

    /// One item a line, as `Session::load` reads them.
    pub fn encode(&self, mode: Mode<'_>) -> String {
        let (letter, input) = match mode {
            Mode::Sketch => ('s', ""),
            Mode::Write => ('w', ""),
            Mode::Trace(input) => ('t', input),
            Mode::Measure(input) => ('m', input),
        };
        let mut text = String::new();
        let mut line = |item: &dyn fmt::Display| {
            // A string takes whatever is written to it.
            let _ = writeln!(text, "{item}");
        };
        line(&letter);
        line(&self.most_bytes);
        line(&self.tracks.len());
        for (key, track) in &self.tracks {
            line(key);
            line(&u8::from(track.is_size));
            line(&u8::from(track.wraps));
            match &track.sentinel {
                Some(sentinel) => line(sentinel),
                None => line(&""),
            }
            line(&track.ties.len());
            for (relation, other) in &track.ties {
                line(&relation.letter());
                line(other);
            }
            line(&track.values.len());
            track.values.iter().for_each(|value| line(value));
        }
        text + input
    }
}
