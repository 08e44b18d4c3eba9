//! Works out what each value must meet, so that one drawn early never leaves a later one without a
//! choice. Variables are eliminated from the last to the first: `l <= r` and `r <= n` give `l <= n`.

use super::comparison::{Comparison, Relation};
use super::error::{ParseError, Parsed, Place};
use super::expression::{Expression, Id, Operator, Span};
use super::implied;
use super::model::{Limits, Model, Variable};

/// Beyond this a value counts as having no bound.
const LARGEST_BOUND: i128 = 10_i128.pow(30);

/// Elimination can square the number and double the size of comparisons at each step. Leaving some
/// out only means that a case must be drawn again now and then.
const MOST_DERIVED: usize = 2000;
const MOST_TERMS: usize = 24;

pub(super) fn derive(model: &mut Model) -> Parsed<()> {
    let stated = model.variables.iter().flat_map(|variable| &variable.checks);
    let certain = stated.filter(|check| !check.is_conditional()).cloned();
    let mut facts: Vec<Comparison> = certain.chain(implied::by_layout(model)).collect();
    // The first pass tells which lists cannot be empty, and how much room their values have.
    eliminate(model, &facts)?;
    facts.extend(implied::by_rules(model));
    eliminate(model, &facts)?;
    for variable in &mut model.variables {
        require_bounds(variable)?;
        let checks = variable.checks.iter();
        let conditional = checks.filter(|check| check.is_conditional());
        variable.limits.others.extend(conditional.cloned());
        // The span now holds the constant bounds.
        for bounds in [&mut variable.limits.least, &mut variable.limits.most] {
            bounds.retain(|(bound, _)| !bound.is_constant());
        }
    }
    Ok(())
}

fn require_bounds(variable: &Variable) -> Parsed<()> {
    let Variable {
        name, span, place, ..
    } = variable;
    let lacking = match (span.least < -LARGEST_BOUND, span.most > LARGEST_BOUND) {
        _ if !variable.is_chosen() => return Ok(()),
        (true, true) => "bounds",
        (true, false) => "lower bound",
        (false, true) => "upper bound",
        (false, false) => return Ok(()),
    };
    let example = match variable.pattern() {
        Some(_) => format!("`len({name}) <= 100`"),
        None => format!("`1 <= {name} <= 100`, or a pattern such as `{name} ~ [a-z]{{1,10}}`"),
    };
    place.fail(format!(
        "`{name}` has no {lacking} within 10^30; add a line such as {example}"
    ))
}

/// Sets each variable's limits and span from the facts.
fn eliminate(model: &mut Model, facts: &[Comparison]) -> Parsed<()> {
    let mut eliminator = Eliminator {
        limits: model.variables.iter().map(|_| Limits::default()).collect(),
        derived: 0,
        model,
    };
    for fact in facts {
        eliminator.add(fact.clone(), None)?;
    }
    for id in (0..model.variables.len()).rev() {
        eliminator.eliminate(id)?;
    }
    let limits = eliminator.limits;
    for (variable, limits) in model.variables.iter_mut().zip(limits) {
        variable.limits = limits;
    }
    // A product such as `n * m <= 100` narrows each factor by what is known of the other.
    for _ in 0..3 {
        for id in 0..model.variables.len() {
            model.variables[id].span = span(model, id)?;
        }
    }
    Ok(())
}

fn span(model: &Model, id: Id) -> Parsed<Span> {
    let variable = &model.variables[id];
    let mut span = variable.span;
    // A list that is always empty has no position.
    if let Some((first, last)) = variable.range() {
        return Ok(Span::new(first, model.span(last).most.max(first)).within(Span::ANY));
    }
    let require_a_value = |span: Span, place| match span.is_empty() {
        true => Err(contradiction(model, Some(id), place)),
        false => Ok(()),
    };
    for (least, place) in &variable.limits.least {
        span.least = span.least.max(model.span(least).least);
        require_a_value(span, *place)?;
    }
    for (most, place) in &variable.limits.most {
        span.most = span.most.min(model.span(most).most);
        require_a_value(span, *place)?;
    }
    for other in &variable.limits.others {
        span = span.narrowed(|part| {
            other.may_hold(&|own| match own == id {
                true => part,
                false => model.variables[own].span,
            })
        });
        require_a_value(span, other.place)?;
    }
    Ok(span)
}

