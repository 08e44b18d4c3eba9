use super::*;

/// Without the check and the further attempts that `generate` adds.
fn first_attempt(description: &Description, seed: u64, scale: Scale) -> Option<String> {
    let dictionary = Dictionary::of(["a[1005]; 1e9; 'ab'"]);
    make::make(
        &description.model,
        &mut Swarm::new(seed, scale, &dictionary),
    )
    .ok()
}

#[test]
fn whatever_a_description_makes_it_accepts() {
    for text in TEXTS.iter() {
        let description = described(text);
        for (scale, cases) in [(Scale::Tiny, 100), (Scale::Small, 40), (Scale::Medium, 10)] {
            let inputs: Vec<_> = (0..cases)
                .filter_map(|seed| first_attempt(&description, seed, scale))
                .collect();
            assert!(
                inputs.len() as u64 * 10 >= cases * 9,
                "{text}\n{scale:?}: {}",
                inputs.len()
            );
            for input in inputs {
                if let Err(violation) = description.check(&input) {
                    panic!(
                        "{text}\n{violation}\n{}",
                        crate::base::text::excerpt(&input, 20)
                    );
                }
            }
        }
    }
}

#[test]
fn a_printed_description_reads_back_as_the_same() {
    for text in TEXTS.iter() {
        let (first, marked) = (
            described(text),
            format!("{}  {GUESS_MARK}", text.trim_end()),
        );
        for again in [
            described(first.text()),
            described(described(&marked).text()),
        ] {
            assert_eq!(format!("{:?}", again.model), format!("{:?}", first.model));
            assert_eq!(again.is_guessed(), again.text() == marked);
        }
    }
}

#[test]
fn the_largest_cases_reach_the_limits() {
    for (text, start) in [
        (TESTS, "1\n200000 200000\n"),
        (GRAPH, "100000 200000\n"),
        (TREE, "200000\n"),
        (GRID, "500 500\n"),
        (QUERIES, "100000 100000\n"),
        (HARD[2], "600 179700\n"),
        (HARD[5], "316 316\n"),
    ] {
        let input = made(&described(text), 1, Scale::Largest(0)).unwrap();
        assert!(input.starts_with(start), "{text}\n{}", &input[..30]);
    }
    assert!(
        made(&described(TESTS), 1, Scale::Largest(5))
            .unwrap()
            .starts_with("10000\n")
    );
}

#[test]
fn sizes_whose_product_is_too_large_are_cut() {
    let description = described("n m\nn times: a[m]\n---\n1 <= n, m <= 10^5\n0 <= a <= 10^18");
    let input = made(&description, 1, Scale::Largest(0)).unwrap();
    assert!(input.starts_with("100000 8\n"), "{}", &input[..20]);
    assert_eq!(description.largest_bytes(), 16 << 20);
}

#[test]
fn an_empty_list_asks_nothing_of_the_values_before_it() {
    let description =
        described("n m\nm times: u v\n---\n1 <= n <= 9\n0 <= m <= 9\n1 <= u < v <= n");
    assert!((0..200).any(|seed| made(&description, seed, Scale::Tiny).as_deref() == Some("1 0\n")));
}

#[test]
fn reach_tells_which_bounds_an_input_meets() {
    let description = described(TESTS);
    assert_eq!(description.variables(), ["t", "n", "k", "a"]);
    let reach = description.reach("1\n2 2\n5 1000000000\n").unwrap();
    let reach: Vec<_> = reach
        .iter()
        .map(|reach| (reach.least, reach.most))
        .collect();
    assert_eq!(
        reach,
        [(true, false), (false, false), (false, false), (false, true)]
    );
}

#[test]
fn stored_campaigns_get_the_cases_that_they_had() {
    let cases = |text: &'static str| {
        let description = described(text);
        let scales = [Scale::Tiny, Scale::Small, Scale::Medium];
        (0..30).filter_map(move |seed| made(&description, seed, scales[seed as usize % 3]))
    };
    let texts = [TESTS, GRAPH, TREE, GRID, QUERIES].into_iter().chain(HARD);
    // If this must change, so must `STREAM_VERSION`.
    assert_eq!(digest(texts.flat_map(cases)), "54ee782ea6c14dd0");
}

#[test]
fn a_literal_of_the_program_begins_a_word_of_several_parts() {
    let dictionary = Dictionary::of(["line.startswith('End')"]);
    for pattern in ["[!-~]([!-~ ]*[!-~])?", "[A-Z][a-z]*"] {
        let description = described(&format!("s\n---\ns ~ {pattern}\n1 <= len(s) <= 80\n"));
        let made = |seed| description.generate(&mut Swarm::new(seed, Scale::Tiny, &dictionary));
        let words: Vec<_> = (0..100).filter_map(made).collect();
        let is_longer = |word: &String| word.starts_with("End") && word != "End\n";
        assert!(words.iter().any(is_longer), "{pattern}");
    }
}

#[test]
fn a_word_is_made_long_in_its_optional_part() {
    let description = described("s\n---\ns ~ [!-~]([!-~ ]*[!-~])?\n1 <= len(s) <= 5000\n");
    let words = (0..20).filter_map(|seed| made(&description, seed, Scale::Largest(seed)));
    assert_eq!(words.map(|word| word.trim_end().len()).max(), Some(5000));
}
