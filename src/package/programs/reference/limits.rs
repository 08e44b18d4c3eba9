//! How long a reference gets for one of many cases, and what it has shown that it cannot bear.
//!
//! Every case gets the short limit, whatever has been learned. So a case that the reference answers
//! quickly is checked on any machine, with any cache and on any number of threads.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::digest::fingerprint;
use crate::problem::{Origin, Patience, Question, Workload};
use crate::program::outcome::RunMode;
use crate::program::{Call, Program};

/// Below this, a run's time is mostly the machine's doing.
const SHORTEST_LIMIT: Duration = Duration::from_millis(10);

const FIRST_TRIAL: Duration = Duration::from_millis(50);
const SECOND_TRIAL: Duration = Duration::from_secs(1);

/// An interpreter works through an input at this pace, with room to spare.
const TIME_A_BYTE: Duration = Duration::from_micros(4);

/// These are multiples of the short limit. The user chose a generator's inputs with the reference
/// in mind, and the few cases at the problem's bounds show mistakes that no others do.
const FOR_A_GENERATED_CASE: u32 = 16;
const FOR_A_CASE_AT_THE_BOUNDS: u32 = 64;

const MOST_REMEMBERED: usize = 256;

/// What the reference needs even for most light inputs, since it may leave early on some.
/// Any of them may be too much for it, so each gets a little time before any gets more.
pub(super) fn start_up(program: &Program, inputs: &[String], in_forks: bool) -> Option<Duration> {
    let run = |input: &str, limit: Duration, mode: RunMode| {
        let call = Call {
            time_limit: Some(limit),
            ..Call::reading(input)
        };
        program
            .call(call, mode)
            .ok()
            .filter(|run| !run.has_timed_out())
    };
    let (mut answered, majority) = (Vec::new(), inputs.len() / 2 + 1);
    for (limit, wanted) in [
        (FIRST_TRIAL, majority),
        (SECOND_TRIAL, majority),
        (Duration::MAX, 1),
    ] {
        for input in inputs {
            if answered.len() < wanted && !answered.contains(&input) {
                answered.extend(run(input, limit, RunMode::Warm).and(Some(input)));
            }
        }
    }
    // Giving up sooner than the next run takes to start would save nothing.
    let mode = if in_forks {
        RunMode::WarmOnce
    } else {
        RunMode::Cold
    };
    Some(run(answered.last()?, Duration::MAX, mode)?.time)
}

pub(super) fn short_limit(start_up: Duration) -> Duration {
    SHORTEST_LIMIT.max(start_up * 2)
}

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub time: Duration,
    /// How many times it exceeds what the input's length calls for.
    multiple: u32,
    /// Lighter inputs have been given up, so this is only the short limit.
    is_cut: bool,
}

impl Allowance {
    const WHOLE: Self = Self {
        time: Duration::MAX,
        multiple: u32::MAX,
        is_cut: false,
    };

    /// `is_hopeless` says whether lighter inputs have been given up at some multiple.
    pub fn new(
        question: Question<'_>,
        short_limit: impl Fn() -> Duration,
        is_hopeless: impl Fn(u32) -> bool,
    ) -> Self {
        let wanted = match share_of(question) {
            Some(share) => Self::of_share(share, short_limit(), question.input),
            None => Self::WHOLE,
        };
        let mut granted = match is_hopeless(wanted.multiple) {
            true => Self::cut_to(short_limit()),
            false => wanted,
        };
        if let Patience::Brief(at_least) = question.patience {
            granted.time = granted.time.max(at_least);
        }
        granted
    }

    fn of_share(share: u32, short_limit: Duration, input: &str) -> Self {
        let for_its_length = short_limit + TIME_A_BYTE * input.len() as u32;
        let time = for_its_length.max(short_limit * share);
        Self {
            time,
            multiple: time.div_duration_f64(for_its_length).round() as u32,
            is_cut: false,
        }
    }

    fn cut_to(short_limit: Duration) -> Self {
        Self {
            time: short_limit,
            multiple: 1,
            is_cut: true,
        }
    }

