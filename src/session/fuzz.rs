//! Tests solvers on many cases, and follows up on their findings.

use std::path::PathBuf;
use std::thread;

use super::event::{Event, FixSearch, Notice};
use super::problem::Loader;
use super::source::Profile;
use super::{Ending, Session, fix};
use crate::base::error::{Error, Result};
use crate::base::sync::cores;
use crate::campaign::checkpoint::CampaignFolder;
use crate::campaign::{self, Budget, CaseSource, Plan, Run, Shard, Summary};
use crate::corpus::Record;
use crate::os;
use crate::problem::solver::Solver;
use crate::problem::{Draw, Legality, MIXED, Origin, Problem};
use crate::program::Program;

/// The options of one run. Each that is not set has the default that `fuzz --help` gives.
#[derive(Clone, Default)]
pub(crate) struct Fuzz {
    pub budget: Option<Budget>,
    pub exhaustive: Option<u32>,
    pub seed: Option<u64>,
    pub jobs: Option<usize>,
    pub profile: Option<String>,
    pub no_derived: bool,
    pub no_known: bool,
    /// A jury's tests need not be among the known cases.
    pub has_run_tests: bool,
    pub no_hunts: bool,
    pub keeps_slowest: bool,
    pub waits_for_reference: bool,
    /// Add each finding to the samples, where the user's editor shows it.
    pub adds_tests: bool,
    pub shrink_budget: Option<u32>,
    pub keep_going: bool,
    pub campaign: Option<PathBuf>,
    pub shard: Option<Shard>,
    /// Say beforehand how long an exhaustive run will take.
    pub estimate: bool,
}

impl Fuzz {
    fn generates(&self) -> bool {
        self.budget != Some(Budget::Cases(0))
    }

    fn may_derive(&self) -> bool {
        !self.no_derived && self.exhaustive.is_none()
    }
}

impl Session {
    /// The operands are a problem, solvers and loose files, in the ways that the command takes them.
    pub fn fuzz(&self, operands: &[PathBuf], fuzz: &Fuzz) -> Result<Ending> {
        let (problem, mut names) = self.loader_for(fuzz).operands(operands)?;
        if names.is_empty() && self.options.command.is_none() {
            names.push(problem.default_solver().into());
        }
        self.run(&problem, fuzz, || {
            self.solvers(&problem, &names, Program::with_sanitizers)
        })
    }

