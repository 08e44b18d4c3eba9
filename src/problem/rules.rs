//! What a built-in puzzle can tell because it knows what a case means.

use super::inputs::KnownCase;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;

pub(crate) trait Rules: Send + Sync {
    /// At most 64 rules and boundaries that a case can exercise.
    fn list(&self) -> Vec<Rule>;

    /// The bits of those that this case exercises.
    fn coverage(&self, input: &str) -> Result<u64>;

    /// The catalogue of wrong solvers.
    fn mistakes(&self) -> Vec<BuiltIn>;

    /// A legal case that is like `input`, so likely to expose the same mistakes.
    fn vary(&self, input: &str, rng: &mut Rng) -> Result<String>;

    /// The case played step by step, with the place where a known mistake departs from that.
    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Trace>;

    /// The cases that sampling does not reach, and the costliest ones.
    fn boundary_cases(&self) -> Vec<KnownCase>;
}

#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// Checkpoints store the name.
    pub name: &'static str,
    pub bit: u64,
    /// Rare enough to tell groups of failures apart. Such rules are listed rarest first.
    pub is_rare: bool,
}
