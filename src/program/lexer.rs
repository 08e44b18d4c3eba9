//! Just enough lexing to tell code from comments and string literals.

use std::ops::Range;

use super::language::Language;

pub(super) struct Lexed {
    /// The source, byte for byte as long, with comments and the insides of literals blanked out.
    pub code: String,
    /// The insides of the literals.
    pub literals: Vec<Range<usize>>,
}

pub(super) fn lex(source: &str, language: Language) -> Lexed {
    let is_python = language == Language::Python;
    let mut lexed = Lexed { code: String::with_capacity(source.len()), literals: Vec::new() };
    while let Some(next) = source[lexed.code.len()..].chars().next() {
        let start = lexed.code.len();
        let rest = &source[start..];
        if rest.starts_with(if is_python { "#" } else { "//" }) {
            lexed.blank(&rest[..rest.find('\n').unwrap_or(rest.len())]);
        } else if !is_python && rest.starts_with("/*") {
            lexed.blank(&rest[..rest[2..].find("*/").map_or(rest.len(), |end| end + 4)]);
        } else if let Some((quote, inside)) = literal(rest, language) {
            lexed.code += quote;
            lexed.literals.push(start + quote.len()..start + quote.len() + inside.len());
            lexed.blank(inside);
            lexed.code += quote;
        } else {
            lexed.code.push(next);
        }
    }
    lexed
}

impl Lexed {
    /// Whether the code at this offset is under an `#if` of the C preprocessor.
    pub fn is_conditional(&self, at: usize) -> bool {
        let count = |directive: &str| pattern(directive).find_iter(&self.code[..at]).count();
        count(r"#\s*if") > count(r"#\s*endif")
    }

    fn blank(&mut self, text: &str) {
        self.code.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
}

/// The quote and the inside of a literal at the start of `text`. A quote that is not closed in
/// time is something else: a lifetime, a digit separator or part of a regular expression.
fn literal(text: &str, language: Language) -> Option<(&'static str, &str)> {
    let quotes: &[&'static str] = match language {
        Language::Python => &["\"\"\"", "'''", "\"", "'"],
        Language::JavaScript => &["`", "\"", "'"],
        Language::Java => &["\"\"\"", "\"", "'"],
        _ => &["\"", "'"],
    };
    let quote = *quotes.iter().find(|quote| text.starts_with(**quote))?;
    let is_character = quote == "'" && !matches!(language, Language::Python | Language::JavaScript);
    let inside = &text[quote.len()..];
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        if inside[at..].starts_with(quote) {
            return Some((quote, &inside[..at]));
        }
        let is_too_long = is_character && at > 0 && !inside.starts_with('\\');
        if is_too_long || character == '\n' && matches!(quote, "\"" | "'") {
            return None;
        }
        if character == '\\' {
            characters.next();
        }
    }
    None
}

/// Compiles a pattern that is written in this crate.
pub(super) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the crate's own patterns are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_are_blanked_in_place() {
        let source = "f(\"a//b\", '\"'); // \"벽\"\n/* \" */ g<'a>(1'000);";
        let lexed = lex(source, Language::Cpp);
        assert_eq!(lexed.code, "f(\"    \", ' ');         \n        g<'a>(1'000);");
        assert_eq!(&source[lexed.literals[0].clone()], "a//b");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded::config())]
        #[test]
        fn offsets_always_carry_over(source in "[\"'`/*#\\\\\n a벽]{0,40}") {
            for language in [Language::Cpp, Language::Python, Language::JavaScript, Language::Java] {
                assert_eq!(lex(&source, language).code.len(), source.len());
            }
        }
    }
}
