//! The text after `~`.

use super::cursor::Cursor;
use super::limit_nesting;
use super::names::Scope;
use super::term::Term;
use crate::input::description::error::Parsed;
use crate::input::description::expression::Expression;
use crate::input::description::pattern::Pattern;

/// The count of `*` and `+`: more than any bound, and small enough to multiply.
const ENDLESS: Expression = Expression::Number(10_i128.pow(31));

const PRINTABLE: std::ops::RangeInclusive<char> = ' '..='~';

pub(super) fn parse(mut cursor: Cursor<'_>, scope: Scope<'_>) -> Parsed<Pattern> {
    cursor.take_while(char::is_whitespace);
    if cursor.is_at_end() {
        return Err(cursor.expected("a pattern, such as `[a-z]{1,10}`"));
    }
    let pattern = either(&mut cursor, scope, 0)?;
    cursor.finish()?;
    Ok(pattern)
}

fn either(cursor: &mut Cursor<'_>, scope: Scope<'_>, depth: usize) -> Parsed<Pattern> {
    limit_nesting(depth, cursor.place())?;
    let mut choices = Vec::new();
    loop {
        let mut parts = Vec::new();
        while !cursor.rest.is_empty() && !cursor.rest.starts_with(['|', ')']) {
            let part = atom(cursor, scope, depth)?;
            parts.push(repeated(cursor, scope, part)?);
        }
        choices.push(one_or(parts, Pattern::Sequence));
        if !cursor.take("|") {
            return Ok(one_or(choices, Pattern::Either));
        }
    }
}

fn one_or(parts: Vec<Pattern>, several: fn(Vec<Pattern>) -> Pattern) -> Pattern {
    <[Pattern; 1]>::try_from(parts).map_or_else(several, |[only]| only)
}

fn atom(cursor: &mut Cursor<'_>, scope: Scope<'_>, depth: usize) -> Parsed<Pattern> {
    match cursor.rest.chars().next() {
        Some('(') => {
            cursor.take_letter();
            let group = either(cursor, scope, depth + 1)?;
            cursor.require(")")?;
            Ok(group)
        }
        Some('[') => class(cursor),
        Some(special @ ('*' | '+' | '?' | '{' | '.' | '^' | '$')) => cursor.fail(format!(
            "`{special}` has no meaning here; for the symbol itself write `\\{special}`"
        )),
        _ => Ok(Pattern::Letter(vec![letter(cursor)?])),
    }
}

fn letter(cursor: &mut Cursor<'_>) -> Parsed<char> {
    let place = cursor.place();
    let letter = match cursor.take_letter() {
        Some('\\') => cursor
            .take_letter()
            .filter(|escaped| !escaped.is_alphanumeric()),
        letter => letter,
    };
    let cause = "expected a printable ASCII character; a class is written out, as in `[0-9]`";
    letter
        .filter(|letter| PRINTABLE.contains(letter))
        .ok_or_else(|| place.error(cause))
}

fn class(cursor: &mut Cursor<'_>) -> Parsed<Pattern> {
    let place = cursor.place();
    cursor.take_letter();
    if cursor.rest.starts_with('^') {
        return cursor.fail("list the letters that are allowed; for `^` itself write `\\^`");
    }
    let mut letters = Vec::new();
    while !cursor.rest.starts_with(']') {
        if cursor.rest.is_empty() {
            return place.fail("this `[` is never closed; `#` after a space begins a comment");
        }
        let (start, first) = (cursor.place(), letter(cursor)?);
        let mut last = first;
        if cursor.rest.starts_with('-') && !cursor.rest.starts_with("-]") {
            cursor.take_letter();
            last = letter(cursor)?;
        }
        if last < first {
            return start.fail("this range runs backwards; for `-` itself write `\\-`");
        }
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
    }
    cursor.take_letter();
    match letters.is_empty() {
        true => place.fail("this class has no letters"),
        false => Ok(Pattern::Letter(letters)),
    }
}

fn repeated(cursor: &mut Cursor<'_>, scope: Scope<'_>, part: Pattern) -> Parsed<Pattern> {
    if !cursor.rest.starts_with(['?', '*', '+', '{']) {
        return Ok(part);
    }
    let (least, most) = match cursor.take_letter() {
        Some('?') => (Expression::Number(0), Expression::Number(1)),
        Some('*') => (Expression::Number(0), ENDLESS),
        Some('+') => (Expression::Number(1), ENDLESS),
        _ => {
            let least = scope.whole_number(&Term::parse(cursor)?)?;
            let most = match cursor.take(",") {
                true => scope.whole_number(&Term::parse(cursor)?)?,
                false => least.clone(),
            };
            cursor.require("}")?;
            (least, most)
        }
    };
    Ok(Pattern::Repeat {
        part: Box::new(part),
        least,
        most,
    })
}
