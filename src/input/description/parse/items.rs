//! Comparisons that have subscripts or a condition, or that are about two lists.

use super::anchor::{Anchor, Item, as_position, key};
use super::names::{Bindings, NEVER_TOGETHER, Scope};
use super::rules::add_rule;
use super::syntax::{Sign, Stated};
use super::term::{Form, Mention};
use crate::input::description::comparison::{Comparison, Relation};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::{Expression, Id};
use crate::input::description::model::{Kind, Model, Recall, RuleKind, Source, Variable};
use crate::input::description::pattern::Pattern;

/// The names that the subscripts give to positions.
pub(super) fn position_names<'a>(model: &Model, mentions: &[&Mention<'a>]) -> Vec<&'a str> {
    let subscripts = mentions.iter().flat_map(|of| &of.subscripts);
    let positions = subscripts.filter_map(|subscript| as_position(model, subscript));
    positions.map(|(name, _)| name).collect()
}

/// Whether the subscripts say no more than the bare names would.
pub(super) fn are_of_each_item(model: &Model, mentions: &[&Mention<'_>]) -> bool {
    let mut subscripts = mentions.iter().flat_map(|of| &of.subscripts);
    subscripts.all(|subscript| matches!(as_position(model, subscript), Some((_, 0))))
}

/// Attaches the comparison to each variable that can be the last of its items to be read.
pub(super) fn compare(
    model: &mut Model,
    stated: &Stated<'_>,
    conditions: &[Stated<'_>],
) -> Parsed<()> {
    let positions = position_names(model, &stated.mentions());
    let is_known = |of: &&Mention<'_>| {
        positions.contains(&of.name) || model.variables.iter().any(|known| known.name == of.name)
    };
    // In `a_i <= n <= 9 (1 <= i <= n)`, the condition has nothing to say of `n <= 9`.
    let conditions: Vec<&Stated<'_>> = (conditions.iter())
        .filter(|condition| condition.mentions().iter().all(is_known))
        .collect();
    let all = std::iter::once(stated).chain(conditions.iter().copied());
    let mut mentions: Vec<&Mention<'_>> = all.flat_map(Stated::mentions).collect();
    mentions.retain(|of| !positions.contains(&of.name));

    let mut is_attached = false;
    for id in 0..model.variables.len() {
        let variable = &model.variables[id];
        let anchors = mentions.iter().filter(|of| of.name == variable.name);
        let mut anchors = anchors.filter(|_| variable.is_chosen());
        if let Some(view) = anchors.find_map(|anchor| View::of(model, id, anchor, &mentions)) {
            view.attach(model, stated, &conditions)?;
            is_attached = true;
        }
    }
    match is_attached {
        true => Ok(()),
        false if positions.is_empty() => stated.left.place.fail(NEVER_TOGETHER),
        false => stated.left.place.fail(
            "an item can be compared with its neighbours, with its mirror image in a grid, and with \
             earlier lists; for any two items there are `distinct` and `sorted`",
        ),
    }
}

/// A comparison's items, seen from one variable.
struct View<'a> {
    id: Id,
    bindings: Bindings<'a>,
    items: Vec<(&'a Mention<'a>, Item)>,
    unless: Vec<Comparison>,
    reach: i128,
    is_mirrored: bool,
}

impl<'a> View<'a> {
    fn of(model: &Model, id: Id, own: &Mention<'a>, mentions: &[&'a Mention<'a>]) -> Option<Self> {
        let mut anchor = Anchor::new(model, id, own)?;
        let item = |&of: &&'a Mention<'a>| match std::ptr::eq(of, own) {
            true => Some((of, Item::Latest(id))),
            false => Some((of, anchor.item(of)?)),
        };
        let items = mentions.iter().map(item).collect::<Option<_>>()?;
        Some(Self {
            id,
            bindings: anchor.bindings(),
            items,
            unless: anchor.unless,
            reach: anchor.reach,
            is_mirrored: anchor.is_mirrored,
        })
    }

    fn attach(
        self,
        model: &mut Model,
        stated: &Stated<'_>,
        conditions: &[&Stated<'_>],
    ) -> Parsed<()> {
        let (id, place) = (self.id, stated.left.place);
        if self
            .unless
            .iter()
            .any(|waiver| is_before_the_first(model, waiver))
        {
            return place.fail(
                "there is no such item; positions count from 1, unless the layout says `a[0..n-1]`",
            );
        }
        if self.is_mirrored && stated.sign != Sign::Equal {
            return place.fail("a cell can only be equal to its mirror image");
        }
        let order = self.order(model, stated);
        let mut bindings = self.bindings;
        let waivers = |model: &Model, bindings: &Bindings<'_>| {
            let scope = Scope {
                bindings,
                ..Scope::of(model, id)
            };
            let checks = conditions.iter().map(|condition| scope.compare(condition));
            let checks = checks.collect::<Parsed<Vec<_>>>()?.into_iter().flatten();
            let telling =
                checks.filter(|check| !is_true_of_each_item(model, check, id, self.reach));
            Parsed::Ok(telling.map(Comparison::negated).collect::<Vec<_>>())
        };
        if let Some((before, descends)) = order
            && waivers(model, &bindings).is_ok_and(|waivers| waivers.is_empty())
        {
            if before == id {
                add_order(model, id, descends, stated.sign == Sign::Less, place);
                return Ok(());
            }
            model.variables[id].links.follows = (!descends).then_some(before);
        }

        for (mention, item) in &self.items {
            bindings.items.push((mention, holder(model, id, item)));
        }
        let unless = [self.unless, waivers(model, &bindings)?].concat();
        let scope = Scope {
            bindings: &bindings,
            ..Scope::of(model, id)
        };
        for mut check in scope.compare(stated)? {
            check.unless.clone_from(&unless);
            let has_position = (unless.iter().chain([&check]))
                .flat_map(Comparison::variables)
                .any(|id| model.variables[id].range().is_some());
            let variable = &mut model.variables[id];
            variable.links.is_positional |= has_position || !variable.links.recalls.is_empty();
            variable.checks.push(check);
        }
        Ok(())
    }

