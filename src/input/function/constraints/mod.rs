//! Reads the list of constraints that LeetCode and Programmers give, a line at a time.

mod english;
mod korean;

use std::collections::{BTreeSet, HashMap};

use regex_lite::Captures;

use super::shape::Argument;
use crate::base::text::pattern;
use crate::input::description::guessed;
use crate::program::function::Type;

const HEADING: &str = r"(?im)^\W*(constraints|제한 ?(사항|조건))\W*$";
const NEXT_HEADING: &str = r"(?im)^\W*(follow.?up|example|입출력|seen this question|accepted)";
/// A sentence of the story with one of these may say more of the input than the list does.
const PROMISE: &str = r"(?i)guarantee|assume|exactly one|\b(unique|distinct|sorted|valid|permutation|tree|connected|binary)\b|보장|중복|정렬된|서로 다른";

/// A name with its indices, and perhaps `.length`.
const TERM: &str = r"[A-Za-z][\w{}]*(?:\[\w+\])*(?:\.(?:length|size)(?:\(\))?)?";

#[derive(Clone, Default)]
pub(super) struct Constraints {
    pub lines: Vec<String>,
    /// The variables that have a bound on that side.
    pub lower: BTreeSet<String>,
    pub upper: BTreeSet<String>,
    /// The words that have a pattern, and those whose pattern is one letter.
    pub spelled: BTreeSet<String>,
    pub single_letters: BTreeSet<String>,
}

impl Constraints {
    pub fn and(mut self, other: Self) -> Self {
        self.lines.extend(other.lines);
        self.lower.extend(other.lower);
        self.upper.extend(other.upper);
        self.spelled.extend(other.spelled);
        self.single_letters.extend(other.single_letters);
        self
    }

    fn line(text: String) -> Self {
        Self {
            lines: vec![text],
            ..Self::default()
        }
    }
}

/// Without the marks of code and emphasis, and with the usual signs.
pub(super) fn plain(statement: &str) -> String {
    let text =
        pattern(r"`|\$|\*\*|\\_").replace_all(
            statement,
            |it: &Captures<'_>| if &it[0] == "\\_" { "_" } else { "" },
        );
    let text = pattern(r"\^\{(\d+)\}").replace_all(&text, "^$1");
    let text = pattern(r"(\d) ?[x×] ?10").replace_all(&text, "$1 * 10");
    let text = pattern(r"  +").replace_all(&text, " ").replace(",}", "},");
    text.replace('≤', "<=")
        .replace('≥', ">=")
        .replace('−', "-")
        .replace('\u{a0}', " ")
}

/// Each line that may restrict the input, with what it says if that is understood.
pub(super) fn read(statement: &str, arguments: &[Argument]) -> Vec<(String, Option<Constraints>)> {
    let (story, list) = pattern(HEADING)
        .find(statement)
        .map_or((statement, ""), |it| {
            (&statement[..it.start()], &statement[it.end()..])
        });
    let until_the_next = |text: &str| {
        pattern(NEXT_HEADING)
            .find(text)
            .map_or(text.len(), |it| it.start())
    };
    let lines = list[..until_the_next(list)].lines();
    let lines = lines.map(|line| {
        pattern(r"^\s*([-*•]\s+)?")
            .replace(line, "")
            .trim_end()
            .trim_end_matches('.')
            .to_owned()
    });
    let lines = Vec::from_iter(lines.filter(|line| line.contains(char::is_alphanumeric)));
    let reader = Reader::new(arguments, &lines, story);
    let mut readings = Vec::from_iter(lines.iter().map(|line| (line.clone(), reader.read(line))));
    let sentences = story[..until_the_next(story)].split_inclusive(['.', '\n']);
    // A link is no sentence, and what is to be returned says nothing of the input.
    let (promise, other) = (pattern(PROMISE), pattern(r"^\s*(Return|- \w+ \w+\s*$)|/"));
    let promises =
        sentences.filter(|sentence| promise.is_match(sentence) && !other.is_match(sentence));
    readings.extend(promises.map(|sentence| (sentence.trim().to_owned(), None)));
    readings
}

struct Reader<'a> {
    arguments: &'a [Argument],
    /// The variable that each of the statement's own letters stands for, as in `n == nums.length`.
    aliases: HashMap<String, String>,
}

impl<'a> Reader<'a> {
    fn new(arguments: &'a [Argument], lines: &[String], story: &str) -> Self {
        let columns = arguments.iter().flat_map(|argument| &argument.columns);
        let mut reader = Self {
            arguments,
            aliases: columns
                .filter_map(|it| Some((it.alias.clone()?, it.name.clone())))
                .collect(),
        };
        let equation = pattern(&format!(r"({TERM}) ?== ?({TERM})\s*(?:$|[=<])"));
        for sides in lines.iter().filter_map(|line| equation.captures(line)) {
            for (letter, term) in [(&sides[1], &sides[2]), (&sides[2], &sides[1])] {
                if let (None, Some(variable)) = (reader.variable(letter), reader.variable(term)) {
                    reader.aliases.insert(letter.to_owned(), variable);
                }
            }
        }
        for told in
            pattern(r"(\w+) of (?:length|size) ([a-z])\b[^ ]?(?: [^x*]|\s*$)").captures_iter(story)
        {
            if let (None, Some(length)) = (
                reader.variable(&told[2]),
                reader.variable(&format!("{}.length", &told[1])),
            ) {
                reader.aliases.insert(told[2].to_owned(), length);
            }
        }
        reader
    }

