//! Runs a check's session on a thread of its own, while the caller's thread watches for a hang.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::closure::{Closure, Watched};
use super::report::{Finding, Report};
use super::watchdog::{Calls, Hang, TICK};
use crate::base::error::{Error, Result};
use crate::base::sync::{join, lock};
use crate::campaign::{self, Budget};
use crate::corpus::{CaseId, Corpus, Record};
use crate::judge::Case;
use crate::problem::solver::{Solver, SolverType};
use crate::problem::{Origin, Problem};
use crate::program::outcome::Kind;
use crate::session::event::Event;
use crate::session::fuzz::Fuzz;
use crate::session::{Options, Session};

const DEFAULT_CASES: u64 = 10_000;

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

/// What the session's threads and the watchdog share.
struct Shared {
    run: Run,
    names: Vec<String>,
    calls: Calls,
    session: Session,
    seen: Arc<Mutex<Seen>>,
}

/// What the session's events have told so far.
struct Seen {
    report: Report,
    /// Why a file of the corpus could not be used.
    bad_file: Option<String>,
}

impl Seen {
    fn receive(&mut self, event: Event<'_>) {
        use campaign::Event::{BadFile, Explained, Found, Progress};
        match event {
            Event::Run(_, BadFile(error)) => self.bad_file = Some(error.to_string()),
            Event::Run(_, Progress(progress)) => self.report.cases = progress.generated,
            Event::Run(_, Found(finding) | Explained(finding)) => {
                let findings = &mut self.report.findings;
                findings.retain(|earlier| earlier.solver() != finding.key.solver);
                findings.push(Finding::of(finding));
            }
            Event::RunEnded(plan, summary) => self.report = Report::of(plan, summary),
            _ => {}
        }
    }
}

impl Run {
    pub fn scoped(self, closures: Vec<Closure<'_>>, limit: Duration) -> Report {
        let shared = Shared::new(self, &closures);
        let (running, until_over) = channel::<()>();
        let work = || {
            let _running = running;
            shared.fuzz(closures)
        };
        let report = thread::scope(|scope| {
            let fuzzing = thread::Builder::new()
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
            fuzzing.map_err(cannot_start).and_then(join)
        });
        report.unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn detached(self, closures: Vec<Closure<'static>>, limit: Duration) -> Report {
        let shared = Arc::new(Shared::new(self, &closures));
        let (running, until_over) = channel::<()>();
        let for_thread = Arc::clone(&shared);
        let fuzzing = thread::Builder::new().stack_size(STACK).spawn(move || {
            let _running = running;
            for_thread.fuzz(closures)
        });
        shared.watch(&until_over, limit).unwrap_or_else(|| {
            let joined = |fuzzing: thread::JoinHandle<_>| {
                fuzzing
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            fuzzing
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
        let seen = Arc::new(Mutex::new(Seen {
            report: Report::begun(run.seed, names.len()),
            bad_file: None,
        }));
        let receiver = Arc::clone(&seen);
        let options = Options {
            corpus: run.corpus.as_ref().map(Corpus::new),
            ..Options::default()
        };
        let session = Session::new(options, move |event| lock(&receiver).receive(event));
        Self {
            run,
            names,
            calls: Calls::new(),
            session,
            seen,
        }
    }

    fn fuzz(&self, closures: Vec<Closure<'_>>) -> Result<Report> {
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
            .is_none()
            .then_some(Budget::Cases(DEFAULT_CASES));
        let fuzz = Fuzz {
            budget: run.budget.or(by_default),
            exhaustive: run.exhaustive,
            seed: Some(run.seed),
            ..Fuzz::default()
        };
        let ending = self.session.run(&run.problem, &fuzz, || Ok(solvers));
        let seen = lock(&self.seen);
        match (ending, &seen.bad_file) {
            (Ok(_), _) => Ok(seen.report.clone()),
            // Nothing else would name the damaged file here.
            (Err(error @ Error::Skipped { .. }), Some(cause)) => Err(error.at(cause)),
            (Err(error), _) => Err(error),
        }
    }

    /// `None` once the session has ended by itself.
    fn watch(&self, until_over: &Receiver<()>, limit: Duration) -> Option<Report> {
        while until_over.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if let Some(hang) = self.calls.older_than(limit) {
                let mut report = lock(&self.seen).report.clone();
                self.session.stop.request();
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
