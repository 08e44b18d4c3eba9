//! How programs are built and run, and the solvers that arguments name.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::cli::arguments::tool_flags::ToolFlags;
use crate::cli::arguments::values::{duration, size};
use crate::cli::output::terminal;
use crate::os;
use crate::problem::Problem;
use crate::problem::solver::Solver;
use crate::program::build::{BuildOptions, JudgeRules, Purpose};
use crate::program::{Program, Settings};

/// Only `fuzz` is sure to want the sanitizers.
type BuildProgram = fn(&Path, &Settings) -> Result<Program>;

#[derive(Args, Default)]
#[command(next_help_heading = "Running programs")]
pub struct ProgramOptions {
    /// Test this command, split as a shell would and run without one
    #[arg(long, value_name = "COMMAND")]
    pub command: Option<String>,
    /// Time for one case, such as 2s or 500ms [default: the judge's for the language]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 512M or 1G [default: the judge's for the language]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    /// Start a new process for every case, never a warm runtime
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    tools: ToolFlags,
    /// testlib.h, or its folder, for a problem's own programs
    #[arg(long, value_name = "PATH", env = "BOARDFUZZ_TESTLIB")]
    pub testlib: Option<PathBuf>,
}

impl ProgramOptions {
    /// For a command that runs only a problem's own programs.
    pub fn for_helpers(testlib: Option<PathBuf>) -> Self {
        Self {
            testlib,
            ..Self::default()
        }
    }

    pub fn settings(&self, judge: &JudgeRules, stop: &Stop) -> Result<Settings> {
        let build = BuildOptions {
            judge: judge.clone(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            toolchains: self.tools.0.clone(),
            include: self
                .testlib
                .iter()
                .map(|path| testlib_folder(path))
                .collect::<Result<_>>()?,
            is_stirred: false,
            purpose: Purpose::Trial,
        };
        let programs = crate::cli::output::programs::Programs::default();
        Ok(Settings {
            build,
            cold: self.cold,
            stop: stop.clone(),
            emit: Arc::new(move |event| programs.show(event)),
        })
    }

    /// The named solvers, each once, then the `--command`.
    pub fn solvers(
        &self,
        problem: &Problem,
        names: &[PathBuf],
        build: BuildProgram,
        stop: &Stop,
    ) -> Result<Vec<Box<dyn Solver>>> {
        let settings = self.settings(&problem.judge, stop)?;
        let mut solvers = Vec::new();
        for (position, name) in names.iter().enumerate() {
            if !names[..position].contains(name) {
                solvers.push(solver(problem, name, build, &settings)?);
            }
        }
        if let Some(command) = &self.command {
            solvers.push(Box::new(Program::from_command(command, &settings)?));
        }
        if solvers.iter().any(|solver| solver.as_program().is_some())
            && os::has_only_the_wall_clock()
        {
            terminal::note(
                "this system does not tell a running program's processor time, so time is by the wall clock",
            );
        }
        Ok(solvers)
    }
}

fn testlib_folder(path: &Path) -> Result<PathBuf> {
    let header = if path.is_dir() {
        path.join("testlib.h")
    } else {
        path.to_owned()
    };
    let header = dunce::canonicalize(&header).map_err(Error::io("find --testlib at", &header))?;
    Ok(header.parent().unwrap_or(&header).to_owned())
}

/// A built-in name wins over a path of the same name.
fn solver(
    problem: &Problem,
    name: &Path,
    build: BuildProgram,
    settings: &Settings,
) -> Result<Box<dyn Solver>> {
    let text = name.to_string_lossy();
    if let Some(built_in) = problem.built_in(&text) {
        return Ok(Box::new(built_in));
    }
    if !name.exists() && !text.contains(['.', '/']) {
        let built_ins = problem.solvers.iter().map(|solver| solver.name.to_owned());
        let others = [
            "a mistake from `boardfuzz list`",
            "a source file",
            "an executable",
        ];
        let choices = built_ins.chain(others.map(str::to_owned)).collect();
        return Err(Error::Unknown {
            what: "solver",
            name: text.into_owned(),
            choices,
        });
    }
    Ok(Box::new(build(name, settings)?))
}
