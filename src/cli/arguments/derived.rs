//! The cases that `--profile` and `--no-derived` ask for.

use crate::base::error::{Error, Result};
use crate::campaign::Source;
use crate::cli::output::terminal;
use crate::input::derived::{self, Derived, Part};
use crate::problem::Problem;

/// A generator of that name wins.
fn is_derived_profile(problem: &Problem, name: &str) -> bool {
    name == derived::PROFILE
        && problem.inputs.can_be_derived()
        && problem.inputs.profile_index(name).is_err()
}

/// So that a slip is pointed out before any solver is compiled.
pub fn check_profile(problem: &Problem, name: &str) -> Result<()> {
    if is_derived_profile(problem, name) {
        return Ok(());
    }
    problem.inputs.profile_index(name).map(drop)
}

/// `sources` are those of the programs under test.
pub fn stream(
    problem: &Problem,
    profile: &str,
    may_derive: bool,
    sources: &[&str],
) -> Result<Source> {
    let inputs = &problem.inputs;
    let is_only_derived = is_derived_profile(problem, profile);
    if is_only_derived && !may_derive {
        return Err(Error::Usage(
            "--profile derived and --no-derived leave nothing to run".to_owned(),
        ));
    }
    let profile = if is_only_derived {
        None
    } else {
        inputs.profile_index(profile)?
    };
    let part = if is_only_derived || inputs.profiles().is_empty() {
        Part::All
    } else {
        Part::BesideGenerators
    };
    let mut derived = None;
    if may_derive && profile.is_none() && inputs.can_be_derived() {
        match inputs.model() {
            Ok(model) => derived = Some(Derived::new(model, sources.iter().copied(), part)),
            // With no reference either, nobody expects any.
            Err(Error::CannotDerive(_))
                if !is_only_derived && problem.solvers.is_empty() && !inputs.can_validate() => {}
            Err(error @ Error::CannotDerive(_)) if !is_only_derived => terminal::note(error),
            Err(error) => return Err(error),
        }
    }
    Ok(match (profile, derived) {
        (Some(profile), _) => Source::Profile(profile),
        (None, Some(derived)) if is_only_derived => Source::Derived(derived),
        (None, derived) => Source::Mixed(derived),
    })
}
