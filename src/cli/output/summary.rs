//! What a run came to: counts, coverage and groups of failures.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::base::error::Error;
use crate::base::text::{counted, grouped};
use crate::campaign::counts::{Counts, InputSize};
use crate::campaign::ledger::{Example, GroupKey, Ledger};
use crate::campaign::{Finding, Plan, SkippedCase, Summary};
use crate::cli::output::terminal::{self, BAD, BOLD, GOOD, wrapped};
use crate::cli::output::{derived, doubt, passed, search, timing};
use crate::problem::Doubt;

pub fn print<'a>(plan: &Plan<'_>, summary: &'a Summary, is_verbose: bool) {
    let ledger = &summary.ledger;
    if plan.keep_going {
        let row = |finding: &'a Finding| {
            let group = summary.group_of(finding);
            let saved = |example: &Example| Some(plan.corpus.as_ref()?.path_of(&example.record));
            let smallest = group
                .into_iter()
                .flat_map(|group| &group.smallest)
                .filter_map(saved);
            let files = finding
                .file
                .iter()
                .cloned()
                .chain(smallest.filter(|file| file.exists()))
                .collect();
            let (count, diagnosis) = (
                group.map_or(1, |group| group.count),
                finding.record.diagnosis(),
            );
            GroupRow {
                key: &finding.key,
                count,
                diagnosis,
                files,
            }
        };
        print_groups(merged(summary.findings.iter().map(row).collect()));
    }
    terminal::say("");
    let has_passed = summary.findings.is_empty();
    if is_verbose && (has_passed || plan.keep_going) {
        print_coverage(ledger);
    }
    print_skipped(&summary.skipped);
    if is_verbose {
        derived::print_skipped(ledger);
    }
    if is_verbose || has_passed && ledger.counts.checked == 0 {
        print_unchecked(ledger);
    }
    if is_verbose {
        search::print(plan, summary);
    }
    // Several solvers are there to be compared.
    let has_each_solver = is_verbose || plan.solvers.len() > 1;
    passed::print(plan, summary, has_each_solver);
    if has_each_solver {
        timing::print_each(plan, summary);
    }
    timing::print_sizes(plan, summary);
    for open in &summary.doubts {
        doubt::show(open, plan.problem.leniency);
        terminal::say("");
    }
    print_last_line(plan, summary, is_verbose);
}

pub fn warn_of_known_cases_left(summary: &Summary) {
    if summary.known_left > 0 && summary.error.is_none() && summary.findings.is_empty() {
        let left = counted(summary.known_left as u64, "known case");
        terminal::warning(format!(
            "the time ran out with {left} still to run; give a longer --time"
        ));
    }
}

fn print_last_line(plan: &Plan<'_>, summary: &Summary, is_verbose: bool) {
    let ledger = &summary.ledger;
    let ran = match plan.source.enumeration() {
        Some(_) => format!(
            "{} ({:.1} s)",
            counted(ledger.cases, "case"),
            ledger.seconds
        ),
        None => format!(
            "{} known and {} ({:.1} s, seed {})",
            ledger.known,
            counted(ledger.cases, "generated case"),
            ledger.seconds,
            plan.seed
        ),
    };
    let (style, verdict) = match &summary.error {
        _ if !summary.findings.is_empty() => {
            (BAD, counted(summary.findings.len() as u64, "finding"))
        }
        Some(Error::Interrupted) => (BOLD, "interrupted with no disagreement".to_owned()),
        Some(_) => (BOLD, "stopped by an error".to_owned()),
        None if summary.no_verdict.is_some() => (BOLD, "no verdict".to_owned()),
        None if ledger.counts.checked == 0 => (BOLD, "no crash and no limit passed".to_owned()),
        None => (GOOD, "no disagreement".to_owned()),
    };
    let mut rest = format!(" in {ran}");
    if is_verbose {
        rest += &format!(": {}", counts(&ledger.counts, summary.skipped.len()));
    } else if summary.findings.is_empty() && summary.doubts.is_empty() && ledger.counts.checked > 0
    {
        terminal::say(what_was_checked(&ledger.counts));
    }
    if summary.findings.is_empty() {
        rest.extend(timing::slowest(plan, summary).map(|time| format!("; {time}")));
    }
    if summary.is_hunt_cut_short && summary.findings.is_empty() {
        rest += "; but --time ended the search for the slowest input";
    }
    if summary.error.is_none() && ledger.groups.iter().any(|group| !group.explained) {
        rest += "; --time was up before all was explained";
    }
    rest += &timing::near_the_limit(plan, summary);
    rest += &search::undefined_behaviour(summary);
    terminal::say_styled(&[(style, &verdict), (anstyle::Style::new(), &rest)]);
}

