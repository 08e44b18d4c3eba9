//! A problem that is made of files: a reference, generators, a validator, a checker and tests.
//!
//! One of the `readers` says which file plays which part, as a `Layout`. From there on every kind of
//! package is treated alike: `load` builds the `programs`, and makes a `Problem` of `inputs` and
//! `oracle`.

mod compare;
mod generator_command;
mod inputs;
mod known;
mod layout;
mod oracle;
mod programs;
mod readers;
mod validated;

use std::sync::Arc;
use std::thread;

use crate::base::error::Result;
use crate::base::text::{LARGEST_TEXT, Leniency};
use crate::input::description::Description;
use crate::input::text_edits::{TextEdits, TextMeasure};
use crate::input::{ShrinkPass, lift};
use crate::problem::solver::BuiltIn;
use crate::problem::{Oracle, Problem};
use crate::program::Settings;
use crate::program::build::Site;
use crate::triage::shrink::OtherSeeds;
use compare::Comparison;
pub(crate) use generator_command::GeneratorCommand;
use inputs::PackageInputs;
use known::KnownFile;
pub(crate) use layout::{Layout, PassedOver};
use oracle::PackageOracle;
use programs::Programs;
pub(crate) use readers::{Parts, by_name, by_number, needs_only_a_solver, samples_beside};
use validated::ValidatedPass;

/// Builds the package's programs. `flags` are those that load the problem again.
pub(crate) fn load(layout: Layout, flags: Vec<String>, mut settings: Settings) -> Result<Problem> {
    settings.build.include.extend(layout.find_testlib());
    let description = layout
        .description
        .as_deref()
        .map(Description::read)
        .transpose()?;
    let programs = thread::scope(|scope| {
        let will_lift = layout.will_derive && description.is_none();
        if let Some(validator) = layout.validator.as_ref().filter(|_| will_lift) {
            scope.spawn(|| lift::compile_ahead(validator, &settings));
        }
        Programs::build(&layout, &settings)
    })?;
    let (version, fingerprints) = (programs.version(&layout), programs.fingerprints());
    let files = layout.source_hashes();
    let leniency = layout.metadata.leniency;

    let oracle = Arc::new(PackageOracle {
        reference: programs.reference,
        samples: layout
            .known
            .iter()
            .filter_map(KnownFile::as_sample)
            .collect(),
        checker: programs.checker,
        needs_checker: layout.metadata.is_special_judge && leniency == Leniency::NONE,
        comparison: Comparison {
            is_testcase_ac: layout.metadata.judge_rules.site == Site::TestcaseAc,
            leniency,
        },
    });
    let inputs = Arc::new(PackageInputs {
        name: layout.name.clone(),
        version,
        generators: programs.generators,
        description: description.map(Arc::new),
        validator: programs.validator.map(Arc::new),
        known: layout.known,
        oracle: Arc::clone(&oracle),
        settings,
    });
    let reference = oracle.reference.is_some().then(|| {
        let oracle = Arc::clone(&oracle);
        BuiltIn::new("reference", "the problem's own", move |input| {
            oracle.answer(input)
        })
    });
    Ok(Problem {
        name: layout.name,
        flags,
        programs: fingerprints,
        files,
        judge_rules: layout.metadata.judge_rules,
        largest_input: LARGEST_TEXT,
        passes: shrink_passes(&inputs),
        inputs,
        oracle,
        leniency,
        measure: Box::new(TextMeasure),
        solvers: Vec::from_iter(reference),
        rules: None,
    })
}

fn shrink_passes(inputs: &Arc<PackageInputs>) -> Vec<Box<dyn ShrinkPass>> {
    let mut passes: Vec<Box<dyn ShrinkPass>> = vec![Box::new(OtherSeeds(inputs.clone()))];
    let validator = inputs.validator.clone();
    if let Some(description) = inputs.description.clone() {
        passes.push(Box::new(ValidatedPass {
            description,
            validator,
        }));
    } else if let Some(validator) = validator {
        passes.push(Box::new(TextEdits(move |input: &str| {
            validator.seems_to_accept(input)
        })));
    }
    passes
}
