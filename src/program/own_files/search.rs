//! Tries one redirect after another, and keeps those that a run shows the program to need.

use std::path::Path;

use super::unwatched;
use crate::base::error::Result;
use crate::os::{Access, FileAccess, Redirect, Redirects};
use crate::program::call::Call;
use crate::program::cold::{ColdRun, ColdRunner};
use crate::program::outcome::Fault;

/// This is enough to hide a stale input, serve it, and then do the same for an output.
const MOST_ROUNDS: usize = 6;

/// Only the last few files are tried, since a program's own come after those of its runtime.
const MOST_CANDIDATES: usize = 3;

const INPUT_EXTENSIONS: &[&str] = &["txt", "in", "inp", "input", "dat"];

const LOG_WORDS: &[&str] = &["log", "logs", "debug", "err", "error", "errors", "stderr"];

/// Runtimes load files with these extensions, and look for them in many folders.
const CODE_EXTENSIONS: &[&str] = &[
    "dll", "pdb", "mdb", "py", "pyc", "pth", "cfg", "zip", "so", "js", "cjs", "mjs", "jar",
    "class", "sh", "rb",
];

/// The redirects that the program needs on this call, and its last run, which had them.
pub(super) fn find_redirects(
    cold: &ColdRunner,
    text: &str,
    call: Call<'_>,
) -> Result<(Redirects, ColdRun)> {
    let mut search = Search {
        cold,
        text,
        call,
        redirects: cold.redirects(),
        run: cold.run_watched(call, cold.redirects())?,
    };
    for _ in 0..MOST_ROUNDS {
        if !(search.hide_stale_input()? || search.serve_input()? || search.serve_output()?) {
            break;
        }
    }
    Ok((search.redirects, search.run))
}

/// Each step of the search returns whether it has changed the redirects.
struct Search<'a> {
    cold: &'a ColdRunner,
    /// The program's source or executable, for a system that cannot watch files.
    text: &'a str,
    call: Call<'a>,
    redirects: Redirects,
    /// The run under those redirects.
    run: ColdRun,
}

