//! Output compared as testcase-ac compares it, which is stricter than token by token.

fn without_last_space(text: &str) -> &str {
    text.trim_end_matches(['\n', '\r', '\t', ' '])
}

/// A line break may stand for a space, or have a space before it, but not both in one output.
pub(super) fn same_output(left: &str, right: &str) -> bool {
    let (left, right) = (without_last_space(left), without_last_space(right));
    let same_after = |old: &str, new: &str| left.replace(old, new) == right.replace(old, new);
    left == right || same_after("\n", " ") || same_after(" \n", "\n")
}

/// With no space at the end of any line, as a checker and an answer file get it.
pub(super) fn cleaned(text: &str) -> String {
    without_last_space(text)
        .split('\n')
        .map(without_last_space)
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_judges_leniencies_apply() {
        for same in ["1 2\n3", "1\n2\n3\n\n", "1 2 \n3 \r\n"] {
            assert!(same_output("1 2\n3\n", same), "{same:?}");
        }
        for different in ["1  2\n3", " 1 2\n3", "1 \n2\n3", "1 2\n\n3", "1 2"] {
            assert!(!same_output("1 2\n3\n", different), "{different:?}");
        }
    }
}
