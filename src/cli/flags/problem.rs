//! The flags that name the files of a problem with no folder, and say how outputs are compared.

use std::path::PathBuf;

use clap::Args;

use super::values::tolerance;
use crate::base::error::Result;
use crate::base::text::Leniency;
use crate::package::{GeneratorCommand, Parts};

#[derive(Args)]
#[command(next_help_heading = "A problem with no folder")]
pub struct ProblemFlags {
    /// The program whose answers are right, such as a brute force
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Prints an input, and may be given arguments, as in 'gen.cpp -n 30'; {seed} among them marks
    /// the seed's place. May be repeated
    #[arg(long, value_name = "FILE")]
    generator: Vec<PathBuf>,
    /// The problem's text, from which inputs, samples and limits are taken [default: `statement.*`
    /// beside the solver]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Describes the input; then no generator or validator is needed
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,
    /// Exits with 0 only on a legal input, or is a .ctd file
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Takes input, output and answer files; exits with 0 to accept, 1 or 2 to reject
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// The judge's side of an interactive problem, which takes a case's file and exits with 0 to
    /// accept [default: `interactor.*` beside the solver]
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// Holds NAME.in with NAME.out or NAME.ans [default: `test` beside the solver, or where your editor saves them]
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Numbers may differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "X", value_parser = tolerance, help_heading = "Comparing outputs")]
    tolerance: Option<f64>,
    /// YES, Yes and yes are the same
    #[arg(long, help_heading = "Comparing outputs")]
    ignore_case: bool,
    /// Spaces, line breaks and blank lines count, but for those at the end
    #[arg(long, help_heading = "Comparing outputs")]
    exact: bool,
}

impl ProblemFlags {
    pub fn parts(&self) -> Result<Parts> {
        Ok(Parts {
            reference: self.reference.clone(),
            generators: self
                .generator
                .iter()
                .map(|line| GeneratorCommand::parse(line))
                .collect::<Result<_>>()?,
            description: self.format.clone(),
            statement: self.statement.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            samples: self.samples.clone(),
        })
    }

    pub fn leniency(&self) -> Leniency {
        Leniency {
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            is_exact: self.exact,
        }
    }
}
