//! How one finding is shown, to people and in JSON.

use std::path::Path;

use anstyle::Style;
use serde_json::{Value, json};

use super::terminal::{self, BAD, BOLD, wrapped};
use super::trace::view;
use crate::campaign::GroupFinding;
use crate::corpus::{Evidence, Explanation, Origin, Record};
use crate::outcome::Kind;
use crate::problem::Problem;
use crate::solver::SolverType;
use crate::text::same_tokens;
use crate::text::{clip, excerpt};

const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 9;

/// The case as it was found, shown before the time is spent to shrink it.
pub(super) fn first_sight(puzzle: &Problem, finding: &GroupFinding) {
    headline(finding);
    terminal::say(format!("input ({}):", puzzle.measure.describe(&finding.record.original.input)));
    evidence(&finding.record.original);
}

pub(super) fn in_full(puzzle: &Problem, finding: &GroupFinding, was_seen: bool) {
    let record = &finding.record;
    if !was_seen {
        headline(finding);
    }
    if record.shrunk.is_some() || !was_seen {
        let label = if record.shrunk.is_some() { "shrunk input" } else { "input" };
        let size = puzzle.measure.describe(&record.smallest().input);
        terminal::say(format!("{}{label} ({size}):", if was_seen { "\n" } else { "" }));
        evidence(record.smallest());
    }
    if let Some(rules) = &puzzle.rules
        && let Ok(trace) = rules.trace(&record.smallest().input, record.diagnosis())
    {
        terminal::say("");
        view::compact(&trace);
    }
    terminal::say("");
    explanation(puzzle, record);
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

pub(super) fn explanation(puzzle: &Problem, record: &Record) {
    for (label, text) in explanation_lines(puzzle, record) {
        let style = if label == "diagnosis" { BOLD } else { Style::new() };
        terminal::say_styled(&[(style, &wrapped(&format!("{:9} ", format!("{label}:")), &text))]);
    }
}

/// Each with its label.
pub(super) fn explanation_lines(puzzle: &Problem, record: &Record) -> Vec<(&'static str, String)> {
    let Some(Explanation { candidates, compared, notes }) = &record.explanation else {
        return Vec::new();
    };
    let label = if candidates.len() == 1 { "diagnosis" } else { "candidate" };
    let describe = |name: &String| {
        let remedy =
            puzzle.mistake(name).map_or(String::new(), |mistake| format!(": {}", mistake.about));
        (label, format!("behaves like `{name}` on {compared} of {compared} cases{remedy}"))
    };
    let is_unnamed =
        candidates.is_empty() && *compared > 0 && record.kind == Some(Kind::WrongAnswer);
    let unnamed =
        is_unnamed.then(|| ("note", "it behaves like none of the known mistakes".to_owned()));
    candidates
        .iter()
        .map(describe)
        .chain(unnamed)
        .chain(notes.iter().map(|note| ("note", note.clone())))
        .collect()
}

fn headline(finding: &GroupFinding) {
    let text = format!(": {} on {}", finding.key.solver, origin(&finding.record.origin));
    terminal::say_styled(&[(BAD, &format!("\n{}", finding.key.kind)), (Style::new(), &text)]);
}

fn origin(origin: &Origin) -> String {
    match origin {
        Origin { name: Some(name), .. } => name.clone(),
        Origin { index: Some(index), seed: Some(seed), .. } => {
            format!("case {index} of seed {seed}")
        }
        _ => "a saved case".to_owned(),
    }
}

/// The input is not indented, so that it can be pasted.
pub(super) fn evidence(evidence: &Evidence) {
    terminal::say(excerpt(&evidence.input, INPUT_LINES));
    outputs(evidence);
}

pub(super) fn outputs(evidence: &Evidence) {
    let actual = evidence.actual.as_deref().unwrap_or_default();
    field("expected: ", &excerpt(&evidence.expected, OUTPUT_LINES));
    field(
        "actual:   ",
        &excerpt(if actual.is_empty() { "(nothing)" } else { actual }, OUTPUT_LINES),
    );
    match &evidence.detail {
        Some(detail) => field("detail:   ", detail),
        None => {
            first_difference(&evidence.expected, actual)
                .inspect(|place| field("differs:  ", place));
        }
    }
    hint(evidence).inspect(|hint| terminal::say(wrapped("hint:     ", hint)));
}

fn field(label: &str, text: &str) {
    terminal::say(format!("{label}{}", text.replace('\n', &format!("\n{:1$}", "", label.len()))));
}

/// Where the tokens first differ, if the answer is too long to see that at a glance.
fn first_difference(expected: &str, actual: &str) -> Option<String> {
    fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(text.lines());
        lines.flat_map(|(number, line)| {
            line.split_ascii_whitespace().map(move |token| (number, token))
        })
    }
    if expected.len() <= 40 && !expected.contains('\n') {
        return None;
    }
    let (mut wanted, mut got) = (tokens(expected), tokens(actual));
    let mut pairs = std::iter::from_fn(|| {
        Some((wanted.next(), got.next())).filter(|pair| *pair != (None, None))
    });
    let (wanted, got) =
        pairs.find(|(wanted, got)| wanted.map(|token| token.1) != got.map(|token| token.1))?;
    let show = |token: Option<(usize, &str)>| {
        token.map_or("the end".to_owned(), |token| format!("`{}`", clip(token.1, 40)))
    };
    Some(format!(
        "first on line {}: expected {}, got {}",
        got.or(wanted)?.0,
        show(wanted),
        show(got)
    ))
}

