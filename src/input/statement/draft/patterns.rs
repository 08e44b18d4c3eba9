//! The pattern of a word.

use std::collections::BTreeSet;

use super::Line;
use crate::input::description::letter_class;
use crate::input::statement::constraints::{Form, Rule, Spelling};
use crate::input::statement::formula::Expression;
use crate::input::statement::layout::{Shape, Variable};

const CLASSES: [(char, char); 3] = [('a', 'z'), ('A', 'Z'), ('0', '9')];

/// A rule that gives the word's length goes into the pattern, and out of `rules`.
pub(super) fn line(word: &Variable, rules: &mut Vec<&Rule>) -> Line {
    let spellings = rules.iter().filter_map(|rule| match &rule.form {
        Form::Spelling(name, spelling) if *name == word.name => Some(spelling.clone()),
        _ => None,
    });
    let stated = spellings.reduce(|one, other| match (one, other) {
        (Spelling::Letters(one), Spelling::Letters(other)) => Spelling::Letters(&one & &other),
        (choices @ Spelling::OneOf(_), _) | (_, choices) => choices,
    });
    let doubt = stated
        .is_none()
        .then(|| "the letters of the samples".to_owned());
    let own_length = [Expression::Call("len", vec![word.expression()])];
    let exact = |rule: &Rule| match &rule.form {
        Form::Comparison(chain)
            if chain.signs == ['='] && chain.groups[0] == own_length && rule.doubt.is_none() =>
        {
            chain.groups[1]
                .first()
                .filter(|length| !length.to_string().contains("len("))
                .cloned()
        }
        _ => None,
    };
    let length = match &word.field.shape {
        Shape::Glued(length) => Some(length.clone()),
        _ => rules.iter().find_map(|rule| exact(rule)),
    };
    let pattern = match (
        stated.unwrap_or_else(|| Spelling::Letters(seen_letters(word))),
        length,
    ) {
        (Spelling::OneOf(choices), _) if choices.iter().all(|choice| choice.len() == 1) => {
            letter_class(choices.concat().chars())
        }
        (Spelling::OneOf(choices), _) => {
            let escaped = choices
                .iter()
                .map(|choice| choice.chars().map(escape).collect::<String>());
            format!("({})", Vec::from_iter(escaped).join("|"))
        }
        (Spelling::Letters(letters), None) => format!("{}+", letter_class(letters)),
        (Spelling::Letters(letters), Some(length)) => {
            rules.retain(|rule| exact(rule).as_ref() != Some(&length));
            format!("{}{{{length}}}", letter_class(letters))
        }
    };
    (format!("{} ~ {pattern}", word.name), doubt)
}

/// Many letters of one class suggest all of it, and a few suggest themselves.
fn seen_letters(word: &Variable) -> BTreeSet<char> {
    let mut letters: BTreeSet<char> = word.seen.iter().flat_map(|value| value.chars()).collect();
    for (first, last) in CLASSES {
        if letters.range(first..=last).count() > 5 || letters.is_empty() {
            letters.extend(first..=last);
        }
    }
    letters
}

fn escape(letter: char) -> String {
    match letter.is_ascii_punctuation() {
        true => format!("\\{letter}"),
        false => letter.to_string(),
    }
}
