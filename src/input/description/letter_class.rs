//! Writes a set of letters as a pattern, for whatever writes a description.

use std::collections::BTreeSet;

/// Among so many letters, a range through the punctuation is easier to read than a list.
const NEARLY_ALL: usize = 80;

/// Such as `[#.a-z]`.
pub(crate) fn letter_class(letters: impl IntoIterator<Item = char>) -> String {
    let mut letters = BTreeSet::from_iter(letters);
    // A space comes last, since a `#` after it would begin a comment.
    let space = if letters.remove(&' ') { " " } else { "" };
    let visible = Vec::from_iter(letters);
    let escaped = |letter: char| match letter {
        '\\' | ']' | '[' | '-' | '^' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    let follows = |&one: &char, &next: &char| {
        let may_join =
            one.is_alphanumeric() && next.is_alphanumeric() || visible.len() > NEARLY_ALL;
        may_join && one as u32 + 1 == next as u32
    };
    let listed = |run: &[char]| match *run {
        [first, _, .., last] => format!("{}-{}", escaped(first), escaped(last)),
        _ => run.iter().copied().map(escaped).collect(),
    };
    format!(
        "[{}{space}]",
        String::from_iter(visible.chunk_by(follows).map(listed))
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::description::Description;

    proptest! {
        #[test]
        fn a_class_takes_exactly_its_letters(letters in "[ -~]{1,8}|[ -~]{300}") {
            let text = format!("s\n---\ns ~ <{}>\n", letter_class(letters.chars()));
            let description = Description::parse("class", &text).unwrap();
            for letter in ' '..='~' {
                let is_taken = description.check(&format!("<{letter}>\n")).is_ok();
                prop_assert_eq!(is_taken, letters.contains(letter), "{:?} in {}", letter, text);
            }
        }
    }
}
