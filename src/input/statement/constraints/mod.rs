//! What the sentences demand of the values, and which sentences were not understood.

mod chains;
mod comparisons;
mod graphs;
mod leftovers;
mod measures;
mod names;
mod promises;
mod properties;
mod subjects;
mod unsaid;
mod words;

use std::collections::BTreeSet;

use super::formula::{Chain, Expression};
use super::layout::{Layout, Variable};
use super::phrases::{Hint, Language};
use super::sentence::Sentence;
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

impl Constraints {
    /// The comparisons that hold without a condition.
    fn comparisons(&self) -> impl Iterator<Item = &Chain> {
        self.rules.iter().filter_map(|rule| match &rule.form {
            Form::Comparison(chain) => Some(chain),
            _ => None,
        })
    }
}

pub(super) fn read(layout: &Layout, sentences: &[Sentence], language: &Language) -> Constraints {
    let mut found = Constraints::default();
    let words = layout
        .variables
        .iter()
        .filter(|own| words::looks_like_word(own));
    found.words.extend(words.map(|word| word.name.clone()));
    let is_binding = |&number: &usize| sentences[number].topic.is_binding();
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
    for &number in &binding {
        let (rules, is_understood) = context(number, found.words.clone()).rules();
        found.rules.extend(rules);
        found
            .not_understood
            .extend((!is_understood).then_some(number));
    }
    // Some copies of a statement have its section on the input twice.
    let is_copy = |number: usize| {
        binding
            .iter()
            .any(|&other| sentences[other].text == sentences[number].text)
    };
    let mut settled = BTreeSet::new();
    let others = others.into_iter().filter(|&number| !is_copy(number));
    for number in binding.iter().copied().chain(others) {
        context(number, found.words.clone()).read_promises(&mut found, &mut settled);
    }
    if !sentences.is_empty() {
        context(0, found.words.clone()).guess_the_unsaid(&mut found);
    }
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

impl<'a> Context<'a> {
    fn is_word(&self, variable: &Variable) -> bool {
        self.words.contains(&variable.name)
    }

    /// The comparisons of the whole statement.
    fn all_chains(&self) -> impl Iterator<Item = &'a Chain> + use<'a> {
        let placed = self.sentences.iter().flat_map(Sentence::chains);
        placed.map(|(_, chain)| chain)
    }

    fn all_variables(&self) -> std::slice::Iter<'a, Variable> {
        self.layout.variables.iter()
    }

    fn hints(&self, hint: Hint) -> bool {
        self.language.hints(hint, &self.sentence.shape)
    }

    /// Whether the words outside every phrase give a hint.
    fn rest_hints(&self, hint: Hint) -> bool {
        self.language.hints(hint, &self.sentence.rest)
    }

    fn statement_hints(&self, hint: Hint) -> bool {
        self.sentences
            .iter()
            .any(|sentence| self.language.hints(hint, &sentence.shape))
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
        readings.extend(self.spells().then(|| self.spellings()));
        let mut is_clear = vec![true; compared];
        is_clear.resize(readings.len(), false);
        for phrase in &self.sentence.phrases {
            readings.extend(self.property(phrase));
            is_clear.resize(readings.len(), self.is_next_to_subject(phrase));
        }
        let has_phrases = readings.len() > compared;
        let is_plain = self.is_rest_harmless(has_phrases);
        let is_understood = is_plain && readings.iter().all(Option::is_some);
        // Words that were not understood may tie a phrase to another subject, or turn it around.
        let kept = readings
            .into_iter()
            .enumerate()
            .filter(|(at, _)| is_clear[*at] || is_plain || self.is_layout());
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
}
