//! Finds the faulty line of a C or C++ program, by running it with the sanitizers.

use std::ffi::OsString;

use super::build::Builder;
use super::language::Language;
use super::lexer::pattern;
use super::process::Bounds;
use super::{Call, Program, Recipe};
use crate::solver::SolverType;
use crate::text::clip;

const OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
];

impl Program {
    /// `None` if it is not C or C++, if the compiler has no sanitizers, or if they find nothing.
    pub(super) fn sanitizer_report(&self, input: &str) -> Option<String> {
        let sanitized =
            self.sanitized.get_or_init(|| self.with_sanitizers().map(Box::new)).as_ref()?;
        let (_, stderr) = sanitized.try_cold(Call::reading(input)).ok()?;
        summarize(&stderr, &self.name)
    }

    fn with_sanitizers(&self) -> Option<Self> {
        let source = self
            .recipe
            .source
            .as_ref()
            .filter(|source| matches!(source.language, Language::C | Language::Cpp))?;
        let Bounds { time, memory, output } = self.recipe.bounds;
        let bounds = Bounds {
            time: time + std::time::Duration::from_secs(1),
            memory: memory.saturating_mul(2).max(512 << 20),
            output,
        };
        let mut built = Builder { source, settings: &self.settings, bounds }.sanitized().ok()?;
        built
            .launch
            .env
            .extend(OPTIONS.map(|(name, value)| (name.to_owned(), Some(OsString::from(value)))));
        let links = self.recipe.links.clone();
        let recipe = Recipe {
            built,
            bounds,
            links,
            fingerprint: String::new(),
            has_runtime: false,
            source: None,
        };
        Some(Self::new(self.name.clone(), SolverType::Program, recipe, &self.settings))
    }
}

/// The first cause that is reported, and the first place in the user's file at or after it.
fn summarize(stderr: &str, file: &str) -> Option<String> {
    let causes = pattern(
        r"runtime error: (.*)|AddressSanitizer: ([\w-]+)|(Assertion .* failed)|terminate called after throwing an instance of (.*)",
    );
    let found = causes.captures(stderr)?;
    let cause = found.iter().skip(1).flatten().next()?.as_str();
    let start = stderr[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
    let line =
        pattern(&format!(r"{}:(\d+)", regex_lite::escape(file))).captures(&stderr[start..])?;
    let cause = match cause {
        "SEGV" => "a bad memory access (SEGV)".to_owned(),
        "stack-overflow" => "the stack overflows".to_owned(),
        _ if cause.contains("size()") => "an index is out of bounds".to_owned(),
        _ if cause.contains("empty()") => "the container is empty".to_owned(),
        _ if cause.ends_with("-overflow") || cause.ends_with("-underflow") => {
            format!("an access is out of bounds ({cause})")
        }
        _ if cause.starts_with('\'') => format!("nothing catches {cause}"),
        // Addresses differ from run to run.
        _ => pattern("0x[0-9a-f]+").replace_all(cause, "0x...").into_owned(),
    };
    Some(format!("the sanitizers find a fault at {file}:{}: {}", &line[1], clip(&cause, 200)))
}
