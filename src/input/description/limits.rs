//! Works out what each value must meet, so that one drawn early never leaves a later one without a
//! choice. Variables are eliminated from the last to the first: `l <= r` and `r <= n` give `l <= n`.

use super::expression::{Expression, Id, Operator, Span};
use super::implied;
use super::mistake::{Mistake, Parsed, Place};
use super::model::{Comparison, Limits, Model, Relation};

/// Beyond this a value counts as having no bound.
const LARGEST_BOUND: i128 = 10_i128.pow(30);

/// Elimination can square the number and double the size of comparisons at each step. Leaving some
/// out only means that a case must be drawn again now and then.
const MOST_DERIVED: usize = 2000;
const MOST_TERMS: usize = 24;

pub(super) fn derive(model: &mut Model) -> Parsed<()> {
    let stated = model
        .variables
        .iter()
        .flat_map(|variable| variable.checks.clone());
    let mut facts: Vec<Comparison> = stated.chain(implied::by_layout(model)).collect();
    // The first pass tells which lists cannot be empty, and how much room their values have.
    eliminate(model, &facts)?;
    facts.extend(implied::by_rules(model));
    eliminate(model, &facts)?;
    for variable in &mut model.variables {
        let name = &variable.name;
        let example = match variable.pattern() {
            Some(_) => format!("`len({name}) <= 100`"),
            None => format!("`1 <= {name} <= 100`, or a pattern such as `{name} ~ [a-z]{{1,10}}`"),
        };
        let lacking = match (
            variable.span.least < -LARGEST_BOUND,
            variable.span.most > LARGEST_BOUND,
        ) {
            (true, true) => Some("bounds"),
            (true, false) => Some("lower bound"),
            (false, true) => Some("upper bound"),
            (false, false) => None,
        };
        if let Some(lacking) = lacking {
            return Err(variable.place.mistake(format!(
                "`{name}` has no {lacking} within 10^30; add a line such as {example}"
            )));
        }
        // The span says as much.
        variable
            .limits
            .least
            .retain(|(bound, _)| !bound.precedes(0));
        variable.limits.most.retain(|(bound, _)| !bound.precedes(0));
    }
    Ok(())
}

fn eliminate(model: &mut Model, facts: &[Comparison]) -> Parsed<()> {
    let mut solver = Solver {
        limits: model.variables.iter().map(|_| Limits::default()).collect(),
        model,
    };
    for fact in facts {
        solver.file(fact.clone(), None)?;
    }
    let mut derived = 0;
    for id in (0..solver.limits.len()).rev() {
        let (leasts, mosts) = (
            solver.limits[id].least.clone(),
            solver.limits[id].most.clone(),
        );
        let rivals = solver.rivals(id);
        for (least, one) in &leasts {
            for (most, other) in &mosts {
                if derived < MOST_DERIVED && least.terms() + most.terms() <= MOST_TERMS {
                    derived += 1;
                    // Two values that differ within the same bounds need room for both.
                    let is_shared = |&rival: &Id| solver.limits[rival].include(least, most);
                    let least = match rivals.iter().any(is_shared) {
                        true => least.clone().plus(1),
                        false => least.clone(),
                    };
                    let place = if one.line > other.line { *one } else { *other };
                    solver.file(Comparison::at_most(least, most.clone(), place), Some(id))?;
                }
            }
        }
    }
    let limits = solver.limits;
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
    let checked = |span: Span, place| match span.is_empty() {
        true => Err(contradiction(model, Some(id), place)),
        false => Ok(span),
    };
    for (least, place) in &variable.limits.least {
        span = checked(
            Span::new(span.least.max(model.span(least).least), span.most),
            *place,
        )?;
    }
    for (most, place) in &variable.limits.most {
        span = checked(
            Span::new(span.least, span.most.min(model.span(most).most)),
            *place,
        )?;
    }
    for other in &variable.limits.others {
        let may_hold = |part| {
            other.may_hold(&|own| {
                if own == id {
                    part
                } else {
                    model.variables[own].span
                }
            })
        };
        span = checked(span.narrowed(may_hold), other.place)?;
    }
    Ok(span)
}

