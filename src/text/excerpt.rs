//! Other people's text, made safe and short enough to show.

use std::borrow::Cow;

const WIDEST_LINE: usize = 160;

/// Spells out the characters that a terminal would obey. Line breaks and tabs stay.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        (c.is_control() && c != '\n' && c != '\t') || reorders_text
    };
    if !text.contains(is_command) {
        return text.into();
    }
    let spell = |c: char| {
        if is_command(c) {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.chars().map(spell).collect::<String>().into()
}

/// The first `most` characters, with a mark if there were more.
pub(crate) fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// At most `most` lines from the start and the end, each clipped.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let hidden = text.lines().count().saturating_sub(most);
    let head = most - most / 3;
    let mut shown: Vec<Cow<'_, str>> = text.lines().take(head).map(clip_line).collect();
    if hidden > 0 {
        shown.push(format!("... ({} not shown)", counted(hidden as u64, "line")).into());
    }
    shown.extend(text.lines().skip(head + hidden).map(clip_line));
    shown.join("\n")
}

pub(crate) fn last_lines(text: &str, most: usize) -> String {
    let mut lines: Vec<_> = text
        .trim_end()
        .lines()
        .rev()
        .take(most)
        .map(clip_line)
        .collect();
    lines.reverse();
    lines.join("\n")
}

fn clip_line(line: &str) -> Cow<'_, str> {
    clip(line, WIDEST_LINE)
}

/// "1 wall", "12,000 cases".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_commands_become_text() {
        assert_eq!(escape("벽\x1b[2J\r\n\u{9b}"), "벽\\u{1b}[2J\\r\n\\u{9b}");
    }

    #[test]
    fn long_text_keeps_its_start_and_end() {
        assert_eq!(
            excerpt("1\n2\n3\n4\n5\n", 3),
            "1\n2\n... (2 lines not shown)\n5"
        );
        assert_eq!(excerpt("1\n2\n3\n", 3), "1\n2\n3");
    }

    #[test]
    fn counts_are_grouped_by_thousands() {
        assert_eq!(counted(1, "wall"), "1 wall");
        assert_eq!(counted(100, "wall"), "100 walls");
        assert_eq!(counted(1_234_567, "case"), "1,234,567 cases");
    }
}
