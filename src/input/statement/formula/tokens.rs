//! Cuts plain text into words, names, numbers and symbols.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::text::pattern;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    /// In lower case.
    Word(String),
    Name(String),
    Number(String),
    /// Text that is quoted or set as code.
    Literal(String),
    Symbol(char),
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub kind: Kind,
    pub is_spaced: bool,
    pub span: Range<usize>,
    /// What the token and its script were taken for, if they seem to have lost their markup.
    pub read_as: Option<String>,
}

/// Words that are prose even in a formula, and that show an `a` before them to be a name.
const SMALL_WORDS: &str = "and or is are of if for all in to th has that which does will must with \
                           contains consists consisting denotes denoting represents";

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\d{1,3}(?:(?:,|,? +|\$ \$)000\b|[, ]\d{3}\b)+|\d+(?:\.\d+)?(?:e\d+\b)?)")
});
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(?:["']?`([^`\n]*)`["']?|"([^"\n]{1,40})"|'([^\n]|[^'\s]{1,20})')"#)
});
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:i\. ?e\.|e\. ?g\.|[A-Za-z]{2,}(?:['-][A-Za-z]+)+|[A-Za-z]+\d*)")
});

/// In pasted text, `105` is taken for `10^5`.
pub(crate) fn tokens(text: &str, is_pasted: bool) -> Vec<Token> {
    let compared = pattern(r"[≤<] ?([A-Za-z]{2,8}) ?[≤<]");
    let compared = compared
        .captures_iter(text)
        .filter_map(|found| found.get(1));
    let mut lexer = Lexer {
        text,
        is_pasted,
        long_names: compared.map(|name| name.as_str()).collect(),
        tokens: Vec::new(),
        at: 0,
        is_spaced: true,
        is_in_formula: false,
    };
    while let Some(letter) = text[lexer.at..].chars().next() {
        lexer.step(letter);
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    is_pasted: bool,
    long_names: HashSet<&'a str>,
    tokens: Vec<Token>,
    at: usize,
    is_spaced: bool,
    is_in_formula: bool,
}

impl Lexer<'_> {
    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token {
            kind,
            is_spaced: std::mem::take(&mut self.is_spaced),
            span: self.at..self.at + length,
            read_as: None,
        });
        self.at += length;
    }

    fn step(&mut self, letter: char) {
        let rest = &self.text[self.at..];
        let follows_name = !self.is_spaced && matches!(self.last(0), Some(Kind::Name(_)));
        let quoted = || {
            QUOTED
                .captures(rest)
                .filter(|_| !follows_name || letter == '`')
        };
        match letter {
            ' ' | '$' => {
                self.is_spaced |= letter == ' ';
                self.is_in_formula ^= letter == '$';
                self.at += 1;
            }
            '\n' => {
                self.is_in_formula &= !rest.starts_with("\n\n");
                self.push(Kind::Symbol('\n'), 1);
                self.is_spaced = true;
            }
            '_' | '^' => self.script(letter, &rest[1..]),
            '0'..='9' => self.number(rest),
            'a'..='z' | 'A'..='Z' => self.word(rest),
            _ if letter.is_alphabetic() => {
                let is_foreign = |letter: char| letter.is_alphabetic() && !letter.is_ascii();
                let length = rest
                    .find(|letter| !is_foreign(letter))
                    .unwrap_or(rest.len());
                self.push(Kind::Word(rest[..length].to_owned()), length);
            }
            _ => match "\"'`".contains(letter).then(quoted).flatten() {
                Some(found) => {
                    let inner = found.iter().skip(1).flatten().map(|inner| inner.as_str());
                    self.push(Kind::Literal(inner.collect()), found[0].len());
                }
                None => self.push(Kind::Symbol(letter), letter.len_utf8()),
            },
        }
    }

    fn last(&self, back: usize) -> Option<&Kind> {
        self.tokens.iter().rev().nth(back).map(|token| &token.kind)
    }

    /// Gives a script its braces, if it has none.
    fn script(&mut self, mark: char, after: &str) {
        let blanks = after.len() - after.trim_start_matches(' ').len();
        let after = &after[blanks..];
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let is_letter = after.starts_with(|letter: char| letter.is_ascii_alphabetic());
        self.push(Kind::Symbol(mark), 1 + blanks);
        if digits > 0 || is_letter {
            self.push_braced(&after[..digits.max(1)]);
        }
    }

    fn push_braced(&mut self, script: &str) {
        self.push(Kind::Symbol('{'), 0);
        let mut rest = script;
        while let Some(letter) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (text, after) = rest.split_at(digits.max(1));
            let kind = match letter {
                '0'..='9' => Kind::Number(text.to_owned()),
                'a'..='z' | 'A'..='Z' => Kind::Name(text.to_owned()),
                _ => Kind::Symbol(letter),
            };
            self.push(kind, text.len());
            if rest.starts_with("ij") {
                self.push(Kind::Symbol(','), 0);
            }
            rest = after;
        }
        self.push(Kind::Symbol('}'), 0);
    }

    /// Reads `flat` as a base of `base_length` bytes with a script.
    fn push_unflattened(&mut self, base: Kind, flat: &str, base_length: usize, is_doubtful: bool) {
        let mark = if matches!(base, Kind::Name(_)) {
            '_'
        } else {
            '^'
        };
        let (start, script) = flat.split_at(base_length);
        self.push(base, base_length);
        if let Some(token) = self.tokens.last_mut().filter(|_| is_doubtful) {
            token.read_as = Some(match mark {
                '^' => format!("{start}^{script}"),
                _ => format!("{start}_{{{script}}}"),
            });
        }
        self.push(Kind::Symbol(mark), 0);
        self.push_braced(script);
    }

    fn number(&mut self, rest: &str) {
        let written = NUMBER.find(rest).map_or(&rest[..1], |found| found.as_str());
        let after = &rest[written.len()..];
        let base = match written.parse::<u32>() {
            _ if !self.is_pasted || self.is_in_formula || after.starts_with('^') => None,
            Ok(102..=109 | 1010..=1018) => Some("10"),
            Ok(210..=239 | 260..=264) => Some("2"),
            _ => None,
        };
        if let Some(base) = base.filter(|base| written.starts_with(base)) {
            return self.push_unflattened(Kind::Number(base.into()), written, base.len(), true);
        }
        let mut digits = written.replace([',', ' ', '$'], "");
        let units = [("천만", 7), ("백만", 6), ("만", 4), ("억", 8), ("천", 3)];
        let is_unit = |(unit, _): &(&str, usize)| {
            after.starts_with(unit) && !after.starts_with("만큼") && digits != "0"
        };
        let (unit, zeros) = units.into_iter().find(is_unit).unwrap_or(("", 0));
        digits += &"0".repeat(zeros);
        self.push(Kind::Number(digits), written.len() + unit.len());
    }

    fn word(&mut self, rest: &str) {
        static FLAT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^[A-Za-z](?:(?:[ij1-9],[ij1-9]|[ij1-9],[nmNMHW]|i?j|i|\d\d?)([+-]1)?|(?:\d?[nmkqNMKQ])(?:[+-]1)?)\b",
            )
        });
        let word = WORD.find(rest).map_or(&rest[..1], |found| found.as_str());
        let after = &rest[word.len()..];
        let is_small = |word: &str| SMALL_WORDS.split_whitespace().any(|small| small == word);
        let follows_dots = (0..2).any(|back| self.last(back) == Some(&Kind::Symbol('…')));
        let is_in_script = self.last(0) == Some(&Kind::Symbol('{'));
        let is_flat = !is_in_script
            && !after.starts_with('_')
            && (word[1..].starts_with(|next: char| "ij".contains(next) || next.is_ascii_digit())
                || follows_dots && !is_small(word));
        if let Some(flat) = is_flat.then(|| FLAT.captures(rest)).flatten() {
            let base = Kind::Name(word[..1].to_owned());
            return self.push_unflattened(base, &flat[0], 1, flat.get(1).is_some());
        }
        let next_word = after.strip_prefix(' ').and_then(|after| WORD.find(after));
        let is_article = ["a", "A", "I"].contains(&word)
            && next_word.is_some_and(|next| next.len() > 2 && !is_small(next.as_str()));
        let is_name = match word.len() {
            _ if is_small(word) || word.contains(['-', '.']) => false,
            _ if self.is_in_formula || after.starts_with('_') => true,
            1 => !is_article,
            ..=3 if word.ends_with(|digit: char| digit.is_ascii_digit()) => true,
            _ => self.long_names.contains(word),
        };
        match is_name {
            true if after.starts_with('\'') && self.is_in_formula => {
                self.push(Kind::Name(format!("{word}p")), word.len() + 1);
            }
            true => self.push(Kind::Name(word.to_owned()), word.len()),
            false => self.push(
                Kind::Word(word.to_lowercase().replace(['.', ' '], "")),
                word.len(),
            ),
        }
    }
}
