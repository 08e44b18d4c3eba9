//! A validator, built against our own `testlib.h`, whose reads follow a script.

use std::path::Path;
use std::time::Duration;

use super::report::Report;
use super::script::{Mode, Script};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::program::build::Source;
use crate::program::languages;
use crate::program::outcome::RunMode;
use crate::program::{Call, Program, Settings};

const HEADERS: [&str; 5] = [
    include_str!("harness/traps.hpp"),
    include_str!("harness/pattern.hpp"),
    include_str!("harness/session.hpp"),
    include_str!("harness/reads.hpp"),
    include_str!("harness/interface.hpp"),
];

pub(super) struct Harness {
    program: Program,
    /// The validator's own text.
    pub source: String,
}

impl Harness {
    pub fn build(validator: &Path, settings: &Settings) -> Result<Self> {
        let cannot = |cause: &str| Error::CannotDerive(format!("the validator {cause}"));
        let not_testlib = || cannot("is not C++ with testlib.h");
        let language = languages::of(validator).ok_or_else(not_testlib)?;
        let own = Source::read(validator)?;
        let include = pattern(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<][^">\n]*testlib\.h[">]"#);
        if !include.is_match(&own.text) {
            return Err(not_testlib());
        }

        // testlib brings many standard headers along.
        let mut text = "#include <bits/stdc++.h>\n".to_owned();
        text += &pattern(r#"#include "\w+\.hpp""#).replace_all(&HEADERS.concat(), "");
        text += "#line 1\n";
        text += &include.replace_all(&own.text, "");
        let source = Source {
            folder: own.folder,
            // The quickest of the dialects that most validators compile in.
            tag: Some("cpp17".to_owned()),
            ..Source::in_memory(&own.name, &text)
        };

        let mut settings = settings.silenced();
        settings.build.time_limit = Some(Duration::from_secs(20));
        settings.build.memory_limit = Some(2 << 30);
        match Program::from_source(source, language, &settings) {
            Ok(program) => Ok(Self {
                program,
                source: own.text,
            }),
            Err(Error::Compile { .. } | Error::MissingLibrary { .. }) => Err(cannot(
                "uses a part of testlib that cannot be run backwards",
            )),
            Err(error) => Err(error),
        }
    }

    pub fn run(&self, script: &Script, mode: Mode<'_>) -> Result<Report> {
        let text = script.encode(mode);
        let outcome = self
            .program
            .call(Call::reading(&text), RunMode::WarmUnconfirmed)?;
        let report = outcome
            .fault
            .is_none()
            .then(|| Report::parse(&outcome.output));
        Ok(report.flatten().unwrap_or_default())
    }
}
