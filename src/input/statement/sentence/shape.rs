//! A sentence's *shape* is its words with one private character for each formula, so that a table
//! of regular expressions can speak of "a number" or "a name".

use crate::input::statement::formula::{Chain, Expression, Kind, Name, Parser, Token};
use crate::input::statement::phrases::{FIRST_MARK, MARKS_A_KIND};

#[derive(Debug, Clone)]
pub(crate) enum Part {
    Value(Expression),
    /// The first and the last of `a_1, a_2, …, a_n`.
    Run(Expression, Expression),
    Chain(Chain),
    Literal(String),
}

impl Part {
    /// The order is that of `phrases::SLOTS`.
    fn kind(&self) -> u32 {
        match self {
            Self::Value(Expression::Name(_)) => 0,
            Self::Value(value) if value.is_constant() => 1,
            Self::Value(_) => 2,
            Self::Run(..) => 3,
            Self::Chain(_) => 4,
            Self::Literal(_) => 5,
        }
    }

    /// The name of a value, or of any item of a run.
    pub fn name(&self) -> Option<Name> {
        match self {
            Self::Value(Expression::Name(name)) => Some(name.clone()),
            Self::Run(Expression::Name(first), Expression::Name(last)) => {
                let mut item = last.clone();
                for (own, other) in item.subscripts.iter_mut().zip(&first.subscripts) {
                    if own != other {
                        *own = Expression::named("i");
                    }
                }
                Some(item)
            }
            _ => None,
        }
    }
}

pub(super) fn shape(tokens: &[Token]) -> (String, Vec<Part>) {
    let (mut shape, mut parts) = (String::from(" "), Vec::new());
    let mut parser = Parser::new(tokens);
    while let Some((token, rest)) = parser.rest.split_first() {
        let found = formulas(&mut parser);
        if found.is_empty() {
            parser.rest = rest;
            match &token.kind {
                Kind::Symbol(symbol) if u32::from(*symbol) < FIRST_MARK => shape.push(*symbol),
                Kind::Word(word) | Kind::Name(word) => shape += word,
                _ => shape.push('?'),
            }
            shape.push(' ');
        }
        for (at, part) in found.into_iter().enumerate() {
            shape += if at > 0 { ", " } else { "" };
            shape.extend(char::from_u32(
                FIRST_MARK + part.kind() * MARKS_A_KIND + parts.len() as u32,
            ));
            shape.push(' ');
            parts.push(part);
        }
    }
    (shape, parts)
}

fn formulas(parser: &mut Parser<'_>) -> Vec<Part> {
    if let [
        Token {
            kind: Kind::Literal(text),
            ..
        },
        rest @ ..,
    ] = parser.rest
    {
        parser.rest = rest;
        return vec![Part::Literal(text.clone())];
    }
    if let Some(chains) = parser.chains() {
        return chains.into_iter().map(Part::Chain).collect();
    }
    if let Some((first, last)) = parser.run() {
        return vec![Part::Run(first, last)];
    }
    // Brackets and dashes that start no comparison are the sentence's own.
    let mut ahead = *parser;
    match ahead.expression() {
        None | Some(Expression::Tuple(_) | Expression::Dots) => Vec::new(),
        Some(Expression::Negative(inner)) if !inner.is_constant() => Vec::new(),
        Some(value) => {
            *parser = ahead;
            vec![Part::Value(value)]
        }
    }
}
