//! Text on its way in from people's files, and on its way out to their terminals.

mod decode;
mod difference;
mod duration;
mod excerpt;
mod leniency;
mod lines;

pub(crate) use decode::{decode, decode_source, decode_with_line_ends, encoding_of_source};
pub(crate) use difference::{Difference, Mismatch, common_start};
pub(crate) use duration::brief;
pub(crate) use excerpt::{
    clip, clip_around, counted, escape, excerpt, excerpt_around, grouped, last_lines, lead_in,
};
pub(crate) use leniency::Leniency;
pub use lines::InputError;
pub(crate) use lines::{Line, Lines};

/// In bytes, for an input and for an output, as on testcase-ac.
pub(crate) const LARGEST_TEXT: u64 = 80 << 20;

/// Compiles a pattern that is written in this crate.
pub(crate) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the crate's own patterns are valid")
}

/// Whether two outputs differ in white space at most.
pub(crate) fn same_tokens(left: &str, right: &str) -> bool {
    left == right
        || left
            .split_ascii_whitespace()
            .eq(right.split_ascii_whitespace())
}
