//! A loop overwrites a value of which it should keep the largest or the smallest.

use super::Proposals;
use crate::program::syntax::Role;

const RARITY: u32 = 18;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for assignment in proposals.all(Role::Assignment) {
        let is_plain = assignment.children().iter().any(|sign| sign.text() == "=");
        let (Some(left), Some(right), Some(repetition)) = (
            assignment.field("left").filter(|_| is_plain),
            assignment.field("right"),
            assignment.enclosing(Role::Loop),
        ) else {
            continue;
        };
        let variable = proposals.scope.variable(left);
        if variable.is_some_and(|variable| repetition.contains(variable.binding)) {
            continue;
        }
        for extreme in proposals.tree.grammar.extremes {
            let kept = format!("{extreme}({}, {})", left.text(), right.text());
            proposals.replace(RARITY, right, kept);
        }
    }
}
