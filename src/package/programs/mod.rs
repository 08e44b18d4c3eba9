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

use super::known::KnownFile;
use super::layout::Layout;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::sync::{cores, parallel_map};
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

impl Programs {
    /// `settings` are those of a solver, so they name the interactor.
    pub fn build(
        layout: &Layout,
        interactor: Option<Arc<Interactor>>,
        settings: &Settings,
    ) -> Result<Self> {
        let singles = [&layout.reference, &layout.validator, &layout.checker];
        let generators = layout.generators.iter().map(|command| &command.path);
        let paths: Vec<&PathBuf> = singles.into_iter().flatten().chain(generators).collect();
        // With more threads than cores, no core idles while the last program compiles.
        let built = parallel_map(&paths, 2 * cores(), |&path| match &layout.reference {
            Some(reference) if std::ptr::eq(reference, path) => {
                jury::build_generously(path, settings)
            }
            _ => jury::build(path, settings),
        });
        let mut built = built.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        let [reference, validator, checker] =
            singles.map(|path| path.as_ref().and_then(|_| built.next()));
        Ok(Self {
            reference: reference.map(|program| Reference::new(program, layout, settings)),
            validator: validator.map(|program| Validator { program }),
            checker: checker.map(|program| Checker::new(program, layout)),
            interactor,
            generators: built
                .zip(&layout.generators)
                .map(|(program, command)| Generator::new(program, command.clone(), layout))
                .collect(),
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
        let singles = [
            self.reference.as_ref().map(|reference| &reference.program),
            self.validator.as_ref().map(|validator| &validator.program),
            self.checker.as_ref().map(|checker| &checker.program),
            self.interactor
                .as_ref()
                .map(|interactor| &interactor.program),
        ];
        let singles = singles
            .into_iter()
            .flatten()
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
