//! A change to a program's text.

use std::ops::Range;

use crate::program::syntax::Node;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }

    pub fn replacing(node: Node<'_>, text: impl Into<String>) -> Self {
        Self::new(node.range(), text)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Edit {
    /// How seldom people make the mistake that the edit fixes, from about 5 to 40.
    pub rarity: u32,
    /// These are in the order of the text, and do not overlap.
    pub splices: Vec<Splice>,
}

impl Edit {
    /// `None` if the splices overlap, or if there are none.
    pub fn new(rarity: u32, mut splices: Vec<Splice>) -> Option<Self> {
        splices.sort_by_key(|splice| splice.range.start);
        splices.dedup();
        let are_apart = splices
            .windows(2)
            .all(|pair| pair[0].range.end <= pair[1].range.start);
        (are_apart && !splices.is_empty()).then_some(Self { rarity, splices })
    }

    pub fn applied_to(&self, text: &str) -> String {
        self.applied_within(text, 0..text.len())
    }

    /// That part of the text, with as much of the edit as falls in it.
    pub fn applied_within(&self, text: &str, part: Range<usize>) -> String {
        let (mut edited, mut done) = (String::new(), part.start);
        for Splice { range, text: new } in &self.splices {
            let is_inside = part.start <= range.start && range.end <= part.end;
            if is_inside || range.start < part.end && part.start < range.end {
                edited += &text[done..range.start.max(done)];
                edited += new;
                done = range.end.min(part.end);
            }
        }
        edited + &text[done..part.end]
    }
}