fn contradiction(model: &Model, id: Option<Id>, place: Place) -> ParseError {
    place.error(match id {
        Some(id) => format!(
            "the constraints cannot all hold: with this one, no value is left for `{}`",
            model.variables[id].name
        ),
        None => "the constraints cannot all hold: this asks for the impossible".to_owned(),
    })
}

struct Eliminator<'a> {
    model: &'a Model,
    limits: Vec<Limits>,
    /// How many comparisons elimination has made so far.
    derived: usize,
}

impl Eliminator<'_> {
    /// Requires of the earlier variables that each lower bound of `id` is at most each upper one.
    fn eliminate(&mut self, id: Id) -> Parsed<()> {
        let (leasts, mosts) = (self.limits[id].least.clone(), self.limits[id].most.clone());
        if let Some((first, last)) = self.model.variables[id].range() {
            return self.require_of_all_positions(id, first, last);
        }
        let unequal = self.unequal(id);
        for (least, one) in &leasts {
            for (most, other) in &mosts {
                if self.derived == MOST_DERIVED || least.terms() + most.terms() > MOST_TERMS {
                    continue;
                }
                self.derived += 1;
                // Two values that differ within the same bounds need room for both.
                let is_shared = |&earlier: &Id| self.limits[earlier].include(least, most);
                let least = match unequal.iter().any(is_shared) {
                    true => least.clone().plus(1),
                    false => least.clone(),
                };
                let place = if one.line > other.line { *one } else { *other };
                self.add(Comparison::at_most(least, most.clone(), place), Some(id))?;
            }
        }
        Ok(())
    }

    /// A position is not chosen, so its bounds must hold from the first item to the last.
    fn require_of_all_positions(&mut self, id: Id, first: i128, last: &Expression) -> Parsed<()> {
        let Limits { least, most, .. } = &self.limits[id];
        let from_the_first = least.iter().map(|(least, place)| {
            Comparison::at_most(least.clone(), Expression::Number(first), *place)
        });
        let to_the_last = (most.iter().filter(|(most, _)| most != last))
            .map(|(most, place)| Comparison::at_most(last.clone(), most.clone(), *place));
        let facts: Vec<Comparison> = from_the_first.chain(to_the_last).collect();
        (facts.into_iter()).try_for_each(|fact| self.add(fact, Some(id)))
    }

    /// Adds a comparison to the limits of the last of its variables. `source` is the variable whose
    /// elimination gave it, if any.
    fn add(&mut self, comparison: Comparison, source: Option<Id>) -> Parsed<()> {
        if let Some(parts) = split(&comparison) {
            return parts
                .into_iter()
                .try_for_each(|part| self.add(part, source));
        }
        let Comparison {
            left,
            right,
            place,
            relation,
            ..
        } = &comparison;
        let mut ids = comparison.variables();
        let Some(last) = ids.pop() else {
            return match comparison.may_hold(&|_| Span::ANY) {
                true => Ok(()),
                false => Err(contradiction(self.model, source, *place)),
            };
        };
        if source.is_some_and(|source| !self.is_sure_to_follow(source, last)) {
            return Ok(());
        }
        let solved =
            (*relation == Relation::AtMost).then(|| solve(left.clone(), right.clone(), last));
        let (bounds, bound) = match solved.flatten() {
            Some(Solved::Least(bound)) => (&mut self.limits[last].least, bound),
            Some(Solved::Most(bound)) => (&mut self.limits[last].most, bound),
            None => {
                ids.retain(|&earlier| self.is_sure_to_follow(last, earlier));
                for id in ids.into_iter().chain([last]) {
                    self.limits[id].others.push(comparison.clone());
                }
                return Ok(());
            }
        };
        if !bounds.iter().any(|(known, _)| *known == bound) {
            bounds.push((bound, *place));
        }
        Ok(())
    }

    /// The earlier variables that `id` must differ from.
    fn unequal(&self, id: Id) -> Vec<Id> {
        let earlier = |other: &Comparison| match (&other.left, other.relation, &other.right) {
            (&Expression::Variable(one), Relation::Differs, &Expression::Variable(other)) => {
                Some(one.min(other)).filter(|&earlier| earlier < id)
            }
            _ => None,
        };
        self.limits[id].others.iter().filter_map(earlier).collect()
    }

    /// Whether `later` is read whenever `earlier` is. A value in a list that may be empty asks
    /// nothing of those before the list.
    fn is_sure_to_follow(&self, later: Id, earlier: Id) -> bool {
        let model = self.model;
        let recalls = &model.variables[later].links.recalls;
        if recalls.iter().any(|recall| recall.into == earlier)
            || model.variables[later].position == Some(earlier)
        {
            return true;
        }
        let (later, earlier) = (&model.variables[later], &model.variables[earlier]);
        let is_never_empty = |length| model.span(length).least > 0;
        let mut between = (model.outwards(later.block))
            .take_while(|&block| block != earlier.block)
            .map(|block| &model.blocks[block]);
        later.length.as_ref().is_none_or(is_never_empty)
            && between.all(|block| !block.is_choice && is_never_empty(&block.count))
    }
}

