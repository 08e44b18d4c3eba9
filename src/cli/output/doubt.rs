//! How a case in doubt is shown.

use anstyle::Style;

use super::evidence::{self, field};
use super::finding::case_name;
use super::terminal::{self, BOLD};
use crate::base::text::Leniency;
use crate::campaign::ledger::DoubtfulCase;
use crate::corpus::Plain;
use crate::problem::Legality;

pub fn show(doubtful: &DoubtfulCase, leniency: Leniency) {
    let (record, form) = (&doubtful.record, &doubtful.record.original);
    let Some(doubt) = &record.doubt else { return };
    let what = match doubt.kind {
        Some(kind) => format!("{kind} of {}", doubtful.solver()),
        None => "no answer".to_owned(),
    };
    let rest = format!(": {what} on {}\ninput:", case_name(&record.id));
    terminal::say_styled(&[(BOLD, "\nin doubt"), (Style::new(), &rest)]);
    match doubt.kind {
        Some(_) => evidence::show(form, leniency),
        None => evidence::input(form),
    }
    let reason = [Some(&doubt.reason), doubt.detail.as_ref()]
        .into_iter()
        .flatten();
    field("because:  ", &Vec::from_iter(reason.cloned()).join("\n"));
    let advice = match form.legality {
        Legality::Validator => "fix that; or the validator, if the statement forbids this input",
        Legality::Description => {
            "fix that; or the description, if the statement forbids this input"
        }
        Legality::Guessed => {
            "the input is guessed: if the statement forbids it, correct `boardfuzz describe` and save that as format.txt"
        }
        _ => "fix that, and run again",
    };
    field("next:     ", advice);
    if let Some(file) = &doubtful.file {
        if let Some(input) = Plain::Input.beside(file) {
            field("input:    ", &input.display().to_string());
        }
        field("saved:    ", &file.display().to_string());
    }
}
