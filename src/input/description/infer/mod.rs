//! Guesses a description from examples. A rule is taken to hold if no example breaks it, but sizes
//! and numbers may be lower than in any example.

mod constraints;
mod graph;
mod layout;
mod lines;
mod observe;
mod print;
mod search;
mod words;

use super::Description;
use constraints::Detail;
use layout::Row;

pub(crate) struct Inferred {
    /// The description as a user would write it.
    pub text: String,
    pub description: Description,
}

/// Infers a description that accepts every example. `None` if the examples share no layout that the
/// language can state.
pub(crate) fn infer(examples: &[String]) -> Option<Inferred> {
    let rows: Vec<Vec<Row<'_>>> = examples
        .iter()
        .map(|example| Row::all_of(example))
        .collect();
    let layout = search::simplest_layout(&rows)?;
    let columns = observe::columns(&layout, &rows)?;
    // Coincidences taken for rules may leave no input that can be made, so each attempt states
    // less.
    [Detail::Full, Detail::NoOrderInLines, Detail::BoundsOnly]
        .into_iter()
        .find_map(|detail| {
            let text = print::describe(&layout, &columns, detail);
            let description = Description::parse("the inferred description", &text).ok()?;
            let accepts_all = examples
                .iter()
                .all(|example| description.check(example).is_ok());
            accepts_all.then_some(Inferred { text, description })
        })
}
