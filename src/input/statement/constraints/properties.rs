//! Constraints that are said in words: bounds, sums, order, parity and the like.

use super::comparisons::bare;
use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression, Name};
use crate::input::statement::layout::{Shape, Variable};
use crate::input::statement::phrases::Meaning;
use crate::input::statement::sentence::{Part, Phrase};

impl Context<'_> {
    /// `None` for a phrase that demands nothing by itself, and `Some(None)` for one that was not
    /// understood.
    pub(super) fn property(&self, phrase: &Phrase) -> Option<Option<Vec<Form>>> {
        let is_gloss = self.sentence.is_in_gloss(phrase.span.start);
        let operand = |position: usize| {
            self.resolve(phrase.value(position)?, 0)
                .map(|value| bare(&value))
        };
        let compared = |chain: Option<Chain>| chain.map(|chain| vec![Form::Comparison(chain)]);
        let remainder = |divisor: Option<Expression>, remainder: i128| {
            let (subjects, divisor) = (self.subjects(phrase, false)?, divisor?);
            let divided = subjects
                .into_iter()
                .map(|subject| subject.with('%', divisor.clone()));
            compared(Some(Chain::pair(
                divided.collect(),
                '=',
                Expression::number(remainder),
            )))
        };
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
            Meaning::Between => (|| {
                compared(Some(Chain::between(
                    operand(0)?,
                    self.measures(phrase)?,
                    operand(1)?,
                )))
            })(),
            Meaning::Compare(sign) => {
                (|| compared(Some(rising(self.measures(phrase)?, sign, operand(0)?))))()
            }
            Meaning::Least(least) => self.least(phrase, least),
            Meaning::NonZero => compared(
                self.subjects(phrase, false)
                    .map(|subjects| Chain::pair(subjects, '≠', Expression::number(0))),
            ),
            Meaning::Remainder(value) => remainder(Some(Expression::number(2)), value),
            Meaning::Multiple => remainder(operand(0), 0),
            Meaning::LengthIs => self.length(phrase, operand(0))?,
            Meaning::Sum
                if !self.sentence.phrases.iter().any(|other| {
                    matches!(other.meaning, Meaning::Compare(_) | Meaning::Between)
                }) =>
            {
                (!is_gloss).then_some(None)?
            }
            Meaning::Distinct => self.all_distinct(phrase),
            Meaning::Ordered(sign) => self.in_order(phrase, sign),
            Meaning::Real if !self.sentence.has(Meaning::Places) => None,
            Meaning::Places => self.decimals(phrase),
            Meaning::Occurs(sign) => self.occurrences(phrase, sign),
            Meaning::UntilEnd
                if !self
                    .layout
                    .variables
                    .iter()
                    .any(|variable| variable.is_hidden) =>
            {
                None
            }
            _ => return None,
        })
    }

    /// What a bound in words is a bound on: the subjects, their lengths, or sums of either.
    fn measures(&self, phrase: &Phrase) -> Option<Vec<Expression>> {
        let speaks_of_length = self.sentence.has(Meaning::Length);
        let measure = |subject: Expression| match subject
            .as_name()
            .and_then(|name| self.variable(&name.base))
        {
            Some(word) if self.is_word(word) => {
                speaks_of_length.then(|| Expression::Call("len", vec![word.expression()]))
            }
            // The length of a list is not one of its values.
            Some(list)
                if list.dimensions() > 0
                    && speaks_of_length
                    && !self
                        .nouns()
                        .iter()
                        .any(|noun| ["length", "길"].contains(noun)) =>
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
            let term = |part: &Part| match part {
                Part::Value(value) => self.resolve(value, 0).map(|value| bare(&value)),
                _ => self
                    .resolve(&Expression::Name(part.name()?), 0)
                    .map(|value| bare(&value)),
            };
            let terms = match sum.operands.is_empty() {
                true => self.subjects(sum, true)?,
                false => sum.operands.iter().map(term).collect::<Option<_>>()?,
            };
            let terms = terms.into_iter().map(measure).collect::<Option<Vec<_>>>()?;
            totals.push(
                self.total(
                    terms
                        .into_iter()
                        .reduce(|total, term| total.with('+', term))?,
                )?,
            );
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
    fn total(&self, term: Expression) -> Option<Expression> {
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
            0 if variables.len() > 1 => Some(term),
            1 => Some(Expression::Call("sum", vec![term])),
            _ => None,
        }
    }

    fn least(&self, phrase: &Phrase, least: i128) -> Option<Vec<Form>> {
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

    fn length(&self, phrase: &Phrase, length: Option<Expression>) -> Option<Option<Vec<Form>>> {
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
            _ if is_one_row && self.is_layout()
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
        (operands.len() > 1 && !self.sentence.shape.contains("exactly"))
            .then(|| vec![Form::Property("decimals", operands)])
    }
}

/// The comparison with its smaller side first.
fn rising(subjects: Vec<Expression>, sign: char, bound: Expression) -> Chain {
    match sign {
        '≥' => Chain {
            groups: vec![vec![bound], subjects],
            signs: vec!['≤'],
        },
        '>' => Chain {
            groups: vec![vec![bound], subjects],
            signs: vec!['<'],
        },
        _ => Chain::pair(subjects, sign, bound),
    }
}
