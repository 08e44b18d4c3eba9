//! The search's rules, with answers as its only feedback.

use super::*;
use crate::judge::Case;
use crate::problem::{Draw, Origin, Problem};

fn maze() -> &'static Problem {
    crate::puzzles::find("maze").unwrap()
}

fn show(search: &mut Search, index: u64, input: &str, answer: &str, aim: Option<Aim>) {
    let case = &Case::new(maze(), input.to_owned(), Origin::Mutated).expecting(answer.to_owned());
    let subject = Subject { case, index, aim };
    let sighting = search.learned.observe(subject, (0, None), answer, || false);
    search.note(sighting.unwrap().unwrap(), 0.0);
}

fn kept(search: &Search) -> Vec<&str> {
    let kept = search.learned.kept.iter();
    kept.map(|kept| kept.input.as_str()).collect()
}

fn mutants(search: &Search) -> Vec<Mutant> {
    let target = Target {
        problem: maze(),
        derived: None,
        programs: &[],
        seed: 1,
    };
    let mutant = |index| search.learned.mutant(target, index).unwrap();
    (0..400).filter_map(mutant).collect()
}

fn board(index: u64) -> String {
    maze().inputs.generate(Draw::mixed(1, index)).unwrap()
}

#[test]
fn each_extreme_keeps_its_best_input_and_the_shorter_of_equals() {
    let mut search = Search::default();
    let cases = [
        ("least", "100"),
        ("middle", "110"),
        ("largest", "120"),
        ("top", "120"),
    ];
    for (index, (input, answer)) in (0..).zip(cases) {
        show(&mut search, index, input, answer, None);
    }
    assert!(
        kept(&search).is_empty(),
        "nothing is learned within a generation"
    );
    search.learn();
    assert_eq!(kept(&search), ["least", "top"]);
    assert_eq!(search.last_new_behaviour.unwrap().index, 0);

    show(&mut search, 9, "a new kind of answer", "IMPOSSIBLE", None);
    assert_eq!(search.last_new_behaviour.unwrap().index, 9);
}

#[test]
fn a_retired_solvers_inputs_are_edited_no_more() {
    let mut search = Search::default();
    show(&mut search, 0, &board(0), "1", None);
    search.learn();
    search.forget_solvers(|solver| solver == 0);
    assert!(mutants(&search).is_empty());
}

#[test]
fn memory_stays_flat_however_long_the_answers_keep_improving() {
    let mut search = Search::default();
    let mut sizes = Vec::new();
    for index in 0..100 * GENERATION {
        let input = "x".repeat(2000 - index as usize % 7);
        show(
            &mut search,
            index,
            &input,
            &format!("{index} word{index}"),
            None,
        );
        if index % GENERATION == GENERATION - 1 {
            search.learn();
            sizes.push(serde_json::to_string(&search).unwrap().len());
        }
    }
    assert!(sizes[99] < sizes[9] * 3 / 2, "{sizes:?}");
}

#[test]
fn a_stored_search_goes_on_as_it_would_have_from_the_middle_of_a_generation() {
    let mut search = Search::default();
    for index in 0..GENERATION + 9 {
        show(
            &mut search,
            index,
            &board(index),
            &(index * 7 % 50).to_string(),
            None,
        );
        if index == GENERATION - 1 {
            search.learn();
        }
    }
    let mut stored: Search =
        serde_json::from_str(&serde_json::to_string(&search).unwrap()).unwrap();
    let inputs =
        |search: &Search| Vec::from_iter(mutants(search).into_iter().map(|mutant| mutant.input));
    for _ in 0..2 {
        assert!(!inputs(&search).is_empty());
        assert_eq!(inputs(&stored), inputs(&search));
        [&mut search, &mut stored]
            .into_iter()
            .for_each(Search::learn);
    }
}

#[test]
fn the_kind_of_case_that_has_lately_found_more_gets_more_of_the_budget() {
    let share_if = |do_mutants_find: bool| {
        let mut search = Search::default();
        show(&mut search, 0, &board(0), "0", None);
        search.learn();
        let aim = mutants(&search)[0].aim;
        for index in 1..200 {
            let is_mutant = index % 2 == 0;
            let answer = if is_mutant == do_mutants_find {
                index
            } else {
                0
            };
            show(
                &mut search,
                index,
                &board(index),
                &answer.to_string(),
                is_mutant.then_some(aim),
            );
        }
        search.learn();
        mutants(&search).len()
    };
    assert!(share_if(true) > 330 && (130..200).contains(&share_if(false)));
}
