//! What the sentences demand of the values, and which sentences were not understood.

mod comparisons;
mod graphs;
mod names;
mod promises;
mod properties;
mod subjects;
mod words;

use std::collections::BTreeSet;

use super::formula::{Chain, Expression};
use super::layout::{Layout, Variable};
use super::phrases::{Language, Meaning};
use super::sections::Topic;
use super::sentence::{Part, Sentence};
pub(super) use words::Spelling;

/// A line of the description, in the description's names.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Form {
    Comparison(Chain),
    /// A comparison, and its condition.
    Conditional(Chain, Chain),
    /// A bound that counts only for a value with no other on that side: "a positive integer".
    Default(Chain),
    /// Such as `distinct(a)`.
    Property(&'static str, Vec<Expression>),
    Spelling(String, Spelling),
}

#[derive(Debug, Clone)]
pub(super) struct Rule {
    pub form: Form,
    pub sentence: usize,
    /// Why it is only a guess.
    pub doubt: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Constraints {
    pub rules: Vec<Rule>,
    /// The numbers of the sentences that may say more than the rules do.
    pub not_understood: BTreeSet<usize>,
    /// The names of the values that are words.
    pub words: BTreeSet<String>,
}

pub(super) fn read(layout: &Layout, sentences: &[Sentence], language: &Language) -> Constraints {
    let mut found = Constraints::default();
    found.words.extend(
        layout
            .variables
            .iter()
            .filter(|variable| words::looks_like_word(variable))
            .map(|word| word.name.clone()),
    );
    let is_binding =
        |&number: &usize| matches!(sentences[number].topic, Topic::Input | Topic::Constraints);
    let (binding, others): (Vec<usize>, Vec<usize>) = (0..sentences.len()).partition(is_binding);
    let context = |number: usize, words| Context {
        layout,
        sentences,
        language,
        number,
        sentence: &sentences[number],
        words,
    };
    // What a comparison means depends on whether its value is a word, which any sentence may say.
    for &number in &binding {
        let declared = context(number, found.words.clone()).declared_words();
        found.words.extend(declared);
    }
    for number in binding {
        let (rules, is_understood) = context(number, found.words.clone()).rules();
        found.rules.extend(rules);
        found
            .not_understood
            .extend((!is_understood).then_some(number));
    }
    for number in others {
        context(number, found.words.clone()).read_story(&mut found);
    }
    graphs::guess_tree(layout, &mut found);
    found
}

/// One sentence, with all that is needed to read it.
struct Context<'a> {
    layout: &'a Layout,
    sentences: &'a [Sentence],
    language: &'a Language,
    number: usize,
    sentence: &'a Sentence,
    words: BTreeSet<String>,
}

impl Context<'_> {
    fn is_word(&self, variable: &Variable) -> bool {
        self.words.contains(&variable.name)
    }

    fn is_layout(&self) -> bool {
        self.layout.sentences.contains(&self.number)
    }

    /// The sentence's rules, and whether they are all that it demands.
    fn rules(&self) -> (Vec<Rule>, bool) {
        let is_drawn = self.is_layout()
            && self.sentence.chains().next().is_none()
            && !self.sentence.shape.contains(char::is_alphabetic);
        if is_drawn {
            return (Vec::new(), true);
        }
        let mut readings = self.comparisons();
        let compared = readings.len();
        readings.extend(self.spellings());
        readings.extend(
            self.sentence
                .phrases
                .iter()
                .filter_map(|phrase| self.property(phrase)),
        );
        let has_phrases = readings.len() > compared;
        let is_plain = self.is_rest_harmless(has_phrases);
        let is_understood = is_plain && readings.iter().all(Option::is_some);
        // Words that were not understood may tie a phrase to another subject, or turn it around.
        let kept = readings
            .into_iter()
            .enumerate()
            .filter(|(at, _)| *at < compared || is_plain || self.is_layout());
        let forms = kept.filter_map(|(_, forms)| forms).flatten();
        (forms.map(|form| self.rule(form)).collect(), is_understood)
    }

    fn rule(&self, form: Form) -> Rule {
        let text = match &form {
            Form::Comparison(chain) | Form::Conditional(chain, _) => chain.to_string(),
            _ => String::new(),
        };
        let mut guesses = self
            .sentence
            .tokens
            .iter()
            .filter_map(|token| token.read_as.as_ref());
        let doubt = guesses.find(|guess| text.contains(*guess)).map(|guess| {
            format!(
                "read {} as {guess}, since copying loses such markup",
                guess.replace(['^', '_', '{', '}'], "")
            )
        });
        Rule {
            form,
            sentence: self.number,
            doubt,
        }
    }

    /// Whether the words and formulas that no phrase took can be passed over. A sentence that
    /// brings in values or says what they mean may have any words but the warning ones. Any other
    /// sentence may have only filler, and the nouns that brought the values in.
    fn is_rest_harmless(&self, has_phrases: bool) -> bool {
        let sentence = self.sentence;
        let mut rest = sentence.rest.clone();
        let is_guarantee = |word: &str| word.starts_with("guarantee") || word.starts_with("보장");
        let words = || {
            let pieces = sentence
                .rest
                .split([' ', '\0'])
                .filter(|word| !word.is_empty());
            pieces.map(|word| {
                (
                    word.as_ptr() as usize - sentence.rest.as_ptr() as usize,
                    word,
                )
            })
        };
        let nouns = self.nouns();
        let is_known = |word: &str| {
            self.language.is_filler(word)
                || word
                    .chars()
                    .all(|mark| u32::from(mark) >= super::sentence::FIRST_MARK)
                || nouns.contains(self.language.stem(word))
        };
        let is_all_known = words()
            .all(|(at, word)| is_known(word) || sentence.is_in_gloss(at) && !is_guarantee(word));
        if is_all_known {
            for (at, word) in words()
                .filter(|&(at, word)| self.language.is_filler(word) && !sentence.is_in_gloss(at))
            {
                rest.replace_range(at..at + word.len(), &" ".repeat(word.len()));
            }
        }
        let explains = sentence.topic != Topic::Constraints
            && (sentence.has(Meaning::Gloss) || sentence.has(Meaning::Explains));
        let is_open = self.is_layout() || explains && !has_phrases;
        let is_loose = |(at, part): (usize, &Part)| match part {
            Part::Literal(_) => !(explains || self.spells() || self.is_kind()),
            Part::Value(value) if value.names().is_empty() => {
                !(explains && !self.is_layout()
                    || sentence.is_in_gloss(at)
                    || self.spells()
                    || self.is_kind())
            }
            Part::Value(value) if value.as_name().is_none() => !(is_open || has_phrases),
            _ => false,
        };
        let has_condition = sentence.has(Meaning::Condition) && has_phrases;
        (is_open || is_all_known)
            && !has_condition
            && !sentence.free_parts().any(is_loose)
            && !self.language.warnings.is_match(&rest.replace('\0', " "))
    }

    /// Whether the sentence brings in a kind of query, whose tag is then no loose number.
    fn is_kind(&self) -> bool {
        self.is_layout()
            && self
                .layout
                .variables
                .iter()
                .any(|variable| variable.is_in_choice)
            && !self
                .sentence
                .phrases
                .iter()
                .any(|phrase| phrase.meaning.starts_line())
    }
}
