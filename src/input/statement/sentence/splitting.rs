//! Where a sentence ends.

use super::Sentence;
use crate::input::statement::formula::{Kind, Token, tokens};
use crate::input::statement::phrases::Language;
use crate::input::statement::sections::Topic;

/// A longer sentence is cut, which bounds the depth of its formulas.
const MOST_TOKENS: usize = 400;
impl Sentence {
    pub(super) fn split(
        text: &str,
        topic: Topic,
        is_pasted: bool,
        language: &Language,
    ) -> Vec<Self> {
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
            let opens_list = token.kind == Kind::Symbol(':')
                && next.is_some_and(|next| is_list_mark(next, tokens.get(at + 2)));
            let ends = is_stop || opens_list || is_break && !goes_on(&current, next, text);
            if (ends || next.is_none() || current.len() == MOST_TOKENS) && !current.is_empty() {
                let tokens = std::mem::take(&mut current);
                sentences.push(Self::new(text, tokens, topic, starts_line, language));
                starts_line = false;
            }
            starts_line |= is_break && current.is_empty();
        }
        sentences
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
        (Kind::Number(_), Kind::Name(_)) if text[..next.span.start].ends_with("\n ") => true,
        (Kind::Word(word), _) if word.ends_with('다') => false,
        (Kind::Word(_), Kind::Word(_)) => true,
        (_, Kind::Word(_)) => !is_capital,
        (Kind::Word(_), _) => true,
        _ => is_in_brackets(before),
    }
}
