//! Finds a Baekjoon problem's folder from its number.

use std::path::{Path, PathBuf};

pub(crate) const FETCH_COMMAND: &str =
    "git clone --depth 1 https://github.com/testcase-ac/testcase-ac";

const CLONE: &str = "testcase-ac";
const PROBLEMS_IN_A_CLONE: &str = "testcase/boj";

/// The first problem number in a name. One that a letter follows, as in `1850A`, is another judge's.
pub(crate) fn number_in(name: &str) -> Option<u32> {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let numbers = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_alphabetic()));
    numbers
        .flat_map(str::parse)
        .find(|number| (1000..100_000).contains(number))
}

/// The problem number in the file's name or, failing that, in its folder's.
pub(crate) fn number_of(file: &Path) -> Option<u32> {
    let file = std::path::absolute(file).ok()?;
    file.iter()
        .rev()
        .take(2)
        .find_map(|name| number_in(&name.to_string_lossy()))
}

/// The problems of a testcase-ac clone that is, or lies in, a folder around `file` or the current one.
pub(crate) fn problems_near(file: &Path) -> Option<PathBuf> {
    let (here, file) = (
        std::env::current_dir().ok()?,
        std::path::absolute(file).ok()?,
    );
    let clones = file
        .ancestors()
        .chain(here.ancestors())
        .flat_map(|above| [above.to_owned(), above.join(CLONE)]);
    let problems = clones
        .map(|clone| clone.join(PROBLEMS_IN_A_CLONE))
        .find(|problems| problems.is_dir())?;
    Some(match problems.strip_prefix(&here) {
        Ok(below) if below != Path::new("") => below.to_owned(),
        _ => problems,
    })
}

/// `problems` is a clone, or any folder on the way down to the numbered ones.
pub(crate) fn folder_in(problems: &Path, number: u32) -> Option<PathBuf> {
    [PROBLEMS_IN_A_CLONE, "boj", ""]
        .into_iter()
        .map(|below| problems.join(below).join(number.to_string()))
        .find(|folder| folder.is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_four_or_five_digits_and_no_letter_after_it() {
        for name in [
            "2805.py",
            "boj2805_v2.cpp",
            "2805번.java",
            "2805. 나무 자르기",
            "BOJ_02805.c",
        ] {
            assert_eq!(number_in(name), Some(2805), "{name}");
        }
        for name in ["1850A.cpp", "abc300.py", "20240101.py", "sol.cpp"] {
            assert_eq!(number_in(name), None, "{name}");
        }
    }
}
