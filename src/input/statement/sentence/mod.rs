//! Sentences, with their formulas parsed and their known phrases found.

mod reading;
mod shape;
mod splitting;

use std::ops::Range;

use super::formula::{Chain, Expression, Token};
use super::phrases::{FIRST_MARK, Language, MARKS_A_KIND, Meaning, Promise};
use super::sections::Topic;
pub(super) use reading::read;
pub(super) use shape::Part;
use shape::shape;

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
    pub promises: Vec<Promise>,
    parts: Vec<Part>,
}

impl Sentence {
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
            promises: Vec::new(),
            parts,
        };
        // A story is long, and few of its sentences say anything of the input.
        let promises = language
            .promises
            .iter()
            .filter(|(_, words)| words.is_match(&sentence.shape));
        sentence.promises = promises.map(|(promise, _)| *promise).collect();
        if topic.is_binding() || sentence.promises.contains(&Promise::Outright) {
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

    pub fn chains(&self) -> impl Iterator<Item = (usize, &Chain)> + Clone {
        (self.shape.char_indices()).filter_map(|(at, mark)| match self.part(mark)? {
            Part::Chain(chain) => Some((at, chain)),
            _ => None,
        })
    }

    /// Whether the formula at a place may be only a piece of one that did not parse.
    pub fn is_cut_short(&self, at: usize) -> bool {
        let is_prose = |letter: char| letter.is_alphabetic() || "(),;.:—-[]{}\"'⇒".contains(letter);
        let before = self.shape[..at].chars().rev().nth(1);
        let after = self.shape[at..].chars().nth(2);
        !(after.is_none_or(is_prose)
            && before.is_none_or(|mark| is_prose(mark) || self.part(mark).is_some()))
    }

    /// The words and marks that belong to no phrase, each with its place in the shape.
    pub fn free_words(&self) -> impl Iterator<Item = (usize, &str)> {
        let placed = self.rest.split([' ', '\0']).scan(0, |next, word| {
            let at = std::mem::replace(next, *next + word.len() + 1);
            Some((at, word))
        });
        placed.filter(|(_, word)| !word.is_empty())
    }

    pub fn is_formula(&self, word: &str) -> bool {
        word.chars().any(|mark| self.part(mark).is_some())
    }

    pub fn is_name(&self, word: &str) -> bool {
        word.chars()
            .any(|mark| self.part(mark).and_then(Part::name).is_some())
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
        let before = self.phrases.iter().filter(|phrase| phrase.span.start < at);
        let opener = before.fold(None, |opener, phrase| match phrase.meaning {
            Meaning::Gloss | Meaning::Denotes => opener.or(Some(phrase.meaning)),
            Meaning::Gives | Meaning::MadeOf if opener == Some(Meaning::Denotes) => None,
            meaning if meaning.starts_line() || meaning == Meaning::Resumes => None,
            _ => opener,
        });
        opener.is_some()
    }

    pub fn explains(&self) -> bool {
        [Meaning::Gloss, Meaning::Denotes, Meaning::Explains]
            .into_iter()
            .any(|meaning| self.has(meaning))
    }
}
