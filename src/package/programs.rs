//! A problem's own programs, built, and the hashes that identify them.

use std::path::PathBuf;

use super::checker::Checker;
use super::generator::{Demands, Generator};
use super::helper::Helper;
use super::known;
use super::layout::Layout;
use super::reference::Reference;
use super::validator::Validator;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::sync::{cores, parallel_map};
use crate::problem::ReferenceKind;
use crate::program::Settings;
use crate::program::build::Source;

pub(super) struct Programs {
    pub reference: Option<Reference>,
    pub validator: Option<Validator>,
    pub checker: Option<Checker>,
    pub generators: Vec<Generator>,
}

impl Programs {
    /// Compiles them side by side.
    pub fn build(layout: &Layout, settings: &Settings) -> Result<Self> {
        let singles = [&layout.reference, &layout.validator, &layout.checker];
        let generators = layout.generators.iter().map(|command| &command.path);
        let paths: Vec<&PathBuf> = singles.into_iter().flatten().chain(generators).collect();
        // More than there are cores, so that none idles while the last one compiles.
        let helpers = parallel_map(&paths, 2 * cores(), |path| Helper::build(path, settings));
        let mut helpers = helpers.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        let [reference, validator, checker] =
            singles.map(|path| path.as_ref().and_then(|_| helpers.next()));

        let kind = if layout.is_loose {
            ReferenceKind::BruteForce
        } else {
            ReferenceKind::Accepted
        };
        let others = layout.other_references.clone();
        let reference = reference.map(|helper| Reference::new(helper, kind, others, settings));
        let demands = Demands {
            must_repeat: layout.must_repeat,
            // Beside another, one that prints a single large case has its use.
            must_vary: !layout.is_loose || layout.generators.len() == 1,
        };
        let generators = helpers.zip(layout.generators.iter().cloned());
        Ok(Self {
            reference,
            validator: validator.map(Validator),
            checker: checker.map(|helper| Checker::new(helper, layout.metadata.is_published)),
            generators: generators
                .map(|(helper, command)| Generator::new(helper, command, demands))
                .collect(),
        })
    }

    /// For `Problem::programs`.
    pub fn fingerprints(&self) -> Vec<String> {
        let reference = self
            .reference
            .as_ref()
            .map_or("", |reference| reference.helper.fingerprint());
        let generators = self.generators.iter().map(Generator::fingerprint);
        [reference.to_owned()]
            .into_iter()
            .chain(generators)
            .collect()
    }

    /// For `Problem::files`.
    pub fn files(&self, layout: &Layout) -> Vec<(String, String)> {
        let singles = [&layout.reference, &layout.validator, &layout.checker];
        let generators = self
            .generators
            .iter()
            .map(|generator| &generator.command.path);
        let paths = singles
            .into_iter()
            .flatten()
            .chain(&layout.other_references)
            .chain(generators);
        let hash = |path: &PathBuf| {
            let source = Source::read(path).ok()?;
            Some((
                path.file_name()?.display().to_string(),
                digest([source.text]),
            ))
        };
        paths.filter_map(hash).collect()
    }

    /// Changes with any program, limit or known case of a folder. Campaigns store it, so its recipe
    /// never changes.
    pub fn version(&self, layout: &Layout) -> String {
        let singles = [
            self.reference.as_ref().map(|reference| &reference.helper),
            self.validator.as_ref().map(|validator| &validator.0),
            self.checker.as_ref().map(|checker| &checker.helper),
        ];
        let singles = singles
            .into_iter()
            .flatten()
            .map(|helper| helper.fingerprint().into());
        let generators = self
            .generators
            .iter()
            .map(|generator| generator.fingerprint().into_bytes());
        let known = layout
            .known
            .iter()
            .filter(|_| !layout.is_loose)
            .map(known::contents);
        let limits = layout.metadata.judge.limits;
        let limits = format!("{:?} {}", limits.time, limits.memory).into_bytes();
        digest(singles.chain(generators).chain(known).chain([limits]))
    }
}
