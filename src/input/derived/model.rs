//! What a source of derived cases has to know.

use crate::base::error::Result;
use crate::input::shapes::Swarm;

/// Knows each value's bounds and role, and so can have a swarm fill in an input.
pub(crate) trait InputModel: Send + Sync {
    /// How a report names the model, such as "the description".
    fn source(&self) -> &'static str;

    /// A hash of what the model was made from. It may be empty if that is one of the problem's
    /// programs, which have hashes of their own.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// Makes an input, as a pure function of the swarm. `None` if its choices lead to no legal
    /// input; another swarm's may.
    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>>;

    /// About how many bytes a largest case has. The share of such cases follows from it.
    fn largest_bytes(&self) -> u64;

    /// The names of the variables that have bounds, in the order of the input.
    fn variables(&self) -> Vec<String>;

    /// For each of `variables`, which of its bounds a legal input reaches.
    fn reach(&self, input: &str) -> Result<Vec<Reach>>;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    pub least: bool,
    pub most: bool,
}
