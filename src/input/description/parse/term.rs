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
    Name(Mention<'a>),
    Length(Mention<'a>),
    /// `|x|`, which is a word's length or a number's size.
    Bars(Mention<'a>),
    Apply(Operator, Box<Term<'a>>, Box<Term<'a>>),
    /// `\frac{a}{b}`. Unlike `a / b`, it is not rounded down where it is compared.
    Fraction(Box<Term<'a>>, Box<Term<'a>>),
    Sum(Box<Term<'a>>),
    Count {
        of: Mention<'a>,
        symbol: i128,
    },
    /// The items that are left out, as in `a_1, ..., a_n`.
    Dots,
}

/// A name, with the subscripts that say which of its items is meant.
#[derive(Debug, Clone)]
pub(super) struct Mention<'a> {
    pub name: &'a str,
    pub place: Place,
    pub subscripts: Vec<Term<'a>>,
}

impl<'a> Mention<'a> {
    pub fn parse(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Self> {
        let place = cursor.place();
        let name = (cursor.take_value_name()).ok_or_else(|| cursor.expected("a name"))?;
        let mut subscripts = Vec::new();
        if let Some(rest) = cursor.rest.strip_prefix('_') {
            cursor.rest = rest;
            if cursor.take("{") {
                subscripts = cursor.list(|cursor| terms(cursor, depth))?;
                cursor.require("}")?;
            } else {
                subscripts.push(short_subscript(cursor)?);
            }
        }
        Ok(Self {
            name,
            place,
            subscripts,
        })
    }

    pub fn bare(name: &'a str, place: Place) -> Self {
        Self {
            name,
            place,
            subscripts: Vec::new(),
        }
    }
}

/// A subscript without braces, which is one name or number.
fn short_subscript<'a>(cursor: &mut Cursor<'a>) -> Parsed<Term<'a>> {
    let place = cursor.place();
    if let Some(name) = cursor.take_name() {
        return Ok(Term::name(Mention::bare(name, place)));
    }
    match cursor.take_while(|letter| letter.is_ascii_digit()).parse() {
        Ok(number) => Ok(Term::whole(number, place)),
        Err(_) => place.fail("expected a subscript, as in `a_i` or `a_{i+1}`"),
    }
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

    /// The names in the term, but not those in their subscripts.
    pub fn mentions(&self) -> Vec<&Mention<'a>> {
        match &self.form {
            Form::Number { .. } | Form::Dots => Vec::new(),
            Form::Name(of) | Form::Length(of) | Form::Bars(of) | Form::Count { of, .. } => vec![of],
            Form::Apply(_, left, right) | Form::Fraction(left, right) => {
                [left.mentions(), right.mentions()].concat()
            }
            Form::Sum(term) => term.mentions(),
        }
    }

    pub fn name(mention: Mention<'a>) -> Self {
        Self {
            place: mention.place,
            form: Form::Name(mention),
        }
    }

    pub fn whole(digits: i128, place: Place) -> Self {
        let form = Form::Number { digits, places: 0 };
        Self { place, form }
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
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
    loop {
        term = if let Some(operator) = cursor.take_any(&FACTORS) {
            term.with(operator, power(cursor, depth)?)
        } else if let Some(factor) = adjacent_factor(cursor, depth) {
            term.with(Operator::Multiply, factor)
        } else {
            return Ok(term);
        };
    }
}

/// A factor that follows with no sign and no space, as in `2n` and `n(n-1)`.
fn adjacent_factor<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Option<Term<'a>> {
    let mut ahead = *cursor;
    let is_known = |name: &str| cursor.layout_words.contains(&name);
    if !ahead.rest.starts_with('(') && !ahead.take_value_name().is_some_and(is_known)
        || cursor.rest.starts_with(char::is_whitespace)
    {
        return None;
    }
    // A bracket may hold a condition instead.
    ahead = *cursor;
    let factor = power(&mut ahead, depth).ok()?;
    *cursor = ahead;
    Some(factor)
}

fn power<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let place = cursor.place();
    limit_nesting(depth, place)?;
    if let Some(sign) = cursor.take_any(&SIGNS) {
        return Ok(Term::whole(0, place).with(sign, power(cursor, depth + 1)?));
    }
    let base = atom(cursor, depth + 1)?;
    match cursor.take("^") || cursor.take("**") {
        true => Ok(base.with(Operator::Power, power(cursor, depth + 1)?)),
        false => Ok(base),
    }
}

fn atom<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Term<'a>> {
    let place = cursor.place();
    if let Some(closing) = cursor.take_any(&[("(", ")"), ("{", "}")]) {
        let term = terms(cursor, depth)?;
        cursor.require(closing)?;
        return Ok(term);
    }
    let mut ahead = *cursor;
    let word = ahead.take_name();
    let is_a_value = word.is_some_and(|word| cursor.layout_words.contains(&word));
    let form = match word {
        Some(name) if name.len() > 1 && !name.contains('_') && ahead.take("(") => {
            match call(&mut ahead, name, place, depth) {
                Err(_) if is_a_value => return Mention::parse(cursor, depth).map(Term::name),
                form => {
                    *cursor = ahead;
                    form?
                }
            }
        }
        Some("frac") if !is_a_value => {
            *cursor = ahead;
            limit_nesting(depth, place)?;
            let depth = depth + 1;
            Form::Fraction(atom(cursor, depth)?.into(), atom(cursor, depth)?.into())
        }
        Some(word) if word.starts_with("sum_") && !is_a_value => {
            return place.fail("a sum is over a whole list; write `sum(a)`");
        }
        Some("sum") if !is_a_value => {
            *cursor = ahead;
            Form::Sum(factors(cursor, depth)?.into())
        }
        Some(_) => Form::Name(Mention::parse(cursor, depth)?),
        None if cursor.take("...") || cursor.take("…") => Form::Dots,
        None if cursor.take("|") => {
            let term = terms(cursor, depth)?;
            cursor.require("|")?;
            match term.form {
                Form::Name(mention) => Form::Bars(mention),
                _ => term.with(Operator::Distance, Term::whole(0, place)).form,
            }
        }
        None => number(cursor)?,
    };
    Ok(Term { place, form })
}

/// Reads a function's arguments and the closing bracket.
fn call<'a>(
    cursor: &mut Cursor<'a>,
    function: &str,
    place: Place,
    depth: usize,
) -> Parsed<Form<'a>> {
    let form = match function {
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
                .with(Operator::Distance, Term::whole(0, place))
                .form
        }
        "len" => Form::Length(Mention::parse(cursor, depth)?),
        "sum" => Form::Sum(Box::new(terms(cursor, depth)?)),
        "count" => {
            let of = Mention::parse(cursor, depth)?;
            cursor.require(",")?;
            Form::Count {
                of,
                symbol: symbol(cursor)?,
            }
        }
        _ => {
            return place.fail(format!(
                "`{function}` is no function; there are min, max, abs, len, sum and count, and on a line \
                 of their own distinct, sorted, permutation, simple, connected, tree and decimals"
            ));
        }
    };
    cursor.require(")")?;
    Ok(form)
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
    if cursor.rest.starts_with('.') && !cursor.rest.starts_with("..") {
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
