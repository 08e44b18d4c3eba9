//! Ties each constraint to the variables that it is about.

use std::collections::BTreeSet;

use super::MOST_CONSTRAINTS;
use super::names::Scope;
use super::statement::{Name, Property, Sign, Statement};
use super::term::{Form, Term};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{
    Block, Comparison, Ending, Model, Relation, Rule, RuleKind, Total, WHOLE,
};

pub(super) fn attach(model: &mut Model, statements: &[Statement<'_>]) -> Parsed<()> {
    for (name, place) in statements.iter().flat_map(Statement::names) {
        if !model.variables.iter().any(|variable| variable.name == name) {
            return place.fail(format!(
                "`{name}` is never read: it is not in the layout above `---`"
            ));
        }
    }
    for statement in statements {
        if let Statement::Chain { groups, signs } = statement {
            for (sides, &sign) in groups.windows(2).zip(signs) {
                for left in &sides[0] {
                    for right in &sides[1] {
                        compare(model, left, sign, right)?;
                    }
                }
            }
        }
    }
    // Properties come second, since a graph's nodes count from 1 only if no comparison says
    // otherwise.
    for statement in statements {
        if let Statement::Property {
            place,
            property,
            nodes,
            names,
        } = statement
        {
            for last in last_read(model, names, *place)? {
                add_property(model, last, *property, nodes.as_ref(), names, *place)?;
            }
        }
    }
    Ok(())
}

/// The variables after which all of the names are known, and one of them has just been read. A
/// constraint on the names is attached to each.
fn last_read(model: &Model, names: &[Name<'_>], place: Place) -> Parsed<Vec<Id>> {
    let checks: usize = model
        .variables
        .iter()
        .map(|variable| variable.checks.len())
        .sum();
    if checks + model.rules.len() > MOST_CONSTRAINTS {
        return place.fail(format!(
            "a description may have {MOST_CONSTRAINTS} constraints at most"
        ));
    }
    let is_last_read = |&id: &Id| {
        let scope = Scope::of(model, id);
        let is_named = |(name, _): &Name<'_>| *name == model.variables[id].name;
        names.iter().any(is_named) && names.iter().all(|(name, _)| scope.find(name).is_some())
    };
    let last_read: Vec<Id> = (0..model.variables.len()).filter(is_last_read).collect();
    match last_read.is_empty() {
        true => place.fail("these are never read together; a value can be compared only with single values before it"),
        false => Ok(last_read),
    }
}

fn compare(model: &mut Model, left: &Term<'_>, sign: Sign, right: &Term<'_>) -> Parsed<()> {
    let is_total = |term: &Term<'_>| matches!(term.form, Form::Sum(_) | Form::Count { .. });
    match sign {
        Sign::AtLeast => return compare(model, right, Sign::AtMost, left),
        Sign::Greater => return compare(model, right, Sign::Less, left),
        Sign::Differs => {}
        _ if is_total(left) => return add_total(model, left, sign, right, true),
        _ if is_total(right) => return add_total(model, right, sign, left, false),
        _ => {}
    }
    let (names, place) = ([left.names(), right.names()].concat(), left.place);
    if names.is_empty() {
        return place.fail("this compares two numbers and no value");
    }
    for last in last_read(model, &names, place)? {
        let scope = Scope::of(model, last);
        let (left, right) = (scope.resolve(left)?, scope.resolve(right)?);
        let places = left.places.max(right.places);
        let (left, right) = (left.to(places), right.to(places));
        let checks = &mut model.variables[last].checks;
        match sign {
            Sign::Less => checks.push(Comparison::at_most(left.plus(1), right, place)),
            Sign::Differs => checks.push(Comparison::differs(left, right, place)),
            Sign::Equal => checks.extend([
                Comparison::at_most(left.clone(), right.clone(), place),
                Comparison::at_most(right, left, place),
            ]),
            _ => checks.push(Comparison::at_most(left, right, place)),
        }
    }
    Ok(())
}

/// Adds the rule that bounds a `sum` or a `count`. `is_upper` says on which side the bound is.
fn add_total(
    model: &mut Model,
    subject: &Term<'_>,
    sign: Sign,
    bound: &Term<'_>,
    is_upper: bool,
) -> Parsed<()> {
    let place = subject.place;
    for last in last_read(model, &subject.names(), place)? {
        let (scope, variable) = (Scope::of(model, last), &model.variables[last]);
        let (term, is_own) = match &subject.form {
            Form::Sum(term) => (Some(scope.resolve(term)?), variable.length.is_some()),
            _ => (None, model.grid(variable.block).is_none()),
        };
        let places = term.as_ref().map_or(0, |term| term.places);
        let limit = scope.resolve(bound)?;
        let start = match is_own {
            true => last,
            false => model.blocks[variable.block].variables.start,
        };
        if !is_own && variable.block == WHOLE {
            return place.fail("this is read only once, so there is nothing to add up");
        }
        if limit.places > places || !limit.expression.precedes(start) {
            return bound.place.fail("this must be known before the list begins, and have no more places than its values");
        }
        let total = allowed_total(limit.to(places), sign, is_upper);
        let kind = match (term.map(|term| term.expression), &subject.form) {
            (Some(term), _) => RuleKind::Sum { term, total },
            (None, &Form::Count { symbol, .. }) if can_count(model, last, symbol) => {
                RuleKind::Count { symbol, total }
            }
            _ => {
                return place.fail(
                    "`count` takes an array and a number, or a word such as `[.#S]{w}` and one of its letters in quotation marks",
                );
            }
        };
        add_rule(model, place, last, kind, is_own);
    }
    Ok(())
}

fn allowed_total(limit: Expression, sign: Sign, is_upper: bool) -> Total {
    let margin = i128::from(sign == Sign::Less);
    let (least, most) = match sign {
        Sign::Equal => (limit.clone(), limit),
        _ if is_upper => (Expression::Number(Span::ANY.least), limit.plus(-margin)),
        _ => (limit.plus(margin), Expression::Number(Span::ANY.most)),
    };
    Total { least, most }
}

fn can_count(model: &Model, id: Id, symbol: i128) -> bool {
    let variable = &model.variables[id];
    match (variable.pattern(), &variable.length) {
        (Some(pattern), None) => {
            (pattern.alphabet().unwrap_or(&[]).iter()).any(|&letter| letter as i128 == symbol)
        }
        (None, Some(_)) => variable.places() == 0,
        _ => false,
    }
}

/// Adds the rule for a property such as `distinct(a)`, at the last of its variables to be read.
fn add_property(
    model: &mut Model,
    last: Id,
    property: Property,
    nodes: Option<&Term<'_>>,
    names: &[Name<'_>],
    place: Place,
) -> Parsed<()> {
    let scope = Scope::of(model, last);
    let ids = names
        .iter()
        .map(|&(name, place)| scope.variable(name, place));
    let ids = ids.collect::<Parsed<Vec<Id>>>()?;
    check_subjects(model, last, &ids, property, place)?;
    let ends = [ids[0], ids[ids.len() - 1]];
    let kind = match (property, nodes) {
        (_, Some(nodes)) => RuleKind::Connected {
            nodes: number_the_nodes(model, last, nodes, ends, place)?,
            ends,
            is_tree: property == Property::Tree,
        },
        (Property::Simple, _) => RuleKind::Simple(ends),
        (Property::Sorted, _) => RuleKind::Sorted,
        _ => RuleKind::Distinct(ids),
    };
    if property == Property::Permutation {
        count_from_one(model, last, &model.list_length(last).clone(), place);
    }
    let is_own = model.variables[last].length.is_some();
    add_rule(model, place, last, kind, is_own);
    Ok(())
}

/// Refuses variables that cannot have the property.
fn check_subjects(
    model: &Model,
    last: Id,
    ids: &[Id],
    property: Property,
    place: Place,
) -> Parsed<()> {
    let block = model.variables[last].block;
    let is_array = model.variables[last].length.is_some();
    let is_in_the_list = |&id: &Id| id == last || !is_array && model.variables[id].block == block;
    if !is_array && block == WHOLE || !ids.iter().all(is_in_the_list) {
        return place.fail("this is about a list: one array, or fields that are repeated together");
    }
    let is_fit = |&id: &Id| match property {
        Property::Distinct => true,
        Property::Sorted => model.variables[id].pattern().is_none(),
        _ => model.variables[id].is_whole_number(),
    };
    if !ids.iter().all(is_fit) {
        return place.fail("this is about whole numbers");
    }
    let Block {
        is_choice, ending, ..
    } = &model.blocks[block];
    let is_open = *is_choice || matches!(ending, Ending::Open { .. });
    if property == Property::Permutation && !is_array && is_open {
        return place.fail("the length of a permutation must be known before it begins");
    }
    Ok(())
}

/// Resolves a graph's number of nodes. They count from 1 unless an end has a stated lower bound.
fn number_the_nodes(
    model: &mut Model,
    last: Id,
    term: &Term<'_>,
    ends: [Id; 2],
    place: Place,
) -> Parsed<Expression> {
    let nodes = Scope::of(model, last).whole_number(term)?;
    let block = &model.blocks[model.variables[last].block];
    if !nodes.precedes(block.variables.start) {
        return term.place.fail("this must be known before the list begins");
    }
    let mut checks = ends.iter().flat_map(|&end| &model.variables[end].checks);
    if !checks.any(|check| check.left.is_constant() && check.relation == Relation::AtMost) {
        for end in ends {
            count_from_one(model, end, &nodes, place);
        }
    }
    Ok(nodes)
}

fn count_from_one(model: &mut Model, id: Id, most: &Expression, place: Place) {
    model.variables[id].checks.extend([
        Comparison::at_most(Expression::Number(1), Expression::Variable(id), place),
        Comparison::at_most(Expression::Variable(id), most.clone(), place),
    ]);
}

/// `is_own` says that the rule is about the variable's own array or word, and not about its block.
fn add_rule(model: &mut Model, place: Place, last: Id, kind: RuleKind, is_own: bool) {
    let (index, block) = (model.rules.len(), model.variables[last].block);
    let mentioned = match &kind {
        RuleKind::Distinct(ids) => ids.clone(),
        RuleKind::Sum { term, .. } if !is_own => term.variables(),
        _ => vec![last],
    };
    for id in BTreeSet::from_iter(mentioned) {
        if model.variables[id].block == block {
            model.variables[id].rules.push(index);
        }
    }
    match is_own {
        true => model.variables[last].own_rules.push(index),
        false => model.blocks[block].rules.push(index),
    }
    model.rules.push(Rule { place, last, kind });
}
