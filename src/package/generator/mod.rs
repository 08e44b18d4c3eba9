//! A generator program, and the checks on whether it is a function of its seed.

mod command;
mod habit;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::helper::Helper;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::problem::Provenance;
use crate::program::Event;
use crate::program::outcome::{RunCost, RunMode};
pub(crate) use command::GeneratorCommand;
use habit::{Habit, Invocation, RUNS_TO_DIFFER, Variety};

const REPEAT_ONE_IN: u64 = 23;

/// Over a second, so that a generator which mixes in the clock is found out.
const AUDIT_EVERY: Duration = Duration::from_millis(1500);

const HOW_TO_SEED: &str = "Seed it from its first argument, as in `random.seed(int(sys.argv[1]))` or \
                           `srand(atoi(argv[1]))`, and from nothing else. Among other arguments, `{seed}` marks its place";

/// What a run needs of its generators.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    pub must_repeat: bool,
    pub must_vary: bool,
}

pub(super) struct Generator {
    helper: Helper,
    pub command: GeneratorCommand,
    demands: Demands,
    habit: OnceLock<Habit>,
    seeds_itself: AtomicBool,
    /// The digest of what a trial seed gave, and when that was last seen to hold.
    audit: Mutex<Option<(String, Instant)>>,
}

impl Generator {
    pub fn new(helper: Helper, command: GeneratorCommand, demands: Demands) -> Self {
        Self {
            helper,
            command,
            demands,
            habit: OnceLock::new(),
            seeds_itself: AtomicBool::new(false),
            audit: Mutex::default(),
        }
    }

    /// Corpus files store it.
    pub fn fingerprint(&self) -> String {
        match self.command.arguments.as_slice() {
            [] => self.helper.fingerprint().to_owned(),
            arguments => digest([self.helper.fingerprint(), &shell_words::join(arguments)]),
        }
    }

    pub fn cost(&self) -> RunCost {
        let stirred = self.habit.get().and_then(|habit| habit.stirred.as_ref());
        stirred.unwrap_or(&self.helper).cost()
    }

    pub fn generate(&self, seed: u64) -> Result<String> {
        let input = self.audited()?.run(seed, RunMode::Warm)?;
        if input.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.helper.broken("its output is not UTF-8"));
        }
        if seed.is_multiple_of(REPEAT_ONE_IN) {
            self.repeats(seed, |again| again == input)?;
        }
        Ok(input)
    }

    /// `is_the_input` says whether what it prints now is what it printed before.
    pub fn provenance(&self, seed: u64, is_the_input: impl Fn(&str) -> bool) -> Result<Provenance> {
        let place = self.audited()?.place;
        Ok(Provenance {
            generator: self
                .repeats(seed, is_the_input)?
                .then(|| self.command.to_string()),
            made_by: Some(self.command.seeded(place, seed).to_string()),
        })
    }

    fn repeats(&self, seed: u64, is_the_input: impl Fn(&str) -> bool) -> Result<bool> {
        if self.is_repeatable() && !is_the_input(&self.audited()?.run(seed, RunMode::Warm)?) {
            self.allow_to_seed_itself()?;
        }
        Ok(self.is_repeatable())
    }

    fn is_repeatable(&self) -> bool {
        !self.seeds_itself.load(Ordering::Relaxed)
    }

    fn allow_to_seed_itself(&self) -> Result<()> {
        if self.demands.must_repeat {
            return Err(self.helper.broken(format!(
                "it is not repeatable, as a campaign or a shard needs it to be: \
                 one seed gave two different inputs. {HOW_TO_SEED}"
            )));
        }
        if !self.seeds_itself.swap(true, Ordering::Relaxed) {
            let generator = self.helper.name();
            self.helper.allow_random_output();
            self.helper.emit(Event::SeedsItself { generator });
        }
        Ok(())
    }

    fn learn_habit(&self) -> Result<Habit> {
        let habit = Habit::of(&self.helper, &self.command)?;
        if self.command.seed_places().len() > 1 && habit.variety == Variety::Seeded {
            let command = self.command.seeded(habit.place, "SEED").to_string();
            self.helper.emit(Event::SeedPlaced { command: &command });
        }
        match habit.variety {
            Variety::Random => self.allow_to_seed_itself()?,
            Variety::Constant if self.demands.must_vary => {
                return Err(self.helper.broken(format!(
                    "it ignores its seed, and gave the same input {RUNS_TO_DIFFER} times. {HOW_TO_SEED}"
                )));
            }
            Variety::Seeded | Variety::Constant => {}
        }
        Ok(habit)
    }

    fn audited(&self) -> Result<Invocation<'_>> {
        let mut audit = lock(&self.audit);
        let habit = match self.habit.get() {
            Some(habit) => habit,
            None => self
                .learn_habit()
                .map(|habit| self.habit.get_or_init(|| habit))?,
        };
        let invocation = Invocation {
            helper: habit.stirred.as_ref().unwrap_or(&self.helper),
            command: &self.command,
            place: habit.place,
        };
        let is_due = audit
            .as_ref()
            .is_none_or(|(_, since)| since.elapsed() >= AUDIT_EVERY);
        if is_due && self.is_repeatable() {
            let started = Instant::now();
            let now = invocation.probe(0)?;
            if audit.as_ref().is_some_and(|(first, _)| *first != now) {
                self.allow_to_seed_itself()?;
            }
            // A slow generator is audited more rarely.
            *audit = Some((now, Instant::now() + 20 * started.elapsed()));
        }
        Ok(invocation)
    }
}
