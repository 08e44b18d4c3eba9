use super::*;
use crate::base::rng::Rng;

fn inferred(make: impl Fn(&mut Rng) -> String) -> String {
    let examples: Vec<String> = (0..200).map(|seed| make(&mut Rng::new(seed, 0))).collect();
    infer(&examples).expect("a description").text
}

fn joined(count: usize, separator: &str, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator) + "\n"
}

fn list(rng: &mut Rng, count: usize, most: usize) -> String {
    joined(count, " ", |_| rng.within(1..=most).to_string())
}

#[test]
fn tests_in_a_block_may_be_fewer_than_the_generator_makes() {
    let text = inferred(|rng| {
        let tests = rng.within(10..=20);
        let test = |_| {
            let n = rng.within(1..=10);
            format!("{n}\n{}", list(rng, n, n))
        };
        format!("{tests}\n{}", joined(tests, "", test))
    });
    assert_eq!(
        text,
        "t\nt times:\n  n\n  a[n]\n---\n1 <= t <= 20\n1 <= n <= 10\n1 <= a <= n\n"
    );
}

#[test]
fn a_grid_of_one_size_has_rows_and_columns_and_keeps_its_start() {
    let text = inferred(|rng| {
        let mut cells: Vec<&str> = (0..100).map(|_| rng.pick(&["0", "1"])).collect();
        cells[rng.below(100)] = "2";
        format!(
            "10 10\n{}",
            joined(10, "\n", |row| cells[10 * row..][..10].concat())
        )
    });
    assert_eq!(
        text,
        "n m\nn times: row\n---\n1 <= n <= 10\n1 <= m <= 10\nrow ~ [0-2]{m}\ncount(row, '2') = 1\n"
    );
}

#[test]
fn a_tree_is_seen_in_its_edges() {
    let text = inferred(|rng| {
        let n = rng.within(5..=9);
        let edge = |node: usize| format!("{} {}", rng.within(1..=node + 1), node + 2);
        format!("{n}\n{}", joined(n - 1, "\n", edge))
    });
    assert!(
        text.starts_with("n\nn - 1 times: u v\n---\n2 <= n <= 9\n"),
        "{text}"
    );
    assert!(text.ends_with("tree(n, u, v)\n"), "{text}");
}

#[test]
fn order_and_distinctness_are_kept_only_where_they_always_hold() {
    let rules = |change: fn(&mut Vec<usize>, &mut Rng)| {
        let text = inferred(|rng| {
            let mut items: Vec<usize> = (1..=rng.within(1..=8)).collect();
            change(&mut items, rng);
            format!(
                "{}\n{}",
                items.len(),
                joined(items.len(), " ", |at| items[at].to_string())
            )
        });
        text.lines()
            .filter(|line| line.contains('('))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(rules(|items, rng| rng.shuffle(items)), "permutation(a)");
    assert_eq!(
        rules(|items, _| items.iter_mut().for_each(|item| *item *= 3)),
        "sorted(a) distinct(a)"
    );
    assert_eq!(rules(|items, rng| items.fill_with(|| rng.below(9))), "");
}

#[test]
fn queries_are_told_apart_by_their_first_token() {
    let text = inferred(|rng| {
        let (n, queries) = (rng.within(2..=9), rng.within(1..=6));
        let items = list(rng, n, 50);
        let query = |_| match (rng.percent(50), rng.within(1..=n)) {
            (true, at) => format!("1 {at} {}", rng.within(1..=50)),
            (false, left) => format!("2 {left} {}", rng.within(left..=n)),
        };
        format!("{n} {queries}\n{items}{}", joined(queries, "\n", query))
    });
    assert!(
        text.starts_with("n m\na[n]\nm times one of:\n  1 u x\n  2 v i\n"),
        "{text}"
    );
    assert!(text.ends_with("1 <= i <= n\nv <= i\n"), "{text}");
}

#[test]
fn lines_may_count_themselves_and_end_at_a_sentinel() {
    for fewest in [1, 4] {
        let text = inferred(|rng| {
            let lines = rng.within(fewest..=4);
            let line = |_| {
                let n = rng.within(1..=12);
                format!("{n} {}", list(rng, n, 99))
            };
            joined(lines, "", line).trim_end().to_owned() + "\n0\n"
        });
        assert!(
            text.starts_with("rounds times until \"0\": n a[n]\n"),
            "{text}"
        );
    }
}

#[test]
fn what_is_inferred_from_any_descriptions_cases_accepts_them() {
    let (mut understood, mut all) = (0, 0);
    for text in TEXTS.iter() {
        let description = described(text);
        let examples: Vec<String> = (0..30)
            .filter_map(|seed| made(&description, seed, Scale::Tiny))
            .collect();
        all += 1;
        if let Some(inferred) = infer(&examples) {
            understood += 1;
            let saved = described(&inferred.text);
            assert!(
                examples.iter().all(|example| saved.check(example).is_ok()),
                "{text}"
            );
        }
    }
    assert!(understood * 10 >= all * 9, "{understood} of {all}");
}

#[test]
fn a_count_that_never_varies_is_still_a_count() {
    let tree = inferred(|rng| {
        let edge = |node: usize| format!("{} {}", rng.within(1..=node + 1), node + 2);
        format!("12\n{}", joined(11, "\n", edge))
    });
    assert!(tree.ends_with("tree(n, u, v)\n"), "{tree}");

    let test = |rng: &mut Rng| {
        let n = rng.within(1..=10);
        format!(
            "{n}\n{}",
            joined(n, "", |_| rng.pick(&["(", ")"]).to_owned())
        )
    };
    let tests = inferred(|rng| format!("10\n{}", joined(10, "", |_| test(rng))));
    assert_eq!(
        tests,
        "t\nt times:\n  n\n  s\n---\n1 <= t <= 10\n1 <= n <= 10\ns ~ [()]{n}\n"
    );

    let ended = inferred(|rng| {
        joined(5, "\n", |_| {
            format!("{:.2}", rng.below(200) as f64 / 1000.0 - 0.1)
        }) + "0\n"
    });
    assert!(
        ended.starts_with("rounds times until \"0\": x\n") && ended.contains("decimals(x, 2)"),
        "{ended}"
    );
}
