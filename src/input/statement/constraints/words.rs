//! Which values are words, and what they are spelled with.

use std::collections::BTreeSet;

use super::chains::among;
use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression};
use crate::input::statement::layout::{Shape, Variable};
use crate::input::statement::phrases::{Hint, Meaning};
use crate::input::statement::sentence::{Part, Phrase};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Spelling {
    /// Any number of these.
    Letters(BTreeSet<char>),
    OneOf(Vec<String>),
}

/// The most digits of a number in a description.
const LONGEST_NUMBER: usize = 30;

pub(super) fn looks_like_word(variable: &Variable) -> bool {
    let is_number = |value: &String| {
        let size = value.strip_prefix('-').unwrap_or(value);
        let (whole, fraction) = size.split_once('.').unwrap_or((size, "0"));
        let is_digits = |text: &str| {
            (1..=LONGEST_NUMBER).contains(&text.len())
                && text.bytes().all(|digit| digit.is_ascii_digit())
        };
        is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
    };
    let is_grid = variable.rows.is_some()
        && variable.seen_length.is_some()
        && variable.seen.iter().any(|row| row.len() > 2)
        && !variable.field.is_named;
    is_grid
        || matches!(variable.field.shape, Shape::Glued(_) | Shape::Text)
        || !variable.seen.iter().all(is_number)
}

