//! What a summary says of derived cases.

use crate::base::text::counted;
use crate::campaign::derived_tally::{DerivedTally, SkippedGroup};
use crate::campaign::ledger::Ledger;
use crate::cli::output::terminal::{self, wrapped};

pub fn print_bounds(ledger: &Ledger, tally: &DerivedTally) {
    let missed = ledger.not_exercised();
    let bounds = ledger.coverage.keys().map(String::as_str);
    let reached: Vec<&str> = bounds.filter(|bound| !missed.contains(bound)).collect();
    terminal::say(format!(
        "derived {} from {}",
        counted(tally.cases, "case"),
        tally.source
    ));
    if !reached.is_empty() {
        let (count, all) = (reached.len(), ledger.coverage.len());
        terminal::say(wrapped(
            "reached ",
            &format!("{count} of {all} bounds: {}", reached.join(", ")),
        ));
    }
    if !missed.is_empty() {
        terminal::say(wrapped("not reached: ", &missed.join(", ")));
    }
}

pub fn print_skipped(ledger: &Ledger) {
    let Some(tally) = ledger
        .derived
        .as_ref()
        .filter(|tally| !tally.skipped.is_empty())
    else {
        return;
    };
    terminal::say(format!(
        "skipped {}:",
        counted(tally.skipped_count(), "derived case")
    ));
    for SkippedGroup {
        reason,
        count,
        index,
    } in &tally.skipped
    {
        terminal::say(format!("  {count}, first case {index}: {reason}"));
    }
}
