//! A problem that is made of files: a reference, generators, a validator, a checker and tests.
//!
//! One of the `readers` says which file plays which part, as a `Layout`. From there on every kind of
//! package is treated alike: `load` builds the `programs`, and makes a `Problem` of `inputs` and
//! `oracle`.

mod answers;
mod compare;
mod default_validator;
mod generator_command;
mod inputs;
mod known;
mod layout;
mod models;
mod oracle;
mod programs;
mod readers;
mod spacing;
mod submission;
mod test_checks;
mod test_data;
mod text_file;
mod time_limit;

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::text::LARGEST_TEXT;
use crate::input::description::Description;
use crate::input::{ShrinkPass, TextMeasure, lift};
use crate::problem::solver::BuiltIn;
use crate::problem::{Inputs, Legality, Oracle, Origin, Problem};
use crate::program::{Protocol, Settings, languages};
use crate::triage::shrink::OtherSeeds;
use answers::{Answer, Answers};
use compare::Comparison;
pub(crate) use generator_command::GeneratorCommand;
use inputs::PackageInputs;
use known::KnownFile;
pub(crate) use layout::{Layout, PassedOver};
use models::{LegalEdits, Models};
use oracle::PackageOracle;
use programs::{Interactor, Programs, jury};
pub(crate) use readers::{
    Part, Parts, ProgramFiles, add_sample, by_name, by_number, is_archive, needs_only_a_solver,
    own_statement, samples_beside,
};
pub(crate) use submission::{Promise, Submission};
use test_data::TestData;

/// So many of a jury's other solutions give a second opinion. Each costs a compilation.
const MOST_SECOND_OPINIONS: usize = 2;

/// Builds the package's programs. `flags` are those that load the problem again.
pub(crate) fn load(
    mut layout: Layout,
    flags: Vec<String>,
    mut settings: Settings,
) -> Result<Problem> {
    let header_folders = layout
        .jury
        .iter()
        .flat_map(|jury| jury.header_folders.clone());
    settings
        .build
        .include
        .extend(header_folders.chain(layout.find_testlib()));
    let description = written_description(&mut layout)?;
    let (answers, data) = given_cases(&mut layout, &settings)?;
    let interactor = build_interactor(&layout, &answers, &settings)?;
    settings.protocol = match (&interactor, &layout.function) {
        (Some(interactor), _) => Protocol::Interactive(interactor.clone()),
        (None, Some(_)) => Protocol::Function,
        (None, None) => Protocol::Batch,
    };
    if let Some(jury) = &layout.jury {
        if let Some(rule) = jury.time_rule.filter(|_| layout.will_judge) {
            let limit = settings
                .build
                .time_limit
                .map_or_else(|| rule.limit(&jury.submissions, &data, &settings), Ok);
            settings.build.judge_rules.limits.time = limit?;
        }
        choose_references(&mut layout, &settings)?;
    }
    let programs = Programs::build(&layout, interactor, &settings)?;
    let (mut version, fingerprints) = (programs.version(&layout), programs.fingerprints());
    version.extend(layout.jury.as_ref().map(|_| data.version.as_str()));
    let comparison = Comparison::new(layout.metadata.own_rule, layout.leniency());
    let (files, several_outputs) = (layout.source_hashes(), layout.several_outputs());

    let oracle = Arc::new(PackageOracle {
        reference: programs.reference,
        answers,
        is_interactive: programs.interactor.is_some(),
        checker: programs.checker,
        several_outputs,
        comparison,
    });
    let inputs = Arc::new(PackageInputs {
        name: layout.name.clone(),
        version,
        generators: programs.generators,
        models: Models::new(description, layout.statement),
        validator: programs.validator.map(Arc::new),
        function: layout.function,
        known: layout.known,
        data,
        oracle: Arc::clone(&oracle),
        settings: settings.with_protocol(Protocol::Batch),
        jury: layout.jury,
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
        judge_rules: settings.build.judge_rules,
        header_folders: settings.build.include,
        protocol: settings.protocol,
        largest_input: LARGEST_TEXT,
        passes: shrink_passes(&inputs),
        inputs,
        oracle,
        leniency: comparison.leniency,
        measure: Box::new(TextMeasure),
        solvers: Vec::from_iter(reference),
        rules: None,
    })
}

fn given_cases(layout: &mut Layout, settings: &Settings) -> Result<(Arc<Answers>, TestData)> {
    let mut answers = Answers::default();
    for (input, answer) in layout.known.iter().filter_map(KnownFile::as_sample) {
        answers.add(&input, Answer::Text(answer));
    }
    let tests = layout
        .jury
        .as_mut()
        .map(|jury| std::mem::take(&mut jury.tests));
    let data = TestData::index(tests.unwrap_or_default(), &mut answers, settings)?;
    Ok((Arc::new(answers), data))
}

fn build_interactor(
    layout: &Layout,
    answers: &Arc<Answers>,
    settings: &Settings,
) -> Result<Option<Arc<Interactor>>> {
    let Some(path) = &layout.interactor else {
        return Ok(None);
    };
    let program = jury::build(path, settings)?;
    Ok(Some(Arc::new(Interactor::new(
        program,
        layout,
        Arc::clone(answers),
    ))))
}

/// The reference is the first accepted submission that this machine can build.
fn choose_references(layout: &mut Layout, settings: &Settings) -> Result<()> {
    let submissions = layout.jury.iter().flat_map(|jury| &jury.submissions);
    let accepted = submissions.filter(|submission| submission.promise.is_accepted());
    let mut paths = Vec::from_iter(accepted.map(|submission| submission.main_file.clone()));
    paths.sort_by_key(|path| {
        languages::of(path).map_or((true, true), |it| {
            (it.is_rarely_installed, !it.runtimes.is_empty())
        })
    });
    let mut first_error = None;
    while !paths.is_empty() {
        let path = paths.remove(0);
        match jury::build_generously(&path, settings) {
            Ok(_) => {
                paths.truncate(MOST_SECOND_OPINIONS);
                (layout.reference, layout.other_references) = (Some(path), paths);
                return Ok(());
            }
            Err(error) => first_error.get_or_insert(error),
        };
    }
    first_error.map_or(Ok(()), Err)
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
    let scripts = Vec::from_iter(layout.validators.extract_if(.., is_ctd));
    match (&layout.description, &scripts[..]) {
        (None, []) => Ok(None),
        (Some(path), []) => Description::read(path).map(Some),
        (None, [path]) => lift::lift_ctd(path).map(Some),
        (Some(one), [other, ..]) | (None, [one, other, ..]) => {
            let (one, other) = (one.display(), other.display());
            Err(Error::Usage(format!(
                "{one} and {other} both describe the input; give one of them"
            )))
        }
    }
}
