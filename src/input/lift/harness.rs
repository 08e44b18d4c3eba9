//! A validator, built against our own `testlib.h`, which records what it reads.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use super::cannot;
use super::literals::Literals;
use super::trace::{Key, Trace};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::program::build::{Purpose, Source};
use crate::program::languages;
use crate::program::outcome::RunMode;
use crate::program::{Call, Program, Settings};

const HEADERS: [&str; 3] = [
    include_str!("harness/pattern.hpp"),
    include_str!("harness/recorder.hpp"),
    include_str!("harness/interface.hpp"),
];

/// The standard headers that testlib brings along, and that a validator may count on.
const OF_TESTLIB: &str = "algorithm cassert cctype cmath cstdint fstream functional iostream \
                          iterator map set sstream";

/// The harness's number for "no limit".
pub(super) const OPEN: i128 = 1 << 40;

/// How one run gets its values, and how much of them it shows.
#[derive(Clone, Default)]
pub(super) struct Script<'a> {
    /// With none, the values are made up.
    pub input: Option<&'a str>,
    /// How many reads of each site the trace has. All, if it is `OPEN`.
    pub shown: i128,
    pub seed: u64,
    /// A made-up number or length lies `offset` above the least, and up to `spread` more.
    pub offset: i128,
    pub spread: i128,
    /// What every read gives after the first few, in the hope that it is a sentinel.
    pub ending: Option<&'a str>,
    /// The run stops after about so many reads, or when it has shown so many sites.
    pub most_reads: i128,
    pub most_sites: usize,
    pub pins: Vec<(Key, Pin)>,
}

/// What a site always gives.
#[derive(Clone)]
pub(super) enum Pin {
    NumberOrLength(i128),
    Word(String),
}

pub(super) struct Harness {
    program: Program,
    pub literals: Literals,
    /// A validator may spin when it goes on past a failed check. Later runs then stop there.
    pub has_spun: Cell<bool>,
}

impl Harness {
    pub fn build(validator: &Path, settings: &Settings) -> Result<Self> {
        let not_testlib = || cannot("is not C++ with testlib.h");
        let language = languages::of(validator).ok_or_else(not_testlib)?;
        let own = Source::read(validator)?;
        let include = |names: &str| {
            pattern(&format!(
                r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]({names})[">]"#
            ))
        };
        if !include(r#"[^">\n]*testlib\.h"#).is_match(&own.text) {
            return Err(not_testlib());
        }

        // Headers that would restore `assert` are dropped, or moved ahead of ours.
        let standard = match include(r"bits/stdc\+\+\.h").is_match(&own.text) {
            true => "bits/stdc++.h",
            false => OF_TESTLIB,
        };
        let mut text: String = (standard.split_whitespace())
            .map(|name| format!("#include <{name}>\n"))
            .collect();
        text += &pattern(r#"#include "\w+\.hpp"|#pragma once"#).replace_all(&HEADERS.concat(), "");
        text += &include(r#"[^">\n]*testlib\.h|cassert|assert\.h|bits/stdc\+\+\.h"#)
            .replace_all(&own.text, "");
        let source = Source {
            folder: own.folder,
            // The quickest of the dialects that most validators compile in.
            tag: Some("cpp17".to_owned()),
            ..Source::in_memory(&own.name, &text)
        };

        let mut settings = settings.silenced();
        settings.build.purpose = Purpose::Jury;
        settings.build.time_limit = Some(Duration::from_secs(10));
        settings.build.memory_limit = Some(2 << 30);
        match Program::from_source(source, language, &settings) {
            Ok(program) => Ok(Self {
                program,
                literals: Literals::of(&own.text),
                has_spun: Cell::new(false),
            }),
            Err(Error::Compile { .. } | Error::MissingLibrary { .. }) => Err(cannot(
                "uses a part of testlib whose reads cannot be recorded",
            )),
            Err(error) => Err(error),
        }
    }

    /// Runs the validator on an input. The trace has the failed checks, and `shown` reads a site.
    pub fn read(&self, input: &str, shown: i128) -> Result<Trace> {
        self.run(&Script {
            input: Some(input),
            shown,
            most_reads: OPEN,
            ..Script::default()
        })
    }

    pub fn run(&self, script: &Script<'_>) -> Result<Trace> {
        let patience = script.ending.map_or(OPEN, |_| (script.seed % 40).into());
        let numbers = [
            script.input.is_some().into(),
            script.shown,
            (!self.has_spun.get()).into(),
            script.seed.into(),
            script.offset,
            script.spread,
            patience,
            script.most_reads,
            script.most_sites as i128,
        ];
        let mut lines = Vec::from(numbers.map(|number| number.to_string()));
        lines.push(script.ending.unwrap_or_default().to_owned());
        lines.push(self.literals.words.len().to_string());
        lines.extend(self.literals.words.iter().cloned());
        lines.push(script.pins.len().to_string());
        lines.extend(script.pins.iter().map(|(site, pin)| match pin {
            Pin::NumberOrLength(number) => format!("{site}\nn{number}"),
            Pin::Word(word) => format!("{site}\nw{word}"),
        }));
        let text = lines.join("\n") + "\n" + script.input.unwrap_or_default();
        let outcome = self.program.call(Call::reading(&text), RunMode::WarmOnce)?;
        if outcome.has_timed_out() && self.has_spun.replace(true) {
            return Err(cannot("does not finish"));
        }
        Ok(Trace::parse(&outcome.output, outcome.fault.is_none()))
    }
}
