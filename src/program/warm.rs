//! Chooses between a warm run and a cold one, and checks that speed never blames a program.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::build::Warm;
use super::call::Call;
use super::cold::{ColdRun, ColdRunner, beside_others};
use super::event::{Emit, Event};
use super::host::{Host, MUST_FORK, Reply};
use super::outcome::{Fault, Outcome, RunMode};
use super::protocol::Protocol;
use super::settings::Settings;
use super::workdir::Workdir;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::os::{self, End, Launch, Limit, Limits};

const LEAVES_PROCESSES: &str = "it starts other processes";

/// Spot checks may take one part in this many of the time.
const SPOT_CHECK_SHARE: u32 = 33;

/// A warm run has one part in this many of the time limit.
const WARM_SHARE: u32 = 4;

/// The short limit is one part in this many of the time limit.
const SHORT_LIMIT_SHARE: u32 = 16;

/// Runs one build of a program warm where it can, and cold otherwise.
pub(super) struct WarmRunner {
    pub cold: ColdRunner,
    /// How to start a host, unless the program never runs warm.
    host: Option<Launch>,
    emit: Arc<Emit>,
    idle: Mutex<Vec<Host>>,
    state: Mutex<State>,
}

#[derive(Clone, Copy, Default)]
struct State {
    trust: Trust,
    /// The program's output differs from run to run, so a spot check cannot compare it.
    prints_at_random: bool,
    /// A host has died, or a case has left it unfit for another.
    has_lost_a_host: bool,
    runs: u64,
    runs_near_limit: u64,
    warm_time: Duration,
    spot_check_time: Duration,
}

/// How far warm runs are trusted. Trust only ever moves down this list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    #[default]
    Trusted,
    /// The runs from now on are cold.
    GivenUp,
    /// The cases that have passed warm count for nothing as well.
    Contradicted,
}

impl WarmRunner {
    pub fn new(cold: ColdRunner, settings: &Settings) -> Self {
        let host = match &cold.executable.warm {
            _ if settings.cold || matches!(cold.protocol, Protocol::Interactive(_)) => None,
            Warm::Host(launch) | Warm::Forks(launch) => Some(launch.clone()),
            Warm::Never => None,
            Warm::Unable(why) => {
                let program = &cold.name;
                (settings.emit)(Event::RunsCold { program, why });
                None
            }
        };
        Self {
            cold,
            host,
            emit: Arc::clone(&settings.emit),
            idle: Mutex::default(),
            state: Mutex::default(),
        }
    }

    pub fn runs_warm(&self) -> bool {
        self.host.is_some() && lock(&self.state).trust == Trust::Trusted
    }

    pub fn was_contradicted(&self) -> bool {
        lock(&self.state).trust == Trust::Contradicted
    }

    pub fn allow_random_output(&self) {
        lock(&self.state).prints_at_random = true;
    }

    pub fn give_up(&self, why: &str) {
        self.lower_trust(Trust::GivenUp, why);
    }

    pub fn contradict(&self) {
        let why = "a warm run and a cold one gave different results";
        self.lower_trust(Trust::Contradicted, why);
    }

    fn lower_trust(&self, trust: Trust, why: &str) {
        if self.host.is_none() {
            return;
        }
        let mut state = lock(&self.state);
        let (was_trusted, runs) = (state.trust == Trust::Trusted, state.runs);
        state.trust = state.trust.max(trust);
        // The receiver of the event may ask this program something that needs the lock.
        drop(state);
        lock(&self.idle).clear();
        if was_trusted {
            let program = &self.cold.name;
            (self.emit)(match runs {
                0 => Event::RunsCold { program, why },
                _ => Event::GoesCold { program, why },
            });
        }
    }

