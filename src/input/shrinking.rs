//! A problem's share of shrinking: it says what is smaller, and proposes cases.

/// Compared in order; smaller is simpler. Campaigns store it.
pub(crate) type Size = [u64; 4];

pub(crate) trait Measure: Send + Sync {
    fn size(&self, input: &str) -> Size;

    /// Whether a smaller case is no harder on the eye than the one that it came from.
    fn is_as_readable(&self, _smaller: &str, _original: &str) -> bool {
        true
    }

    /// Such as "2 walls".
    fn describe(&self, input: &str) -> String;
}

pub(crate) trait ShrinkPass: Send + Sync {
    /// Proposes legal cases to `probe`, in a fixed order, until it runs out of ideas.
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt>;
}

/// The shrinker as a pass sees it. Passes only propose; it keeps the best and the budget.
pub(crate) trait Probe {
    /// The smallest failing case so far.
    fn best(&self) -> &str;

    /// Whether the solver fails on `candidate` in the same way. Asking again is free.
    fn fails(&mut self, candidate: &str) -> Result<bool, Halt>;

    /// Lets a pass that works long between proposals notice that it must end.
    fn check(&self) -> Result<(), Halt>;
}

/// Shrinking must end: the budget is spent, or the user has asked.
#[derive(Debug)]
pub(crate) struct Halt;
