//! Warm runs, and the checks that keep their speed from ever blaming a program.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::call::Call;
use super::cold::{ColdRun, ColdRunner, HURRIED_SHARE};
use super::event::Event;
use super::host::{Host, Reply};
use super::settings::Settings;
use super::workdir::Workdir;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::os::{self, End, Exit, Launch, Limit, Limits};
use crate::program::build::Warm;
use crate::program::outcome::{Fault, Outcome, RunMode};

const DIFFERS: &str = "a warm run and a cold one gave different results";

pub(super) const LEAVES_PROCESSES: &str = "it starts other processes";

/// Spot checks may take one part in this many of the time.
const SPOT_CHECK_SHARE: u32 = 33;

/// A warm run has one part in this many of the time limit.
const WARM_SHARE: u32 = 4;

pub(super) struct WarmRunner {
    launch: Launch,
    settings: Settings,
    has_given_up: AtomicBool,
    /// Then what it has passed warm counts for nothing.
    was_contradicted: AtomicBool,
    /// Then a spot check cannot compare outputs.
    pub prints_at_random: AtomicBool,
    idle: Mutex<Vec<Host>>,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    runs: u64,
    near_limit: u64,
    warm_time: Duration,
    spot_check_time: Duration,
}

impl Tally {
    fn is_spot_check_due(&self) -> bool {
        self.spot_check_time * SPOT_CHECK_SHARE <= self.warm_time
    }

    /// Each such case runs twice, so a warm host then costs more than it saves.
    fn is_often_near_limit(&self) -> bool {
        self.near_limit >= 8 && self.near_limit * 4 > self.runs
    }
}

impl WarmRunner {
    pub fn for_program(cold: &ColdRunner, settings: &Settings) -> Option<Self> {
        match &cold.executable.warm {
            _ if settings.cold => None,
            Warm::Never => None,
            Warm::Unable(why) => {
                (settings.emit)(Event::RunsCold {
                    program: &cold.name,
                    why,
                });
                None
            }
            Warm::Host(launch) => Some(Self {
                launch: launch.clone(),
                settings: settings.clone(),
                has_given_up: AtomicBool::new(false),
                was_contradicted: AtomicBool::new(false),
                prints_at_random: AtomicBool::new(false),
                idle: Mutex::default(),
                tally: Mutex::default(),
            }),
        }
    }

    pub fn is_trusted(&self) -> bool {
        !self.has_given_up.load(Ordering::Relaxed)
    }

    pub fn was_contradicted(&self) -> bool {
        self.was_contradicted.load(Ordering::Relaxed)
    }

    /// For when a cold run has come out otherwise than a warm one.
    pub fn contradict(&self, cold: &ColdRunner) {
        self.was_contradicted.store(true, Ordering::Relaxed);
        self.give_up(cold, DIFFERS);
    }

    pub fn give_up(&self, cold: &ColdRunner, why: &str) {
        if !self.has_given_up.swap(true, Ordering::Relaxed) {
            let program = &cold.name;
            (self.settings.emit)(match lock(&self.tally).runs {
                0 => Event::RunsCold { program, why },
                _ => Event::GoesCold { program, why },
            });
        }
        lock(&self.idle).clear();
    }

