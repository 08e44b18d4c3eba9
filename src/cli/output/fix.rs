//! The search for a fix as it goes on, and what it came to.

use std::path::Path;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use super::commands;
use super::terminal::{self, BOLD, wrapped};
use crate::base::error::Error;
use crate::base::text::{counted, escape, listed};
use crate::corpus::{Change, Fix, Record, Tested};
use crate::repair::{Event, Report};
use crate::session::event::FixSearch;

const LOG_EVERY: Duration = Duration::from_secs(10);

const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

pub struct SearchView {
    solver: String,
    /// Show each fix as soon as it is found.
    shows_fixes: bool,
    spinner: Option<ProgressBar>,
    last_logged: Instant,
}

impl SearchView {
    pub fn start(solver: &str, shows_fixes: bool) -> Self {
        Self {
            solver: solver.to_owned(),
            shows_fixes,
            spinner: terminal::busy(format!("looking for a fix for {solver}")),
            last_logged: Instant::now(),
        }
    }

    pub fn draw(&mut self, event: Event<'_>, patch_file: Option<&Path>) {
        match event {
            Event::Tried(edits) => self.tell(&format!("{} tried", counted(edits, "edit"))),
            Event::Testing => self.tell("testing a candidate"),
            Event::Found { fix, rank } if self.shows_fixes => {
                show(&self.solver, fix, rank, patch_file)
            }
            Event::Found { .. } => {}
        }
    }

    fn tell(&mut self, state: &str) {
        let text = format!("looking for a fix for {}: {state}", self.solver);
        if let Some(spinner) = &self.spinner {
            spinner.set_message(escape(&text).into_owned());
        } else if self.last_logged.elapsed() >= LOG_EVERY {
            self.last_logged = Instant::now();
            terminal::note(text);
        }
    }

    pub fn finish(self, search: &FixSearch) {
        drop(self.spinner);
        match &search.report.error {
            Some(Error::Interrupted) | None if self.shows_fixes => conclusion(search),
            Some(Error::Interrupted) | None => {}
            Some(error) => terminal::warning(error),
        }
    }
}

/// For a search that was not shown as it went.
pub fn afterwards(search: &FixSearch) {
    for (rank, fix) in search.report.fixes.iter().enumerate() {
        show(&search.solver, fix, rank, search.patch_file(rank));
    }
    if matches!(search.report.error, Some(Error::Interrupted) | None) {
        conclusion(search);
    }
}

pub fn saved_with(record: &Record) {
    for (rank, fix) in record.fixes.iter().enumerate() {
        show(
            record.solver.as_deref().unwrap_or_default(),
            fix,
            rank,
            None,
        );
    }
}

/// Such as `my.py:14; with it the program passes all 612 cases`.
pub fn headline(solver: &str, fix: &Fix) -> String {
    let place = |change: &Change| format!("{solver}:{}", change.line);
    let place = listed(&Vec::from_iter(fix.changes.iter().map(place)), "and");
    let result = match fix.tested {
        Tested {
            cases: 0,
            unchecked,
            ..
        } => format!("ends normally on {}", counted(unchecked as u64, "case")),
        Tested { cases: 1, .. } => "passes its 1 case".to_owned(),
        Tested {
            cases,
            unchecked: 0,
            skipped: 0,
            ..
        } => format!("passes all {cases} cases"),
        Tested { cases, .. } => format!("passes all {cases} cases that were checked"),
    };
    format!("{place}; with it the program {result}")
}

/// The changed lines, each after its `-` or `+`.
pub fn lines_of(fix: &Fix) -> Vec<String> {
    let lines = |Change { before, after, .. }: &Change| {
        let removed = before.iter().map(|line| format!("-{line}"));
        Vec::from_iter(removed.chain(after.iter().map(|line| format!("+{line}"))))
    };
    fix.changes.iter().flat_map(lines).collect()
}

fn show(solver: &str, fix: &Fix, rank: usize, file: Option<&Path>) {
    if rank == 0 {
        let Tested {
            fresh,
            guessed,
            failing,
            cases,
            unchecked,
            skipped,
        } = fix.tested;
        let others = match (fresh, guessed) {
            _ if cases == 0 => "No output was checked".to_owned(),
            (0, 0) => "There is no source of fresh ones, so it may fit only these".to_owned(),
            (0, _) => format!(
                "{guessed} only look like the samples, and may be illegal; a generator would test it better"
            ),
            _ => format!("{fresh} are fresh. That is evidence, not a proof"),
        };
        let mut tested =
            format!("without the fix, the program fails at least {failing} of the cases. {others}");
        if cases > 0 && unchecked > 0 {
            tested += &format!(". On {unchecked} more, its output was not checked");
        }
        if skipped > 0 {
            tested += &format!(
                ". On {skipped} more it differs from an answer that is in doubt, which `fuzz` will show"
            );
        }
        terminal::say(format!("\n{}", wrapped("tested: ", &tested)));
    } else {
        terminal::say("");
    }
    if let Some(file) = file {
        terminal::say(format!("apply:  {}", commands::patch(solver, file)));
    }
    let label = if rank == 0 { "fix" } else { "other fix" };
    terminal::say_styled(&[(BOLD, &format!("{label}: {}", headline(solver, fix)))]);
    for line in lines_of(fix) {
        terminal::say_styled(&[(
            if line.starts_with('-') {
                REMOVED
            } else {
                ADDED
            },
            &line,
        )]);
    }
}

fn conclusion(FixSearch { solver, report, .. }: &FixSearch) {
    if !report.fixes.is_empty() {
        return;
    }
    let edits = counted(report.edits, "edit");
    let text = match report {
        Report { error: Some(_), .. } => format!("interrupted after {edits} to {solver}"),
        Report {
            was_cut_short: true,
            edits: 0,
            ..
        } => format!("the --fix-budget ran out before any edit to {solver} was tried"),
        Report {
            was_cut_short: true,
            ..
        } => format!(
            "none of {edits} fixes {solver}, so the mistake is probably larger. A higher --fix-budget tries less likely ones"
        ),
        _ => format!("none of {edits} fixes {solver}, so the mistake is probably larger"),
    };
    terminal::say(format!("\n{}", wrapped("no fix: ", &text)));
}

/// For a report without the flag.
pub fn mention() {
    terminal::say(
        "next:     edit the program and try again, or add --fix to look for the wrong line",
    );
}