/// `saved_cases` is how many saved cases did not run.
pub fn counts(counts: &Counts, saved_cases: usize) -> String {
    let mut text = format!(
        "{} checked, {} unchecked, {} skipped",
        grouped(counts.checked),
        grouped(counts.unchecked),
        grouped(counts.skipped + saved_cases as u64)
    );
    if counts.repeated > 0 {
        text += &format!(", {} repeated", grouped(counts.repeated));
    }
    text.extend(
        counts
            .largest_checked
            .map(|size| format!("; the largest checked {}", extent(size))),
    );
    text
}

fn what_was_checked(counts: &Counts) -> String {
    let mut text = format!("checked {}", counted(counts.checked, "different input"));
    text.extend(
        counts
            .largest_checked
            .map(|size| format!("; the largest {}", extent(size))),
    );
    if counts.unchecked > 0 {
        text += &format!(
            "; {} more had no answer, and only ran",
            grouped(counts.unchecked)
        );
        if counts
            .reasons_unchecked
            .contains(&Doubt::Spared.to_string())
        {
            text += " (the reference needs too long; see --wait-for-reference)";
        }
    }
    if counts.skipped > 0 {
        text += &format!("; {} skipped", grouped(counts.skipped));
    }
    text
}

fn extent(
    InputSize {
        bytes,
        first_number,
    }: InputSize,
) -> String {
    let start = first_number.map(|number| format!(" and begins with {number}"));
    format!(
        "has {}{}",
        counted(bytes, "byte"),
        start.unwrap_or_default()
    )
}

fn print_unchecked(ledger: &Ledger) {
    let counts = &ledger.counts;
    if counts.unchecked == 0 {
        return;
    }
    let extent = match counts.checked {
        0 => String::new(),
        _ => format!(" on {}", counted(counts.unchecked, "case")),
    };
    let cause = match Vec::from_iter(counts.reasons_unchecked.iter().cloned()).join("; ") {
        reasons if reasons.is_empty() => Doubt::NoReference.to_string(),
        reasons => reasons,
    };
    let text = format!(
        "no answer was checked{extent}: {cause}. Crashes, limits and, in C and C++, undefined behaviour were looked for"
    );
    terminal::say(wrapped("", &text));
}

fn print_skipped(skipped: &[SkippedCase]) {
    if !skipped.is_empty() {
        terminal::say(format!(
            "skipped {}:",
            counted(skipped.len() as u64, "saved case")
        ));
    }
    for SkippedCase { file, reason } in skipped {
        let headline = reason.lines().next().unwrap_or_default();
        terminal::say(format!("  {}: {headline}", file.display()));
    }
}

pub struct GroupRow<'a> {
    pub key: &'a GroupKey,
    pub count: u64,
    pub diagnosis: Option<&'a str>,
    /// Its first failure, then its smallest.
    pub files: Vec<PathBuf>,
}

/// The largest first. Groups with one diagnosis are one bug, and are shown as one.
pub fn merged(mut rows: Vec<GroupRow<'_>>) -> Vec<GroupRow<'_>> {
    rows.sort_by_key(|row| Reverse(row.count));
    let mut bugs: Vec<GroupRow<'_>> = Vec::new();
    for row in rows {
        let is_same = |bug: &&mut GroupRow<'_>| {
            row.diagnosis.is_some()
                && (bug.diagnosis, &bug.key.solver) == (row.diagnosis, &row.key.solver)
        };
        match bugs.iter_mut().find(is_same) {
            Some(bug) => bug.count += row.count,
            None => bugs.push(row),
        }
    }
    bugs
}

pub fn print_groups(rows: Vec<GroupRow<'_>>) {
    for GroupRow {
        key,
        count,
        diagnosis,
        files,
    } in rows
    {
        let about = diagnosis.map_or(key.signature.clone(), |name| {
            format!("behaves like `{name}`")
        });
        let about = if about.is_empty() {
            about
        } else {
            format!(" ({about})")
        };
        let label = format!("{}: ", counted(count, "failure"));
        terminal::say(format!(
            "\n{}",
            wrapped(&label, &format!("{} of {}{about}", key.kind, key.solver))
        ));
        for (position, file) in files.iter().enumerate() {
            if !files[..position].contains(file) {
                terminal::say(format!("  {}", file.display()));
            }
        }
    }
}

pub fn print_coverage(ledger: &Ledger) {
    if let Some(tally) = &ledger.derived {
        return derived::print_bounds(ledger, tally);
    }
    let missed = ledger.not_exercised();
    let rules = ledger.coverage.keys().map(String::as_str);
    let exercised: Vec<&str> = rules.filter(|rule| !missed.contains(rule)).collect();
    if !exercised.is_empty() {
        let text = format!(
            "{} of {} rules: {}",
            exercised.len(),
            ledger.coverage.len(),
            exercised.join(", ")
        );
        terminal::say(wrapped("exercised ", &text));
    }
    if !missed.is_empty() {
        terminal::say(wrapped("not exercised: ", &missed.join(", ")));
    }
}