impl Context<'_> {
    /// The values that the sentence calls strings, which the samples may show as numbers.
    pub(super) fn declared_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for phrase in &self.sentence.phrases {
            let is_gloss = self.sentence.is_in_gloss(phrase.span.start);
            let names = phrase.operands.iter().filter_map(Part::name);
            let is_letters =
                matches!(phrase.meaning, Meaning::Letters(letters) if letters != "0-9");
            let is_string = self
                .language
                .hints(Hint::String, &self.sentence.shape[phrase.span.clone()]);
            match phrase.meaning {
                Meaning::Text if !phrase.operands.is_empty() => {
                    words.extend(names.flat_map(|name| self.variables(&name)))
                }
                _ if is_gloss => {}
                _ if is_letters || phrase.meaning == Meaning::Text && is_string => {
                    let subjects = self.subject_variables(phrase, true).unwrap_or_default();
                    // "The length of the string, n" names a number.
                    let is_count = |variable: &&Variable| {
                        self.is_layout()
                            && variable.field.is_named
                            && !self.sentence.has(Meaning::LengthIs)
                            && !is_letters
                    };
                    words.extend(subjects.into_iter().filter(|variable| !is_count(variable)));
                }
                _ => {}
            }
        }
        // What is compared as it stands, or counts something, is a number.
        let is_number = |word: &Variable| {
            let is_it = |item: &Expression| {
                item.as_name()
                    .is_some_and(|name| *name == word.field.written)
            };
            let mut counts = self
                .all_variables()
                .flat_map(|other| other.rows.iter().chain(other.field.length()));
            self.all_chains().any(|chain| {
                chain.ordered_pairs().iter().any(|(less, _)| is_it(less))
                    && !chain.signs.contains(&'=')
            }) || counts.any(|count| count.names().iter().any(|name| name.base == word.name))
        };
        words
            .into_iter()
            .filter(|word| !is_number(word))
            .map(|word| word.name.clone())
            .collect()
    }

    /// The phrase by which the sentence lists letters or choices.
    fn speller(&self) -> Option<&Phrase> {
        let phrases = || {
            self.sentence
                .phrases
                .iter()
                .filter(|phrase| !self.sentence.is_in_gloss(phrase.span.start))
        };
        let lists = |phrase: &&Phrase| {
            matches!(phrase.meaning, Meaning::MadeOf | Meaning::OneOf) && !self.listed().is_empty()
        };
        phrases()
            .find(|phrase| matches!(phrase.meaning, Meaning::Letters(_)))
            .or_else(|| phrases().find(lists))
    }

    pub(super) fn spells(&self) -> bool {
        self.speller().is_some()
    }

    fn listed(&self) -> Vec<String> {
        let text = |(at, part): (usize, &Part)| match part {
            _ if self.sentence.is_in_gloss(at) => None,
            Part::Literal(text) => Some(text.replace('$', "")),
            Part::Value(value) if value.constant().is_some() => Some(value.to_string()),
            Part::Value(Expression::Name(name))
                if name.subscripts.is_empty()
                    && self.variables(name).is_empty()
                    && !self.is_index(name) =>
            {
                Some(name.base.clone())
            }
            _ => None,
        };
        self.sentence.free_parts().filter_map(text).collect()
    }

    /// What the sentence's list of letters or choices demands.
    pub(super) fn spellings(&self) -> Option<Vec<Form>> {
        let phrase = self.speller()?;
        let listed = self.listed();
        let subjects = self.subject_variables(phrase, true)?;
        if !subjects.iter().all(|subject| self.is_word(subject)) {
            return listed_numbers(&subjects, phrase.meaning, &listed);
        }
        // "The letters from `a` to `e`" lists only the ends of a range.
        let is_range = self.sentence.has(Meaning::Length)
            && listed.iter().any(|text| text.parse::<u32>().is_ok())
            && phrase.meaning == Meaning::OneOf
            || self.rest_hints(Hint::Range);
        let mut letters = BTreeSet::new();
        for other in &self.sentence.phrases {
            if let Meaning::Letters(ranges) = other.meaning {
                letters.extend(expand(ranges));
            }
        }
        let are_letters = listed.iter().all(|text| text.len() == 1);
        let is_narrowed = listed
            .iter()
            .any(|text| text.chars().all(|letter| letters.contains(&letter)))
            && !self.sentence.has(Meaning::Letters("01"));
        if is_range && !listed.is_empty()
            || is_narrowed
            || !are_letters && (!letters.is_empty() || phrase.meaning == Meaning::MadeOf)
        {
            return None;
        }
        letters.extend(listed.iter().flat_map(|text| text.chars()));
        let mut forms = Vec::new();
        for word in subjects {
            let is_one_letter =
                !word.seen.is_empty() && word.seen.iter().all(|value| value.len() == 1);
            let is_whole_word =
                word.field.shape != Shape::Text && !matches!(word.field.shape, Shape::Glued(_));
            let spelling = match are_letters {
                true if !(is_one_letter
                    && is_whole_word
                    && !self.sentence.has(Meaning::MadeOf)) =>
                {
                    Spelling::Letters(letters.clone())
                }
                true => Spelling::OneOf(letters.iter().map(char::to_string).collect()),
                false => Spelling::OneOf(listed.clone()),
            };
            forms.push(Form::Spelling(word.name.clone(), spelling));
        }
        Some(forms)
    }

    /// "Exactly one `S`".
    pub(super) fn occurrences(&self, phrase: &Phrase, sign: char) -> Option<Vec<Form>> {
        let ([word], [Part::Value(times), Part::Literal(letter)]) = (
            &self.subject_variables(phrase, true)?[..],
            &phrase.operands[..],
        ) else {
            return None;
        };
        let count = Expression::Call(
            "count",
            vec![word.expression(), Expression::named(&format!("'{letter}'"))],
        );
        let is_clear = letter.len() == 1 && !self.hints(Hint::Each);
        is_clear.then(|| {
            vec![Form::Comparison(Chain::pair(
                vec![count],
                sign,
                times.clone(),
            ))]
        })
    }
}

/// Numbers that are said to be digits, or one of a few.
fn listed_numbers(
    subjects: &[&Variable],
    meaning: Meaning,
    listed: &[String],
) -> Option<Vec<Form>> {
    let are_lists = subjects.iter().all(|subject| subject.is_list());
    let numbers: Vec<Expression> = match meaning {
        Meaning::Letters("0-9") if listed.is_empty() && are_lists => {
            (0..10).map(Expression::number).collect()
        }
        Meaning::Letters(_) => return None,
        _ if listed.len() < 2 => return None,
        _ => {
            let number = |text: &String| text.parse().ok().map(Expression::number);
            listed.iter().map(number).collect::<Option<_>>()?
        }
    };
    let names = subjects.iter().map(|subject| subject.expression());
    among(names.collect(), &numbers)
}

/// The letters of ranges such as `a-zA-Z`.
fn expand(ranges: &str) -> Vec<char> {
    match ranges.as_bytes() {
        [first, b'-', last, ..] => (char::from(*first)..=char::from(*last))
            .chain(expand(&ranges[3..]))
            .collect(),
        _ => ranges.chars().collect(),
    }
}