    fn read(&self, line: &str) -> Option<Constraints> {
        self.chain(line)
            .or_else(|| self.in_english(line))
            .or_else(|| self.in_korean(line))
    }

    fn argument_of(&self, term: &str) -> Option<&Argument> {
        let name = term.split(['[', '.']).next()?;
        self.arguments.iter().find(|argument| argument.name == name)
    }

    /// The description's name for a term. For all places of a row there are several, with commas.
    fn variable(&self, term: &str) -> Option<String> {
        let term = &*match term.split_once("_{i}") {
            Some((list, rest)) if self.argument_of(list).is_some() => format!("{list}[i]{rest}"),
            _ => term.to_owned(),
        };
        let Some(argument) = self.argument_of(term) else {
            return self
                .aliases
                .get(&term.replace(['_', '{', '}'], ""))
                .cloned();
        };
        let indices = Vec::from_iter(
            term.split('[')
                .skip(1)
                .filter_map(|it| it.split(']').next()),
        );
        let is_a_row = argument.columns.len() > 1;
        let depth = argument.sizes.len() + usize::from(is_a_row);
        let names = Vec::from_iter(argument.columns.iter().map(|column| column.name.clone()));
        let place = indices.last().and_then(|index| index.parse::<usize>().ok());
        match (term.contains('.'), argument.sizes.get(indices.len())) {
            (true, Some(size)) => Some(size.name.clone()),
            (true, None) if is_a_row && indices.len() == 1 => Some(names.len().to_string()),
            (true, None) => (argument.item == Type::Text)
                .then(|| format!("len({})", names[place.unwrap_or(0).min(names.len() - 1)])),
            _ if indices.len() != depth || argument.has_words() => None,
            _ => match place {
                Some(place) => names.get(place).filter(|_| is_a_row).cloned(),
                None => Some(names.join(", ")),
            },
        }
    }

    /// Such as `1 <= k <= nums.length <= 10^5`.
    fn chain(&self, line: &str) -> Option<Constraints> {
        let line = pattern(r"\d{1,3}(,\d{3})+\b")
            .replace_all(line, |it: &Captures<'_>| it[0].replace(',', ""));
        // Copying from a page flattens a power.
        let mended =
            pattern(r"\b(10)([3-9]|1[2-8])\b|\b(2)(31|32|63)\b").replace_all(&line, "$1$3^$2$4");
        let mut is_known = true;
        let plain = pattern(TERM).replace_all(&mended, |it: &Captures<'_>| {
            let variable = self
                .variable(&it[0])
                .or(["min", "max"].contains(&&it[0]).then(|| it[0].to_owned()));
            is_known &= variable.is_some();
            variable.unwrap_or_default()
        });
        let operator = pattern(r"<=|>=|==|!=|<|>|=");
        let signs = Vec::from_iter(operator.find_iter(&plain).map(|it| it.as_str()));
        let sides = Vec::from_iter(operator.split(&plain).map(str::trim));
        if !is_known || signs.is_empty() {
            return None;
        }
        let (mut read, mut text) = (Constraints::default(), sides[0].to_owned());
        for (sign, pair) in signs.into_iter().zip(sides.windows(2)) {
            if pair[0] == pair[1] && sign.starts_with('=') {
                continue;
            }
            text += &format!(" {} {}", sign.replace("==", "="), pair[1]);
            let names =
                |side: &str| Vec::from_iter(side.split(',').map(|name| name.trim().to_owned()));
            for (smaller, larger, signs) in [
                (pair[0], pair[1], ["<", "<="]),
                (pair[1], pair[0], [">", ">="]),
            ] {
                let is_fixed = sign.starts_with('=')
                    && larger.contains(char::is_alphabetic)
                        != smaller.contains(char::is_alphabetic);
                if signs.contains(&sign) || is_fixed {
                    read.upper.extend(names(smaller));
                    read.lower.extend(names(larger));
                } else if sign.starts_with('=') {
                    // Of two that are equal, the later one follows the earlier.
                    let later = [pair[0], pair[1]]
                        .into_iter()
                        .max_by_key(|name| self.order_of(name));
                    read.upper.extend(later.map(str::to_owned));
                    read.lower.extend(later.map(str::to_owned));
                }
            }
        }
        if mended != line {
            text += &guessed("  # a power may have been flattened");
        }
        read.lines.extend((text != sides[0]).then_some(text));
        Some(read)
    }

    /// The sizes come first in a description, and then the values.
    fn order_of(&self, name: &str) -> Option<usize> {
        let sizes = self
            .arguments
            .iter()
            .flat_map(|it| &it.sizes)
            .map(|size| &size.name);
        let values = self
            .arguments
            .iter()
            .flat_map(|it| &it.columns)
            .map(|column| &column.name);
        sizes
            .chain(values)
            .position(|own| name == own || name == format!("len({own})"))
    }
}
