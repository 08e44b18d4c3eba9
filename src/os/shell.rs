//! Commands for the user to paste, quoted for the shell that they have.

use super::platform;
use crate::base::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Posix,
    PowerShell,
    CommandPrompt,
}

impl Dialect {
    /// Git Bash and similar shells set `SHELL`, and only the command prompt sets `PROMPT`.
    fn of_user() -> Self {
        let is_set = |name| std::env::var_os(name).is_some();
        if !platform::IS_WINDOWS || is_set("SHELL") {
            Self::Posix
        } else if is_set("PROMPT") {
            Self::CommandPrompt
        } else {
            Self::PowerShell
        }
    }

    fn quote(self, word: &str) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || r"-_./\:+".contains(letter);
        match self {
            Self::Posix => shell_words::quote(word).into_owned(),
            // PowerShell cuts a word such as `-std=c++2.0` at the dot.
            _ if !word.is_empty()
                && word.chars().all(is_plain)
                && !(word.starts_with('-') && word.contains('.')) =>
            {
                word.to_owned()
            }
            Self::PowerShell => {
                // PowerShell also takes curly quotes for quotes. Each kind is escaped by doubling.
                let quotes = pattern("['\u{2018}-\u{201b}]");
                format!("'{}'", quotes.replace_all(word, "$0$0"))
            }
            // The command prompt expands `%NAME%` even within quotes, and a backslash before a
            // quote would escape that quote.
            Self::CommandPrompt => {
                let quoted = |piece: &str| {
                    let backslashes = &piece[piece.trim_end_matches('\\').len()..];
                    format!("\"{piece}{backslashes}\"")
                };
                let between_quotes =
                    |part: &str| Vec::from_iter(part.split('"').map(quoted)).join(r#"\^""#);
                Vec::from_iter(word.split('%').map(between_quotes)).join("^%")
            }
        }
    }
}

pub(crate) fn command_line<Word: AsRef<str>>(words: impl IntoIterator<Item = Word>) -> String {
    let shell = Dialect::of_user();
    Vec::from_iter(words.into_iter().map(|word| shell.quote(word.as_ref()))).join(" ")
}

/// A command that copies a file, and asks before it overwrites one.
pub(crate) fn copy_command(from: &str, to: &str) -> String {
    let copy = match Dialect::of_user() {
        Dialect::Posix => "cp -i",
        Dialect::PowerShell => "Copy-Item -Confirm",
        Dialect::CommandPrompt => "copy /-Y",
    };
    format!("{copy} {}", command_line([from, to]))
}

#[cfg(test)]
mod tests {
    use super::Dialect::{CommandPrompt, PowerShell};

    #[test]
    fn a_word_stays_one_word_of_text() {
        for (word, in_powershell, in_command_prompt) in [
            (r"C:\풀이\a.py", r"C:\풀이\a.py", r"C:\풀이\a.py"),
            ("it's $x & y", "'it''s $x & y'", r#""it's $x & y""#),
            (r"my files\", r"'my files\'", r#""my files\\""#),
            ("%PATH%", "'%PATH%'", r#"""^%"PATH"^%"""#),
            (r#"a"&b"#, r#"'a"&b'"#, r#""a"\^""&b""#),
        ] {
            assert_eq!(PowerShell.quote(word), in_powershell);
            assert_eq!(CommandPrompt.quote(word), in_command_prompt);
        }
    }
}
