//! Legal and distinct names, made from a validator's own.

use crate::base::text::pattern;

/// The words that mean something else in a description.
const RESERVED: &str = "i j times until end one of if and or for all min max abs len sum count mod \
    distinct sorted permutation simple connected tree decimals";

/// Drops subscripts, as of `a_i` or `a[i][j]`, and adds a number if the name is taken.
pub(super) fn distinct_name(own: &str, otherwise: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let own = own.split(['[', '(']).next().unwrap_or_default();
    let (part, subscript) = (pattern("[A-Za-z0-9]+"), pattern("^[ijk]{1,2}$"));
    let parts = part.find_iter(own).map(|part| part.as_str()).enumerate();
    let parts = parts.filter(|(index, part)| *index == 0 || !subscript.is_match(part));
    let parts: Vec<&str> = parts.map(|(_, part)| part).take(4).collect();
    // A short part after an underscore would be read as a subscript.
    let mut stem = parts.join(if parts.iter().skip(1).all(|part| part.len() > 2) {
        "_"
    } else {
        ""
    });
    if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
        stem = otherwise.to_owned();
    }
    stem.truncate(32);
    let is_free = |name: &String| !is_taken(name) && !RESERVED.split(' ').any(|word| word == name);
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = std::iter::once(stem.clone()).chain(numbered);
    names.find(is_free).unwrap_or_default()
}
