//! A checktestdata script as a tree.

use crate::base::text::pattern;

const DEEPEST_NESTING: usize = 100;

/// From the loosest to the tightest. `!` and `-` are also signs in front of one operand.
const OPERATORS: [&[&str]; 7] = [
    &["="],
    &["&&", "||"],
    &["!"],
    &["<", ">", "<=", ">=", "==", "!="],
    &["+", "-"],
    &["*", "/", "%"],
    &["^"],
];

/// A number, a quoted text, a name with its indices, or a function or an operator with its operands.
pub(super) struct Term<'a> {
    pub head: &'a str,
    pub parts: Vec<Term<'a>>,
}

pub(super) struct Command<'a> {
    pub term: Term<'a>,
    pub line: usize,
    /// As it is written, without its body.
    pub text: &'a str,
    pub body: Vec<Command<'a>>,
    pub otherwise: Vec<Command<'a>>,
}

/// An error is the line at which the script stops making sense.
pub(super) fn parse(source: &str) -> Result<Vec<Command<'_>>, usize> {
    let token = pattern(
        r#"(?s)#[^\n]*|"(?:[^"\\]|\\.)*"|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|[A-Z]+|[a-z][a-z0-9]*|&&|\|\||[<>=!]=|\S"#,
    );
    let tokens = token
        .find_iter(source)
        .map(|token| (token.start(), token.as_str()));
    let tokens = tokens
        .filter(|(_, token)| !token.starts_with('#'))
        .collect();
    let mut parser = Parser {
        source,
        tokens,
        next: 0,
    };
    let commands = parser.commands(0).filter(|_| parser.peek().is_empty());
    commands.ok_or_else(|| parser.line())
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<(usize, &'a str)>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |(_, token)| token)
    }

    fn line(&self) -> usize {
        let at = self.tokens.get(self.next).or(self.tokens.last());
        1 + self.source[..at.map_or(0, |(at, _)| *at)]
            .matches('\n')
            .count()
    }

    fn take(&mut self, wanted: &[&str]) -> Option<&'a str> {
        let token = Some(self.peek()).filter(|token| wanted.contains(token))?;
        self.next += 1;
        Some(token)
    }

    fn commands(&mut self, depth: usize) -> Option<Vec<Command<'a>>> {
        let mut commands = Vec::new();
        while !["", "END", "ELSE"].contains(&self.peek()) {
            let (line, start) = (self.line(), self.tokens[self.next].0);
            let term = self.atom(depth)?;
            let (at, last) = self.tokens[self.next - 1];
            let (mut body, mut otherwise) = (Vec::new(), Vec::new());
            if ["REP", "REPI", "WHILE", "WHILEI", "IF"].contains(&term.head) {
                body = self.commands(depth + 10)?;
                if term.head == "IF" && self.take(&["ELSE"]).is_some() {
                    otherwise = self.commands(depth + 10)?;
                }
                self.take(&["END"])?;
            }
            let text = &self.source[start..at + last.len()];
            commands.push(Command {
                term,
                line,
                text,
                body,
                otherwise,
            });
        }
        Some(commands)
    }

    fn term(&mut self, level: usize, mut depth: usize) -> Option<Term<'a>> {
        let operators = OPERATORS.get(level).filter(|_| depth < DEEPEST_NESTING);
        let Some(&operators) = operators else {
            return self.atom(depth);
        };
        let sign = if operators == ["^"] { "-" } else { "!" };
        if (operators == ["!"] || operators == ["^"])
            && let Some(head) = self.take(&[sign])
        {
            let parts = vec![self.term(level, depth + 1)?];
            return Some(Term { head, parts });
        }
        let mut term = self.term(level + 1, depth)?;
        while let Some(head) = self.take(operators) {
            depth += 1;
            let parts = vec![term, self.term(level + 1, depth)?];
            term = Term { head, parts };
        }
        Some(term)
    }

    fn atom(&mut self, depth: usize) -> Option<Term<'a>> {
        let head = Some(self.peek()).filter(|_| depth < DEEPEST_NESTING)?;
        if self.take(&["("]).is_some() {
            return self
                .term(0, depth + 1)
                .filter(|_| self.take(&[")"]).is_some());
        }
        head.chars()
            .next()
            .filter(|first| first.is_ascii_alphanumeric() || *first == '"')?;
        self.next += 1;
        let mut parts = Vec::new();
        if let Some(opening) = self.take(&["(", "["]) {
            while parts.is_empty() || self.take(&[","]).is_some() {
                parts.push(self.term(0, depth + 1)?);
            }
            self.take(&[if opening == "(" { ")" } else { "]" }])?;
        }
        Some(Term { head, parts })
    }
}

impl Term<'_> {
    /// What a quoted text stands for.
    pub fn text(&self) -> Option<String> {
        let quoted = self.head.strip_prefix('"')?.strip_suffix('"')?;
        let escape = pattern(r#"\\([0-7]{1,3}|[ntrb"\\\n])"#);
        let plain =
            escape.replace_all(quoted, |found: &regex_lite::Captures<'_>| match &found[1] {
                "\n" => String::new(),
                "n" => "\n".to_owned(),
                sign @ ("\"" | "\\") => sign.to_owned(),
                // No description has the other control characters, so it does not matter which it is.
                code => char::from(u8::from_str_radix(code, 8).unwrap_or(b'\t')).to_string(),
            });
        Some(plain.into_owned())
    }
}

impl Command<'_> {
    /// Whether it or a command in it is one of these.
    pub fn has(&self, heads: &[&str]) -> bool {
        let mut inner = self.body.iter().chain(&self.otherwise);
        let is_separator = |part: &Term<'_>| heads.contains(&part.head);
        heads.contains(&self.term.head)
            || self.term.parts.iter().any(is_separator)
            || inner.any(|command| command.has(heads))
    }

    /// Where it stores the value that it reads.
    pub fn target(&self) -> Option<&Term<'_>> {
        self.term.parts.get(match self.term.head {
            "REGEX" => 1,
            "INT" | "FLOAT" => 2,
            "FLOATP" => 4,
            _ => return None,
        })
    }

    /// The names that it or a command in it sets or reads into.
    pub fn set_names(&self) -> Vec<&str> {
        let set = self.term.parts.iter().filter(|part| part.head == "=");
        let own = set.map(|part| &part.parts[0]).chain(self.target());
        let inner = self.body.iter().chain(&self.otherwise);
        let inner = inner.flat_map(Command::set_names);
        own.map(|name| name.head).chain(inner).collect()
    }
}
