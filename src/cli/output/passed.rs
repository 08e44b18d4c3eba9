//! What a run shows of the solvers that passed it, and how sure that is.

use super::terminal::{self, BOLD, wrapped};
use crate::base::text::{counted, grouped};
use crate::campaign::ledger::Ledger;
use crate::campaign::{Budget, Plan, Shard, Summary};

const EXAMPLE: &str = "n          # the layout, a line for a line
a[n]
---
1 <= n <= 100   # the constraints
1 <= a <= 10^9";

/// Without `in_full`, only what limits the verdict is said.
pub fn print(plan: &Plan<'_>, summary: &Summary, in_full: bool) {
    let names = plan.solvers.iter().map(|solver| solver.name());
    let passed = names
        .filter(|name| !summary.has_failed(name))
        .collect::<Vec<_>>()
        .join(", ");
    if passed.is_empty() || summary.no_verdict.is_some() {
        return;
    }
    if plan.is_exhaustive() {
        print_statement(plan, &summary.ledger, &passed);
    } else if summary.error.is_none() && !plan.can_generate() {
        print_only_known(plan, &summary.ledger);
    } else if summary.error.is_none() && summary.ledger.counts.checked > 0 {
        print_evidence(plan, &summary.ledger, in_full.then_some(&passed));
    }
}

fn print_statement(plan: &Plan<'_>, ledger: &Ledger, passed: &str) {
    let Some(extent) = plan.extent(ledger.cases) else {
        return terminal::say("cut short before any size was complete");
    };
    if Some(&extent) != plan.goal().as_ref() {
        terminal::say(format!(
            "cut short, and complete up to size {}",
            extent.size
        ));
    }
    let verdict = if ledger.counts.checked == ledger.cases {
        "right"
    } else {
        "no failure"
    };
    let part = if plan.shard == Shard::WHOLE {
        ""
    } else {
        "this shard's part of "
    };
    terminal::say(format!(
        "{passed}: {verdict} on {part}every {}",
        extent.scope
    ));
}

/// The user knew that the samples pass, so this is no evidence. It says how to get some.
fn print_only_known(plan: &Plan<'_>, ledger: &Ledger) {
    let ran = format!(
        "only {} ran, since no input could be made",
        counted(ledger.known, "sample")
    );
    terminal::say_styled(&[(BOLD, &ran)]);
    let advice = match plan.problem.oracle.reference_kind() {
        Some(_) => "complete this description, and save it as format.txt",
        None => {
            "put a brute force beside it as brute.py, or else correct this description and save it \
                 as format.txt, with no line `# guessed`"
        }
    };
    let draft = plan.problem.inputs.draft();
    terminal::say(wrapped("next:     ", &format!("{advice}:")));
    terminal::say(textwrap::indent(
        draft.as_deref().unwrap_or(EXAMPLE).trim_end(),
        "  ",
    ));
}

fn print_evidence(plan: &Plan<'_>, ledger: &Ledger, passed: Option<&str>) {
    if ledger.has_checked_only_known() {
        let checked = counted(ledger.counts.checked, "sample");
        return terminal::say_styled(&[(BOLD, &format!("answers were checked only on {checked}"))]);
    }
    if let Some(warning) = too_few_cases(plan, ledger.cases) {
        terminal::say_styled(&[(BOLD, &wrapped("", &warning))]);
    }
    let Some(passed) = passed else { return };
    let is_partial = ledger.counts.unchecked + ledger.counts.skipped > 0;
    let proviso = if is_partial { " that was checked" } else { "" };
    terminal::say(format!(
        "{passed} agreed on every case{proviso}; that is evidence, not a proof"
    ));
    if let Some(rarity) = ledger.rarest_ruled_out() {
        terminal::say(format!(
            "a mistake that shows on more than 1 in {} such cases would very likely have appeared",
            grouped(rarity)
        ));
    }
}

fn too_few_cases(plan: &Plan<'_>, generated: u64) -> Option<String> {
    (plan.budget == Budget::Brief && plan.can_generate() && generated < Budget::BRIEF_CASES).then(
        || {
            format!(
                "only {} fit in {} seconds, which is weak evidence; give --cases {} or more",
                counted(generated, "generated case"),
                Budget::BRIEF_CEILING.as_secs(),
                Budget::BRIEF_CASES
            )
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_default_run_that_fell_short_is_called_weak() {
        let mut plan = Plan::new(crate::puzzles::find("maze").unwrap(), &[], 1);
        assert_eq!(
            too_few_cases(&plan, 6).unwrap(),
            "only 6 generated cases fit in 60 seconds, which is weak evidence; give --cases 200 or more"
        );
        assert_eq!(too_few_cases(&plan, 200), None);
        plan.budget = Budget::Cases(6);
        assert_eq!(too_few_cases(&plan, 6), None);
    }
}
