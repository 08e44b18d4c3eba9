//! Just enough lexing to tell code from comments and string literals.

use std::ops::Range;

use crate::text::pattern;

/// By its usual extension.
pub(super) type Language = &'static str;

pub(super) struct Lexed {
    /// The source, byte for byte as long, with comments and the insides of literals blanked out.
    pub code: String,
    /// The insides of the literals.
    pub literals: Vec<Range<usize>>,
}

pub(super) fn lex(source: &str, language: Language) -> Lexed {
    let is_python = language == "py";
    let mut lexed = Lexed {
        code: String::with_capacity(source.len()),
        literals: Vec::new(),
    };
    while let Some(next) = source[lexed.code.len()..].chars().next() {
        let start = lexed.code.len();
        let rest = &source[start..];
        if rest.starts_with(if is_python { "#" } else { "//" }) {
            lexed.blank(&rest[..rest.find('\n').unwrap_or(rest.len())]);
        } else if !is_python && rest.starts_with("/*") {
            lexed.blank(&rest[..rest[2..].find("*/").map_or(rest.len(), |end| end + 4)]);
        } else if let Some((quote, inside)) = literal(rest, language) {
            lexed.code += quote;
            lexed
                .literals
                .push(start + quote.len()..start + quote.len() + inside.len());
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
        self.code.extend(
            text.bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
        );
    }
}

/// The quote and the inside of a literal at the start of `text`. A quote that is not closed in
/// time is something else: a lifetime, a digit separator or part of a regular expression.
fn literal(text: &str, language: Language) -> Option<(&'static str, &str)> {
    let quotes: &[&'static str] = match language {
        "py" => &["\"\"\"", "'''", "\"", "'"],
        "js" => &["`", "\"", "'"],
        "java" => &["\"\"\"", "\"", "'"],
        _ => &["\"", "'"],
    };
    let quote = *quotes.iter().find(|quote| text.starts_with(**quote))?;
    let is_character = quote == "'" && !matches!(language, "py" | "js");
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

/// Why a program must not run warm: what it leaves behind would outlast its case.
pub(super) fn obstacle(
    source: &str,
    language: Language,
    writes_files: bool,
) -> Option<&'static str> {
    let lexed = lex(source, language);
    let code = &lexed.code;
    let spawns = pattern(
        r"\b(v?fork|[pP]open|posix_spawnp?|daemon|spawn[lv]p?e?)\s*\(|\b(subprocess|multiprocessing|ProcessBuilder)\b|getRuntime\s*\(\s*\)\s*\.\s*exec",
    );
    let harmless_shell = pattern(r#"^system\s*\(\s*["'](?i:pause|cls|clear)[^"'&]*["']"#);
    let shells_out = pattern(r"\bsystem\s*\(").find_iter(code).any(|call| {
        !lexed.is_conditional(call.start()) && !harmless_shell.is_match(&source[call.start()..])
    });
    if spawns.is_match(code)
        || shells_out
        || pattern("child_process|worker_threads").is_match(source)
    {
        return Some("it starts other processes");
    }
    writes_files.then_some("it writes files")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_are_blanked_in_place() {
        let source = "f(\"a//b\", '\"'); // \"벽\"\n/* \" */ g<'a>(1'000);";
        let lexed = lex(source, "cpp");
        assert_eq!(
            lexed.code,
            "f(\"    \", ' ');         \n        g<'a>(1'000);"
        );
        assert_eq!(&source[lexed.literals[0].clone()], "a//b");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded::config())]
        #[test]
        fn offsets_always_carry_over(source in "[\"'`/*#\\\\\n a벽]{0,40}") {
            for language in ["cpp", "py", "js", "java"] {
                assert_eq!(lex(&source, language).code.len(), source.len());
            }
        }
    }
}
