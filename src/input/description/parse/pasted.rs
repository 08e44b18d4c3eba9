//! Takes the list marks and the LaTeX off constraints that were pasted from a statement. Every
//! character keeps its column, so that an error can point into the line as it was written.
//!
//! The reader of statements cannot do this job: it moves columns, drops commands that a description
//! refuses, and turns an exact `\frac` into a quotient that rounds down.

use super::cursor::is_in_a_name;

/// Each command is at least as long as what it stands for.
const COMMANDS: &[(&[&str], &str)] = &[
    (&["le", "leq", "leqq", "leqslant"], "<="),
    (&["ge", "geq", "geqq", "geqslant"], ">="),
    (&["lt"], "<"),
    (&["gt"], ">"),
    (&["ne", "neq"], "!="),
    (&["times", "cdot"], "*"),
    (&["bmod", "mod", "%"], "%"),
    (&["dots", "ldots", "cdots"], "..."),
    (&["vert", "lvert", "rvert"], "|"),
    (&["lfloor"], "("),
    (&["rfloor"], ")"),
    (&["frac", "dfrac", "tfrac"], "frac"),
    (&["min"], "min"),
    (&["max"], "max"),
    (&["sum"], "sum"),
    (&["left", "right", "quad", "displaystyle"], ""),
    (&["(", ")", ",", ";", ":", "!", " "], ""),
];

const LIST_MARKS: [&str; 4] = ["* ", "• ", "・", "+ $"];

/// The constraints as the parser reads them.
pub(super) fn plain_constraints(lines: &[&str]) -> Vec<String> {
    let has_dash = |line: &&str| line.trim_start().starts_with("- ");
    let comparisons = || (lines.iter().copied()).filter(|line| line.contains(['<', '≤', '>', '≥']));
    // Elsewhere a dash is a minus sign, as in `- 5 <= x`.
    let is_dashed_list = comparisons().count() > 1 && comparisons().all(|line| has_dash(&line))
        || lines.iter().any(|line| has_dash(line) && has_latex(line));
    let plain = |line: &&str| {
        let is_marked = (LIST_MARKS.iter()).any(|mark| line.trim_start().starts_with(mark));
        let line = match is_marked || is_dashed_list && has_dash(line) {
            true => line.replacen(|letter: char| !letter.is_whitespace(), " ", 1),
            false => (*line).to_owned(),
        };
        match is_a_pattern(&line) {
            true => line,
            false => without_latex(&line),
        }
    };
    lines.iter().map(plain).collect()
}

fn has_latex(line: &str) -> bool {
    line.contains(['$', '\\']) && !line.contains(['~', '"', '\''])
}

fn is_a_pattern(line: &str) -> bool {
    let is_in_names = |letter: char| is_in_a_name(letter) || " \t,{}".contains(letter);
    (line.split_once('~')).is_some_and(|(names, _)| names.chars().all(is_in_names))
}

fn without_latex(line: &str) -> String {
    // What is quoted is a letter to count, which may be `$`.
    let (line, quoted) = line.split_at(line.find(['"', '\'', '“', '‘']).unwrap_or(line.len()));
    let (mut plain, mut rest) = (String::new(), line);
    while let Some(letter) = rest.chars().next() {
        let follows_digit = plain.ends_with(|last: char| last.is_ascii_digit());
        let (length, meaning) = match (thousands_mark(rest), command(rest)) {
            (Some(mark), _) if follows_digit => (mark.len(), &"___"[..mark.len()]),
            (_, Some(command)) => command,
            _ if matches!(letter, '$' | '~') => (1, ""),
            _ => (letter.len_utf8(), &rest[..letter.len_utf8()]),
        };
        let width = rest[..length].chars().count();
        plain += &format!("{meaning:>width$}");
        rest = &rest[length..];
    }
    plain += quoted;
    // The sentence may go on, or end.
    let end = plain.trim_end();
    let end = end.strip_suffix([',', '.', ';']).unwrap_or(end);
    end.to_owned()
}

/// The mark that the text begins with, if three digits follow it.
fn thousands_mark(text: &str) -> Option<&'static str> {
    let is_next = |mark: &&str| {
        let digits = |rest: &str| rest.bytes().take_while(u8::is_ascii_digit).count();
        text.strip_prefix(mark).map(digits) == Some(3)
    };
    ["\\,", "{,}", "\\ "].into_iter().find(is_next)
}

/// The length and the meaning of the known command that the text begins with.
fn command(text: &str) -> Option<(usize, &'static str)> {
    let rest = text.strip_prefix('\\')?;
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let name = rest.get(..letters.max(1))?;
    let (_, meaning) = COMMANDS.iter().find(|(names, _)| names.contains(&name))?;
    Some((1 + name.len(), meaning))
}
