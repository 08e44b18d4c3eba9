//! Other people's programs as solvers. This is no sandbox: a program can do what its user can.

mod build;
mod cache;
mod language;
mod lexer;
mod load;
mod own_files;
mod process;
mod stage;
mod toolchain;
mod verdict;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::puzzle::Limits;
use crate::solver::{Care, Outcome, Pace, Solver, SolverType};
use crate::stop::Stop;
use crate::sync::lock;
use build::{Built, Source, under_own_name};
pub(crate) use process::serve_if_asked;
use process::{Bounds, End};
use stage::Stage;
pub(crate) use toolchain::{Tool, Toolchains};

/// Every run shares this, except one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone)]
pub(crate) struct Settings {
    /// The judge's. A language's allowance is added to them.
    pub limits: Limits,
    /// The user's, taken as they are.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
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
}

impl Program {
    fn new(name: String, solver_type: SolverType, recipe: Recipe, settings: &Settings) -> Self {
        Self {
            name,
            solver_type,
            recipe,
            settings: settings.clone(),
            idle_stages: Mutex::default(),
        }
    }

    fn run_cold(&self, input: &str) -> Result<Outcome> {
        let Recipe { built, bounds, links, .. } = &self.recipe;
        let idle = lock(&self.idle_stages).pop();
        let mut stage = idle
            .map_or_else(|| Stage::new(&built.files, links), Ok)
            .map_err(|error| self.cannot_run(error))?;
        let mut run = || -> io::Result<End> {
            stage.tidy()?;
            stage.slot.load(input)?;
            stage.slot.start(&built.launch)?;
            stage.slot.watch(*bounds, None, &self.settings.stop)
        };
        let end =
            run().and_then(|end| if verdict::may_be_external(&end) { run() } else { Ok(end) });
        self.settings.stop.check()?;
        let end = match end.map_err(|error| self.cannot_run(error))? {
            End::NotStarted(cause) => return Err(self.cannot_run(cause)),
            end => end,
        };

        let mut stderr = stage.slot.stderr();
        if let Some(copy_name) = built.copy_name.as_ref().filter(|_| !stderr.is_empty()) {
            stderr = under_own_name(&stderr, &stage.slot.work_folder(), copy_name, &self.name);
        }
        let accident = verdict::accident(&end, *bounds, &stderr);
        let wanted = if accident.is_some() { 64 << 10 } else { bounds.output };
        let output = stage.slot.output(wanted).map_err(|error| self.cannot_run(error))?;
        lock(&self.idle_stages).push(stage);
        Ok(Outcome { output, accident, warm: false })
    }

    fn cannot_run(&self, cause: impl ToString) -> Error {
        Error::CannotRun { file: self.name.clone(), cause: cause.to_string() }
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
        self.settings.stop.check()?;
        if care == Care::Alone {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            return self.run_cold(input);
        }
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_cold(input)
    }

    fn pace(&self) -> Pace {
        if self.recipe.has_runtime { Pace::ColdRuntime } else { Pace::Native }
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
