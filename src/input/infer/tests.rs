use super::*;
use crate::base::rng::Rng;
use crate::input::description::tests::{TEXTS, described, made};
use crate::input::shapes::Scale;

/// The descriptions, from the closest to the widest.
fn texts(examples: &[String]) -> Vec<String> {
    let inferred = infer(examples, false).expect("a description");
    assert!(inferred.descriptions.iter().all(Description::is_guessed));
    (inferred
        .descriptions
        .iter()
        .map(Description::text_without_marks))
    .collect()
}

fn from_samples(samples: &[&str]) -> Vec<String> {
    texts(&Vec::from_iter(
        samples.iter().map(|&sample| sample.to_owned()),
    ))
}

fn inferred(make: impl Fn(&mut Rng) -> String) -> String {
    let examples: Vec<String> = (0..200).map(|seed| make(&mut Rng::new(seed, 0))).collect();
    texts(&examples).remove(0)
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
        if let Some(inferred) = infer(&examples, false) {
            understood += 1;
            let saved = described(inferred.descriptions[0].text());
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

#[test]
fn tests_may_hold_blocks_of_their_own() {
    let text = inferred(|rng| {
        let tests = rng.within(1..=3);
        let test = |_| {
            let groups = rng.within(1..=3);
            let group = |_| {
                let n = rng.within(1..=5);
                format!("{n}\n{}", list(rng, n, 99).trim_end())
            };
            format!(
                "{groups} 7\n{}{}",
                joined(groups, "\n", group),
                rng.pick(&["ab", "ba"])
            )
        };
        format!("{tests}\n{}", joined(tests, "\n", test))
    });
    let layout = "t\nt times:\n  n x\n  n times:\n    m\n    a[m]\n  s\n---\n";
    assert!(text.starts_with(layout), "{text}");
}

#[test]
fn a_list_may_have_no_count() {
    let text = inferred(|rng| {
        let length = rng.within(5..=12);
        list(rng, length, 900)
    });
    assert_eq!(
        text,
        "a[a_count until end]\n---\n1 <= a_count <= 12\n1 <= a <= 899\n"
    );
    let ended = from_samples(&["3\n15 7 0\n19 9 9 9 0\n18 0\n", "1\n20 0\n"]).remove(0);
    assert!(
        ended.starts_with("n\nn times: a[a_count until end] 0\n"),
        "{ended}"
    );
}

#[test]
fn samples_give_a_description_that_stays_close_to_them_and_a_wider_one() {
    assert_eq!(
        from_samples(&["3\n40 7 90\n", "4\n15 30 8 20\n"]),
        [
            "n\na[n]\n---\n3 <= n <= 8\n7 <= a <= 90\ndistinct(a)\n",
            "n\na[n]\n---\n1 <= n <= 10\n1 <= a <= 90\n",
        ]
    );
}

#[test]
fn samples_show_what_would_make_an_input_illegal() {
    for (samples, lines) in [
        (&["5\n1 1 2 3\n", "3\n1 2\n"][..], "a_i <= i"),
        (
            &["3\n1 1\n7\n3 2\n5 -6 7\n2 2\n0 9\n"],
            "t\nt times:\n  n k\n  a[n]\n---",
        ),
        (&["3\n1 1\n7\n3 2\n5 -6 7\n2 2\n0 9\n"], "1 <= k <= n"),
        (&["4\n1 2\n3 2\n2 4\n"], "tree(n, u, v)"),
        (&["2\nabcab\nab\nxyz\nq\n"], "len(s) >= len(word)"),
        (&["3\nab\na\nxyz\nq\nbb\nb\n"], "t times:\n  s\n  word\n"),
        (&["1 2\n3 4\n0 0\n"], "rounds times until \"0 0\": x y\n"),
        (&["3 3\n5 6 7\n1 2\n2 3\n1 3\n"], "a[n]\nm times: u v\n"),
        (&["2 3\nS.#\n#.G\n"], "count(row, 'G') = 1"),
        (&["12:30\n", "09:45\n"], "s ~ [01][29][:][34][05]"),
        (
            &["5 4\n3 1 4 1 9\n2 1 3\n1 2 10\n2 2 5\n2 4 4\n"],
            "m times one of:\n  1 u x\n  2 v i\n",
        ),
    ] {
        for text in from_samples(samples) {
            assert!(text.contains(lines), "{samples:?}\n{text}");
        }
    }
}

#[test]
fn a_layout_that_any_text_would_fit_is_not_telling() {
    let is_telling = |samples: [&str; 2]| {
        infer(&samples.map(str::to_owned), false)
            .unwrap()
            .is_telling
    };
    assert!(is_telling(["11 12\n13 14\n", "15 16\n17 18\n19 20\n"]));
    assert!(!is_telling(["50\n1 2 3\n", "70\n4 5\n"]));
}

#[test]
fn an_example_of_too_many_values_gives_no_description() {
    let list = |count: usize| [format!("{count}\n{}", "7\n".repeat(count))];
    assert!(super::infer(&list(40), false).is_some());
    assert!(super::infer(&list(super::MOST_VALUES), false).is_none());
}