    /// If the comparison only orders the anchor and a number of the item before it: that number's
    /// variable, and whether the anchor is the lesser.
    fn order(&self, model: &Model, stated: &Stated<'_>) -> Option<(Id, bool)> {
        let are_names = matches!(
            (&stated.left.form, &stated.right.form),
            (Form::Name(_), Form::Name(_))
        );
        let is_order = are_names && matches!(stated.sign, Sign::Less | Sign::AtMost);
        if !is_order || self.reach != 1 || self.unless.len() != 1 {
            return None;
        }
        let (before, descends) = match self.items.get(..2)? {
            [(_, Item::Elsewhere(before, _)), (_, Item::Latest(own))] if *own == self.id => {
                (*before, false)
            }
            [(_, Item::Latest(own)), (_, Item::Elsewhere(before, _))] if *own == self.id => {
                (*before, true)
            }
            _ => return None,
        };
        let is_number = |id: Id| model.variables[id].pattern().is_none();
        (is_number(before) && model.list_start(before) == model.list_start(self.id))
            .then_some((before, descends))
    }
}

/// Whether the waiver is that of one item, such as `a_0`, which its list never has.
fn is_before_the_first(model: &Model, waiver: &Comparison) -> bool {
    match (&waiver.left, waiver.relation, &waiver.right) {
        (&Expression::Variable(position), Relation::Differs, &Expression::Number(index)) => {
            (model.variables[position].range()).is_some_and(|(first, _)| index < first)
        }
        _ => false,
    }
}

/// `a_i < a_{i+1}` is a sorted list of distinct values, which can be made as a whole.
fn add_order(model: &mut Model, id: Id, descends: bool, is_strict: bool, place: Place) {
    let is_own = model.variables[id].length.is_some();
    add_rule(model, place, id, RuleKind::Sorted { descends }, is_own);
    if is_strict {
        add_rule(model, place, id, RuleKind::Distinct(vec![id]), is_own);
    }
}

/// The variable that holds the item when `anchor` is read.
fn holder(model: &mut Model, anchor: Id, item: &Item) -> Id {
    let (from, key_of_item, into) = match item {
        &Item::Latest(id) => return id,
        Item::Parallel(from, key) => (*from, key, *from),
        Item::Elsewhere(from, key) => (*from, key, add_copy(model, *from)),
    };
    let positions = model.positions(from).into_iter().map(Expression::Variable);
    model.variables[from].links.key = Some(key(positions.collect()));
    let recall = Recall {
        from,
        key: key_of_item.clone(),
        into,
    };
    let recalls = &mut model.variables[anchor].links.recalls;
    if !recalls.contains(&recall) {
        recalls.push(recall);
    }
    into
}

/// Adds a variable to hold another item of the variable `id`.
fn add_copy(model: &mut Model, id: Id) -> Id {
    let Variable {
        name,
        place,
        block,
        kind,
        ..
    } = &model.variables[id];
    let kind = match *kind {
        Kind::Number { places } => Kind::Number { places },
        // Only the word's length is kept.
        Kind::Word { place, .. } => Kind::Word {
            pattern: Pattern::Sequence(Vec::new()),
            place,
        },
    };
    let copy = Variable::new(
        &format!("the earlier {name}"),
        *place,
        *block,
        Source::Recalled,
    );
    model.variables.push(Variable { kind, ..copy });
    model.variables.len() - 1
}

/// Whether a condition only repeats a list's own range, as `(1 <= i <= n)` does. It is tried at both
/// ends of the list. The first `reach` items are not compared anyway.
fn is_true_of_each_item(model: &Model, condition: &Comparison, id: Id, reach: i128) -> bool {
    let positions = model.positions(id);
    let used: Vec<&Id> = positions
        .iter()
        .filter(|id| condition.variables().contains(id))
        .collect();
    let (&[&position], Relation::AtMost) = (&used[..], condition.relation) else {
        return false;
    };
    let Some((first, last)) = model.variables[position].range() else {
        return false;
    };
    let first = first + if position == positions[0] { reach } else { 0 };
    trial_values(model).into_iter().all(|mut values| {
        [Some(first), last.value(&values)].into_iter().all(|end| {
            values[position] = end.unwrap_or(first);
            condition.holds(&values)
        })
    })
}

/// Large values for all the variables, in rising and in falling order. Two sums of sizes that
/// compare alike under both do so always.
pub(super) fn trial_values(model: &Model) -> [Vec<i128>; 2] {
    let rising: Vec<i128> = (1..=model.variables.len() as i128)
        .map(|size| size << 32)
        .collect();
    let falling = rising.iter().rev().copied().collect();
    [rising, falling]
}
