//! What a source of derived cases has to know.

use crate::base::error::Result;
use crate::input::shapes::Swarm;

/// Knows each value's bounds and role, and so can have a swarm fill in an input.
pub(crate) trait InputModel: Send + Sync {
    /// What a report says that its cases came from, such as "the description".
    fn source(&self) -> &'static str;

    /// Changes with whatever it was made from, if that is none of the problem's programs.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// A pure function of the swarm. `None` if these choices lead to no input; another swarm may.
    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>>;

    /// About how many bytes a largest case has. The share of such cases follows from it.
    fn largest_bytes(&self) -> u64;

    /// The names of the variables that have bounds, in the order of the input.
    fn variables(&self) -> Vec<String>;

    /// For each of those, whether a legal input takes it to its bounds.
    fn reach(&self, input: &str) -> Result<Vec<Reach>>;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    pub least: bool,
    pub most: bool,
}
