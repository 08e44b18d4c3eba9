//! Which values a phrase is about.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Context;
use super::chains::bare;
use crate::input::statement::formula::Expression;
use crate::input::statement::layout::{Anchor, Variable};
use crate::input::statement::phrases::{Hint, Meaning};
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
                (None, Part::Value(value)) if !value.is_constant() => value.clone(),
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
                    [",", "(", ")"].contains(&word)
                        || self.language.hints(Hint::And, word)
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
        let anchor = self.anchor(at);
        self.all_variables()
            .filter(|variable| !variable.is_hidden)
            .filter(|variable| {
                self.sentence.topic != Topic::Input || Some(variable.field.anchor) == anchor
            })
            .collect()
    }

    /// The latest passage, unless only an earlier one has the noun that the sentence starts with.
    fn anchor(&self, at: usize) -> Option<Anchor> {
        let anchors = self.all_variables().map(|variable| variable.field.anchor);
        let anchors =
            BTreeSet::from_iter(anchors.filter(|&anchor| anchor <= Anchor::new(self.number, at)));
        let opening = self
            .sentence
            .rest
            .split('\0')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let topic = Vec::from_iter(opening.filter(|word| {
            word.chars().all(char::is_alphabetic) && !self.language.is_filler(word)
        }));
        let has_topic = |anchor: &&Anchor| {
            let nouns = self.nouns_at(**anchor);
            !self.is_layout()
                && topic
                    .iter()
                    .all(|word| nouns.contains(self.language.stem(word)))
        };
        anchors.iter().rfind(has_topic).or(anchors.last()).copied()
    }

    /// The stems of the words of a passage, up to this sentence.
    fn nouns_at(&self, anchor: Anchor) -> BTreeSet<&'a str> {
        let anchors = self.all_variables().map(|variable| variable.field.anchor);
        let end = anchors
            .filter(|&next| next > anchor)
            .min()
            .unwrap_or(Anchor::END);
        let told = self
            .layout
            .sentences
            .range(anchor.sentence.min(self.number)..self.number)
            .filter(|&&number| number <= end.sentence);
        let words = told.flat_map(|&number| {
            let shape = &self.sentences[number].shape;
            let offset = |own: Anchor| (own.sentence == number).then_some(own.offset);
            let from = offset(anchor).unwrap_or(0);
            let to = offset(end).unwrap_or(shape.len());
            shape.get(from..to).unwrap_or_default().split(' ')
        });
        words.map(|word| self.language.stem(word)).collect()
    }

    /// Whether nothing but filler stands between a phrase and the name or the start before it.
    pub(super) fn is_next_to_subject(&self, phrase: &Phrase) -> bool {
        let before = self.sentence.rest[..phrase.span.start]
            .split([' ', '\0'])
            .rev()
            .filter(|word| !word.is_empty());
        let nouns = self.nouns();
        let mut between = before.take_while(|word| !self.sentence.is_name(word));
        !self.sentence.has(Meaning::Condition)
            && between.all(|word| {
                self.language.is_filler(word) || nouns.contains(self.language.stem(word))
            })
    }

    /// The stems of the words that brought in the values at hand. Later sentences may call the
    /// values by them.
    pub(super) fn nouns(&self) -> BTreeSet<&'a str> {
        let anchor = self
            .anchor(usize::MAX)
            .filter(|_| self.sentence.topic == Topic::Input);
        anchor
            .map(|anchor| self.nouns_at(anchor))
            .unwrap_or_default()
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
                    | Meaning::Compare('≠')
                    | Meaning::Letters("01")
            ) && !sentence.is_in_gloss(at);
        let nearest = match is_adjective && self.is_layout() {
            true => after.or(before),
            false => before.or(after),
        };
        match nearest {
            _ if sentence.has(Meaning::Everything) => {
                let numbers = self
                    .all_variables()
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
        // "The number of walls" is none of the values, nor is a total that is not called a sum.
        if self.sentence.has(Meaning::Tally) && !self.is_layout() && !self.is_one_count(at) {
            return None;
        }
        let mut variables = self.at_hand(at);
        let says_all = self.hints(Hint::All);
        if wants_words && says_all && self.sentence.topic == Topic::Input && !self.is_layout() {
            variables = self.all_variables().collect();
        }
        if variables
            .iter()
            .any(|variable| self.is_word(variable) == wants_words)
        {
            variables.retain(|variable| self.is_word(variable) == wants_words);
        }
        // A value with bounds of its own is not the one that words bound.
        let has_bounds = |variable: &&Variable| {
            let mut chains = self
                .sentences
                .iter()
                .filter(|sentence| sentence.topic != Topic::Story)
                .flat_map(|sentence| sentence.chains());
            chains.any(|(_, chain)| {
                chain
                    .names()
                    .iter()
                    .any(|name| name.base == variable.field.written.base)
            })
        };
        if !wants_words
            && !says_all
            && !self.sentence.has(Meaning::Rows)
            && !variables.iter().all(has_bounds)
        {
            variables.retain(|variable| !has_bounds(variable));
        }
        let is_generic = self
            .sentence
            .rest
            .split([' ', '\0'])
            .all(|word| word.is_empty() || self.language.is_filler(word));
        let is_clear = is_generic && variables.iter().all(|variable| !variable.field.is_named)
            || variables.len() == 1
            || says_all
            || self.is_layout()
            || self.sentence.has(Meaning::Rows);
        (is_clear && !variables.is_empty())
            .then(|| variables.into_iter().map(Variable::expression).collect())
    }

    fn is_one_count(&self, at: usize) -> bool {
        matches!(self.at_hand(at)[..], [only] if only.dimensions() == 0 && !self.is_word(only))
            && !self.sentence.has(Meaning::Tests)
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
