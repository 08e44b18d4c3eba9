//! What `prove` shows: its progress, and the proof or the refutation.

use anstyle::Style;
use indicatif::ProgressBar;

use super::json;
use super::terminal::{self, BAD, GOOD};
use crate::base::error::Result;
use crate::base::text::counted;
use crate::problem::Problem;
use crate::puzzles::maze::proof::{NODE_LIMIT, Proof};

const LEGAL_BOARDS: u64 = 1 << 63;

/// Shows how large the proof has grown, until it is dropped.
pub struct ProofView {
    label: String,
    bar: Option<ProgressBar>,
}

impl ProofView {
    pub fn start(solver: &str) -> Self {
        let label = format!("proving {solver} on maze");
        let bar = terminal::busy(label.clone());
        Self { label, bar }
    }

    pub fn show(&self, nodes: u64) {
        if let Some(bar) = &self.bar {
            let (label, share) = (&self.label, 100 * nodes / NODE_LIMIT);
            let nodes = counted(nodes, "node");
            bar.set_message(format!("{label}: {nodes}, {share}% of the limit"));
        }
    }
}

pub fn print_json(solver: &str, proof: &Proof) {
    terminal::json(&json::Prove {
        solver,
        proved: proof.counterexample().is_none(),
        failing_boards: proof.failing_boards().to_string(),
        input: proof.counterexample().map(|maze| maze.text()),
    });
}

pub fn print(problem: &Problem, solver: &str, proof: &Proof) -> Result<()> {
    let Some(maze) = proof.counterexample() else {
        let claim = format!("{solver} is right on all 2^63 legal boards");
        terminal::say_styled(&[(GOOD, "proved: "), (Style::new(), &claim)]);
        return Ok(());
    };
    let claim = format!(
        "{solver} is wrong on {} ({})",
        counted(proof.failing_boards(), "board"),
        share(proof.failing_boards())
    );
    terminal::say_styled(&[(BAD, "refuted: "), (Style::new(), &claim)]);
    let input = maze.text();
    let walls = problem.measure.describe(&input);
    terminal::say(format!("\nthis one has {walls}, and none has fewer:"));
    for row in input.lines() {
        terminal::say(format!("  {row}"));
    }
    terminal::say(format!("expected: {}", problem.oracle.answer(&input)?));
    if let Some(built_in) = problem.built_in(solver) {
        terminal::say(format!("actual:   {}", built_in.solve(&input)?));
        terminal::say(terminal::wrapped("mistake:  ", built_in.about));
    }
    Ok(())
}

/// A percentage of the legal boards, or one in so many if that would round to nothing.
fn share(boards: u64) -> String {
    match LEGAL_BOARDS / boards.max(1) {
        ..1000 => format!("{:.1}%", 100.0 * boards as f64 / LEGAL_BOARDS as f64),
        rarity => format!("1 in {}", counted(rarity, "board")),
    }
}
