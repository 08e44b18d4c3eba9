//! A fix as lines to show, and as a patch for the file as it was saved.

use std::ops::Range;
use std::path::{Component, Path};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use similar::{DiffTag, TextDiff};

use crate::base::text::encoding_of_source;
use crate::corpus::Change;

/// The lines that differ, by their numbers from 0: those of `before`, and those that replace them.
fn differences(before: &str, after: &str) -> Vec<(Range<usize>, Range<usize>)> {
    let diff = TextDiff::from_lines(before, after);
    let changed = diff
        .ops()
        .iter()
        .filter(|step| step.tag() != DiffTag::Equal);
    changed
        .map(|step| (step.old_range(), step.new_range()))
        .collect()
}

pub(super) fn changes(before: &str, after: &str) -> Vec<Change> {
    let lines = |text: &str, range: Range<usize>| {
        let lines = text.lines().take(range.end).skip(range.start);
        lines.map(str::to_owned).collect()
    };
    let change = |(old, new): (Range<usize>, Range<usize>)| Change {
        line: old.start + 1,
        before: lines(before, old),
        after: lines(after, new),
    };
    differences(before, after).into_iter().map(change).collect()
}

/// A source file's bytes, cut into lines.
struct Saved<'a> {
    encoding: &'static Encoding,
    byte_order_mark: &'a [u8],
    /// Each line has its own ending.
    lines: Vec<&'a [u8]>,
}

impl<'a> Saved<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let (encoding, mark) =
            Encoding::for_bom(bytes).unwrap_or_else(|| (encoding_of_source(bytes), 0));
        let (byte_order_mark, mut rest) = bytes.split_at(mark);
        let mut saved = Self {
            encoding,
            byte_order_mark,
            lines: Vec::new(),
        };
        let endings = ["\r\n", "\n", "\r"].map(|ending| saved.encode(ending));
        while !rest.is_empty() {
            let end_at = |at: usize| {
                let ending = endings.iter().find(|end| rest[at..].starts_with(end))?;
                Some(at + ending.len())
            };
            let end = (0..rest.len()).step_by(endings[1].len()).find_map(end_at);
            let (line, later) = rest.split_at(end.unwrap_or(rest.len()));
            saved.lines.push(line);
            rest = later;
        }
        saved
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }

    /// The ending of this line or, if it has none, of the one before.
    fn ending_near(&self, line: usize) -> &'static str {
        let ending_of = |line: &&[u8]| {
            ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|ending| line.ends_with(&self.encode(ending)))
        };
        self.lines
            .iter()
            .take(line + 1)
            .rev()
            .find_map(ending_of)
            .unwrap_or("\n")
    }

    /// The file's bytes after the edit. Lines that do not change keep the bytes that they had.
    fn edited(&self, before: &str, after: &str) -> Vec<u8> {
        let new_lines: Vec<&str> = after.split_inclusive('\n').collect();
        let (mut bytes, mut done) = (self.byte_order_mark.to_vec(), 0);
        for (old, new) in differences(before, after) {
            bytes.extend(self.lines[done..old.start].concat());
            let ending = self.ending_near(old.start);
            bytes.extend(self.encode(&new_lines[new].concat().replace('\n', ending)));
            done = old.end;
        }
        [bytes, self.lines[done..].concat()].concat()
    }
}

/// A unified diff. `before` is what `saved` decodes to.
pub(super) fn patch(name: &str, saved: &[u8], before: &str, after: &str) -> Vec<u8> {
    let edited = Saved::new(saved).edited(before, after);
    let [old, new] =
        [saved, &edited].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new);
    let with_context = |context: usize| {
        let mut patch =
            format!("--- {}\n+++ {}\n", label("a", name), label("b", name)).into_bytes();
        for hunk in similar::group_diff_ops(steps.clone(), context) {
            patch.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
            for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
                patch.extend([change.tag().to_string().as_bytes(), change.value()].concat());
                if !change.value().ends_with(b"\n") {
                    patch.extend(b"\n\\ No newline at end of file\n");
                }
            }
        }
        patch
    };
    // With less context, a patch for a file in another encoding may still be UTF-8, as JSON needs.
    let mut patches = (1..=3).rev().map(with_context);
    patches
        .find(|patch| str::from_utf8(patch).is_ok())
        .unwrap_or_else(|| with_context(3))
}

/// The file's name in a patch's header. `git apply` takes only a path below the current
/// folder.
fn label(side: &str, name: &str) -> String {
    let (path, here) = (Path::new(name), std::env::current_dir().unwrap_or_default());
    let path = path.strip_prefix(here).unwrap_or(path);
    let mut parts = Vec::from_iter(path.components().filter(|part| *part != Component::CurDir));
    let is_below = |part: &Component<'_>| matches!(part, Component::Normal(_));
    if !parts.iter().all(is_below) {
        parts.drain(..parts.len() - 1);
    }
    let label = parts.iter().fold(side.to_owned(), |label, part| {
        format!("{label}/{}", part.as_os_str().display())
    });
    let needs_escape = |letter: char| letter.is_ascii_control() || letter == '"' || letter == '\\';
    if label.contains(needs_escape) {
        let escaped = |letter: char| {
            if needs_escape(letter) {
                format!("\\{:03o}", letter as u8)
            } else {
                letter.to_string()
            }
        };
        format!("\"{}\"", label.chars().map(escaped).collect::<String>())
    } else if label.contains(' ') {
        label + "\t"
    } else {
        label
    }
}
