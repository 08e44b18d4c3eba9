//! One word that matches its pattern.

use super::quotas::{codes, letters};
use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Id, Span};
use crate::input::description::pattern::{Pattern, counts};
use crate::input::description::roles::dimensions;
use crate::input::description::tally::key;
use crate::input::shapes::{Role, uniform};

/// Shaping a word takes far longer than writing it, so a long list repeats its first words.
const MOST_SHAPED: usize = 2000;

/// How often a pattern of several parts is tried, to get a word of a legal length.
const ATTEMPTS: usize = 40;

/// How many repeats above the least a part has when it is kept short.
const FEW: i128 = 6;

/// A word of several parts, while it is being made.
struct PartialWord {
    text: String,
    longest: usize,
    /// Limits the work, since parts that may be empty could be repeated without end.
    steps_left: usize,
}

impl Maker<'_, '_> {
    pub(super) fn word(&mut self, id: Id, pattern: &Pattern, room: i128) -> Made {
        let variable = &self.model.variables[id];
        let lengths = self.within_sums(id, self.model.domain(id).exact(&self.values));
        if lengths.is_empty() {
            return Err(Stuck(variable.place));
        }
        let lengths = Span::new(lengths.least, lengths.nearest(room));
        let word = match self.known_word(id, pattern, lengths) {
            Some(word) => word,
            None => self
                .new_word(id, pattern, lengths)
                .ok_or(Stuck(variable.place))?,
        };
        (self.values[id], self.keys[id]) = (word.len() as i128, key(&word).into());
        self.text.extend([&word, " "]);
        if self.known_words[id].len() < MOST_SHAPED {
            self.known_words[id].push(word);
        }
        Ok(())
    }

    fn known_word(&mut self, id: Id, pattern: &Pattern, lengths: Span) -> Option<String> {
        let known = &self.known_words[id];
        if self.is_redrawing || known.len() < MOST_SHAPED {
            return None;
        }
        let word = &known[self.swarm.rng().below(known.len())];
        let fits = lengths.contains(word.len() as i128) && pattern.matches(word, &self.values);
        (fits && self.model.variables[id].own_rules.is_empty()).then(|| word.clone())
    }

    fn new_word(&mut self, id: Id, pattern: &Pattern, lengths: Span) -> Option<String> {
        let is_shaped = !self.is_redrawing && self.known_words[id].len() < MOST_SHAPED;
        let role = is_shaped.then(|| Role::Side(dimensions(self.model, id)));
        match pattern.alphabet() {
            Some(alphabet) => self.word_of_letters(id, alphabet, lengths, role),
            None => {
                let word = self.word_of_parts(id, pattern, lengths, role)?;
                let (name, bounds) = (&self.model.variables[id].name, lengths.bounds()?);
                let planted = role.and_then(|_| self.swarm.plant_literal(name, &word, &bounds));
                let legal = planted.filter(|planted| pattern.matches(planted, &self.values));
                Some(legal.unwrap_or(word))
            }
        }
    }

    fn word_of_letters(
        &mut self,
        id: Id,
        alphabet: &[char],
        lengths: Span,
        role: Option<Role>,
    ) -> Option<String> {
        let mut word = self.letters(id, alphabet, lengths, role)?;
        // The swarm knows nothing of holes, such as those of `len(s) % 2 = 0`.
        let domain = self.model.domain(id);
        let length = domain.nearest_allowed(word.len() as i128, lengths, &self.values)?;
        if length != word.len() as i128 {
            word = self.letters(id, alphabet, Span::only(length), role)?;
        }
        if self.model.variables[id].own_rules.is_empty() {
            return Some(word);
        }
        let mut cells: Vec<i128> = word.bytes().map(i128::from).collect();
        // A quota that is not met shows when the whole input is checked.
        let _ = self.meet_quotas(id, &mut cells, codes(alphabet));
        Some(letters(&cells).collect())
    }

