//! A trace as one self-contained page.

use serde_json::{Value, json};

use crate::cli::report;
use crate::corpus::Record;
use crate::puzzle::Puzzle;
use crate::solver::BuiltIn;
use crate::text::{escape, excerpt};
use crate::trace::{Scene, Trace};

pub(super) fn render(
    puzzle: &dyn Puzzle,
    input: &str,
    trace: &Trace,
    record: Option<&Record>,
    mistake: Option<&BuiltIn>,
) -> String {
    let shown = |text: &str| escape(&excerpt(text, 30)).into_owned();
    let evidence = record.map(Record::smallest);
    let explanation =
        record.map(|record| report::explanation_lines(puzzle, record)).unwrap_or_default();
    let mut explanation: Vec<Value> =
        explanation.iter().map(|(label, text)| json!([label, escape(text)])).collect();
    if let Some(mistake) =
        mistake.filter(|mistake| record.and_then(Record::diagnosis) != Some(mistake.name))
    {
        explanation.push(json!(["mistake", format!("`{}`: {}", mistake.name, mistake.about)]));
    }
    let data = json!({
        "puzzle": puzzle.name(),
        "scene": if trace.scene == Scene::Maze { "maze" } else { "stacks" },
        "unit": trace.unit(),
        "side": trace.side,
        "ground": trace.ground,
        // Arrays, not objects: a long game has 10,000 steps.
        "steps": trace.steps.iter().map(|step| json!([step.time, step.words, step.changes])).collect::<Value>(),
        "ending": trace.ending,
        "departure": trace.departure.as_ref().map(|departure| json!({"step": departure.step, "words": departure.words})),
        "input": input,
        "expected": trace.answer,
        "solver": record.and_then(|record| record.solver.as_deref()).map(shown),
        "kind": record.and_then(|record| record.kind),
        "actual": evidence.and_then(|evidence| evidence.actual.as_deref()).map(shown),
        "detail": evidence.and_then(|evidence| evidence.detail.as_deref()).map(shown),
        "explanation": explanation,
    });
    // Users' text goes in last, and with no `<` it cannot end the element that holds it.
    include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"))
        .replacen("/* data */", &data.to_string().replace('<', "\\u003c"), 1)
}
