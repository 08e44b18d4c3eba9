//! What shrinking needs from a problem: a measure of size, and passes that propose smaller cases.

/// The size of a case. Its parts are compared in order, and smaller is simpler. Campaigns store it.
pub(crate) type Size = [u64; 4];

pub(crate) trait Measure: Send + Sync {
    fn size(&self, input: &str) -> Size;

    /// Whether a smaller case is no harder to read than the one that it came from.
    fn is_as_readable(&self, _smaller: &str, _original: &str) -> bool {
        true
    }

    /// The size in words, such as "2 walls".
    fn describe(&self, input: &str) -> String;
}

pub(crate) trait ShrinkPass: Send + Sync {
    /// Proposes legal cases to `probe`, in a fixed order, until it runs out of ideas.
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt>;
}

/// Makes the candidate with some number from the best case so far, if there is a legal one.
pub(crate) type Candidates<'a> = &'a (dyn Fn(&str, usize) -> Option<String> + Sync);

/// The shrinker as a pass sees it. Passes only propose cases; the shrinker keeps the best one and
/// the budget.
pub(crate) trait Probe {
    /// The smallest failing case so far.
    fn best(&self) -> &str;

    /// Whether the solver fails on `candidate` in the same way. Asking again is free.
    fn fails(&mut self, candidate: &str) -> Result<bool, Halt>;

    /// Tries the candidates below `count` in order, and gives the number of the first that becomes
    /// the best. Later ones may be made and run meanwhile, which changes no result.
    fn first_gain(&mut self, count: usize, make: Candidates<'_>) -> Result<Option<usize>, Halt> {
        for number in 0..count {
            self.check()?;
            if let Some(candidate) = make(self.best(), number)
                && self.fails(&candidate)?
                && self.best() == candidate
            {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Fails if shrinking must end. A pass calls this when it works long between proposals.
    fn check(&self) -> Result<(), Halt>;
}

/// Shrinking must end: the budget is spent, or the user has asked.
#[derive(Debug)]
pub(crate) struct Halt;
