//! From the text of a description to its model.

mod anchor;
mod constraints;
mod cursor;
mod dots;
mod items;
mod layout;
mod names;
mod pasted;
mod pattern;
mod rules;
mod syntax;
mod term;

use std::collections::HashMap;

use super::error::{Parsed, Place};
use super::model::Model;
use cursor::{Cursor, is_in_a_name};
use syntax::{Constraint, StatedKind};
use term::Mention;

const MOST_LINES: usize = 500;
/// The most characters in a line, without its comment.
const LONGEST_LINE: usize = 500;
const MOST_VARIABLES: usize = 100;
const MOST_CONSTRAINTS: usize = 1000;
/// The limit for both blocks and brackets.
const DEEPEST_NESTING: usize = 8;
const MOST_PLACES: u32 = 18;

fn limit_nesting(depth: usize, place: Place) -> Parsed<()> {
    if depth > DEEPEST_NESTING {
        return place.fail(format!("this is nested more than {DEEPEST_NESTING} deep"));
    }
    Ok(())
}

/// Each line without its comment, and with every kind of blank but the tab as a space.
pub(super) fn plain_lines(text: &str) -> Vec<String> {
    let plain = |line: &str| {
        let is_odd_blank = |letter: char| letter.is_whitespace() && letter != '\t';
        let line = line.replace(is_odd_blank, " ");
        let is_comment = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t']);
        let comment = line.match_indices('#').map(|(at, _)| at).find(is_comment);
        line[..comment.unwrap_or(line.len())].trim_end().to_owned()
    };
    text.lines().map(plain).collect()
}

pub(super) fn parse(lines: &[String]) -> Parsed<Model> {
    let mut cursors = Vec::new();
    for (line, text) in (1..).zip(lines).filter(|(_, text)| !text.is_empty()) {
        if cursors.len() == MOST_LINES || text.chars().count() > LONGEST_LINE {
            let cause = format!(
                "a description may have {MOST_LINES} lines of {LONGEST_LINE} characters at most"
            );
            return Place { line, column: 1 }.fail(cause);
        }
        cursors.push(Cursor::new(line, text));
    }
    let is_divider = |cursor: &Cursor<'_>| {
        let text = cursor.rest.trim();
        text.starts_with("---") && text.chars().all(|letter| letter == '-')
    };
    let divider = cursors.iter().position(is_divider).unwrap_or(cursors.len());
    if divider == 0 {
        return Place::START
            .fail("expected the layout of the input, then `---`, then the constraints");
    }
    let (above, below) = (
        &cursors[..divider],
        cursors.get(divider + 1..).unwrap_or(&[]),
    );
    let words = above
        .iter()
        .flat_map(|line| line.rest.split(|letter| !is_in_a_name(letter)));
    let layout_words: Vec<&str> = words.collect();
    let plain_lines =
        pasted::plain_constraints(&Vec::from_iter(below.iter().map(|line| line.rest)));
    let mut constraints = Vec::new();
    for (written, plain) in below.iter().zip(&plain_lines) {
        let mut cursor = Cursor::new(written.place().line, plain);
        cursor.layout_words = &layout_words;
        constraints.extend(Constraint::parse(cursor)?);
    }
    let mut model = layout::parse(above, &stated_kinds(&constraints)?)?;
    constraints::attach(&mut model, &constraints)?;
    Ok(model)
}

/// The patterns and the decimals, by name. The layout needs them when it reads a variable.
fn stated_kinds<'a>(constraints: &[Constraint<'a>]) -> Parsed<HashMap<&'a str, StatedKind<'a>>> {
    let mut kinds = HashMap::new();
    for constraint in constraints {
        if let Constraint::Kind { names, kind } = constraint {
            for &Mention { name, place, .. } in names {
                if kinds.insert(name, *kind).is_some() {
                    return place.fail(format!("`{name}` has a pattern or decimals already"));
                }
            }
        }
    }
    Ok(kinds)
}
