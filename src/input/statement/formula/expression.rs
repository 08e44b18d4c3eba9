//! Arithmetic on the statement's names. It prints in the language of descriptions.

use std::fmt::{self, Display};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Expression {
    /// As it is written, without the separators of thousands.
    Number(String),
    Name(Name),
    Negative(Box<Self>),
    Binary(Box<Self>, char, Box<Self>),
    Call(&'static str, Vec<Self>),
    Tuple(Vec<Self>),
    Dots,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Name {
    pub base: String,
    pub subscripts: Vec<Expression>,
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self {
            base: base.to_owned(),
            subscripts: Vec::new(),
        }
    }

    /// Whether it stands for any item of a list, as `a_i` does and `x_1` does not.
    pub fn is_indexed(&self) -> bool {
        self.subscripts.iter().any(Expression::has_index)
    }

    /// The name without its indices: `a` for `a_i`, and `x1` for both `x_1` and `x_{i,1}`.
    pub fn stem(&self) -> String {
        let labels = self
            .subscripts
            .iter()
            .filter(|subscript| !subscript.has_index());
        let mut stem = labels.fold(self.base.clone(), |stem, label| format!("{stem}{label}"));
        stem.retain(|letter| letter.is_ascii_alphanumeric());
        stem
    }
}

impl Expression {
    pub fn number(value: i128) -> Self {
        match value {
            ..0 => Self::Negative(Box::new(Self::Number(value.unsigned_abs().to_string()))),
            _ => Self::Number(value.to_string()),
        }
    }

    pub fn named(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    pub fn with(self, operator: char, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    pub fn as_name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The names in it, but not those in their subscripts.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Number(_) | Self::Dots => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Negative(inner) => inner.names(),
            Self::Binary(left, _, right) => [left.names(), right.names()].concat(),
            Self::Call(_, items) | Self::Tuple(items) => {
                items.iter().flat_map(Self::names).collect()
            }
        }
    }

    /// Whether it has no name. Unlike for `constant`, it need not be a whole number.
    pub fn is_constant(&self) -> bool {
        self.names().is_empty()
    }

    pub fn has_index(&self) -> bool {
        self.names()
            .iter()
            .any(|name| matches!(name.base.as_str(), "i" | "j"))
    }

    /// Replaces each outermost part for which `replace` has an answer. That answer may be `None`,
    /// and then so is the result.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Self) -> Option<Option<Self>>) -> Option<Self> {
        if let Some(replacement) = replace(self) {
            return replacement;
        }
        let mut all = |items: &[Self]| {
            items
                .iter()
                .map(|item| item.rewrite(replace))
                .collect::<Option<_>>()
        };
        Some(match self {
            Self::Call(function, items) => Self::Call(function, all(items)?),
            Self::Tuple(items) => Self::Tuple(all(items)?),
            Self::Negative(inner) => Self::Negative(Box::new(inner.rewrite(replace)?)),
            Self::Binary(left, operator, right) => left
                .rewrite(replace)?
                .with(*operator, right.rewrite(replace)?),
            _ => self.clone(),
        })
    }

    pub fn value(&self, of: &impl Fn(&Name) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(digits) => digits.parse().ok(),
            Self::Name(name) => of(name),
            Self::Negative(inner) => inner.value(of)?.checked_neg(),
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.value(of)?, right.value(of)?);
                match operator {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div_euclid(right),
                    '^' => left.checked_pow(right.try_into().ok()?),
                    _ => left.checked_rem_euclid(right),
                }
            }
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// The terms of a sum, each with whether it is added.
    pub fn terms(&self) -> Vec<(bool, &Self)> {
        match self {
            Self::Binary(left, operator @ ('+' | '-'), right) => {
                let signed = |(is_added, term)| (is_added == (*operator == '+'), term);
                left.terms()
                    .into_iter()
                    .chain(right.terms().into_iter().map(signed))
                    .collect()
            }
            _ => vec![(true, self)],
        }
    }

    /// How many whole numbers there are from `first` to `last`, with like terms cancelled.
    pub fn count(first: &Self, last: &Self) -> Self {
        let difference = last.clone().with('-', first.clone());
        let (mut constant, mut kept) = (1_i128, Vec::<(bool, &Self)>::new());
        for (is_added, term) in difference.terms() {
            if let Some(value) = term.constant() {
                constant = constant.saturating_add(if is_added {
                    value
                } else {
                    value.saturating_neg()
                });
            } else if let Some(opposite) = kept.iter().position(|&other| other == (!is_added, term))
            {
                kept.remove(opposite);
            } else {
                kept.push((is_added, term));
            }
        }
        let size = Self::Number(constant.unsigned_abs().to_string());
        kept.extend((constant != 0).then_some((constant > 0, &size)));
        let add = |sum: Option<Self>, (is_added, term): (bool, &Self)| match sum {
            None if is_added => Some(term.clone()),
            None => Some(Self::Negative(Box::new(term.clone()))),
            Some(sum) => Some(sum.with(if is_added { '+' } else { '-' }, term.clone())),
        };
        kept.into_iter().fold(None, add).unwrap_or(Self::number(0))
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(_, '+' | '-', _) => 0,
            Self::Binary(_, '^', _) => 3,
            Self::Binary(..) => 1,
            Self::Negative(_) => 2,
            _ => 4,
        }
    }

    fn bracketed_below(&self, precedence: u8) -> String {
        match self.precedence() < precedence {
            true => format!("({self})"),
            false => self.to_string(),
        }
    }
}

pub(super) fn listed(items: &[Expression]) -> String {
    Vec::from_iter(items.iter().map(Expression::to_string)).join(", ")
}

impl Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(digits) => write!(out, "{digits}"),
            Self::Name(Name { base, subscripts }) => match listed(subscripts).replace(' ', "") {
                text if text.is_empty() => write!(out, "{base}"),
                text if text.len() == 1 => write!(out, "{base}_{text}"),
                text => write!(out, "{base}_{{{text}}}"),
            },
            Self::Negative(inner) => write!(out, "-{}", inner.bracketed_below(1)),
            Self::Binary(left, operator, right) => {
                let own = self.precedence();
                let left = left.bracketed_below(own + u8::from(*operator == '^'));
                let space = if "+-%".contains(*operator) { " " } else { "" };
                write!(
                    out,
                    "{left}{space}{operator}{space}{}",
                    right.bracketed_below(own + 1)
                )
            }
            Self::Call(function, items) => write!(out, "{function}({})", listed(items)),
            Self::Tuple(items) => write!(out, "({})", listed(items)),
            Self::Dots => write!(out, "..."),
        }
    }
}
