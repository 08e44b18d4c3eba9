//! Warm runs, and the checks that keep their speed from ever changing a verdict.

mod host;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::language::Language;
use super::lexer::{lex, pattern};
use super::process::{Bounds, Launch, home};
use super::{Call, Program};
use crate::error::Result;

use crate::solver::{Accident, Care, Kind, Outcome};
use crate::sync::lock;
use host::{Host, Reply};

pub(super) const DIFFERS: &str = "a warm run and an ordinary process gave different results";

/// Spot checks may take one part in this many of the time.
const SPOT_CHECK_SHARE: u32 = 33;

#[derive(Default)]
pub(super) struct Warmth {
    given_up: AtomicBool,
    idle_hosts: Mutex<Vec<Host>>,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    runs: u64,
    near_limit: u64,
    warm_time: Duration,
    spot_check_time: Duration,
}

/// Why a program must not run warm: what it leaves behind would outlast its case.
pub(super) fn obstacle(
    source: &str,
    language: Language,
    writes_files: bool,
) -> Option<&'static str> {
    let lexed = lex(source, language);
    let code = &lexed.code;
    let spawns = pattern(
        r"\b(v?fork|[pP]open|posix_spawnp?|daemon|spawn[lv]p?e?)\s*\(|\b(subprocess|multiprocessing|ProcessBuilder)\b|getRuntime\s*\(\s*\)\s*\.\s*exec",
    );
    let harmless_shell = pattern(r#"^system\s*\(\s*["'](?i:pause|cls|clear)[^"'&]*["']"#);
    let shells_out = pattern(r"\bsystem\s*\(").find_iter(code).any(|call| {
        !lexed.is_conditional(call.start()) && !harmless_shell.is_match(&source[call.start()..])
    });
    if spawns.is_match(code)
        || shells_out
        || pattern("child_process|worker_threads").is_match(source)
    {
        return Some("it starts other processes");
    }
    writes_files.then_some("it writes files")
}

impl Program {
    pub(super) fn warm_launch(&self) -> Option<&Launch> {
        self.recipe.built.warm.as_ref().filter(|_| !self.warmth.given_up.load(Ordering::Relaxed))
    }

    pub(super) fn go_cold(&self, why: &str) {
        if self.recipe.built.warm.is_some() && !self.warmth.given_up.swap(true, Ordering::Relaxed) {
            (self.settings.notify)(&format!(
                "{} runs cold from here on, one process a case: {why}",
                self.name
            ));
        }
        lock(&self.warmth.idle_hosts).clear();
    }

    pub(super) fn run_warm(&self, launch: &Launch, call: Call<'_>, care: Care) -> Result<Outcome> {
        let started = Instant::now();
        let reply = self.ask_host(launch, call);
        self.settings.stop.check()?;
        let mut tally = lock(&self.warmth.tally);
        tally.runs += 1;
        tally.warm_time += started.elapsed();
        match reply {
            Ok(Reply::Output(output))
                if tally.spot_check_time * SPOT_CHECK_SHARE > tally.warm_time =>
            {
                Ok(Outcome { output, accident: None, warm: true })
            }
            Ok(Reply::Output(output)) => {
                drop(tally);
                self.spot_check(call, &output)
            }
            Ok(Reply::NearLimit) => {
                tally.near_limit += 1;
                if tally.near_limit >= 8 && tally.near_limit * 4 > tally.runs {
                    self.go_cold("many cases come near a limit, which a warm run would hide");
                }
                drop(tally);
                self.run_cold(call)
            }
            Ok(Reply::Failed) if care == Care::Hasty => {
                let accident =
                    Some(Accident { kind: Kind::Crash, detail: String::new(), status: None });
                Ok(Outcome { output: String::new(), accident, warm: true })
            }
            Ok(Reply::Failed) => {
                drop(tally);
                self.run_cold(call).inspect(|cold| {
                    if cold.accident.is_none() {
                        self.go_cold(DIFFERS);
                    }
                })
            }
            Err(error) => {
                drop(tally);
                self.go_cold(&error.to_string());
                self.run_cold(call)
            }
        }
    }

    fn ask_host(&self, launch: &Launch, call: Call<'_>) -> std::io::Result<Reply> {
        let (stop, bounds) = (&self.settings.stop, self.recipe.bounds);
        let idle = {
            let mut hosts = lock(&self.warmth.idle_hosts);
            let nearby = hosts.iter().rposition(|host| home().is_none() || host.home == home());
            nearby.map(|position| hosts.remove(position))
        };
        let host = idle.map_or_else(|| Host::start(self.new_stage()?, launch, call, stop), Ok)?;
        let near = Bounds { time: bounds.time / 4, memory: bounds.memory / 2, ..bounds };
        let (reply, host) = host.run(call, near, stop)?;
        lock(&self.warmth.idle_hosts).extend(host);
        Ok(reply)
    }

    fn spot_check(&self, call: Call<'_>, warm_output: &str) -> Result<Outcome> {
        let started = Instant::now();
        let cold = self.run_cold(call)?;
        lock(&self.warmth.tally).spot_check_time += started.elapsed();
        match &cold.accident {
            // That may be the machine's doing, which the confirmation will show.
            Some(accident) if accident.kind == Kind::Timeout => {}
            None if cold.output == warm_output => {}
            _ => self.go_cold(DIFFERS),
        }
        Ok(cold)
    }
}