    pub fn run(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        self.cold.stop.check()?;
        if mode == RunMode::Alone {
            return self.cold.run_alone(call);
        }
        let may_run_warm = self.runs_warm() || mode == RunMode::WarmForced;
        let host = self
            .host
            .as_ref()
            .filter(|_| may_run_warm && call.suits_a_host());
        beside_others(|| match (mode, host) {
            (RunMode::Warm | RunMode::WarmUnconfirmed | RunMode::ShortLimit, Some(host)) => {
                self.run_and_check(host, call, mode)
            }
            (RunMode::WarmOnce | RunMode::WarmForced, Some(host)) => self.run_once(host, call),
            (RunMode::WithoutOwnFiles, _) => self.cold.run_without_own_files(call),
            _ => Ok(self.finish_cold(self.cold.run(call)?)),
        })
    }

    /// Gives up on warm runs if this run left processes behind, which a host could not kill.
    pub fn finish_cold(&self, run: ColdRun) -> Outcome {
        if run.activity.left_processes {
            self.give_up(LEAVES_PROCESSES);
        }
        run.outcome
    }

    /// The outcome of a run that was stopped before the real time limit. Like any warm outcome, it
    /// has yet to be confirmed.
    pub fn early_timeout(&self) -> Outcome {
        let limits = self.cold.executable.limits;
        Outcome {
            fault: Some(Fault::LimitExceeded {
                limit: Limit::Time,
                limits,
                excerpt: String::new(),
            }),
            time: limits.time / SHORT_LIMIT_SHARE,
            was_warm: true,
            ..Outcome::default()
        }
    }

    /// Runs the case warm, and again cold if it fails, comes near a limit or is due a spot check.
    fn run_and_check(&self, host: &Launch, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        let started = Instant::now();
        let is_short = mode == RunMode::ShortLimit;
        let share = if is_short {
            SHORT_LIMIT_SHARE
        } else {
            WARM_SHARE
        };
        let limits = self.cold.executable.limits;
        let own_limit = call.time_limit.filter(|&time| time < limits.time);
        let near = Limits {
            time: own_limit.unwrap_or(limits.time / share),
            memory: limits.memory / 2 + self.cold.executable.runtime_memory,
            ..limits
        };
        let reply = self.ask_host(host, call, near);
        self.cold.stop.check()?;
        if (is_short || own_limit.is_some()) && matches!(reply, Ok(Reply::Exceeded(Limit::Time))) {
            return Ok(self.early_timeout());
        }
        // A cold run that checks a warm one has to start the runtime, which that limit has no room for.
        let check = Call {
            time_limit: None,
            ..call
        };
        let state = self.count_run(started.elapsed(), matches!(reply, Ok(Reply::Exceeded(_))));
        match reply {
            Ok(Reply::Finished(warm)) => {
                let is_due = state.spot_check_time * SPOT_CHECK_SHARE <= state.warm_time;
                return if is_due {
                    self.spot_check(check, warm)
                } else {
                    Ok(warm)
                };
            }
            Ok(Reply::Failed(_)) if mode == RunMode::WarmUnconfirmed => {
                return Ok(Outcome::unconfirmed());
            }
            Ok(Reply::Failed(stderr)) => return self.confirm_failure(check, stderr),
            // Each such case runs twice, so with many of them a host costs more than it saves.
            Ok(Reply::Exceeded(_)) => {
                if state.runs_near_limit >= 8 && state.runs_near_limit * 4 > state.runs {
                    self.give_up("many cases come near a limit, which a warm run would hide");
                }
            }
            Ok(Reply::LeftProcesses) => self.give_up(LEAVES_PROCESSES),
            Err(error) => self.give_up(&error.to_string()),
        }
        Ok(self.cold.run(call)?.outcome)
    }

    fn count_run(&self, time: Duration, was_near_limit: bool) -> State {
        let mut state = lock(&self.state);
        state.runs += 1;
        state.runs_near_limit += u64::from(was_near_limit);
        state.warm_time += time;
        *state
    }

