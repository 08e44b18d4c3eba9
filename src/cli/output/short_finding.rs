//! A finding on one screen: what is wrong, one input, the two outputs, and where the input is.

use anstyle::Style;

use super::evidence::field;
use super::finding::{explanation, show_form, what_to_check};
use super::terminal::{self, BAD, BOLD};
use super::trace::view;
use super::{commands, cost};
use crate::campaign::{Finding, Plan};
use crate::corpus::{Cost, Plain, Record};
use crate::problem::Origin;
use crate::problem::solver::SolverType;
use crate::program::languages;

/// An input up to this size can be worked through by hand, so no guess is shown in its place.
const LINES_AT_A_GLANCE: usize = 10;
const BYTES_AT_A_GLANCE: usize = 100;

pub fn in_short(plan: &Plan<'_>, finding: &Finding) {
    let (problem, record) = (plan.problem, &finding.record);
    let certain = record.smallest();
    let is_long = certain.input.lines().count() > LINES_AT_A_GLANCE
        || certain.input.len() > BYTES_AT_A_GLANCE;
    let smaller = record.smaller.as_ref().filter(|_| is_long);
    let shown = smaller.unwrap_or(certain);

    let solver = &finding.key.solver;
    let line = shown
        .detail
        .as_ref()
        .and_then(|it| languages::line_of_crash(it, solver));
    let place = line.map_or(format!(": {solver}"), |line| format!(": {solver}:{line}"));
    let is_a_sample = shown.origin == Origin::Given;
    let sample = record.id.name.as_ref().filter(|_| is_a_sample);
    let place = place + &sample.map_or(String::new(), |name| format!(" on {name}"));
    terminal::say_styled(&[
        (BAD, &format!("\n{}", finding.key.kind)),
        (Style::new(), &place),
    ]);
    show_form("input", problem, record, shown);
    if let Some(rules) = &problem.rules
        && let Ok(trace) = rules.trace(&certain.input, record.diagnosis())
    {
        terminal::say("");
        view::compact(&trace);
        terminal::say("");
    }
    explanation(problem, record);
    cost::explain(record);
    match smaller {
        Some(_) => terminal::say_styled(&[(
            BOLD,
            "guessed:  check that the statement allows this input; the saved one is larger, and certain",
        )]),
        None => what_to_check(record, certain),
    }
    where_it_is(plan, finding, record);
}

fn where_it_is(plan: &Plan<'_>, finding: &Finding, record: &Record) {
    let Some(file) = &finding.file else { return };
    // Another finding of the same run would replace the latest.
    let is_alone = plan.solvers.len() == 1
        && !plan.keep_going
        && !record.cost.as_ref().is_some_and(Cost::is_narrow);
    let latest = finding.latest_file.clone().filter(|_| is_alone);
    let input = latest.or_else(|| Plain::Input.beside(file));
    field(
        "saved:    ",
        &input.as_ref().unwrap_or(file).display().to_string(),
    );
    if record.solver_type == Some(SolverType::BuiltIn) {
        field("replay:   ", &commands::replay(record, file));
    }
}