fn hint(evidence: &Evidence) -> Option<&'static str> {
    let actual = evidence.actual.as_ref()?;
    if evidence.detail.is_some() {
        let only_the_status = evidence.only_status_is_wrong;
        return (only_the_status && same_tokens(&evidence.expected, actual)).then_some(
            "the answer is right, but a judge also wants exit status 0: return 0 from main",
        );
    }
    let lines: Vec<&str> = actual.lines().collect();
    let extra = lines.len().checked_sub(evidence.expected.lines().count())?;
    (extra > 0 && same_tokens(&evidence.expected, &lines[extra..].join("\n")))
        .then_some("debug prints are the likely cause: the right answer comes last")
}

/// If a finding could not be saved, this is the only copy: nothing is cut.
pub(super) fn unsaved(finding: &GroupFinding) {
    let Some(error) = &finding.unsaved else { return };
    let Evidence { input, expected, actual, .. } = finding.record.smallest();
    let actual = actual.as_deref().unwrap_or_default();
    terminal::error(format!(
        "{error}\nthis {} of {} is not saved; here it is in full:\n{}\nexpected: {expected}\nactual:   {actual}",
        finding.key.kind,
        finding.key.solver,
        input.trim_end(),
    ));
}

pub(super) fn replay_command(record: &Record, file: &Path) -> String {
    let operand =
        |text: &str| if text.starts_with('-') { format!("./{text}") } else { text.to_owned() };
    let mut words =
        vec!["boardfuzz".to_owned(), "replay".to_owned(), operand(&file.to_string_lossy())];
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

/// The fields that a failure has in the JSON of every command.
pub(super) fn failure_json(
    solver: &str,
    kind: Kind,
    evidence: &Evidence,
    file: Option<&Path>,
) -> Value {
    json!({
        "solver": solver,
        "kind": kind,
        "input": evidence.input,
        "expected": evidence.expected,
        "actual": evidence.actual,
        "detail": evidence.detail,
        "hint": hint(evidence),
        "file": file.map(Path::to_string_lossy),
    })
}

pub(super) fn finding_json(record: &Record, kind: Kind, file: Option<&Path>) -> Value {
    let solver = record.solver.as_deref().unwrap_or_default();
    let explanation = record.explanation.clone().unwrap_or_default();
    let more = json!({
        "diagnosis": record.diagnosis(),
        "candidates": explanation.candidates,
        "compared": explanation.compared,
        "notes": explanation.notes,
        "index": record.origin.index,
        "original_input": record.original.input,
        "replay": file.map(|file| replay_command(record, file)),
    });
    merged(failure_json(solver, kind, record.smallest(), file), more)
}

pub(super) fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}
