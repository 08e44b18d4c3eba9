//! Text on its way in from people's files, and on its way out to their terminals.

mod decode;
mod excerpt;
mod lines;

pub(crate) use decode::decode;
pub(crate) use excerpt::{clip, counted, escape, excerpt, last_lines};
pub use lines::InputError;
pub(crate) use lines::{Line, Lines};