    pub fn run(&self, cold: &ColdRunner, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        let started = Instant::now();
        let is_hurried = mode == RunMode::ShortLimit;
        let share = if is_hurried {
            HURRIED_SHARE
        } else {
            WARM_SHARE
        };
        let limits = cold.executable.limits;
        let near = Limits {
            time: limits.time / share,
            memory: limits.memory / 2 + cold.executable.runtime_memory,
            ..limits
        };
        let reply = self.ask_host(cold, call, near);
        cold.stop.check()?;
        if is_hurried && matches!(reply, Ok(Reply::NearLimit(Limit::Time))) {
            return Ok(cold.hasty_timeout());
        }
        let (is_spot_check_due, is_often_near_limit) = {
            let mut tally = lock(&self.tally);
            tally.runs += 1;
            tally.near_limit += u64::from(matches!(reply, Ok(Reply::NearLimit(_))));
            tally.warm_time += started.elapsed();
            (tally.is_spot_check_due(), tally.is_often_near_limit())
        };
        match reply {
            Ok(Reply::Finished(warm)) if is_spot_check_due => self.spot_check(cold, call, warm),
            Ok(Reply::Finished(warm)) => Ok(warm),
            Ok(Reply::LeftProcesses) => {
                self.give_up(cold, LEAVES_PROCESSES);
                Ok(cold.run(call)?.outcome)
            }
            Ok(Reply::Failed { .. } | Reply::HostEnded) if mode == RunMode::WarmUnchecked => {
                Ok(Outcome::unchecked())
            }
            Ok(reply @ (Reply::Failed { .. } | Reply::HostEnded)) => {
                let mut outcome = cold.run(call)?.outcome;
                if outcome.fault.is_none() {
                    self.contradict(cold);
                    if let Reply::Failed { stderr } = reply {
                        outcome.differing = Some(Box::new(Outcome {
                            stderr,
                            ..Outcome::unchecked()
                        }));
                    }
                }
                Ok(outcome)
            }
            Ok(Reply::NearLimit(_)) => {
                if is_often_near_limit {
                    self.give_up(
                        cold,
                        "many cases come near a limit, which a warm run would hide",
                    );
                }
                Ok(cold.run(call)?.outcome)
            }
            Err(error) => {
                self.give_up(cold, &error.to_string());
                Ok(cold.run(call)?.outcome)
            }
        }
    }

    pub fn run_once(&self, cold: &ColdRunner, call: Call<'_>) -> Result<Outcome> {
        let limits = Limits {
            time: cold.time_limit(call),
            ..cold.executable.process_limits()
        };
        let reply = self.ask_host(cold, call, limits);
        cold.stop.check()?;
        Ok(match reply {
            Ok(Reply::Finished(warm)) => warm,
            Ok(Reply::NearLimit(Limit::Time)) => cold.hasty_timeout(),
            Ok(Reply::NearLimit(_) | Reply::Failed { .. } | Reply::HostEnded) => {
                Outcome::unchecked()
            }
            Ok(Reply::LeftProcesses) | Err(_) => cold.run(call)?.outcome,
        })
    }

    fn ask_host(&self, cold: &ColdRunner, call: Call<'_>, near: Limits) -> io::Result<Reply> {
        let redirects = cold.redirects();
        let host = match self
            .take_idle_host()
            .filter(|host| host.redirects == redirects)
        {
            Some(host) => host,
            None => {
                let launch = Launch {
                    redirects,
                    ..self.launch.clone()
                };
                Host::start(
                    Workdir::new(&cold.executable.files)?,
                    launch,
                    call,
                    &cold.stop,
                )?
            }
        };
        let (reply, host) = host.run(call, near, &cold.stop)?;
        lock(&self.idle).extend(host);
        // A runtime may end normally though the thread that did the work has died.
        let clean_end = End::Exited(Exit::SUCCESS);
        Ok(match reply {
            Reply::Finished(run) if cold.fault(clean_end, &run.output, &run.stderr).is_some() => {
                Reply::Failed { stderr: run.stderr }
            }
            reply => reply,
        })
    }

    /// One on this thread's processor, if the thread is pinned.
    fn take_idle_host(&self) -> Option<Host> {
        let (mut idle, processor) = (lock(&self.idle), os::own_processor());
        let position = idle
            .iter()
            .rposition(|host| processor.is_none() || host.processor == processor)?;
        Some(idle.remove(position))
    }

    fn spot_check(&self, cold: &ColdRunner, call: Call<'_>, warm: Outcome) -> Result<Outcome> {
        let started = Instant::now();
        let ColdRun {
            mut outcome,
            activity,
        } = cold.run(call)?;
        lock(&self.tally).spot_check_time += started.elapsed();
        match &outcome.fault {
            None if activity.left_processes => self.give_up(cold, LEAVES_PROCESSES),
            // That may be the machine's doing, which the confirmation will show.
            Some(Fault::LimitExceeded {
                limit: Limit::Time, ..
            }) => {}
            None if outcome.output == warm.output
                || self.prints_at_random.load(Ordering::Relaxed) => {}
            _ => {
                self.contradict(cold);
                outcome.differing = Some(Box::new(warm));
            }
        }
        Ok(outcome)
    }
}
