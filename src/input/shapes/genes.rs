//! Choices that replace a swarm's own, a variable at a time. With them, every size is at its most
//! unless it has a gene, and the input may be as large as the problem allows.

use std::collections::BTreeMap;

use super::{Bounds, Role, Series, Swarm};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Genes {
    pub by_name: BTreeMap<String, Series>,
    /// For each list that has no gene of its own. Without this, the swarm shapes those.
    pub other_lists: Option<Series>,
}

/// What a gene is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locus {
    Size,
    Number,
    List,
}

/// The names under which an input's maker has looked for genes.
pub(crate) type Loci = BTreeMap<String, Locus>;

impl<'a> Swarm<'a> {
    pub fn with_genes(self, genes: &'a Genes) -> Self {
        Self {
            genes: Some(genes),
            ..self
        }
    }

    pub fn has_genes(&self) -> bool {
        self.genes.is_some()
    }

    pub fn into_loci(self) -> Loci {
        self.loci
    }

    fn gene(&mut self, name: &str, locus: Locus) -> Option<&'a Series> {
        let genes = self.genes?;
        if !self.loci.contains_key(name) {
            self.loci.insert(name.to_owned(), locus);
        }
        genes.by_name.get(name)
    }

    pub(super) fn size_by_gene(&mut self, name: &str, bounds: &Bounds, role: Role) -> Option<i128> {
        self.genes?;
        match self.gene(name, Locus::Size) {
            Some(gene) => gene.values(1, bounds, &mut self.rng).pop(),
            None if role == Role::Tests => Some(1),
            None => Some(*bounds.end()),
        }
    }

    pub(super) fn number_by_gene(&mut self, name: &str, bounds: &Bounds) -> Option<i128> {
        let gene = self.gene(name, Locus::Number)?;
        gene.values(1, bounds, &mut self.rng).pop()
    }

    pub(super) fn list_by_gene(
        &mut self,
        name: &str,
        count: usize,
        bounds: &Bounds,
    ) -> Option<Vec<i128>> {
        let gene = (self.gene(name, Locus::List)).or(self.genes?.other_lists.as_ref())?;
        Some(gene.values(count, bounds, &mut self.rng))
    }

    /// The second of each pair has a gene of its own, or else one for how far it is from the first.
    pub(super) fn pairs_by_gene(
        &mut self,
        name: &str,
        count: usize,
        nodes: usize,
    ) -> Option<Vec<(usize, usize)>> {
        let last = nodes.checked_sub(1).filter(|_| self.has_genes())? as i128;
        let distance = self.gene(&format!("the distance from {name}"), Locus::List);
        let partner = self.gene(&format!("the partner of {name}"), Locus::List);
        let firsts = self.list_by_gene(name, count, &(0..=last))?;
        let seconds = match distance {
            Some(distance) => {
                let distances = distance.values(count, &(last.min(1)..=last), &mut self.rng);
                let second = |(first, distance)| (first + distance) % (last + 1);
                firsts.iter().zip(distances).map(second).collect()
            }
            None => (partner.unwrap_or(&Series::UNIFORM)).values(count, &(0..=last), &mut self.rng),
        };
        let pairs = firsts.into_iter().zip(seconds);
        Some(
            pairs
                .map(|(one, other)| (one as usize, other as usize))
                .collect(),
        )
    }
}

/// Moves equal values apart, and keeps the order of all. Some are dropped if the bounds hold too few.
pub(super) fn made_distinct(mut values: Vec<i128>, bounds: &Bounds) -> Vec<i128> {
    let room = usize::try_from(bounds.end() - bounds.start() + 1);
    values.truncate(room.unwrap_or(usize::MAX));
    let mut rising: Vec<usize> = (0..values.len()).collect();
    rising.sort_by_key(|&position| values[position]);
    let mut least = *bounds.start();
    for (later, position) in (0..values.len() as i128).rev().zip(rising) {
        values[position] = values[position].clamp(least, bounds.end() - later);
        least = values[position] + 1;
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_are_made_distinct_keep_their_order() {
        assert_eq!(made_distinct(vec![9, 1, 9, 1], &(1..=9)), [8, 1, 9, 2]);
        assert_eq!(made_distinct(vec![2, 2, 2], &(1..=2)), [1, 2]);
    }
}
