//! What `verify` shows: a row for each submission, and then what a setter should do.

use anstyle::Style;

use super::terminal::{self, BAD, BOLD, GOOD, wrapped};
use super::{doubt, evidence};
use crate::base::error::Error;
use crate::base::text::{Leniency, counted, excerpt};
use crate::input::Gap;
use crate::problem::Legality;
use crate::session::verify::report::{OnFuzzing, OnTests, Report, Row};

const INPUT_LINES: usize = 8;

pub fn print(report: &Report) {
    print_table(&report.rows);
    print_new_tests(&report.rows);
    // The first stands for the others, which are saved too.
    if let Some(doubtful) = report.doubts.first() {
        doubt::show(doubtful, Leniency::NONE);
    }
    terminal::say("");
    for (test, why) in &report.illegal_tests {
        terminal::say_styled(&[
            (BAD, "bad test"),
            (Style::new(), &format!(" {test}: {why}")),
        ]);
    }
    match report.gaps.as_deref() {
        None => terminal::say("the tests could not be held against the validator's bounds"),
        Some([]) => terminal::say("no legal input was found beyond the ranges of the tests"),
        Some(gaps) => gaps.iter().for_each(print_gap),
    }
    print_last_line(report);
}

fn print_gap(
    Gap {
        variable,
        tested,
        legal,
    }: &Gap,
) {
    let side = if legal < tested { "below" } else { "above" };
    terminal::say(format!(
        "no test has {variable} {side} {tested}, though {legal} is legal"
    ));
}

fn print_table(rows: &[Row]) {
    let heading = ["submission", "expected", "on the tests", "on fuzzing"];
    let mut lines = vec![heading.map(|title| (BOLD, title.to_owned()))];
    lines.extend(rows.iter().map(cells));
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].1.chars().count())
            .max()
    };
    let widths = [width(0), width(1), width(2), None].map(|it| it.map_or(0, |width| width + 2));
    for line in &lines {
        let padded = [0, 1, 2, 3].map(|column| format!("{:1$}", line[column].1, widths[column]));
        terminal::say_styled(&[0, 1, 2, 3].map(|column| (line[column].0, padded[column].as_str())));
    }
}

fn cells(row: &Row) -> [(Style, String); 4] {
    let on_tests = match &row.on_tests {
        OnTests::Passed => "passed".to_owned(),
        OnTests::Failed { kind, test } => format!("{kind} on {test}"),
        OnTests::DoesNotCompile(_) => "does not compile".to_owned(),
        OnTests::NotJudged(_) | OnTests::Unfinished => "not judged".to_owned(),
    };
    let on_fuzzing = match &row.on_fuzzing {
        OnFuzzing::Passed => "passed".to_owned(),
        OnFuzzing::Failed(found) if found.is_disputed => "disagrees".to_owned(),
        OnFuzzing::Failed(found) if row.has_passed_the_tests() => found.kind.to_string(),
        OnFuzzing::Failed(_) | OnFuzzing::NotRun => "-".to_owned(),
    };
    // The mark is for those who have no colours.
    let marked = |is_bad: bool, text: String| match is_bad {
        true => (BAD, format!("{text} (!)")),
        false => (Style::new(), text),
    };
    let name = row.path.strip_prefix("submissions/").unwrap_or(&row.path);
    [
        (Style::new(), name.to_owned()),
        (Style::new(), row.promise.to_string()),
        marked(row.keeps_promise() == Some(false), on_tests),
        marked(row.is_broken_by_fuzzing(), on_fuzzing),
    ]
}

/// Each input once, with all the submissions that it catches.
fn print_new_tests(rows: &[Row]) {
    let survivors = rows.iter().filter(|row| row.has_passed_the_tests());
    let caught = Vec::from_iter(survivors.filter_map(|row| Some((row, row.counterexample()?))));
    for (position, (_, found)) in caught.iter().enumerate() {
        if caught[..position]
            .iter()
            .any(|(_, it)| it.input == found.input)
        {
            continue;
        }
        let same = caught.iter().filter(|(_, it)| it.input == found.input);
        let names = Vec::from_iter(same.map(|(row, _)| row.path.as_str())).join(", ");
        let what = match found.is_disputed {
            true => format!("{names} disagree on this input, so it has no answer yet:"),
            false => format!("this input catches {names}:"),
        };
        terminal::say_styled(&[(BOLD, &format!("\n{}", wrapped("", &what)))]);
        terminal::say(excerpt(&found.input, INPUT_LINES));
        if let Some(answer) = found
            .answer
            .as_ref()
            .filter(|answer| !answer.trim().is_empty())
        {
            evidence::field("answer:   ", &excerpt(answer, INPUT_LINES));
        }
        if found.legality == Legality::Guessed {
            terminal::say("guessed:  the package has no validator; check that the input is legal");
        }
        if let Some(file) = &found.file {
            let answer = file.with_extension("ans").is_file().then_some(" and .ans");
            terminal::say(format!(
                "saved:    {}{}",
                file.display(),
                answer.unwrap_or_default()
            ));
        }
    }
}

fn print_last_line(report: &Report) {
    let count = |wanted: fn(&&Row) -> bool| report.rows.iter().filter(wanted).count();
    let mut text = format!(
        "{} of {} as expected on {}",
        count(|row| row.keeps_promise() == Some(true)),
        counted(report.rows.len() as u64, "submission"),
        counted(report.tests as u64, "test")
    );
    if let Some(seed) = report.seed {
        let broken = match count(|row| row.is_broken_by_fuzzing()) {
            0 if report.error.is_some() => "no accepted one for certain".to_owned(),
            0 if count(|row| row.promise.is_accepted()) == 1 => {
                "no accepted one, but one alone has nothing to disagree with".to_owned()
            }
            0 => "no accepted one".to_owned(),
            broken => counted(broken as u64, "accepted one"),
        };
        let cases = counted(report.cases, "generated case");
        text += &format!("; {cases} (seed {seed}) broke {broken}");
    }
    let style = match report.has_a_fault() {
        true => BAD,
        false if report.error.is_some() || count(|row| row.keeps_promise().is_none()) > 0 => BOLD,
        false => GOOD,
    };
    terminal::say_styled(&[(style, &text)]);
}

pub fn warn_of_what_was_not_judged(report: &Report) {
    for row in &report.rows {
        if let OnTests::DoesNotCompile(error) | OnTests::NotJudged(error) = &row.on_tests {
            terminal::warning(error);
        }
    }
    // Without a fault, the error is the command's own.
    match &report.error {
        Some(Error::Interrupted) | None => {}
        Some(error) if report.has_a_fault() => terminal::warning(error),
        Some(_) => {}
    }
}
