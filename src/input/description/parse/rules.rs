//! The constraints on a whole list: sums, counts, and properties such as `distinct`.

use std::collections::BTreeSet;

use super::names::{NEVER_TOGETHER, Scope, last_read};
use super::syntax::{Property, Sign};
use super::term::{Form, Mention, Term};
use crate::input::description::comparison::{Comparison, Relation};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{Block, Ending, Model, Rule, RuleKind, Total, WHOLE};

/// Adds the rule that bounds a `sum` or a `count`. `is_upper` says on which side the bound is.
pub(super) fn add_total(
    model: &mut Model,
    subject: &Term<'_>,
    sign: Sign,
    bound: &Term<'_>,
    is_upper: bool,
) -> Parsed<()> {
    let place = subject.place;
    let lasts = last_read(model, &subject.mentions());
    if lasts.is_empty() {
        return place.fail(NEVER_TOGETHER);
    }
    for last in lasts {
        let (scope, variable) = (Scope::of(model, last), &model.variables[last]);
        let (term, is_own) = match &subject.form {
            Form::Sum(term) => (Some(scope.resolve(term)?), variable.length.is_some()),
            _ => (None, model.grid(variable.block).is_none()),
        };
        let places = term.as_ref().map_or(0, |term| term.places);
        let limit = scope.resolve(bound)?;
        let start = match is_own {
            true => variable.position.unwrap_or(last),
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
pub(super) fn add_property(
    model: &mut Model,
    last: Id,
    property: Property,
    nodes: Option<&Term<'_>>,
    names: &[Mention<'_>],
    place: Place,
) -> Parsed<()> {
    let scope = Scope::of(model, last);
    let ids = names.iter().map(|name| scope.variable(name));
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
        (Property::Sorted, _) => RuleKind::Sorted { descends: false },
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
pub(super) fn add_rule(model: &mut Model, place: Place, last: Id, kind: RuleKind, is_own: bool) {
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
