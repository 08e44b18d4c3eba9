use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;

use super::*;

fn any_scale() -> impl Strategy<Value = Scale> {
    prop_oneof![
        Just(Scale::Tiny),
        Just(Scale::Small),
        Just(Scale::Medium),
        (0..12_u64).prop_map(Scale::Largest)
    ]
}

fn any_bounds() -> impl Strategy<Value = Bounds> {
    let end = || {
        prop_oneof![
            -9..9_i128,
            any::<i64>().prop_map(i128::from),
            any::<i128>().prop_map(|end| end / 4)
        ]
    };
    (end(), end()).prop_map(|(one, other)| one.min(other)..=one.max(other))
}

/// What `make` gives in each of 300 cases.
fn in_many_cases<T>(scale: Scale, source: &str, make: impl Fn(&mut Swarm<'_>) -> T) -> Vec<T> {
    let dictionary = Dictionary::of([source]);
    (0..300)
        .map(|seed| make(&mut Swarm::new(seed, scale, &dictionary)))
        .collect()
}

#[test]
fn a_dictionary_holds_numbers_however_they_are_written_and_words() {
    let dictionary =
        Dictionary::of(["a = [1e9, 10**6, 1LL << 40, 0x3f, 200_000, 2]; s == 'END' or \"%d\""]);
    assert_eq!(
        dictionary.numbers,
        [1 << 40, 1_000_000_000, 1_000_000, 200_000, 63]
    );
    assert_eq!(dictionary.words, ["END"]);
}

#[test]
fn numbers_reach_their_bounds_the_programs_own_numbers_and_sums_of_those() {
    let bounds = 1..=1_000_000_000;
    let pairs = in_many_cases(Scale::Tiny, "x > 777777", |swarm| {
        (swarm.number("a", &bounds), swarm.number("b", &bounds))
    });
    let values: BTreeSet<i128> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    assert!(
        [1, 2, 777_777, 999_999_999, 1_000_000_000]
            .iter()
            .all(|value| values.contains(value))
    );
    assert!(pairs.iter().any(|&(a, b)| a + b == 777_777));
    assert!(
        pairs
            .iter()
            .any(|&(a, b)| a == b && a > 100 && a < 999_999_999)
    );
}

#[test]
fn chains_run_both_ways() {
    let graphs = in_many_cases(Scale::Medium, "", |swarm| {
        swarm.pairs_of_indices("u", 3, 4, GraphRules::default())
    });
    for chain in [
        [(0, 1), (1, 2), (2, 3)],
        [(2, 3), (1, 2), (0, 1)],
        [(3, 2), (2, 1), (1, 0)],
    ] {
        assert!(graphs.contains(&chain.to_vec()), "{chain:?}");
    }
}

#[test]
fn a_grid_can_be_one_winding_path_and_a_word_can_go_on_from_a_literal() {
    let grids = in_many_cases(Scale::Medium, "", |swarm| swarm.grid("g", 4, 3, &(0..=1)));
    assert!(grids.contains(&vec![0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 1]));
    let alphabet: Vec<char> = ('A'..='Z').collect();
    let words = in_many_cases(Scale::Small, "'END'", |swarm| {
        swarm.word("s", &alphabet, &(1..=9), Role::Side(1))
    });
    assert!(
        words
            .iter()
            .any(|word| word.starts_with("END") && word != "END")
    );
}

proptest! {
    #![proptest_config(crate::base::seeded::config())]

    #[test]
    fn every_value_keeps_to_its_bounds(seed: u64, scale in any_scale(), bounds in any_bounds(), count in 0..40_usize) {
        let dictionary = Dictionary::of(["1e18 55 'ab'"]);
        let mut swarm = Swarm::new(seed, scale, &dictionary);
        let mut values = swarm.column("a", count, &bounds);
        values.extend(swarm.grid("g", 2, count, &bounds));
        prop_assert_eq!(values.len(), 3 * count);
        values.push(swarm.number("k", &bounds));
        for role in [Role::Tests, Role::Side(1), Role::Side(2), Role::Pairs(9)] {
            values.push(swarm.size("n", &bounds, role));
        }
        if bounds.end().abs_diff(*bounds.start()) >= count as u128 {
            let distinct = swarm.distinct_column("p", count, &bounds);
            prop_assert_eq!(distinct.iter().collect::<HashSet<_>>().len(), count);
            values.extend(distinct);
        }
        prop_assert!(values.iter().all(|value| bounds.contains(value)));
        let word = swarm.word("s", &['a', 'b'], &(count as i128 / 2..=count as i128), Role::Side(1));
        prop_assert!((count / 2..=count).contains(&word.len()));
    }

    #[test]
    fn a_simple_connected_graph_is_that_at_any_density(seed: u64, scale in any_scale(), nodes in 1..14_usize, extra: usize) {
        let count = nodes - 1 + extra % (nodes * (nodes - 1) / 2 + 2 - nodes);
        let rules = GraphRules { no_loops: true, no_repeats: true, connected: true };
        let pairs = Swarm::new(seed, scale, &Dictionary::default()).pairs_of_indices("u", count, nodes, rules);
        let edges: HashSet<_> = pairs.iter().filter(|(u, v)| u != v).map(|&(u, v)| (u.min(v), u.max(v))).collect();
        prop_assert_eq!((pairs.len(), edges.len()), (count, count));
        let mut reached = HashSet::from([0]);
        for &(u, v) in pairs.iter().cycle().take(count * nodes) {
            if reached.contains(&u) || reached.contains(&v) {
                reached.extend([u, v]);
            }
        }
        prop_assert_eq!(reached.len(), nodes);
    }
}
