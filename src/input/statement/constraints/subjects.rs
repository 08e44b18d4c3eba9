//! Which values a phrase is about.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Context;
use super::comparisons::bare;
use crate::input::statement::formula::Expression;
use crate::input::statement::layout::Variable;
use crate::input::statement::phrases::Meaning;
use crate::input::statement::sections::Topic;
use crate::input::statement::sentence::{Part, Phrase};

/// Values that are named in a row, as in "a, b and c".
struct Mention {
    span: Range<usize>,
    /// In the description's names.
    values: Vec<Expression>,
}

impl<'a> Context<'a> {
    /// Names that belong to no value end up as a mention of nothing.
    fn mentions(&self) -> Vec<Mention> {
        let mut mentions: Vec<Mention> = Vec::new();
        for (at, part) in self.sentence.free_parts() {
            let written = match (part.name(), part) {
                (Some(name), _) if !self.is_index(&name) => Expression::Name(name),
                (None, Part::Value(value)) if !value.names().is_empty() => value.clone(),
                _ => continue,
            };
            let members = written
                .names()
                .iter()
                .map(|name| self.variables(name).len())
                .max()
                .unwrap_or(0);
            let values = (0..members.max(1)).filter_map(|member| self.resolve(&written, member));
            // One item, such as `a_1`, keeps its position.
            let is_item =
                |value: &Expression| value.as_name().is_some_and(|name| !name.is_indexed());
            let values = Vec::from_iter(
                values.map(|value| if is_item(&value) { value } else { bare(&value) }),
            );
            let is_joined = |last: &&mut Mention| {
                let mut between = self.sentence.shape[last.span.end..at].split_whitespace();
                between.all(|word| {
                    [",", "(", ")", "and", "와", "과"].contains(&word)
                        || self.sentence.is_chain(word)
                })
            };
            match mentions.last_mut().filter(is_joined) {
                Some(last) => {
                    last.span.end = at + 4;
                    last.values.extend(values);
                }
                None => mentions.push(Mention {
                    span: at..at + 4,
                    values,
                }),
            }
        }
        mentions
    }

    /// The values of the line that the statement spoke of last.
    pub(super) fn at_hand(&self, at: usize) -> Vec<&'a Variable> {
        let variables = || {
            self.layout
                .variables
                .iter()
                .filter(|variable| !variable.is_hidden)
        };
        let anchors = variables().map(|variable| variable.field.anchor);
        let latest = anchors.filter(|&anchor| anchor <= (self.number, at)).max();
        let is_in_input = self.sentence.topic == Topic::Input;
        variables()
            .filter(|variable| !is_in_input || Some(variable.field.anchor) == latest)
            .collect()
    }

    /// The stems of the words that brought in the values at hand. Later sentences may call the
    /// values by them.
    pub(super) fn nouns(&self) -> BTreeSet<&'a str> {
        let starts = self
            .at_hand(usize::MAX)
            .into_iter()
            .map(|variable| variable.field.anchor.0);
        let start = starts
            .min()
            .filter(|_| self.sentence.topic == Topic::Input)
            .unwrap_or(self.number);
        let told = self
            .layout
            .sentences
            .range(start.min(self.number)..self.number);
        let words = told.flat_map(|&number| self.sentences[number].shape.split(' '));
        words.map(|word| self.language.stem(word)).collect()
    }

    /// The values that a phrase is about, in the description's names.
    pub(super) fn subjects(&self, phrase: &Phrase, wants_words: bool) -> Option<Vec<Expression>> {
        let (sentence, at) = (self.sentence, phrase.span.start);
        let lines = || {
            sentence
                .phrases
                .iter()
                .filter(|other| other.meaning.starts_line() || other.meaning == Meaning::NextOne)
                .map(|other| other.span.start)
        };
        let clause = match self.is_layout() {
            true => {
                lines().filter(|&start| start < at).max().unwrap_or(0)
                    ..lines().find(|&start| start > at).unwrap_or(usize::MAX)
            }
            false => 0..usize::MAX,
        };
        let mentions = self.mentions();
        let mentions = || {
            mentions
                .iter()
                .filter(|mention| clause.contains(&mention.span.start))
        };
        let before = mentions().rfind(|mention| mention.span.start < at);
        let after = mentions()
            .find(|mention| mention.span.start > at && !sentence.is_in_gloss(mention.span.start));
        let is_adjective = self.language.is_head_final() && !sentence.is_bracketed(at)
            || matches!(
                phrase.meaning,
                Meaning::Least(_)
                    | Meaning::Distinct
                    | Meaning::Real
                    | Meaning::NonZero
                    | Meaning::Letters("01")
            ) && !sentence.is_in_gloss(at);
        let nearest = match is_adjective && self.is_layout() {
            true => after.or(before),
            false => before.or(after),
        };
        match nearest {
            _ if sentence.has(Meaning::Everything) => {
                let numbers = self
                    .layout
                    .variables
                    .iter()
                    .filter(|variable| !self.is_word(variable) && !variable.is_hidden);
                Some(numbers.map(Variable::expression).collect())
            }
            Some(mention) => Some(mention.values.clone()).filter(|values| !values.is_empty()),
            None => self.unnamed_subjects(at, wants_words),
        }
    }

    /// "The numbers", "it" and the like. They are clear if the line at hand has only one value
    /// of the right sort, or if nothing tells its values apart.
    fn unnamed_subjects(&self, at: usize, wants_words: bool) -> Option<Vec<Expression>> {
        let mut variables = self.at_hand(at);
        let says_all = ["both", "all", "strings", "words", "모든", "모두", "두"]
            .iter()
            .any(|word| self.sentence.shape.contains(&format!(" {word} ")));
        if wants_words && says_all && self.sentence.topic == Topic::Input && !self.is_layout() {
            variables = self.layout.variables.iter().collect();
        }
        if variables
            .iter()
            .any(|variable| self.is_word(variable) == wants_words)
        {
            variables.retain(|variable| self.is_word(variable) == wants_words);
        }
        let is_clear = variables.len() == 1
            || says_all
            || self.is_layout()
            || self.sentence.has(Meaning::Rows);
        (is_clear && !variables.is_empty())
            .then(|| variables.into_iter().map(Variable::expression).collect())
    }

    /// The subjects, if each is a whole variable.
    pub(super) fn subject_variables(
        &self,
        phrase: &Phrase,
        wants_words: bool,
    ) -> Option<Vec<&'a Variable>> {
        let variable = |subject: &Expression| {
            self.variable(
                &subject
                    .as_name()
                    .filter(|name| name.subscripts.is_empty())?
                    .base,
            )
        };
        self.subjects(phrase, wants_words)?
            .iter()
            .map(variable)
            .collect()
    }
}
