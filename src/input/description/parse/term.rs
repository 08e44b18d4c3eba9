//! Arithmetic as it is written, before its names are resolved.

use super::cursor::Cursor;
use super::{MOST_PLACES, limit_nesting};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::Operator;

#[derive(Debug, Clone)]
pub(super) struct Term<'a> {
    pub place: Place,
    pub form: Form<'a>,
}

#[derive(Debug, Clone)]
pub(super) enum Form<'a> {
    /// `digits` is the number without its point.
    Number {
        digits: i128,
        places: u32,
    },
    Name(&'a str),
    Length(&'a str),
    Apply(Operator, Box<Term<'a>>, Box<Term<'a>>),
    Sum(Box<Term<'a>>),
    Count {
        name: &'a str,
        symbol: i128,
    },
}

const SIGNS: [(&str, Operator); 4] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
    ("–", Operator::Subtract),
];

const FACTORS: [(&str, Operator); 6] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("·", Operator::Multiply),
    ("⋅", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

impl<'a> Term<'a> {
    pub fn parse(cursor: &mut Cursor<'a>) -> Parsed<Self> {
        terms(cursor, 0)
    }

    pub fn names(&self) -> Vec<(&'a str, Place)> {
        match &self.form {
            Form::Number { .. } => Vec::new(),
            Form::Name(name) | Form::Length(name) | Form::Count { name, .. } => {
                vec![(name, self.place)]
            }
            Form::Apply(_, left, right) => [left.names(), right.names()].concat(),
            Form::Sum(term) => term.names(),
        }
    }

    fn zero(place: Place) -> Self {
        Self {
            place,
            form: Form::Number {
                digits: 0,
                places: 0,
            },
        }
    }

    fn with(self, operator: Operator, right: Self) -> Self {
        Self {
            place: self.place,
            form: Form::Apply(operator, Box::new(self), Box::new(right)),
        }
    }
}

fn terms<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let mut term = factors(cursor, depth)?;
    while let Some(operator) = cursor.take_any(&SIGNS) {
        term = term.with(operator, factors(cursor, depth)?);
    }
    Ok(term)
}

fn factors<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let mut term = power(cursor, depth)?;
    while let Some(operator) = cursor.take_any(&FACTORS) {
        term = term.with(operator, power(cursor, depth)?);
    }
    Ok(term)
}

fn power<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let place = cursor.place();
    limit_nesting(depth, place)?;
    if let Some(sign) = cursor.take_any(&SIGNS) {
        return Ok(Term::zero(place).with(sign, power(cursor, depth + 1)?));
    }
    let base = atom(cursor, depth + 1)?;
    match cursor.take("^") || cursor.take("**") {
        true => Ok(base.with(Operator::Power, power(cursor, depth + 1)?)),
        false => Ok(base),
    }
}

fn atom<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let place = cursor.place();
    if cursor.take("(") {
        let term = terms(cursor, depth)?;
        cursor.require(")")?;
        return Ok(term);
    }
    let form = match cursor.take_name() {
        Some(name) if cursor.take("(") => {
            let form = call(cursor, name, place, depth)?;
            cursor.require(")")?;
            form
        }
        Some(name) => Form::Name(name),
        None => number(cursor)?,
    };
    Ok(Term { place, form })
}

fn call<'a>(
    cursor: &mut Cursor<'a>,
    function: &str,
    place: Place,
    depth: usize,
) -> Parsed<Form<'a>> {
    Ok(match function {
        "min" | "max" => {
            let operator = if function == "min" {
                Operator::Min
            } else {
                Operator::Max
            };
            let mut term = terms(cursor, depth)?;
            cursor.require(",")?;
            for next in cursor.list(|cursor| terms(cursor, depth))? {
                term = term.with(operator, next);
            }
            term.form
        }
        "abs" => {
            terms(cursor, depth)?
                .with(Operator::Distance, Term::zero(place))
                .form
        }
        "len" => Form::Length(cursor.require_name()?),
        "sum" => Form::Sum(Box::new(terms(cursor, depth)?)),
        "count" => {
            let name = cursor.require_name()?;
            cursor.require(",")?;
            Form::Count {
                name,
                symbol: symbol(cursor)?,
            }
        }
        _ => {
            return place.fail(format!(
                "`{function}` is no function; there are min, max, abs, len, sum and count, and on a line \
                 of their own distinct, sorted, permutation, simple, connected, tree and decimals"
            ));
        }
    })
}

/// Reads a number, or a letter as its code.
fn symbol(cursor: &mut Cursor<'_>) -> Parsed<i128> {
    let error = cursor.expected("a whole number, or one letter in quotation marks");
    match cursor.take_quoted()?.map(str::as_bytes) {
        Some(&[letter]) => Ok(letter.into()),
        Some(_) => Err(error),
        None => {
            cursor.take_while(char::is_whitespace);
            cursor
                .take_while(|letter| letter == '-' || letter.is_ascii_digit())
                .parse()
                .or(Err(error))
        }
    }
}

/// Whether the text goes on as `262,144` does after `262`. In brackets, as in `{1,100}`, such a
/// comma separates values.
fn starts_with_thousands(rest: &str) -> bool {
    let after_comma = rest.strip_prefix(',').unwrap_or_default();
    let digits = after_comma.bytes().take_while(u8::is_ascii_digit).count();
    let next_bracket = rest.chars().find(|letter| "(){}".contains(*letter));
    rest.starts_with(",000") || digits == 3 && !matches!(next_bracket, Some(')' | '}'))
}

/// Reads a number such as `200_000`, `0.5` or `2.5e5`.
fn number<'a>(cursor: &mut Cursor<'a>) -> Parsed<Form<'a>> {
    cursor.take_while(char::is_whitespace);
    let place = cursor.place();
    let is_digit = |letter: char| letter.is_ascii_digit();
    if !cursor.rest.starts_with(is_digit) {
        return Err(cursor.expected("a number or a name"));
    }
    let mut digits = cursor
        .take_while(|letter| is_digit(letter) || letter == '_')
        .replace('_', "");
    let mut exponent = 0;
    if cursor.rest.starts_with('.') {
        cursor.take_letter();
        let fraction = cursor.take_while(is_digit);
        digits.push_str(fraction);
        exponent -= fraction.len() as i64;
    }
    if cursor.rest.starts_with(['e', 'E']) {
        cursor.take_letter();
        let sign = cursor.take_any(&[("-", -1), ("+", 1)]).unwrap_or(1);
        let stated: u16 = (cursor.take_while(is_digit).parse())
            .map_err(|_| place.error("expected an exponent, as in `1e9`"))?;
        exponent += sign * i64::from(stated);
    }
    if starts_with_thousands(cursor.rest) {
        return place.fail(
            "a comma separates values; write `200000` or `200_000`, or put a space after it",
        );
    }
    let places = (-exponent).max(0) as u32;
    let scale = 10_i128.checked_pow(exponent.max(0) as u32);
    let digits = digits.parse::<i128>().ok();
    match digits.and_then(|digits| digits.checked_mul(scale?)) {
        Some(digits) if places <= MOST_PLACES => Ok(Form::Number { digits, places }),
        _ => place.fail("this number has too many digits; describe such a value with a pattern"),
    }
}
