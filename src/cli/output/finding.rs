//! How one finding is shown.

use std::path::Path;

use anstyle::Style;

use crate::base::text::clip;
use crate::campaign::Finding;
use crate::cli::output::terminal::{self, BAD, BOLD, wrapped};
use crate::cli::output::trace::view;
use crate::cli::output::{commands, cost, evidence};
use crate::corpus::{CaseId, Evidence, Explanation, Plain, Record};
use crate::os;
use crate::problem::{Legality, Problem};
use crate::program::outcome::{Kind, LARGEST_SHORT_LIMITED};

const LINES_AT_A_GLANCE: usize = 10;

/// The case as it was found, shown before the time is spent to shrink it.
pub fn first_sight(problem: &Problem, finding: &Finding) {
    headline(finding);
    show_form("input", problem, &finding.record, &finding.record.original);
}

/// An input that exceeds a limit by being large has nothing in it to see.
pub fn show_form(label: &str, problem: &Problem, record: &Record, form: &Evidence) {
    let size = problem.measure.describe(&form.input);
    if record.heavy && form.input.len() > LARGEST_SHORT_LIMITED {
        let first_line = form.input.lines().next().unwrap_or_default();
        return terminal::say(format!("{label} ({size}) begins: {}", clip(first_line, 40)));
    }
    terminal::say(format!("{label} ({size}):"));
    evidence::show(form, problem.leniency);
}

pub fn in_full(problem: &Problem, finding: &Finding, was_seen: bool) {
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
        let label = format!("{}{label}", if was_seen { "\n" } else { "" });
        let is_outdone = was_seen
            && record.smaller.is_some()
            && record.smallest().input.lines().count() > LINES_AT_A_GLANCE;
        match finding
            .file
            .as_deref()
            .and_then(|file| Plain::Input.beside(file))
            .filter(|_| is_outdone)
        {
            Some(file) => terminal::say(format!("{label} ({size}): in {}", file.display())),
            None => show_form(&label, problem, record, record.smallest()),
        }
    }
    guesses(problem, record);
    if let Some(rules) = &problem.rules
        && let Ok(trace) = rules.trace(&record.smallest().input, record.diagnosis())
    {
        terminal::say("");
        view::compact(&trace);
    }
    terminal::say("");
    what_to_check(record, record.smallest());
    explanation(problem, record);
    cost::explain(record);
    if finding.could_shrink_further {
        terminal::say("note:     shrinking used up its time or its --shrink-budget");
    }
    if let Some(command) = commands::generate(record) {
        evidence::field("again:    ", &command);
    }
    if let Some(file) = &finding.file {
        files(file);
        terminal::say_styled(&[
            (Style::new(), "replay:   "),
            (BOLD, &commands::replay(record, file)),
        ]);
    }
}

/// The one line by which a finding on a guessed input differs from any other.
pub fn what_to_check(record: &Record, shown: &Evidence) {
    if shown.legality == Legality::Guessed {
        let saved = record
            .to_check
            .as_deref()
            .filter(|_| shown.input == record.smallest().input);
        let what = saved.unwrap_or("that the statement allows this input");
        terminal::say_styled(&[(BOLD, &format!("guessed:  check {what}"))]);
    }
}

/// The inferred description, and the smaller input that was found under it.
fn guesses(problem: &Problem, record: &Record) {
    if let Some(smaller) = &record.smaller {
        let size = problem.measure.describe(&smaller.input);
        terminal::say(format!(
            "\nsmaller input ({size}; unchecked: nothing vouches that it is legal):"
        ));
        evidence::show(smaller, problem.leniency);
    }
    if let Some(text) = &record.inferred_format {
        terminal::say("\nthe generated inputs seem to follow this description:");
        terminal::say(textwrap::indent(text.trim_end(), "  "));
    }
}

fn files(saved: &Path) {
    if let Some(file) = Plain::InferredFormat.beside(saved) {
        let offer = "save it, then correct its limits and rules from the statement:";
        let gain = "with `--format format.txt`, shrinking is then certain and large cases are made";
        let copy = os::copy_command(&file.to_string_lossy(), "format.txt");
        evidence::field("format:   ", &format!("{offer}\n{copy}\n{gain}"));
    }
    for (label, plain) in [("input:    ", Plain::Input), ("smaller:  ", Plain::Smaller)] {
        if let Some(file) = plain.beside(saved) {
            terminal::say(format!("{label}{}", file.display()));
        }
    }
    terminal::say(format!("saved:    {}", saved.display()));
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

/// Each line comes with its label.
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

fn headline(finding: &Finding) {
    let text = format!(
        ": {} on {}",
        finding.key.solver,
        case_name(&finding.record.id)
    );
    terminal::say_styled(&[
        (BAD, &format!("\n{}", finding.key.kind)),
        (Style::new(), &text),
    ]);
}

pub fn case_name(id: &CaseId) -> String {
    match id {
        CaseId {
            name: Some(name), ..
        } => name.clone(),
        CaseId {
            index: Some(index),
            seed: Some(seed),
            ..
        } => match (&id.derived_from, &id.provenance.made_by) {
            _ if id.is_mutant => format!("case {index} of seed {seed}, made by the guided search"),
            (Some(source), _) => format!("case {index} of seed {seed}, derived from {source}"),
            (None, Some(command)) => format!("case {index} of seed {seed}, from {command}"),
            (None, None) => format!("case {index} of seed {seed}"),
        },
        CaseId {
            index: Some(index), ..
        } => format!("case {index}, counting from the smallest"),
        _ => "a saved case".to_owned(),
    }
}

/// If a finding could not be saved, this is the only copy: nothing is cut.
pub fn unsaved(finding: &Finding) {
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
