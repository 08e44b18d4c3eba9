//! The arguments and results of a function: JSON, or the same as Python prints it or a site shows it.

use std::fmt;

use super::Leniency;

const DEEPEST_NESTING: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Literal {
    /// As it was written, so that no digit is lost.
    Number(String),
    Text(String),
    Boolean(bool),
    List(Vec<Literal>),
}

impl Literal {
    /// The values of a text such as `nums = [1, 2], k = 3`, or of one with a value on each line.
    pub fn all_in(text: &str) -> Option<Vec<Self>> {
        let is_a_separator = |it: char| it.is_whitespace() || it == ',' || it == '|';
        let text = text.trim_start();
        let label = text.strip_prefix("Input:").or(text.strip_prefix("Output:"));
        let (mut rest, mut values) = (label.unwrap_or(text), Vec::new());
        loop {
            rest = rest.trim_start_matches(is_a_separator);
            if rest.is_empty() {
                return Some(values);
            }
            let after_a_name =
                rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
            rest = after_a_name.trim_start().strip_prefix('=').unwrap_or(rest);
            values.push(Self::take(&mut rest, 0)?);
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        <[Self; 1]>::try_from(Self::all_in(text)?)
            .ok()
            .map(|[only]| only)
    }

    /// A case: each value as JSON, on a line of its own.
    pub fn lines(values: &[Self]) -> String {
        values.iter().map(|value| format!("{value}\n")).collect()
    }

    fn take(rest: &mut &str, depth: usize) -> Option<Self> {
        *rest = rest.trim_start();
        match rest.chars().next()? {
            '[' if depth < DEEPEST_NESTING => Self::take_list(rest, depth),
            quote @ ('"' | '\'') => take_text(rest, quote).map(Self::Text),
            _ => {
                let is_in_it = |it: char| it.is_ascii_alphanumeric() || "+-.".contains(it);
                let (word, after) =
                    rest.split_at(rest.find(|it| !is_in_it(it)).unwrap_or(rest.len()));
                *rest = after;
                match word {
                    "true" | "True" => Some(Self::Boolean(true)),
                    "false" | "False" => Some(Self::Boolean(false)),
                    _ => word
                        .parse::<serde_json::Number>()
                        .ok()
                        .map(|_| Self::Number(word.to_owned())),
                }
            }
        }
    }

    fn take_list(rest: &mut &str, depth: usize) -> Option<Self> {
        let mut items = Vec::new();
        *rest = &rest[1..];
        loop {
            if let Some(after) = rest.trim_start().strip_prefix(']') {
                *rest = after;
                return Some(Self::List(items));
            }
            if !items.is_empty() {
                *rest = rest.trim_start().strip_prefix(',')?;
            }
            items.push(Self::take(rest, depth + 1)?);
        }
    }

    /// Whether `output` will do for this answer.
    pub fn equates(&self, output: &Self, leniency: Leniency) -> bool {
        match (self, output) {
            (Self::List(own), Self::List(other)) => {
                own.len() == other.len()
                    && own.iter().zip(other).all(|(a, b)| a.equates(b, leniency))
            }
            (Self::Number(own), Self::Number(other)) => leniency.equates(own, other),
            (Self::Text(own), Self::Text(other)) if leniency.ignores_case => {
                own.to_lowercase() == other.to_lowercase()
            }
            _ => self == output,
        }
    }
}

/// Between single quotes, the escapes are those of JSON and `\'`.
fn take_text(rest: &mut &str, quote: char) -> Option<String> {
    let (mut json, mut characters) = (String::from('"'), rest[1..].chars());
    loop {
        match characters.next()? {
            end if end == quote => break,
            '"' => json += "\\\"",
            '\\' => match characters.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            plain => json.push(plain),
        }
    }
    *rest = characters.as_str();
    serde_json::from_str(&(json + "\"")).ok()
}

impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(digits) => formatter.write_str(digits),
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(formatter),
            Self::Boolean(value) => value.fmt(formatter),
            Self::List(items) => {
                formatter.write_str("[")?;
                for (position, item) in items.iter().enumerate() {
                    write!(formatter, "{}{item}", if position > 0 { "," } else { "" })?;
                }
                formatter.write_str("]")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_type_a_case_gives_the_same_lines() {
        for text in [
            "Input: nums = [[1, -2], []], s = \"a=\\\"b\", on = true",
            "[[1,-2],[]]\r\n'a=\"b'\nTrue\n",
            "| [[1, -2],[]] | \"a=\\u0022b\" | true |",
        ] {
            let lines = Literal::lines(&Literal::all_in(text).unwrap());
            assert_eq!(lines, "[[1,-2],[]]\n\"a=\\\"b\"\ntrue\n");
        }
        for text in [
            "[1,null]",
            "[1 2]",
            "[1",
            "abc",
            "\"a",
            "007",
            &"[".repeat(9999),
        ] {
            assert_eq!(Literal::all_in(text), None, "{text}");
        }
    }
}
