//! Runs saved cases again. A file is data: a program that only a file names is never run.

mod report;
pub(crate) mod rerun;
mod saved;
pub(crate) mod scope;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::event::{Event, FixSearch, Notice};
use super::problem::is_a_source_file;
use super::source::Profile;
use super::{Session, fix};
use crate::base::error::{Error, Result};
use crate::base::sync::cores;
use crate::corpus::Record;
use crate::judge::Judge;
use crate::package::by_name::Neighbours;
use crate::package::needs_only_a_solver;
use crate::problem::solver::{BuiltIn, Solver, SolverType};
use crate::problem::{Basis, Origin, Problem};
use crate::{os, puzzles};
pub(crate) use report::{ReplayCounts, ReplayReport};
use rerun::{Replayed, Reproduction, rerun};
use saved::SavedCases;
use scope::Scope;

impl Session {
    /// With no paths, it replays the corpus. An error means that no case was looked at.
    pub fn replay(
        &self,
        paths: &[PathBuf],
        problem: Option<&Path>,
        solver: Option<&Path>,
    ) -> Result<ReplayReport> {
        let (sources, paths): (Vec<PathBuf>, Vec<PathBuf>) = paths
            .iter()
            .cloned()
            .partition(|path| is_a_source_file(path));
        if sources.len() + usize::from(solver.is_some() || self.options.command.is_some()) > 1 {
            return Err(Error::Usage("replay takes one solver".to_owned()));
        }
        let solver = solver.or(sources.first().map(PathBuf::as_path));
        let wants_fix = self.options.fix_budget.is_some();
        if wants_fix && solver.is_none() {
            return Err(Error::Usage(
                "--fix needs --solver, the source file to edit".to_owned(),
            ));
        }
        let cases = SavedCases::at(&paths, self.options.corpus.as_ref());
        let mut parts = self.options.parts.clone();
        // A derived case is only as legal as the description says today, which may have been corrected.
        if let Some(solver) = solver
            && cases
                .readable()
                .any(|record| record.original.origin == Origin::Derived)
        {
            let beside = Neighbours::of(solver, &[]);
            parts.description = parts.description.or_else(|| beside.description());
            parts.statement = parts.statement.or_else(|| beside.statement());
        }
        let loose = || self.loader().loose(&parts, solver);
        let mut problem = match problem {
            Some(name) => Some(self.problem(name)?),
            None if self.has_loose_files() || self.options.parts.statement.is_some() => {
                Some(loose()?)
            }
            None => self.problem_found_for(solver, &cases)?,
        };
        let solver_name = solver
            .map(|path| path.display().to_string())
            .or(self.options.command.clone());
        let scope = match (&problem, &solver_name) {
            (Some(problem), _) => Scope::of_problem(problem, cases.readable()),
            (None, Some(solver)) => Scope::of_solver(solver, cases.readable())?,
            (None, None) => Scope::All,
        };
        self.emit(Event::ReplayStarted(&scope));
        let chosen = || cases.readable().filter(|record| scope.includes(record));
        let is_bare = |record: Record| {
            needs_only_a_solver(&record.problem) && record.smallest().basis == Basis::Nothing
        };
        if problem.is_none()
            && solver_name.is_some()
            && chosen().next().is_some()
            && chosen().all(is_bare)
        {
            problem = Some(loose()?);
        }

        let mut replay = Replay {
            session: self,
            problem,
            solver,
            built: HashMap::new(),
            cases_for_fix: if wants_fix {
                chosen().collect()
            } else {
                Vec::new()
            },
            report: ReplayReport::default(),
        };
        let ended = cases.into_all().try_for_each(|saved| {
            self.stop.check()?;
            match saved {
                Ok((path, record)) if scope.includes(&record) => replay.case(&path, &record)?,
                Ok(_) => {}
                Err(error) => {
                    replay.report.counts.not_run += 1;
                    self.emit(Event::BadFile(&error));
                }
            }
            Ok(())
        });
        Ok(ReplayReport {
            error: ended.err(),
            ..replay.report
        })
    }

