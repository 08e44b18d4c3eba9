//! What one run costs.

use std::time::Duration;

use crate::base::error::Result;
use crate::program::outcome::{Kind, RunCost, RunMode};
use crate::program::{Call, Program};

/// Whether a judge that is half as quick as this machine would find the run too slow.
pub(crate) fn is_near_the_limit(time: Duration, limit: Duration) -> bool {
    time * 2 > limit
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resource {
    /// In seconds of computing or sleeping, which leaves out waiting for a processor.
    Time,
    /// In bytes.
    Memory,
}

pub(crate) enum Reading {
    Cost(f64),
    /// More than the gauge waits for.
    TooMuch,
    Crashed,
}

pub(crate) trait Gauge {
    fn read(&self, input: &str) -> Result<Reading>;

    /// Less than this, above what starting costs, is lost in the noise.
    fn resolution(&self) -> f64;

    /// So much above what starting costs shows how the cost grows.
    fn enough(&self, startup: f64) -> f64;

    /// An exact count of a run's work, if there is one.
    fn steps(&self, input: &str) -> Result<Option<f64>>;
}

pub(crate) struct ProgramGauge<'a> {
    pub program: &'a Program,
    pub resource: Resource,
}

impl ProgramGauge<'_> {
    pub fn limit(&self) -> f64 {
        match self.resource {
            Resource::Time => self.program.time_limit().as_secs_f64(),
            Resource::Memory => self.program.memory_limit() as f64,
        }
    }

    /// A runtime compiles as it goes, which distorts a short run.
    fn telling_time(&self) -> f64 {
        if self.program.cost() > RunCost::Native {
            0.5
        } else {
            0.25
        }
    }
}

impl Gauge for ProgramGauge<'_> {
    fn read(&self, input: &str) -> Result<Reading> {
        let is_timed = self.resource == Resource::Time;
        let call = Call {
            time_limit: is_timed.then(|| Duration::from_secs_f64(6.0 * self.telling_time())),
            ..Call::reading(input)
        };
        let run = self.program.call(call, RunMode::Cold)?;
        Ok(match run.fault.map(|fault| fault.kind()) {
            None if is_timed => Reading::Cost(run.time.as_secs_f64()),
            None => Reading::Cost(run.memory as f64),
            Some(Kind::Timeout | Kind::Memory | Kind::OutputLimit) => Reading::TooMuch,
            Some(_) => Reading::Crashed,
        })
    }

    fn resolution(&self) -> f64 {
        match self.resource {
            Resource::Time => self.telling_time() / 50.0,
            Resource::Memory => f64::from(1 << 20),
        }
    }

    fn enough(&self, startup: f64) -> f64 {
        let room = (self.limit() - startup) / 3.0;
        match self.resource {
            Resource::Time => room.min(self.telling_time().max(2.0 * startup)),
            Resource::Memory => room,
        }
    }

    fn steps(&self, input: &str) -> Result<Option<f64>> {
        if self.resource == Resource::Memory {
            return Ok(None);
        }
        let whole = (self.program.feedback(input)?).filter(|feedback| !feedback.was_cut_short());
        Ok(whole.map(|feedback| feedback.steps as f64))
    }
}
