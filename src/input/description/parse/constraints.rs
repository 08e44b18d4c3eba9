//! Ties each constraint to the variables that it is about.

use super::MOST_CONSTRAINTS;
use super::names::Scope;
use super::statement::{Name, Property, Sign, Statement};
use super::term::{Form, Term};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::mistake::{Parsed, Place};
use crate::input::description::model::{Comparison, Demand, Model, Relation, Rule, Total, WHOLE};

pub(super) fn attach(model: &mut Model, statements: &[Statement<'_>]) -> Parsed<()> {
    for (name, place) in statements.iter().flat_map(Statement::names) {
        if !model.variables.iter().any(|variable| variable.name == name) {
            return Err(place.mistake(format!(
                "`{name}` is never read: it is not in the layout above `---`"
            )));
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
    // These come second, since a graph's nodes count from 1 only if nothing else is stated.
    for statement in statements {
        if let Statement::Property {
            place,
            property,
            nodes,
            names,
        } = statement
        {
            for last in readers(model, names, *place)? {
                demand(model, last, *property, nodes.as_ref(), names, *place)?;
            }
        }
    }
    Ok(())
}

/// The variables at which all of the names have just been read.
fn readers(model: &Model, names: &[Name<'_>], place: Place) -> Parsed<Vec<Id>> {
    let checks: usize = model
        .variables
        .iter()
        .map(|variable| variable.checks.len())
        .sum();
    if checks + model.rules.len() > MOST_CONSTRAINTS {
        return Err(place.mistake(format!(
            "a description may have {MOST_CONSTRAINTS} constraints at most"
        )));
    }
    let is_reader = |&id: &Id| {
        names
            .iter()
            .any(|(name, _)| *name == model.variables[id].name)
            && names
                .iter()
                .all(|(name, _)| Scope::of(model, id).find(name).is_some())
    };
    let readers: Vec<Id> = (0..model.variables.len()).filter(is_reader).collect();
    match readers.is_empty() {
        true => Err(place.mistake("these are never read together; a value can be compared only with single values before it")),
        false => Ok(readers),
    }
}

fn compare(model: &mut Model, left: &Term<'_>, sign: Sign, right: &Term<'_>) -> Parsed<()> {
    let is_total = |term: &Term<'_>| matches!(term.form, Form::Sum(_) | Form::Count { .. });
    match sign {
        Sign::AtLeast => return compare(model, right, Sign::AtMost, left),
        Sign::Greater => return compare(model, right, Sign::Less, left),
        Sign::Differs => {}
        _ if is_total(left) => return total(model, left, sign, right, true),
        _ if is_total(right) => return total(model, right, sign, left, false),
        _ => {}
    }
    let (names, place) = ([left.names(), right.names()].concat(), left.place);
    if names.is_empty() {
        return Err(place.mistake("this compares two numbers and no value"));
    }
    for last in readers(model, &names, place)? {
        let scope = Scope::of(model, last);
        let (left, right) = (scope.resolve(left)?, scope.resolve(right)?);
        let places = left.places.max(right.places);
        let (left, right) = (left.to(places), right.to(places));
        model.variables[last].checks.extend(match sign {
            Sign::Less => vec![Comparison::at_most(left.plus(1), right, place)],
            Sign::Equal => equality(left, right, place),
            Sign::Differs => vec![Comparison {
                left,
                relation: Relation::Differs,
                right,
                place,
            }],
            _ => vec![Comparison::at_most(left, right, place)],
        });
    }
    Ok(())
}

fn equality(left: Expression, right: Expression, place: Place) -> Vec<Comparison> {
    vec![
        Comparison::at_most(left.clone(), right.clone(), place),
        Comparison::at_most(right, left, place),
    ]
}

/// A `sum` or a `count`, and its bound on one side.
fn total(
    model: &mut Model,
    subject: &Term<'_>,
    sign: Sign,
    bound: &Term<'_>,
    is_upper: bool,
) -> Parsed<()> {
    let place = subject.place;
    for last in readers(model, &subject.names(), place)? {
        let scope = Scope::of(model, last);
        let variable = &model.variables[last];
        let term = match &subject.form {
            Form::Sum(term) => Some(scope.resolve(term)?),
            _ => None,
        };
        let is_own = match term {
            Some(_) => variable.length.is_some(),
            None => model.grid(variable.block).is_none(),
        };
        let (places, limit) = (
            term.as_ref().map_or(0, |term| term.places),
            scope.resolve(bound)?,
        );
        let start = if is_own {
            last
        } else {
            model.blocks[variable.block].variables.start
        };
        if !is_own && variable.block == WHOLE {
            return Err(place.mistake("this is read only once, so there is nothing to add up"));
        }
        if limit.places > places || !limit.expression.precedes(start) {
            return Err(bound.place.mistake("this must be known before the list begins, and have no more places than its values"));
        }
        let (limit, margin) = (limit.to(places), i128::from(sign == Sign::Less));
        let [least, most] = [Span::ANY.least, Span::ANY.most].map(Expression::Number);
        let total = match sign {
            Sign::Equal => Total {
                least: limit.clone(),
                most: limit,
            },
            _ if is_upper => Total {
                least,
                most: limit.plus(-margin),
            },
            _ => Total {
                least: limit.plus(margin),
                most,
            },
        };
        let demand = match (term, &subject.form) {
            (Some(term), _) => Demand::Sum {
                term: term.expression,
                total,
            },
            (None, &Form::Count { symbol, .. }) if can_count(model, last, symbol) => {
                Demand::Count { symbol, total }
            }
            _ => {
                return Err(place.mistake(
                    "`count` takes an array and a number, or a word such as `[.#S]{w}` and one of its letters in quotation marks",
                ));
            }
        };
        add(
            model,
            Rule {
                place,
                last,
                demand,
            },
            is_own,
        );
    }
    Ok(())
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

fn demand(
    model: &mut Model,
    last: Id,
    property: Property,
    nodes: Option<&Term<'_>>,
    names: &[Name<'_>],
    place: Place,
) -> Parsed<()> {
    let scope = Scope::of(model, last);
    let ids = (names
        .iter()
        .map(|&(name, place)| scope.variable(name, place)))
    .collect::<Parsed<Vec<Id>>>()?;
    let (block, is_own) = (
        model.variables[last].block,
        model.variables[last].length.is_some(),
    );
    let is_in_the_list = |&id: &Id| id == last || !is_own && model.variables[id].block == block;
    if !is_own && block == WHOLE || !ids.iter().all(is_in_the_list) {
        return Err(
            place.mistake("this is about a list: one array, or fields that are repeated together")
        );
    }
    let is_unfit = |&id: &Id| match property {
        Property::Distinct => false,
        Property::Sorted => model.variables[id].pattern().is_some(),
        _ => model.variables[id].pattern().is_some() || model.variables[id].places() > 0,
    };
    if ids.iter().any(is_unfit) {
        return Err(place.mistake("this is about whole numbers"));
    }
    let length = model.list_length(last).clone();
    if property == Property::Permutation
        && !is_own
        && (model.blocks[block].is_choice
            || length
                .variables()
                .iter()
                .any(|&id| model.variables[id].is_hidden))
    {
        return Err(place.mistake("the length of a permutation must be known before it begins"));
    }
    let ends = [ids[0], ids[ids.len() - 1]];
    let demand = match (property, nodes) {
        (_, Some(term)) => {
            let nodes = scope.whole_number(term)?;
            if !nodes.precedes(model.blocks[block].variables.start) {
                return Err(term
                    .place
                    .mistake("this must be known before the list begins"));
            }
            let is_bounded =
                |check: &Comparison| check.left.precedes(0) && check.relation == Relation::AtMost;
            if !ends
                .iter()
                .any(|&end| model.variables[end].checks.iter().any(is_bounded))
            {
                ends.iter()
                    .for_each(|&end| count_from_one(model, end, &nodes, place));
            }
            Demand::Connected {
                nodes,
                ends,
                is_tree: property == Property::Tree,
            }
        }
        (Property::Simple, _) => Demand::Simple(ends),
        (Property::Sorted, _) => Demand::Sorted,
        _ => Demand::Distinct(ids),
    };
    if property == Property::Permutation {
        count_from_one(model, last, &length, place);
    }
    add(
        model,
        Rule {
            place,
            last,
            demand,
        },
        is_own,
    );
    Ok(())
}

fn count_from_one(model: &mut Model, id: Id, most: &Expression, place: Place) {
    model.variables[id].checks.extend([
        Comparison::at_most(Expression::Number(1), Expression::Variable(id), place),
        Comparison::at_most(Expression::Variable(id), most.clone(), place),
    ]);
}

/// `is_own` if the list is the variable's own array or word, and not its block.
fn add(model: &mut Model, rule: Rule, is_own: bool) {
    let (index, block) = (model.rules.len(), model.variables[rule.last].block);
    let mut mentioned = match &rule.demand {
        Demand::Distinct(ids) => ids.clone(),
        Demand::Sum { term, .. } if !is_own => term.variables(),
        _ => vec![rule.last],
    };
    mentioned.sort_unstable();
    mentioned.dedup();
    for id in mentioned {
        if model.variables[id].block == block {
            model.variables[id].rules.push(index);
        }
    }
    match is_own {
        true => model.variables[rule.last].own_rules.push(index),
        false => model.blocks[block].rules.push(index),
    }
    model.rules.push(rule);
}
