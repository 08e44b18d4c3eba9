//! What usually holds of edges, points and ranges, though no sentence was understood to say so.

use super::graphs::Edges;
use super::{Constraints, Context, Form, Rule};
use crate::input::statement::formula::{Chain, Expression};
use crate::input::statement::layout::Variable;

impl Context<'_> {
    pub(super) fn guess_the_unsaid(&self, found: &mut Constraints) {
        let may_be_unsaid = self.language.leaves_repeats_unsaid();
        let mut guesses = Vec::new();
        for edges in self.edges() {
            if edges.is_one_short() {
                guesses.push((edges.property("tree"), "so many pairs are usually a tree"));
            } else if may_be_unsaid && !edges.is_interval(found) {
                guesses.push((edges.property("simple"), "such pairs usually do not repeat"));
            }
        }
        for [x, y] in self.neighbours_named("x", "y") {
            if may_be_unsaid && x.rows.is_some() {
                let point = Form::Property("distinct", vec![x.expression(), y.expression()]);
                guesses.push((point, "points usually do not repeat"));
            }
        }
        for [l, r] in self.neighbours_named("l", "r") {
            let (left, right) = (l.expression(), r.expression());
            if l.item == r.item && !found.compares(&left, &right) {
                let range = Form::Comparison(Chain::pair(vec![left], '≤', right));
                guesses.push((range, "the ends of a range are usually in order"));
            }
        }
        for (form, why) in guesses {
            let is_stated = |rule: &Rule| match (&rule.form, &form) {
                (Form::Property(_, stated), Form::Property(_, guessed)) => {
                    stated.ends_with(guessed)
                }
                _ => false,
            };
            if !found.rules.iter().any(is_stated) {
                found.rules.push(Rule {
                    form,
                    sentence: usize::MAX,
                    doubt: Some(why.to_owned()),
                });
            }
        }
    }

    fn neighbours_named(&self, first: &str, second: &str) -> impl Iterator<Item = [&Variable; 2]> {
        let neighbours = self.layout.variables.windows(2);
        neighbours
            .map(|two| [&two[0], &two[1]])
            .filter(move |[one, next]| {
                one.name.eq_ignore_ascii_case(first) && next.name.eq_ignore_ascii_case(second)
            })
    }
}

impl Edges<'_> {
    /// `l ≤ r` makes the pair the ends of a range.
    fn is_interval(&self, found: &Constraints) -> bool {
        let [left, right] = self.ends.map(Variable::expression);
        found.comparisons().any(|chain| {
            chain.ordered_pairs().contains(&(&left, &right)) && !chain.signs.contains(&'<')
        })
    }
}

impl Constraints {
    /// Whether a rule names the two values on different sides of a sign.
    fn compares(&self, one: &Expression, other: &Expression) -> bool {
        let side_of = |chain: &Chain, value: &Expression| {
            let stem = value.as_name()?.stem();
            let is_named = |item: &Expression| item.names().iter().any(|name| name.stem() == stem);
            let mut sides = chain.groups.iter();
            sides.position(|side| side.iter().any(is_named))
        };
        self.rules.iter().any(|rule| match &rule.form {
            Form::Comparison(chain) | Form::Conditional(chain, _) => side_of(chain, one)
                .zip(side_of(chain, other))
                .is_some_and(|(one, other)| one != other),
            _ => false,
        })
    }
}
