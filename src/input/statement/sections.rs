//! Cuts a statement at its headings.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markup::FENCE;
use crate::base::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleAnswer,
    Notes,
    /// Partial scores, credits and the like, which say nothing of what is legal.
    Other,
}

impl Topic {
    /// Whether each of its sentences must be accounted for.
    pub fn is_binding(self) -> bool {
        matches!(self, Self::Input | Self::Constraints)
    }
}

#[rustfmt::skip]
const HEADINGS: [(Topic, &str); 10] = [
    (Topic::Story, "problem( statement)?|statement|description|story|task|legend|문제( 설명)?"),
    (Topic::Input, "inputs?( format| specification| data| description)?|input and output|입력( 형식)?"),
    (Topic::Constraints, "constraints?( and scoring)?|limits|제한( ?사항| 조건)?|제약 ?(조건|사항)"),
    (Topic::Output, "outputs?( format| specification| data| description)?|출력( 형식)?"),
    (Topic::Interaction, "interaction( protocol)?|인터랙션"),
    (Topic::Examples, r"(examples?|samples?|sample tests?|예제)( ?#?\d+)?"),
    (Topic::SampleInput, r"(sample input|example input|input example|예제 입력|입력 예시?)( ?#?\d+)?|input ?#?\d+"),
    (Topic::SampleAnswer, r"(sample output|example output|output example|예제 출력|출력 예시?)( ?#?\d+)?|output ?#?\d+"),
    (Topic::Notes, r"notes?|hints?|(sample )?explanations?( \d+)?|힌트|노트"),
    (Topic::Other, "partial scores?|scoring|subtasks?|source|서브태스크.*|출처|알고리즘 분류|분류|성능 요약|제출 일자"),
];

#[derive(Debug)]
pub(super) struct Section {
    pub topic: Topic,
    /// The lines below the heading, with their fences.
    pub text: String,
}

fn heading(line: &str) -> Option<Topic> {
    const LONGEST: usize = 48;
    static PATTERNS: LazyLock<Vec<(Topic, Regex)>> = LazyLock::new(|| {
        let compile = |&(topic, words)| (topic, pattern(&format!("^(?:{words}) *(?:copy|복사)?$")));
        HEADINGS.iter().map(compile).collect()
    });
    let title =
        line.trim_matches(|letter: char| letter.is_whitespace() || "#*:=[]".contains(letter));
    if title.len() > LONGEST || title.len() < 4 {
        return None;
    }
    let title = title.to_lowercase();
    let found = PATTERNS.iter().find(|(_, words)| words.is_match(&title));
    found.map(|&(topic, _)| topic)
}

/// Codeforces says under "input" and "output" which files they are.
fn names_stream(line: &str) -> bool {
    [
        "standard input",
        "standard output",
        "stdin",
        "stdout",
        "input.txt",
        "output.txt",
    ]
    .contains(&line.trim())
}

pub(super) fn split(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let (mut topic, mut body) = (Topic::Story, String::new());
    let (mut is_fenced, mut has_input, mut has_output) = (false, false, false);
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let label = line.trim().strip_prefix(FENCE);
        is_fenced ^= label.is_some();
        let next = match label {
            Some(label) if label.starts_with("input") => Some(Topic::SampleInput),
            Some(label) if label.starts_with("output") => Some(Topic::SampleAnswer),
            _ if is_fenced => None,
            _ if heading(line).is_some()
                && lines
                    .clone()
                    .find(|next| !next.trim().is_empty())
                    .is_some_and(names_stream) =>
            {
                None
            }
            // Codeforces heads its samples as it does its sections.
            _ => heading(line).map(|next| match next {
                Topic::Input if has_output => Topic::SampleInput,
                Topic::Output if topic == Topic::SampleInput => Topic::SampleAnswer,
                _ => next,
            }),
        };
        if let Some(next) = next {
            has_output |= has_input && matches!(next, Topic::Output | Topic::Examples);
            has_input |= next == Topic::Input;
            let text = std::mem::take(&mut body);
            sections.push(Section { topic, text });
            topic = next;
        }
        if next.is_none() || label.is_some() {
            body.extend([line, "\n"]);
        }
    }
    sections.push(Section { topic, text: body });
    sections
}
