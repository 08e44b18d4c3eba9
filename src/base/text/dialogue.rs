//! What an interactor and a program said to each other, marked as in Kattis's `.interaction` files.

use std::collections::VecDeque;
use std::fmt;

/// A dialogue keeps this many lines of its start, and as many of its end.
const LINES_AT_EACH_END: usize = 500;

/// In bytes.
const LONGEST_LINE: usize = 4096;

const CUT: &str = "...";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speaker {
    Interactor,
    Program,
}

impl Speaker {
    fn mark(self) -> char {
        match self {
            Self::Interactor => '<',
            Self::Program => '>',
        }
    }

    /// Splits a line of a written dialogue. `None` where lines were left out.
    pub fn of_line(line: &str) -> Option<(Self, &str)> {
        let said_by = |speaker: Self| Some((speaker, line.strip_prefix(speaker.mark())?));
        said_by(Self::Interactor).or_else(|| said_by(Self::Program))
    }
}

#[derive(Default)]
pub(crate) struct Dialogue {
    lines: VecDeque<String>,
    was_cut: bool,
    /// For each speaker, the line that it has not ended yet.
    unfinished: [Vec<u8>; 2],
}

impl Dialogue {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.unfinished[speaker as usize];
            line.extend(piece.iter().take(LONGEST_LINE + 1 - line.len()));
            if piece.ends_with(b"\n") {
                self.end_line(speaker);
            }
        }
    }

    /// Adds the lines that have no line break yet.
    pub fn finish(&mut self) {
        for speaker in [Speaker::Interactor, Speaker::Program] {
            if !self.unfinished[speaker as usize].is_empty() {
                self.end_line(speaker);
            }
        }
    }

    fn end_line(&mut self, speaker: Speaker) {
        let bytes = std::mem::take(&mut self.unfinished[speaker as usize]);
        let text = String::from_utf8_lossy(&bytes);
        let mut line = format!("{}{}", speaker.mark(), text.trim_end_matches(['\r', '\n']));
        if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
            line += CUT;
        }
        if self.lines.len() == 2 * LINES_AT_EACH_END {
            self.lines.remove(LINES_AT_EACH_END);
            self.was_cut = true;
        }
        self.lines.push_back(line);
    }
}

impl fmt::Display for Dialogue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, line) in self.lines.iter().enumerate() {
            if self.was_cut && position == LINES_AT_EACH_END {
                writeln!(formatter, "{CUT}")?;
            }
            writeln!(formatter, "{line}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_comes_in_pieces_is_one_line() {
        let mut dialogue = Dialogue::default();
        dialogue.add(Speaker::Program, b"? ");
        dialogue.add(Speaker::Interactor, b"5\r\n");
        dialogue.add(Speaker::Program, b"3\n! 2");
        dialogue.finish();
        assert_eq!(dialogue.to_string(), "<5\n>? 3\n>! 2\n");
    }

    #[test]
    fn a_long_dialogue_keeps_its_two_ends() {
        let mut dialogue = Dialogue::default();
        for number in 0..5000 {
            dialogue.add(Speaker::Program, format!("{number}\n").as_bytes());
        }
        let text = dialogue.to_string();
        assert!(text.starts_with(">0\n") && text.ends_with(">4999\n"));
        assert!(text.contains(">499\n...\n>4500\n"));
    }
}
