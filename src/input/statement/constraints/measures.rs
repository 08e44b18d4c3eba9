//! Bounds that are said in words, on values, their lengths or their sums.

use super::chains::bare;
use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression};
use crate::input::statement::layout::Shape;
use crate::input::statement::phrases::{Hint, Meaning};
use crate::input::statement::sentence::{Part, Phrase};

impl Context<'_> {
    pub(super) fn bound(
        &self,
        phrase: &Phrase,
        sign: char,
        bound: Option<Expression>,
    ) -> Option<Vec<Form>> {
        let (subjects, bound) = (self.measures(phrase)?, bound?);
        let chain = match self.sentence.has(Meaning::Size) {
            true if "≤<".contains(sign) => Chain {
                groups: vec![
                    vec![Expression::Negative(Box::new(bound.clone()))],
                    subjects,
                    vec![bound],
                ],
                signs: vec![sign; 2],
            },
            true => return None,
            false => rising(subjects, sign, bound),
        };
        Some(vec![Form::Comparison(chain)])
    }

    /// What a bound in words is a bound on: the subjects, their lengths, or sums of either.
    pub(super) fn measures(&self, phrase: &Phrase) -> Option<Vec<Expression>> {
        // In "the number of 1s in a", the name is not what is bounded.
        let is_tally = |other: &Phrase| {
            other.meaning == Meaning::Tally && other.span.start < phrase.span.start
        };
        let is_named = self
            .sentence
            .free_parts()
            .any(|(_, part)| part.name().is_some());
        if is_named
            && !self.language.is_head_final()
            && !self.is_layout()
            && !self.sentence.has(Meaning::Sum)
            && self.sentence.phrases.iter().any(is_tally)
        {
            return None;
        }
        let speaks_of_length = self.sentence.has(Meaning::Length);
        let measure = |subject: Expression| match subject
            .as_name()
            .and_then(|name| self.variable(&name.base))
        {
            Some(word) if self.is_word(word) => {
                speaks_of_length.then(|| Expression::Call("len", vec![word.expression()]))
            }
            // The length of a list or of a numeral is not its value.
            Some(_)
                if speaks_of_length
                    && !self
                        .nouns()
                        .iter()
                        .any(|noun| self.language.hints(Hint::Length, noun)) =>
            {
                None
            }
            _ => Some(subject),
        };
        let earlier = || {
            self.sentence
                .phrases
                .iter()
                .filter(|other| other.span.start < phrase.span.start)
        };
        let is_bound = |other: &&Phrase| matches!(other.meaning, Meaning::Compare(_));
        let last_sum = earlier().rfind(|other| other.meaning == Meaning::Sum);
        let since = earlier()
            .filter(is_bound)
            .map(|other| other.span.start)
            .rfind(|&start| last_sum.is_some_and(|sum| start < sum.span.start));
        let sums = earlier()
            .filter(|other| other.meaning == Meaning::Sum && Some(other.span.start) > since);
        let mut totals = Vec::new();
        for sum in sums {
            let term = |part: &Part| {
                let written = match part {
                    Part::Value(value) => value.clone(),
                    _ => Expression::Name(part.name()?),
                };
                Some(bare(&self.resolve(&written, 0)?))
            };
            let terms = match sum.operands.is_empty() {
                true => self.subjects(sum, true)?,
                false => sum.operands.iter().map(term).collect::<Option<_>>()?,
            };
            let terms = terms.into_iter().map(measure).collect::<Option<Vec<_>>>()?;
            let term = terms.into_iter().reduce(|sum, term| sum.with('+', term))?;
            totals.push(self.total(term)?);
        }
        match totals.is_empty() {
            true => self
                .subjects(phrase, speaks_of_length)?
                .into_iter()
                .map(measure)
                .collect(),
            false => Some(totals),
        }
    }

    /// A description sums over a value's innermost list, which need not be the list that is meant.
    pub(super) fn total(&self, term: Expression) -> Option<Expression> {
        let variables = term
            .names()
            .into_iter()
            .map(|name| self.variable(&name.base))
            .collect::<Option<Vec<_>>>()?;
        let is_over_tests = self.sentence.has(Meaning::Tests);
        let depths = variables.iter().map(|variable| {
            variable.dimensions() + usize::from(is_over_tests && variable.is_in_tests)
        });
        match depths.max()? {
            0 if variables.iter().all(|variable| variable.is_in_tests)
                && !self.sentence.has(Meaning::EachTest) =>
            {
                Some(Expression::Call("sum", vec![term]))
            }
            0 if variables.len() > 1 => Some(term),
            1 => Some(Expression::Call("sum", vec![term])),
            _ => None,
        }
    }

    pub(super) fn least(&self, phrase: &Phrase, least: i128) -> Option<Vec<Form>> {
        let Some(subjects) = self.subjects(phrase, false) else {
            // Each value still needs a lower bound from elsewhere.
            return self.is_layout().then(Vec::new);
        };
        let is_word = |subject: &Expression| {
            subject
                .as_name()
                .is_some_and(|name| self.words.contains(&name.base))
        };
        let bound = |subject: Expression| {
            let chain = rising(vec![subject.clone()], '≥', Expression::number(least));
            if subject.as_name().is_some() {
                Form::Default(chain)
            } else {
                Form::Comparison(chain)
            }
        };
        Some(
            subjects
                .into_iter()
                .filter(|subject| !is_word(subject))
                .map(bound)
                .collect(),
        )
    }

    pub(super) fn length(
        &self,
        phrase: &Phrase,
        length: Option<Expression>,
    ) -> Option<Option<Vec<Form>>> {
        let Some((subjects, length)) = self.subject_variables(phrase, true).zip(length) else {
            return (!self.is_layout()).then_some(None);
        };
        let words = subjects.iter().filter(|word| {
            self.is_word(word) && !word.is_list() && !matches!(word.field.shape, Shape::Glued(_))
        });
        let lengths = words.map(|word| Expression::Call("len", vec![word.expression()]));
        Some(Some(
            lengths
                .map(|own| Form::Comparison(Chain::pair(vec![own], '=', length.clone())))
                .collect(),
        ))
    }
}

/// The comparison with its smaller side first.
fn rising(subjects: Vec<Expression>, sign: char, bound: Expression) -> Chain {
    match sign {
        '≥' => Chain::of_groups(vec![bound], '≤', subjects),
        '>' => Chain::of_groups(vec![bound], '<', subjects),
        _ => Chain::pair(subjects, sign, bound),
    }
}
