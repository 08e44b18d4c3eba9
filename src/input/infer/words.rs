//! The pattern that a slot's words have in common.

use std::collections::BTreeSet;

use super::constraints::Fit;
use super::observe::{List, tokens};
use crate::input::description::letter_class;

/// Words are a closed vocabulary if at most this many different ones occur among many.
const LARGEST_VOCABULARY: usize = 6;
const WORDS_TO_SHOW_A_VOCABULARY: usize = 40;

const LONGEST_FORM: usize = 24;

const LISTS_TO_SHOW_A_SINGLE_LETTER: usize = 8;

fn letters(lists: &[List<'_>]) -> BTreeSet<char> {
    tokens(lists).flat_map(str::chars).collect()
}

/// The class of the words' letters, such as `[#.a-z]`.
pub(super) fn class(lists: &[List<'_>]) -> String {
    letter_class(letters(lists))
}

/// A class for each place, if the words have one form such as `12:30` or `B7`.
pub(crate) fn form<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let kind = |letter: char| match letter {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        other => other,
    };
    let forms: BTreeSet<Vec<char>> = words
        .clone()
        .map(|word| word.chars().map(kind).collect())
        .collect();
    let [form] = &Vec::from_iter(forms)[..] else {
        return None;
    };
    let at = |place: usize| letter_class(words.clone().filter_map(|word| word.chars().nth(place)));
    let is_mixed = form.iter().any(|&kind| kind != form[0]);
    (is_mixed && form.len() <= LONGEST_FORM && words.clone().count() > 1)
        .then(|| (0..form.len()).map(at).collect())
}

/// A pattern such as `(no|yes)`, if the words come from a small vocabulary.
pub(super) fn vocabulary(lists: &[List<'_>], fit: Fit) -> Option<String> {
    let different: BTreeSet<&str> = tokens(lists).collect();
    let is_word =
        |word: &&str| word.len() > 2 && word.chars().all(|letter| letter.is_ascii_alphabetic());
    let enough = match fit {
        Fit::Measured => WORDS_TO_SHOW_A_VOCABULARY,
        Fit::Close | Fit::Wide => 2 * different.len().max(2),
    };
    let is_closed = different.len() <= LARGEST_VOCABULARY && tokens(lists).count() >= enough;
    (is_closed && different.iter().all(is_word))
        .then(|| format!("({})", Vec::from_iter(different).join("|")))
}

/// The letters that every list has exactly once, such as the start and the goal of a maze.
pub(super) fn single_letters(lists: &[List<'_>], is_grid: bool) -> Vec<char> {
    // A grid has few symbols, so one that is not repeated stands out.
    let is_shown = lists.len() >= LISTS_TO_SHOW_A_SINGLE_LETTER
        || is_grid && letters(lists).len() <= LARGEST_VOCABULARY;
    if !is_shown || tokens(lists).all(|word| word.len() <= 1) {
        return Vec::new();
    }
    let is_single = |&letter: &char| {
        let has_one = |list: &List<'_>| {
            list.tokens
                .iter()
                .flat_map(|word| word.matches(letter))
                .count()
                == 1
        };
        letter != '\'' && lists.iter().all(has_one)
    };
    letters(lists).into_iter().filter(is_single).collect()
}
