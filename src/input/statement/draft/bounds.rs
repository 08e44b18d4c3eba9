//! Gives each value the bounds that the statement leaves out.

use std::collections::BTreeSet;

use super::Line;
use crate::input::statement::constraints::{Constraints, Form, Rule};
use crate::input::statement::formula::{Chain, Expression};
use crate::input::statement::layout::{Layout, Variable};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Least,
    Most,
}

type Chains = Vec<(Chain, Option<String>)>;

/// Adds comparisons until every value is bounded. Gives the further lines that decimals need.
pub(super) fn complete(
    layout: &Layout,
    constraints: &Constraints,
    rules: &[&Rule],
    has_length: &dyn Fn(&str) -> bool,
    chains: &mut Chains,
) -> Vec<Line> {
    let has_property = |variable: &Variable, properties: &[&str], skipped: usize| {
        rules.iter().any(|rule| {
            matches!(&rule.form, Form::Property(name, operands)
            if properties.contains(name) && operands[skipped..].contains(&variable.expression()))
        })
    };
    let mut bounded = BTreeSet::new();
    for variable in &layout.variables {
        let name = variable.name.as_str();
        if constraints.words.contains(name) {
            bounded.insert((name.to_owned(), Side::Least));
        }
        if has_length(name)
            || has_property(variable, &["permutation"], 0)
            || has_property(variable, &["tree", "connected"], 1)
        {
            bounded.extend([Side::Least, Side::Most].map(|side| (name.to_owned(), side)));
        }
    }
    let mut lines = Vec::new();
    for variable in &layout.variables {
        let is_word = constraints.words.contains(&variable.name);
        let subject = match is_word {
            true => Expression::Call("len", vec![variable.expression()]),
            false => variable.expression(),
        };
        let default = rules.iter().find_map(|rule| match &rule.form {
            Form::Default(chain) if chain.groups[1] == [subject.clone()] => {
                Some((chain.clone(), None))
            }
            _ => None,
        });
        let is_floored = |(chain, _): &(Chain, Option<String>)| {
            chain
                .ordered_pairs()
                .iter()
                .any(|(less, more)| **more == subject && less.constant().is_some())
        };
        // "A positive integer k with |k| ≤ 9", or with k ≥ n where n may be 0, needs its floor too.
        if !chains.iter().any(is_floored) {
            chains.extend(default);
        }
        spread(layout, chains, &mut bounded);
        if let Some(length) = variable.seen_length.clone().filter(|length| {
            is_word
                && !constraints.words.contains(&length.to_string())
                && !bounded.contains(&(variable.name.clone(), Side::Most))
        }) {
            chains.push((
                Chain::pair(vec![subject.clone()], '=', length),
                Some("as in the samples".to_owned()),
            ));
        }
        for side in [Side::Least, Side::Most] {
            spread(layout, chains, &mut bounded);
            if bounded.insert((variable.name.clone(), side)) {
                let (bound, doubt) = implied(chains, &subject, side).unwrap_or_else(|| {
                    (
                        made_up(variable, is_word, side),
                        Some("the statement gives no such bound".to_owned()),
                    )
                });
                let chain = match side {
                    Side::Least => Chain::pair(vec![bound], '≤', subject.clone()),
                    Side::Most => Chain::pair(vec![subject.clone()], '≤', bound),
                };
                chains.push((chain, doubt));
            }
        }
        let places = variable
            .seen
            .iter()
            .filter_map(|value| Some(value.split_once('.')?.1.len()))
            .max();
        if let Some(places) =
            places.filter(|_| !is_word && !has_property(variable, &["decimals"], 0))
        {
            lines.push((
                format!("decimals({}, {places})", variable.name),
                Some("as in the samples".to_owned()),
            ));
        }
    }
    lines
}

