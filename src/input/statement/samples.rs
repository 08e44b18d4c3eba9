//! The samples that a statement shows.

use super::Sample;
use super::markup::FENCE;
use super::sections::{Section, Topic};

const MOST_SAMPLES: usize = 50;

pub(super) fn samples(sections: &[Section]) -> Vec<Sample> {
    let about = |topic| {
        sections
            .iter()
            .filter(move |section| section.topic == topic)
    };
    let is_paired = about(Topic::SampleInput).count() == about(Topic::SampleAnswer).count();
    let mut answers = about(Topic::SampleAnswer).filter(|_| is_paired);
    let mut samples: Vec<Sample> = Vec::new();
    for section in about(Topic::SampleInput).take(MOST_SAMPLES) {
        let answer = answers.next().and_then(|section| {
            fenced(&section.text).or_else(|| bare(&section.text).filter(|text| is_only_data(text)))
        });
        // The heading of its answer is what ends a bare input.
        let is_ended = |text: &String| is_paired || is_only_data(text);
        let input = fenced(&section.text).or_else(|| bare(&section.text).filter(is_ended));
        if let Some(input) = input.filter(|input| samples.iter().all(|known| known.input != *input))
        {
            samples.push(Sample { input, answer });
        }
    }
    samples
}

fn is_button(line: &str) -> bool {
    matches!(line.trim(), "Copy" | "CopyCopy" | "복사")
}

/// The first fenced block, if nothing comes before it and its fence is closed.
fn fenced(text: &str) -> Option<String> {
    let is_fence = |line: &&str| line.trim().starts_with(FENCE);
    let mut lines = text
        .lines()
        .skip_while(|line| line.trim().is_empty() || is_button(line));
    lines.next().filter(is_fence)?;
    let lines: Vec<&str> = lines.collect();
    joined(&lines[..lines.iter().position(is_fence)?])
}

fn bare(text: &str) -> Option<String> {
    let lines = text
        .lines()
        .skip_while(|line| line.trim().is_empty() || is_button(line));
    joined(&Vec::from_iter(lines)).filter(|text| !text.contains(FENCE))
}

fn joined(lines: &[&str]) -> Option<String> {
    let lines = lines
        .iter()
        .map(|line| line.trim_end().replace('\u{a0}', " "));
    let text = Vec::from_iter(lines).join("\n");
    let text = text.trim_matches('\n');
    (!text.is_empty()).then(|| format!("{text}\n"))
}

/// Whether no line can be an explanation or a part of the page. Either would follow a pasted
/// answer with nothing between them.
fn is_only_data(text: &str) -> bool {
    let is_numbers = |line: &str| {
        let is_number = |word: &str| word.parse::<f64>().is_ok() && !word.ends_with('.');
        !line.is_empty() && line.split_whitespace().all(is_number)
    };
    let is_verdict = |line: &str| ["yes", "no"].contains(&line.to_lowercase().as_str());
    let is_word =
        |line: &str| !line.is_empty() && line.chars().all(|letter| letter.is_ascii_graphic());
    let is_plain = |line: &str| is_numbers(line) || is_verdict(line);
    text.lines().all(is_plain) || text.lines().count() == 1 && is_word(text.trim_end())
}