    /// What `fuzz` finds for the solver, if any case was saved for that.
    fn problem_found_for(
        &self,
        solver: Option<&Path>,
        cases: &SavedCases<'_>,
    ) -> Result<Option<Arc<Problem>>> {
        let names = BTreeSet::from_iter(cases.readable().map(|record| record.problem));
        let are_all_built_in = names.iter().all(|name| puzzles::find(name).is_ok());
        let Some(solver) = solver.filter(|solver| solver.is_file() && !are_all_built_in) else {
            return Ok(None);
        };
        match self.loader().operands(&[solver.to_owned()]) {
            Ok((problem, _)) => Ok(names.contains(&problem.name).then_some(problem)),
            // Nothing lies beside it. Each case will say what it needs.
            Err(Error::Usage(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn fix_reproduction(
        &self,
        failure: &Reproduction<'_>,
        saved: &Record,
        more_cases: Vec<Record>,
    ) -> Result<Option<FixSearch>> {
        let Judge { problem, solver } = failure.judge;
        if let Some(generator) = &saved.id.provenance.generator
            && problem.inputs.profiles().is_empty()
        {
            self.notify(Notice::FixNeedsGenerator(generator));
        }
        let source = self.source(problem, Profile::Mixed, true, &[solver.text()])?;
        let jobs = os::jobs_within_file_limit(cores(), 1 + problem.programs.len());
        Ok(self.fix(
            failure.judge,
            &source,
            jobs,
            vec![&mut failure.as_finding(saved)],
            more_cases,
        ))
    }
}

struct Replay<'a> {
    session: &'a Session,
    /// The problem and the solver that the user has named, if any.
    problem: Option<Arc<Problem>>,
    solver: Option<&'a Path>,
    /// That solver, built under the limits of each problem, by the problem's name.
    built: HashMap<String, Option<Box<dyn Solver>>>,
    /// A fix has to pass the cases that come after the first to fail, too.
    cases_for_fix: Vec<Record>,
    report: ReplayReport,
}

impl Replay<'_> {
    /// An error ends the whole replay. Trouble with this one case does not.
    fn case(&mut self, path: &Path, record: &Record) -> Result<()> {
        let (session, report) = (self.session, &mut self.report);
        let problem = self
            .problem
            .as_ref()
            .or(puzzles::find(&record.problem).ok());
        if let Some(problem) = problem
            && !self.built.contains_key(&problem.name)
        {
            self.built
                .insert(problem.name.clone(), session.solver(problem, self.solver)?);
        }
        let named = problem.and_then(|problem| self.built[&problem.name].as_deref());
        let recorded = problem.and_then(|problem| recorded_solver(problem, record));
        let solver = named.or(recorded.as_ref().map(|solver| solver as &dyn Solver));
        let result = match problem
            .zip(solver)
            .map(|(problem, solver)| rerun(Judge { problem, solver }, record))
        {
            None => Replayed::NeedsNamedProgram,
            Some(Err(Error::Interrupted)) => return Err(Error::Interrupted),
            Some(Err(error)) => Replayed::Unusable(error.at(path.display())),
            Some(Ok(replayed)) => replayed,
        };
        match &result {
            Replayed::Agreed => report.counts.agreed += 1,
            Replayed::Unchecked => report.counts.unchecked += 1,
            Replayed::NeedsNamedProgram | Replayed::Unusable(_) => report.counts.not_run += 1,
            Replayed::Reproduced(failure) => {
                if session.options.fix_budget.is_none() {
                    report.could_look_for_fix = fix::has_source(failure.judge.solver);
                } else if report.search.is_none() {
                    report.search =
                        session.fix_reproduction(failure, record, self.cases_for_fix.clone())?;
                }
                report.counts.reproduced += 1;
            }
        }
        session.emit(Event::Replayed {
            path,
            record,
            result: &result,
            search: report.search.as_ref(),
        });
        Ok(())
    }
}

/// The solver that the file names, if that is built in. Any other has to be named by the user.
fn recorded_solver(problem: &Problem, record: &Record) -> Option<BuiltIn> {
    match (&record.solver, record.solver_type) {
        (None, _) => problem.built_in(problem.default_solver()),
        (Some(name), Some(SolverType::BuiltIn)) => problem.built_in(name),
        _ => None,
    }
}
