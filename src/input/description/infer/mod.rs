//! Guesses a description from examples. A rule that it knows is taken to hold if none of them breaks
//! it, but sizes and numbers may be lower than theirs.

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
    /// As a user would write it.
    pub text: String,
    pub description: Description,
}

/// It accepts every example. `None` if they have no layout in common that the language can state.
pub(crate) fn infer(examples: &[String]) -> Option<Inferred> {
    let rows: Vec<Vec<Row<'_>>> = examples
        .iter()
        .map(|example| Row::all_of(example))
        .collect();
    let layout = search::simplest_layout(&rows)?;
    let columns = observe::columns(&layout, &rows)?;
    // A coincidence may have been taken for a rule that no input can be made for.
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
