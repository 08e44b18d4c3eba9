//! Text on its way in from people's files, and on its way out to their terminals.

mod decode;
mod dialogue;
mod difference;
mod excerpt;
mod leniency;
mod lines;
mod literal;
mod wording;

pub(crate) use decode::{decode, decode_source, decode_with_line_ends, encoding_of_source};
pub(crate) use dialogue::{Dialogue, Speaker};
pub(crate) use difference::{Difference, Mismatch, common_start};
pub(crate) use excerpt::{clip, clip_around, escape, excerpt, excerpt_around, last_lines, lead_in};
pub(crate) use leniency::{Leniency, same_tokens, trim_end};
pub use lines::InputError;
pub(crate) use lines::{Line, Lines};
pub(crate) use literal::Literal;
pub(crate) use wording::{brief, counted, grouped, listed};

/// The most bytes that an input or an output may have, as on testcase-ac.
pub(crate) const LARGEST_TEXT: u64 = 80 << 20;

/// Compiles a pattern that is written in this crate.
pub(crate) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the crate's own patterns are valid")
}
