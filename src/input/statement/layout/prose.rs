//! A layout that is told in sentences: its passages, and the tests that repeat them.

use super::passages::{Passage, read};
use super::{Item, Line, Outline, Reading, Support, kinds, readings};
use crate::input::statement::phrases::Meaning;
use crate::input::statement::sections::Topic;
use crate::input::statement::sentence::Sentence;

const MOST_PASSAGES: usize = 24;

pub(super) fn outline(sentences: &[Sentence], samples: &[String]) -> Outline {
    let mut outline = Outline::default();
    let mut passages: Vec<Passage> = Vec::new();
    let (kind_sentences, mut kinds): (Vec<usize>, Vec<Line>) =
        kinds::find(sentences).into_iter().unzip();
    let about_input = || {
        sentences
            .iter()
            .enumerate()
            .filter(|(_, sentence)| sentence.topic == Topic::Input)
    };
    for (number, sentence) in about_input() {
        let is_kind = kind_sentences.contains(&number);
        let counts_lines = sentence.has(Meaning::Lines);
        if is_kind && sentence.starts_line && !counts_lines
            || passages.len() < MOST_PASSAGES && read(sentence, number, &mut passages)
        {
            outline.sentences.insert(number);
        }
    }
    let is_before_kinds = |passage: &&mut Passage| {
        let first = kind_sentences
            .first()
            .filter(|&&first| sentences[first].topic == Topic::Input);
        passage.count.is_some() && first.is_none_or(|&first| passage.anchor.sentence <= first)
    };
    if let Some(passage) = passages.iter_mut().rfind(is_before_kinds) {
        passage.kinds = std::mem::take(&mut kinds);
    }

    let says = |meaning| about_input().any(|(_, sentence)| sentence.has(meaning));
    let has_tests = about_input()
        .any(|(_, sentence)| sentence.shape.contains("test") || sentence.has(Meaning::Tests))
        || says(Meaning::EachTest);
    let starts_openly = passages
        .first()
        .is_some_and(|first| first.has_many_lines && first.count.is_none());
    if has_tests || starts_openly || says(Meaning::UntilEnd) {
        outline
            .slots
            .push(open_endings(samples, says(Meaning::UntilEnd)));
    }
    let first = passages
        .iter()
        .position(|passage| !passage.fields.is_empty() || passage.opened_by == Some(Meaning::Line));
    let tests = first.map(|first| readings::first_value(&passages[first]));
    for (at, passage) in passages.iter().enumerate() {
        let is_count_of_tests = has_tests && passage.count.is_some() && passage.count == tests;
        outline.slots.push(readings::of(
            passage,
            &passages[..at],
            &passages[at + 1..],
            sentences,
            is_count_of_tests,
        ));
        if let Some(count) = tests
            .clone()
            .filter(|_| Some(at) == first && at + 1 < passages.len())
        {
            let (repeated, once) = match has_tests && passage.fields.len() < 2 {
                true => (Support::Said, Support::Guessed),
                false => (Support::Guessed, Support::Said),
            };
            outline.slots.push(vec![
                Reading::new(Item::Tests(count), repeated),
                Reading::nothing(once),
            ]);
            let empty_line = Item::Lines(None, vec![Line::new()]);
            outline.slots.push(vec![
                Reading::nothing(Support::Said),
                Reading::new(empty_line, Support::Allowed),
            ]);
        }
    }
    outline
}

fn open_endings(samples: &[String], is_said: bool) -> Vec<Reading> {
    let last_line = samples
        .first()
        .and_then(|sample| sample.trim_end().lines().last());
    let is_mark = |word: &str| {
        ["0", "-1"].contains(&word) || is_said && ["#", ".", "*", "END", "end"].contains(&word)
    };
    let is_sentinel = |line: &&str| line.split_whitespace().all(is_mark);
    let (open, counted) = match is_said {
        true => (Support::Allowed, Support::Guessed),
        false => (Support::Guessed, Support::Said),
    };
    let sentinel = last_line.filter(is_sentinel);
    let sentinel = sentinel.map(|line| Some(line.trim().to_owned()));
    let endings = sentinel
        .into_iter()
        .chain([None])
        .map(|line| Reading::new(Item::Until(line), open));
    [Reading::nothing(counted)]
        .into_iter()
        .chain(endings)
        .collect()
}
