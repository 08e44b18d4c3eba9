//! The words for what a session and its programs have to tell.

use super::fix;
use super::terminal::{note, warning};
use crate::base::text::{brief, clip};
use crate::input::{InputModel, Source};
use crate::os;
use crate::package::{Part, PassedOver};
use crate::program::Event;
use crate::session::event::Notice;

const MOST_GUESSES: usize = 3;

pub fn of_session(notice: Notice<'_>, json: bool) {
    match notice {
        Notice::FreshSeed(seed) => note(format!("seed {seed}")),
        Notice::PuzzleFromPath(puzzle) => {
            let (name, number) = (&puzzle.problem.name, puzzle.number);
            note(format!(
                "taking the puzzle {name} from the number {number} in the path"
            ));
        }
        Notice::ProblemFromFolder(folder) => note(format!(
            "taking the problem from the folder {}",
            folder.display()
        )),
        Notice::ProblemFromNumber { number, folder } => {
            note(format!("taking problem {number} from {}", folder.display()))
        }
        Notice::NumberIgnored { number, solver } => note(format!(
            "the files beside it go before the number in its name; for problem {number}: boardfuzz fuzz {number} {}",
            os::command_line([&solver.to_string_lossy()])
        )),
        Notice::PartsTaken(files) => parts_taken(files),
        Notice::Calling(function) => {
            let names = Vec::from_iter(function.parameters.iter().map(|it| &*it.name)).join(", ");
            let answer = function
                .works_in_place
                .then_some(", whose first argument is then the answer");
            note(format!(
                "calling {}({names}){}",
                function.name,
                answer.unwrap_or_default()
            ));
        }
        Notice::CheckerUnused(file) => {
            let file = file.display();
            note(format!(
                "{file} is not used; if several outputs are right, add --checker {file}"
            ));
        }
        Notice::SamplesPassedOver(files) => passed_over(files),
        Notice::StatementUnused(cause) => {
            warning(format!("the statement gives no description: {cause}"))
        }
        Notice::NotChecked(what) => warning(format!("boardfuzz does not check {what}")),
        Notice::NoDerivedCases(cause) => note(cause),
        Notice::CasesGuessed(model) => cases_guessed(model),
        Notice::OnlyWallClock => note(
            "this system does not tell a running program's processor time, so time is by the wall clock",
        ),
        Notice::WaitingForInput => note("paste the input, then press Ctrl-D"),
        Notice::NeverAsked { file, why } => warning(format!("{file}: {why}")),
        Notice::CouldLookForFix if json => {}
        Notice::CouldLookForFix => fix::mention(),
        Notice::NoSourceToFix(solver) => warning(format!(
            "{solver} is built in, so --fix has no source to edit"
        )),
        Notice::FixOutOfTime => {
            note("--time is up; to go on looking for a fix, add --fix to the replay command");
        }
        Notice::FixNeedsGenerator(generator) => note(format!(
            "to test a fix on fresh cases, add {}",
            os::command_line(["--generator", generator])
        )),
        Notice::FixNotSaved(error) => warning(error),
        Notice::TestAdded(file) => note(format!(
            "added it to {}. From now on it counts as legal and its answer as right; delete it if either is not",
            file.display()
        )),
        Notice::TestNotAdded(error) => warning(format!("no test was added: {error}")),
        Notice::NoCorpusYet(folder) => warning(format!("{} does not exist yet", folder.display())),
        Notice::ExportedSeveralProblems => warning(
            "these cases are of several puzzles, and no one program passes them all; choose with --puzzle",
        ),
    }
}

pub fn of_program(event: Event<'_>) {
    warning(match event {
        Event::Compiling(_) | Event::Compiled(_) => return,
        Event::FindingTimeLimit => {
            return note(
                "timing the jury's submissions for a time limit, once; --time-limit skips this",
            );
        }
        Event::TimeLimitFound {
            limit,
            slowest,
            multiplier,
        } => {
            let slowest = brief(slowest);
            return note(format!(
                "the time limit is {limit:?}, from {multiplier} times the jury's slowest run of {slowest}"
            ));
        }
        Event::RunsCold { program, why } => {
            format!("{program} runs cold, one process a case: {why}")
        }
        Event::GoesCold { program, why } => {
            format!("{program} runs cold from here on, one process a case: {why}")
        }
        Event::SeedPlaced { command } => format!(
            "the generator runs as `{command}`; if its seed goes elsewhere, write {{seed}} there"
        ),
        Event::SeedsItself { generator } => format!(
            "{generator} seeds itself, so the same --seed will not repeat this run; \
             a saved input still replays"
        ),
        Event::OpensOwnFile { program, file } => format!(
            "{program} opens a file of its own, {}. It is given that for each case, \
             but a judge would not do this: remove it before you submit",
            file.display()
        ),
    });
}

fn cases_guessed(model: &InputModel) {
    if model.source == Source::Examples {
        return note(
            "the cases are guessed from the known inputs, and stay about as small; \
             for the real limits, save the problem's text as statement.txt",
        );
    }
    let guesses: Vec<&str> = model.description().guesses().collect();
    let mut lines = Vec::from_iter(
        guesses
            .iter()
            .take(MOST_GUESSES)
            .map(|line| clip(line, 200)),
    );
    if guesses.len() > MOST_GUESSES {
        lines.push("... (`boardfuzz describe` shows them all)".into());
    }
    let consequence = match model.is_guessed() {
        true => "the cases are guessed, because of",
        false => "the validator is trusted to check",
    };
    let (source, lines) = (model.source.name(), lines.join("\n  "));
    note(format!("{consequence} this in {source}:\n  {lines}"));
}

fn parts_taken(files: &[(Part, String)]) {
    let generators = files
        .iter()
        .filter(|(part, _)| *part == Part::Generator)
        .count();
    let describe = |(part, file): &(Part, String)| {
        let part = match part {
            Part::Samples if file == "." => return "the samples beside it".to_owned(),
            Part::Reference => "the reference",
            Part::Generator if generators > 1 => "a generator",
            Part::Generator => "the generator",
            Part::Description => "the description",
            Part::Statement => "the statement",
            Part::Validator => "the validator",
            Part::Checker => "the checker",
            Part::Interactor => "the interactor",
            Part::Samples => "the folder of samples",
        };
        format!("{file} as {part}")
    };
    let taken: Vec<String> = files.iter().map(describe).collect();
    if !taken.is_empty() {
        note(format!("taking {}", taken.join(", ")));
    }
}

fn passed_over(files: &[PassedOver]) {
    let Some((first, rest)) = files.split_first() else {
        return;
    };
    let (file, why) = match first {
        PassedOver::OtherProblem(file) => (file, "it is named after another problem"),
        PassedOver::OutputBesideAnswer(file) => (file, "the .ans beside it is the answer"),
    };
    let others = match rest.len() {
        0 => String::new(),
        count => format!(", and {count} more"),
    };
    note(format!("passing over {} ({why}){others}", file.display()));
}
