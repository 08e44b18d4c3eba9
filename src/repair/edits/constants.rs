//! A number by one, a sentinel or an array made larger, another initial value.

use std::collections::BTreeSet;
use std::ops::Range;

use super::nodes::sign_of;
use super::{Proposals, Splice};
use crate::base::text::pattern;
use crate::program::syntax::{Node, Role};

const BILLION: i128 = 1_000_000_000;

const SENTINELS: [i128; 3] = [BILLION, 2 * BILLION, BILLION * BILLION];

const USUAL_MODULI: [i128; 5] = [10_007, 998_244_353, BILLION, BILLION + 7, BILLION + 9];

/// From here on a number may be meant as "more than enough".
const LARGE: i128 = 100;

/// A whole number as it is written.
struct Literal<'a> {
    node: Node<'a>,
    /// The range includes the sign, and not the suffix.
    range: Range<usize>,
    value: i128,
}

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let literals = literals(proposals);
    let values: BTreeSet<i128> = literals.iter().map(|literal| literal.value).collect();
    for literal in &literals {
        let twins = Vec::from_iter(literals.iter().filter(|other| other.value == literal.value));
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
    if proposals.symptoms.is_too_deep
        && let Some(statements) = proposals.tree.grammar.deep_recursion
    {
        deep_recursion(proposals, statements);
    }
}

fn literals<'a>(proposals: &Proposals<'a>) -> Vec<Literal<'a>> {
    let whole = pattern(r"(?i)(^-|\b)(0x[0-9a-f]+|\d[\d_']*(?:e\d+)?)(?:[ul]*|n|[iu]\d+|usize)\b");
    let is_negation = |node: &Node<'_>| node.is(Role::Unary) && node.text().starts_with('-');
    let nodes = proposals.all(Role::Number).chain(proposals.all(Role::Raw));
    let mut literals = Vec::new();
    for node in nodes.filter(|node| !node.text().contains(['.', '"'])) {
        let negation = node.parent().filter(is_negation);
        for found in whole.captures_iter(node.text()) {
            if let (Some(all), Some(digits)) = (found.get(0), found.get(2))
                && let Some(value) = value_of(digits.as_str())
            {
                let start = negation.map_or(node.start() + all.start(), Node::start);
                let is_negative = proposals.tree.text[start..].starts_with('-');
                literals.push(Literal {
                    node: negation.unwrap_or(node),
                    range: start..node.start() + digits.end(),
                    value: if is_negative { -value } else { value },
                });
            }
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
    match &tree.grammar.widening {
        Some(widening) if !has_suffix && i32::try_from(value).is_err() => {
            format!("{value}{}", widening.suffix)
        }
        _ => value.to_string(),
    }
}

/// Other values for a literal, each with its rarity. `others` are all of the program's numbers.
fn replacements(literal: &Literal<'_>, others: &BTreeSet<i128>) -> Vec<(u32, i128)> {
    let Literal { node, value, .. } = *literal;
    let operator = node.parent().map_or("", sign_of);
    let is_size = node
        .ancestors()
        .take(3)
        .any(|node| node.is(Role::Dimension));
    let by_one = if node.is_in(Role::List) { 21 } else { 12 };
    let mut values = vec![(by_one, value + 1), (by_one, value - 1)];
    values.extend([(27, value + 2), (27, value - 2)]);
    if is_size || value.abs() >= LARGE {
        // A number with a zero too few keeps its last digit, as 10001 does.
        let last_digit = if value.abs() > LARGE { value % 10 } else { 0 };
        let tenfold = (value - last_digit) * 10 + last_digit;
        values.extend([(15, tenfold), (17, tenfold * 10), (19, tenfold * 100)]);
        values.push((20, value * 2));
    }
    if ["**", "<<"].contains(&operator) && node.is_field("right") {
        values.extend([(15, value + 3), (16, value * 2)]);
    }
    if !is_size {
        values.extend(other_values(literal, others));
    }
    // No size is negative, and nobody writes `a - -1`.
    if is_size || ["+", "-"].contains(&operator) {
        values.retain(|&(_, value)| value >= 0);
    }
    values
}

/// For a literal that is no array's size: sentinels, initial values, moduli and the other numbers.
fn other_values(literal: &Literal<'_>, others: &BTreeSet<i128>) -> Vec<(u32, i128)> {
    let Literal { node, value, .. } = *literal;
    let is_sentinel = value.abs() >= LARGE;
    let is_stored = node.is(Role::Raw)
        || node.is_field("value")
        || node.is_field("right") && node.is_in(Role::Assignment);
    let mut values = Vec::new();
    if is_stored || is_sentinel {
        let least_rarity = if is_sentinel { 14 } else { 19 };
        for (rarity, larger) in (least_rarity..).zip(SENTINELS) {
            let keeps_sign = |new: &i128| larger > value.abs() && value * new.signum() >= 0;
            let signed = [larger, -larger].into_iter().filter(keeps_sign);
            values.extend(signed.map(|new| (rarity, new)));
        }
    }
    let rarity = if is_stored { 18 } else { 27 };
    values.extend([(rarity, 0), (rarity + 1, 1), (rarity + 2, -1), (28, -value)]);
    values.extend([(30, value * 2), (30, value / 2), (30, value * 10)]);
    if is_sentinel {
        values.push((26, value / 100 * 10 + value % 10));
        values.extend(USUAL_MODULI.map(|modulus| (27, modulus)));
    }
    if !node.is_in(Role::List) {
        let others = others.iter().filter(|other| other.abs() > 1);
        values.extend(others.take(12).map(|&other| (33, other)));
    }
    values
}

fn fractions(proposals: &mut Proposals<'_>, number: Node<'_>) {
    let sign = number.parent().and_then(Node::operator);
    let divides = sign.is_some_and(|sign| sign.text() == "/");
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
    if proposals.tree.grammar.checks_assignment {
        return;
    }
    for variable in &proposals.scope.variables {
        let mut around = variable.binding.ancestors();
        if let Some(declarator) = around.find(|node| !node.is_in(Role::Dimension))
            && declarator.is_in(Role::Declaration)
            && declarator.enclosing(Role::Function).is_some()
        {
            let is_array = declarator.is(Role::Dimension);
            let zero = if is_array { "{0}" } else { "0" };
            proposals.replace(16, declarator, format!("{} = {zero}", declarator.text()));
        }
    }
}

/// Puts those of the `statements` that the program lacks before its first statement.
fn deep_recursion(proposals: &mut Proposals<'_>, statements: &str) {
    let top = proposals.tree.root().parts();
    let Some(&first) = top.iter().find(|node| !node.is(Role::Inert)) else {
        return;
    };
    let is_early = |node: &&Node<'_>| node.start() < first.start();
    let is_missing = |line: &&str| !top.iter().filter(is_early).any(|node| node.text() == *line);
    let missing = statements.lines().filter(is_missing);
    let text: String = missing.flat_map(|line| [line, "\n"]).collect();
    proposals.add(1, [Splice::new(first.start()..first.start(), text)]);
}
