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
use crate::os::Exit;
use crate::program::build::{Allowance, Build, Executable, Tool};
use crate::program::outcome::{Crash, SanitizerReport};
use crate::program::syntax::Grammar;
pub(crate) use crash::stderr_excerpt;

/// The one list. Flags, help and messages follow from it, in this order.
pub(crate) static LANGUAGES: &[&dyn Language] = &[
    &c_family::C,
    &c_family::CPP,
    &python::Python,
    &java::Java,
    &javascript::JavaScript,
    &rust::Rust,
    &kotlin::Kotlin,
    &go::Go,
    &csharp::CSharp,
];

/// No method has a default: a new language must answer each.
pub(crate) trait Language: Sync {
    fn facts(&self) -> &'static Facts;

    fn build(&self, build: Build<'_>) -> Result<Executable>;

    /// What its runtime says went wrong, or `None` after a clean end.
    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash>;

    fn sanitizer(&self) -> Option<&dyn Sanitizer>;

    /// `None` if its programs cannot be edited.
    fn grammar(&self) -> Option<&'static Grammar>;

    /// The tag of a second dialect that judges offer, in which the same source may answer otherwise.
    fn other_dialect(&self, build: Build<'_>) -> Option<&'static str>;
}

/// A second build of a program, which stops at undefined behaviour and says where.
pub(crate) trait Sanitizer: Sync {
    fn build(&self, build: Build<'_>) -> Result<Executable>;

    /// `file` is what `stderr` calls the source.
    fn read_report(&self, stderr: &str, file: &str) -> Option<SanitizerReport>;

    /// Then it has nothing to say of a run that ends normally.
    fn only_locates_crashes(&self) -> bool;
}

pub(crate) struct Facts {
    /// In lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// Those that the user can replace. Each is listed by one language.
    pub tools: &'static [&'static Tool],
    /// The commands of its runtime, less any version, if starting that costs many milliseconds.
    pub runtimes: &'static [&'static str],
    /// A program that does nothing. If even this fails, the user's is not to blame.
    pub empty_program: &'static str,
    /// Most machines lack its tools, so a folder's program in another language is preferred.
    pub is_rarely_installed: bool,
}

/// The language of a file, by its extension.
pub(crate) fn of(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    LANGUAGES
        .iter()
        .copied()
        .find(|language| language.facts().extensions.contains(&&*extension))
}

pub(crate) fn tools() -> impl Iterator<Item = &'static Tool> {
    LANGUAGES
        .iter()
        .flat_map(|language| language.facts().tools)
        .copied()
}

/// Such as `.c, .cpp or .py`.
pub(crate) fn usual_extensions() -> String {
    let usual = |language: &&dyn Language| format!(".{}", language.facts().extensions[0]);
    let mut extensions: Vec<String> = LANGUAGES.iter().map(usual).collect();
    let last = extensions.pop().unwrap_or_default();
    format!("{} or {last}", extensions.join(", "))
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

/// For an interpreter whose language is unknown: Python's, which is generous.
pub(crate) const UNKNOWN_RUNTIME_ALLOWANCE: Allowance = python::ALLOWANCE;

/// For an executable or a command: the crash as told by the runtime that recognises it, or else by
/// the one that knows the most of its noise.
pub(crate) fn read_any_crash(exit: Exit, stderr: &str) -> Option<Crash> {
    // Campaigns have stored signatures as these read them, so the list must not grow.
    let readers: [&dyn Language; 5] = [
        &c_family::C,
        &python::Python,
        &java::Java,
        &javascript::JavaScript,
        &rust::Rust,
    ];
    let readings = readers
        .into_iter()
        .filter_map(|language| language.read_crash(exit, stderr));
    readings.min_by_key(|crash| (!crash.is_uncaught, crash.excerpt.len()))
}
