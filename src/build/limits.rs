//! From a problem's limits to those of one program.

use std::time::Duration;

use crate::os::Limits;

/// What Baekjoon adds to a problem's limits for a slower or a hungrier language.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowance {
    pub time_factor: u32,
    pub extra_seconds: u64,
    pub memory_factor: u64,
    pub extra_mebibytes: u64,
}

impl Allowance {
    pub const NONE: Self = Self {
        time_factor: 1,
        extra_seconds: 0,
        memory_factor: 1,
        extra_mebibytes: 0,
    };
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LimitRules {
    /// The problem's. A language's allowance is added to them.
    pub problem: Limits,
    /// The user's, taken as they are.
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl LimitRules {
    pub fn with(self, allowance: Allowance) -> Limits {
        let time = self.problem.time * allowance.time_factor
            + Duration::from_secs(allowance.extra_seconds);
        let memory =
            self.problem.memory * allowance.memory_factor + (allowance.extra_mebibytes << 20);
        Limits {
            time: self.time.unwrap_or(time),
            memory: self.memory.unwrap_or(memory),
            output: self.problem.output,
        }
    }
}

/// A judge lets the stack grow about as far as memory. This stops short of that, so that endless
/// recursion is a crash, and soon.
pub(crate) fn stack_size(limits: Limits) -> u64 {
    let share = if limits.memory <= 256 << 20 {
        limits.memory / 8 * 7
    } else {
        limits.memory / 2
    };
    share.min(1 << 30)
}
