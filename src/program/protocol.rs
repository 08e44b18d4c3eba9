//! How a case reaches a program. Whoever calls the program does not know.

use std::sync::Arc;

use super::outcome::Outcome;
use super::{Call, Program};
use crate::base::error::Result;
use crate::os::{Closing, Exit};

#[derive(Clone, Default)]
pub(crate) enum Protocol {
    /// The case is its standard input.
    #[default]
    Batch,
    /// The case is the interactor's input, and the program talks to the interactor.
    Interactive(Arc<dyn Interactor>),
    /// The case is the arguments of a function. A program that only defines one is called.
    Function,
    /// Like `Batch`, for one of Kattis's validators, which ends normally by exiting with 42.
    KattisValidator,
}

impl Protocol {
    pub const KATTIS_SUCCESS: Exit = Exit::Status(42);

    pub(super) fn success(&self) -> Exit {
        match self {
            Self::KattisValidator => Self::KATTIS_SUCCESS,
            Self::Batch | Self::Interactive(_) | Self::Function => Exit::SUCCESS,
        }
    }
}

/// The judge's side of an interactive problem.
pub(crate) trait Interactor: Send + Sync {
    fn program(&self) -> &Program;

    /// The exits by which it accepts.
    fn accepting(&self) -> &[Exit];

    /// The solver's outcome on a case. `converse` runs the two, with this call of the interactor.
    fn outcome(&self, input: &str, converse: Converse<'_>) -> Result<Outcome>;
}

pub(crate) type Converse<'a> = &'a mut dyn FnMut(Call<'_>) -> Result<Exchange>;

/// What each side of one conversation did by itself.
pub(crate) struct Exchange {
    pub solver: Outcome,
    /// Its output is what it wrote to `Argument::OwnOutput`.
    pub interactor: Outcome,
    /// `None` if the interactor did not end by itself.
    pub exit: Option<Exit>,
    pub closing: Closing,
}
