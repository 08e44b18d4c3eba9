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

/// Builds for one schema, each less the edits that the compiler refused in the one before.
const MOST_BUILDS: usize = 7;

/// An edited program.
#[derive(Clone)]
pub(super) struct Draft {
    program: Arc<Program>,
    choice: Selection,
}

#[derive(Clone)]
enum Selection {
    /// It is built as the judge would.
    Whole,
    Source(String),
    Number(String),
}

impl Draft {
    pub fn run_within(&self, input: &str, time_limit: Duration, mode: RunMode) -> Result<Outcome> {
        let argument = match &self.choice {
            Selection::Whole => None,
            Selection::Source(text) => Some(Argument::File(text)),
            Selection::Number(number) => Some(Argument::Word(number)),
        };
        let call = Call {
            input,
            arguments: argument.as_slice(),
            time_limit: Some(time_limit),
        };
        self.program.call(call, mode)
    }

    /// If it is no mere draft.
    pub fn real_build(&self) -> Option<Arc<Program>> {
        matches!(self.choice, Selection::Whole).then(|| Arc::clone(&self.program))
    }
}

impl Solver for Draft {
    fn name(&self) -> &str {
        self.program.name()
    }

    fn solver_type(&self) -> SolverType {
        SolverType::Program
    }

    fn run(&self, input: &str, mode: RunMode) -> Result<Outcome> {
        self.run_within(input, self.program.time_limit(), mode)
    }
}

/// What one build gives.
#[derive(Default)]
pub(super) struct Drafts {
    /// With no edit. It shows whether the switch itself changes what the program does.
    pub control: Option<Draft>,
    /// In the order of the edits, and `None` for one that does not compile.
    pub each: Vec<Option<Draft>>,
}

pub(super) struct Workshop<'a> {
    original: &'a Program,
    pub tree: &'a Tree,
    loader: Option<Arc<Program>>,
}

/// `None` if it does not compile.
fn compiled(built: Result<Program>) -> Result<Option<Arc<Program>>> {
    match built {
        Ok(program) => Ok(Some(Arc::new(program))),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Err(_) => Ok(None),
    }
}

impl<'a> Workshop<'a> {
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

    /// What it adds to a build of many, in bytes. `None` if it needs one of its own.
    pub fn weight_of(&self, edit: &Edit) -> Option<usize> {
        match &self.tree.grammar.switch {
            Switch::Loader(_) => Some(0),
            Switch::Branches(branches) => schema::weight_of(edit, self.tree, branches),
        }
    }

    pub fn real_build(&self, edit: &Edit) -> Result<Option<Arc<Program>>> {
        compiled(self.original.edited(&edit.applied_to(&self.tree.text)))
    }

    pub fn alone(&self, edit: &Edit) -> Result<Option<Draft>> {
        Ok(self.real_build(edit)?.map(|program| Draft {
            program,
            choice: Selection::Whole,
        }))
    }

    pub fn together(&self, edits: &[Edit]) -> Result<Drafts> {
        let text = &self.tree.text;
        match &self.tree.grammar.switch {
            Switch::Loader(_) => Ok(Drafts {
                control: self.loading(text.clone()),
                each: edits
                    .iter()
                    .map(|edit| self.loading(edit.applied_to(text)))
                    .collect(),
            }),
            Switch::Branches(branches) => self.behind_a_switch(edits, branches),
        }
    }

    fn loading(&self, source: String) -> Option<Draft> {
        Some(Draft {
            program: self.loader.clone()?,
            choice: Selection::Source(source),
        })
    }

    fn behind_a_switch(&self, edits: &[Edit], branches: &Branches) -> Result<Drafts> {
        let mut drafts = Drafts {
            control: None,
            each: vec![None; edits.len()],
        };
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
                let numbered = |number: usize| Draft {
                    program: Arc::clone(&program),
                    choice: Selection::Number(number.to_string()),
                };
                drafts.control = Some(numbered(0));
                for (number, _) in batch {
                    drafts.each[number - 1] = Some(numbered(number));
                }
            }
        }
        Ok(drafts)
    }

    /// Of one run of a text that has marks in it.
    pub fn stderr_of(&self, marked: &str, input: &str, time_limit: Duration) -> Result<String> {
        let draft = match &self.tree.grammar.switch {
            Switch::Loader(_) => self.loading(marked.to_owned()),
            Switch::Branches(Branches {
                prelude, epilogue, ..
            }) => {
                let program =
                    compiled(self.original.draft(&[*prelude, marked, *epilogue].concat()))?;
                program.map(|program| Draft {
                    program,
                    choice: Selection::Number("0".to_owned()),
                })
            }
        };
        draft.map_or(Ok(String::new()), |draft| {
            Ok(draft.run_within(input, time_limit, RunMode::Cold)?.stderr)
        })
    }
}
