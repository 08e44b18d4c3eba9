//! A trace as one self-contained page.

use serde::Serialize;

use crate::base::text::{escape, excerpt};
use crate::cli::output::{finding, fix};
use crate::corpus::{Fix, Record};
use crate::problem::Problem;
use crate::problem::solver::BuiltIn;
use crate::problem::trace::{Content, Frame, Ground, Heading, Scene, Trace};
use crate::program::outcome::Kind;

/// What `page.js` is given.
#[derive(Serialize)]
struct PageData<'a> {
    puzzle: &'a str,
    scene: &'static str,
    unit: &'a str,
    side: usize,
    ground: Vec<&'static str>,
    frames: Vec<PageFrame<'a>>,
    ending: &'a str,
    departure: Option<PageDeparture<'a>>,
    input: &'a str,
    expected: &'a str,
    solver: Option<String>,
    kind: Option<Kind>,
    actual: Option<String>,
    detail: Option<String>,
    explanation: Vec<(&'static str, String)>,
    /// Each one's headline and lines.
    fixes: Vec<(String, Vec<String>)>,
}

/// Its time, words and changes. An array, not an object: a long game has 10,000 frames.
#[derive(Serialize)]
struct PageFrame<'a>(u32, &'a str, Vec<Change>);

/// A cell's index, its mark in `page.css`, and the labels of its pieces.
type Change = (usize, &'static str, Vec<String>);

#[derive(Serialize)]
struct PageDeparture<'a> {
    frame: usize,
    words: &'a str,
}

/// The class of a cell, in `page.css`.
fn ground(ground: &Ground) -> &'static str {
    match ground {
        Ground::White => "",
        Ground::Red => "R",
        Ground::Blue => "B",
    }
}

fn changes(frame: &Frame) -> Vec<Change> {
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

/// Each line with its label.
fn explanation(
    problem: &Problem,
    record: Option<&Record>,
    mistake: Option<&BuiltIn>,
) -> Vec<(&'static str, String)> {
    let lines = record
        .into_iter()
        .flat_map(|record| finding::explanation_lines(problem, record));
    let undiagnosed =
        mistake.filter(|mistake| record.and_then(Record::diagnosis) != Some(mistake.name));
    lines
        .map(|(label, text)| (label, escape(&text).into_owned()))
        .chain(
            undiagnosed
                .map(|mistake| ("mistake", format!("`{}`: {}", mistake.name, mistake.about))),
        )
        .collect()
}

fn fixes(record: &Record) -> Vec<(String, Vec<String>)> {
    let (solver, plain) = (
        record.solver.as_deref().unwrap_or_default(),
        |text: String| escape(&text).into_owned(),
    );
    let shown = |one: &Fix| {
        (
            plain(fix::headline(solver, one)),
            fix::lines_of(one).into_iter().map(plain).collect(),
        )
    };
    record.fixes.iter().map(shown).collect()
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
    let data = PageData {
        puzzle: &problem.name,
        scene: if trace.scene == Scene::Maze {
            "maze"
        } else {
            "stacks"
        },
        unit: trace.unit(),
        side: trace.side,
        ground: trace.ground.iter().map(ground).collect(),
        frames: trace
            .frames
            .iter()
            .map(|frame| PageFrame(frame.time, &frame.words, changes(frame)))
            .collect(),
        ending: &trace.ending,
        departure: trace.departure.as_ref().map(|departure| PageDeparture {
            frame: departure.frame,
            words: &departure.words,
        }),
        input,
        expected: &trace.answer,
        solver: record
            .and_then(|record| record.solver.as_deref())
            .map(shown),
        kind: record.and_then(|record| record.kind),
        actual: evidence
            .and_then(|evidence| evidence.actual.as_deref())
            .map(shown),
        detail: evidence
            .and_then(|evidence| evidence.detail.as_deref())
            .map(shown),
        explanation: explanation(problem, record, mistake),
        fixes: record.map(fixes).unwrap_or_default(),
    };
    let data = serde_json::to_string(&data).expect("it holds only text and numbers");
    // Users' text goes in last, and with no `<` it cannot end the element that holds it.
    include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"))
        .replacen("/* data */", &data.replace('<', "\\u003c"), 1)
}
