//! Tries the smallest cases that the generators make by themselves. They need no validator.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::text::size;
use crate::problem::{Draw, Halt, Inputs, Probe, ShrinkPass};

const CASES_DRAWN: u64 = 400;
const CASES_TRIED: u64 = 200;
const MOST_BYTES_DRAWN: usize = 24 << 20;

/// A slow generator must leave time for the other passes.
const LONGEST_DRAWING: Duration = Duration::from_secs(8);

pub(crate) struct OtherSeeds(pub Arc<dyn Inputs>);

impl ShrinkPass for OtherSeeds {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        // With no validator this is all that can be done, so more of it is.
        let effort = if self.0.can_validate() { 1 } else { 4 };
        let (mut smaller, mut bytes, started) = (Vec::new(), 0, Instant::now());
        for index in 0..effort * CASES_DRAWN {
            probe.check()?;
            let Ok(input) = self.0.generate(Draw {
                profile: None,
                seed: 0,
                index,
            }) else {
                break;
            };
            bytes += input.len();
            if input.len() < probe.best().len() {
                smaller.push(input);
            }
            if bytes > MOST_BYTES_DRAWN || started.elapsed() > LONGEST_DRAWING {
                break;
            }
        }
        smaller.sort_by_cached_key(|input| (size(input), input.clone()));
        smaller.dedup();
        for input in smaller.iter().take((effort * CASES_TRIED) as usize) {
            if probe.fails(input)? {
                break;
            }
        }
        Ok(())
    }
}
