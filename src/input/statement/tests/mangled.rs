use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::super::Statement;
use super::forms::ALL;
use crate::base::seeded;

const SCRAPS: &str = "$ \\ { } ( ) _ ^ ` | ≤ = ≠ , . - … 0 105 99999999999999999999999999999999999999999 \
                      n i a_1 \\frac \\sum <sup> </p> <pre> ``` 줄 개의 합 lines distinct tree \u{f0001} \u{200b} é";

fn mangle(text: &str, edits: &[(Index, usize, &str, usize)]) -> String {
    let mut letters = Vec::from_iter(text.chars());
    for (place, removed, scrap, times) in edits {
        let start = place.index(letters.len() + 1);
        letters.splice(
            start..letters.len().min(start + removed),
            scrap.repeat(*times).chars(),
        );
    }
    String::from_iter(letters)
}

proptest! {
    #![proptest_config(seeded::config())]

    #[test]
    fn a_mangled_statement_gives_a_cause_or_a_description_of_its_samples(
        text in select(&ALL[..]),
        edits in prop::collection::vec(
            (any::<Index>(), 0..12_usize, select(Vec::from_iter(SCRAPS.split(' '))), select(&[0_usize, 1, 1, 2, 40][..])),
            1..6,
        ),
    ) {
        let statement = Statement::parse("statement", &mangle(text, &edits)).unwrap();
        let sample = "2\n3 4\n";
        match statement.describe(&[sample.to_owned()]) {
            Ok(description) => prop_assert!(description.check(sample).is_ok()),
            Err(incomplete) => prop_assert!(!incomplete.cause.is_empty() && incomplete.draft.contains("---")),
        }
    }
}
