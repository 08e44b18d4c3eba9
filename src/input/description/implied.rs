//! The comparisons that go without saying, such as that a connected graph has `n - 1` edges at least.

use super::comparison::Comparison;
use super::expression::Expression::{self, Number};
use super::expression::Operator::{Divide, Max, Min, Multiply, Subtract};
use super::expression::{Id, Span};
use super::model::{Kind, Model, Rule, RuleKind};
use super::pattern::Pattern;

pub(super) fn by_layout(model: &Model) -> Vec<Comparison> {
    let mut facts = Vec::new();
    let mut at_most = |left, right, place| facts.push(Comparison::at_most(left, right, place));
    for (id, variable) in model.variables.iter().enumerate() {
        if let Some((first, last)) = variable.range() {
            at_most(Number(first), Expression::Variable(id), variable.place);
            at_most(Expression::Variable(id), last.clone(), variable.place);
        }
    }
    for block in &model.blocks {
        at_most(Number(0), block.count.clone(), block.place);
        for line in block.lines() {
            for id in line.variables() {
                let variable = &model.variables[id];
                if let Some(length) = &variable.length {
                    at_most(Number(0), length.clone(), variable.place);
                }
                let Kind::Word { pattern, place } = &variable.kind else {
                    continue;
                };
                // An empty word can be seen only as an empty line.
                let is_alone = line.fields.len() == 1 && variable.length.is_none();
                let ([least, most], word) = (pattern.lengths(), Expression::Variable(id));
                at_most(Number((!is_alone).into()), word.clone(), *place);
                at_most(least, word.clone(), *place);
                at_most(word, most, *place);
            }
        }
    }
    facts
}

/// The comparisons that rules imply. They need the limits from the stated comparisons.
pub(super) fn by_rules(model: &Model) -> Vec<Comparison> {
    let rules = model.rules.iter();
    rules.flat_map(|rule| by_rule(model, rule)).collect()
}

fn by_rule(model: &Model, rule: &Rule) -> Vec<Comparison> {
    let (variable, place) = (&model.variables[rule.last], rule.place);
    let block = &model.blocks[variable.block];
    let start = model.list_start(rule.last);
    let is_whole_list = variable.length.is_some() || !block.is_choice;
    let length = model.list_length(rule.last).clone();
    let at_most = |left, right| Comparison::at_most(left, right, place);
    let mut facts = Vec::new();
    match &rule.kind {
        RuleKind::Distinct(ids) if is_whole_list => {
            let choices = ids.iter().map(|&id| choices(model, id, start));
            let tuples = choices.fold(Number(1), |all, own| own.with(Multiply, all));
            facts.push(at_most(length, tuples));
        }
        &RuleKind::Simple(ends) => {
            let [left, right] = ends.map(Expression::Variable);
            facts.push(Comparison::differs(left, right, place));
            let [[a, b], [c, d]] = ends.map(|end| bounds_before(model, end, start));
            let nodes = b.with(Max, d).with(Subtract, a.with(Min, c)).plus(1);
            let ordered_pairs = nodes.clone().plus(-1).with(Multiply, nodes);
            let pairs = ordered_pairs.with(Divide, Number(2));
            facts.extend(is_whole_list.then(|| at_most(length, pairs)));
        }
        RuleKind::Connected { nodes, is_tree, .. } => {
            let edges = nodes.clone().plus(-1);
            if *is_tree && is_whole_list {
                facts.push(at_most(length.clone(), edges.clone()));
            }
            facts.push(at_most(edges, length));
        }
        RuleKind::Sum { term, total } => {
            let each = model.span(term).within(Span::ANY);
            let sum_of_all = |each| length.clone().with(Multiply, Number(each));
            if total.most != Number(Span::ANY.most) && each.least >= 0 {
                facts.push(at_most(term.clone(), total.most.clone()));
                if is_whole_list {
                    facts.push(at_most(sum_of_all(each.least), total.most.clone()));
                }
            }
            if total.least != Number(Span::ANY.least) && is_whole_list {
                facts.push(at_most(total.least.clone(), sum_of_all(each.most)));
            }
        }
        RuleKind::Count { total, .. } => {
            let cells = match (model.grid(variable.block), &variable.length) {
                (Some((_, width)), _) => block.count.clone().with(Multiply, width.clone()),
                (None, Some(length)) => length.clone(),
                (None, None) => Expression::Variable(rule.last),
            };
            facts.push(at_most(total.least.clone(), cells));
        }
        RuleKind::Distinct(_) | RuleKind::Sorted { .. } => {}
    }
    facts
}

/// How many values the variable can take, as far as that is known before `start` is read.
fn choices(model: &Model, id: Id, start: Id) -> Expression {
    let [least, most] = bounds_before(model, id, start);
    let variable = &model.variables[id];
    match variable.pattern().map(Pattern::alphabet) {
        None => most.with(Subtract, least).plus(1),
        Some(Some(letters)) if variable.span.most < 128 => {
            let of_length = |length| (letters.len() as i128).saturating_pow(length as u32);
            let words = (variable.span.least..=variable.span.most).map(of_length);
            Number(words.fold(0, i128::saturating_add))
        }
        Some(_) => Number(Span::ANY.most),
    }
}

fn bounds_before(model: &Model, id: Id, start: Id) -> [Expression; 2] {
    /// A variable seldom has more than two bounds a side, and each makes the expression deeper.
    const MOST_BOUNDS: usize = 4;
    let variable = &model.variables[id];
    let is_recalled = |id: Id| model.variables[id].links.key.is_some();
    let sides = [
        (&variable.limits.least, variable.span.least, Max),
        (&variable.limits.most, variable.span.most, Min),
    ];
    sides.map(|(bounds, fixed, tighter)| {
        let known = (bounds.iter().map(|(bound, _)| bound))
            .filter(|bound| bound.precedes(start) && !bound.is_constant())
            .filter(|bound| !bound.variables().into_iter().any(is_recalled));
        known
            .take(MOST_BOUNDS)
            .fold(Number(fixed), |all, bound| all.with(tighter, bound.clone()))
    })
}
