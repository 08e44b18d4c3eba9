//! The languages that boardfuzz builds. All that is particular to one is in its file or folder.

mod c_family;
mod crash;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;

use std::path::Path;

use crate::base::error::Result;
use crate::base::text::listed;
use crate::os::Exit;
use crate::program::build::{Allowance, Build, Executable, Tool};
use crate::program::feedback::Instrumentation;
use crate::program::function::Calling;
use crate::program::outcome::{Crash, SanitizerReport};
use crate::program::profile::Profiler;
use crate::program::syntax::Grammar;
pub(crate) use crash::{line_of_crash, stderr_excerpt};

/// Flags, help and messages all follow from this list, in this order.
static LANGUAGES: &[&Language] = &[
    &c_family::C,
    &c_family::CPP,
    &python::LANGUAGE,
    &java::LANGUAGE,
    &javascript::LANGUAGE,
    &rust::LANGUAGE,
    &kotlin::LANGUAGE,
    &go::LANGUAGE,
    &csharp::LANGUAGE,
];

pub(crate) struct Language {
    /// Extensions are in lower case, and the usual one comes first.
    pub extensions: &'static [&'static str],
    /// The tools that the user can replace. Only one language lists each.
    pub tools: &'static [&'static Tool],
    /// The commands of its runtime, without a version, if starting that costs many milliseconds.
    pub runtimes: &'static [&'static str],
    /// Most machines lack its tools, so a folder's program in another language is preferred.
    pub is_rarely_installed: bool,
    pub several_files: SeveralFiles,
    /// A program that does nothing. If even this fails, the user's is not to blame.
    pub empty_program: &'static str,
    pub build: fn(Build<'_>) -> Result<Executable>,
    /// Reads what went wrong from the exit and the standard error of a program that has crashed.
    pub read_crash: fn(Exit, &str) -> Crash,
    /// Whether standard error shows that a thread died, after which a runtime may still exit with 0.
    pub has_lost_a_thread: fn(&str) -> bool,
    pub sanitizer: Option<&'static Sanitizer>,
    /// Without this, only its answers guide the search for cases.
    pub instrumentation: Option<Instrumentation>,
    /// Without this, a timeout names no line.
    pub profiler: Option<Profiler>,
    /// The tag of a second dialect that judges offer, in which the same source may answer otherwise.
    pub other_dialect: fn(Build<'_>) -> Option<&'static str>,
    pub grammar: &'static Grammar,
    /// Without this, a program that is only a function is not called.
    pub calling: Option<&'static Calling>,
}

/// How a program that is a folder of sources is put together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeveralFiles {
    /// The build takes `Source::linked`.
    Linked,
    /// The runtime finds them beside the main file.
    Imported,
    Unsupported,
}

/// A second build of a program, which stops at undefined behaviour and says where.
pub(crate) struct Sanitizer {
    pub build: fn(Build<'_>) -> Result<Executable>,
    pub read_report: fn(stderr: &str, source_name: &str) -> Option<SanitizerReport>,
    /// Variables with which the build says no more than that there is a fault, and is far quicker at it.
    pub terse: &'static [(&'static str, &'static str)],
    /// The build only finds the line of a crash, and nothing in a run that ends normally.
    pub only_locates_crashes: bool,
}

impl Language {
    /// How a program crashed, or `None` if it ended cleanly.
    pub fn crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let has_crashed = exit != Exit::SUCCESS || (self.has_lost_a_thread)(stderr);
        has_crashed.then(|| (self.read_crash)(exit, stderr))
    }
}

/// The language of a file, by its extension.
pub(crate) fn of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let mut languages = LANGUAGES.iter().copied();
    languages.find(|language| language.extensions.contains(&&*extension))
}

pub(crate) fn tools() -> impl Iterator<Item = &'static Tool> {
    LANGUAGES
        .iter()
        .flat_map(|language| language.tools)
        .copied()
}

/// Whether a command, named without its version, starts an interpreter or a virtual machine.
pub(super) fn is_runtime(command: &str) -> bool {
    let mut built = LANGUAGES.iter().flat_map(|language| language.runtimes);
    ["ruby", "perl", "sh", "bash"].contains(&command) || built.any(|name| *name == command)
}

/// A list for messages, such as `.c, .cpp or .py`.
pub(super) fn usual_extensions() -> String {
    let usual = |language: &&Language| format!(".{}", language.extensions[0]);
    listed(&Vec::from_iter(LANGUAGES.iter().map(usual)), "or")
}

/// The command that runs a file of a language that boardfuzz does not build.
pub(crate) fn foreign_runner(path: &Path) -> Option<&'static str> {
    const RUNNERS: [(&str, &str); 19] = [
        ("d", "rdmd"),
        ("dart", "dart run"),
        ("exs", "elixir"),
        ("fsx", "dotnet fsi"),
        ("hs", "runghc"),
        ("jl", "julia"),
        ("kts", "kotlin"),
        ("lisp", "sbcl --script"),
        ("lua", "lua"),
        ("ml", "ocaml"),
        ("nim", "nim r --hints:off"),
        ("php", "php"),
        ("pl", "perl"),
        ("r", "Rscript"),
        ("rb", "ruby"),
        ("scala", "scala"),
        ("sh", "bash"),
        ("swift", "swift"),
        ("ts", "deno run"),
    ];
    let extension = path.extension()?;
    let (_, runner) = RUNNERS
        .into_iter()
        .find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
    Some(runner)
}

/// An interpreter whose language is unknown gets Python's allowance, which is generous.
pub(super) const UNKNOWN_RUNTIME_ALLOWANCE: Allowance = python::ALLOWANCE;

/// Reads any exit as a crash, even a status of 0.
pub(super) fn read_ending(language: Option<&Language>, exit: Exit, stderr: &str) -> Crash {
    language.map_or(crash::from_stderr as fn(_, &str) -> _, |it| it.read_crash)(exit, stderr)
}

/// Reads the crash of an executable or a command, whose language is unknown. A language that
/// recognises the report wins, and otherwise the one that removes the most noise from it.
pub(crate) fn read_any_crash(exit: Exit, stderr: &str) -> Option<Crash> {
    // Campaigns store crash signatures, and one more language here would change some of them.
    let readers = [
        &c_family::C,
        &python::LANGUAGE,
        &java::LANGUAGE,
        &javascript::LANGUAGE,
        &rust::LANGUAGE,
    ];
    let crashes = readers
        .iter()
        .filter_map(|language| language.crash(exit, stderr));
    crashes.min_by_key(|crash| (!crash.is_uncaught, crash.excerpt.len()))
}
