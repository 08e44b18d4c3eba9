//! What cutting an input down needs to know of it. Its values would take too much memory.

use super::model::Source;
use super::{Description, check};

/// Each list has an item for each variable.
pub(super) struct Stats {
    pub counts: Vec<usize>,
    /// The largest of the values, or of the words' lengths.
    pub largest: Vec<usize>,
    /// The values of each count that the input does not show.
    pub hidden_counts: Vec<Vec<i128>>,
}

impl Stats {
    /// `None` if the input is illegal.
    pub fn of(description: &Description, input: &str) -> Option<Self> {
        let variables = &description.model.variables;
        let mut stats = Self {
            counts: vec![0; variables.len()],
            largest: vec![0; variables.len()],
            hidden_counts: vec![Vec::new(); variables.len()],
        };
        let checked = check::check(description, input, &mut |id, value, _| {
            stats.counts[id] += 1;
            stats.largest[id] = stats.largest[id].max(value.clamp(0, i64::MAX.into()) as usize);
            if variables[id].source == Source::OpenCount {
                stats.hidden_counts[id].push(value);
            }
        });
        checked.ok().map(|()| stats)
    }
}
