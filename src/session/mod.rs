//! What each command does. A session loads the problem and the solvers, runs them, follows up on
//! what they found, and sends events to one receiver. It prints nothing.

mod add_test;
pub(crate) mod check;
pub(crate) mod corpus;
pub(crate) mod describe;
pub(crate) mod event;
mod fix;
pub(crate) mod fuzz;
pub(crate) mod generate;
mod input;
mod loose_files;
mod operands;
mod problem;
mod prove;
pub(crate) mod replay;
mod search;
mod solvers;
mod source;
pub(crate) mod template;
pub(crate) mod trace;
pub(crate) mod verify;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::base::stop::Stop;
use crate::base::text::Leniency;
use crate::campaign::fresh_seed;
use crate::corpus::Corpus;
use crate::package::Parts;
use crate::program::build::Toolchains;
use event::{Event, Notice};

pub(crate) struct Session {
    options: Arc<Options>,
    pub stop: Stop,
    receiver: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

/// What the user has said that several commands share.
#[derive(Default)]
pub(crate) struct Options {
    /// The files of a problem that has no folder.
    pub parts: Parts,
    pub leniency: Leniency,
    /// Where to find a problem by its number.
    pub problems: Option<PathBuf>,
    /// A solver that is given as a command line.
    pub command: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub cold: bool,
    pub toolchains: Toolchains,
    pub testlib: Option<PathBuf>,
    pub corpus: Option<Corpus>,
    /// Set if a fix is to be looked for.
    pub fix_budget: Option<u64>,
    /// No case may depend on how another ran.
    pub no_feedback: bool,
}

/// How a command ended that could judge. One that could not ends in an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Agreed,
    Disagreed,
}

impl Session {
    /// `receiver` is called from several threads.
    pub fn new(options: Options, receiver: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self {
            options: Arc::new(options),
            stop: Stop::default(),
            receiver: Arc::new(receiver),
        }
    }

    fn emit(&self, event: Event<'_>) {
        (self.receiver)(event);
    }

    fn notify(&self, notice: Notice<'_>) {
        self.emit(Event::Notice(notice));
    }

    fn seed_or_fresh(&self, seed: Option<u64>) -> u64 {
        seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            self.notify(Notice::FreshSeed(seed));
            seed
        })
    }
}
