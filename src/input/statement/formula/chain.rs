//! Comparisons, such as `1 ≤ u, v ≤ n`.

use std::fmt::{self, Display};

use super::expression::{Expression, Name, listed};

pub(super) const SIGNS: &str = "≤<≥>=≠∈";

/// There is a sign between each two groups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chain {
    pub groups: Vec<Vec<Expression>>,
    pub signs: Vec<char>,
}

impl Chain {
    pub fn of_groups(left: Vec<Expression>, sign: char, right: Vec<Expression>) -> Self {
        Self {
            groups: vec![left, right],
            signs: vec![sign],
        }
    }

    pub fn pair(left: Vec<Expression>, sign: char, right: Expression) -> Self {
        Self::of_groups(left, sign, vec![right])
    }

    pub fn between(least: Expression, middle: Vec<Expression>, most: Expression) -> Self {
        Self {
            groups: vec![vec![least], middle, vec![most]],
            signs: vec!['≤', '≤'],
        }
    }

    /// The expressions of all its groups.
    pub fn items(&self) -> impl Iterator<Item = &Expression> {
        self.groups.iter().flatten()
    }

    pub fn names(&self) -> Vec<&Name> {
        self.items().flat_map(Expression::names).collect()
    }

    /// Each two neighbours of which the first is at most the second.
    pub fn ordered_pairs(&self) -> Vec<(&Expression, &Expression)> {
        let mut pairs = Vec::new();
        for (sides, sign) in self.groups.windows(2).zip(&self.signs) {
            for left in &sides[0] {
                for right in &sides[1] {
                    pairs.extend("≤<=".contains(*sign).then_some((left, right)));
                    pairs.extend("≥>=".contains(*sign).then_some((right, left)));
                }
            }
        }
        pairs
    }

    /// A comma may list values, as in `1 ≤ n, m ≤ 9`, or end a chain, as in `n ≤ 9, 1 ≤ m`.
    pub(super) fn split_at_commas(self) -> Vec<Self> {
        let mut chains = Vec::new();
        let (mut groups, mut signs) = (Vec::new(), Vec::new());
        for (at, group) in self.groups.iter().enumerate() {
            let is_inner = at > 0 && at < self.signs.len() && group.len() > 1;
            let mut group = group.clone();
            if is_inner && self.ends_within(at, &groups) {
                let rest = group.split_off(1);
                groups.push(group);
                chains.push(Self { groups, signs });
                (groups, signs, group) = (Vec::new(), Vec::new(), rest);
            }
            groups.push(group);
            signs.extend(self.signs.get(at));
        }
        chains.push(Self { groups, signs });
        chains
    }

    fn ends_within(&self, at: usize, so_far: &[Vec<Expression>]) -> bool {
        let group = &self.groups[at];
        let rises = |sign: char| "≤<".contains(sign);
        let is_constant = |item: &Expression| item.is_constant() && *item != Expression::Dots;
        let goes_on = self.groups[at + 1].len() == 1 && at + 1 < self.signs.len();
        group.iter().any(is_constant)
            || !(rises(self.signs[at - 1]) && rises(self.signs[at]))
            || so_far
                .iter()
                .flatten()
                .any(|earlier| group.contains(earlier))
            || so_far.len() > 1
                && (goes_on || self.groups[at + 1].iter().any(|next| group.contains(next)))
    }
}

impl Display for Chain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, group) in self.groups.iter().enumerate() {
            write!(out, "{}", listed(group))?;
            match self.signs.get(at) {
                Some('≤') => write!(out, " <= ")?,
                Some('≥') => write!(out, " >= ")?,
                Some('≠') => write!(out, " != ")?,
                Some(sign) => write!(out, " {sign} ")?,
                None => {}
            }
        }
        Ok(())
    }
}
