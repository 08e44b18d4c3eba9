//! Which cases `--profile` and `--no-derived` ask for.

use super::Session;
use super::event::Notice;
use crate::base::error::{Error, Result};
use crate::campaign::CaseSource;
use crate::input::Source;
use crate::input::derived::{self, Derived, Part};
use crate::problem::{Legality, Origin, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Profile {
    Mixed,
    /// One of the problem's own, by its index.
    Own(usize),
    Derived,
}

impl Profile {
    /// A generator that is called `derived` wins over the profile of that name.
    pub fn named(problem: &Problem, name: &str) -> Result<Self> {
        match problem.inputs.profile_index(name) {
            Ok(index) => Ok(index.map_or(Self::Mixed, Self::Own)),
            Err(_) if name == derived::PROFILE && problem.inputs.can_be_derived() => {
                Ok(Self::Derived)
            }
            Err(unknown) => Err(unknown),
        }
    }
}

impl Session {
    /// `texts` are the solvers' sources, whose numbers and words derived cases use.
    pub(super) fn source(
        &self,
        problem: &Problem,
        profile: Profile,
        may_derive: bool,
        texts: &[&str],
    ) -> Result<CaseSource> {
        let inputs = &problem.inputs;
        let derive = |part: Part| {
            let model = inputs.model()?;
            let is_doubtful = model.source == Source::Statement && model.description().is_guessed();
            if model.is_guessed() || is_doubtful {
                self.notify(Notice::CasesGuessed(&model));
            }
            Ok(Derived::new(model, texts.iter().copied(), part))
        };
        if let Some(incomplete) = inputs.incomplete_statement().filter(|_| may_derive) {
            self.notify(Notice::StatementUnused(&incomplete.cause));
        }
        match profile {
            Profile::Own(index) => Ok(CaseSource::Profile(index)),
            Profile::Derived if may_derive => derive(Part::All).map(CaseSource::Derived),
            Profile::Derived => Err(Error::Usage(
                "--profile derived and --no-derived leave nothing to run".to_owned(),
            )),
            Profile::Mixed if !may_derive || !inputs.can_be_derived() => {
                Ok(CaseSource::Mixed(None))
            }
            Profile::Mixed => {
                let part = match inputs.profiles().is_empty() {
                    true => Part::All,
                    false => Part::BesideGenerators,
                };
                match refuse_idle_guesses(problem).and_then(|()| derive(part)) {
                    Err(cause @ Error::CannotDerive(_)) => {
                        // With neither a reference nor a description, nobody expects derived cases.
                        if !problem.solvers.is_empty() || inputs.is_described() {
                            self.notify(Notice::NoDerivedCases(&cause));
                        }
                        Ok(CaseSource::Mixed(None))
                    }
                    derived => Ok(CaseSource::Mixed(Some(derived?))),
                }
            }
        }
    }
}

/// Guessed cases are left out where they could show nothing, or nothing that the generators do not.
fn refuse_idle_guesses(problem: &Problem) -> Result<()> {
    let inputs = &problem.inputs;
    let cause = if inputs.legality(Origin::Derived) != Legality::Guessed {
        return Ok(());
    } else if !inputs.is_described() && !inputs.profiles().is_empty() {
        "nothing states the input's bounds; a statement, a description or a validator would"
    } else if problem.oracle.reference_kind().is_none() {
        "they would be guessed, and a guessed case needs a reference to answer it"
    } else {
        return Ok(());
    };
    Err(Error::CannotDerive(cause.to_owned()))
}
