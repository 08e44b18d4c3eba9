use super::*;
use crate::input::description::edit::{self, Change, Edit, Part};

fn mutant(description: &Description, mutation: Mutation<'_>, seed: u64) -> Option<String> {
    let dictionary = Dictionary::of(["'ab'"]);
    description.mutate(mutation, &mut Swarm::new(seed, Scale::Small, &dictionary))
}

fn of(parent: &str) -> Mutation<'_> {
    Mutation {
        parent,
        donor: parent,
        compared: None,
        gauge: None,
        should_grow: false,
    }
}

#[test]
fn every_description_has_mutants_and_accepts_them_all_over_many_generations() {
    for text in TEXTS.iter() {
        let description = described(text);
        // An empty list has nothing to edit.
        let fresh = |from: u64| {
            let inputs = (from..from + 5).filter_map(|seed| made(&description, seed, Scale::Small));
            inputs.max_by_key(String::len)
        };
        let (mut parent, donor, mut mutants) = (fresh(0).unwrap(), fresh(99).unwrap(), 0);
        for seed in 0..150 {
            let extreme = [i64::MIN, i64::MAX, 0, 97].map(i128::from);
            let length = |input: &str| Some(input.len() as i128 * i128::from(i64::MAX));
            let mutation = Mutation {
                donor: &donor,
                compared: (seed % 2 == 0).then_some([extreme[seed / 2 % 4], extreme[seed / 8 % 4]]),
                gauge: (seed % 30 == 0).then_some(&length),
                should_grow: seed % 25 == 1,
                ..of(&parent)
            };
            if let Some(input) = mutant(&description, mutation, seed as u64) {
                assert!(description.check(&input).is_ok(), "{text}\n{input}");
                mutants += 1;
                if (donor.len() / 2..3000).contains(&input.len()) {
                    parent = input;
                }
            }
        }
        assert!(mutants >= 10, "only {mutants} mutants of\n{text}");
    }
}

/// The input after the first size has had its second and third items repeated.
fn repeated(text: &str, input: &str, shift: i128) -> String {
    let description = described(text);
    let part = Part::Run { start: 1, items: 2 };
    let edits = [Edit {
        variable: 0,
        values: 0..1,
        change: Change::Repeat { part, shift },
    }];
    let edited = edit::apply(&description.model, input, &[], &edits).unwrap();
    description.check(&edited).unwrap();
    edited
}

#[test]
fn a_repeated_part_takes_along_all_that_its_size_counts_and_names() {
    let list = "n\na[n]\n---\n1 <= n <= 9\n0 <= a <= 99";
    assert_eq!(repeated(list, "4\n1 2 3 4\n", 10), "6\n1 2 3 12 13 4\n");
    let square = "n\nn times: row\n---\n1 <= n <= 4\nrow ~ [a-z]{n}";
    assert_eq!(
        repeated(square, "3\nabc\ndef\nghi\n", 0),
        "4\nabbc\ndeef\ndeef\nghhi\n"
    );
    assert_eq!(
        repeated(TREE, "4\n4 2 1 3\n1 2\n2 3\n3 4\n", 0),
        "6\n6 2 1 3 4 5\n1 2\n2 3\n3 6\n1 4\n4 5\n"
    );
    assert_eq!(repeated(PARENTS, "4\n1 2 3\n", 0), "6\n1 2 1 4 3\n");
}

#[test]
fn a_gauge_leads_to_the_exact_value_of_a_sum_a_product_or_a_sum_of_squares() {
    let description = described("a b c\n---\n1 <= a, b, c <= 10^5");
    let formulas: [fn(i128, i128, i128) -> i128; 3] = [
        |a, b, c| 9001 * a + 7919 * b + 4999 * c,
        |a, b, c| a * b + 7 * c,
        |a, b, c| a * a + b * b + c * c,
    ];
    for formula in formulas {
        let gauge = |input: &str| {
            let values =
                Vec::from_iter(input.split_whitespace().map(|value| value.parse().unwrap()));
            Some(formula(values[0], values[1], values[2]) - 1_000_000_009)
        };
        let mut best = "20000 20000 20000\n".to_owned();
        for seed in 0..30 {
            let mutation = Mutation {
                compared: Some([gauge(&best).unwrap(), 0]),
                gauge: Some(&gauge),
                ..of(&best)
            };
            let is_nearer =
                |input: &String| gauge(input).map(i128::abs) <= gauge(&best).map(i128::abs);
            best = mutant(&description, mutation, seed)
                .filter(is_nearer)
                .unwrap_or(best);
        }
        assert_eq!(gauge(&best), Some(0), "{best}");
    }
}
