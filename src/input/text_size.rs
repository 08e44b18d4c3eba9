//! The size of an input that is only text.

use super::{Measure, Size};
use crate::base::text::counted;

pub(crate) struct TextMeasure;

impl Measure for TextMeasure {
    /// Shorter first, then with earlier characters: smaller digits, more alike letters.
    fn size(&self, input: &str) -> Size {
        [input.len() as u64, input.bytes().map(u64::from).sum(), 0, 0]
    }

    /// Fewer bytes alone may still mean more lines, more values or longer numbers.
    fn is_as_readable(&self, smaller: &str, original: &str) -> bool {
        let measures = |text: &str| {
            let lengths = text.split_ascii_whitespace().map(str::len);
            (text.lines().count(), lengths.clone().count(), lengths.max())
        };
        let (new, old) = (measures(smaller), measures(original));
        new.0 <= old.0 && new.1 <= old.1 && (new.2 <= old.2 || 2 * smaller.len() <= original.len())
    }

    fn describe(&self, input: &str) -> String {
        let lines = counted(input.lines().count() as u64, "line");
        format!("{lines}, {}", counted(input.len() as u64, "byte"))
    }
}
