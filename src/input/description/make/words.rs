//! One word that matches its pattern.

use super::numbers::role;
use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Id, Span};
use crate::input::description::model::Size;
use crate::input::description::pattern::{Pattern, counts};
use crate::input::description::roles::dimensions;
use crate::input::description::tally::key;
use crate::input::shapes::{Role, uniform};

/// Shaping a word takes far longer than writing it, so a long list repeats its first words.
const MOST_SHAPED: usize = 2000;

/// For a pattern of several parts to come to a length that is allowed.
const ATTEMPTS: usize = 40;

/// How many repeats above the least a part has when it is kept short.
const FEW: i128 = 6;

/// A word of several parts, while it is being made.
struct Draft {
    text: String,
    longest: usize,
    /// Parts that may be empty could otherwise be repeated without end.
    steps_left: usize,
}

impl Maker<'_, '_> {
    pub(super) fn word(&mut self, id: Id, pattern: &Pattern, room: i128) -> Made {
        let variable = &self.model.variables[id];
        let lengths = self.within_sums(id, self.model.leeway(id).exact(&self.values));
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
        if self.is_drawing_again || known.len() < MOST_SHAPED {
            return None;
        }
        let word = &known[self.swarm.rng().below(known.len())];
        let fits = lengths.contains(word.len() as i128) && pattern.matches(word, &self.values);
        (fits && self.model.variables[id].own_rules.is_empty()).then(|| word.clone())
    }

    fn new_word(&mut self, id: Id, pattern: &Pattern, lengths: Span) -> Option<String> {
        let is_hurried = self.is_drawing_again || self.known_words[id].len() == MOST_SHAPED;
        let role = (!is_hurried).then(|| {
            role(
                Size::Items {
                    dimensions: dimensions(self.model, id),
                },
                &[],
            )
        });
        let Some(alphabet) = pattern.alphabet() else {
            return (0..ATTEMPTS).find_map(|attempt| {
                let longest = lengths.most as usize;
                let mut draft = Draft {
                    text: String::new(),
                    longest,
                    steps_left: 8 * longest + 1000,
                };
                let role = role.filter(|_| self.swarm.rng().percent(60));
                // The first part may have left no room for the others.
                self.add(
                    id,
                    pattern,
                    role.filter(|_| attempt < ATTEMPTS / 2),
                    &mut draft,
                )?;
                lengths
                    .contains(draft.text.len() as i128)
                    .then_some(draft.text)
            });
        };
        let mut word = self.letters(id, alphabet, lengths, role)?;
        // The swarm knows nothing of holes, such as those of `len(s) % 2 = 0`.
        let length = self
            .model
            .leeway(id)
            .settle(word.len() as i128, lengths, &self.values)?;
        if length != word.len() as i128 {
            word = self.letters(id, alphabet, Span::only(length), role)?;
        }
        if self.model.variables[id].own_rules.is_empty() {
            return Some(word);
        }
        let mut codes: Vec<i128> = word.bytes().map(i128::from).collect();
        self.meet_quotas(
            id,
            &mut codes,
            alphabet.iter().map(|&letter| letter as i128),
        );
        Some(
            codes
                .into_iter()
                .map(|code| char::from(code as u8))
                .collect(),
        )
    }

    /// Shaped by the swarm if there is a role for their number, and otherwise any.
    fn letters(
        &mut self,
        id: Id,
        alphabet: &[char],
        lengths: Span,
        role: Option<Role>,
    ) -> Option<String> {
        let bounds = lengths.bounds()?;
        if let Some(role) = role {
            return Some(
                self.swarm
                    .word(&self.model.variables[id].name, alphabet, &bounds, role),
            );
        }
        let rng = self.swarm.rng();
        let length = uniform(
            rng,
            &(lengths.least..=lengths.nearest(lengths.least + 3 * FEW)),
        );
        Some((0..length).map(|_| rng.pick(alphabet)).collect())
    }

    fn add(
        &mut self,
        id: Id,
        pattern: &Pattern,
        role: Option<Role>,
        draft: &mut Draft,
    ) -> Option<()> {
        draft.steps_left = draft.steps_left.checked_sub(1)?;
        let room = draft.longest.checked_sub(draft.text.len())? as i128;
        match pattern {
            Pattern::Letter(letters) => draft.text.push(self.swarm.rng().pick(letters)),
            Pattern::Sequence(parts) => {
                for part in parts {
                    let role = role.filter(|_| parts.len() <= 2 || self.swarm.rng().percent(70));
                    self.add(id, part, role, draft)?;
                }
            }
            Pattern::Either(parts) => {
                let part = &parts[self.swarm.rng().below(parts.len())];
                self.add(id, part, role, draft)?;
            }
            Pattern::Repeat { part, least, most } => {
                let counts = counts(least, most, &self.values);
                let fitting = Span::new(counts.least, counts.nearest(room));
                counts.bounds()?;
                match (pattern.alphabet(), role) {
                    (Some(_), _) if counts.least > room => return None,
                    (Some(alphabet), _) => draft
                        .text
                        .push_str(&self.letters(id, alphabet, fitting, role)?),
                    (None, Some(role)) => {
                        let count = self.swarm.size(
                            &self.model.variables[id].name,
                            &fitting.bounds()?,
                            role,
                        );
                        self.repeat(id, part, Span::new(counts.least, count), draft)?;
                    }
                    (None, None) => {
                        let count = uniform(
                            self.swarm.rng(),
                            &(counts.least..=fitting.nearest(counts.least + FEW)),
                        );
                        self.repeat(id, part, Span::new(counts.least, count), draft)?;
                    }
                }
            }
        }
        (draft.text.len() <= draft.longest).then_some(())
    }

    /// As often as there is room for, within `counts`.
    fn repeat(&mut self, id: Id, part: &Pattern, counts: Span, draft: &mut Draft) -> Option<()> {
        for done in 0..counts.most {
            let start = draft.text.len();
            if self.add(id, part, None, draft).is_none() {
                draft.text.truncate(start);
                return (done >= counts.least).then_some(());
            }
        }
        Some(())
    }
}
