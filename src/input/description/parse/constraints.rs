//! Ties each constraint to the variables that it is about.

use super::MOST_CONSTRAINTS;
use super::items::{self, position_names};
use super::names::{NEVER_TOGETHER, Scope, last_read};
use super::rules::{add_property, add_total};
use super::syntax::{Constraint, Sign, Stated};
use super::term::{Form, Mention, Term};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::Operator;
use crate::input::description::model::Model;

pub(super) fn attach(model: &mut Model, constraints: &[Constraint<'_>]) -> Parsed<()> {
    require_known_names(model, constraints)?;
    for constraint in constraints {
        if let Constraint::Dots(ends) = constraint {
            ends.require_whole_list(model)?;
        }
        if let Constraint::Comparison { stated, conditions } = constraint {
            limit_constraints(model, stated.left.place)?;
            for stated in without_bars(model, stated) {
                compare(model, &stated, conditions)?;
            }
        }
    }
    // Properties come second, since a graph's nodes count from 1 only if no comparison says
    // otherwise.
    for constraint in constraints {
        if let Constraint::Property {
            place,
            property,
            nodes,
            names,
        } = constraint
        {
            limit_constraints(model, *place)?;
            let lasts = last_read(model, &Vec::from_iter(names));
            if lasts.is_empty() {
                return place.fail(NEVER_TOGETHER);
            }
            for last in lasts {
                add_property(model, last, *property, nodes.as_ref(), names, *place)?;
            }
        }
    }
    Ok(())
}

fn mentions<'a, 'b>(constraint: &'b Constraint<'a>) -> Vec<&'b Mention<'a>> {
    match constraint {
        Constraint::Comparison { stated, conditions } => {
            let all = std::iter::once(stated).chain(conditions);
            all.flat_map(Stated::mentions).collect()
        }
        Constraint::Dots(_) => Vec::new(),
        Constraint::Kind { names, .. } => names.iter().collect(),
        Constraint::Property { nodes, names, .. } => {
            nodes.iter().flat_map(Term::mentions).chain(names).collect()
        }
    }
}

/// Each name must be in the layout, or else be a position in a subscript of its line.
fn require_known_names(model: &Model, constraints: &[Constraint<'_>]) -> Parsed<()> {
    let all: Vec<&Mention<'_>> = constraints.iter().flat_map(mentions).collect();
    for line in all.chunk_by(|one, next| one.place.line == next.place.line) {
        let positions = position_names(model, line);
        let is_read = |name: &str| model.variables.iter().any(|variable| variable.name == name);
        let is_known = |of: &Mention<'_>| is_read(of.name) || positions.contains(&of.name);
        if let Some(Mention { name, place, .. }) = line.iter().find(|of| !is_known(of)) {
            return place.fail(format!(
                "`{name}` is never read: it is not in the layout above `---`"
            ));
        }
    }
    Ok(())
}

fn limit_constraints(model: &Model, place: Place) -> Parsed<()> {
    let checks = model.variables.iter().map(|variable| variable.checks.len());
    if checks.sum::<usize>() + model.rules.len() > MOST_CONSTRAINTS {
        return place.fail(format!(
            "a description may have {MOST_CONSTRAINTS} constraints at most"
        ));
    }
    Ok(())
}

/// Turns `|x| <= 9` into a lower and an upper bound of the number `x`.
fn without_bars<'a>(model: &Model, stated: &Stated<'a>) -> Vec<Stated<'a>> {
    let is_number = |of: &Mention<'_>| {
        let mut variables = model.variables.iter();
        variables.any(|variable| variable.name == of.name && variable.pattern().is_none())
    };
    match (&stated.left.form, stated.sign) {
        (Form::Bars(of), sign @ (Sign::AtMost | Sign::Less)) if is_number(of) => {
            let (number, bound) = (Term::name(of.clone()), stated.right.clone());
            let negated = Term::whole(0, of.place).with(Operator::Subtract, number.clone());
            vec![
                Stated::new(negated, sign, bound.clone()),
                Stated::new(number, sign, bound),
            ]
        }
        _ => vec![stated.clone()],
    }
}

fn compare(model: &mut Model, stated: &Stated<'_>, conditions: &[Stated<'_>]) -> Parsed<()> {
    let Stated { left, sign, right } = stated;
    let (mentions, place) = (stated.mentions(), left.place);
    if mentions.is_empty() {
        return place.fail("this compares two numbers and no value");
    }
    let is_total = |term: &Term<'_>| matches!(term.form, Form::Sum(_) | Form::Count { .. });
    if *sign != Sign::Differs && (is_total(left) || is_total(right)) {
        if !conditions.is_empty() || !items::are_of_each_item(model, &mentions) {
            return place.fail("`sum` and `count` are about a whole list, with no condition");
        }
        return match is_total(left) {
            true => add_total(model, left, *sign, right, true),
            false => add_total(model, right, *sign, left, false),
        };
    }
    let is_plain = conditions.is_empty() && mentions.iter().all(|of| of.subscripts.is_empty());
    let lasts = last_read(model, &mentions);
    if !is_plain || lasts.is_empty() {
        return items::compare(model, stated, conditions);
    }
    for last in lasts {
        let checks = Scope::of(model, last).compare(stated)?;
        model.variables[last].checks.extend(checks);
    }
    Ok(())
}
