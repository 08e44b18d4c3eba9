//! A problem that is made of programs: a reference, generators, a validator and a checker.

pub(crate) mod by_name;
pub(crate) mod by_number;
mod checker;
mod compare;
mod generator;
mod helper;
mod input_checks;
mod inputs;
mod known;
mod layout;
mod listing;
mod loose;
mod metadata;
mod oracle;
mod programs;
mod reference;
mod samples;
mod second_opinions;
mod validator;
mod vetted;
mod yaml;

use std::sync::Arc;
use std::thread;

use crate::base::error::Result;
use crate::base::text::{LARGEST_TEXT, Leniency};
use crate::input::ShrinkPass;
use crate::input::description::Description;
use crate::input::lift;
use crate::input::text_edits::{TextEdits, TextMeasure};
use crate::problem::solver::BuiltIn;
use crate::problem::{Oracle, Problem};
use crate::program::Settings;
use crate::triage::shrink::OtherSeeds;
use compare::Comparison;
pub(crate) use generator::GeneratorCommand;
use input_checks::InputChecks;
use inputs::FolderInputs;
use known::KnownFiles;
pub(crate) use layout::Layout;
pub(crate) use loose::{Parts, needs_only_a_solver};
use oracle::FolderOracle;
use programs::Programs;
pub(crate) use samples::{PassedOver, samples_beside};
use vetted::{OnRejection, Vetted};

/// Builds the programs. `flags` are those that load the problem again.
pub(crate) fn load(layout: Layout, flags: Vec<String>, mut settings: Settings) -> Result<Problem> {
    settings.build.include.extend(layout.find_testlib());
    let description = layout
        .description
        .as_deref()
        .map(Description::read)
        .transpose()?
        .map(Arc::new);
    let programs = thread::scope(|scope| {
        let is_needed = layout.will_derive && description.is_none();
        if let Some(validator) = layout.validator.as_ref().filter(|_| is_needed) {
            scope.spawn(|| lift::compile_ahead(validator, &settings));
        }
        Programs::build(&layout, &settings)
    })?;
    let (version, fingerprints) = (programs.version(&layout), programs.fingerprints());
    let files = programs.files(&layout);
    let leniency = layout.metadata.leniency;
    let has_reference = programs.reference.is_some();

    let samples = layout.known.iter();
    let oracle = Arc::new(FolderOracle {
        reference: programs.reference,
        samples: samples.filter_map(known::input_and_answer).collect(),
        checker: programs.checker,
        needs_checker: layout.metadata.is_special_judge && leniency == Leniency::NONE,
        comparison: Comparison {
            minds_spacing: !layout.is_loose,
            leniency,
        },
    });
    let checks = InputChecks {
        description,
        validator: programs.validator.map(Arc::new),
    };
    let inputs = Arc::new(FolderInputs {
        name: layout.name.clone(),
        version,
        generators: programs.generators,
        checks: checks.clone(),
        known: KnownFiles {
            files: layout.known,
            oracle: Arc::clone(&oracle),
            settings,
        },
    });
    let answers = Arc::clone(&oracle);
    let reference = BuiltIn::new("reference", "the problem's own", move |input| {
        answers.answer(input)
    });
    Ok(Problem {
        name: layout.name,
        flags,
        programs: fingerprints,
        files,
        judge: layout.metadata.judge,
        largest_input: LARGEST_TEXT,
        passes: passes(&inputs, checks),
        inputs,
        oracle,
        leniency,
        measure: Box::new(TextMeasure),
        solvers: has_reference.then_some(reference).into_iter().collect(),
        rules: None,
    })
}

fn passes(inputs: &Arc<FolderInputs>, checks: InputChecks) -> Vec<Box<dyn ShrinkPass>> {
    let mut passes: Vec<Box<dyn ShrinkPass>> = vec![Box::new(OtherSeeds(inputs.clone()))];
    if let Some(maker) = checks.description.clone() {
        passes.push(Box::new(Vetted {
            validator: checks.validator.clone(),
            on_rejection: OnRejection::DrawAgain,
            maker,
        }));
    } else if let Some(validator) = checks.validator {
        passes.push(Box::new(TextEdits(move |input: &str| {
            validator.seems_to_accept(input)
        })));
    }
    passes
}
