//! A missing entry in a table of moves.

use super::nodes::name_of;
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

type Step = (i32, i32);

const RARITY: u32 = 9;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let lists = proposals.matching(|node| node.is(Role::List) && node.parts().len() >= 3);
    for (position, &list) in lists.iter().enumerate() {
        if let Some(steps) = pairs_in(list) {
            let model = list.parts()[0].text();
            let (open, close) = (&model[..1], &model[model.len() - 1..]);
            let pair = |(row, column): &Step| format!("{open}{row}, {column}{close}");
            complete(proposals, &steps, |missing| {
                vec![appending(list, missing.iter().map(pair))]
            });
        }
        // Two lists in a row may hold the rows and the columns, as `dx` and `dy` do.
        if let Some(&next) = lists.get(position + 1)
            && let (Some(rows), Some(columns)) = (offsets_in(list), offsets_in(next))
            && rows.len() == columns.len()
        {
            let steps = Vec::from_iter(rows.into_iter().zip(columns));
            complete(proposals, &steps, |missing| {
                vec![
                    appending(list, missing.iter().map(|step| step.0.to_string())),
                    appending(next, missing.iter().map(|step| step.1.to_string())),
                ]
            });
        }
    }
}

fn offsets_in(list: Node<'_>) -> Option<Vec<i32>> {
    let is_offset = |number: &i32| (-3..=3).contains(number);
    let offset = |part: &Node<'_>| part.text().parse().ok().filter(is_offset);
    list.parts().iter().map(offset).collect()
}

fn pairs_in(list: Node<'_>) -> Option<Vec<Step>> {
    let pair = |part: Node<'_>| match offsets_in(part)?[..] {
        [row, column] if part.is(Role::List) => Some((row, column)),
        _ => None,
    };
    list.parts().into_iter().map(pair).collect()
}

fn appending(list: Node<'_>, entries: impl Iterator<Item = String>) -> Splice {
    let last = list.parts().last().map_or(list.end(), |last| last.end());
    let (before, after) = list.text().split_at(last - list.start());
    let added: String = entries.map(|entry| format!(", {entry}")).collect();
    Splice::replacing(list, format!("{before}{added}{after}"))
}

/// Adds each missing step alone, all those of one length, and all of them. `splices` writes steps
/// into the tables.
fn complete(
    proposals: &mut Proposals<'_>,
    steps: &[Step],
    splices: impl Fn(&[Step]) -> Vec<Splice>,
) {
    let length = |&(row, column): &Step| row * row + column * column;
    let all = (-3..=3).flat_map(|row| (-3..=3).map(move |column| (row, column)));
    let belongs =
        |step: &Step| length(step) <= 2 || steps.iter().any(|other| length(other) == length(step));
    let missing: Vec<Step> = all
        .filter(|step| belongs(step) && !steps.contains(step))
        .collect();
    let mut additions: Vec<Vec<Step>> = missing.iter().map(|&step| vec![step]).collect();
    for wanted in [1, 2, 5] {
        let of_this_length = missing.iter().filter(|step| length(step) == wanted);
        additions.push(of_this_length.copied().collect());
    }
    additions.push(missing);
    for added in additions.iter().filter(|added| !added.is_empty()) {
        let mut splices = splices(added);
        let table_of = |splice: &Splice| proposals.tree.root().covering(splice.range.clone());
        let tables = Vec::from_iter(splices.iter().map(table_of));
        let count = (steps.len() + added.len()).to_string();
        for number in counts_of(proposals, &tables, steps.len()) {
            splices.push(Splice::replacing(number, &count));
        }
        proposals.add(RARITY + added.len().min(3) as u32 - 1, splices);
    }
}

/// The literals that give the number of entries, as a table's size or the bound of a loop over it.
fn counts_of<'a>(proposals: &Proposals<'a>, tables: &[Node<'a>], entries: usize) -> Vec<Node<'a>> {
    let roles = [Role::Declarator, Role::Declaration, Role::Assignment];
    let holder_of = |table: &Node<'a>| table.ancestors().find(|node| roles.contains(&node.role()));
    let holders = Vec::from_iter(tables.iter().filter_map(holder_of));
    let names = Vec::from_iter(holders.iter().copied().filter_map(name_of));
    let is_count = |number: &Node<'a>| {
        let is_size = holders.iter().any(|holder| holder.contains(*number));
        let around = number.enclosing(Role::Loop);
        let body = around
            .and_then(Node::body)
            .filter(|body| !body.contains(*number));
        let is_used_here =
            |name: &Node<'a>| names.contains(&name.text()) && name.enclosing(Role::Loop) == around;
        let is_bound = body.is_some_and(|body| body.identifiers().iter().any(is_used_here));
        number.text() == entries.to_string()
            && (is_size || is_bound)
            && !tables.iter().any(|table| table.contains(*number))
    };
    proposals.all(Role::Number).filter(is_count).collect()
}
