//! What a run came to: the order of its closing report, its counts and its last line.

use crate::base::error::Error;
use crate::base::text::{counted, grouped};
use crate::campaign::counts::{Counts, InputSize};
use crate::campaign::ledger::Ledger;
use crate::campaign::{Plan, SkippedCase, Summary};
use crate::cli::output::terminal::{self, BAD, BOLD, GOOD, wrapped};
use crate::cli::output::{coverage, doubt, groups, passed, search, timing};
use crate::problem::Doubt;

pub fn print(plan: &Plan<'_>, summary: &Summary, is_verbose: bool) {
    let ledger = &summary.ledger;
    if plan.keep_going {
        groups::print(groups::of_run(plan, summary));
    }
    terminal::say("");
    let has_passed = summary.findings.is_empty();
    if is_verbose && (has_passed || plan.keep_going) {
        coverage::print(ledger);
    }
    print_skipped(&summary.skipped);
    if is_verbose {
        coverage::print_skipped(ledger);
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
        terminal::say(what_was_checked(plan, &ledger.counts));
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
    rest += &undefined_behaviour(summary);
    terminal::say_styled(&[(style, &verdict), (anstyle::Style::new(), &rest)]);
}

/// The end of the last line, if the sanitizers have found a fault in a solver that passed.
fn undefined_behaviour(summary: &Summary) -> String {
    let reports = summary.ledger.undefined_behaviour.iter();
    let open = reports.filter(|(solver, _)| !summary.has_failed(solver));
    open.map(|(solver, report)| {
        format!(
            "; but {solver}:{} has undefined behaviour ({})",
            report.line, report.cause
        )
    })
    .collect()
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

fn what_was_checked(plan: &Plan<'_>, counts: &Counts) -> String {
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
        if counts.has_spared_the_reference {
            text += match plan.rations_the_reference() {
                true => " (the reference needs too long; see --wait-for-reference)",
                false => " (the reference needs too long)",
            };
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
