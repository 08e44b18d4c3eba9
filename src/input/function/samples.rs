//! The examples of a statement whose problem is a function.

use crate::base::text::{Literal, pattern};
use crate::input::statement::Sample;
use crate::program::function::Signature;

/// Those after LeetCode's `Input:` and `Output:`, or else the rows of Programmers' table.
pub(crate) fn samples_in(statement: &str, signature: &Signature) -> Vec<Sample> {
    // Marks of emphasis are dropped only around the labels, since a string may hold them too.
    let marks =
        pattern(r"(?m)\*\*(Input|Output|Explanation|Example|Constraints)([^*\n]*)\*\*|^```.*");
    let statement = &marks
        .replace_all(statement, "$1$2")
        .replace('`', "")
        .replace('\u{a0}', " ");
    let sample = |input: &str, answer: Option<Literal>| {
        Some(Sample {
            input: signature.case(input).ok()?,
            answer: answer.map(|answer| format!("{answer}\n")),
        })
    };
    let labelled = pattern(
        r"(?s)Input:?\s*(.*?)\s*Output:?\s*(.*?)\s*(?:Explanation|Example|Constraints|\n\s*\n|$)",
    );
    let examples = labelled.captures_iter(statement);
    let examples = Vec::from_iter(examples.filter_map(|it| sample(&it[1], Literal::parse(&it[2]))));
    if !examples.is_empty() {
        return examples;
    }
    let table = pattern(r"(?s)입출력 ?예\W*?\n(.*?)(?:입출력 ?예|$)").captures(statement);
    let rows = table
        .iter()
        .flat_map(|it| it[1].lines())
        .filter_map(Literal::all_in);
    let in_a_row = |mut values: Vec<Literal>| {
        let answer = values.pop();
        sample(&Literal::lines(&values), answer)
    };
    rows.filter_map(in_a_row).collect()
}
