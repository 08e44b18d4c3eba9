//! The lines of a program on which most of a run's time is spent.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::text::clip;
use crate::corpus::HotLine;
use crate::program::Program;

/// A run that does not end is sampled for this long.
const SAMPLING_TIME: Duration = Duration::from_secs(2);

const FEWEST_SAMPLES: usize = 5;
const LEAST_SHARE: f64 = 0.05;
const LONGEST_TEXT: usize = 200;

pub(crate) fn hot_lines(program: &Program, input: &str) -> Vec<HotLine> {
    let samples = program.sampled_lines(input, SAMPLING_TIME);
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for &line in samples.iter().filter(|_| samples.len() >= FEWEST_SAMPLES) {
        *counts.entry(line).or_default() += 1;
    }
    let hot_line = |(line, count): (u32, usize)| {
        let text = program
            .text()
            .lines()
            .nth((line as usize).checked_sub(1)?)?;
        Some(HotLine {
            line,
            share: count as f64 / samples.len() as f64,
            text: clip(text.trim(), LONGEST_TEXT).into_owned(),
        })
    };
    let mut lines: Vec<HotLine> = counts.into_iter().filter_map(hot_line).collect();
    lines.retain(|line| line.share >= LEAST_SHARE);
    lines.sort_by(|one, other| other.share.total_cmp(&one.share));
    lines
}
