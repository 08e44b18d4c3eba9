//! Every input of a description up to a size.
//!
//! An input's size is the smallest N for which all of these hold. A value's "least" is the lowest
//! that its bounds allow, given the values before it.
//!
//! - A number that says how many there are of something is at most N, or else at its least.
//! - Any other number is at most N above its least. A decimal counts in units of its last place.
//! - A word whose pattern leaves a count open, as `+` and `{1,9}` do, is at most N letters long,
//!   or else at its least length.
//! - A letter is at most N places after the first of its class, in the order written.

mod choices;
mod walk;

use std::collections::HashSet;
use std::ops::Range;

use super::Description;
use crate::base::text::counted;
use crate::input::{Enumeration, EnumerationError, Filter};
use choices::Choices;
use walk::Walk;

/// What listing may cost. The inputs are held in memory, since only trying tells which are legal.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub inputs: u64,
    /// A limit on the bytes written and the choices made, those of illegal inputs included.
    pub work: usize,
}

const BUDGET: Budget = Budget {
    inputs: 1_000_000,
    work: 128 << 20,
};

pub(crate) struct AllInputs {
    largest_size: u32,
    /// The description's fingerprint.
    fingerprint: String,
    /// The texts of all the inputs, end to end.
    text: String,
    entries: Vec<Entry>,
}

struct Entry {
    size: u32,
    tokens: u32,
    bytes: Range<u32>,
}

impl Entry {
    fn text<'a>(&self, all: &'a str) -> &'a str {
        &all[self.bytes.start as usize..self.bytes.end as usize]
    }
}

#[derive(Clone, Copy)]
enum Excess {
    Inputs,
    Work,
}

/// The texts that a walk wrote, before illegal and repeated ones are taken out.
#[derive(Default)]
struct Listing {
    text: String,
    entries: Vec<Entry>,
    /// Whether the size ruled anything out. If not, a larger size would list the same inputs.
    is_cut: bool,
}

impl AllInputs {
    /// Lists the inputs in order of size, then of the number of tokens, then of length.
    pub fn up_to(description: &Description, size: u32) -> Result<Self, EnumerationError> {
        Self::within(BUDGET, description, size)
    }

    /// Leaves out the inputs that the validator rejects.
    pub fn filter(&mut self, validator: &dyn Filter) -> crate::base::error::Result<()> {
        let mut legal = Vec::new();
        for entry in std::mem::take(&mut self.entries) {
            legal.extend(validator.accepts(entry.text(&self.text))?.then_some(entry));
        }
        self.entries = legal;
        match self.entries.is_empty() {
            true => Err(EnumerationError::Empty {
                size: self.largest_size,
            }
            .into()),
            false => Ok(()),
        }
    }

    /// Tries sizes that grow gently, and bisects once one passes the budget, because such a listing
    /// is slow.
    pub(super) fn within(
        budget: Budget,
        description: &Description,
        size: u32,
    ) -> Result<Self, EnumerationError> {
        let mut fits = None;
        let mut too_large = None;
        let mut next = 0;
        loop {
            match Listing::of(description, next, budget) {
                Ok(listing) if next == size || !listing.is_cut => {
                    return listing.into_inputs(description, size);
                }
                Ok(listing) => fits = Some((next, !listing.entries.is_empty())),
                Err(excess) => too_large = Some((next, excess)),
            }
            next = match (fits, too_large) {
                (_, None) => next.saturating_add(1.max(next / 4)).min(size),
                (Some((low, _)), Some((high, _))) if low + 1 < high => low.midpoint(high),
                (_, Some((_, excess))) => {
                    let fits = fits.and_then(|(size, has_inputs)| has_inputs.then_some(size));
                    let limit = budget.inputs;
                    return Err(match excess {
                        Excess::Inputs => EnumerationError::TooMany { size, limit, fits },
                        Excess::Work => EnumerationError::TooSlow { size, fits },
                    });
                }
            };
        }
    }
}

impl Listing {
    fn of(description: &Description, size: u32, budget: Budget) -> Result<Self, Excess> {
        let mut listing = Self::default();
        let mut walk = Walk::new(&description.model, size, Choices::within(budget.work));
        loop {
            if let Some((size, input)) = walk.input() {
                listing.push(size, input);
            }
            if walk.choices.is_spent() {
                return Err(Excess::Work);
            }
            if listing.entries.len() as u64 > budget.inputs {
                return Err(Excess::Inputs);
            }
            if !walk.choices.advance() {
                listing.is_cut = walk.is_cut;
                return Ok(listing);
            }
        }
    }

    fn push(&mut self, size: u32, input: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(input);
        self.entries.push(Entry {
            size,
            tokens: input.split_ascii_whitespace().count() as u32,
            bytes: start..self.text.len() as u32,
        });
    }

    /// Two walks can write the same text, and a text can be read otherwise than it was written, as
    /// when a line equals the one that ends its block. So each text is kept once, if it is legal.
    fn into_inputs(
        self,
        description: &Description,
        size: u32,
    ) -> Result<AllInputs, EnumerationError> {
        let (text, mut entries) = (self.text, self.entries);
        entries.sort_by_key(|entry| (entry.size, entry.tokens, entry.bytes.len()));
        let mut seen = HashSet::with_capacity(entries.len());
        entries.retain(|entry| {
            let input = entry.text(&text);
            seen.insert(input) && description.check(input).is_ok()
        });
        if entries.is_empty() {
            return Err(EnumerationError::Empty { size });
        }
        Ok(AllInputs {
            largest_size: size,
            fingerprint: description.fingerprint(),
            text,
            entries,
        })
    }
}

impl Enumeration for AllInputs {
    fn largest_size(&self) -> u32 {
        self.largest_size
    }

    fn count_up_to(&self, size: u32) -> u64 {
        self.entries.partition_point(|entry| entry.size <= size) as u64
    }

    fn write(&self, index: u64, text: &mut String) {
        self.entries[index as usize]
            .text(&self.text)
            .clone_into(text);
    }

    fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    fn scope(&self, size: u32) -> String {
        format!(
            "input whose sizes are at most {size} or their least, and whose other numbers and letters \
             are at most {} above their least",
            counted(size.into(), "step")
        )
    }

    fn noun(&self) -> &'static str {
        "input"
    }
}
