//! A problem that is made of programs: a reference, generators, a validator and a checker.

mod backwards;
mod checker;
mod compare;
mod generator;
mod helper;
mod inputs;
mod known;
mod layout;
mod legality;
mod metadata;
mod oracle;
mod panel;
mod reference;
mod validator;
mod vetted;
mod yaml;

use std::sync::Arc;

use crate::digest::digest;
use crate::error::Result;
use crate::format::Description;
use crate::problem::{Oracle, Problem, ShrinkPass};
use crate::program::Settings;
use crate::shrink::{OtherSeeds, TextEdits, TextMeasure};
use crate::solver::BuiltIn;
use checker::Checker;
use generator::Generator;
use helper::Helper;
use inputs::FolderInputs;
use known::KnownFiles;
pub(crate) use layout::Layout;
use legality::Legality;
use oracle::FolderOracle;
use panel::Panel;
use reference::Reference;
use validator::Validator;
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
    let mut paths = vec![&layout.reference];
    paths.extend(
        layout
            .validator
            .iter()
            .chain(&layout.checker)
            .chain(&layout.generators),
    );
    let helpers = Helper::build_all(&paths, &settings)?;
    let version = version(&helpers, &layout);

    let mut helpers = helpers.into_iter();
    let reference = Reference(helpers.next().expect("the reference is always built"));
    let validator = layout
        .validator
        .as_ref()
        .and_then(|_| helpers.next())
        .map(|helper| Arc::new(Validator(helper)));
    let checker = layout
        .checker
        .as_ref()
        .and_then(|_| helpers.next())
        .map(Checker);
    let generators: Vec<Generator> = helpers.map(Generator::new).collect();
    let mut programs = vec![reference.0.fingerprint().to_owned()];
    programs.extend(
        generators
            .iter()
            .map(|generator| generator.helper.fingerprint().to_owned()),
    );

    let oracle = Arc::new(FolderOracle {
        reference,
        panel: Panel::new(layout.reference, layout.other_references, &settings),
        checker,
        needs_checker: layout.metadata.is_special_judge,
    });
    let legality = Legality {
        description,
        validator,
    };
    let inputs = Arc::new(FolderInputs {
        name: layout.name.clone(),
        version,
        generators,
        legality: legality.clone(),
        known: KnownFiles {
            files: layout.known,
            oracle: Arc::clone(&oracle),
            settings,
        },
    });
    let answers = Arc::clone(&oracle);
    Ok(Problem {
        name: layout.name,
        flags,
        programs,
        judge: layout.metadata.judge,
        largest_input: metadata::LARGEST_TEXT,
        passes: passes(&inputs, legality),
        inputs,
        oracle,
        measure: Box::new(TextMeasure),
        solvers: vec![BuiltIn::new(
            "reference",
            "the problem's own",
            move |input| answers.answer(input),
        )],
        rules: None,
    })
}

fn passes(inputs: &Arc<FolderInputs>, legality: Legality) -> Vec<Box<dyn ShrinkPass>> {
    let mut passes: Vec<Box<dyn ShrinkPass>> = vec![Box::new(OtherSeeds(inputs.clone()))];
    if let Some(maker) = legality.description.clone() {
        passes.push(Box::new(Vetted {
            validator: legality.validator.clone(),
            on_rejection: OnRejection::DrawAgain,
            maker,
        }));
    } else if let Some(validator) = legality.validator {
        passes.push(Box::new(TextEdits(move |input: &str| {
            validator.seems_to_accept(input)
        })));
    }
    passes
}

/// Changes with any program, known case or limit. Campaigns store it, so its recipe never changes.
fn version(helpers: &[Helper], layout: &Layout) -> String {
    let programs = helpers.iter().map(|helper| helper.fingerprint().into());
    let limits = layout.metadata.judge.limits;
    let limits = format!("{:?} {}", limits.time, limits.memory).into_bytes();
    digest(
        programs
            .chain(layout.known.iter().map(known::contents))
            .chain([limits]),
    )
}
