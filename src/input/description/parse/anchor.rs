//! Works out which item each subscript of a comparison means, seen from the item that is read last.
//!
//! In `r_i < l_{i+1}` that item, the *anchor*, is `l`. So `i` is its position less one, and `r_i`
//! must be recalled from the round before, unless there is none.

use super::names::{Bindings, Scope};
use super::term::{Form, Mention, Term};
use crate::input::description::comparison::Comparison;
use crate::input::description::error::Place;
use crate::input::description::expression::{Expression, Id, Operator};
use crate::input::description::model::{Model, Source};

/// A subscript such as `i` or `i + 1`: the name of a position, and what is added to it.
pub(super) fn as_position<'a>(model: &Model, subscript: &Term<'a>) -> Option<(&'a str, i128)> {
    let (name, offset) = match &subscript.form {
        Form::Name(of) => (of.name, 0),
        Form::Apply(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            let (Form::Name(of), &Form::Number { digits, places: 0 }) = (&left.form, &right.form)
            else {
                return None;
            };
            (
                of.name,
                operator.apply(0, i32::try_from(digits).ok()?.into())?,
            )
        }
        _ => return None,
    };
    let is_read = model.variables.iter().any(|variable| variable.name == name);
    (["i", "j"].contains(&name) || !is_read).then_some((name, offset))
}

/// Where the value of a mention is found.
pub(super) enum Item {
    /// It is the variable's latest value.
    Latest(Id),
    /// It has the anchor's position in an earlier list of the same length.
    Parallel(Id, Expression),
    /// It is the one that is kept under this key.
    Elsewhere(Id, Expression),
}

pub(super) struct Anchor<'m, 'a> {
    model: &'m Model,
    id: Id,
    place: Place,
    /// The anchor's positions, from the innermost outwards.
    own: Vec<Id>,
    /// Each name of a position, with the position that it stands for and the offset from that.
    names: Vec<(&'a str, Id, i128)>,
    /// Where the comparison does not apply.
    pub unless: Vec<Comparison>,
    /// How many items back the comparison reaches in the anchor's innermost list.
    pub reach: i128,
    /// Whether it compares a cell of a grid with its mirror image.
    pub is_mirrored: bool,
}

impl<'m, 'a> Anchor<'m, 'a> {
    /// `None` if the mention's subscripts do not fit the variable.
    pub fn new(model: &'m Model, id: Id, mention: &Mention<'a>) -> Option<Self> {
        let mut anchor = Self {
            model,
            id,
            place: mention.place,
            own: model.positions(id),
            names: Vec::new(),
            unless: Vec::new(),
            reach: 0,
            is_mirrored: false,
        };
        for (depth, subscript) in mention.subscripts.iter().rev().enumerate() {
            let position = *anchor.own.get(depth)?;
            match as_position(model, subscript) {
                Some((name, offset)) if anchor.named(name).is_none() => {
                    anchor.names.push((name, position, -offset));
                }
                // One item is meant, as in `a_1` and `a_{i,i}`.
                _ => {
                    let (position, index) =
                        (Expression::Variable(position), anchor.index(subscript)?);
                    (anchor.unless).push(Comparison::differs(position, index, anchor.place));
                }
            }
        }
        Some(anchor)
    }

    pub fn bindings(&self) -> Bindings<'a> {
        let position = |&(name, position, offset): &(&'a str, Id, i128)| {
            (name, Expression::Variable(position).plus(offset))
        };
        Bindings {
            positions: self.names.iter().map(position).collect(),
            items: Vec::new(),
        }
    }

    fn named(&self, name: &str) -> Option<(Id, i128)> {
        let &(_, position, offset) = self.names.iter().find(|(known, ..)| *known == name)?;
        Some((position, offset))
    }

    /// The anchor's position that a subscript follows, and its offset from that.
    fn relative(&self, subscript: &Term<'_>) -> Option<(Id, i128)> {
        let (name, offset) = as_position(self.model, subscript)?;
        let (position, own_offset) = self.named(name)?;
        Some((position, offset + own_offset))
    }

    fn index(&self, subscript: &Term<'_>) -> Option<Expression> {
        if as_position(self.model, subscript).is_some() {
            let (position, offset) = self.relative(subscript)?;
            return Some(Expression::Variable(position).plus(offset));
        }
        let scope = Scope {
            bindings: &self.bindings(),
            ..Scope::of(self.model, self.id)
        };
        scope.whole_number(subscript).ok()
    }

