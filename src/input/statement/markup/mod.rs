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
    pub fn new(source: &str) -> Self {
        let (text, is_pasted) = if html::has_tags(source) {
            (html::to_plain(source), false)
        } else if latex::is_document(source) {
            (latex::to_plain(source), false)
        } else {
            (html::decode_entities(source), true)
        };
        Self { text, is_pasted }
    }
}
