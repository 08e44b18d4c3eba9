//! Lists that a constraint spells out with dots: `a_1, ..., a_n` and `a_1 < a_2 < ... < a_n`.

use super::statement::{Chain, Sign, Stated};
use super::term::{Form, Mention, Term};
use crate::input::description::error::Parsed;
use crate::input::description::expression::Operator;

/// Puts the array's name in place of each such list, and returns what else the dots said.
pub(super) fn collapse<'a>(chain: &mut Chain<'a>) -> Parsed<Vec<Stated<'a>>> {
    let is_dots = |term: &Term<'_>| matches!(term.form, Form::Dots);
    for group in &mut chain.groups {
        if group.len() > 1 && group.iter().any(is_dots) {
            group.retain(|term| !is_dots(term));
            for term in group {
                if let Form::Name(mention) = &mut term.form {
                    mention.subscripts.clear();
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