    /// `None` if the item is not known when the anchor is read.
    pub fn item(&mut self, mention: &Mention<'_>) -> Option<Item> {
        let (model, visible) = (
            self.model,
            Scope::of(self.model, self.id).find(mention.name),
        );
        if let (Some(id), []) = (visible, &mention.subscripts[..]) {
            return Some(Item::Latest(id));
        }
        let is_named = |&id: &Id| {
            let variable = &model.variables[id];
            variable.name == mention.name && variable.source == Source::Input
        };
        let named = (0..model.variables.len()).filter(is_named);
        let id = visible.or(named.min_by_key(|id| id.abs_diff(self.id)))?;
        let positions = model.positions(id);
        if mention.subscripts.len() > positions.len().min(2) {
            return None;
        }
        let item = match positions.first().is_some_and(|own| self.own.contains(own)) {
            true => self.in_the_same_list(id, &positions, mention)?,
            false if id < self.id => self.in_an_earlier_list(id, &positions, mention)?,
            false => return None,
        };
        match item {
            Item::Latest(_) => visible.map(Item::Latest),
            // A line of `one of` is not in every round.
            _ if model.blocks[model.variables[id].block].is_choice => None,
            item => Some(item),
        }
    }

    fn in_the_same_list(
        &mut self,
        id: Id,
        positions: &[Id],
        mention: &Mention<'_>,
    ) -> Option<Item> {
        let subscripts = mention.subscripts.iter().rev();
        let relative: Vec<(Id, i128)> =
            (subscripts.map(|subscript| self.relative(subscript))).collect::<Option<_>>()?;
        let mut indices: Vec<Expression> = positions
            .iter()
            .copied()
            .map(Expression::Variable)
            .collect();
        if let ([inner, outer, ..], true) = (positions, id == self.id)
            && relative == [(*outer, 0), (*inner, 0)]
        {
            // The mirror image of a cell has been read if the cell is below the diagonal.
            let [inner, outer] = [*inner, *outer].map(Expression::Variable);
            (self.unless).push(Comparison::at_most(outer, inner, self.place));
            self.is_mirrored = true;
            indices.swap(0, 1);
            return Some(Item::Elsewhere(id, key(indices)));
        }
        if (relative.iter().zip(positions)).any(|((used, _), own)| used != own) {
            return None;
        }
        match relative.iter().rev().find(|(_, offset)| *offset != 0) {
            None => return Some(Item::Latest(id)),
            Some((_, 1..)) => return None,
            Some(_) => {}
        }
        for (index, &(position, offset)) in indices.iter_mut().zip(&relative) {
            *index = Expression::Variable(position).plus(offset);
            let [too_early, too_late] = self.outside(position, index.clone())?;
            self.unless.extend((offset < 0).then_some(too_early));
            self.unless.extend((offset > 0).then_some(too_late));
        }
        self.reach = self.reach.max(-relative[0].1);
        Some(Item::Elsewhere(id, key(indices)))
    }

    fn in_an_earlier_list(
        &mut self,
        id: Id,
        positions: &[Id],
        mention: &Mention<'_>,
    ) -> Option<Item> {
        let range = |position: Id| self.model.variables[position].range();
        let (mut indices, mut is_parallel) = (Vec::new(), true);
        for (depth, &position) in positions.iter().enumerate() {
            let index = match mention.subscripts.iter().rev().nth(depth) {
                Some(subscript) => self.index(subscript)?,
                None if self.own.contains(&position) => Expression::Variable(position),
                None if mention.subscripts.is_empty() && depth < 2 => {
                    let &own =
                        (self.own.get(depth)).filter(|&&own| range(own) == range(position))?;
                    Expression::Variable(own)
                }
                None => return None,
            };
            match index {
                Expression::Variable(own) if own == position => {}
                // The list that holds both is not complete yet.
                _ if self.own.contains(&position) => return None,
                Expression::Variable(own) if range(own) == range(position) => {}
                _ => {
                    is_parallel = false;
                    self.unless.extend(self.outside(position, index.clone())?);
                }
            }
            indices.push(index);
        }
        Some(match is_parallel {
            true => Item::Parallel(id, key(indices)),
            false => Item::Elsewhere(id, key(indices)),
        })
    }

    /// That an index is before a list's first item, and that it is after the last.
    fn outside(&self, position: Id, index: Expression) -> Option<[Comparison; 2]> {
        let (first, last) = self.model.variables[position].range()?;
        Some([
            Comparison::at_most(index.clone(), Expression::Number(first - 1), self.place),
            Comparison::at_most(last.clone().plus(1), index, self.place),
        ])
    }
}

/// One number for an item's innermost two indices. Lists further out are never mixed.
pub(super) fn key(indices: Vec<Expression>) -> Expression {
    let mut indices = indices.into_iter();
    let inner = indices.next().unwrap_or(Expression::Number(0));
    indices.take(1).fold(inner, |inner, outer| {
        let shifted = outer.with(Operator::Multiply, Expression::Number(1 << 40));
        inner.with(Operator::Add, shifted)
    })
}
