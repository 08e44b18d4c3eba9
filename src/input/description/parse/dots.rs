//! Lists that a constraint spells out with dots: `a_1, ..., a_n` and `a_1 < a_2 < ... < a_n`.

use super::items::trial_values;
use super::names::Scope;
use super::syntax::{Chain, Sign, Stated};
use super::term::{Form, Mention, Term};
use crate::input::description::error::Parsed;
use crate::input::description::expression::{Id, Operator};
use crate::input::description::model::Model;

/// The items that are written before some dots, and those after them.
#[derive(Clone)]
pub(super) struct Ends<'a> {
    first: Vec<Mention<'a>>,
    last: Vec<Mention<'a>>,
}

fn is_dots(term: &Term<'_>) -> bool {
    matches!(term.form, Form::Dots)
}

/// The ends of each list that the chain spells out.
pub(super) fn ends<'a>(chain: &Chain<'a>) -> Vec<Ends<'a>> {
    let terms: Vec<&Term<'a>> = chain.groups.iter().flatten().collect();
    let items = |terms: &[&Term<'a>], name: &str| -> Vec<Mention<'a>> {
        let items = terms
            .iter()
            .filter_map(|&term| item(std::slice::from_ref(term)));
        items.filter(|item| item.name == name).cloned().collect()
    };
    let mut all: Vec<Ends<'a>> = Vec::new();
    for dots in (0..terms.len()).filter(|&at| is_dots(terms[at])) {
        for name in terms[..dots]
            .iter()
            .flat_map(|term| term.mentions())
            .map(|of| of.name)
        {
            let (first, last) = (items(&terms[..dots], name), items(&terms[dots..], name));
            if !first.is_empty()
                && !last.is_empty()
                && all.iter().all(|ends| ends.first[0].name != name)
            {
                all.push(Ends { first, last });
            }
        }
    }
    all
}

impl Ends<'_> {
    /// The array's name will stand for the items, so they must be all of its items, in order.
    pub fn require_whole_list(&self, model: &Model) -> Parsed<()> {
        let Mention { name, place, .. } = self.first[0];
        let is_whole = |id: Id| {
            let (first, last) = model.variables[*model.positions(id).first()?].range()?;
            let index = |item: &Mention<'_>, values: &[i128]| {
                Scope::of(model, id)
                    .whole_number(&item.subscripts[0])
                    .ok()?
                    .value(values)
            };
            Some(trial_values(model).iter().all(|values| {
                let from_the_last = (0..).map(|back| Some(last.value(values)? - back));
                (self.first.iter().zip(first..)).all(|(item, at)| index(item, values) == Some(at))
                    && (self.last.iter().rev().zip(from_the_last))
                        .all(|(item, at)| index(item, values) == at)
            }))
        };
        let mut named = (0..model.variables.len()).filter(|&id| model.variables[id].name == name);
        match named.all(|id| is_whole(id) == Some(true)) {
            true => Ok(()),
            false => place.fail(
                "dots stand for all of an array's items, from the first to the last; \
                 for some of them write a condition, as in `a_i >= 5 (2 <= i)`",
            ),
        }
    }
}

/// Puts the array's name in place of each list, and returns what else the dots said.
pub(super) fn collapse<'a>(chain: &mut Chain<'a>, lists: &[Ends<'a>]) -> Parsed<Vec<Stated<'a>>> {
    for group in &mut chain.groups {
        if group.len() > 1 && group.iter().any(is_dots) && !lists.is_empty() {
            group.retain(|term| !is_dots(term));
            for term in group {
                if let Form::Name(of) = &mut term.form
                    && lists.iter().any(|ends| ends.first[0].name == of.name)
                {
                    of.subscripts.clear();
                }
            }
        }
    }
    match (chain.groups.iter()).position(|group| group.iter().any(is_dots)) {
        Some(dots) => collapse_order(chain, dots),
        None => Ok(Vec::new()),
    }
}

/// The item that a group consists of.
fn item<'a, 'b>(group: &'b [Term<'a>]) -> Option<&'b Mention<'a>> {
    match group {
        [only] => match &only.form {
            Form::Name(mention) if mention.subscripts.len() == 1 => Some(mention),
            _ => None,
        },
        _ => None,
    }
}

fn collapse_order<'a>(chain: &mut Chain<'a>, dots: usize) -> Parsed<Vec<Stated<'a>>> {
    let Chain { groups, signs } = chain;
    let place = groups[dots][0].place;
    let refusal = place.error("dots stand for one array's items, as in `a_1 < a_2 < ... < a_n`");
    let Some(name) = (groups[..dots].last()).and_then(|group| Some(item(group)?.name)) else {
        return Err(refusal);
    };
    let is_item = |group: &&Vec<Term<'_>>| item(group).is_some_and(|item| item.name == name);
    let first = dots - groups[..dots].iter().rev().take_while(is_item).count();
    let last = dots + groups[dots + 1..].iter().take_while(is_item).count();
    let order = signs[first];
    let or_equal = match order {
        Sign::Less | Sign::AtMost => Sign::AtMost,
        Sign::Greater | Sign::AtLeast => Sign::AtLeast,
        Sign::Equal | Sign::Differs => return Err(refusal),
    };
    if last == dots || signs[first..last].iter().any(|&sign| sign != order) {
        return Err(refusal);
    }

    let subscripted = |subscript: Term<'a>| {
        Term::name(Mention {
            subscripts: vec![subscript],
            ..Mention::bare(name, place)
        })
    };
    let position = Term::name(Mention::bare("i", place));
    let next = position.clone().with(Operator::Add, Term::whole(1, place));
    let mut stated = vec![Stated::new(subscripted(position), order, subscripted(next))];
    // What the first or the last item is compared with bounds all the others too.
    for outer in first.checked_sub(1).into_iter().chain([last]) {
        match signs.get(outer) {
            None => {}
            Some(Sign::Equal) => {
                let (left, right) = (groups[outer][0].clone(), groups[outer + 1][0].clone());
                stated.push(Stated::new(left, Sign::Equal, right));
                signs[outer] = or_equal;
            }
            Some(Sign::Less | Sign::AtMost) if or_equal == Sign::AtMost => {}
            Some(Sign::Greater | Sign::AtLeast) if or_equal == Sign::AtLeast => {}
            Some(_) => return Err(refusal),
        }
    }
    groups.splice(first..=last, [vec![Term::name(Mention::bare(name, place))]]);
    signs.drain(first..last);
    Ok(stated)
}