    pub(super) fn loader_for(&self, fuzz: &Fuzz) -> Loader<'_> {
        Loader {
            must_repeat: fuzz.campaign.is_some() || fuzz.shard.is_some(),
            builds_everything: matches!(fuzz.budget, Some(Budget::Time(_))),
            ..self.loader()
        }
    }

    pub(super) fn run<'a>(
        &self,
        problem: &Problem,
        fuzz: &Fuzz,
        build_solvers: impl FnOnce() -> Result<Vec<Box<dyn Solver + 'a>>>,
    ) -> Result<Ending> {
        self.run_and_then(problem, fuzz, build_solvers, |plan, summary| {
            self.follow_up(plan, summary, fuzz)
        })
    }

    /// `build_solvers` is called only once the options are known to be usable, as compiling is slow.
    pub(super) fn run_and_then<'a, S: AsRef<[Box<dyn Solver + 'a>]> + Default, R>(
        &self,
        problem: &Problem,
        fuzz: &Fuzz,
        build_solvers: impl FnOnce() -> Result<S>,
        conclude: impl FnOnce(&Plan<'_>, Summary) -> Result<R>,
    ) -> Result<R> {
        let profile = Profile::named(problem, fuzz.profile.as_deref().unwrap_or(MIXED))?;
        let folder = fuzz
            .campaign
            .as_deref()
            .map(CampaignFolder::open)
            .transpose()?;
        let seed = seed_of(fuzz, folder.as_ref())?;
        self.refuse_empty_run(problem, fuzz)?;
        let solvers = unless_interrupted(build_solvers())?.unwrap_or_default();
        let solvers = solvers.as_ref();

        let may_derive = fuzz.may_derive()
            && folder
                .as_ref()
                .is_none_or(CampaignFolder::allows_derived_cases);
        let will_lift = may_derive && profile == Profile::Mixed && problem.inputs.must_be_lifted();
        thread::scope(|scope| {
            if will_lift && fuzz.generates() {
                scope.spawn(|| problem.inputs.compile_ahead(Draw::mixed(seed, 0)));
            }
            let may_guide = !self.options.no_feedback
                && folder.as_ref().is_none_or(CampaignFolder::allows_feedback);
            let texts: Vec<&str> = solvers.iter().map(|solver| solver.text()).collect();
            let choose_source = |plan: &mut Plan<'_>| {
                plan.source = match fuzz.exhaustive {
                    Some(size) => self.every_input(problem, size)?,
                    None => self.source(problem, profile, may_derive, &texts)?,
                };
                plan.is_guided = may_guide && can_guide(problem, &plan.source, solvers);
                Ok(())
            };
            let mut plan = self.plan(problem, solvers, seed, fuzz);
            // A campaign's first checkpoint already names the source of its cases.
            if !will_lift || folder.is_some() {
                unless_interrupted(choose_source(&mut plan))?;
            }
            let run = self.run_plan(&mut plan, folder.as_ref(), fuzz, choose_source);
            let summary = unless_interrupted(run)?.unwrap_or_else(|| Summary {
                error: Some(Error::Interrupted),
                ..Summary::default()
            });
            conclude(&plan, summary)
        })
    }

    /// If the plan's source is pending, it is chosen after the known cases, and only if it is needed.
    fn run_plan(
        &self,
        plan: &mut Plan<'_>,
        folder: Option<&CampaignFolder>,
        fuzz: &Fuzz,
        choose_source: impl Fn(&mut Plan<'_>) -> Result<()>,
    ) -> Result<Summary> {
        self.emit(Event::RunStarted(plan));
        self.stop.check()?;
        let mut run = Run::begin(plan, folder, &|event| self.emit(Event::Run(plan, event)))?;
        let will_fix = run.has_findings() && self.options.fix_budget.is_some();
        if plan.source.is_pending() && (will_fix || run.can_go_on() && fuzz.generates()) {
            match choose_source(plan) {
                Ok(()) => run.go_on(plan, &|event| self.emit(Event::Run(plan, event))),
                Err(error) => run.end_with(error),
            }
        }
        Ok(run.finish(plan))
    }

    fn follow_up(&self, plan: &Plan<'_>, mut summary: Summary, fuzz: &Fuzz) -> Result<Ending> {
        self.emit(Event::RunEnded(plan, &summary));
        if fuzz.adds_tests && !self.stop.requested() {
            self.add_tests(plan, &summary.findings);
        }
        let searches = (self.stop).until(
            summary.deadline,
            || true,
            || self.fix_findings(plan, &mut summary),
        );
        let was_cut_short =
            |search: &FixSearch| matches!(search.report.error, Some(Error::Interrupted));
        if searches.iter().any(was_cut_short) && !self.stop.is_by_the_user() {
            self.notify(Notice::FixOutOfTime);
        }
        self.emit(Event::Finished(plan, &summary, &searches));
        match summary.error.or(summary.no_verdict) {
            None | Some(Error::Interrupted) if !summary.findings.is_empty() => {
                Ok(Ending::Disagreed)
            }
            Some(error) => Err(error),
            None => Ok(Ending::Agreed),
        }
    }

    fn refuse_empty_run(&self, problem: &Problem, fuzz: &Fuzz) -> Result<()> {
        let lacks_generator =
            self.options.parts.reference.is_some() && problem.inputs.profiles().is_empty();
        let cause = if fuzz.no_derived && fuzz.exhaustive.is_none() && lacks_generator {
            "--no-derived without --generator"
        } else if !fuzz.generates() && fuzz.no_known {
            "--cases 0 with --no-known"
        } else {
            return Ok(());
        };
        Err(Error::Usage(format!("{cause} leaves nothing to run")))
    }

    fn every_input(&self, problem: &Problem, size: u32) -> Result<CaseSource> {
        // A built-in puzzle lists its inputs at once.
        if !problem.programs.is_empty() {
            self.emit(Event::Listing(size));
        }
        let inputs = problem.inputs.enumerate(size)?;
        if problem.inputs.legality(Origin::Listed) == Legality::Guessed {
            self.notify(Notice::CasesGuessed(problem.inputs.model()?.as_ref()));
        }
        Ok(CaseSource::Exhaustive(inputs))
    }

    fn plan<'a>(
        &self,
        problem: &'a Problem,
        solvers: &'a [Box<dyn Solver + 'a>],
        seed: u64,
        fuzz: &Fuzz,
    ) -> Plan<'a> {
        let mut jobs = fuzz.jobs.unwrap_or_else(cores);
        if !problem.programs.is_empty()
            || solvers.iter().any(|solver| solver.as_program().is_some())
        {
            jobs = os::jobs_within_file_limit(jobs, solvers.len() + problem.programs.len());
        }
        let is_exhaustive = fuzz.exhaustive.is_some();
        Plan {
            source: CaseSource::Pending,
            budget: fuzz.budget.unwrap_or(if is_exhaustive {
                Budget::Forever
            } else {
                Budget::Brief
            }),
            shard: fuzz.shard.unwrap_or(Shard::WHOLE),
            jobs,
            known: !fuzz.no_known && !is_exhaustive,
            tests: !fuzz.has_run_tests,
            hunts: !fuzz.no_hunts,
            keeps_slowest: fuzz.keeps_slowest,
            waits_for_reference: fuzz.waits_for_reference,
            keep_going: fuzz.keep_going,
            estimate: fuzz.estimate,
            shrink_budget: fuzz.shrink_budget,
            corpus: self.options.corpus.clone(),
            stop: self.stop.clone(),
            ..Plan::new(problem, solvers, seed)
        }
    }

    /// One search for each solver that has failed. Its findings gain the fixes.
    fn fix_findings(&self, plan: &Plan<'_>, summary: &mut Summary) -> Vec<FixSearch> {
        let (mut searches, mut could_be_fixed) = (Vec::new(), false);
        for solver in (0..plan.solvers.len()).filter(|_| summary.error.is_none()) {
            let judge = plan.judge(solver);
            let own = summary
                .findings
                .iter_mut()
                .filter(|finding| finding.key.solver == judge.solver.name());
            let records: Vec<&mut Record> = own.map(|finding| &mut finding.record).collect();
            could_be_fixed |= !records.is_empty() && fix::has_source(judge.solver);
            searches.extend(self.fix(judge, &plan.source, plan.jobs, records, Vec::new()));
        }
        if could_be_fixed && self.options.fix_budget.is_none() {
            self.notify(Notice::CouldLookForFix);
        }
        searches
    }
}

/// The search needs a way to edit inputs. A solver in this process is too quick to gain by it.
fn can_guide(problem: &Problem, source: &CaseSource, solvers: &[Box<dyn Solver + '_>]) -> bool {
    let has_a_program = solvers.iter().any(|solver| solver.as_program().is_some());
    let is_whole_puzzle = problem.rules.is_some() && matches!(source, CaseSource::Mixed(_));
    source.derived().is_some() || is_whole_puzzle && has_a_program
}

fn seed_of(fuzz: &Fuzz, folder: Option<&CampaignFolder>) -> Result<u64> {
    let seed = fuzz
        .seed
        .or(folder.and_then(CampaignFolder::recorded_seed))
        // The seed chooses nothing in an exhaustive run, but its shards must agree on one.
        .or(fuzz.exhaustive.map(|_| 0));
    if seed.is_none() && fuzz.shard.is_some_and(|shard| shard.count > 1) {
        return Err(Error::Usage(
            "--shard needs --seed, the same for every shard".to_owned(),
        ));
    }
    Ok(seed.unwrap_or_else(campaign::fresh_seed))
}

/// A run that is interrupted before its first case still gets its summary.
fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Interrupted) => Ok(None),
        result => result.map(Some),
    }
}