/// Splits `a <= min(b, c)` or `max(a, b) <= c` into two comparisons.
fn split(comparison: &Comparison) -> Option<[Comparison; 2]> {
    use Expression::Apply;
    let at_most = |left: &Expression, right: &Expression| {
        Comparison::at_most(left.clone(), right.clone(), comparison.place)
    };
    match (&comparison.left, &comparison.right) {
        _ if comparison.relation != Relation::AtMost => None,
        (left, Apply(Operator::Min, one, other)) if left.terms() <= MOST_TERMS => {
            Some([at_most(left, one), at_most(left, other)])
        }
        (Apply(Operator::Max, one, other), right) if right.terms() <= MOST_TERMS => {
            Some([at_most(one, right), at_most(other, right)])
        }
        _ => None,
    }
}

enum Solved {
    Least(Expression),
    Most(Expression),
}

/// Turns `left <= right` into a bound of `id`, if moving terms across will do that.
fn solve(left: Expression, right: Expression, id: Id) -> Option<Solved> {
    use Expression::Apply;
    use Operator::{Add, Subtract};
    match (left.mentions(id), right.mentions(id)) {
        (true, false) => match left {
            Expression::Variable(_) => Some(Solved::Most(right)),
            Apply(Add, a, b) if a.mentions(id) => solve(*a, right.with(Subtract, *b), id),
            Apply(Add, a, b) => solve(*b, right.with(Subtract, *a), id),
            Apply(Subtract, a, b) if a.mentions(id) => solve(*a, right.with(Add, *b), id),
            Apply(Subtract, a, b) => solve(a.with(Subtract, right), *b, id),
            _ => None,
        },
        (false, true) => match right {
            Expression::Variable(_) => Some(Solved::Least(left)),
            Apply(Add, a, b) if a.mentions(id) => solve(left.with(Subtract, *b), *a, id),
            Apply(Add, a, b) => solve(left.with(Subtract, *a), *b, id),
            Apply(Subtract, a, b) if a.mentions(id) => solve(left.with(Add, *b), *a, id),
            Apply(Subtract, a, b) => solve(*b, a.with(Subtract, left), id),
            _ => None,
        },
        _ => None,
    }
}
