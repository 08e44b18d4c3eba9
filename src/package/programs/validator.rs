//! The programs that end normally only on a legal input.

use std::path::Path;

use super::jury;
use crate::base::error::{Error, Result};
use crate::input::Filter;
use crate::package::layout::{Layout, ValidatorFlags};
use crate::program::outcome::{Kind, RunMode};
use crate::program::{Argument, Call, Program};

pub struct Validator {
    /// Never empty.
    pub programs: Vec<Program>,
    /// For each group of tests, the flags of each program. Never empty.
    groups: Vec<Vec<Vec<String>>>,
}

impl Validator {
    pub fn new(programs: Vec<Program>, layout: &Layout) -> Option<Self> {
        let mut groups = Vec::new();
        // The last group tends to have the widest limits.
        for flags in layout
            .jury
            .iter()
            .flat_map(|jury| &jury.validator_flags)
            .rev()
        {
            let group = Vec::from_iter(layout.validators.iter().map(|path| flags_of(path, flags)));
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        if groups.is_empty() {
            groups.push(vec![Vec::new(); programs.len()]);
        }
        (!programs.is_empty()).then_some(Self { programs, groups })
    }

    /// Why the input is illegal in the last group, if it is so in all.
    pub fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        let mut first = None;
        for group in &self.groups {
            match self.objection_in(group, input, mode)? {
                Some(objection) => first.get_or_insert(objection),
                None => return Ok(None),
            };
        }
        Ok(first)
    }

    pub fn objection_under(&self, flags: &ValidatorFlags, input: &str) -> Result<Option<String>> {
        let paths = self
            .programs
            .iter()
            .map(|program| Path::new(program.name()));
        self.objection_in(
            &Vec::from_iter(paths.map(|path| flags_of(path, flags))),
            input,
            RunMode::Warm,
        )
    }

    fn objection_in(
        &self,
        group: &[Vec<String>],
        input: &str,
        mode: RunMode,
    ) -> Result<Option<String>> {
        for (program, flags) in self.programs.iter().zip(group) {
            let arguments = &Vec::from_iter(flags.iter().map(|flag| Argument::Word(flag)));
            match program
                .call(
                    Call {
                        arguments,
                        ..Call::reading(input)
                    },
                    mode,
                )?
                .fault
            {
                None => {}
                // Some validators are plain assertions.
                Some(fault) if fault.kind() == Kind::Crash => {
                    return Ok(Some(format!(
                        "{} rejects the input: {fault}",
                        program.name()
                    )));
                }
                Some(fault) => return Err(jury::failed(program, &fault)),
            }
        }
        Ok(None)
    }
}

fn flags_of(validator: &Path, flags: &ValidatorFlags) -> Vec<String> {
    match flags {
        ValidatorFlags::ForAll(flags) => flags.clone(),
        ValidatorFlags::ByName(named) => {
            let folder = validator.parent().and_then(Path::file_name);
            let mut names = [validator.file_stem(), validator.file_name(), folder].into_iter();
            names
                .find_map(|name| named.get(name?.to_str()?))
                .cloned()
                .unwrap_or_default()
        }
    }
}

impl Filter for Validator {
    fn accepts(&self, input: &str) -> Result<bool> {
        // Nothing is lost if a legal input is refused, so the quicker run will do.
        match self.objection(input, RunMode::WarmUnconfirmed) {
            // A validator may be too slow for a size that it has never met.
            Err(Error::Broken { .. }) => Ok(false),
            objection => Ok(objection?.is_none()),
        }
    }
}
