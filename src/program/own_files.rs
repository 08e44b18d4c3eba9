//! Finds out, by running it, whether a program wants a file of its own in place of a standard stream.
//!
//! People leave `freopen` and its kin in their programs. Such a program is given that file, and a
//! stale one on the user's disk is hidden from it. Its source is never changed.

use std::path::{Path, PathBuf};

use super::call::Call;
use super::cold::{ColdRun, ColdRunner};
use crate::base::error::Result;
use crate::os::{Access, FileAccess, Redirect, Redirects};
use crate::program::outcome::Fault;

/// Enough to hide a stale input, serve it, and then do the same for an output.
const MOST_ROUNDS: usize = 6;

/// A program's own files come last, after those that its runtime starts up with.
const MOST_CANDIDATES: usize = 3;

const INPUT_EXTENSIONS: [&str; 5] = ["txt", "in", "inp", "input", "dat"];

const LOG_WORDS: [&str; 7] = ["log", "logs", "debug", "err", "error", "errors", "stderr"];

/// What runtimes load and look for, wherever they are.
const CODE_EXTENSIONS: [&str; 16] = [
    "dll", "pdb", "mdb", "py", "pyc", "pth", "cfg", "zip", "so", "js", "cjs", "mjs", "jar",
    "class", "sh", "rb",
];

/// The redirects that the program needs on this call, and its last run, which had them.
pub(super) fn discover(cold: &ColdRunner, call: Call<'_>) -> Result<(Redirects, ColdRun)> {
    let mut search = Search {
        cold,
        call,
        redirects: cold.redirects(),
        seen: cold.watch(call, &cold.redirects())?,
    };
    for _ in 0..MOST_ROUNDS {
        if !(search.hide_stale_input()? || search.serve_input()? || search.serve_output()?) {
            break;
        }
    }
    Ok((search.redirects, search.seen))
}

/// Each step says whether it has changed the redirects.
struct Search<'a> {
    cold: &'a ColdRunner,
    call: Call<'a>,
    redirects: Redirects,
    /// The run under those redirects.
    seen: ColdRun,
}

