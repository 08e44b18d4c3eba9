//! Text on its way in from people's files, and on its way out to their terminals.

mod decode;
mod dialogue;
mod difference;
mod excerpt;
mod leniency;
mod lines;
mod literal;
mod numbers;

pub(crate) use decode::{decode, decode_source, decode_with_line_ends, encoding_of_source};
pub(crate) use dialogue::{Dialogue, Speaker};
pub(crate) use difference::{Difference, Mismatch, common_start};
pub(crate) use excerpt::{clip, clip_around, escape, excerpt, excerpt_around, last_lines, lead_in};
pub(crate) use leniency::{Leniency, trim_end};
pub use lines::InputError;
pub(crate) use lines::{Line, Lines};
pub(crate) use literal::Literal;
pub(crate) use numbers::{brief, counted, grouped};

/// The most bytes that an input or an output may have, as on testcase-ac.
pub(crate) const LARGEST_TEXT: u64 = 80 << 20;

/// Compiles a pattern that is written in this crate.
pub(crate) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the crate's own patterns are valid")
}

/// Joins items as a sentence does, such as "a, b or c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    match Vec::from_iter(items.iter().map(AsRef::as_ref)).split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        only => only.map_or("", |(last, _)| last).to_owned(),
    }
}

/// Whether two outputs differ in white space at most.
pub(crate) fn same_tokens(left: &str, right: &str) -> bool {
    left == right
        || left
            .split_ascii_whitespace()
            .eq(right.split_ascii_whitespace())
}
