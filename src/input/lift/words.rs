//! Fills the sites that read tokens and lines.

use std::collections::HashSet;

use super::draft::{Draft, MOST_BYTES};
use super::report::{Block, Kind, OPEN, Site};
use super::rules::Rule;
use super::script::Value;
use crate::input::shapes::{Bounds, Role, uniform};

/// Where nothing limits a length, the statement probably does.
const MODEST_LENGTH: i128 = 20;
const MOST_REDRAWS: usize = 32;

impl Draft<'_, '_> {
    pub fn words(&mut self, site: &Site) -> Vec<Value> {
        let rules = &self.plan.rules;
        let mut alphabet = site.alphabet.clone();
        for rule in rules.of(site.key) {
            match rule {
                Rule::Numeral { bounds, decimals } => {
                    return self.numerals(site, bounds, *decimals);
                }
                Rule::Alphabet(letters) => alphabet.clone_from(letters),
                _ => {}
            }
        }
        // Many programs lose a space at either end, and few statements mean to allow one.
        let Some(&solid) = alphabet.iter().find(|&&letter| letter != ' ') else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for mut block in self.blocks(site) {
            if *block.bounds.end() >= OPEN - 1 {
                let least = (*block.bounds.start()).max(1);
                block.bounds = least..=least.max(MODEST_LENGTH);
            }
            if *block.bounds.start() * block.count as i128 > MOST_BYTES as i128 {
                return Vec::new();
            }
            let mut words = self.block_of_words(site, &block, &alphabet, all.len());
            for word in &mut words {
                let last = word.len().saturating_sub(1);
                for end in [0, last] {
                    if let Some(letter @ ' ') = word.get_mut(end) {
                        *letter = solid;
                    }
                }
                if let [first @ '0', _, ..] = &mut word[..]
                    && rules.has(site.key, &Rule::NoLeadingZero)
                {
                    *first = '1';
                }
            }
            if rules.has(site.key, &Rule::Distinct) {
                self.make_distinct(&mut words, &alphabet, &block.bounds);
            }
            self.keep_order(site.key, &mut words);
            all.extend(
                words
                    .into_iter()
                    .map(|word| Value::Word(word.into_iter().collect())),
            );
        }
        if let Some(Value::Word(end)) = rules.sentinel(site.key) {
            let ends = all
                .iter_mut()
                .filter(|word| matches!(word, Value::Word(word) if word == end));
            ends.for_each(|word| *word = Value::Word(format!("{end}{solid}")));
        }
        all
    }

    fn block_of_words(
        &mut self,
        site: &Site,
        block: &Block,
        alphabet: &[char],
        before: usize,
    ) -> Vec<Vec<char>> {
        let variable = self.variable(site);
        let (least, most) = (*block.bounds.start(), *block.bounds.end());
        let is_grid = least == most && least > 0 && block.count > 1 && site.kind == Kind::Word;
        let mut words: Vec<Vec<char>> = if is_grid {
            let (columns, letters) = (least as usize, 0..=alphabet.len() as i128 - 1);
            let cells = match columns {
                1 if block.lines == block.count
                    || block.lines == 1
                    || !block.count.is_multiple_of(block.lines) =>
                {
                    self.swarm.column(&variable, block.count, &letters)
                }
                1 => self
                    .swarm
                    .grid(&variable, block.lines, block.count / block.lines, &letters),
                _ => self.swarm.grid(&variable, block.count, columns, &letters),
            };
            let spell = |row: &[i128]| row.iter().map(|&cell| alphabet[cell as usize]).collect();
            cells.chunks(columns).map(spell).collect()
        } else {
            let role = if block.count > 1 {
                Role::Side(2)
            } else {
                Role::Items
            };
            (0..block.count)
                .map(|index| {
                    let lengths = self.affordable(site, &block.bounds, Role::Items, before + index);
                    self.swarm
                        .word(&variable, alphabet, &lengths, role)
                        .chars()
                        .collect()
                })
                .collect()
        };

        let code = |letter: &char| i128::from(u32::from(*letter));
        let mut cells: Vec<i128> = words.iter().flatten().map(code).collect();
        let columns = match is_grid {
            true => cells.len() / block.lines.max(1),
            false => cells.len(),
        };
        let symbols: Vec<i128> = alphabet.iter().map(code).collect();
        self.mark_cells(site.key, &mut cells, columns.max(1), &symbols);
        for (letter, cell) in words.iter_mut().flatten().zip(cells) {
            *letter = char::from(cell as u8);
        }
        words
    }

    fn make_distinct(&mut self, words: &mut [Vec<char>], alphabet: &[char], lengths: &Bounds) {
        let letters: Vec<char> = alphabet
            .iter()
            .copied()
            .filter(|&letter| letter != ' ')
            .collect();
        let (mut seen, rng) = (HashSet::new(), self.swarm.rng());
        for word in words {
            for redraw in 0..MOST_REDRAWS {
                if seen.insert(word.clone()) {
                    break;
                }
                if redraw > 0 && (word.len() as i128) < *lengths.end() {
                    word.push(rng.pick(&letters));
                }
                let tail = word.iter_mut().rev().take(2 * redraw + 1);
                tail.for_each(|letter| *letter = rng.pick(&letters));
            }
        }
    }

    fn numerals(&mut self, site: &Site, bounds: &Bounds, decimals: u32) -> Vec<Value> {
        let (variable, unit) = (self.variable(site), 10_u128.pow(decimals));
        let mut numbers = match site.count() {
            1 => vec![self.swarm.number(&variable, bounds)],
            count if self.plan.rules.has(site.key, &Rule::Distinct) => {
                self.swarm.distinct_column(&variable, count, bounds)
            }
            count => self.swarm.column(&variable, count, bounds),
        };
        if let Some(Value::Word(end)) = self.plan.rules.sentinel(site.key) {
            let end = end.parse().ok();
            for number in numbers.iter_mut().filter(|number| Some(**number) == end) {
                *number = uniform(self.swarm.rng(), bounds);
            }
        }
        self.keep_order(site.key, &mut numbers);
        let spell = |number: i128| {
            let sign = if number < 0 { "-" } else { "" };
            let (whole, part) = (number.unsigned_abs() / unit, number.unsigned_abs() % unit);
            Value::Word(match decimals as usize {
                0 => number.to_string(),
                width => format!("{sign}{whole}.{part:0width$}"),
            })
        };
        numbers.into_iter().map(spell).collect()
    }
}
