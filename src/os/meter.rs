//! A program is charged for the time that it computes or sleeps, but not for the time that it
//! waits for a processor, and never for more than the wall clock shows.

use std::time::{Duration, Instant};

use super::file_access::Activity;
use super::launch::{Ended, Usage};

/// How often a running program is measured. Its end is noticed at once, whatever this is.
pub(super) const SAMPLE_EVERY: Duration = Duration::from_millis(10);

/// Near its limit it is measured sooner, and so runs about this long past it.
const SOONEST_SAMPLE: Duration = Duration::from_millis(1);

/// What was measured of one run.
#[derive(Default)]
pub(crate) struct Measurements {
    /// The time that the program is charged for.
    pub time: Duration,
    /// How long a warm host slept before its reply, where the system can tell.
    pub time_asleep: Option<Duration>,
    /// The peak, in bytes.
    pub memory: u64,
    pub activity: Activity,
}

pub(super) struct Meter {
    /// The program is waiting for another, so its sleep is not its own doing.
    pub is_excused: bool,
    /// As of the last sample.
    pub is_busy: bool,
    pub is_host: bool,
    pub started: Instant,
    /// This is `None` where the system cannot tell sleeping from waiting for a processor.
    pub asleep: Option<Duration>,
    last_sample: Instant,
    /// As of the last sample.
    charged: Duration,
    /// The time that a warm host had spent on earlier cases, as read at the first sample.
    cpu_before: Option<Duration>,
}

impl Meter {
    pub fn start(is_host: bool) -> Self {
        let now = Instant::now();
        Self {
            is_excused: false,
            is_busy: true,
            is_host,
            started: now,
            asleep: Some(Duration::ZERO),
            last_sample: now,
            charged: Duration::ZERO,
            cpu_before: (!is_host).then_some(Duration::ZERO),
        }
    }

    pub fn until_next_sample(&self, limit: Duration) -> Duration {
        let left = limit.saturating_sub(self.charged);
        let gap = left.clamp(SOONEST_SAMPLE, SAMPLE_EVERY);
        gap.saturating_sub(self.last_sample.elapsed())
    }

    /// Returns the time that the program is charged for so far.
    pub fn sample(&mut self, usage: &Usage) -> Duration {
        // A long gap means that boardfuzz was held up, and says nothing about the program.
        let gap = self.last_sample.elapsed().min(3 * SAMPLE_EVERY);
        self.last_sample = Instant::now();
        self.is_busy = usage.is_busy == Some(true);
        self.asleep = match usage.is_busy {
            Some(false) if !self.is_excused => self.asleep.map(|asleep| asleep + gap),
            Some(_) => self.asleep,
            None => None,
        };
        // A fork's time is all of this case. One with more than that is a host below a wrapper.
        let of_this_case = Some(usage.cpu_of_forks).filter(|&cpu| cpu <= self.started.elapsed());
        (self.cpu_before).get_or_insert(usage.cpu - of_this_case.unwrap_or_default());
        self.charged = self.charge(usage.cpu);
        self.charged
    }

    pub fn finish(&self, ended: Ended) -> Measurements {
        Measurements {
            time: self.charge(ended.usage.cpu),
            time_asleep: self.asleep,
            memory: ended.usage.memory,
            activity: ended.activity,
        }
    }

    fn charge(&self, cpu: Duration) -> Duration {
        let wall = self.started.elapsed();
        let cpu = cpu.saturating_sub(self.cpu_before.unwrap_or(cpu));
        self.asleep.map_or(wall, |asleep| wall.min(cpu + asleep))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a case is charged at its first sample, a minute after it began.
    fn first_charge(cpu: u64, cpu_of_forks: u64) -> u64 {
        let mut meter = Meter::start(true);
        meter.started -= Duration::from_secs(60);
        let usage = Usage {
            cpu: Duration::from_secs(cpu),
            cpu_of_forks: Duration::from_secs(cpu_of_forks),
            is_busy: Some(true),
            memory: 0,
        };
        meter.sample(&usage).as_secs()
    }

    #[test]
    fn a_case_is_charged_for_its_fork_and_not_for_the_earlier_cases_of_its_host() {
        assert_eq!(first_charge(500, 7), 7);
        assert_eq!(first_charge(500, 0), 0);
        assert_eq!(first_charge(500, 499), 0);
    }
}
