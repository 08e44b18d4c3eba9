//! One spelling for each symbol, whether it came as a TeX command, as Unicode or as ASCII.

use std::iter::Peekable;
use std::str::Chars;

use super::is_among;
use crate::base::text::pattern;

/// Each symbol, and the commands that stand for it.
#[rustfmt::skip]
const COMMANDS: [(&str, &str); 22] = [
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("≠", "ne neq"),
    ("<", "lt"),
    (">", "gt"),
    ("*", "times cdot ast"),
    ("/", "over div"),
    (" % ", "bmod mod"),
    ("…", "dots ldots cdots vdots ddots dotsc dotsb"),
    ("|", "vert lvert rvert mid"),
    ("{", "lbrace"),
    ("}", "rbrace"),
    ("(", "lfloor"),
    (")", "rfloor"),
    ("∈", "in"),
    ("⇒", "Rightarrow implies Longrightarrow"),
    ("", "dagger ddagger"),
    ("∑", "sum"),
    (" min", "min"),
    (" max", "max"),
    (" ", "quad qquad enspace space newline noindent par"),
    ("", "left right big Big bigl bigr displaystyle limits rm it bf tt em small"),
];
const STYLES: &str = "mathrm text textrm mathit textit textbf mathbf emph operatorname bm \
                      boldsymbol underline mbox mathsf textsf mathcal";
const LITERALS: &str = "texttt mathtt t";
const INVISIBLE: &str = "hspace vspace color textcolor phantom label";
const LETTERS: &str = "ell alpha beta gamma delta lambda mu sigma theta epsilon varepsilon tau";

/// Each symbol, and the characters that stand for it.
const CHARACTERS: [(&str, &str); 14] = [
    ("≤", "≦⩽"),
    ("≥", "≧⩾"),
    ("<", "＜"),
    ("*", "×·⋅∗∙"),
    ("-", "−–‐‑"),
    ("…", "⋯⋮︙⋱‥"),
    ("|", "∣"),
    ("(", "⌊"),
    (")", "⌋"),
    ("'", "‘’′"),
    ("\"", "“”«»"),
    (",", "，"),
    ("l", "ℓ"),
    ("", "\u{200b}\u{2061}\u{2062}\u{2066}\u{2069}\u{feff}"),
];

const SPELLINGS: [(&str, &str); 12] = [
    ("$$$", "$"),
    ("$$", "$"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("\u{338}=", "≠"),
    ("=\u{338}", "≠"),
    (r"\not=", "≠"),
    ("{,}", ","),
    ("---", "—"),
    (" -- ", " — "),
    ("**", ""),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub(crate) fn plain_symbols(text: &str) -> String {
    let respell = |text: String, (from, to): &(&str, &str)| text.replace(from, to);
    let text = SPELLINGS.iter().fold(text.to_owned(), respell);
    let text = pattern("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&text, "^{$0}");
    let mut reader = Reader {
        rest: text.chars().peekable(),
        is_in_formula: false,
    };
    let text = reader.group(0);
    let text = pattern(r"\.([ \n]?\.){2,}|\.\.|\*\*\*").replace_all(
        &text,
        |found: &regex_lite::Captures<'_>| {
            let start = found.get(0).map_or(0, |dots| dots.start());
            let is_literal = text[..start].ends_with(['`', '#']);
            if is_literal {
                found[0].to_owned()
            } else {
                "…".to_owned()
            }
        },
    );
    let text =
        pattern(r"([≤<] ?)\(?([A-Za-z]) ?\$?의 길이\)?( ?\$?[≤<])").replace_all(&text, "$1|$2|$3");
    // `a_{ij}` has two subscripts. `A_{2N}` has one, unless the statement also has `A_{11}`.
    let row = if text.contains("_{11}") {
        r"\w"
    } else {
        "[ij]"
    };
    let pairs = pattern(&format!(r"_\{{({row})([A-Za-z0-9][}}_])"));
    pairs.replace_all(&text, "_{$1,$2").into_owned()
}

/// A letter of Unicode's mathematical alphabets, as the plain one.
pub(super) fn plain_letter(letter: char) -> char {
    match u32::from(letter) {
        code @ 0x1d400..=0x1d6a3 => match ((code - 0x1d400) % 52) as u8 {
            place @ ..26 => char::from(b'A' + place),
            place => char::from(b'a' + place - 26),
        },
        0x210e => 'h',
        _ => letter,
    }
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    is_in_formula: bool,
}

impl Reader<'_> {
    const DEEPEST: usize = 16;

    /// Reads up to the brace that closes a group, or at depth 0 to the end.
    fn group(&mut self, depth: usize) -> String {
        let mut text = String::new();
        while let Some(letter) = self.rest.next() {
            match letter {
                '}' if depth > 0 => break,
                '{' if depth < Self::DEEPEST => {
                    let keeps_braces = text.trim_end().ends_with(['_', '^']) || !self.is_in_formula;
                    let inner = self.group(depth + 1);
                    text += &if keeps_braces {
                        format!("{{{inner}}}")
                    } else {
                        inner
                    };
                }
                '`' => {
                    let in_literal = |next: &char| !matches!(next, '`' | '\n');
                    let literal: String =
                        std::iter::from_fn(|| self.rest.next_if(in_literal)).collect();
                    self.rest.next_if_eq(&'`');
                    text += &format!("`{literal}`");
                }
                '\\' => text += &self.command(depth),
                '$' => text.push(self.dollar()),
                '~' if self.is_in_formula => text.push(' '),
                '\n' => text.push('\n'),
                _ if letter.is_whitespace() => text.push(' '),
                _ if letter.is_ascii() => text.push(letter),
                _ => match CHARACTERS.iter().find(|(_, from)| from.contains(letter)) {
                    Some((symbol, _)) => text += symbol,
                    None => match SUPERSCRIPTS.chars().position(|digit| digit == letter) {
                        Some(digit) => text += &digit.to_string(),
                        None => text.push(plain_letter(letter)),
                    },
                },
            }
        }
        text
    }

    fn dollar(&mut self) -> char {
        self.is_in_formula = !self.is_in_formula;
        '$'
    }

    fn argument(&mut self, depth: usize) -> String {
        while self.rest.next_if_eq(&' ').is_some() {}
        match self.rest.next() {
            Some('{') if depth < Self::DEEPEST => self.group(depth + 1),
            letter => String::from_iter(letter),
        }
    }

    fn command(&mut self, depth: usize) -> String {
        let name: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphabetic)).collect();
        if let Some((symbol, _)) = COMMANDS.iter().find(|(_, names)| is_among(names, &name)) {
            return (*symbol).to_owned();
        }
        match name.as_str() {
            "" => match self.rest.next() {
                Some('(' | ')' | '[' | ']') => self.dollar().into(),
                Some(',' | ';' | ':' | '\\') => " ".into(),
                Some('!' | '$') => String::new(),
                letter => String::from_iter(letter),
            },
            "frac" | "dfrac" | "tfrac" => {
                format!("(({})/({}))", self.argument(depth), self.argument(depth))
            }
            _ if is_among(STYLES, &name) => self.argument(depth),
            _ if is_among(LITERALS, &name) => format!("`{}`", self.argument(depth)),
            _ if is_among(INVISIBLE, &name) => {
                self.argument(depth);
                " ".into()
            }
            _ if is_among(LETTERS, &name) => name,
            _ => format!("\\{name} "),
        }
    }
}
