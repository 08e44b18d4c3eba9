//! One build of a program, and the choice between running it cold and warm.

use std::sync::{PoisonError, RwLock};

use super::call::Call;
use super::cold::{ColdRun, ColdRunner};
use super::settings::Settings;
use super::warm::{self, WarmRunner};
use crate::base::error::Result;
use crate::os::Redirect;
use crate::program::outcome::{Outcome, RunMode};

/// Every run shares this, except one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub(super) struct Runners {
    pub cold: ColdRunner,
    warm: Option<WarmRunner>,
}

impl Runners {
    pub fn new(cold: ColdRunner, settings: &Settings) -> Self {
        Self {
            warm: WarmRunner::for_program(&cold, settings),
            cold,
        }
    }

    /// Unless it has been given up.
    pub fn warm(&self) -> Option<&WarmRunner> {
        self.warm.as_ref().filter(|warm| warm.is_trusted())
    }

    pub fn stay_cold(&self, why: &str) {
        if let Some(warm) = &self.warm {
            warm.give_up(&self.cold, why);
        }
    }

    pub fn distrust_warm_runs(&self) {
        if let Some(warm) = &self.warm {
            warm.contradict(&self.cold);
        }
    }

    pub fn were_warm_runs_contradicted(&self) -> bool {
        self.warm.as_ref().is_some_and(WarmRunner::was_contradicted)
    }

    pub fn run(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        self.cold.stop.check()?;
        if mode == RunMode::Alone {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            return Ok(Outcome {
                was_alone: true,
                ..self.cold.run(call)?.outcome
            });
        }
        let warm = if mode == RunMode::WarmAgain {
            self.warm.as_ref()
        } else {
            self.warm()
        };
        beside_others(|| match (mode, warm) {
            (RunMode::Warm | RunMode::WarmUnchecked | RunMode::ShortLimit, Some(warm)) => {
                warm.run(&self.cold, call, mode)
            }
            (RunMode::Once | RunMode::WarmAgain, Some(warm)) => warm.run_once(&self.cold, call),
            (RunMode::Unaided, _) => {
                let mut redirects = self.cold.redirects();
                redirects.retain(|path, _| path.is_absolute());
                for redirect in redirects.values_mut() {
                    *redirect = match redirect {
                        Redirect::Input | Redirect::Hide => Redirect::Hide,
                        Redirect::Output | Redirect::Discard => Redirect::Discard,
                    };
                }
                Ok(self.cold.run_with(call, redirects)?.outcome)
            }
            _ => Ok(self.heed(self.cold.run(call)?)),
        })
    }

    /// A warm host could not end the processes that a case leaves behind.
    pub fn heed(&self, run: ColdRun) -> Outcome {
        if run.activity.left_processes {
            self.stay_cold(warm::LEAVES_PROCESSES);
        }
        run.outcome
    }
}

/// For runs that may share the machine.
pub(super) fn beside_others<T>(runs: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    runs()
}
