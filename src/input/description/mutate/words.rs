//! Edits of words. A word that gets too long or too short is fitted when the edit is applied.

use super::Mutator;
use crate::input::description::expression::Id;
use crate::input::description::pattern::Pattern;
use crate::input::shapes::Role;

/// The words of every variable.
type Words = [Vec<Vec<u8>>];

impl Mutator<'_, '_> {
    pub(super) fn edit_words(&mut self, id: Id, pattern: &Pattern, words: &mut Words) {
        let alphabet: Vec<char> = pattern.letters().collect();
        let at = self.rng.below(words[id].len());
        if alphabet.is_empty() {
            return;
        }
        let letter = self.any_letter(&alphabet, &words[id][at]);
        if words[id][at].is_empty() {
            return words[id][at].push(letter);
        }
        if self.rng.percent(8) {
            return self.use_few_letters(&alphabet, words);
        }
        if self.rng.percent(25) {
            return self.build_from_another((id, at), &alphabet, words);
        }
        let literals = self.literals(&alphabet).filter(|_| self.rng.percent(35));
        let is_planted = literals.is_some();
        let piece = literals.unwrap_or_else(|| self.piece(id, at, &alphabet));
        let word = &mut words[id][at];
        let (place, run) = (self.rng.below(word.len()), self.run_in(word.len()));
        let end = self.rng.pick(&[0, place, word.len(), word.len()]);
        if let Some([Ok(from), Ok(to)]) = self.sides().map(|sides| sides.map(u8::try_from))
            && alphabet.contains(&to.into())
            && self.rng.percent(30)
        {
            let found = (place..word.len())
                .chain(0..place)
                .find(|&at| word[at] == from);
            word[found.unwrap_or(place)] = to;
            return;
        }
        match self.rng.within(if is_planted { 10..=15 } else { 0..=15 }) {
            0..=2 => word[place] = letter,
            3 => word.insert(end, letter),
            4 => drop(word.drain(run)),
            5 => word.swap(place, self.rng.pick(&[place.saturating_sub(1), run.start])),
            6 => word[run].fill(letter),
            7 => word[run].reverse(),
            8 | 9 => drop(word.splice(run.end..run.end, word[run].to_vec())),
            10..=12 => drop(word.splice(end..end, piece)),
            13 => drop(word.splice(place..word.len().min(place + piece.len()), piece)),
            14 => drop(word.splice(place.., piece)),
            _ => *word = piece,
        }
    }

    /// A letter that the word has already makes a match far likelier than a new one.
    fn any_letter(&mut self, alphabet: &[char], word: &[u8]) -> u8 {
        let own = word.get(self.rng.below(word.len())).copied();
        let new = self.rng.pick(alphabet) as u8;
        own.filter(|_| self.rng.percent(60)).unwrap_or(new)
    }

    /// Makes a word of a few copies of another, some cut short, which is where matching goes wrong.
    /// Half the time that other is first made anew, of two letters.
    fn build_from_another(&mut self, (id, at): (Id, usize), alphabet: &[char], words: &mut Words) {
        let others = Vec::from_iter(
            (0..words.len()).filter(|&other| other != id && !words[other].is_empty()),
        );
        let (other, other_at) = match others.get(self.rng.below(others.len())) {
            Some(&other) => (other, at % words[other].len()),
            None => (id, self.rng.below(words[id].len())),
        };
        if self.rng.percent(50) {
            let letters = [(); 2].map(|()| self.rng.pick(alphabet) as u8);
            let length = self.rng.within(2..=7);
            words[other][other_at] = (0..length).map(|_| self.rng.pick(&letters)).collect();
        }
        let source = &words[other][other_at].clone()[..];
        words[id][at].clear();
        for _ in 0..self.rng.within(1..=4) {
            let (start, end) = source.split_at(self.rng.below(source.len()));
            words[id][at].extend(self.rng.pick(&[source, source, start, end]));
        }
    }

    /// One or a few of the program's own string literals, joined.
    fn literals(&mut self, alphabet: &[char]) -> Option<Vec<u8>> {
        let count = self.rng.pick(&[1, 1, 1, 2, 3]);
        let joined: Option<String> = (0..count).map(|_| self.swarm.literal(alphabet)).collect();
        joined.map(String::into_bytes)
    }

    /// A string to plant in a word: a new one, or some or all of another, most often of the same test.
    fn piece(&mut self, id: Id, at: usize, alphabet: &[char]) -> Vec<u8> {
        let columns = self.donor.as_ref().unwrap_or(&self.columns).words.iter();
        let columns: Vec<&Vec<Vec<u8>>> = columns.filter(|words| !words.is_empty()).collect();
        let other = columns.get(self.rng.below(columns.len())).map(|words| {
            let anywhere = self.rng.below(words.len());
            words[self.rng.pick(&[at, at, anywhere]) % words.len()].clone()
        });
        match other.filter(|other| !other.is_empty() && self.rng.percent(85)) {
            Some(whole) if self.rng.percent(40) => whole,
            Some(other) => other[self.run_in(other.len())].to_vec(),
            None => {
                let name = &self.model.variables[id].name;
                (self.swarm.word(name, alphabet, &(1..=40), Role::Side(1))).into()
            }
        }
    }

    /// Maps the letters of every word alike, so what matched before still does.
    fn use_few_letters(&mut self, alphabet: &[char], words: &mut Words) {
        let few = &alphabet[..alphabet.len().min(self.rng.within(2..=3))];
        let mut map: [u8; 256] = std::array::from_fn(|code| code as u8);
        for &letter in alphabet {
            map[usize::from(letter as u8)] = self.rng.pick(few) as u8;
        }
        for letter in words.iter_mut().flatten().flatten() {
            *letter = map[usize::from(*letter)];
        }
    }
}
