//! Finds the longest formula that starts at a token. What does not parse is left as prose.

use super::chain::{Chain, SIGNS};
use super::expression::{Expression, Name};
use super::tokens::{Kind, Token};

const DEEPEST: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    pub rest: &'a [Token],
    depth: usize,
    /// Between the bars of `|x|`, where a bar cannot open a factor.
    is_between_bars: bool,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a [Token]) -> Self {
        Self {
            rest,
            depth: 0,
            is_between_bars: false,
        }
    }

    /// Moves on only if `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        self.rest = ahead.rest;
        Some(found)
    }

    fn symbol(&mut self, among: &str) -> Option<char> {
        match self.rest.split_first()? {
            (
                Token {
                    kind: Kind::Symbol(symbol),
                    ..
                },
                rest,
            ) if among.contains(*symbol) => {
                self.rest = rest;
                Some(*symbol)
            }
            _ => None,
        }
    }

    /// Commas at either end may be the sentence's own, as in "n, 1 ≤ n ≤ 9, m is even".
    pub fn chains(&mut self) -> Option<Vec<Chain>> {
        self.attempt(|parser| {
            let first = parser.list().filter(|first| {
                first.len() == 1
                    || !first.iter().any(Expression::is_constant)
                    || first.contains(&Expression::Dots)
            })?;
            let (mut groups, mut signs) = (vec![first], Vec::new());
            let mut before_last = *parser;
            loop {
                let before = *parser;
                let Some((sign, group)) = parser.attempt(Self::link) else {
                    break;
                };
                signs.push(sign);
                groups.push(group);
                before_last = before;
            }
            let mut chains =
                (!signs.is_empty()).then(|| Chain { groups, signs }.split_at_commas())?;
            let last = chains.last_mut()?;
            let is_list =
                last.groups.len() == 2 && last.groups[0].iter().all(Expression::is_constant);
            if let Some(end) = last
                .groups
                .last_mut()
                .filter(|end| end.len() > 1 && !is_list)
            {
                end.truncate(1);
                *parser = before_last;
                parser.symbol(SIGNS).and_then(|_| parser.expression())?;
            }
            Some(chains)
        })
    }

    /// The first and the last of `a_1, a_2, …, a_n` or `1, 2, …, n`. The commas may be missing.
    pub fn run(&mut self) -> Option<(Expression, Expression)> {
        self.attempt(|parser| {
            let first = parser.power()?;
            let is_like_first = |item: &Expression| match (&first, item) {
                (Expression::Name(first), Expression::Name(item)) => {
                    first.base == item.base && !item.subscripts.is_empty()
                }
                _ => matches!(first, Expression::Number(_)) && *item != Expression::Dots,
            };
            let mut next = |is_wanted: &dyn Fn(&Expression) -> bool| {
                parser.attempt(|next| {
                    next.symbol(",");
                    match first {
                        Expression::Number(_) => next.expression(),
                        _ => next
                            .symbol("*")
                            .map(|_| Expression::Dots)
                            .or_else(|| next.power()),
                    }
                    .filter(is_wanted)
                })
            };
            while next(&is_like_first).is_some() {}
            next(&|item| *item == Expression::Dots)?;
            let last = std::iter::from_fn(|| next(&is_like_first)).last()?;
            Some((first, last))
        })
    }

    pub fn name(&mut self) -> Option<Expression> {
        self.attempt(|parser| parser.atom().filter(|atom| atom.as_name().is_some()))
    }

    fn link(&mut self) -> Option<(char, Vec<Expression>)> {
        let sign = self.symbol(SIGNS)?;
        if sign == '∈' && self.symbol("[").is_some() {
            return Some((sign, vec![Expression::Call("range", self.closed("]")?)]));
        }
        if "∈=".contains(sign) && self.symbol("{").is_some() {
            return Some(('∈', vec![Expression::Call("set", self.closed("}")?)]));
        }
        let items = self.list()?;
        Some((
            sign,
            if sign == '∈' {
                vec![Expression::Call("set", items)]
            } else {
                items
            },
        ))
    }

    fn list(&mut self) -> Option<Vec<Expression>> {
        let mut items = vec![self.expression()?];
        while let Some(item) =
            self.attempt(|parser| parser.symbol(",").and_then(|_| parser.expression()))
        {
            items.push(item);
        }
        Some(items)
    }

    fn closed(&mut self, closing: &str) -> Option<Vec<Expression>> {
        let items = self.attempt(|inner| {
            inner.is_between_bars = closing == "|";
            inner.list()
        })?;
        self.symbol(closing).map(|_| items)
    }

    pub fn expression(&mut self) -> Option<Expression> {
        self.attempt(|parser| {
            let mut sum = parser.product()?;
            while let Some((sign, term)) =
                parser.attempt(|next| Some((next.symbol("+-")?, next.product()?)))
            {
                sum = sum.with(sign, term);
            }
            Some(sum)
        })
    }

    fn product(&mut self) -> Option<Expression> {
        let mut product = self.power()?;
        while let Some((operator, factor)) = self.attempt(|next| next.factor(&product)) {
            product = product.with(operator, factor);
        }
        Some(product)
    }

    fn factor(&mut self, before: &Expression) -> Option<(char, Expression)> {
        if let Some(operator) = self.symbol("*/%") {
            return Some((operator, self.power()?));
        }
        // `2n` and `n(n-1)` are products.

        let next = self.rest.first().filter(|next| !next.is_spaced)?;
        let is_factor = match next.kind {
            Kind::Name(_) => *before != Expression::Dots,
            Kind::Symbol('|') => !self.is_between_bars,
            _ => next.kind == Kind::Symbol('('),
        };
        let factor = is_factor.then(|| self.power())??;
        (!matches!(factor, Expression::Tuple(_))).then_some(('*', factor))
    }

    fn power(&mut self) -> Option<Expression> {
        self.attempt(|parser| {
            parser.depth += 1;
            if parser.depth > DEEPEST {
                return None;
            }
            if parser.symbol("-").is_some() {
                return Some(Expression::Negative(Box::new(parser.power()?)));
            }
            let base = parser.atom()?;
            Some(match parser.attempt(|next| next.script("^")).as_deref() {
                Some([exponent]) => base.with('^', exponent.clone()),
                Some(_) => return None,
                None => base,
            })
        })
    }

    fn script(&mut self, mark: &str) -> Option<Vec<Expression>> {
        self.symbol(mark)?;
        match self.symbol("{(") {
            Some(_) => self.closed("})"),
            None => Some(vec![self.power()?]),
        }
    }

    /// `a_{i,j}` or `a[i][j]`.
    fn subscripts(&mut self) -> Vec<Expression> {
        let mut subscripts = self.attempt(|next| next.script("_")).unwrap_or_default();
        while self.rest.first().is_some_and(|next| !next.is_spaced)
            && let Some(index) =
                self.attempt(|next| next.symbol("[").and_then(|_| next.closed("]")))
        {
            subscripts.extend(index);
        }
        subscripts
    }

    fn atom(&mut self) -> Option<Expression> {
        let (token, rest) = self.rest.split_first()?;
        self.rest = rest;
        match &token.kind {
            Kind::Number(digits) => Some(Expression::Number(digits.clone())),
            Kind::Name(base) | Kind::Word(base) if ["min", "max"].contains(&base.as_str()) => {
                self.symbol("({")?;
                let function = if base == "min" { "min" } else { "max" };
                Some(Expression::Call(function, self.closed(")}")?))
            }
            Kind::Name(base) => Some(Expression::Name(Name {
                base: base.clone(),
                subscripts: self.subscripts(),
            })),
            Kind::Symbol('…') => Some(Expression::Dots),
            Kind::Symbol('|') => Some(Expression::Call("abs", self.closed("|")?)),
            Kind::Symbol('(') => match self.closed(")")? {
                items if items.len() > 1 => Some(Expression::Tuple(items)),
                mut items => items.pop(),
            },
            Kind::Symbol('∑') => {
                while self.symbol("_^").is_some() {
                    let end = self
                        .rest
                        .iter()
                        .position(|token| token.kind == Kind::Symbol('}'))?;
                    self.rest = &self.rest[end + 1..];
                }
                Some(Expression::Call("sum", vec![self.product()?]))
            }
            _ => None,
        }
    }
}
