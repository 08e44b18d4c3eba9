//! Gives each counted symbol as many cells as `count` asks for.

use std::collections::BTreeMap;

use super::Maker;
use crate::input::description::expression::{Id, Span};
use crate::input::description::model::Demand;
use crate::input::shapes::uniform;

/// Enough symbols for one of them to have no quota.
const MOST_SYMBOLS: usize = 128;

impl Maker<'_, '_> {
    /// The letters that may fill most cells. A maze is shaped from those, and then gets its exit.
    pub(super) fn common_letters(&self, id: Id, alphabet: &[char], cells: usize) -> Vec<char> {
        let quotas = self.quotas(id, cells);
        let is_common = |&letter: &char| {
            quotas
                .get(&(letter as i128))
                .is_none_or(|quota| quota.most > cells as i128 / 2)
        };
        let common: Vec<char> = alphabet.iter().copied().filter(is_common).collect();
        if common.is_empty() {
            alphabet.to_vec()
        } else {
            common
        }
    }

    /// Says whether there were cells enough.
    pub(super) fn meet_quotas(
        &mut self,
        id: Id,
        cells: &mut [i128],
        symbols: impl Iterator<Item = i128>,
    ) -> bool {
        let quotas = self.quotas(id, cells.len());
        if quotas.is_empty() || cells.is_empty() {
            return true;
        }
        let is_free = |symbol: &i128| {
            quotas
                .get(symbol)
                .is_none_or(|quota| quota.most == cells.len() as i128)
        };
        let fillers: Vec<i128> = symbols.take(MOST_SYMBOLS).filter(is_free).collect();
        let rng = self.swarm.rng();
        for (&symbol, quota) in &quotas {
            let mut count = cells.iter().filter(|&&cell| cell == symbol).count() as i128;
            // Each is as likely to stay as any other.
            let mut unseen = count;
            for cell in cells.iter_mut().filter(|cell| **cell == symbol) {
                if !fillers.is_empty() && (rng.below(unseen as usize) as i128) < count - quota.most
                {
                    (*cell, count) = (rng.pick(&fillers), count - 1);
                }
                unseen -= 1;
            }
        }
        let mut counts = BTreeMap::new();
        for &symbol in quotas.keys() {
            counts.insert(
                symbol,
                cells.iter().filter(|&&cell| cell == symbol).count() as i128,
            );
        }
        for (&symbol, quota) in &quotas {
            let wanted = match quota.bounds() {
                Some(bounds) if counts[&symbol] == 0 && quota.most <= cells.len() as i128 / 2 => {
                    uniform(rng, &bounds)
                }
                _ => quota.least,
            };
            // The corners are the ends of the longest paths. Then chance, and at last every cell.
            let corners =
                [0, cells.len() - 1]
                    .into_iter()
                    .take(if rng.percent(40) { 2 } else { 0 });
            let anywhere: Vec<usize> = (0..wanted.min(cells.len() as i128) * 2)
                .map(|_| rng.below(cells.len()))
                .collect();
            for at in corners.chain(anywhere).chain(0..cells.len()) {
                if counts[&symbol] >= wanted {
                    break;
                }
                if cells[at] != symbol
                    && quotas
                        .get(&cells[at])
                        .is_none_or(|other| counts[&cells[at]] > other.least)
                {
                    counts.entry(cells[at]).and_modify(|count| *count -= 1);
                    counts.entry(symbol).and_modify(|count| *count += 1);
                    cells[at] = symbol;
                }
            }
        }
        quotas
            .iter()
            .all(|(symbol, quota)| counts[symbol] >= quota.least)
    }

    fn quotas(&self, id: Id, cells: usize) -> BTreeMap<i128, Span> {
        let mut quotas = BTreeMap::new();
        for demand in self.demands(id) {
            if let Demand::Count { symbol, total } = demand {
                let quota = quotas.entry(*symbol).or_insert(Span::new(0, cells as i128));
                *quota = quota.within(total.span(&self.values).unwrap_or(Span::ANY));
            }
        }
        quotas
    }
}
