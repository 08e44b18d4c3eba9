//! The library's entry point: checks a closure against a puzzle's reference.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;
use std::sync::{Arc, Once};

use crate::campaign::{self, Budget, Plan};
use crate::corpus::Record;
use crate::error::Result;
use crate::outcome::{Fault, Kind, Outcome, RunMode};
use crate::problem::Problem;
use crate::puzzles::maze::{self, board::Maze};
use crate::puzzles::stacking::{self, Variant, game::Game};
use crate::solver::{Solver, SolverType};
use crate::text::{InputError, counted};

/// Checks an algorithm on the known cases and then on generated ones, on all cores.
///
/// A panic in the algorithm is a finding. Nothing is written to disk, and there is no time limit.
///
/// ```
/// use boardfuzz::Check;
///
/// let report = Check::maze(|maze| !maze.is_wall(6, 0)).seed(1).run();
/// assert!(report.finding().is_some());
/// ```
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a> {
    problem: Arc<Problem>,
    solver: Box<dyn Solver + 'a>,
    cases: u64,
    seed: Option<u64>,
}

impl<'a> Check<'a> {
    /// For `maze`: `solve` says whether the player can reach the goal.
    pub fn maze(solve: impl Fn(&Maze) -> bool + Send + Sync + 'a) -> Self {
        Self::new(maze::problem(), move |maze| maze::answer(solve(maze)))
    }

    /// For `stacking`: `solve` gives the turn on which the game ends, or `None` for the judge's -1.
    pub fn stacking(solve: impl Fn(&Game) -> Option<u32> + Send + Sync + 'a) -> Self {
        Self::new(stacking::problem(Variant::Every), move |game| {
            stacking::answer(solve(game))
        })
    }

    /// For `stacking-bottom`, with `solve` as for [`Check::stacking`].
    pub fn stacking_bottom(solve: impl Fn(&Game) -> Option<u32> + Send + Sync + 'a) -> Self {
        Self::new(stacking::problem(Variant::Bottom), move |game| {
            stacking::answer(solve(game))
        })
    }

    fn new<Input: FromStr<Err = InputError>>(
        problem: Arc<Problem>,
        solve: impl Fn(&Input) -> String + Send + Sync + 'a,
    ) -> Self {
        let solver = Box::new(Closure(move |input: &str| Ok(solve(&input.parse()?))));
        Self {
            problem,
            solver,
            cases: 10_000,
            seed: None,
        }
    }

    /// How many cases to generate. The default is 10,000.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Repeats an earlier run. The default is a new seed, which the report shows.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Runs up to the first finding, and shrinks it.
    ///
    /// # Panics
    ///
    /// If boardfuzz itself is broken, for example if its two references disagree.
    pub fn run(self) -> Report {
        let seed = self.seed.unwrap_or_else(campaign::fresh_seed);
        let solvers = [self.solver];
        let plan = Plan {
            budget: Budget::Cases(self.cases),
            ..Plan::new(&self.problem, &solvers, seed)
        };
        let summary = match campaign::run(&plan, None, &()) {
            Ok(campaign::Summary {
                error: Some(error), ..
            })
            | Err(error) => panic!("{error}"),
            Ok(summary) => summary,
        };
        let finding = summary.findings.into_iter().next();
        let finding = finding.map(|found| Finding {
            kind: found.key.kind,
            record: found.record,
        });
        Report {
            seed,
            cases: summary.ledger.cases,
            known: summary.ledger.known,
            finding,
        }
    }
}

/// What a [`Check`] saw. It displays as a message for people.
#[derive(Debug, Clone)]
#[must_use = "a report fails no test by itself: call `assert_passed`"]
pub struct Report {
    seed: u64,
    cases: u64,
    known: u64,
    finding: Option<Finding>,
}

impl Report {
    /// Pass this to [`Check::seed`] to repeat the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many generated cases ran.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The first failure, shrunk.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// Fails a test if there is a finding.
    ///
    /// # Panics
    ///
    /// With the report as its message.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.finding.is_none(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(finding) = &self.finding else {
            let cases = counted(self.cases + self.known, "case");
            return write!(formatter, "no disagreement in {cases} (seed {})", self.seed);
        };
        write!(
            formatter,
            "{} (seed {}) on\n{}",
            finding.kind,
            self.seed,
            finding.input()
        )?;
        write!(
            formatter,
            "expected: {}\nactual:   {}",
            finding.expected(),
            finding.actual()
        )?;
        finding
            .diagnosis()
            .map_or(Ok(()), |name| write!(formatter, "\nbehaves like `{name}`"))
    }
}

/// An input on which the algorithm fails.
#[derive(Debug, Clone)]
pub struct Finding {
    kind: Kind,
    record: Record,
}

impl Finding {
    /// How it fails.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The judge's text, which parses as a [`Maze`] or a [`Game`].
    pub fn input(&self) -> &str {
        &self.record.smallest().input
    }

    /// The right answer, as the judge prints it.
    pub fn expected(&self) -> &str {
        &self.record.smallest().expected
    }

    /// The algorithm's answer, or what happened in its place.
    pub fn actual(&self) -> &str {
        let evidence = self.record.smallest();
        evidence
            .detail
            .as_deref()
            .or(evidence.actual.as_deref())
            .unwrap_or_default()
    }

    /// The name of the one known mistake that the algorithm behaves like.
    pub fn diagnosis(&self) -> Option<&str> {
        self.record.diagnosis()
    }
}

struct Closure<F>(F);

thread_local! {
    static IS_IN_CLOSURE: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Shrinking makes a closure panic hundreds of times. Those panics go to the finding, not to
/// stderr; all others still reach the hook that was there.
fn capture_panics_in_closures() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match IS_IN_CLOSURE.get() {
            true => LAST_PANIC.set(Some(info.to_string())),
            false => earlier(info),
        }));
    });
}

impl<F: Fn(&str) -> Result<String> + Send + Sync> Solver for Closure<F> {
    fn name(&self) -> &str {
        "closure"
    }

    fn solver_type(&self) -> SolverType {
        SolverType::Closure
    }

    fn run(&self, input: &str, _mode: RunMode) -> Result<Outcome> {
        capture_panics_in_closures();
        IS_IN_CLOSURE.set(true);
        let answer = panic::catch_unwind(AssertUnwindSafe(|| self.0(input)));
        IS_IN_CLOSURE.set(false);
        answer
            .map(|answer| answer.map(Outcome::answer))
            .unwrap_or_else(|_| {
                let detail = LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned());
                Ok(Outcome {
                    fault: Some(Fault::Panic(detail)),
                    ..Outcome::default()
                })
            })
    }
}
