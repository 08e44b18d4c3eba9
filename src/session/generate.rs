//! Makes the one input that a run has under a seed and a number.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Session;
use super::source::Profile;
use crate::base::error::{Error, Result};
use crate::input::derived::{self, Derived, Part, Slot};
use crate::input::description::Description;
use crate::input::{self, InputModel};
use crate::problem::MIXED;
use crate::program::build::Source;

pub(crate) struct Generate<'a> {
    /// Without one, the session's generator or description makes the input.
    pub problem: Option<&'a Path>,
    pub seed: Option<u64>,
    pub index: u64,
    pub profile: &'a str,
    pub no_derived: bool,
    /// Source files whose numbers and words derived cases use.
    pub solvers: &'a [PathBuf],
}

pub(crate) struct Generated {
    pub problem: String,
    pub seed: u64,
    pub derived_from: Option<&'static str>,
    pub input: String,
}

impl Session {
    pub fn generate(&self, request: &Generate<'_>) -> Result<Generated> {
        let sources = request
            .solvers
            .iter()
            .map(|path| Source::read(path))
            .collect::<Result<Vec<_>>>()?;
        let texts: Vec<&str> = sources.iter().map(|source| source.text.as_str()).collect();
        let parts = &self.options.parts;
        let generator = parts
            .generators
            .first()
            .map(|command| PathBuf::from(command.to_string()));
        let problem = match (request.problem, &parts.description) {
            (Some(name), _) => self.problem(name)?,
            (None, Some(description)) => return self.derive(description, request, &texts),
            (None, None) => self.loader().loose(parts, generator.as_deref())?,
        };
        let profile = Profile::named(&problem, request.profile)?;
        let source = self.source(
            &problem,
            profile,
            !request.no_derived && generator.is_none(),
            &texts,
        )?;
        let (seed, index) = (self.seed_or_fresh(request.seed), request.index);
        let ready = source
            .make(&problem, seed, index)
            .map_err(|error| source.locate(&problem, seed, index, error))?;
        let ready = ready.ok_or_else(no_input)?;
        Ok(Generated {
            problem: problem.name.clone(),
            seed,
            derived_from: ready.scale.and(source.derived()).map(Derived::source),
            input: ready.case.input,
        })
    }

    fn derive(
        &self,
        description: &Path,
        request: &Generate<'_>,
        texts: &[&str],
    ) -> Result<Generated> {
        if request.no_derived || ![MIXED, derived::PROFILE].contains(&request.profile) {
            return Err(Error::Usage(
                "a description alone has only derived cases".to_owned(),
            ));
        }
        let model = InputModel::new(
            input::Source::Written,
            Description::read(description)?.into(),
        );
        let derived = Derived::new(Arc::new(model), texts.iter().copied(), Part::All);
        let seed = self.seed_or_fresh(request.seed);
        let Slot::Derived(case) = derived.slot(seed, request.index)? else {
            return Err(no_input());
        };
        Ok(Generated {
            problem: description.display().to_string(),
            seed,
            derived_from: Some(derived.source()),
            input: case.input,
        })
    }
}

fn no_input() -> Error {
    Error::NothingFound(derived::NO_INPUT.to_owned())
}
