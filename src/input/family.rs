//! A family of inputs has one member of each size, and they all have the same shape.

use super::description::Description;
use super::shapes::{Dictionary, Genes, Level, Loci, Locus, Scale, Series, Swarm};
use crate::base::rng::Rng;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Family {
    genes: Genes,
    /// These two decide what the genes leave to the swarm.
    seed: u64,
    scale: Scale,
}

impl Family {
    /// Every size and every single number is at its most. Without a series, so is every value.
    pub fn largest(lists: Option<Series>) -> Self {
        Self {
            genes: Genes {
                other_lists: lists,
                ..Genes::default()
            },
            seed: 0,
            scale: Scale::Largest(0),
        }
    }

    /// One of the shapes that the largest derived cases have.
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            genes: Genes::default(),
            seed: rng.word(),
            scale: Scale::Largest(rng.pick(&[1, 2, 3, 3, 3, 3])),
        }
    }

    pub fn with_gene(&self, name: &str, gene: Series) -> Self {
        let mut family = self.clone();
        family.genes.by_name.insert(name.to_owned(), gene);
        family
    }

    /// Every relative that has one gene more, of the plainest kinds.
    pub fn neighbours(&self, loci: &Loci) -> Vec<Self> {
        let mut neighbours = Vec::new();
        for (name, locus) in loci {
            let genes = match locus {
                Locus::List => Series::plain(),
                Locus::Size => vec![Series::Constant(Level::MIDDLE)],
                Locus::Number => [Level::Least, Level::MIDDLE].map(Series::Constant).into(),
            };
            neighbours.extend(genes.into_iter().map(|gene| self.with_gene(name, gene)));
        }
        neighbours
    }

    /// Its largest member under the description, and the genes that would have a say in that.
    pub fn member(&self, description: &Description) -> Option<(String, Loci)> {
        let dictionary = Dictionary::default();
        let mut swarm = Swarm::new(self.seed, self.scale, &dictionary).with_genes(&self.genes);
        Some((description.generate(&mut swarm)?, swarm.into_loci()))
    }

    /// A relative that differs in a few genes. Some of those may come from `donor`.
    pub fn mutant(&self, donor: &Self, loci: &Loci, rng: &mut Rng) -> Self {
        let mut mutant = self.clone();
        if loci.is_empty() || rng.percent(8) {
            mutant = Self {
                genes: mutant.genes,
                ..Self::random(rng)
            };
        }
        let loci = Vec::from_iter(loci);
        // A smaller size seldom makes a program slower.
        let weight = |&(_, locus): &(&String, &Locus)| if *locus == Locus::Size { 1 } else { 4 };
        for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3, 5]) {
            let Some(&(name, &locus)) = loci.get(rng.weighted(loci.iter().map(weight))) else {
                break;
            };
            let genes = &mut mutant.genes.by_name;
            let gene = match (genes.remove(name), donor.genes.by_name.get(name)) {
                (Some(_), _) if rng.percent(12) => continue,
                (_, Some(donated)) if rng.percent(15) => donated.clone(),
                _ if locus != Locus::List => Series::Constant(Level::random(rng)),
                (None, _) => Series::random(rng),
                (Some(mut gene), _) => {
                    gene.mutate(rng);
                    gene
                }
            };
            genes.insert(name.clone(), gene);
        }
        mutant
    }
}
