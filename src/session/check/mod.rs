//! The library's entry point: checks closures against a puzzle's reference.

mod closure;
mod report;
mod run;
mod watchdog;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use crate::base::text::InputError;
use crate::campaign::{self, Budget};
use crate::problem::Problem;
use crate::puzzles::maze::{self, board::Maze};
use crate::puzzles::stacking::{self, Variant, game::Game};
use closure::Closure;
pub use report::{Finding, Report, Timing};
use run::Run;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Checks algorithms on the known cases and then on generated ones, on all cores.
///
/// A panic in an algorithm is a finding. Nothing is written to disk unless you ask.
///
/// ```
/// use boardfuzz::Check;
///
/// let report = Check::maze(|maze| !maze.is_wall(6, 0)).seed(1).run();
/// assert!(report.finding().is_some());
/// ```
///
/// # An algorithm that hangs
///
/// No thread can be ended from outside, and `run` may not return while one still uses what a
/// closure has borrowed. So after 10 seconds on one input, the report goes to standard error and
/// the process exits with status 101. [`Check::run_with_time_limit`] returns it instead.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a> {
    run: Run,
    closures: Vec<Closure<'a>>,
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
        Self {
            run: Run {
                problem,
                seed: campaign::fresh_seed(),
                budget: None,
                exhaustive: None,
                corpus: None,
            },
            closures: vec![Closure::new(move |input| Ok(solve(&input.parse()?)))],
        }
    }

    /// What the report calls the algorithm that was added last. The default is `closure`.
    pub fn named(mut self, name: &str) -> Self {
        if let Some(closure) = self.closures.last_mut() {
            name.clone_into(&mut closure.name);
        }
        self
    }

    /// Runs the algorithms of `other` on the same cases, so that their [timings](Report::timings)
    /// compare. The other settings stay this check's.
    ///
    /// ```
    /// use boardfuzz::Check;
    ///
    /// let never = Check::maze(|_| false).named("never");
    /// let always = Check::maze(|_| true).named("always");
    /// assert_eq!(never.and(always).run().findings().len(), 2);
    /// ```
    ///
    /// # Panics
    ///
    /// If `other` is for another puzzle.
    #[track_caller]
    pub fn and(mut self, other: Check<'a>) -> Self {
        let (own, others) = (&self.run.problem.name, &other.run.problem.name);
        assert!(
            own == others,
            "one check cannot be for both {own} and {others}"
        );
        self.closures.extend(other.closures);
        self
    }

    /// How many cases to generate. The default is 10,000.
    pub fn cases(mut self, cases: u64) -> Self {
        self.run.budget = Some(Budget::Cases(cases));
        self
    }

    /// Runs cases for this long, in place of a number of them.
    pub fn time(mut self, time: Duration) -> Self {
        self.run.budget = Some(Budget::Time(time));
        self
    }

    /// Runs every input up to this size, smallest first, in place of known and generated cases.
    ///
    /// The size is a maze's number of walls, or the number of coloured cells in a game of 4 pieces
    /// on 4 by 4 cells. The first finding is a smallest one.
    pub fn exhaustive(mut self, size: u32) -> Self {
        self.run.exhaustive = Some(size);
        self
    }

    /// Repeats an earlier run. The default is a new seed, which the report shows.
    pub fn seed(mut self, seed: u64) -> Self {
        self.run.seed = seed;
        self
    }

    /// Saves findings in this folder, for `boardfuzz trace` and `replay`. Those that are there
    /// already run first.
    pub fn corpus(mut self, folder: impl Into<PathBuf>) -> Self {
        self.run.corpus = Some(folder.into());
        self
    }

    /// Runs each algorithm up to its first finding, and shrinks that.
    ///
    /// # Panics
    ///
    /// If the size for [`Check::exhaustive`] is too large, if no case runs, if the corpus has a damaged file and there
    /// is no finding, or if boardfuzz itself is broken, for example if its two references disagree.
    pub fn run(self) -> Report {
        self.run.scoped(self.closures, DEFAULT_TIME_LIMIT)
    }
}

impl Check<'static> {
    /// Like [`Check::run`], for closures that borrow nothing, so use `move`. A call that is seen to
    /// be still running after `limit` is a finding of [`Kind::Timeout`](crate::program::outcome::Kind::Timeout).
    /// That ends the run, and the thread is left behind. Calls are looked at every 20 ms.
    ///
    /// # Panics
    ///
    /// As [`Check::run`] does.
    pub fn run_with_time_limit(self, limit: Duration) -> Report {
        self.run.detached(self.closures, limit)
    }
}