impl Search<'_> {
    /// A judge has none of the user's files.
    fn hide_stale_input(&mut self) -> Result<bool> {
        for file in self.candidates(&[Access::Stat, Access::Read]) {
            if !self.is_on_users_disk(&file) || self.redirects.contains_key(&file.path) {
                continue;
            }
            if is_named_input(&file.path) {
                return self.try_redirect(&file.path, Redirect::Hide, |_, _| true);
            }
            // A file of any other name is stale if it keeps the program from its real input, or if
            // it changes the answer of a program that can do without it.
            let ignored_its_input = self.ignored_its_input();
            let is_source = self.cold.language.is_some();
            let was_misled = |before: &ColdRun, after: &ColdRun| {
                let answers = after.outcome.fault.is_none() && !after.outcome.output.is_empty();
                let makes_it = writes(
                    after.activity.files.as_deref().unwrap_or_default(),
                    &file.path,
                );
                ignored_its_input && after.activity.read_its_input
                    || is_source && answers && differ(before, after) && !makes_it
            };
            if file.access == Access::Read
                && (ignored_its_input || is_source)
                && self.try_redirect(&file.path, Redirect::Hide, was_misled)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn serve_input(&mut self) -> Result<bool> {
        for file in self.candidates(&[Access::Read]) {
            let redirect = self.redirects.get(&file.path).copied();
            let is_missing = !file.existed || redirect == Some(Redirect::Hide);
            let is_wanted = match is_missing {
                true => self.ignored_its_input() || self.crashed_over(&file.path),
                false => self.ignored_its_input() && self.is_on_users_disk(&file),
            };
            let is_data = is_named_input(&file.path) || has_extension(&file.path, INPUT_EXTENSIONS);
            // An unwatched file is only a guess, so it must be seen to matter.
            let is_certain = is_data && self.run.activity.files.is_some();
            let helps = |before: &ColdRun, after: &ColdRun| {
                is_certain || (differ(before, after) && (is_data || after.outcome.fault.is_none()))
            };
            if is_wanted
                && redirect != Some(Redirect::Input)
                && self.try_redirect(&file.path, Redirect::Input, helps)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn serve_output(&mut self) -> Result<bool> {
        for FileAccess { path, existed, .. } in self.candidates(&[Access::Write]) {
            let name = name_of(&path).to_lowercase();
            let is_a_log = words_of(&name).any(|word| LOG_WORDS.contains(&word));
            let is_silent = self.run.outcome.output.is_empty() && self.run.outcome.fault.is_none();
            let prints = |_: &ColdRun, after: &ColdRun| !after.outcome.output.is_empty();
            if is_silent && !is_a_log && self.try_redirect(&path, Redirect::Output, prints)? {
                return Ok(true);
            }
            // An answer file of the user's is not to be overwritten a thousand times a second.
            let is_users_answer = path.is_absolute() && name.contains("out");
            let cannot_be_made = !existed && self.crashed_over(&path);
            if !self.redirects.contains_key(&path) && (is_users_answer || cannot_be_made) {
                return self.try_redirect(&path, Redirect::Discard, |_, _| true);
            }
        }
        Ok(false)
    }

    /// Keeps the redirect if `helps` approves of the runs without and with it.
    fn try_redirect(
        &mut self,
        path: &Path,
        redirect: Redirect,
        helps: impl Fn(&ColdRun, &ColdRun) -> bool,
    ) -> Result<bool> {
        let mut redirects = self.redirects.clone();
        redirects.insert(path.to_owned(), redirect);
        let run = self.cold.run_watched(self.call, redirects.clone())?;
        let is_kept = helps(&self.run, &run);
        if is_kept {
            (self.redirects, self.run) = (redirects, run);
        }
        Ok(is_kept)
    }

    /// The files that may be the program's own and that it used in one of these ways, latest first.
    fn candidates(&self, accesses: &[Access]) -> Vec<FileAccess> {
        let watched = self.run.activity.files.clone();
        let files = watched.unwrap_or_else(|| unwatched::files_named_in(self.text));
        let is_candidate = |file: &&FileAccess| {
            let reads_own_work = file.access != Access::Write && writes(&files, &file.path);
            accesses.contains(&file.access) && !reads_own_work && !is_for_runtime(&file.path)
        };
        // A runtime may go on to load any number of files, which must not crowd out a plain input.
        let is_plain_input = |path| is_named_input(path) && has_extension(path, INPUT_EXTENSIONS);
        let candidates = files.iter().rev().filter(is_candidate).enumerate();
        candidates
            .filter(|(later, file)| *later < MOST_CANDIDATES || is_plain_input(&file.path))
            .map(|(_, file)| file.clone())
            .collect()
    }

    fn is_on_users_disk(&self, file: &FileAccess) -> bool {
        let mut command = self.cold.executable.cold.argv.iter();
        let is_in_command =
            command.any(|word| std::path::absolute(word).is_ok_and(|word| word == file.path));
        file.existed && file.path.is_absolute() && !is_in_command
    }

    fn ignored_its_input(&self) -> bool {
        !self.call.input.is_empty() && !self.run.activity.read_its_input
    }

    /// Whether the program's runtime names the file in the error that ended it.
    fn crashed_over(&self, path: &Path) -> bool {
        match &self.run.outcome.fault {
            Some(Fault::Crash(crash)) => {
                crash.is_uncaught && crash.excerpt.contains(&name_of(path))
            }
            _ => false,
        }
    }
}

fn differ(one: &ColdRun, other: &ColdRun) -> bool {
    let ending = |run: &ColdRun| run.outcome.fault.as_ref().map(Fault::to_string);
    one.outcome.output != other.outcome.output || ending(one) != ending(other)
}

fn writes(files: &[FileAccess], path: &Path) -> bool {
    files
        .iter()
        .any(|file| file.path == path && file.access == Access::Write)
}

/// The file's name, even if the program was written on Windows and gives a path with backslashes.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit('\\').next().unwrap_or_default().to_owned()
}

fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| own.eq_ignore_ascii_case(known))
}

/// Whether the file is code or settings, which a runtime looks for by itself.
fn is_for_runtime(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    has_extension(path, CODE_EXTENSIONS)
        || name == "package.json"
        || name.contains(".so.")
        || name.starts_with('.') && !is_named_input(path)
}

/// Whether the name is like `input.txt`, `in2.txt`, `1.in`, `sample.txt` or `stdin`.
fn is_named_input(path: &Path) -> bool {
    words_of(&name_of(path).to_lowercase())
        .any(|word| ["in", "inp", "stdin", "sample"].contains(&word) || word.contains("input"))
}
