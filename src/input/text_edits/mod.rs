//! Shrinks text that we know nothing about. The edits guess at its structure, and only those
//! that leave it legal are tried.

mod counts;
mod document;
mod ranks;
mod readings;
mod values;

use crate::base::text::counted;
use crate::input::{Halt, Measure, Probe, ShrinkPass, Size};
use document::{Blocks, Document, Height, Sequence};

/// The validator's own budget. A large candidate counts as several.
const VALIDATIONS: usize = 20_000;
const BYTES_PER_VALIDATION: usize = 16 << 10;

/// Shorter first, then with earlier characters: smaller digits, more alike letters.
pub(crate) fn size(input: &str) -> Size {
    [input.len() as u64, input.bytes().map(u64::from).sum(), 0, 0]
}

pub(crate) struct TextMeasure;

impl Measure for TextMeasure {
    fn size(&self, input: &str) -> Size {
        size(input)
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

/// Holds the one thing that it needs to know: whether a text is legal.
pub(crate) struct TextEdits<IsLegal>(pub IsLegal);

impl<IsLegal: Fn(&str) -> bool + Send + Sync> ShrinkPass for TextEdits<IsLegal> {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        edit_text(probe, &self.0)
    }
}

fn edit_text(probe: &mut dyn Probe, is_legal: &dyn Fn(&str) -> bool) -> Result<(), Halt> {
    let document = Document::new(probe.best().to_owned());
    let mut editor = Editor {
        probe,
        is_legal,
        document,
        validations: 0,
        illegal: Default::default(),
    };
    loop {
        let before = size(&editor.document.text);
        counts::remove_counted(&mut editor)?;
        editor.remove_uncounted()?;
        values::lower_numbers(&mut editor)?;
        values::make_characters_alike(&mut editor)?;
        if size(&editor.document.text) == before {
            return Ok(());
        }
    }
}

/// Ordered by how far a candidate got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tried {
    Illegal,
    Passes,
    Adopted,
}

struct Editor<'a> {
    probe: &'a mut dyn Probe,
    is_legal: &'a dyn Fn(&str) -> bool,
    /// The smallest failing text.
    document: Document,
    validations: usize,
    illegal: std::collections::HashSet<String>,
}

impl Editor<'_> {
    /// Takes what `Document::edited` gives.
    fn try_candidate(&mut self, candidate: Option<String>) -> Result<Tried, Halt> {
        self.probe.check()?;
        let Some(candidate) = candidate.filter(|text| size(text) < size(&self.document.text))
        else {
            return Ok(Tried::Illegal);
        };
        let key = crate::base::digest::digest([&candidate]);
        if self.illegal.contains(&key) {
            return Ok(Tried::Illegal);
        }
        self.validations += 1 + candidate.len() / BYTES_PER_VALIDATION;
        if self.validations > VALIDATIONS {
            return Err(Halt);
        }
        if !(self.is_legal)(&candidate) {
            self.illegal.insert(key);
            return Ok(Tried::Illegal);
        }
        if !self.probe.fails(&candidate)? {
            return Ok(Tried::Passes);
        }
        self.document = Document::new(candidate);
        Ok(Tried::Adopted)
    }

    /// Offers `try_run` ever shorter runs of the items that `length` counts, from the last back.
    /// It gives up early on items whose removal is never legal, or hardly ever keeps the failure.
    fn in_runs(
        &mut self,
        length: impl Fn(&Document) -> usize,
        mut try_run: impl FnMut(&mut Self, std::ops::Range<usize>) -> Result<Tried, Halt>,
    ) -> Result<(), Halt> {
        let mut run = length(&self.document);
        while run > 0 {
            let (mut end, mut illegal, mut passing) = (length(&self.document), 0, 0);
            while end > 0 && illegal < 4 && passing < 40 {
                let start = end.saturating_sub(run);
                match try_run(self, start..end)? {
                    Tried::Illegal => illegal += 1,
                    Tried::Passes => (illegal, passing) = (0, passing + 1),
                    Tried::Adopted => (illegal, passing) = (0, 0),
                }
                end = start.min(length(&self.document));
            }
            run = if run == 1 || passing == 40 {
                0
            } else {
                run.min(length(&self.document)).div_ceil(2)
            };
        }
        Ok(())
    }

    /// For input that ends at a sentinel or at the end of the file, and for words of any length.
    fn remove_uncounted(&mut self) -> Result<(), Halt> {
        self.remove_from(|document| {
            Sequence::Blocks(Blocks {
                first_line: 0,
                count: document.line_count,
                height: Height::Fixed(1),
            })
        })?;
        for line in 0..self.document.line_count.min(12) {
            self.remove_from(|document| Sequence::Tokens(document.line(line)))?;
            self.remove_from(|document| Sequence::Characters(document.line(line)))?;
        }
        Ok(())
    }

    fn remove_from(&mut self, sequence: impl Fn(&Document) -> Sequence) -> Result<(), Halt> {
        self.in_runs(
            |document| document.length_of(&sequence(document)),
            |editor, run| {
                let removal = editor.document.removal(&sequence(&editor.document), run);
                editor.try_candidate(editor.document.edited(removal))
            },
        )
    }
}

#[cfg(test)]
mod tests;
