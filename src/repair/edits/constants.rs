//! A number by one, a sentinel or an array made larger, another initial value.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Proposals, Splice};
use crate::base::text::pattern;
use crate::program::syntax::{Node, Role};

const BILLION: i128 = 1_000_000_000;

const USUAL_MODULI: [i128; 5] = [10_007, 998_244_353, BILLION, BILLION + 7, BILLION + 9];

/// From here on a number may be meant as "more than enough".
const LARGE: i128 = 100;

/// A whole number as it is written.
struct Literal<'a> {
    node: Node<'a>,
    /// With its sign, and without its suffix.
    range: Range<usize>,
    value: i128,
}

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let literals = literals(proposals);
    let values: BTreeSet<i128> = literals.iter().map(|literal| literal.value).collect();
    for literal in &literals {
        let twins: Vec<&Literal<'_>> = literals
            .iter()
            .filter(|other| other.value == literal.value)
            .collect();
        for (rarity, value) in replacements(literal, &values) {
            let splice =
                |literal: &Literal<'_>| Splice::new(literal.range.clone(), written(literal, value));
            proposals.add(rarity, [splice(literal)]);
            if literal.value.abs() > 2 && (2..=8).contains(&twins.len()) {
                proposals.add(rarity + 2, twins.iter().map(|twin| splice(twin)));
            }
        }
    }
    for number in proposals.all(Role::Number) {
        fractions(proposals, number);
    }
    unset_variables(proposals);
    if let Some(statements) = proposals
        .tree
        .grammar
        .deep_recursion
        .filter(|_| proposals.symptoms.is_too_deep)
    {
        deep_recursion(proposals, statements);
    }
}

fn literals<'a>(proposals: &Proposals<'a>) -> Vec<Literal<'a>> {
    let whole = pattern(r"(?i)(^-|\b)(0x[0-9a-f]+|\d[\d_']*(?:e\d+)?)(?:[ul]*|n|[iu]\d+|usize)\b");
    let mut literals = Vec::new();
    for node in proposals.all(Role::Number).chain(proposals.all(Role::Raw)) {
        for found in whole
            .captures_iter(node.text())
            .filter(|_| !node.text().contains(['.', '"']))
        {
            let (Some(all), Some(digits)) = (found.get(0), found.get(2)) else {
                continue;
            };
            let negation = node
                .parent()
                .filter(|parent| parent.is(Role::Unary) && parent.text().starts_with('-'));
            let start = negation.map_or(node.start() + all.start(), Node::start);
            let sign = if proposals.tree.text[start..].starts_with('-') {
                -1
            } else {
                1
            };
            literals.extend(value_of(digits.as_str()).map(|value| Literal {
                node: negation.unwrap_or(node),
                range: start..node.start() + digits.end(),
                value: sign * value,
            }));
        }
    }
    literals
}

fn value_of(digits: &str) -> Option<i128> {
    let digits = digits.to_lowercase().replace(['_', '\''], "");
    let value = match (digits.strip_prefix("0x"), digits.split_once('e')) {
        (Some(hex), _) => u64::from_str_radix(hex, 16).ok()?,
        (_, Some((factor, power))) => 10u64
            .checked_pow(power.parse().ok()?)?
            .checked_mul(factor.parse().ok()?)?,
        _ => digits.parse().ok()?,
    };
    Some(value.into())
}

fn written(literal: &Literal<'_>, value: i128) -> String {
    let tree = literal.node.tree;
    let has_suffix = tree.text[literal.range.end..].starts_with(char::is_alphabetic);
    let widening = tree
        .grammar
        .widening
        .as_ref()
        .filter(|_| !has_suffix && i32::try_from(value).is_err());
    format!("{value}{}", widening.map_or("", |widening| widening.suffix))
}

