//! A trace as one self-contained page.

use serde_json::{Value, json};

use crate::cli::output::finding;
use crate::corpus::Record;
use crate::problem::Problem;
use crate::solver::BuiltIn;
use crate::text::{escape, excerpt};
use crate::trace::{Content, Frame, Ground, Heading, Scene, Trace};

/// The class of a cell, in `page.css`.
fn ground(ground: &Ground) -> &'static str {
    match ground {
        Ground::White => "",
        Ground::Red => "R",
        Ground::Blue => "B",
    }
}

/// For each cell that changes: its index, its mark in `page.css`, and the labels of its pieces.
fn changes(frame: &Frame) -> Vec<(usize, &'static str, Vec<String>)> {
    let arrow = |heading: Heading| match heading {
        Heading::Right => '→',
        Heading::Left => '←',
        Heading::Up => '↑',
        Heading::Down => '↓',
    };
    let change = |(cell, content): &(usize, Content)| match content {
        Content::Empty => (*cell, "", Vec::new()),
        Content::Wall => (*cell, "#", Vec::new()),
        Content::Reachable => (*cell, "o", Vec::new()),
        Content::Player => (*cell, "@", Vec::new()),
        Content::Crushed => (*cell, "x", Vec::new()),
        Content::Stack(stack) => {
            let labels = stack
                .iter()
                .map(|counter| format!("{}{}", counter.number, arrow(counter.heading)));
            (*cell, "", labels.collect())
        }
    };
    frame.changes.iter().map(change).collect()
}

pub fn render(
    problem: &Problem,
    input: &str,
    trace: &Trace,
    record: Option<&Record>,
    mistake: Option<&BuiltIn>,
) -> String {
    let shown = |text: &str| escape(&excerpt(text, 30)).into_owned();
    let evidence = record.map(Record::smallest);
    let explanation = record
        .map(|record| finding::explanation_lines(problem, record))
        .unwrap_or_default();
    let mut explanation: Vec<Value> = explanation
        .iter()
        .map(|(label, text)| json!([label, escape(text)]))
        .collect();
    if let Some(mistake) =
        mistake.filter(|mistake| record.and_then(Record::diagnosis) != Some(mistake.name))
    {
        explanation.push(json!([
            "mistake",
            format!("`{}`: {}", mistake.name, mistake.about)
        ]));
    }
    let data = json!({
        "puzzle": problem.name,
        "scene": if trace.scene == Scene::Maze { "maze" } else { "stacks" },
        "unit": trace.unit(),
        "side": trace.side,
        "ground": trace.ground.iter().map(ground).collect::<Value>(),
        // Arrays, not objects: a long game has 10,000 frames.
        "frames": trace.frames.iter().map(|frame| json!([frame.time, frame.words, changes(frame)])).collect::<Value>(),
        "ending": trace.ending,
        "departure": trace.departure.as_ref().map(|departure| json!({
            "frame": departure.frame,
            "words": departure.words,
        })),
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
