//! `bits/stdc++.h`, which takes most of a program's compile time, and which only GCC has.

use std::collections::HashSet;

pub(super) const PATH: &str = "bits/stdc++.h";

/// A line for each standard header: its name and, unless it is quick to compile, the names that
/// call for it. It lists free functions most carefully, since a program may overload one.
const TABLE: &str = include_str!("standard_headers.txt");

fn rows() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    TABLE.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        Some((words.next()?, words.collect()))
    })
}

fn including(headers: impl Iterator<Item = &'static str>) -> String {
    headers
        .map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"))
        .collect()
}

/// For a compiler that lacks it.
pub(super) fn whole() -> String {
    including(rows().map(|(header, _)| header))
}

/// The part that declares the names in `texts`. If that is too little, the compiler says so.
pub(super) fn part_for(texts: &[String]) -> String {
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: HashSet<&str> = texts
        .iter()
        .flat_map(|text| text.split(is_separator))
        .collect();
    let is_needed =
        |names: &[&str]| names.is_empty() || names.iter().any(|name| words.contains(name));
    including(rows().filter_map(|(header, names)| is_needed(&names).then_some(header)))
}
