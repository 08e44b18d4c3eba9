//! A generator program, and the checks on whether it is a function of its seed.

mod invocation;
mod seed_place;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::jury;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::package::generator_command::{GeneratorCommand, SeedPlace};
use crate::package::layout::Layout;
use crate::problem::Provenance;
use crate::program::outcome::{RunCost, RunMode};
use crate::program::{Event, Program, Settings};
use invocation::{Invocation, RUNS_TO_DIFFER, Variety};

/// One seed in this many is run twice, to see whether it gives the same input.
const REPEAT_ONE_IN: u64 = 23;

/// A trial seed is run again this often. It is over a second, so that use of the clock is found out.
const AUDIT_EVERY: Duration = Duration::from_millis(1500);

const HOW_TO_SEED: &str = "Seed it from its first argument, as in `random.seed(int(sys.argv[1]))` or \
                           `srand(atoi(argv[1]))`, and from nothing else. Among other arguments, `{seed}` marks its place";

pub struct Generator {
    /// It is built when it is first run.
    program: OnceLock<Program>,
    building: Mutex<()>,
    settings: Settings,
    fingerprint: String,
    pub command: GeneratorCommand,
    must_repeat: bool,
    must_vary: bool,
    seeding: OnceLock<Seeding>,
    seeds_itself: AtomicBool,
    /// The digest of what a trial seed gave, and the time from which the next audit is counted.
    audit: Mutex<Option<(String, Instant)>>,
}

/// How a generator is made to print a new input in each run.
struct Seeding {
    place: SeedPlace,
    /// For a generator that seeds itself from the clock or not at all: a build of it whose clock and
    /// default random numbers differ in each run.
    randomized: Option<Program>,
}

impl Generator {
    pub fn new(command: GeneratorCommand, layout: &Layout, settings: &Settings) -> Result<Self> {
        Ok(Self {
            program: OnceLock::new(),
            building: Mutex::default(),
            settings: settings.clone(),
            fingerprint: jury::fingerprint(&command.path, settings)?,
            command,
            must_repeat: layout.must_repeat,
            // Beside another generator, one that prints a single large case has its use.
            must_vary: !layout.is_loose || layout.generators.len() == 1,
            // A jury's generator takes any last argument for its seed, as testlib does.
            seeding: match layout.jury {
                Some(_) => OnceLock::from(Seeding {
                    place: SeedPlace::Last,
                    randomized: None,
                }),
                None => OnceLock::new(),
            },
            seeds_itself: AtomicBool::new(false),
            audit: Mutex::default(),
        })
    }

    pub fn program(&self) -> Result<&Program> {
        let _building = self.program.get().is_none().then(|| lock(&self.building));
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let program = jury::build(&self.command.path, &self.settings)?;
        Ok(self.program.get_or_init(|| program))
    }

    pub fn is_being_built(&self) -> bool {
        self.building.try_lock().is_err()
    }

    /// Corpus files store this hash.
    pub fn fingerprint(&self) -> String {
        match self.command.arguments.as_slice() {
            [] => self.fingerprint.clone(),
            arguments => digest([&self.fingerprint, &shell_words::join(arguments)]),
        }
    }

    pub fn cost(&self) -> RunCost {
        let randomized = self
            .seeding
            .get()
            .and_then(|seeding| seeding.randomized.as_ref());
        (randomized.or_else(|| self.program().ok())).map_or(RunCost::ColdRuntime, Program::cost)
    }

    pub fn generate(&self, seed: u64) -> Result<String> {
        let input = self.audited()?.run(seed, RunMode::Warm)?;
        if input.contains(char::REPLACEMENT_CHARACTER) {
            return Err(jury::broken(self.program()?, "its output is not UTF-8"));
        }
        if seed.is_multiple_of(REPEAT_ONE_IN) {
            self.repeats(seed, |again| again == input)?;
        }
        Ok(input)
    }

    /// `is_the_input` says whether what the generator prints now is what it printed before.
    pub fn provenance(&self, seed: u64, is_the_input: impl Fn(&str) -> bool) -> Result<Provenance> {
        let place = self.audited()?.place;
        let repeats = self.repeats(seed, is_the_input)?;
        Ok(Provenance {
            generator: repeats.then(|| self.command.to_string()),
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
        if self.must_repeat {
            let cause = format!(
                "it is not repeatable, as a campaign or a shard needs it to be: \
                 one seed gave two different inputs. {HOW_TO_SEED}"
            );
            return Err(jury::broken(self.program()?, cause));
        }
        if !self.seeds_itself.swap(true, Ordering::Relaxed) {
            let generator = self.program()?.name();
            self.program()?.allow_random_output();
            (self.program()?.settings().emit)(Event::SeedsItself { generator });
        }
        Ok(())
    }

    fn learn_seeding(&self) -> Result<Seeding> {
        let (place, variety) = seed_place::find(self.program()?, &self.command)?;
        let randomized = match variety {
            Variety::Constant => self.randomized(place)?,
            Variety::Seeded | Variety::Random => None,
        };
        if variety == Variety::Random || randomized.is_some() {
            self.allow_to_seed_itself()?;
        } else if variety == Variety::Constant && self.must_vary {
            let cause = format!(
                "it ignores its seed, and gave the same input {RUNS_TO_DIFFER} times. {HOW_TO_SEED}"
            );
            return Err(jury::broken(self.program()?, cause));
        } else if variety == Variety::Seeded && self.command.seed_places().len() > 1 {
            let command = self.command.seeded(place, "SEED").to_string();
            (self.program()?.settings().emit)(Event::SeedPlaced { command: &command });
        }
        Ok(Seeding { place, randomized })
    }

    /// The build for `Seeding::randomized`, if that prints more than one input.
    fn randomized(&self, place: SeedPlace) -> Result<Option<Program>> {
        let mut settings = self.program()?.settings().silenced();
        settings.build.randomizes_clock = true;
        let program = jury::build(Path::new(self.program()?.name()), &settings)?;
        program.allow_random_output();
        let invocation = Invocation {
            program: &program,
            command: &self.command,
            place,
        };
        let varies = invocation.ever_differs_from(&invocation.trial(0)?)?;
        Ok(varies.then_some(program))
    }

    /// The way to run the generator, after an audit if one is due.
    fn audited(&self) -> Result<Invocation<'_>> {
        let mut audit = lock(&self.audit);
        let seeding = match self.seeding.get() {
            Some(seeding) => seeding,
            None => {
                let learned = self.learn_seeding()?;
                self.seeding.get_or_init(|| learned)
            }
        };
        let invocation = Invocation {
            program: seeding.randomized.as_ref().unwrap_or(self.program()?),
            command: &self.command,
            place: seeding.place,
        };
        let is_due = audit
            .as_ref()
            .is_none_or(|(_, since)| since.elapsed() >= AUDIT_EVERY);
        if is_due && self.is_repeatable() {
            let started = Instant::now();
            let printed = invocation.trial(0)?;
            if audit.as_ref().is_some_and(|(before, _)| *before != printed) {
                self.allow_to_seed_itself()?;
            }
            // A slow generator is audited more rarely.
            *audit = Some((printed, Instant::now() + 20 * started.elapsed()));
        }
        Ok(invocation)
    }
}