    fn word_of_parts(
        &mut self,
        id: Id,
        pattern: &Pattern,
        lengths: Span,
        role: Option<Role>,
    ) -> Option<String> {
        (0..ATTEMPTS).find_map(|attempt| {
            let longest = lengths.most as usize;
            let mut word = PartialWord {
                text: String::new(),
                longest,
                steps_left: 8 * longest + 1000,
            };
            // A shaped first part may leave no room for the others, so later attempts shape none.
            let role = role.filter(|_| self.swarm.rng().percent(60) && attempt < ATTEMPTS / 2);
            self.add(id, pattern, role, &mut word)?;
            Some(word.text).filter(|word| lengths.contains(word.len() as i128))
        })
    }

    /// Makes a string over the alphabet. The swarm shapes it if there is a role for its length;
    /// otherwise it is short and random.
    fn letters(
        &mut self,
        id: Id,
        alphabet: &[char],
        lengths: Span,
        role: Option<Role>,
    ) -> Option<String> {
        let (name, bounds) = (&self.model.variables[id].name, lengths.bounds()?);
        if let Some(role) = role {
            return Some(self.swarm.word(name, alphabet, &bounds, role));
        }
        let (rng, longest) = (self.swarm.rng(), lengths.nearest(lengths.least + 3 * FEW));
        let length = uniform(rng, &(lengths.least..=longest));
        Some((0..length).map(|_| rng.pick(alphabet)).collect())
    }

    fn add(
        &mut self,
        id: Id,
        pattern: &Pattern,
        role: Option<Role>,
        word: &mut PartialWord,
    ) -> Option<()> {
        word.steps_left = word.steps_left.checked_sub(1)?;
        let room = word.longest.checked_sub(word.text.len())? as i128;
        match pattern {
            Pattern::Letter(letters) => word.text.push(self.swarm.rng().pick(letters)),
            Pattern::Sequence(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    let role = role.filter(|_| parts.len() <= 2 || self.swarm.rng().percent(70));
                    // A long part leaves room for the single letters after it.
                    let is_letter = |part: &&Pattern| matches!(part, Pattern::Letter(_));
                    let later = parts[index + 1..].iter().filter(is_letter).count();
                    let longest = word.longest;
                    word.longest = longest.saturating_sub(later);
                    let added = self.add(id, part, role, word);
                    word.longest = longest;
                    added?;
                }
            }
            Pattern::Either(parts) => {
                let part = &parts[self.swarm.rng().below(parts.len())];
                self.add(id, part, role, word)?;
            }
            Pattern::Repeat { part, least, most } => {
                let counts = counts(least, most, &self.values);
                let fitting = Span::new(counts.least, counts.nearest(room));
                counts.bounds()?;
                match pattern.alphabet() {
                    Some(_) if counts.least > room => return None,
                    Some(alphabet) => word.text += &self.letters(id, alphabet, fitting, role)?,
                    None => {
                        let most = self.repeats(id, fitting, role)?;
                        // The length of an optional part is up to the part, and not to its count.
                        let role = role.filter(|_| counts.most == 1 && self.may_be_long(part));
                        self.repeat(id, part, Span::new(counts.least, most), role, word)?;
                    }
                }
            }
        }
        (word.text.len() <= word.longest).then_some(())
    }

    fn may_be_long(&self, pattern: &Pattern) -> bool {
        pattern.parts().into_iter().any(|part| match part {
            Pattern::Repeat { least, most, .. } => counts(least, most, &self.values).most > FEW,
            _ => false,
        })
    }

    /// How often to repeat a part: as the swarm says if there is a role, and otherwise a few times.
    fn repeats(&mut self, id: Id, counts: Span, role: Option<Role>) -> Option<i128> {
        let (name, few) = (
            &self.model.variables[id].name,
            counts.nearest(counts.least + FEW),
        );
        Some(match role {
            Some(role) => self.swarm.size(name, &counts.bounds()?, role),
            None => uniform(self.swarm.rng(), &(counts.least..=few)),
        })
    }

    /// Repeats a part as often as there is room for, within `counts`.
    fn repeat(
        &mut self,
        id: Id,
        part: &Pattern,
        counts: Span,
        role: Option<Role>,
        word: &mut PartialWord,
    ) -> Option<()> {
        for done in 0..counts.most {
            let start = word.text.len();
            if self.add(id, part, role, word).is_none() {
                word.text.truncate(start);
                return (done >= counts.least).then_some(());
            }
        }
        Some(())
    }
}