impl Search<'_> {
    /// A judge has none of the user's files.
    fn hide_stale_input(&mut self) -> Result<bool> {
        for touch in self.touched(&[Access::Stat, Access::Read]) {
            if !self.is_on_users_disk(&touch) || self.redirects.contains_key(&touch.path) {
                continue;
            }
            if is_named_input(&touch.path) {
                return self.try_redirect(&touch.path, Redirect::Hide, |_, _| true);
            }
            // Under any other name, it shows by keeping the program from its real input, or by
            // changing the answer of one that can do without it.
            let (ignored_its_input, is_source) =
                (self.ignored_its_input(), self.cold.language.is_some());
            let was_misled = |before: &ColdRun, after: &ColdRun| {
                let answers_otherwise = !after.is_like(before)
                    && after.outcome.fault.is_none()
                    && !after.outcome.output.is_empty();
                let makes_it = after
                    .activity
                    .files
                    .iter()
                    .flatten()
                    .any(|other| other.path == touch.path && other.access == Access::Write);
                ignored_its_input && after.activity.read_its_input
                    || is_source && answers_otherwise && !makes_it
            };
            if touch.access == Access::Read
                && (ignored_its_input || is_source)
                && self.try_redirect(&touch.path, Redirect::Hide, was_misled)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn serve_input(&mut self) -> Result<bool> {
        for touch in self.touched(&[Access::Read]) {
            let redirect = self.redirects.get(&touch.path).copied();
            let is_missing = !touch.existed || redirect == Some(Redirect::Hide);
            let is_wanted = match is_missing {
                true => self.ignored_its_input() || self.died_over(&touch.path),
                false => self.ignored_its_input() && self.is_on_users_disk(&touch),
            };
            let is_data =
                is_named_input(&touch.path) || has_extension(&touch.path, &INPUT_EXTENSIONS);
            // Without a watch these are only guesses, so the file must be seen to matter.
            let is_certain = is_data && self.seen.activity.files.is_some();
            let helps = |before: &ColdRun, after: &ColdRun| {
                is_certain || (!after.is_like(before) && (is_data || after.outcome.fault.is_none()))
            };
            if is_wanted
                && redirect != Some(Redirect::Input)
                && self.try_redirect(&touch.path, Redirect::Input, helps)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn serve_output(&mut self) -> Result<bool> {
        for touch in self.touched(&[Access::Write]) {
            let (name, redirect) = (
                name_of(&touch.path),
                self.redirects.get(&touch.path).copied(),
            );
            let is_a_log = words_of(&name).any(|word| LOG_WORDS.contains(&word));
            let printed_nothing =
                self.seen.outcome.output.is_empty() && self.seen.outcome.fault.is_none();
            let prints = |_: &ColdRun, after: &ColdRun| !after.outcome.output.is_empty();
            if printed_nothing
                && !is_a_log
                && self.try_redirect(&touch.path, Redirect::Output, prints)?
            {
                return Ok(true);
            }
            // An answer file of the user's is not to be overwritten a thousand times a second.
            let is_users_answer = touch.path.is_absolute() && name.contains("out");
            let is_out_of_reach = !touch.existed && self.died_over(&touch.path);
            if redirect.is_none() && (is_users_answer || is_out_of_reach) {
                return self.try_redirect(&touch.path, Redirect::Discard, |_, _| true);
            }
        }
        Ok(false)
    }

    /// Keeps the redirect if `helps` says so of the runs without and with it.
    fn try_redirect(
        &mut self,
        path: &Path,
        redirect: Redirect,
        helps: impl Fn(&ColdRun, &ColdRun) -> bool,
    ) -> Result<bool> {
        let mut redirects = self.redirects.clone();
        redirects.insert(path.to_owned(), redirect);
        let run = self.cold.watch(self.call, &redirects)?;
        let is_kept = helps(&self.seen, &run);
        if is_kept {
            (self.redirects, self.seen) = (redirects, run);
        }
        Ok(is_kept)
    }

    /// The last ones first.
    fn touched(&self, accesses: &[Access]) -> Vec<FileAccess> {
        let touches = match &self.seen.activity.files {
            Some(touches) => touches.clone(),
            None => self.cold.guessed_touches(),
        };
        let is_own_work = |path: &PathBuf| {
            touches
                .iter()
                .any(|touch| touch.path == *path && touch.access == Access::Write)
        };
        let is_candidate = |touch: &&FileAccess| {
            accesses.contains(&touch.access)
                && (touch.access == Access::Write || !is_own_work(&touch.path))
                && !has_extension(&touch.path, &CODE_EXTENSIONS)
                && name_of(&touch.path) != "package.json"
                && (!name_of(&touch.path).starts_with('.') || is_named_input(&touch.path))
                && !name_of(&touch.path).contains(".so.")
        };
        // A runtime may go on to load any number of files, which must not crowd out a plain input.
        let is_plain_input =
            |path: &Path| is_named_input(path) && has_extension(path, &INPUT_EXTENSIONS);
        let candidates = touches.iter().rev().filter(is_candidate).enumerate();
        candidates
            .filter(|(later, touch)| *later < MOST_CANDIDATES || is_plain_input(&touch.path))
            .map(|(_, touch)| touch.clone())
            .collect()
    }

    fn is_on_users_disk(&self, touch: &FileAccess) -> bool {
        touch.existed && touch.path.is_absolute() && !self.cold.is_part_of_command(&touch.path)
    }

    fn ignored_its_input(&self) -> bool {
        !self.call.input.is_empty() && !self.seen.activity.read_its_input
    }

    /// Whether its runtime names the file in the error that ended it.
    fn died_over(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // A runtime may double the backslashes of a Windows path.
        let name = name.rsplit('\\').next().unwrap_or_default();
        matches!(&self.seen.outcome.fault, Some(Fault::Crash(crash)) if crash.is_uncaught && crash.excerpt.contains(name))
    }
}

/// In lower case, and without the folders of a Windows path.
fn name_of(path: &Path) -> String {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    name.rsplit('\\').next().unwrap_or_default().to_owned()
}

fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|known| own.eq_ignore_ascii_case(known))
    })
}

/// Such as `input.txt`, `in2.txt`, `1.in`, `sample.txt` or `stdin`.
fn is_named_input(path: &Path) -> bool {
    let name = name_of(path);
    words_of(&name)
        .any(|word| ["in", "inp", "stdin", "sample"].contains(&word) || word.contains("input"))
}
