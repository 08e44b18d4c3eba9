//! From HTML, LaTeX, Markdown or pasted text to one plain form.
//!
//! The plain form is a small Markdown: samples are fenced, formulas may be between `$`, and
//! literal text is between backticks.

mod html;
mod latex;
mod pasted;
mod symbols;

pub(super) use pasted::{is_doubled, mend};
pub(super) use symbols::plain_symbols;

pub(super) const FENCE: &str = "```";

#[derive(Debug)]
pub(super) struct Document {
    pub text: String,
    /// No markup was found, so exponents and subscripts may have lost theirs.
    pub is_pasted: bool,
}

impl Document {
    /// `None` if the text, not counting its tags, is longer than `longest`.
    pub fn new(source: &str, longest: usize) -> Option<Self> {
        let (text, is_pasted) = if html::has_tags(source) {
            (html::to_plain(source), false)
        } else if source.len() > longest {
            return None;
        } else if latex::is_document(source) {
            (latex::to_plain(source), false)
        } else {
            (html::decode_entities(source), true)
        };
        (text.len() <= longest).then_some(Self { text, is_pasted })
    }
}

/// Whether a table of words with spaces between them has this one.
fn is_among(words: &str, word: &str) -> bool {
    words.contains(word) && words.split_whitespace().any(|known| known == word)
}
