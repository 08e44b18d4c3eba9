//! Other people's text, made safe and short enough to show.

use std::borrow::Cow;

use super::wording::counted;

const WIDEST_LINE: usize = 160;

/// This many characters are shown before a place of interest.
const LEAD_IN: usize = 20;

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

/// The offset a few characters before the byte `at`.
pub(crate) fn lead_in(text: &str, at: usize) -> usize {
    let before = text[..at].char_indices().rev().take(LEAD_IN);
    before.last().map_or(0, |(start, _)| start)
}

/// Like `clip`, but it starts later if it would not show the byte `at`.
pub(crate) fn clip_around(text: &str, most: usize, at: usize) -> Cow<'_, str> {
    let is_early = text[..at].chars().nth(most * 3 / 4).is_none();
    if is_early || text.chars().nth(most).is_none() {
        return clip(text, most);
    }
    format!("...{}", clip(&text[lead_in(text, at)..], most)).into()
}

/// At most `most` lines from the start and the end, each clipped.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    excerpt_around(text, most, 0)
}

/// Like `excerpt`, but it always shows the byte `at`, which may be the end.
pub(crate) fn excerpt_around(text: &str, most: usize, at: usize) -> String {
    // `lines` would hide a carriage return.
    let lines = || text.split_terminator('\n');
    let (total, focus) = (lines().count(), text[..at].matches('\n').count());
    let column = at - text[..at].rfind('\n').map_or(0, |end| end + 1);
    let (head, tail) = (most - most / 3, most / 3);
    let is_in_the_middle = focus >= head && focus + tail < total;
    let is_shown = |number: usize| match is_in_the_middle && total > most {
        true => number < tail || number + tail >= total || number.abs_diff(focus) <= tail / 2,
        false => number < head || number + tail >= total,
    };
    let (mut shown, mut next) = (Vec::<Cow<'_, str>>::new(), 0);
    let gap = |hidden: usize| {
        (hidden > 0).then(|| format!("... ({} not shown)", counted(hidden as u64, "line")).into())
    };
    for (number, line) in lines().enumerate().filter(|&(number, _)| is_shown(number)) {
        shown.extend(gap(number - next));
        let column = if number == focus { column } else { 0 };
        shown.push(clip_around(line, WIDEST_LINE, column));
        next = number + 1;
    }
    shown.extend(gap(total - next));
    shown.join("\n")
}

/// The last `most` lines, each clipped.
pub(crate) fn last_lines(text: &str, most: usize) -> String {
    let last = text.trim_end().lines().rev().take(most);
    let mut lines: Vec<_> = last.map(|line| clip(line, WIDEST_LINE)).collect();
    lines.reverse();
    lines.join("\n")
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
    fn a_place_in_the_middle_is_shown() {
        assert_eq!(
            excerpt_around("1\n2\n3\n4\n5\n6\n", 3, 6),
            "1\n... (2 lines not shown)\n4\n... (1 line not shown)\n6"
        );
        let line = "벽".repeat(500) + "x";
        assert_eq!(
            excerpt_around(&line, 3, 1500),
            format!("...{}x", "벽".repeat(20))
        );
    }
}