    fn run_once(&self, host: &Launch, call: Call<'_>) -> Result<Outcome> {
        let reply = self.ask_host(host, call, self.cold.limits(call));
        self.cold.stop.check()?;
        Ok(match reply {
            Ok(Reply::Finished(warm)) => warm,
            Ok(Reply::Exceeded(Limit::Time)) => self.early_timeout(),
            Ok(Reply::Exceeded(_) | Reply::Failed(_)) => Outcome::unconfirmed(),
            Ok(Reply::LeftProcesses) | Err(_) => self.cold.run(call)?.outcome,
        })
    }

    fn ask_host(&self, launch: &Launch, call: Call<'_>, limits: Limits) -> io::Result<Reply> {
        let ColdRunner {
            executable, stop, ..
        } = &self.cold;
        let (redirects, success) = (self.cold.redirects(), self.cold.protocol.success());
        let idle = self.take_idle_host(call);
        let host = match idle.filter(|host| host.redirects == redirects) {
            Some(host) => host,
            None => {
                let start = || {
                    let mut launch = Launch {
                        redirects: redirects.clone(),
                        ..launch.clone()
                    };
                    if lock(&self.state).has_lost_a_host {
                        launch.set_env(MUST_FORK, "1");
                    }
                    Host::start(Workdir::new(&executable.files)?, launch, call, stop)
                };
                // One mishap on a busy machine should not make the whole run cold.
                start().or_else(|_| start())?
            }
        };
        let could_rewind = matches!(executable.warm, Warm::Forks(_)) && !host.must_fork;
        let (reply, host) = host.run(call, limits, success, stop)?;
        if host.is_none() && matches!(reply, Reply::Finished(_) | Reply::Failed(_)) {
            lock(&self.state).has_lost_a_host = true;
            // The host's death may be its own doing, which says nothing of the program.
            if could_rewind && matches!(reply, Reply::Failed(None)) && !stop.requested() {
                return self.ask_host(launch, call, limits);
            }
        }
        lock(&self.idle).extend(host);
        // A runtime may end normally though the thread that did the work has died.
        let clean_end = End::Exited(success);
        Ok(match reply {
            Reply::Finished(run)
                if self
                    .cold
                    .fault(clean_end, &run.output, &run.stderr)
                    .is_some() =>
            {
                Reply::Failed(Some(run.stderr))
            }
            reply => reply,
        })
    }

    /// A thread that is pinned takes only a host on its own processor.
    fn take_idle_host(&self, call: Call<'_>) -> Option<Host> {
        let (mut idle, processor) = (lock(&self.idle), os::own_processor());
        let position = idle.iter().rposition(|host| {
            (processor.is_none() || host.processor == processor)
                && host.argument_count == call.arguments.len()
        })?;
        Some(idle.remove(position))
    }

    /// Runs a case cold that has failed warm.
    fn confirm_failure(&self, call: Call<'_>, warm_stderr: Option<String>) -> Result<Outcome> {
        let mut outcome = self.cold.run(call)?.outcome;
        if outcome.fault.is_none() {
            self.contradict();
            let warm = |stderr| Outcome {
                stderr,
                ..Outcome::unconfirmed()
            };
            outcome.differing = warm_stderr.map(warm).map(Box::new);
        }
        Ok(outcome)
    }

    /// Runs a case cold that has ended normally warm.
    fn spot_check(&self, call: Call<'_>, warm: Outcome) -> Result<Outcome> {
        let started = Instant::now();
        let ColdRun {
            mut outcome,
            activity,
        } = self.cold.run(call)?;
        lock(&self.state).spot_check_time += started.elapsed();
        let agrees = outcome.output == warm.output || lock(&self.state).prints_at_random;
        match outcome.fault {
            None if activity.left_processes => self.give_up(LEAVES_PROCESSES),
            None if agrees => {}
            // A timeout may be the machine's doing, and the judge will run the case again.
            _ if outcome.has_timed_out() => {}
            _ => {
                self.contradict();
                outcome.differing = Some(Box::new(warm));
            }
        }
        Ok(outcome)
    }
}
