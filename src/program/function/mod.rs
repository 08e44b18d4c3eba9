//! A program that only defines a function, as on LeetCode and Programmers. Its language adds the
//! code that reads a case, makes the call and prints the result.

mod find;
#[cfg(test)]
mod tests;
mod types;

use std::path::Path;

use super::build::Source;
use super::languages;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::text::{Literal, clip, counted};
pub(crate) use types::Type;

/// Goes before the result, so that the program's own prints are not taken for it.
const RESULT_MARK: &str = "\nboardfuzz_returns ";

pub(crate) const C_COMMENTS_AND_STRINGS: &str =
    r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// What a language needs to know to find the function.
pub(crate) struct Calling {
    /// Matches its comments and strings, and whatever else says nothing of what a program reads.
    pub inert: &'static str,
    /// Matches any mention of standard input.
    pub reads_input: &'static str,
    /// Matches a parameter, with the groups `name` and perhaps `type` and `brackets`.
    pub parameter: &'static str,
    /// Matches a comment that gives the `type` of the parameter `{}`.
    pub documented_parameter: Option<&'static str>,
    /// Matches a function's header or its comment, with the `type` of its result.
    pub result: &'static str,
    /// Code outside any function runs, where other languages have `main`.
    pub is_script: bool,
    /// The sites take a lone function of any name, and not only `solution`.
    pub takes_any_name: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Signature {
    /// The classes around it, the outermost first.
    pub classes: Vec<String>,
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// It declares that it returns nothing, so its answer is what it has made of its first argument.
    pub works_in_place: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub name: String,
    /// The type as the source has it, with no `const` or `&`.
    pub spelling: String,
    pub kind: Type,
}

impl Signature {
    /// `None` for an ordinary program, and for a file that cannot be read.
    pub fn in_file(path: &Path) -> Result<Option<Self>> {
        let source = languages::of(path)
            .filter(|_| path.is_file())
            .and_then(|_| Source::read(path).ok());
        source.map_or(Ok(None), |source| find::signature(&source))
    }

    pub(super) fn of(source: &Source) -> Result<Option<Self>> {
        find::signature(source)
    }

    /// With the types that this one leaves open taken from another program for the same problem.
    pub fn or(mut self, other: Self) -> Self {
        for (own, other) in self.parameters.iter_mut().zip(other.parameters) {
            if own.kind == Type::Any {
                (own.kind, own.spelling) = (other.kind, other.spelling);
            }
        }
        self
    }

    /// The arguments in a text, as the function's caller reads them.
    pub fn case(&self, text: &str) -> Result<String> {
        let illegal =
            |why: String| Error::IllegalInput(format!("{:?} {why}", clip(text.trim(), 60)));
        let arguments = Literal::all_in(text).ok_or_else(|| {
            illegal("is not made of numbers, strings, booleans and lists of them".to_owned())
        })?;
        if arguments.len() != self.parameters.len() {
            let (given, name) = (counted(arguments.len() as u64, "value"), &self.name);
            return Err(illegal(format!(
                "has {given}, and {name} takes {}",
                self.parameters.len()
            )));
        }
        match self
            .parameters
            .iter()
            .zip(&arguments)
            .find(|(own, value)| !own.kind.holds(value))
        {
            Some((Parameter { name, spelling, .. }, _)) => {
                Err(illegal(format!("has no {spelling} for {name}")))
            }
            None => Ok(Literal::lines(&arguments)),
        }
    }
}

/// What a called program prints is for its author to read, so it joins its standard error.
pub(super) fn keep_the_result(outcome: &mut Outcome) {
    let output = std::mem::take(&mut outcome.output);
    let (printed, result) = output.rsplit_once(RESULT_MARK).unwrap_or((&output, ""));
    outcome.stderr.insert_str(0, printed);
    outcome.output = result.to_owned();
    outcome
        .differing
        .iter_mut()
        .for_each(|other| keep_the_result(other));
}