    /// A mishap can use up a short limit, so that says little unless lighter inputs bear it out.
    pub fn is_telling(self) -> bool {
        self.is_cut || self.time >= 4 * SHORTEST_LIMIT
    }

    /// Whether the reference, having given up `after` so long in an earlier run, would do so again.
    pub fn is_no_more_than(self, after: Duration) -> bool {
        self.is_telling() && self.time / 3 * 2 <= after
    }
}

/// How many short limits a case gets, unless it gets the whole limit.
fn share_of(question: Question<'_>) -> Option<u32> {
    Some(match (question.patience, question.origin) {
        (Patience::Full | Patience::UnlessHopeless, _) => return None,
        (Patience::Brief(_), _) => 1,
        (Patience::Share { is_at_the_bounds }, _) if is_at_the_bounds => FOR_A_CASE_AT_THE_BOUNDS,
        (Patience::Share { .. }, Origin::Generated) => FOR_A_GENERATED_CASE * luck(question.input),
        (Patience::Share { .. }, _) => luck(question.input),
    })
}

/// One input in 8 gets 4 times as long, one in 64 gets 16 times, and so on. The rare long waits then
/// cost about as much as all the short ones.
fn luck(input: &str) -> u32 {
    4_u32.pow((fingerprint(input).leading_zeros() / 3).min(5))
}

/// The inputs that the reference has given up, each with the multiple that it had.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct GivenUp(Vec<(Workload, u32)>);

impl GivenUp {
    pub fn add(&mut self, workload: Workload, allowance: Allowance) {
        self.0.push((workload, allowance.multiple));
        if self.0.len() > MOST_REMEMBERED {
            self.drop_the_weakest(|_| true);
        }
    }

    /// A quick answer speaks against one lighter input. So only the size or value that goes with
    /// giving up time after time comes to count, and a mishap is soon forgotten.
    pub fn refute(&mut self, workload: Workload, allowance: Allowance, time: Duration) {
        if time <= allowance.time / allowance.multiple.max(1) {
            self.drop_the_weakest(|given_up| given_up.is_at_most(workload));
        }
    }

    fn drop_the_weakest(&mut self, is_among: impl Fn(Workload) -> bool) {
        let among = (0..self.0.len()).filter(|&at| is_among(self.0[at].0));
        if let Some(weakest) = among.min_by_key(|&at| self.0[at].1) {
            self.0.remove(weakest);
        }
    }

    /// Whether two inputs that are no heavier have been given up at this multiple.
    pub fn rule_out(&self, workload: Workload, multiple: u32) -> bool {
        let is_evidence =
            |(lighter, had): &&(Workload, u32)| lighter.is_at_most(workload) && *had >= multiple;
        self.0.iter().filter(is_evidence).count() >= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(multiple: u32) -> Allowance {
        Allowance {
            time: SHORTEST_LIMIT * multiple,
            multiple,
            is_cut: false,
        }
    }

    #[test]
    fn long_waits_cost_about_as_much_as_all_the_short_ones() {
        let lucks = Vec::from_iter((0..100_000).map(|number| luck(&number.to_string())));
        let mean = f64::from(lucks.iter().sum::<u32>()) / 1e5;
        assert!((1.5..2.0).contains(&mean), "{mean}");
        assert!(lucks.contains(&256));
    }

    #[test]
    fn what_is_given_up_rules_out_only_heavier_inputs_and_shorter_waits() {
        let [small_values, large_values, long] =
            ["2 5 7", "2 500000000 7", &"900000000 ".repeat(50)].map(Workload::of);
        let mut given_up = GivenUp::default();
        given_up.add(large_values, allowance(4));
        assert!(!given_up.rule_out(long, 1));
        given_up.add(large_values, allowance(4));
        assert!(given_up.rule_out(long, 4) && !given_up.rule_out(long, 16));
        assert!(!given_up.rule_out(small_values, 1));

        given_up.refute(small_values, allowance(1), Duration::ZERO);
        given_up.refute(long, allowance(4), SHORTEST_LIMIT * 3);
        assert!(given_up.rule_out(long, 4));
        given_up.refute(long, allowance(1), Duration::ZERO);
        assert!(!given_up.rule_out(long, 1));
    }
}
