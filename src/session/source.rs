//! Which cases `--profile` and `--no-derived` ask for.

use super::Session;
use super::event::Notice;
use crate::base::error::{Error, Result};
use crate::campaign::CaseSource;
use crate::input::derived::{self, Derived, Part};
use crate::problem::Problem;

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
            inputs
                .model()
                .map(|model| Derived::new(model, texts.iter().copied(), part))
        };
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
                let has_generators = !inputs.profiles().is_empty();
                match derive(if has_generators {
                    Part::BesideGenerators
                } else {
                    Part::All
                }) {
                    Err(cause @ Error::CannotDerive(_)) => {
                        // With neither a reference nor a validator, nobody expects derived cases.
                        if !problem.solvers.is_empty() || inputs.can_validate() {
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
