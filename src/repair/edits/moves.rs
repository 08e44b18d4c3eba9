//! A missing entry in a table of moves.

use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

type Step = (i32, i32);

const RARITY: u32 = 9;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let lists: Vec<Node<'_>> = proposals
        .all(Role::List)
        .filter(|list| list.parts().len() >= 3)
        .collect();
    for (position, &list) in lists.iter().enumerate() {
        if let Some(steps) = pairs_in(list) {
            let model = list.parts()[0].text();
            let (open, close) = (&model[..1], &model[model.len() - 1..]);
            let splices = |missing: &[Step]| {
                let entries = missing
                    .iter()
                    .map(|(row, column)| format!("{open}{row}, {column}{close}"));
                vec![appending(list, entries)]
            };
            complete(proposals, &steps, splices);
        }
        let Some(&next) = lists.get(position + 1) else {
            continue;
        };
        if let Some((rows, columns)) = offsets_in(list)
            .zip(offsets_in(next))
            .filter(|(rows, columns)| rows.len() == columns.len())
        {
            let splices = |missing: &[Step]| {
                vec![
                    appending(list, missing.iter().map(|step| step.0.to_string())),
                    appending(next, missing.iter().map(|step| step.1.to_string())),
                ]
            };
            complete(
                proposals,
                &Vec::from_iter(rows.into_iter().zip(columns)),
                splices,
            );
        }
    }
}

fn offsets_in(list: Node<'_>) -> Option<Vec<i32>> {
    let offset = |part: &Node<'_>| {
        part.text()
            .parse()
            .ok()
            .filter(|offset: &i32| offset.abs() <= 3)
    };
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

/// With each step that is missing, with all of a kind, and with all.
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
    additions.extend([1, 2, 5].map(|kind| {
        missing
            .iter()
            .copied()
            .filter(|step| length(step) == kind)
            .collect()
    }));
    additions.push(missing);
    for added in additions.iter().filter(|added| !added.is_empty()) {
        let mut splices = splices(added);
        let tables: Vec<Node<'_>> = splices
            .iter()
            .map(|splice| proposals.tree.root().covering(splice.range.clone()))
            .collect();
        let counts = counts_of(proposals, &tables, steps.len());
        let count = (steps.len() + added.len()).to_string();
        splices.extend(
            counts
                .into_iter()
                .map(|number| Splice::replacing(number, &count)),
        );
        proposals.add(RARITY + added.len().min(3) as u32 - 1, splices);
    }
}

/// The number of entries, where it is a table's size or the bound of a loop over it.
fn counts_of<'a>(proposals: &Proposals<'a>, tables: &[Node<'a>], entries: usize) -> Vec<Node<'a>> {
    let holders: Vec<Node<'_>> = tables
        .iter()
        .filter_map(|table| {
            table.ancestors().find(|node| {
                matches!(
                    node.role(),
                    Role::Declarator | Role::Declaration | Role::Assignment
                )
            })
        })
        .collect();
    let names: Vec<&str> = holders
        .iter()
        .filter_map(|holder| Some(holder.identifiers().first()?.text()))
        .collect();
    let is_count = |number: &Node<'a>| {
        let is_size = holders.iter().any(|holder| holder.contains(*number));
        let body = number
            .enclosing(Role::Loop)
            .and_then(Node::body)
            .filter(|body| !body.contains(*number));
        let is_used_here = |name: &Node<'_>| {
            names.contains(&name.text())
                && name.enclosing(Role::Loop) == number.enclosing(Role::Loop)
        };
        let is_bound = body.is_some_and(|body| body.identifiers().iter().any(is_used_here));
        number.text() == entries.to_string()
            && (is_size || is_bound)
            && !tables.iter().any(|table| table.contains(*number))
    };
    proposals.all(Role::Number).filter(is_count).collect()
}
