//! Which value of the layout a name in a sentence means.

use super::Context;
use super::chains::bare;
use crate::input::statement::formula::{Expression, Name};
use crate::input::statement::layout::{Shape, Variable};
use crate::input::statement::sections::Topic;

/// The most values that one name may stand for.
const LARGEST_FAMILY: usize = 16;

/// Whether a variable, which the layout wrote under this name, is the one that is meant.
type Test<'a> = &'a dyn Fn(&Variable, &Name) -> bool;

impl<'a> Context<'a> {
    /// The values that a name stands for: one, or all of `S_1`, `S_2` and `S_3` for `S_i`.
    pub(super) fn variables(&self, name: &Name) -> Vec<&'a Variable> {
        let is_many = |variable: &Variable| {
            variable.dimensions() > 0
                || variable.field.written.is_indexed()
                || self.is_word(variable)
        };
        let fits = |variable: &Variable| is_many(variable) || !name.is_indexed();
        // From the closest match to the loosest.
        let tests: [Test<'_>; 6] = [
            &|_, own| own == name,
            &|variable, own| own.stem() == name.stem() && fits(variable),
            &|variable, own| own.base == name.base && is_many(variable) && own.stem() == name.base,
            &|_, own| {
                own.base == name.base
                    && !own.subscripts.is_empty()
                    && (name.is_indexed() || name.subscripts.is_empty())
            },
            &|variable, own| own.stem() == name.stem() && variable.is_in_tests,
            &|variable, own| {
                own.stem().eq_ignore_ascii_case(&name.stem())
                    && self.sentence.topic != Topic::Story
                    && !name.base.eq_ignore_ascii_case("i")
                    && fits(variable)
            },
        ];
        let mut matches = tests.iter().map(|test| {
            let passes = |variable: &&Variable| test(variable, &variable.field.written);
            Vec::from_iter(self.all_variables().filter(passes))
        });
        let mut found = matches.find(|found| !found.is_empty()).unwrap_or_default();
        if found.len() > LARGEST_FAMILY {
            return Vec::new();
        }
        // A name that two passages use means the value of the passage at hand.
        let latest = found
            .iter()
            .map(|variable| variable.field.anchor.sentence)
            .filter(|&start| start <= self.number)
            .max();
        let is_twice = found
            .windows(2)
            .any(|pair| pair[0].field.written.stem() == pair[1].field.written.stem());
        let has_own = self.sentence.topic == Topic::Input
            && (self.is_layout()
                || !self.sentence.starts_line
                || !found.iter().any(|variable| variable.is_in_choice));
        if is_twice && has_own && latest.is_some() {
            found.retain(|variable| Some(variable.field.anchor.sentence) == latest);
        }
        found
    }

    pub(super) fn variable(&self, name: &str) -> Option<&'a Variable> {
        self.all_variables().find(|variable| variable.name == name)
    }

    /// Whether a name is only a position, as `i` is in `1 ≤ i ≤ n`.
    pub(super) fn is_index(&self, name: &Name) -> bool {
        let is_subscript = || {
            let mut names = self.sentence.chains().flat_map(|(_, chain)| chain.names());
            names.any(|other| {
                other
                    .subscripts
                    .iter()
                    .any(|subscript| subscript.names().contains(&name))
            })
        };
        name.subscripts.is_empty()
            && !self
                .all_variables()
                .any(|variable| variable.field.written == *name)
            && (["i", "j"].contains(&name.base.as_str()) || is_subscript())
    }

    /// The expression in the description's names. Where a name stands for several values, this
    /// takes the one at `member`.
    pub(super) fn resolve(&self, expression: &Expression, member: usize) -> Option<Expression> {
        let pick = |name: &Name| {
            let found = self.variables(name);
            found.get(member % found.len().max(1)).copied()
        };
        expression.rewrite(&mut |part| match part {
            Expression::Name(name) if self.is_index(name) => Some(Some(part.clone())),
            Expression::Name(name) => Some(match pick(name) {
                Some(variable) => self.item(variable, name, member),
                None => self.product(name, member),
            }),
            Expression::Call("abs", items) => {
                let variable = pick(items.first()?.as_name()?)?;

                (self.is_word(variable))
                    .then(|| Some(Expression::Call("len", vec![variable.expression()])))
            }
            Expression::Binary(..) if part.terms().iter().any(|(_, term)| has_dots(term)) => {
                Some(self.long_sum(part))
            }
            _ => None,
        })
    }

    /// A value with the subscripts that give its position.
    fn item(&self, variable: &Variable, name: &Name, member: usize) -> Option<Expression> {
        let own = &variable.field.written;
        let is_label = |at: &usize| {
            own.subscripts
                .get(*at)
                .is_some_and(|label| !label.has_index())
                && own.stem() != own.base
        };
        let positions = (0..name.subscripts.len()).filter(|at| !is_label(at));
        let mut subscripts = positions
            .map(|at| self.resolve(&name.subscripts[at], member))
            .collect::<Option<Vec<_>>>()?;
        let is_any = subscripts
            .iter()
            .all(|subscript| subscript.as_name().is_some_and(|name| self.is_index(name)));
        let has_letters = self.is_word(variable) || matches!(variable.field.shape, Shape::Glued(_));
        if subscripts.len() != variable.dimensions() {
            (is_any || own.stem() == name.stem() && !has_letters).then_some(())?;
            subscripts.clear();
        }
        Some(Expression::Name(Name {
            base: variable.name.clone(),
            subscripts,
        }))
    }

    /// `HW` is a product if `H` and `W` are values.
    fn product(&self, name: &Name, member: usize) -> Option<Expression> {
        if !(2..=3).contains(&name.base.len()) || !name.subscripts.is_empty() {
            return None;
        }
        let mut factors = name
            .base
            .chars()
            .map(|letter| self.resolve(&Expression::named(&letter.to_string()), member));
        let first = factors.next()??;
        factors.try_fold(first, |product, factor| Some(product.with('*', factor?)))
    }

    /// `a_1 + a_2 + … + a_n`.
    fn long_sum(&self, sum: &Expression) -> Option<Expression> {
        let terms = sum.terms();
        let base = |term: &Expression| term.names().first().map(|name| name.base.clone());
        let (_, first) = terms.first()?;
        let is_alike = |&(is_added, term): &(bool, &Expression)| {
            is_added && (has_dots(term) || base(term) == base(first))
        };
        terms.iter().all(is_alike).then_some(())?;
        Some(Expression::Call(
            "sum",
            vec![self.resolve(&bare(first), 0)?],
        ))
    }
}

fn has_dots(term: &Expression) -> bool {
    *term == Expression::Dots
}
