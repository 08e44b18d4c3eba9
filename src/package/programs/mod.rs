//! A package's own programs, built, and the hashes that identify them.

mod checker;
mod feedback_folder;
mod generator;
mod interactor;
pub mod jury;
mod reference;
mod second_opinions;
mod validator;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use super::known::KnownFile;
use super::layout::Layout;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::sync::{cores, join, parallel_map};
use crate::program::Settings;
pub use checker::Checker;
pub use generator::Generator;
pub use interactor::Interactor;
pub use reference::Reference;
pub use validator::Validator;

pub struct Programs {
    pub reference: Option<Reference>,
    pub validator: Option<Validator>,
    pub checker: Option<Checker>,
    pub interactor: Option<Arc<Interactor>>,
    pub generators: Vec<Generator>,
}

enum Role {
    Reference,
    Judging,
}

impl Programs {
    /// `settings` are those of a solver, so they name the interactor.
    pub fn build(
        layout: &Layout,
        interactor: Option<Arc<Interactor>>,
        settings: &Settings,
    ) -> Result<Self> {
        let generators = layout.generators.iter().cloned();
        let generators = generators.map(|command| Generator::new(command, layout, settings));
        let generators = generators.collect::<Result<Vec<_>>>()?;
        let judging = layout
            .checker
            .iter()
            .chain(&layout.validators)
            .map(|path| (path, Role::Judging));
        let reference = layout.reference.iter().map(|path| (path, Role::Reference));
        let parts = Vec::from_iter(reference.chain(judging));
        let build = |(path, role): &(&PathBuf, Role)| match role {
            Role::Reference => jury::build_generously(path, settings),
            Role::Judging => jury::build_judging(path, settings, layout.metadata.convention),
        };
        // A user's own generator is needed at once, and is the likeliest not to compile.
        let at_once = if layout.is_loose || layout.builds_everything {
            &generators[..]
        } else {
            &[]
        };
        // With more threads than cores, no core idles while the last program compiles.
        let (built, generators_built) = thread::scope(|scope| {
            let others =
                scope.spawn(|| parallel_map(at_once, cores(), |it| it.program().map(drop)));
            (parallel_map(&parts, 2 * cores(), build), join(others))
        });
        let mut built = built.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        generators_built.into_iter().collect::<Result<()>>()?;
        let [reference, checker] = [&layout.reference, &layout.checker]
            .map(|path| path.as_ref().and_then(|_| built.next()));
        let validators = built.by_ref().take(layout.validators.len()).collect();
        Ok(Self {
            reference: reference.map(|program| Reference::new(program, layout, settings)),
            validator: Validator::new(validators, layout),
            checker: checker.map(|program| Checker::new(program, layout)),
            interactor,
            generators,
        })
    }

    /// The hashes for `Problem::programs`.
    pub fn fingerprints(&self) -> Vec<String> {
        let reference = self.reference.as_ref();
        let first = reference.map_or("", |reference| reference.program.fingerprint());
        let mut fingerprints = vec![first.to_owned()];
        fingerprints.extend(self.generators.iter().map(Generator::fingerprint));
        fingerprints
    }

    /// A hash that changes with any program, limit or known case of a package. Campaigns store it, so
    /// its recipe must stay as it is.
    pub fn version(&self, layout: &Layout) -> String {
        let singles = (self.reference.iter().map(|reference| &reference.program))
            .chain(
                self.validator
                    .iter()
                    .flat_map(|validator| &validator.programs),
            )
            .chain(self.checker.iter().map(|checker| &checker.program))
            .chain(self.interactor.iter().map(|interactor| &interactor.program))
            .map(|program| program.fingerprint().into());
        let generators = self
            .generators
            .iter()
            .map(Generator::fingerprint)
            .map(String::into_bytes);
        let known = layout.known.iter().filter(|_| !layout.is_loose);
        let known = known.map(KnownFile::contents);
        let limits = layout.metadata.judge_rules.limits;
        let limits = format!("{:?} {}", limits.time, limits.memory).into_bytes();
        digest(singles.chain(generators).chain(known).chain([limits]))
    }
}
