//! Builds the solvers that the user has named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Session;
use super::event::{Event, Notice};
use crate::base::error::{Error, Result};
use crate::os;
use crate::package::ProgramFiles;
use crate::problem::Problem;
use crate::problem::solver::Solver;
use crate::program::build::{BuildOptions, JudgeRules, Purpose};
use crate::program::outcome::{Outcome, RunMode};
use crate::program::{Program, Protocol, Settings};

type Build = fn(&Path, &Settings) -> Result<Program>;

impl Session {
    /// Answers one input with the named solver, or else with the reference.
    pub fn solve(&self, problem: &Problem, solver: Option<&Path>, input: &str) -> Result<Outcome> {
        match self.solver(problem, solver)? {
            Some(solver) => solver.run(input, RunMode::Cold),
            None => problem.oracle.answer(input).map(Outcome::answer),
        }
    }

    /// The named solver or the command, if there is either.
    pub(super) fn solver(
        &self,
        problem: &Problem,
        name: Option<&Path>,
    ) -> Result<Option<Box<dyn Solver>>> {
        let name = name.map(Path::to_owned);
        Ok(self
            .solvers(problem, name.as_slice(), Program::from_file)?
            .pop())
    }

    /// The named solvers, each once, and then the command.
    pub(super) fn solvers(
        &self,
        problem: &Problem,
        names: &[PathBuf],
        build: Build,
    ) -> Result<Vec<Box<dyn Solver>>> {
        let settings = self.solver_settings(problem)?;
        let mut solvers = Vec::new();
        for (position, name) in names.iter().enumerate() {
            if !names[..position].contains(name) {
                solvers.push(named_solver(problem, name, build, &settings)?);
            }
        }
        if let Some(command) = &self.options.command {
            solvers.push(Box::new(Program::from_command(command, &settings)?));
        }
        if solvers.iter().any(|solver| solver.as_program().is_some())
            && os::has_only_the_wall_clock()
        {
            self.notify(Notice::OnlyWallClock);
        }
        Ok(solvers)
    }

    pub(super) fn solver_settings(&self, problem: &Problem) -> Result<Settings> {
        let mut settings = self.program_settings(&problem.judge_rules)?;
        if !problem.header_folders.is_empty() {
            settings.build.include.clone_from(&problem.header_folders);
        }
        Ok(settings.with_protocol(problem.protocol.clone()))
    }

    pub(super) fn program_settings(&self, judge: &JudgeRules) -> Result<Settings> {
        let (options, receiver) = (&self.options, Arc::clone(&self.receiver));
        let testlib = options.testlib.as_deref().map(testlib_folder).transpose()?;
        Ok(Settings {
            build: BuildOptions {
                judge_rules: judge.clone(),
                time_limit: options.time_limit,
                memory_limit: options.memory_limit,
                toolchains: options.toolchains.clone(),
                include: testlib.into_iter().collect(),
                randomizes_clock: false,
                purpose: Purpose::Judged,
            },
            protocol: Protocol::Batch,
            cold: options.cold,
            stop: self.stop.clone(),
            emit: Arc::new(move |event| receiver(Event::Program(event))),
        })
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
fn named_solver(
    problem: &Problem,
    name: &Path,
    build: Build,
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
    let folder = name.is_dir().then(|| ProgramFiles::at(name)).transpose()?;
    let Some(files) = folder.flatten() else {
        return Ok(Box::new(build(name, settings)?));
    };
    let mut settings = settings.clone();
    Ok(Box::new(build(
        &files.enter_in(&mut settings.build.judge_rules),
        &settings,
    )?))
}
