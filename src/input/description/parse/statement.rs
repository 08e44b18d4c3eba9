//! The lines below `---`, as they are written.

use super::MOST_PLACES;
use super::cursor::Cursor;
use super::term::{Form, Term};
use crate::input::description::error::{Parsed, Place};

pub(super) enum Statement<'a> {
    /// Comparisons such as `1 <= u, v <= n`. There is a sign between each two groups.
    Chain {
        groups: Vec<Vec<Term<'a>>>,
        signs: Vec<Sign>,
    },
    Kind {
        names: Vec<Name<'a>>,
        kind: StatedKind<'a>,
    },
    Property {
        place: Place,
        property: Property,
        nodes: Option<Term<'a>>,
        names: Vec<Name<'a>>,
    },
}

pub(super) type Name<'a> = (&'a str, Place);

#[derive(Clone, Copy)]
pub(super) enum StatedKind<'a> {
    /// A pattern is parsed only where its variable is read, since its counts refer to earlier
    /// values.
    Pattern(Cursor<'a>),
    Decimal(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
    Differs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    Distinct,
    Sorted,
    Permutation,
    Simple,
    Connected,
    Tree,
}

const SIGNS: [(&str, Sign); 14] = [
    ("<=", Sign::AtMost),
    ("≤", Sign::AtMost),
    ("≦", Sign::AtMost),
    ("⩽", Sign::AtMost),
    ("<", Sign::Less),
    (">=", Sign::AtLeast),
    ("≥", Sign::AtLeast),
    ("≧", Sign::AtLeast),
    ("⩾", Sign::AtLeast),
    (">", Sign::Greater),
    ("!=", Sign::Differs),
    ("≠", Sign::Differs),
    ("==", Sign::Equal),
    ("=", Sign::Equal),
];

const PROPERTIES: [(&str, Property); 6] = [
    ("distinct", Property::Distinct),
    ("sorted", Property::Sorted),
    ("permutation", Property::Permutation),
    ("simple", Property::Simple),
    ("connected", Property::Connected),
    ("tree", Property::Tree),
];

impl<'a> Statement<'a> {
    pub fn parse(mut cursor: Cursor<'a>) -> Parsed<Self> {
        let mut ahead = cursor;
        if let Ok(names) = ahead.list(name)
            && ahead.take("~")
        {
            return Ok(Self::Kind {
                names,
                kind: StatedKind::Pattern(ahead),
            });
        }
        let (place, mut ahead) = (cursor.place(), cursor);
        let function = ahead.take_name().filter(|_| ahead.take("("));
        let statement = match PROPERTIES.iter().find(|(name, _)| Some(*name) == function) {
            Some(&(_, stated)) => property(&mut ahead, stated, place)?,
            None if function == Some("decimals") => decimals(&mut ahead)?,
            None => return chain(&mut cursor),
        };
        ahead.require(")")?;
        ahead.finish()?;
        Ok(statement)
    }

    pub fn names(&self) -> Vec<Name<'a>> {
        match self {
            Self::Chain { groups, .. } => groups.iter().flatten().flat_map(Term::names).collect(),
            Self::Kind { names, .. } => names.clone(),
            Self::Property { nodes, names, .. } => nodes
                .iter()
                .flat_map(Term::names)
                .chain(names.clone())
                .collect(),
        }
    }
}

fn name<'a>(cursor: &mut Cursor<'a>) -> Parsed<Name<'a>> {
    let place = cursor.place();
    Ok((cursor.require_name()?, place))
}

fn chain<'a>(cursor: &mut Cursor<'a>) -> Parsed<Statement<'a>> {
    let (mut groups, mut signs) = (vec![cursor.list(Term::parse)?], Vec::new());
    while let Some(sign) = cursor.take_any(&SIGNS) {
        signs.push(sign);
        groups.push(cursor.list(Term::parse)?);
    }
    if cursor.rest.starts_with('[') {
        return cursor.fail("an array's name alone stands for each of its values");
    }
    if signs.is_empty() || !cursor.is_at_end() {
        return Err(cursor.expected("an operator such as `*`, or a comparison such as `<=`"));
    }
    Ok(Statement::Chain { groups, signs })
}

fn property<'a>(
    cursor: &mut Cursor<'a>,
    property: Property,
    place: Place,
) -> Parsed<Statement<'a>> {
    let mut nodes = None;
    if matches!(property, Property::Connected | Property::Tree) {
        nodes = Some(Term::parse(cursor)?);
        cursor.require(",")?;
    }
    let names = cursor.list(name)?;
    let cause = match (property, &names[..]) {
        (Property::Distinct, _) | (Property::Sorted | Property::Permutation, [_]) => None,
        (Property::Sorted | Property::Permutation, _) => Some("this takes one name"),
        (_, [(one, _), (other, _)]) if one != other => None,
        (Property::Simple, _) => Some("this takes the two ends of an edge, as in `simple(u, v)`"),
        _ => Some("this takes the number of nodes and the two ends of an edge, as in `(n, u, v)`"),
    };
    match cause {
        Some(cause) => place.fail(cause),
        None => Ok(Statement::Property {
            place,
            property,
            nodes,
            names,
        }),
    }
}

/// The arguments of `decimals(x, y, 2)`.
fn decimals<'a>(cursor: &mut Cursor<'a>) -> Parsed<Statement<'a>> {
    let error = cursor.expected(&format!(
        "names and up to {MOST_PLACES} places, as in `decimals(x, y, 2)`"
    ));
    let mut terms = cursor.list(Term::parse)?;
    let places = match terms.pop().map(|term| term.form) {
        Some(Form::Number { digits, places: 0 }) if digits <= MOST_PLACES.into() => digits as u32,
        _ => return Err(error),
    };
    if terms.is_empty() || !terms.iter().all(|term| matches!(term.form, Form::Name(_))) {
        return Err(error);
    }
    Ok(Statement::Kind {
        names: terms.iter().flat_map(Term::names).collect(),
        kind: StatedKind::Decimal(places),
    })
}
