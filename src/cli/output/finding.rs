//! How one finding is shown.

use std::path::Path;

use anstyle::Style;

use crate::campaign::GroupFinding;
use crate::cli::output::difference;
use crate::cli::output::terminal::{self, BAD, BOLD, wrapped};
use crate::cli::output::trace::view;
use crate::corpus::{Evidence, Explanation, Origin, Record};
use crate::explain::Hint;
use crate::outcome::Kind;
use crate::problem::Problem;
use crate::solver::SolverType;
use crate::text::{Difference, excerpt, excerpt_around};

const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 9;

/// The case as it was found, shown before the time is spent to shrink it.
pub fn first_sight(problem: &Problem, finding: &GroupFinding) {
    headline(finding);
    terminal::say(format!(
        "input ({}):",
        problem.measure.describe(&finding.record.original.input)
    ));
    evidence(&finding.record.original);
}

pub fn in_full(problem: &Problem, finding: &GroupFinding, was_seen: bool) {
    let record = &finding.record;
    if !was_seen {
        headline(finding);
    }
    if record.shrunk.is_some() || !was_seen {
        let label = if record.shrunk.is_some() {
            "shrunk input"
        } else {
            "input"
        };
        let size = problem.measure.describe(&record.smallest().input);
        terminal::say(format!(
            "{}{label} ({size}):",
            if was_seen { "\n" } else { "" }
        ));
        evidence(record.smallest());
    }
    if let Some(rules) = &problem.rules
        && let Ok(trace) = rules.trace(&record.smallest().input, record.diagnosis())
    {
        terminal::say("");
        view::compact(&trace);
    }
    terminal::say("");
    explanation(problem, record);
    if finding.could_shrink_further {
        terminal::say("note:     shrinking used up its time or its --shrink-budget");
    }
    if let Some(file) = &finding.file {
        terminal::say(format!("saved:    {}", file.display()));
        terminal::say_styled(&[
            (Style::new(), "replay:   "),
            (BOLD, &replay_command(record, file)),
        ]);
    }
}

pub fn explanation(problem: &Problem, record: &Record) {
    for (label, text) in explanation_lines(problem, record) {
        let style = if label == "diagnosis" {
            BOLD
        } else {
            Style::new()
        };
        terminal::say_styled(&[(
            style,
            &wrapped(&format!("{:9} ", format!("{label}:")), &text),
        )]);
    }
}

/// Each with its label.
pub fn explanation_lines(problem: &Problem, record: &Record) -> Vec<(&'static str, String)> {
    let Some(Explanation {
        candidates,
        compared,
        notes,
    }) = &record.explanation
    else {
        return Vec::new();
    };
    let label = if candidates.len() == 1 {
        "diagnosis"
    } else {
        "candidate"
    };
    let describe = |name: &String| {
        let remedy = problem
            .mistake(name)
            .map_or(String::new(), |mistake| format!(": {}", mistake.about));
        (
            label,
            format!("behaves like `{name}` on {compared} of {compared} cases{remedy}"),
        )
    };
    let is_unnamed =
        candidates.is_empty() && *compared > 0 && record.kind == Some(Kind::WrongAnswer);
    let unnamed = is_unnamed.then(|| {
        (
            "note",
            "it behaves like none of the known mistakes".to_owned(),
        )
    });
    candidates
        .iter()
        .map(describe)
        .chain(unnamed)
        .chain(notes.iter().map(|note| ("note", note.clone())))
        .collect()
}

fn headline(finding: &GroupFinding) {
    let text = format!(
        ": {} on {}",
        finding.key.solver,
        origin(&finding.record.origin)
    );
    terminal::say_styled(&[
        (BAD, &format!("\n{}", finding.key.kind)),
        (Style::new(), &text),
    ]);
}

pub fn origin(origin: &Origin) -> String {
    match origin {
        Origin {
            name: Some(name), ..
        } => name.clone(),
        Origin {
            index: Some(index),
            seed: Some(seed),
            ..
        } => match &origin.derived_from {
            Some(source) => format!("case {index} of seed {seed}, derived from {source}"),
            None => format!("case {index} of seed {seed}"),
        },
        _ => "a saved case".to_owned(),
    }
}

/// The input is not indented, so that it can be pasted.
pub fn evidence(evidence: &Evidence) {
    terminal::say(excerpt(&evidence.input, INPUT_LINES));
    outputs(evidence);
}

pub fn outputs(evidence: &Evidence) {
    let actual = evidence.actual.as_deref().unwrap_or_default();
    let expected = &evidence.expected;
    let difference = Difference::first(expected, actual);
    let (in_expected, in_actual) =
        difference.map_or((0, 0), |first| (first.in_expected, first.in_actual));
    field(
        "expected: ",
        &excerpt_around(expected, OUTPUT_LINES, in_expected),
    );
    match actual {
        "" => field("actual:   ", "(nothing)"),
        _ => field(
            "actual:   ",
            &excerpt_around(actual, OUTPUT_LINES, in_actual),
        ),
    }
    if let Some(detail) = &evidence.detail {
        field("detail:   ", detail);
    } else if let Some(place) =
        difference.and_then(|first| difference::describe(expected, actual, first))
    {
        field("differs:  ", &place);
    }
    if let Some(hint) = Hint::of(evidence) {
        terminal::say(wrapped("hint:     ", &hint.to_string()));
    }
}

fn field(label: &str, text: &str) {
    terminal::say(format!(
        "{label}{}",
        text.replace('\n', &format!("\n{:1$}", "", label.len()))
    ));
}

/// If a finding could not be saved, this is the only copy: nothing is cut.
pub fn unsaved(finding: &GroupFinding) {
    let Some(error) = &finding.unsaved else {
        return;
    };
    let Evidence {
        input,
        expected,
        actual,
        ..
    } = finding.record.smallest();
    let actual = actual.as_deref().unwrap_or_default();
    terminal::error(format!(
        "{error}\nthis {} of {} is not saved; here it is in full:\n{}\nexpected: {expected}\nactual:   {actual}",
        finding.key.kind,
        finding.key.solver,
        input.trim_end(),
    ));
}

pub fn replay_command(record: &Record, file: &Path) -> String {
    let operand = |text: &str| {
        if text.starts_with('-') {
            format!("./{text}")
        } else {
            text.to_owned()
        }
    };
    let mut words = vec![
        "boardfuzz".to_owned(),
        "replay".to_owned(),
        operand(&file.to_string_lossy()),
    ];
    let solver = record.solver.as_deref().unwrap_or_default();
    match record.solver_type {
        Some(SolverType::Program) => words.extend(["--solver".to_owned(), operand(solver)]),
        Some(SolverType::Command) => words.extend(["--command".to_owned(), solver.to_owned()]),
        _ => {}
    }
    for option in &record.options {
        words.extend(option.splitn(2, '=').map(str::to_owned));
    }
    shell_words::join(words)
}
