//! Kinds of query, such as `1 p x` and `2 l r`.

use super::{Anchor, Field, Line, Shape};
use crate::input::statement::formula::{Expression, Kind, Name, Parser, Token, tokens};
use crate::input::statement::sections::Topic;
use crate::input::statement::sentence::Sentence;

/// Each kind's line, with the number of its sentence. The story is asked only if the section on
/// the input lists none.
pub(super) fn find(sentences: &[Sentence]) -> Vec<(usize, Line)> {
    let listed = [Topic::Input, Topic::Story].map(|topic| {
        let mut kinds: Vec<(usize, Line)> = Vec::new();
        for (number, sentence) in sentences
            .iter()
            .enumerate()
            .filter(|(_, sentence)| sentence.topic == topic)
        {
            for line in in_sentence(sentence, number) {
                match kinds
                    .iter_mut()
                    .find(|(_, known)| known[0].shape == line[0].shape)
                {
                    Some(known) if known.1.len() < line.len() => *known = (number, line),
                    Some(_) => {}
                    None => kinds.push((number, line)),
                }
            }
        }
        kinds
    });
    let is_list = |kinds: &Vec<(usize, Line)>| {
        kinds.len() > 1 && kinds.iter().any(|(_, line)| line.len() > 1)
    };
    listed.into_iter().find(is_list).unwrap_or_default()
}

fn in_sentence(sentence: &Sentence, number: usize) -> Vec<Line> {
    let unquoted = |token: &Token| match &token.kind {
        Kind::Literal(text) => tokens(text, false),
        _ => vec![token.clone()],
    };
    let opening: Vec<Token> = sentence.tokens.iter().take(40).flat_map(unquoted).collect();
    if let Some((line, _)) = tagged(&opening, number).filter(|_| sentence.starts_line) {
        return vec![line];
    }
    let quoted = sentence.tokens.iter().filter_map(|token| {
        let tokens = unquoted(token);
        tagged(&tokens, number).filter(|(line, is_whole)| line.len() > 1 && *is_whole)
    });
    quoted.map(|(line, _)| line).collect()
}

/// A tag and names up to a mark of punctuation, and whether that took all the tokens.
fn tagged(tokens: &[Token], number: usize) -> Option<(Line, bool)> {
    let (first, rest) = tokens.split_first()?;
    let tag = match &first.kind {
        Kind::Number(word) => word.clone(),
        Kind::Word(word)
            if word.is_ascii() && !["then", "next", "the", "and"].contains(&word.as_str()) =>
        {
            word.clone()
        }
        Kind::Name(word) if !rest.is_empty() => word.clone(),
        Kind::Symbol(symbol) if "+-?!".contains(*symbol) => symbol.to_string(),
        _ => return None,
    };
    let anchor = Anchor::new(number, 0);
    let mut line = vec![Field::new(Name::plain(""), Shape::Tag(tag), anchor)];
    let mut parser = Parser::new(rest);
    loop {
        if let Some((first, last)) = parser.run() {
            line.push(Field::run(&first, &last, anchor)?);
        } else if let Some(Expression::Name(name)) = parser.name() {
            line.push(Field::new(name, Shape::Single, anchor));
        } else {
            break;
        }
    }
    let is_number = matches!(first.kind, Kind::Number(_));
    let ends_well = match parser.rest.first() {
        None => is_number || line.len() > 1 && !matches!(first.kind, Kind::Name(_)),
        Some(next) => {
            matches!(next.kind, Kind::Symbol(':' | '-' | '—'))
                || next.kind == Kind::Symbol('(') && is_number
        }
    };
    ends_well.then_some((line, parser.rest.is_empty()))
}
