//! Strings over an alphabet.

use super::{Bounds, Role, Swarm, clamp};

impl Swarm<'_> {
    /// Of a length within `lengths`, which is a size in the given role. `alphabet` is not empty.
    pub fn word(
        &mut self,
        variable: &str,
        alphabet: &[char],
        lengths: &Bounds,
        role: Role,
    ) -> String {
        let mut habit = self.habit(&format!("{variable} as a word"));
        let length = self
            .size(&format!("the length of {variable}"), lengths, role)
            .max(0) as usize;
        let (first, last) = (alphabet[0], alphabet[alphabet.len() - 1]);
        let mut letters: Vec<char> = match habit.below(8) {
            0 => vec![habit.pick(&[first, last])],
            1 => vec![first, last],
            2 => alphabet[..alphabet.len().min(2)].to_vec(),
            3 | 4 => (0..3).map(|_| habit.pick(alphabet)).collect(),
            _ => alphabet.to_vec(),
        };
        // The program's own letters, such as brackets, are lost in a large alphabet.
        let own = self
            .dictionary
            .words
            .iter()
            .flat_map(|word| word.chars())
            .filter(|letter| alphabet.contains(letter));
        if habit.percent(20) && own.clone().next().is_some() {
            letters = own.collect();
        }
        let mut word: Vec<char> = (0..length).map(|_| self.rng.pick(&letters)).collect();
        match habit.below(10) {
            0 => {
                let period = self.rng.within(1..=4);
                (period..length).for_each(|index| word[index] = word[index - period]);
            }
            shape @ (1 | 2) => {
                (0..length / 2).for_each(|index| word[length - 1 - index] = word[index]);
                if shape == 2 && length > 0 {
                    word[self.rng.below(length)] = self.rng.pick(alphabet);
                }
            }
            3 => word.sort_unstable(),
            4..=6 => self.work_in_a_literal(&mut word, alphabet, lengths),
            _ => {}
        }
        word.into_iter().collect()
    }

    /// One of the program's own words: alone, or with more before or after it.
    fn work_in_a_literal(&mut self, word: &mut Vec<char>, alphabet: &[char], lengths: &Bounds) {
        let fits = |literal: &&String| {
            literal.len() as i128 <= *lengths.end()
                && literal.chars().all(|letter| alphabet.contains(&letter))
        };
        let literals: Vec<&String> = self.dictionary.words.iter().filter(fits).collect();
        let Some(literal) = literals.get(self.rng.below(literals.len())) else {
            return;
        };
        let (least_length, length) = (literal.len(), word.len().max(literal.len() + 1));
        let length = clamp(
            self.rng.pick(&[least_length, length, length, length]) as i128,
            lengths,
        ) as usize;
        word.resize_with(length, || self.rng.pick(alphabet));
        let room = length - least_length;
        let anywhere = self.rng.below(room + 1);
        let start = self.rng.pick(&[0, 0, room, anywhere]);
        word.splice(start..start + least_length, literal.chars());
    }
}