fn replacements(literal: &Literal<'_>, others: &BTreeSet<i128>) -> Vec<(u32, i128)> {
    let Literal { node, value, .. } = *literal;
    let operator = node
        .parent()
        .filter(|parent| parent.is(Role::Binary))
        .and_then(Node::operator);
    let operator = operator.map_or("", Node::text);
    let is_size = node
        .ancestors()
        .take(3)
        .any(|node| node.is(Role::Dimension));
    let is_stored = node.is(Role::Raw)
        || node.is_field("value")
        || node.is_field("right") && node.is_in(Role::Assignment);
    let by_one = if node.is_in(Role::List) { 21 } else { 12 };

    let mut values = vec![
        (by_one, value + 1),
        (by_one, value - 1),
        (27, value + 2),
        (27, value - 2),
    ];
    if is_size || value.abs() >= LARGE {
        // A digit too few keeps what follows the zeros, as in 10001.
        let tenfold = if value.abs() > LARGE {
            value / 10 * 100 + value % 10
        } else {
            value * 10
        };
        values.extend([
            (15, tenfold),
            (17, tenfold * 10),
            (19, tenfold * 100),
            (20, value * 2),
        ]);
    }
    if ["**", "<<"].contains(&operator) && node.is_field("right") {
        values.extend([(15, value + 3), (16, value * 2)]);
    }
    if !is_size {
        let signs = if value == 0 {
            vec![1, -1]
        } else {
            vec![value.signum()]
        };
        let is_sentinel = value.abs() >= LARGE;
        for sign in signs.into_iter().filter(|_| is_stored || is_sentinel) {
            let rarity = if is_sentinel { 14 } else { 19 };
            let larger = [BILLION, 2 * BILLION, BILLION * BILLION]
                .into_iter()
                .zip(rarity..);
            values.extend(
                larger
                    .filter(|&(larger, _)| larger > value.abs())
                    .map(|(larger, rarity)| (rarity, sign * larger)),
            );
        }
        let rarity = if is_stored { 18 } else { 27 };
        values.extend([
            (rarity, 0),
            (rarity + 1, 1),
            (rarity + 2, -1),
            (28, -value),
            (30, value * 2),
            (30, value / 2),
            (30, value * 10),
        ]);
        if is_sentinel {
            values.push((26, value / 100 * 10 + value % 10));
            values.extend(USUAL_MODULI.map(|modulus| (27, modulus)));
        }
        if !node.is_in(Role::List) {
            values.extend(
                others
                    .iter()
                    .filter(|other| other.abs() > 1)
                    .take(12)
                    .map(|&other| (33, other)),
            );
        }
    }
    // The sign of `a - -1` would be a slip of its own.
    values.retain(|&(_, value)| value >= 0 || !is_size && !["+", "-"].contains(&operator));
    values
}

fn fractions(proposals: &mut Proposals<'_>, number: Node<'_>) {
    let divides = number
        .parent()
        .and_then(Node::operator)
        .is_some_and(|sign| sign.text() == "/");
    match number.text().parse::<f64>() {
        Ok(_) if divides && number.text().parse::<u64>().is_ok() => {
            proposals.replace(22, number, format!("{}.0", number.text()))
        }
        Ok(value) if value > 0.0 && value < 0.1 => {
            for smaller in ["1e-9", "1e-12"] {
                proposals.replace(18, number, smaller);
            }
        }
        Ok(value) if value > 3.1 && value < 3.2 => {
            proposals.replace(14, number, std::f64::consts::PI.to_string())
        }
        _ => {}
    }
}

fn unset_variables(proposals: &mut Proposals<'_>) {
    let scope = proposals.scope;
    for variable in scope
        .variables
        .iter()
        .filter(|_| !proposals.tree.grammar.checks_assignment)
    {
        let declarator = variable
            .binding
            .ancestors()
            .find(|node| !node.is_in(Role::Dimension));
        let is_unset = |node: &Node<'_>| {
            node.is_in(Role::Declaration) && node.enclosing(Role::Function).is_some()
        };
        if let Some(declarator) = declarator.filter(is_unset) {
            let zero = if declarator.is(Role::Dimension) {
                "{0}"
            } else {
                "0"
            };
            proposals.replace(16, declarator, format!("{} = {zero}", declarator.text()));
        }
    }
}

/// Before the first statement, and without those that are there already.
fn deep_recursion(proposals: &mut Proposals<'_>, statements: &str) {
    let top = proposals.tree.root().parts();
    let Some(&first) = top.iter().find(|node| !node.is(Role::Inert)) else {
        return;
    };
    let is_there = |line: &str| {
        top.iter()
            .any(|node| node.text() == line && node.start() < first.start())
    };
    let missing: String = statements
        .lines()
        .filter(|line| !is_there(line))
        .map(|line| format!("{line}\n"))
        .collect();
    proposals.add(1, [Splice::new(first.start()..first.start(), missing)]);
}
