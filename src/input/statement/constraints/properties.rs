//! What each phrase demands: order, parity, distinct values and the like.

use super::chains::bare;
use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression, Name};
use crate::input::statement::layout::Variable;
use crate::input::statement::phrases::{Hint, Meaning};
use crate::input::statement::sentence::Phrase;

impl Context<'_> {
    /// `None` for a phrase that demands nothing by itself, and `Some(None)` for one that was not
    /// understood.
    pub(super) fn property(&self, phrase: &Phrase) -> Option<Option<Vec<Form>>> {
        let is_gloss = self.sentence.is_in_gloss(phrase.span.start);
        let operand = |position: usize| {
            self.resolve(phrase.value(position)?, 0)
                .map(|value| bare(&value))
        };
        let between = || {
            let chain = Chain::between(operand(0)?, self.measures(phrase)?, operand(1)?);
            Some(vec![Form::Comparison(chain)])
        };
        let remainder = |divisor: Option<Expression>, remainder: i128| {
            let (subjects, divisor) = (self.subjects(phrase, false)?, divisor?);
            let divided = subjects
                .into_iter()
                .map(|subject| subject.with('%', divisor.clone()));
            let chain = Chain::pair(divided.collect(), '=', Expression::number(remainder));
            Some(vec![Form::Comparison(chain)])
        };
        let has_bound = (self.sentence.phrases.iter())
            .any(|other| matches!(other.meaning, Meaning::Compare(_) | Meaning::Between));
        let is_amount = |other: &&Phrase| other.meaning == Meaning::Amount;
        let amounts = self.sentence.phrases.iter().filter(is_amount).count();
        Some(match phrase.meaning {
            Meaning::Permutation => self.permutation(phrase),
            Meaning::Tree
            | Meaning::Connected
            | Meaning::Simple
            | Meaning::NoLoops
            | Meaning::NoRepeatedEdges => self.graph(phrase.meaning),
            // "The number of distinct colours" demands nothing, but "the distinct colours" does.
            Meaning::Between
            | Meaning::Compare(_)
            | Meaning::Distinct
            | Meaning::Ordered(_)
            | Meaning::Remainder(_)
            | Meaning::Multiple
                if is_gloss =>
            {
                None
            }
            Meaning::Between => between(),
            Meaning::Compare(sign) => self.bound(phrase, sign, operand(0)),
            Meaning::Least(least) => self.least(phrase, least),
            Meaning::Remainder(value) => remainder(Some(Expression::number(2)), value),
            Meaning::Multiple => remainder(operand(0), 0),
            Meaning::LengthIs => self.length(phrase, operand(0))?,
            Meaning::Sum if !has_bound && !is_gloss => None,
            // "n zeros and m ones".
            Meaning::Amount if !is_gloss && self.spells() && (!self.is_layout() || amounts > 1) => {
                None
            }
            Meaning::EmptyLine if !self.layout.has_empty_line() => None,
            Meaning::Distinct => self.all_distinct(phrase),
            Meaning::Ordered(sign) => self.in_order(phrase, sign),
            Meaning::Real if !self.sentence.has(Meaning::Places) => None,
            Meaning::Places => self.decimals(phrase),
            Meaning::Occurs(sign) => self.occurrences(phrase, sign),
            Meaning::UntilEnd if !self.all_variables().any(|variable| variable.is_hidden) => None,
            _ => return None,
        })
    }

    fn all_distinct(&self, phrase: &Phrase) -> Option<Vec<Form>> {
        let subjects = self.subject_variables(phrase, false)?;
        let names = Vec::from_iter(subjects.iter().map(|subject| subject.expression()));
        let first = subjects.first()?;
        let is_one_row = subjects
            .iter()
            .all(|other| other.item == first.item && other.rows.is_some() && !other.is_list());
        let is_tuple = self.sentence.has(Meaning::Rows)
            || self
                .sentence
                .free_parts()
                .any(|(at, part)| part.name().is_some() && self.sentence.is_bracketed(at));
        match &subjects[..] {
            [one] => (one.dimensions() == 1).then(|| vec![Form::Property("distinct", names)]),
            // Points may have further values, such as weights, which do not tell them apart.
            _ if is_one_row && is_tuple => (names.len() == 2
                || self.sentence.free_parts().count() >= names.len())
            .then(|| vec![Form::Property("distinct", names)]),
            _ if is_one_row && self.is_layout() && self.sentence.has(Meaning::Amount)
                || subjects.iter().all(|subject| subject.dimensions() == 0) =>
            {
                let differs = |at: usize| {
                    Form::Comparison(Chain::pair(names[..at].to_vec(), '≠', names[at].clone()))
                };
                Some((1..names.len()).map(differs).collect())
            }
            _ => None,
        }
    }

    fn lists(&self, phrase: &Phrase) -> Option<Vec<&Variable>> {
        let lists = self
            .subject_variables(phrase, false)
            .or_else(|| self.is_layout().then(|| self.at_hand(phrase.span.start)))?;
        lists
            .iter()
            .all(|list| list.dimensions() > 0 && !self.is_word(list))
            .then_some(lists)
    }

    fn permutation(&self, phrase: &Phrase) -> Option<Vec<Form>> {
        match self.lists(phrase) {
            Some(lists) => Some(
                lists
                    .iter()
                    .map(|list| Form::Property("permutation", vec![list.expression()]))
                    .collect(),
            ),
            // "The length of the permutation" makes a promise, which `promises` looks after.
            None => self.is_layout().then(Vec::new),
        }
    }

    fn in_order(&self, phrase: &Phrase, sign: char) -> Option<Vec<Form>> {
        let [list] = self.lists(phrase)?[..] else {
            return None;
        };
        let at = |position| {
            Expression::Name(Name {
                base: list.name.clone(),
                subscripts: vec![position],
            })
        };
        let next = Expression::named("i").with('+', Expression::number(1));
        (list.dimensions() == 1).then(|| {
            vec![Form::Comparison(Chain::pair(
                vec![at(Expression::named("i"))],
                sign,
                at(next),
            ))]
        })
    }

    fn decimals(&self, phrase: &Phrase) -> Option<Vec<Form>> {
        let has_point = |variable: &&Variable| {
            !self.is_word(variable) && variable.seen.iter().any(|value| value.contains('.'))
        };
        let mut operands = Vec::from_iter(
            self.at_hand(phrase.span.start)
                .into_iter()
                .filter(has_point)
                .map(Variable::expression),
        );
        operands.push(phrase.value(0)?.clone());
        (operands.len() > 1 && !self.hints(Hint::Exactly))
            .then(|| vec![Form::Property("decimals", operands)])
    }
}
