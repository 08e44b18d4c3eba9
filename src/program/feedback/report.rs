//! What an instrumented run has counted, and the text in which every language reports it.
//!
//! ```text
//! boardfuzz_feedback STEPS MOST_STEPS DEPTH
//! SITE COUNT               for each block that ran
//! SITE COUNT LEFT RIGHT    for each comparison, and each order that its sides came in
//! end
//! ```
//!
//! It is the last thing in the run's output, whose path is in `BOARDFUZZ_OUTPUT`.

use super::Site;

const HEADER: &str = "boardfuzz_feedback";

/// Counts, never the clock, so a busy machine gives the same.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Feedback {
    pub blocks: Vec<Block>,
    pub comparisons: Vec<Comparison>,
    /// The frames of the deepest call stack. A compiled program reckons them from its bytes.
    pub depth: i64,
    pub steps: i64,
    /// A run is ended after this many, which take some tens of milliseconds.
    pub most_steps: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Block {
    pub site: Site,
    pub count: i64,
}

/// All the times that a comparison's left side was less, or else equal, or else greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub site: Site,
    pub count: i64,
    /// The two sides where they came nearest. A number with a fraction is in thousandths.
    pub sides: [i64; 2],
}

impl Feedback {
    pub fn was_cut_short(&self) -> bool {
        self.steps >= self.most_steps
    }

    pub(super) fn read(output: &str) -> Option<Self> {
        let numbers = |line: &str| -> Option<Vec<i64>> {
            let words = line.split_ascii_whitespace();
            words.map(|word| word.parse().ok()).collect()
        };
        let mut lines = output.rsplit_once(HEADER)?.1.lines();
        let [steps, most_steps, depth] = numbers(lines.next()?)?.try_into().ok()?;
        let mut feedback = Self {
            steps,
            most_steps,
            depth,
            ..Self::default()
        };
        for line in lines {
            if line == "end" {
                return Some(feedback);
            }
            match numbers(line)?[..] {
                [site, count] => feedback.blocks.push(Block { site, count }),
                [site, count, left, right] => feedback.comparisons.push(Comparison {
                    site,
                    count,
                    sides: [left, right],
                }),
                _ => break,
            }
        }
        None
    }
}
