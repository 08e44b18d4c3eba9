//! Writes the description of a function's arguments, from its signature, the samples and what the
//! statement says. `shape` has the layout, and `constraints` reads the statement.

mod constraints;
mod samples;
mod shape;
#[cfg(test)]
mod tests;

use super::description::{Description, guessed, not_understood};
use super::statement::Incomplete;
use crate::base::text::Literal;
use crate::program::function::Signature;
use constraints::Constraints;
pub(crate) use samples::samples_in;
use shape::Argument;

/// `statement` is plain text, and is empty if there is none.
pub(crate) fn describe(
    signature: &Signature,
    statement: &str,
    examples: &[String],
) -> Result<Description, Incomplete> {
    let statement = &constraints::plain(statement);
    let cases = Vec::from_iter(examples.iter().filter_map(|text| Literal::all_in(text)));
    let mut arguments = Vec::new();
    for (position, parameter) in signature.parameters.iter().enumerate() {
        let seen = Vec::from_iter(cases.iter().filter_map(|case| case.get(position)));
        arguments.push(
            Argument::new(parameter, &seen, statement).ok_or_else(|| Incomplete {
                cause: format!(
                    "no sample shows what {} is, or it is nested too deeply",
                    parameter.name
                ),
                draft: "arguments:\n---\n".to_owned(),
            })?,
        );
    }
    let attempt = |constraints: &Constraints| {
        let draft = write(&arguments, constraints);
        let description = Description::parse("the function's description", &draft);
        let checked = description
            .map_err(|error| error.to_string())
            .and_then(|description| {
                let mut violations = examples
                    .iter()
                    .filter_map(|text| description.check(text).err());
                violations.next().map_or(Ok(description), |it| {
                    Err(format!("it rejects a sample: {it}"))
                })
            });
        checked.map_err(|cause| Incomplete { cause, draft })
    };
    // A line that contradicts the others or a sample has been misread.
    let mut constraints = Constraints::default();
    for (line, reading) in constraints::read(statement, &arguments) {
        let with_it = reading.map(|reading| constraints.clone().and(reading));
        match with_it.filter(|with_it| attempt(with_it).is_ok()) {
            Some(with_it) => constraints = with_it,
            None => constraints.lines.push(not_understood(&line)),
        }
    }
    if statement.is_empty() {
        constraints.lines.push(guessed("# there is no statement"));
    }
    attempt(&constraints)
}

fn write(arguments: &[Argument], constraints: &Constraints) -> String {
    let sizes = arguments.iter().flat_map(|argument| &argument.sizes);
    let shown = sizes
        .filter(|size| !size.is_open)
        .map(|size| format!(" {}", size.name));
    let mut lines = vec![format!("arguments:{}", String::from_iter(shown))];
    lines.extend(arguments.iter().map(Argument::layout));
    lines.push("---".to_owned());
    lines.extend(constraints.lines.iter().cloned());
    lines.extend(
        arguments
            .iter()
            .flat_map(|argument| argument.guesses(constraints)),
    );
    lines.join("\n") + "\n"
}
