//! Strings over an alphabet.

use super::{Bounds, Role, Swarm, Weighted, clamp};
use crate::base::rng::Rng;

/// Changes a word of random letters.
type Shape = fn(&mut Swarm<'_>, &mut Word<'_>);

const SHAPES: &[Weighted<Shape>] = &[
    (periodic, 1, 1),
    (palindrome, 1, 1),
    (nearly_palindrome, 1, 1),
    (sorted, 1, 1),
    (with_a_literal, 3, 3),
    (unchanged, 3, 3),
];

/// A word, with the letters and the lengths that it may have.
struct Word<'a> {
    letters: Vec<char>,
    alphabet: &'a [char],
    lengths: &'a Bounds,
}

impl Swarm<'_> {
    /// A word whose length is a size in the given role. `alphabet` must not be empty.
    pub fn word(
        &mut self,
        variable: &str,
        alphabet: &[char],
        lengths: &Bounds,
        role: Role,
    ) -> String {
        let mut fixed = self.fixed_rng(&format!("{variable} as a word"));
        let length = self.size(&format!("the length of {variable}"), lengths, role);
        let indices = 0..=alphabet.len() as i128 - 1;
        if let Some(letters) = self.list_by_gene(variable, length.max(0) as usize, &indices) {
            return letters
                .into_iter()
                .map(|index| alphabet[index as usize])
                .collect();
        }
        let used = self.letters_to_use(&mut fixed, alphabet);
        let letters = (0..length).map(|_| self.rng.pick(&used)).collect();
        let mut word = Word {
            letters,
            alphabet,
            lengths,
        };
        self.choose(&mut fixed, SHAPES)(self, &mut word);
        word.letters.into_iter().collect()
    }

    /// In some cases, a whole word of several parts with one of the program's literals in it. The
    /// result may no longer match its pattern.
    pub fn plant_literal(
        &mut self,
        variable: &str,
        word: &str,
        lengths: &Bounds,
    ) -> Option<String> {
        let mut fixed = self.fixed_rng(&format!("a literal in {variable}"));
        if self.dictionary.words.is_empty() || !fixed.percent(25) {
            return None;
        }
        let in_source = self.dictionary.words.iter().flat_map(|word| word.chars());
        let alphabet: Vec<char> = word.chars().chain(in_source).collect();
        let mut word = Word {
            letters: word.chars().collect(),
            alphabet: &alphabet,
            lengths,
        };
        // The rest of the case stays what it is without the literal.
        let rng = self.rng.clone();
        with_a_literal(self, &mut word);
        self.rng = rng;
        Some(word.letters.into_iter().collect())
    }

    /// One of the program's own string literals, if it has any in this alphabet.
    pub fn literal(&mut self, alphabet: &[char]) -> Option<String> {
        let fits = |literal: &&String| literal.chars().all(|letter| alphabet.contains(&letter));
        let literals: Vec<&String> = self.dictionary.words.iter().filter(fits).collect();
        literals
            .get(self.rng.below(literals.len()))
            .copied()
            .cloned()
    }

    /// Few letters make repeats and matches common.
    fn letters_to_use(&self, rng: &mut Rng, alphabet: &[char]) -> Vec<char> {
        let (first, last) = (alphabet[0], alphabet[alphabet.len() - 1]);
        let letters = match rng.below(8) {
            0 => vec![rng.pick(&[first, last])],
            1 => vec![first, last],
            2 => alphabet[..alphabet.len().min(2)].to_vec(),
            3 | 4 => (0..3).map(|_| rng.pick(alphabet)).collect(),
            _ => alphabet.to_vec(),
        };
        // The letters that a program looks for, such as brackets, are rare in a large alphabet.
        let in_source = self.dictionary.words.iter().flat_map(|word| word.chars());
        let mut in_source = in_source
            .filter(|letter| alphabet.contains(letter))
            .peekable();
        if rng.percent(20) && in_source.peek().is_some() {
            return in_source.collect();
        }
        letters
    }
}

fn periodic(swarm: &mut Swarm<'_>, Word { letters, .. }: &mut Word<'_>) {
    let period = swarm.rng.within(1..=4);
    for index in period..letters.len() {
        letters[index] = letters[index - period];
    }
}

fn palindrome(_: &mut Swarm<'_>, Word { letters, .. }: &mut Word<'_>) {
    let length = letters.len();
    for index in 0..length / 2 {
        letters[length - 1 - index] = letters[index];
    }
}

fn nearly_palindrome(swarm: &mut Swarm<'_>, word: &mut Word<'_>) {
    palindrome(swarm, word);
    if !word.letters.is_empty() {
        let letter = swarm.rng.pick(word.alphabet);
        let at = swarm.rng.below(word.letters.len());
        word.letters[at] = letter;
    }
}

fn sorted(_: &mut Swarm<'_>, word: &mut Word<'_>) {
    word.letters.sort_unstable();
}

/// One of the program's own string literals: alone, or with more letters before or after it.
fn with_a_literal(swarm: &mut Swarm<'_>, word: &mut Word<'_>) {
    let fits = |literal: &&String| {
        literal.len() as i128 <= *word.lengths.end()
            && literal
                .chars()
                .all(|letter| word.alphabet.contains(&letter))
    };
    let literals: Vec<&String> = swarm.dictionary.words.iter().filter(fits).collect();
    let rng = swarm.rng();
    let Some(literal) = literals.get(rng.below(literals.len())) else {
        return;
    };
    let longer = word.letters.len().max(literal.len() + 1);
    let length = rng.pick(&[literal.len(), longer, longer, longer]);
    let length = clamp(length as i128, word.lengths) as usize;
    word.letters.resize_with(length, || rng.pick(word.alphabet));
    let room = length - literal.len();
    let anywhere = rng.below(room + 1);
    let start = rng.pick(&[0, 0, room, anywhere]);
    word.letters
        .splice(start..start + literal.len(), literal.chars());
}

fn unchanged(_: &mut Swarm<'_>, _: &mut Word<'_>) {}
