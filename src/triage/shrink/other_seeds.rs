//! Tries the smallest cases that the generators make by themselves. They need no validator.

use std::sync::Arc;

use crate::base::digest::digest;
use crate::input::{Halt, Measure, Probe, ShrinkPass, Size, TextMeasure};
use crate::problem::{Draw, Inputs};
use crate::program::outcome::RunCost;

const CASES_TRIED: u64 = 200;
const MOST_BYTES_DRAWN: usize = 24 << 20;

/// A longer case is generated again when its turn comes, so that they are never all in memory.
const BYTES_KEPT: usize = 512;

/// Cases that a generator of this cost makes in a few seconds.
fn cases_drawn(cost: RunCost) -> u64 {
    match cost {
        RunCost::InProcess | RunCost::Native | RunCost::WarmRuntime => 400,
        RunCost::ColdRuntime => 40,
    }
}

/// An input too long to read gains nothing from losing a few bytes, and each try may take seconds.
fn is_worth_a_try(bytes: usize, best: usize) -> bool {
    const UNREADABLE: usize = 64 << 10;
    bytes < best && (bytes <= UNREADABLE || bytes <= best / 2)
}

pub(crate) struct OtherSeeds(pub Arc<dyn Inputs>);

/// The fields are in the order by which cases are tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawn {
    size: Size,
    start: Vec<u8>,
    digest: String,
    index: u64,
}

impl OtherSeeds {
    /// Those of the first `cases` that are shorter than the best so far, smallest first.
    fn draw_shorter(&self, cases: u64, probe: &dyn Probe) -> Result<Vec<Drawn>, Halt> {
        let (mut shorter, mut bytes) = (Vec::new(), 0);
        for index in 0..cases {
            probe.check()?;
            let input = match self.0.generate_or_skip(Draw::mixed(0, index)) {
                Ok(Some(input)) => input,
                Ok(None) => continue,
                Err(_) => break,
            };
            if is_worth_a_try(input.len(), probe.best().len()) {
                shorter.push(Drawn {
                    size: TextMeasure.size(&input),
                    start: input.bytes().take(BYTES_KEPT).collect(),
                    digest: digest([&input]),
                    index,
                });
            }
            bytes += input.len();
            if bytes > MOST_BYTES_DRAWN {
                break;
            }
        }
        shorter.sort();
        shorter.dedup_by(|one, other| one.digest == other.digest);
        Ok(shorter)
    }
}

impl ShrinkPass for OtherSeeds {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        // With no validator, only this pass gives cases that are sure to be legal, so it does more
        // where that is cheap.
        let is_thorough = !self.0.can_validate() && self.0.cost() <= RunCost::Native;
        let effort = if is_thorough { 4 } else { 1 };
        let shorter = self.draw_shorter(effort * cases_drawn(self.0.cost()), probe)?;
        for drawn in shorter.into_iter().take((effort * CASES_TRIED) as usize) {
            let input = match drawn.start.len() {
                BYTES_KEPT => self.0.generate(Draw::mixed(0, drawn.index)).ok(),
                _ => String::from_utf8(drawn.start).ok(),
            };
            if let Some(input) = input
                && probe.fails(&input)?
            {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Result;
    use crate::input::Enumeration;
    use crate::problem::{KnownCase, Profile, Reading};

    /// Each case is one byte shorter than the one before.
    struct Dwindling {
        cost: RunCost,
        longest: usize,
    }

    impl Inputs for Dwindling {
        fn read(&self, _text: &str) -> Result<Reading> {
            unreachable!()
        }

        fn known(&self) -> Result<Vec<KnownCase>> {
            unreachable!()
        }

        fn profiles(&self) -> Vec<Profile> {
            unreachable!()
        }

        fn generate(&self, draw: Draw) -> Result<String> {
            Ok("x".repeat(self.longest - draw.index as usize))
        }

        fn cost(&self) -> RunCost {
            self.cost
        }

        fn enumerate(&self, _size: u32) -> Result<Box<dyn Enumeration>> {
            unreachable!()
        }

        fn version(&self) -> String {
            unreachable!()
        }
    }

    struct AlwaysFails(String);

    impl Probe for AlwaysFails {
        fn best(&self) -> &str {
            &self.0
        }

        fn fails(&mut self, candidate: &str) -> Result<bool, Halt> {
            self.0 = candidate.to_owned();
            Ok(true)
        }

        fn check(&self) -> Result<(), Halt> {
            Ok(())
        }
    }

    #[test]
    fn drawing_is_counted_in_cases() {
        let drawn = |cost, longest| {
            let mut probe = AlwaysFails("x".repeat(longest + 1));
            OtherSeeds(Arc::new(Dwindling { cost, longest }))
                .propose(&mut probe)
                .unwrap();
            longest + 1 - probe.0.len()
        };
        assert_eq!(drawn(RunCost::Native, 500), 400);
        assert_eq!(drawn(RunCost::ColdRuntime, 1000), 40);
    }

    #[test]
    fn a_long_case_is_tried_only_if_it_is_far_shorter() {
        assert!(is_worth_a_try(99, 100) && is_worth_a_try(1 << 20, 2 << 20));
        assert!(!is_worth_a_try((2 << 20) - 1, 2 << 20));
    }
}