fn contradiction(model: &Model, id: Option<Id>, place: Place) -> Mistake {
    place.mistake(match id {
        Some(id) => format!(
            "the constraints cannot all hold: with this one, no value is left for `{}`",
            model.variables[id].name
        ),
        None => "the constraints cannot all hold: this asks for the impossible".to_owned(),
    })
}

struct Solver<'a> {
    model: &'a Model,
    limits: Vec<Limits>,
}

impl Solver<'_> {
    /// Enters it with the last of its variables. `source` is the variable that needs it to hold.
    fn file(&mut self, comparison: Comparison, source: Option<Id>) -> Parsed<()> {
        let Comparison {
            left,
            right,
            place,
            relation,
        } = &comparison;
        let mut both = |pairs: [(&Expression, &Expression); 2]| {
            (pairs.into_iter()).try_for_each(|(left, right)| {
                self.file(
                    Comparison::at_most(left.clone(), right.clone(), *place),
                    source,
                )
            })
        };
        match (left, relation, right) {
            (_, Relation::AtMost, Expression::Apply(Operator::Min, one, other))
                if left.terms() <= MOST_TERMS =>
            {
                return both([(left, one), (left, other)]);
            }
            (Expression::Apply(Operator::Max, one, other), Relation::AtMost, _)
                if right.terms() <= MOST_TERMS =>
            {
                return both([(one, right), (other, right)]);
            }
            _ => {}
        }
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

    /// The earlier variables that it must differ from.
    fn rivals(&self, id: Id) -> Vec<Id> {
        let rival = |comparison: &Comparison| match *comparison {
            Comparison {
                left: Expression::Variable(one),
                relation: Relation::Differs,
                right: Expression::Variable(other),
                ..
            } => Some(one.min(other)).filter(|&rival| rival < id),
            _ => None,
        };
        self.limits[id].others.iter().filter_map(rival).collect()
    }

    /// A value in a list that may be empty asks nothing of those before the list.
    fn is_sure_to_follow(&self, later: Id, earlier: Id) -> bool {
        let model = self.model;
        let (later, earlier) = (&model.variables[later], &model.variables[earlier]);
        let is_never_empty = |length| model.span(length).least > 0;
        let mut between = (model.outwards(later.block))
            .take_while(|&block| block != earlier.block)
            .map(|block| &model.blocks[block]);
        later.length.as_ref().is_none_or(is_never_empty)
            && between.all(|block| !block.is_choice && is_never_empty(&block.count))
    }
}

enum Solved {
    Least(Expression),
    Most(Expression),
}

/// Turns `left <= right` into a bound of `id`, if moving terms across will do that.
fn solve(left: Expression, right: Expression, id: Id) -> Option<Solved> {
    use Expression::{Apply, Variable};
    use Operator::{Add, Subtract};
    match (left.mentions(id), right.mentions(id)) {
        (true, false) => match left {
            Variable(_) => Some(Solved::Most(right)),
            Apply(Add, a, b) if a.mentions(id) => solve(*a, right.with(Subtract, *b), id),
            Apply(Add, a, b) => solve(*b, right.with(Subtract, *a), id),
            Apply(Subtract, a, b) if a.mentions(id) => solve(*a, right.with(Add, *b), id),
            Apply(Subtract, a, b) => solve(a.with(Subtract, right), *b, id),
            _ => None,
        },
        (false, true) => match right {
            Variable(_) => Some(Solved::Least(left)),
            Apply(Add, a, b) if a.mentions(id) => solve(left.with(Subtract, *b), *a, id),
            Apply(Add, a, b) => solve(left.with(Subtract, *a), *b, id),
            Apply(Subtract, a, b) if a.mentions(id) => solve(left.with(Add, *b), *a, id),
            Apply(Subtract, a, b) => solve(*b, a.with(Subtract, left), id),
            _ => None,
        },
        _ => None,
    }
}
