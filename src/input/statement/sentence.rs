//! Sentences, with their formulas parsed and their known phrases found.
//!
//! A sentence's *shape* is its words with one private character for each formula, so that a table
//! of regular expressions can speak of "a number" or "a name".

use std::ops::Range;

use super::formula::{Chain, Expression, Kind, Name, Parser, Token, tokens};
use super::phrases::{Language, Meaning};
use super::sections::Topic;

/// A longer sentence is cut, which bounds the depth of its formulas.
const MOST_TOKENS: usize = 400;
/// The shape's characters start here, with this many for each kind of part.
pub(super) const FIRST_MARK: u32 = 0xf0000;
pub(super) const MARKS_A_KIND: u32 = 0x1000;

#[derive(Debug, Clone)]
pub(super) enum Part {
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
            Self::Value(value) if value.names().is_empty() => 1,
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

#[derive(Debug, Clone)]
pub(super) struct Phrase {
    pub meaning: Meaning,
    /// Where it is in the shape.
    pub span: Range<usize>,
    /// The parts that its pattern captured.
    pub operands: Vec<Part>,
}

impl Phrase {
    pub fn value(&self, position: usize) -> Option<&Expression> {
        match self.operands.get(position)? {
            Part::Value(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Sentence {
    pub topic: Topic,
    pub text: String,
    pub tokens: Vec<Token>,
    pub starts_line: bool,
    pub shape: String,
    /// The shape with each phrase blotted out.
    pub rest: String,
    /// In the order of the text.
    pub phrases: Vec<Phrase>,
    parts: Vec<Part>,
}

impl Sentence {
    pub fn split(text: &str, topic: Topic, is_pasted: bool, language: &Language) -> Vec<Self> {
        let tokens = tokens(text, is_pasted);
        let (mut sentences, mut current) = (Vec::new(), Vec::<Token>::new());
        let mut starts_line = true;
        for (at, token) in tokens.iter().enumerate() {
            let (is_break, next) = (token.kind == Kind::Symbol('\n'), tokens.get(at + 1));
            let is_mark = current.is_empty() && is_list_mark(token, next);
            let is_stop = token.kind == Kind::Symbol('.')
                && next.is_none_or(|next| next.is_spaced || !matches!(next.kind, Kind::Number(_)))
                && !is_in_brackets(&current);
            if !is_break && !is_mark && !is_stop {
                current.push(token.clone());
            }
            let ends = is_stop || is_break && !goes_on(&current, next, text);
            if (ends || next.is_none() || current.len() == MOST_TOKENS) && !current.is_empty() {
                let tokens = std::mem::take(&mut current);
                sentences.push(Self::new(text, tokens, topic, starts_line, language));
                starts_line = false;
            }
            starts_line |= is_break && current.is_empty();
        }
        sentences
    }

    fn new(
        text: &str,
        tokens: Vec<Token>,
        topic: Topic,
        starts_line: bool,
        language: &Language,
    ) -> Self {
        let end = tokens.last().map_or(0, |last| last.span.end);
        let text = text[tokens[0].span.start..end].replace('$', "");
        let (shape, parts) = shape(&tokens);
        let mut sentence = Self {
            topic,
            text: Vec::from_iter(text.split_whitespace()).join(" "),
            tokens,
            starts_line,
            rest: shape.clone(),
            shape,
            phrases: Vec::new(),
            parts,
        };
        // A story is long, and few of its sentences say anything of the input.
        let is_telling =
            |(_, promise): &(Meaning, regex_lite::Regex)| promise.is_match(&sentence.shape);
        let is_binding = matches!(topic, Topic::Input | Topic::Constraints);
        if is_binding
            || sentence.chains().next().is_some()
            || language.promises.iter().take(1).any(is_telling)
        {
            sentence.find_phrases(language);
        }
        sentence
    }

    fn find_phrases(&mut self, language: &Language) {
        for (meaning, pattern) in &language.phrases {
            let mut from = 0;
            while let Some(found) = pattern.captures_at(&self.rest, from) {
                let Some(span) = found.name("only").or(found.get(1)).map(|own| own.range()) else {
                    break;
                };
                let captured = found.iter().zip(pattern.capture_names()).skip(2);
                let captured =
                    captured.filter_map(|(group, name)| group.filter(|_| name.is_none()));
                let operand = |word: &str| {
                    let number = || {
                        language
                            .number(word)
                            .map(|value| Part::Value(Expression::number(value)))
                    };
                    word.chars()
                        .find_map(|mark| self.part(mark).cloned())
                        .or_else(number)
                };
                let operands = captured
                    .flat_map(|group| group.as_str().split(' '))
                    .filter_map(operand)
                    .collect();
                from = span.end;
                self.rest
                    .replace_range(span.clone(), &"\0".repeat(span.len()));
                self.phrases.push(Phrase {
                    meaning: *meaning,
                    span,
                    operands,
                });
            }
        }
        self.phrases.sort_by_key(|phrase| phrase.span.start);
    }

    fn part(&self, mark: char) -> Option<&Part> {
        let offset = u32::from(mark).checked_sub(FIRST_MARK)?;
        self.parts.get((offset % MARKS_A_KIND) as usize)
    }

    /// The parts that belong to no phrase, each with its place in the shape.
    pub fn free_parts(&self) -> impl Iterator<Item = (usize, &Part)> {
        (self.rest.char_indices()).filter_map(|(at, mark)| Some((at, self.part(mark)?)))
    }

    pub fn chains(&self) -> impl Iterator<Item = (usize, &Chain)> {
        (self.shape.char_indices()).filter_map(|(at, mark)| match self.part(mark)? {
            Part::Chain(chain) => Some((at, chain)),
            _ => None,
        })
    }

    pub fn is_chain(&self, word: &str) -> bool {
        word.chars()
            .any(|mark| matches!(self.part(mark), Some(Part::Chain(_))))
    }

    pub fn find(&self, meaning: Meaning) -> Option<&Phrase> {
        self.phrases.iter().find(|phrase| phrase.meaning == meaning)
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.find(meaning).is_some()
    }

    pub fn is_bracketed(&self, at: usize) -> bool {
        self.shape[..at].matches('(').count() > self.shape[..at].matches(')').count()
    }

    /// Whether a place lies in the words that say what some values mean.
    pub fn is_in_gloss(&self, at: usize) -> bool {
        let before = self
            .phrases
            .iter()
            .rev()
            .filter(|phrase| phrase.span.start < at);
        let mut marks = before
            .filter(|phrase| phrase.meaning == Meaning::Gloss || phrase.meaning.starts_line());
        marks
            .next()
            .is_some_and(|phrase| phrase.meaning == Meaning::Gloss)
    }
}

fn is_list_mark(token: &Token, next: Option<&Token>) -> bool {
    let is_spaced = next.is_none_or(|next| next.is_spaced || next.kind == Kind::Symbol('\n'));
    let is_fence = token.kind == Kind::Literal(String::new());
    is_fence || matches!(token.kind, Kind::Symbol('-' | '*' | '>' | '•' | '#')) && is_spaced
}

fn is_in_brackets(tokens: &[Token]) -> bool {
    let count = |bracket| {
        tokens
            .iter()
            .filter(|token| token.kind == Kind::Symbol(bracket))
            .count()
    };
    count('(') > count(')')
}

/// Whether a line break is only the wrapping of a paragraph, or the edge of a pasted formula.
fn goes_on(before: &[Token], next: Option<&Token>, text: &str) -> bool {
    let (Some(last), Some(next)) = (before.last(), next) else {
        return false;
    };
    let is_capital = text[next.span.start..].starts_with(char::is_uppercase);
    match (&last.kind, &next.kind) {
        (_, Kind::Symbol('\n' | '-' | '*' | '>' | '•')) | (Kind::Symbol(':'), _) => false,
        (Kind::Symbol(symbol), _) if "(,≤<=+*—".contains(*symbol) => true,
        (_, Kind::Symbol(symbol)) if "(),.;≤<=—".contains(*symbol) => true,
        (Kind::Word(word), _) if word.ends_with('다') => false,
        (Kind::Word(_), Kind::Word(_)) => true,
        (_, Kind::Word(_)) => !is_capital,
        (Kind::Word(_), _) => true,
        _ => is_in_brackets(before),
    }
}

fn shape(tokens: &[Token]) -> (String, Vec<Part>) {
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
        for part in found {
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
        Some(Expression::Negative(inner)) if !inner.names().is_empty() => Vec::new(),
        Some(value) => {
            *parser = ahead;
            vec![Part::Value(value)]
        }
    }
}
