//! Other people's programs as solvers. This is no sandbox: a program can do what its user can.

mod build;
mod cache;
mod cold;
mod fault;
mod language;
mod lexer;
mod load;
mod own_files;
mod process;
mod stage;
mod toolchain;
mod verdict;
mod warm;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use crate::error::Result;
use crate::puzzle::Limits;
use crate::solver::{Care, Outcome, Pace, Solver, SolverType};
use crate::stop::Stop;

use build::{Built, Source};
pub(crate) use language::Language;
use process::Bounds;
pub(crate) use process::{serve_if_asked, settle_worker};
use stage::Stage;
pub(crate) use toolchain::{Tool, Toolchains};
use warm::Warmth;

/// Every run shares this, except one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone)]
pub(crate) struct Settings {
    /// The judge's. A language's allowance is added to them.
    pub limits: Limits,
    /// The user's, taken as they are.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub cold: bool,
    pub toolchains: Toolchains,
    /// More folders to find C and C++ headers in.
    pub include: Vec<PathBuf>,
    pub stop: Stop,
    /// Takes the warnings.
    pub notify: Arc<dyn Fn(&str) + Send + Sync>,
}

/// Everything needed to start a program.
struct Recipe {
    built: Built,
    bounds: Bounds,
    /// Paths below the working folder at which it expects its input.
    links: Vec<PathBuf>,
    fingerprint: String,
    /// Starting it costs many milliseconds.
    has_runtime: bool,
    source: Option<Source>,
}

pub(crate) struct Program {
    name: String,
    solver_type: SolverType,
    recipe: Recipe,
    settings: Settings,
    idle_stages: Mutex<Vec<Stage>>,
    warmth: Warmth,
    /// The same program built with sanitizers, once that has been tried.
    sanitized: OnceLock<Option<Box<Program>>>,
}

/// What one run is given.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub input: &'a str,
    pub arguments: &'a [Argument<'a>],
}

#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    /// Without white space.
    Word(&'a str),
    /// The path of a file that holds this text.
    File(&'a str),
}

impl<'a> Call<'a> {
    pub fn reading(input: &'a str) -> Self {
        Self { input, arguments: &[] }
    }
}

impl Program {
    fn new(name: String, solver_type: SolverType, recipe: Recipe, settings: &Settings) -> Self {
        let (idle_stages, warmth, sanitized) = Default::default();
        Self {
            name,
            solver_type,
            recipe,
            settings: settings.clone(),
            idle_stages,
            warmth,
            sanitized,
        }
    }

    fn new_stage(&self) -> io::Result<Stage> {
        Stage::new(&self.recipe.built.files, &self.recipe.links)
    }

    pub fn call(&self, call: Call<'_>, care: Care) -> Result<Outcome> {
        self.settings.stop.check()?;
        if care == Care::Alone {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            return self.run_cold(call);
        }
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        match self.warm_launch().filter(|_| care != Care::Ordinary) {
            Some(launch) => self.run_warm(launch, call, care),
            None => self.run_cold(call),
        }
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn solver_type(&self) -> SolverType {
        self.solver_type
    }

    fn run(&self, input: &str, care: Care) -> Result<Outcome> {
        self.call(Call::reading(input), care)
    }

    fn pace(&self) -> Pace {
        match self.warm_launch() {
            _ if !self.recipe.has_runtime => Pace::Native,
            Some(_) => Pace::WarmRuntime,
            None => Pace::ColdRuntime,
        }
    }

    fn distrust_warm_runs(&self) {
        self.go_cold(warm::DIFFERS);
    }

    fn locate_fault(&self, input: &str) -> Option<String> {
        self.sanitizer_report(input)
    }

    fn options(&self) -> Vec<String> {
        let Settings { time_limit, memory_limit, toolchains, .. } = &self.settings;
        let time =
            time_limit.map(|time| format!("--time-limit={}", humantime::format_duration(time)));
        let memory = memory_limit.map(|bytes| format!("--memory-limit={}M", bytes >> 20));
        let tools = toolchains.0.iter().map(|(tool, command)| format!("{}={command}", tool.flag()));
        time.into_iter().chain(memory).chain(tools).collect()
    }

    fn fingerprint(&self) -> String {
        self.recipe.fingerprint.clone()
    }
}
