//! How every puzzle reads an input that a person wrote.

use proptest::prelude::*;

use super::any_case;
use crate::problem::Problem;
use crate::puzzles::{PUZZLES, find};

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    let rows = "........\n".repeat(7);
    let board = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
    let pieces = "0 0 0 0\n1 1 1\n1 2 1\n1 3 1\n";
    for (problem, text, message) in [
        (
            "maze",
            format!("{rows}\n.......\n"),
            "line 9: found a row of 7 cells, expected 8 cells",
        ),
        (
            "maze",
            format!("..x.....\n{rows}"),
            "line 1: found 'x' in column 3, expected '.' or '#'",
        ),
        (
            "maze",
            rows.clone(),
            "line 8: found the end of the input, expected row 8 of 8",
        ),
        (
            "maze",
            format!("{rows}........\n1"),
            "line 9: found \"1\", expected the end of the input",
        ),
        (
            "17837",
            "13 4".to_owned(),
            "line 1: found \"13\", expected a board size N from 4 to 12",
        ),
        (
            "17837",
            format!("{board}0 3 0 0"),
            "line 5: found \"3\", expected a colour from 0 to 2",
        ),
        (
            "17837",
            format!("{board}0 0 0"),
            "line 5: found 3 values (\"0 0 0\"), expected a row of 4 colours",
        ),
        (
            "17780",
            format!("{board}{pieces}1 5 1"),
            "line 9: found \"5\", expected a column from 1 to 4",
        ),
        (
            "17780",
            format!("{board}{pieces}1 1 2"),
            "line 9: found a second piece on (1,1), expected every piece on a cell of its own",
        ),
    ] {
        assert_eq!(
            find(problem)
                .unwrap()
                .inputs
                .read_legal(&text)
                .unwrap_err()
                .to_string(),
            message
        );
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::config())]

    #[test]
    fn spacing_never_changes_a_case(
        (which, input) in any_case(),
        pad in "[ \t\u{a0}]{0,3}",
        gap in "[ \t\u{a0}]{1,3}",
        blank in "\n{0,2}",
    ) {
        let messy = input.replace(' ', &gap).replace('\n', &format!("{pad}\n{blank}{pad}"));
        let problem: &Problem = &PUZZLES[which].problem;
        prop_assert_eq!(problem.inputs.read_legal(&format!("{blank}{pad}{}", messy.trim_end())).unwrap(), input);
    }

    #[test]
    fn a_damaged_case_is_refused_or_is_another_legal_case(
        (which, input) in any_case(),
        at: proptest::sample::Index,
        cut in 0..3_usize,
        junk in "[-0-9.# \nx벽]{0,3}",
    ) {
        let at = at.index(input.len() - cut);
        let text = format!("{}{junk}{}", &input[..at], &input[at + cut..]);
        let problem = &PUZZLES[which].problem;
        match problem.inputs.read(&text) {
            Ok(reading) => prop_assert_eq!(
                problem.oracle.answer(&reading.input).unwrap(),
                problem.oracle.answer(&text).unwrap()
            ),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
