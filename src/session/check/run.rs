//! Runs a check's campaign on a thread of its own, while the caller's watches for a hang.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::DEFAULT_CASES;
use super::closure::{Closure, Watched};
use super::report::{Finding, Report};
use super::watchdog::{Calls, Hang, TICK};
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::{join, lock};
use crate::campaign::{self, Budget, Event, Plan, Source};
use crate::corpus::{CaseId, Corpus, Record};
use crate::judge::Case;
use crate::problem::solver::{Solver, SolverType};
use crate::problem::{Origin, Problem};
use crate::program::outcome::Kind;

/// What a test that panics exits with.
const FAILED_TEST: i32 = 101;

/// Shrinking calls the closure on this thread, and it may recurse as deeply as on a main one.
const STACK: usize = 8 << 20;

pub(super) struct Run {
    pub problem: Arc<Problem>,
    pub seed: u64,
    pub budget: Option<Budget>,
    pub exhaustive: Option<u32>,
    pub corpus: Option<PathBuf>,
}

/// What the campaign's threads and the watchdog share.
struct Shared {
    run: Run,
    names: Vec<String>,
    calls: Calls,
    stop: Stop,
    /// All that there is to report if a closure hangs.
    so_far: Mutex<Report>,
    /// Why a file of the corpus could not be used.
    damage: Mutex<Option<String>>,
}

impl Run {
    pub fn scoped(self, closures: Vec<Closure<'_>>, limit: Duration) -> Report {
        let shared = Shared::new(self, &closures);
        let (running, until_over) = channel::<()>();
        let work = || {
            let _running = running;
            shared.campaign(closures)
        };
        let report = thread::scope(|scope| {
            let campaign = thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, work);
            if let Some(report) = shared.watch(&until_over, limit) {
                // The stuck thread keeps this scope from ending, and a test harness would hold back a panic's message.
                let _ = writeln!(
                    std::io::stderr(),
                    "\n{report}\nboardfuzz ends the process, since the closure does not return"
                );
                std::process::exit(FAILED_TEST);
            }
            campaign.map_err(cannot_start).and_then(join)
        });
        report.unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn detached(self, closures: Vec<Closure<'static>>, limit: Duration) -> Report {
        let shared = Arc::new(Shared::new(self, &closures));
        let (running, until_over) = channel::<()>();
        let for_campaign = Arc::clone(&shared);
        let campaign = thread::Builder::new().stack_size(STACK).spawn(move || {
            let _running = running;
            for_campaign.campaign(closures)
        });
        shared.watch(&until_over, limit).unwrap_or_else(|| {
            let joined = |campaign: thread::JoinHandle<_>| {
                campaign
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            campaign
                .map_err(cannot_start)
                .and_then(joined)
                .unwrap_or_else(|error| panic!("{error}"))
        })
    }
}

fn cannot_start(source: std::io::Error) -> Error {
    Error::System {
        action: "start a thread".to_owned(),
        source,
    }
}

impl Shared {
    fn new(run: Run, closures: &[Closure<'_>]) -> Self {
        // The ledger tells solvers apart by name.
        let mut names: Vec<String> = Vec::new();
        for Closure { name, .. } in closures {
            let numbered = (2..).map(|number| format!("{name} {number}"));
            names.extend(
                [name.clone()]
                    .into_iter()
                    .chain(numbered)
                    .find(|free| !names.contains(free)),
            );
        }
        Self {
            so_far: Mutex::new(Report::begun(run.seed, names.len())),
            damage: Mutex::default(),
            run,
            names,
            calls: Calls::new(),
            stop: Stop::default(),
        }
    }

    fn campaign(&self, closures: Vec<Closure<'_>>) -> Result<Report> {
        let run = &self.run;
        let mut solvers: Vec<Box<dyn Solver + '_>> = Vec::new();
        for (index, mut closure) in closures.into_iter().enumerate() {
            closure.name.clone_from(&self.names[index]);
            solvers.push(Box::new(Watched {
                closure,
                index,
                calls: &self.calls,
            }));
        }
        let by_default = run
            .exhaustive
            .map_or(Budget::Cases(DEFAULT_CASES), |_| Budget::Forever);
        let mut plan = Plan {
            budget: run.budget.unwrap_or(by_default),
            corpus: run.corpus.as_ref().map(Corpus::new),
            stop: self.stop.clone(),
            ..Plan::new(&run.problem, &solvers, run.seed)
        };
        if let Some(size) = run.exhaustive {
            plan.source = Source::Exhaustive(run.problem.inputs.enumerate(size)?);
            plan.known = false;
        }
        let mut summary = campaign::run(&plan, None, &|event| self.note(event))?;
        // A damaged file is named, since nothing else shows it here.
        let shortfall = summary
            .no_verdict
            .take()
            .map(|error| match lock(&self.damage).take() {
                Some(cause) => error.at(cause),
                None => error,
            });
        match summary.error.take().or(shortfall) {
            Some(error) => Err(error),
            None => Ok(Report::of(&plan, &summary)),
        }
    }

    /// `None` once the campaign has ended by itself.
    fn watch(&self, until_over: &Receiver<()>, limit: Duration) -> Option<Report> {
        while until_over.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if let Some(hang) = self.calls.older_than(limit) {
                let mut report = lock(&self.so_far).clone();
                self.stop.request();
                report.findings.push(self.finding_of(hang, limit));
                return Some(report);
            }
        }
        None
    }

    fn finding_of(&self, Hang { solver, input }: Hang, limit: Duration) -> Finding {
        let Run {
            problem,
            seed,
            corpus,
            ..
        } = &self.run;
        let case = Case::new(problem, input, Origin::Generated);
        let case = case.clone().answered(problem).unwrap_or(case);
        let mut record = Record::plain(
            problem,
            CaseId {
                seed: Some(*seed),
                ..CaseId::default()
            },
            &case,
        );
        record.solver = Some(self.names[solver].clone());
        (record.solver_type, record.kind) = (Some(SolverType::Closure), Some(Kind::Timeout));
        record.original.detail = Some(format!("it has not returned after {limit:?}"));
        let saved = corpus.as_ref().map(Corpus::new).map(|corpus| {
            corpus
                .update(&record)
                .map(|()| corpus.path_of(&record))
                .map_err(|error| error.to_string())
        });
        Finding::new(Kind::Timeout, record, saved)
    }
}

impl Shared {
    fn note(&self, event: Event<'_>) {
        let mut so_far = lock(&self.so_far);
        match event {
            Event::BadFile(error) => *lock(&self.damage) = Some(error.to_string()),
            Event::Progress(progress) => so_far.cases = progress.generated,
            Event::Found(finding) | Event::Explained(finding) => {
                so_far
                    .findings
                    .retain(|earlier| earlier.solver() != finding.key.solver);
                so_far.findings.push(Finding::of(finding));
            }
            _ => {}
        }
    }
}
