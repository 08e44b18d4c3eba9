//! Plays a puzzle's input, or a saved case, by the rules.

use std::path::Path;

use super::Session;
use crate::base::error::{Error, Result};
use crate::corpus::Record;
use crate::problem::Problem;
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;
use crate::puzzles;

pub(crate) struct Traced {
    pub problem: &'static Problem,
    pub input: String,
    /// The saved case that the input is from, if any.
    pub record: Option<Record>,
    /// The known mistake whose departure from the rules is marked.
    pub mistake: Option<BuiltIn>,
    pub trace: Trace,
}

impl Session {
    /// `subject` is a puzzle or a saved case. Without `mistake`, a saved case's diagnosis is marked.
    pub fn trace(
        &self,
        subject: &Path,
        file: Option<&Path>,
        mistake: Option<&str>,
    ) -> Result<Traced> {
        let (problem, input, record) = self.case_to_trace(subject, file)?;
        let mistake = match mistake {
            Some(name) => Some(problem.mistake(name)?),
            None => record
                .as_ref()
                .and_then(|record| problem.mistake(record.diagnosis()?).ok()),
        };
        let rules = problem.rules.as_ref().ok_or_else(|| Error::Lacks {
            owner: problem.name.clone(),
            what: "rules to trace",
        })?;
        let trace = rules.trace(&input, mistake.as_ref().map(|mistake| mistake.name))?;
        Ok(Traced {
            problem,
            input,
            record,
            mistake,
            trace,
        })
    }

    fn case_to_trace(
        &self,
        subject: &Path,
        file: Option<&Path>,
    ) -> Result<(&'static Problem, String, Option<Record>)> {
        let is_saved = |file: &Path| {
            file.extension()
                .is_some_and(|extension| extension == "json")
        };
        let (named, saved) = match (puzzles::find(&subject.to_string_lossy()), file) {
            (Ok(problem), Some(file)) if is_saved(file) => (Some(problem), file),
            (Ok(problem), file) => return Ok((problem, self.read_input(problem, file)?, None)),
            (Err(_), None) if is_saved(subject) => (None, subject),
            (Err(unknown), _) => {
                return Err(unknown.at("trace takes a puzzle and its input, or a saved .json case"));
            }
        };
        let record = Record::load_named(saved)?;
        let problem = puzzles::find(&record.problem)
            .map_err(|error| error.at("only a built-in puzzle can be traced"))?;
        if named.is_some_and(|named| named.name != problem.name) {
            return Err(Error::Usage(format!(
                "{} is a case of {}",
                saved.display(),
                problem.name
            )));
        }
        let reading = problem.inputs.read(&record.smallest().input);
        let reading = reading.map_err(|error| error.at(saved.display()))?;
        Ok((problem, reading.input, Some(record)))
    }
}
