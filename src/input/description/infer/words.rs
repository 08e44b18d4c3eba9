//! The pattern that a slot's words have in common.

use std::collections::BTreeSet;

use super::observe::List;

/// So few different words among so many are a vocabulary.
const LARGEST_VOCABULARY: usize = 6;
const WORDS_TO_SHOW_A_VOCABULARY: usize = 40;

const LISTS_TO_SHOW_A_SINGLE_LETTER: usize = 8;

fn words<'a>(lists: &[List<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    lists.iter().flat_map(|list| list.tokens.iter().copied())
}

fn letters(lists: &[List<'_>]) -> BTreeSet<char> {
    words(lists).flat_map(str::chars).collect()
}

/// Such as `[#.a-z]`.
pub(super) fn class(lists: &[List<'_>]) -> String {
    let letters = letters(lists);
    let escaped = |letter: char| match letter {
        '\\' | ']' | '[' | '-' | '^' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    let visible: Vec<char> = letters
        .iter()
        .copied()
        .filter(|&letter| letter != ' ')
        .collect();
    let follows = |&one: &char, &next: &char| {
        one.is_alphanumeric() && next.is_alphanumeric() && one as u32 + 1 == next as u32
    };
    let run = |run: &[char]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().copied().map(escaped).collect(),
    };
    // Last, since a `#` after a space would begin a comment.
    let space = if letters.contains(&' ') { " " } else { "" };
    format!(
        "[{}{space}]",
        visible.chunk_by(follows).map(run).collect::<String>()
    )
}

/// Such as `(no|yes)`.
pub(super) fn vocabulary(lists: &[List<'_>]) -> Option<String> {
    let different: BTreeSet<&str> = words(lists).collect();
    let is_word =
        |word: &&str| word.len() > 2 && word.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_closed =
        different.len() <= LARGEST_VOCABULARY && words(lists).count() >= WORDS_TO_SHOW_A_VOCABULARY;
    (is_closed && different.iter().all(is_word))
        .then(|| format!("({})", Vec::from_iter(different).join("|")))
}

/// Those that every list has exactly once, such as the start and the goal of a maze.
pub(super) fn single_letters(lists: &[List<'_>]) -> Vec<char> {
    let is_single = |&letter: &char| {
        let count = |list: &List<'_>| {
            list.tokens
                .iter()
                .map(|word| word.matches(letter).count())
                .sum::<usize>()
        };
        letter != '\'' && lists.iter().all(|list| count(list) == 1)
    };
    let is_telling =
        lists.len() >= LISTS_TO_SHOW_A_SINGLE_LETTER && words(lists).any(|word| word.len() > 1);
    letters(lists)
        .into_iter()
        .filter(|_| is_telling)
        .filter(is_single)
        .collect()
}
