//! The rules or the bounds that a run's cases reached, and the derived cases that it skipped.

use super::terminal::{self, wrapped};
use crate::base::text::counted;
use crate::campaign::derived_tally::SkippedGroup;
use crate::campaign::ledger::Ledger;

pub fn print(ledger: &Ledger) {
    let (verb, targets) = match &ledger.derived {
        Some(tally) => {
            let cases = counted(tally.cases, "case");
            terminal::say(format!("derived {cases} from {}", tally.source));
            ("reached", "bounds")
        }
        None => ("exercised", "rules"),
    };
    let missed = ledger.not_exercised();
    let names = ledger.coverage.keys().map(String::as_str);
    let reached: Vec<&str> = names.filter(|name| !missed.contains(name)).collect();
    if !reached.is_empty() {
        let (count, all) = (reached.len(), ledger.coverage.len());
        let text = format!("{count} of {all} {targets}: {}", reached.join(", "));
        terminal::say(wrapped(&format!("{verb} "), &text));
    }
    if !missed.is_empty() {
        terminal::say(wrapped(&format!("not {verb}: "), &missed.join(", ")));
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