/// A value is bounded on a side if it is compared with values that are, and that do not come later.
fn spread(layout: &Layout, chains: &Chains, bounded: &mut BTreeSet<(String, Side)>) {
    let pairs = Vec::from_iter(chains.iter().flat_map(|(chain, _)| chain.ordered_pairs()));
    let each_value = |subject: &Expression| match subject {
        Expression::Call("len", items) => Some(items.first()?.as_name()?.base.clone()),
        Expression::Name(name)
            if name
                .subscripts
                .iter()
                .all(|index| index.as_name().is_some() && index.has_index()) =>
        {
            Some(name.base.clone())
        }
        _ => None,
    };
    let last_item = |expression: &Expression| {
        let names = expression.names();
        let variables = layout
            .variables
            .iter()
            .filter(|variable| names.iter().any(|name| name.base == variable.name));
        variables.map(|variable| variable.item).max()
    };
    loop {
        let known = bounded.len();
        for &(less, more) in &pairs {
            for (subject, bound, side) in [(less, more, Side::Most), (more, less, Side::Least)] {
                if is_finite(bound, side, bounded) && last_item(bound) <= last_item(subject) {
                    bounded.extend(each_value(subject).map(|name| (name, side)));
                }
            }
        }
        if bounded.len() == known {
            return;
        }
    }
}

fn is_finite(bound: &Expression, side: Side, bounded: &BTreeSet<(String, Side)>) -> bool {
    match (bound, side) {
        (Expression::Call("min", items), Side::Most) => {
            items.iter().any(|item| is_finite(item, side, bounded))
        }
        (Expression::Call("sum" | "count", _), _) => false,
        _ => (bound.names().iter()).all(|name| {
            ["i", "j"].contains(&name.base.as_str()) || bounded.contains(&(name.base.clone(), side))
        }),
    }
}

/// A value is within the ends of its chain, and within the bound on its size or on a sum or a
/// product that it is part of. That may rule out some legal inputs, but lets no other in.
fn implied(
    chains: &Chains,
    subject: &Expression,
    side: Side,
) -> Option<(Expression, Option<String>)> {
    fn is_part(whole: &Expression, subject: &Expression) -> bool {
        match whole {
            Expression::Binary(left, '+' | '*', right) => {
                is_part(left, subject) || is_part(right, subject)
            }
            Expression::Call("sum" | "abs" | "max", items) => {
                items.iter().any(|item| is_part(item, subject))
            }
            _ => whole == subject,
        }
    }
    let size = Expression::Call("abs", vec![subject.clone()]);
    chains.iter().find_map(|(chain, doubt)| {
        let is_rising = chain.signs.iter().all(|sign| "≤<".contains(*sign));
        let end = if side == Side::Least {
            chain.groups.first()
        } else {
            chain.groups.last()
        };
        if let Some([end]) = end.map(Vec::as_slice)
            && is_rising
            && end.is_constant()
            && chain.groups.iter().any(|group| group.contains(subject))
        {
            return Some((end.clone(), doubt.clone()));
        }
        let pairs = chain.ordered_pairs();
        let bound = pairs.into_iter().find_map(|(less, more)| match side {
            Side::Least => (*less == size).then(|| Expression::Negative(Box::new(more.clone()))),
            Side::Most => (less != subject && is_part(less, subject)).then(|| more.clone()),
        });
        Some((
            bound.filter(|bound| !bound.to_string().contains("sum("))?,
            doubt.clone(),
        ))
    })
}

/// Stays close to the samples, since a program may rely on a bound that was missed.
fn made_up(variable: &Variable, is_word: bool, side: Side) -> Expression {
    let size = |value: &String| {
        if is_word {
            Some(value.len() as f64)
        } else {
            value.parse::<f64>().ok()
        }
    };
    let exact = |value: &String| value.parse::<i128>().ok().filter(|_| !is_word);
    let values = variable.seen.iter().filter_map(|value| {
        exact(value).or_else(|| size(value).map(|size| if side == Side::Least { size.floor() } else { size.ceil() } as i128))
    });
    Expression::number(match side {
        Side::Least => values.min().unwrap_or(1).min(1),
        Side::Most => values.max().unwrap_or(10).max(1),
    })
}
