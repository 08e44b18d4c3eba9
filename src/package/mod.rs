//! A problem that is made of files: a reference, generators, a validator, a checker and tests.
//!
//! One of the `readers` says which file plays which part, as a `Layout`. From there on every kind of
//! package is treated alike: `load` builds the `programs`, and makes a `Problem` of `inputs` and
//! `oracle`.

mod answers;
mod compare;
mod generator_command;
mod inputs;
mod known;
mod layout;
mod models;
mod oracle;
mod programs;
mod readers;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use crate::base::error::{Error, Result};
use crate::base::text::LARGEST_TEXT;
use crate::input::description::Description;
use crate::input::{ShrinkPass, TextMeasure, lift};
use crate::problem::solver::BuiltIn;
use crate::problem::{Inputs, Legality, Oracle, Origin, Problem};
use crate::program::build::Site;
use crate::program::{Protocol, Settings};
use crate::triage::shrink::OtherSeeds;
use answers::Answers;
use compare::Comparison;
pub(crate) use generator_command::GeneratorCommand;
use inputs::PackageInputs;
use known::KnownFile;
pub(crate) use layout::{Layout, PassedOver};
use models::{LegalEdits, Models};
use oracle::PackageOracle;
use programs::{Interactor, Programs, jury};
pub(crate) use readers::{
    Parts, by_name, by_number, needs_only_a_solver, own_statement, samples_beside,
};

/// Builds the package's programs. `flags` are those that load the problem again.
pub(crate) fn load(
    mut layout: Layout,
    flags: Vec<String>,
    mut settings: Settings,
) -> Result<Problem> {
    settings.build.include.extend(layout.find_testlib());
    let description = written_description(&mut layout)?;
    let mut answers = Answers::default();
    for (input, answer) in layout.known.iter().filter_map(KnownFile::as_sample) {
        answers.add(&input, answer);
    }
    let answers = Arc::new(answers);
    let interactor = layout
        .interactor
        .as_ref()
        .map(|path| jury::build(path, &settings))
        .transpose()?;
    let interactor =
        interactor.map(|program| Arc::new(Interactor::new(program, &layout, Arc::clone(&answers))));
    let protocol = interactor
        .clone()
        .map_or(Protocol::Batch, |it| Protocol::Interactive(it));
    let programs = thread::scope(|scope| {
        let will_lift = layout.will_derive && description.is_none();
        if let Some(validator) = layout.validator.as_ref().filter(|_| will_lift) {
            scope.spawn(|| lift::compile_ahead(validator, &settings));
        }
        Programs::build(
            &layout,
            interactor,
            &settings.with_protocol(protocol.clone()),
        )
    })?;
    let (version, fingerprints) = (programs.version(&layout), programs.fingerprints());
    let (files, judge_rules) = (layout.source_hashes(), layout.judge_rules());
    let (leniency, several_outputs) = (layout.leniency(), layout.several_outputs());

    let oracle = Arc::new(PackageOracle {
        reference: programs.reference,
        answers,
        is_interactive: programs.interactor.is_some(),
        checker: programs.checker,
        several_outputs,
        comparison: Comparison {
            is_testcase_ac: layout.metadata.judge_rules.site == Site::TestcaseAc,
            leniency,
        },
    });
    let inputs = Arc::new(PackageInputs {
        name: layout.name.clone(),
        version,
        generators: programs.generators,
        models: Models::new(description, layout.statement),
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
        judge_rules,
        protocol,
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
    if inputs.legality(Origin::Derived) != Legality::Guessed {
        passes.push(Box::new(LegalEdits(Arc::clone(inputs))));
    }
    passes
}

/// A validator in checktestdata's language is no program to run, but a description in other words.
fn written_description(layout: &mut Layout) -> Result<Option<Description>> {
    let is_ctd = |path: &mut PathBuf| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("ctd"))
    };
    Ok(
        match (&layout.description, layout.validator.take_if(is_ctd)) {
            (Some(path), None) => Some(Description::read(path)?),
            (None, Some(path)) => Some(lift::lift_ctd(&path)?),
            (None, None) => None,
            (Some(description), Some(ctd)) => {
                let (description, ctd) = (description.display(), ctd.display());
                return Err(Error::Usage(format!(
                    "{description} and {ctd} both describe the input; give one of them"
                )));
            }
        },
    )
}
