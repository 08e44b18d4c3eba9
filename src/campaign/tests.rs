//! What a whole run comes to, for any script of what its programs do.

use proptest::prelude::*;

use super::*;
use crate::judge::script::{Answering, Solving, scripts};
use crate::problem::Legality;
use crate::problem::solver::Solver;

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..crate::base::seeded::config() })]

    #[test]
    fn no_disagreement_passes_and_no_right_program_is_blamed(script in scripts(), keep_going: bool) {
        let (problem, steps) = (script.problem(), &script.steps);
        let solvers: [Box<dyn Solver>; 1] = [Box::new(script.clone())];
        let budget = Budget::Cases(steps.len() as u64 + 1);
        let plan = Plan { budget, keep_going, jobs: 1, ..Plan::new(&problem, &solvers, 1) };
        let summary = Run::begin(&plan, None, &|_| {}).unwrap().finish(&plan);
        prop_assert!(summary.error.is_none());

        let (ledger, counts) = (&summary.ledger, &summary.ledger.counts);
        prop_assert_eq!(counts.checked + counts.unchecked + counts.skipped + counts.repeated, ledger.cases);
        prop_assert!(counts.checked <= steps.iter().filter(|step| step.is_answered()).count() as u64);
        for finding in &summary.findings {
            let step = script.step(&finding.record.original.input);
            prop_assert!(!matches!(step.solver, Solving::Right | Solving::WrongOnlyWarm));
            prop_assert!(script.legality != Legality::Guessed || step.reference == Answering::Sound);
        }

        let has_passed = summary.findings.is_empty() && summary.no_verdict.is_none();
        let fails = |solver| matches!(solver, Solving::Crashes | Solving::TimesOut | Solving::Undefined);
        let mut legal = steps.iter().filter(|step| script.legality != Legality::Guessed || step.reference != Answering::Crashes);
        if counts.checked == 0 || legal.any(|step| step.disagrees() || fails(step.solver)) {
            prop_assert!(!has_passed);
        }
        let is_right = |solver| matches!(solver, Solving::Right | Solving::WrongOnlyWarm);
        if steps.iter().all(|step| is_right(step.solver) && step.reference == Answering::Sound && !step.checker_fails) {
            prop_assert!(has_passed);
        }
    }
}

#[test]
fn a_pass_rules_out_a_third_of_its_cases_at_most() {
    let rarest = |checked| {
        let mut ledger = ledger::Ledger::default();
        ledger.counts.checked = checked;
        ledger.rarest_ruled_out()
    };
    assert_eq!(
        [5, 6, 200, 10_000].map(rarest),
        [None, Some(2), Some(60), Some(3000)]
    );
}
