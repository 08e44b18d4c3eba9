//! The same part of many traces, side by side, and the loops that they show.

use std::collections::BTreeSet;

use super::trace::Key;

/// What one trace has for the part of the layout that is being worked out.
pub(super) struct Stretch<'a, Item> {
    pub items: &'a [Item],
    /// The values of the variables in scope.
    pub values: Vec<i128>,
    /// The round of the innermost block, from 1.
    pub round: i128,
    pub is_example: bool,
}

impl<Item> Stretch<'_, Item> {
    pub fn with<'b, Other>(&self, items: &'b [Other]) -> Stretch<'b, Other> {
        Stretch {
            items,
            values: self.values.clone(),
            round: self.round,
            is_example: self.is_example,
        }
    }

    /// All that an expression may mention.
    pub fn values_at(&self, position: i128) -> Vec<i128> {
        [&self.values[..], &[position]].concat()
    }
}

/// The site that comes next, and how many items of each stretch belong to the loop that it starts.
/// Those are the items of every site that is ever met between two of the loop's.
pub(super) fn leading<Item>(
    stretches: &[Stretch<'_, Item>],
    site: impl Fn(&Item) -> Key,
) -> Option<(Key, Vec<usize>)> {
    let sites = |stretch: &Stretch<'_, Item>| stretch.items.iter().map(&site).collect();
    let all: Vec<Vec<Key>> = stretches.iter().map(sites).collect();
    // A loop may have no rounds, and then a later site is first.
    let heads: BTreeSet<Key> = all
        .iter()
        .filter_map(|sites| sites.first().copied())
        .collect();
    let is_never_later = |head: &&Key| {
        all.iter()
            .all(|sites| !sites.contains(head) || sites[0] == **head)
    };
    let head = *heads.iter().find(is_never_later).or(heads.first())?;
    let mut members = BTreeSet::from([head]);
    loop {
        let length = |sites: &Vec<Key>| sites.iter().rposition(|site| members.contains(site));
        let lengths: Vec<usize> = all
            .iter()
            .map(|sites| length(sites).map_or(0, |last| last + 1))
            .collect();
        let known = members.len();
        members.extend(
            all.iter()
                .zip(&lengths)
                .flat_map(|(sites, &length)| &sites[..length]),
        );
        if members.len() == known {
            return Some((head, lengths));
        }
    }
}

/// The text that ends the most lists, if no list goes on after it.
pub(super) fn sentinel(lists: &[Vec<String>]) -> Option<String> {
    let lasts = || lists.iter().filter_map(|list| list.last());
    let times = |text: &String| lasts().filter(|last| *last == text).count();
    let text = lasts()
        .take(200)
        .min_by_key(|text| usize::MAX - times(text))?;
    let goes_on = |list: &Vec<String>| list.iter().rev().skip(1).any(|item| item == text);
    let is_common = 4 * times(text) >= lists.len();
    (is_common && !text.contains('"') && !lists.iter().any(goes_on)).then(|| text.clone())
}
