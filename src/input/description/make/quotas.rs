//! Gives each counted symbol as many cells as `count` asks for.

use std::collections::BTreeMap;

use super::Maker;
use crate::base::rng::Rng;
use crate::input::description::expression::{Id, Span};
use crate::input::description::model::RuleKind;
use crate::input::shapes::uniform;

/// Among this many symbols, at least one has no quota.
const MOST_SYMBOLS: usize = 128;

/// For each counted symbol, how many cells it may have.
type Quotas = BTreeMap<i128, Span>;

/// The symbols that stand for these letters.
pub(super) fn codes(letters: &[char]) -> impl Iterator<Item = i128> {
    letters.iter().map(|&letter| letter as i128)
}

pub(super) fn letters(codes: &[i128]) -> impl Iterator<Item = char> {
    codes.iter().map(|&code| char::from(code as u8))
}

impl Maker<'_, '_> {
    /// The letters that may fill most cells. A maze is shaped from those, and then gets its exit.
    pub(super) fn common_letters(&self, id: Id, alphabet: &[char], cells: usize) -> Vec<char> {
        let quotas = self.quotas(id, cells);
        let is_common = |&letter: &char| {
            let quota = quotas.get(&(letter as i128));
            quota.is_none_or(|quota| quota.most > cells as i128 / 2)
        };
        let common: Vec<char> = alphabet.iter().copied().filter(is_common).collect();
        if common.is_empty() {
            alphabet.to_vec()
        } else {
            common
        }
    }

    /// Changes as few cells as the quotas need. `None` if there are too few cells for them.
    pub(super) fn meet_quotas(
        &mut self,
        id: Id,
        cells: &mut [i128],
        symbols: impl Iterator<Item = i128>,
    ) -> Option<()> {
        let quotas = self.quotas(id, cells.len());
        if quotas.is_empty() || cells.is_empty() {
            return Some(());
        }
        let is_free = |symbol: &i128| {
            let quota = quotas.get(symbol);
            quota.is_none_or(|quota| quota.most == cells.len() as i128)
        };
        let fillers: Vec<i128> = symbols.take(MOST_SYMBOLS).filter(is_free).collect();
        if !fillers.is_empty() {
            remove_excess(self.swarm.rng(), cells, &quotas, &fillers);
        }
        add_missing(self.swarm.rng(), cells, &quotas).then_some(())
    }

    fn quotas(&self, id: Id, cells: usize) -> Quotas {
        let mut quotas = Quotas::new();
        for kind in self.model.rule_kinds(id) {
            if let RuleKind::Count { symbol, total } = kind {
                let quota = quotas.entry(*symbol).or_insert(Span::new(0, cells as i128));
                *quota = quota.within(total.span(&self.values).unwrap_or(Span::ANY));
            }
        }
        quotas
    }
}

fn count(cells: &[i128], symbol: i128) -> i128 {
    cells.iter().filter(|&&cell| cell == symbol).count() as i128
}

/// Replaces the cells beyond each quota with fillers. Each cell is as likely to stay as any other.
fn remove_excess(rng: &mut Rng, cells: &mut [i128], quotas: &Quotas, fillers: &[i128]) {
    for (&symbol, quota) in quotas {
        let mut unseen = count(cells, symbol);
        let mut excess = unseen - quota.most;
        for cell in cells.iter_mut().filter(|cell| **cell == symbol) {
            if (rng.below(unseen as usize) as i128) < excess {
                *cell = rng.pick(fillers);
                excess -= 1;
            }
            unseen -= 1;
        }
    }
}

/// Gives each symbol at least its least number of cells, and says whether that was possible.
fn add_missing(rng: &mut Rng, cells: &mut [i128], quotas: &Quotas) -> bool {
    let length = cells.len();
    let counted = |&symbol: &i128| (symbol, count(cells, symbol));
    let mut counts: BTreeMap<i128, i128> = quotas.keys().map(counted).collect();
    for (&symbol, quota) in quotas {
        let is_rare_and_absent = counts[&symbol] == 0 && quota.most <= length as i128 / 2;
        let wanted = match quota.bounds() {
            Some(bounds) if is_rare_and_absent => uniform(rng, &bounds),
            _ => quota.least,
        };
        // The corners are tried first, since they are the ends of the longest paths. Random cells
        // come next, and at last every cell.
        let mut first = if rng.percent(40) {
            vec![0, length - 1]
        } else {
            Vec::new()
        };
        first.extend((0..wanted.min(length as i128) * 2).map(|_| rng.below(length)));
        for at in first.into_iter().chain(0..length) {
            if counts[&symbol] >= wanted {
                break;
            }
            let old = cells[at];
            let is_spare = quotas.get(&old).is_none_or(|own| counts[&old] > own.least);
            if old != symbol && is_spare {
                counts.entry(old).and_modify(|count| *count -= 1);
                counts.entry(symbol).and_modify(|count| *count += 1);
                cells[at] = symbol;
            }
        }
    }
    let is_met = |(symbol, quota): (&i128, &Span)| counts[symbol] >= quota.least;
    quotas.iter().all(is_met)
}
