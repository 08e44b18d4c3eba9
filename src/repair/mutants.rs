//! Turns edits into programs that run, in as few builds as it can.

use std::sync::Arc;
use std::time::Duration;

use super::edit::Edit;
use super::schema::{self, Schema};
use crate::base::error::{Error, Result};
use crate::problem::solver::{Solver, SolverType};
use crate::program::outcome::{Outcome, RunMode};
use crate::program::syntax::{Branches, Switch, Tree};
use crate::program::{Argument, Call, Program};

/// The most builds for one schema. Each leaves out the edits that the compiler refused before.
const MOST_BUILDS: usize = 7;

/// An edited program.
#[derive(Clone)]
pub(super) enum Mutant {
    /// It has a build of its own, made as the judge would make it.
    Alone(Arc<Program>),
    /// A loader runs this source.
    Loaded(Arc<Program>, String),
    /// A schema runs the edit of this number.
    Switched(Arc<Program>, String),
}

impl Mutant {
    fn program(&self) -> &Program {
        match self {
            Self::Alone(program) | Self::Loaded(program, _) | Self::Switched(program, _) => program,
        }
    }

    pub fn run_within(&self, input: &str, time_limit: Duration, mode: RunMode) -> Result<Outcome> {
        let argument = match self {
            Self::Alone(_) => None,
            Self::Loaded(_, source) => Some(Argument::File(source)),
            Self::Switched(_, number) => Some(Argument::Word(number)),
        };
        let call = Call {
            input,
            arguments: argument.as_slice(),
            time_limit: Some(time_limit),
        };
        self.program().call(call, mode)
    }
}

impl Solver for Mutant {
    fn name(&self) -> &str {
        self.program().name()
    }

    fn solver_type(&self) -> SolverType {
        SolverType::Program
    }

    fn run(&self, input: &str, mode: RunMode) -> Result<Outcome> {
        self.run_within(input, self.program().time_limit(), mode)
    }
}

/// What a shared build gives: the control, which has no edit, and a mutant for each edit in order.
/// One that does not compile is `None`.
type Shared = (Option<Mutant>, Vec<Option<Mutant>>);

/// Builds the edits of one text.
pub(super) struct Builder<'a> {
    original: &'a Program,
    pub tree: &'a Tree,
    loader: Option<Arc<Program>>,
}

impl<'a> Builder<'a> {
    pub fn new(original: &'a Program, tree: &'a Tree) -> Result<Self> {
        let loader = match tree.grammar.switch {
            Switch::Loader(loader) => compiled(original.draft(&loader(&tree.text)))?,
            Switch::Branches(_) => None,
        };
        Ok(Self {
            original,
            tree,
            loader,
        })
    }

    /// The bytes that an edit adds to a shared build. `None` if it needs a build of its own.
    pub fn shared_bytes(&self, edit: &Edit) -> Option<usize> {
        match &self.tree.grammar.switch {
            Switch::Loader(_) => Some(0),
            Switch::Branches(branches) => schema::added_bytes(edit, self.tree, branches),
        }
    }

    pub fn as_the_judge_would(&self, edit: &Edit) -> Result<Option<Arc<Program>>> {
        compiled(self.original.edited(&edit.applied_to(&self.tree.text)))
    }

    pub fn alone(&self, edit: &Edit) -> Result<Option<Mutant>> {
        Ok(self.as_the_judge_would(edit)?.map(Mutant::Alone))
    }

    pub fn together(&self, edits: &[Edit]) -> Result<Shared> {
        let text = &self.tree.text;
        match &self.tree.grammar.switch {
            Switch::Loader(_) => {
                let mutants = edits.iter().map(|edit| self.loaded(edit.applied_to(text)));
                Ok((self.loaded(text.clone()), mutants.collect()))
            }
            Switch::Branches(branches) => self.in_a_schema(edits, branches),
        }
    }

    /// The build of a text that has coverage marks in it.
    pub fn marked(&self, text: String) -> Result<Option<Mutant>> {
        match &self.tree.grammar.switch {
            Switch::Loader(_) => Ok(self.loaded(text)),
            Switch::Branches(branches) => {
                let text = [branches.prelude, &text, branches.epilogue].concat();
                let program = compiled(self.original.draft(&text))?;
                Ok(program.map(|program| Mutant::Switched(program, "0".to_owned())))
            }
        }
    }

    fn loaded(&self, source: String) -> Option<Mutant> {
        Some(Mutant::Loaded(self.loader.clone()?, source))
    }

    fn in_a_schema(&self, edits: &[Edit], branches: &Branches) -> Result<Shared> {
        let (mut control, mut mutants) = (None, vec![None; edits.len()]);
        let mut pending: Vec<Vec<(usize, &Edit)>> = vec![(1..).zip(edits).collect()];
        for _ in 0..MOST_BUILDS {
            let Some(mut batch) = pending.pop().filter(|batch| !batch.is_empty()) else {
                break;
            };
            let schema = Schema::new(self.tree, branches, &batch);
            let built = self.original.draft(&schema.text);
            if let Err(Error::Compile { lines, .. }) = &built {
                let culprits = schema.culprits(lines);
                if culprits.is_empty() {
                    pending.push(batch.split_off(batch.len() / 2));
                }
                batch.retain(|(number, _)| !culprits.contains(number));
                pending.push(batch);
            } else if let Some(program) = compiled(built)? {
                let numbered =
                    |number: usize| Mutant::Switched(program.clone(), number.to_string());
                control = Some(numbered(0));
                for (number, _) in batch {
                    mutants[number - 1] = Some(numbered(number));
                }
            }
        }
        Ok((control, mutants))
    }
}

/// `None` if the program did not compile.
fn compiled(built: Result<Program>) -> Result<Option<Arc<Program>>> {
    match built {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        built => Ok(built.ok().map(Arc::new)),
    }
}
