//! Whether the words and formulas that no phrase took can be passed over.
//!
//! A sentence that brings in values or says what they mean may have any words but the warning
//! ones. Any other sentence may have only filler, and the nouns that brought the values in.

use super::Context;
use crate::input::statement::phrases::{Hint, Meaning, Promise};
use crate::input::statement::sections::Topic;
use crate::input::statement::sentence::Part;

impl Context<'_> {
    /// `has_phrases` tells whether the sentence states a constraint in words.
    pub(super) fn is_rest_harmless(&self, has_phrases: bool) -> bool {
        let sentence = self.sentence;
        let is_plain = self.has_only_known_words();
        // "Guaranteed" and "must" warn only of what is not known.
        let is_spared = |at: usize, word: &str| {
            is_plain && self.language.is_filler(word) && !sentence.is_in_gloss(at)
        };
        let words = sentence
            .free_words()
            .filter(|&(at, word)| !is_spared(at, word));
        let rest = words.fold(String::from(" "), |rest, (_, word)| rest + word + " ");

        let explains = sentence.topic != Topic::Constraints && sentence.explains();
        let is_open = self.is_layout() || explains && !has_phrases;
        let lists_symbols = self.spells() || self.is_kind();
        // "n `0`s and m `1`s".
        let counts_letters = |at: usize| {
            let is_next = |(next, part): (usize, &Part)| {
                matches!(part, Part::Literal(_))
                    && sentence
                        .rest
                        .get(at..next)
                        .is_some_and(|gap| gap.chars().count() == 2)
            };
            sentence.free_parts().any(is_next)
        };
        let is_loose = |(at, part): (usize, &Part)| match part {
            Part::Value(_) if self.spells() && counts_letters(at) => true,
            Part::Literal(_) => !(explains || lists_symbols),
            Part::Value(value) if value.is_constant() => {
                !(explains && !self.is_layout() || sentence.is_in_gloss(at) || lists_symbols)
            }
            Part::Value(value) if value.as_name().is_none() => !(is_open || has_phrases),
            _ => false,
        };
        let has_condition = sentence.has(Meaning::Condition) && has_phrases;
        (is_open || is_plain)
            && !has_condition
            && !sentence.free_parts().any(is_loose)
            && !self.language.warnings.is_match(&rest)
    }

    fn has_only_known_words(&self) -> bool {
        let (sentence, nouns) = (self.sentence, self.nouns());
        let has_choices = self.spells() || sentence.chains().count() == 2;
        let is_promise = sentence.promises.contains(&Promise::Outright);
        sentence.free_words().all(|(at, word)| {
            self.language.is_filler(word)
                || sentence.is_formula(word)
                || nouns.contains(self.language.stem(word))
                || sentence.is_in_gloss(at) && !is_promise
                || has_choices && self.language.hints(Hint::Or, word)
        })
    }

    /// Whether the sentence brings in a kind of query, whose tag is then no loose number.
    fn is_kind(&self) -> bool {
        let has_kinds = self.all_variables().any(|variable| variable.is_in_choice);
        let speaks_of_line = self
            .sentence
            .phrases
            .iter()
            .any(|phrase| phrase.meaning.starts_line());
        self.is_layout() && has_kinds && !speaks_of_line
    }
}
