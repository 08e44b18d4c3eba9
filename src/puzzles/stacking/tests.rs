use super::coverage::{self, coverage};
use super::optimized::play;
use super::search::{Target, search};
use super::*;
use crate::base::rng::Rng;
use crate::problem::Draw;

const VARIANTS: [Variant; 2] = [Variant::Every, Variant::Bottom];

fn sample(variant: Variant, count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(move |index| generate::generate(variant, Draw::mixed(3, index)))
}

#[test]
fn the_known_cases_end_on_each_side_of_the_limit_by_any_move_and_by_the_last() {
    for variant in VARIANTS {
        let games = problem(variant).inputs.known().unwrap().into_iter();
        let games: Vec<Game> = games.map(|known| known.input.parse().unwrap()).collect();
        for turn in [999, 1000, 1001] {
            let by_last_piece = |game: &Game| {
                let ending = play(game, variant, 1001).filter(|ending| ending.turn == turn)?;
                Some(ending.last.piece == game.pieces.len())
            };
            let endings: Vec<bool> = games.iter().filter_map(by_last_piece).collect();
            assert!(
                endings.len() >= 4 && endings.contains(&true) && endings.contains(&false),
                "{variant:?} {turn}"
            );
        }
    }
}

#[test]
fn search_hits_its_target() {
    for variant in VARIANTS {
        let target = Target {
            turn: 137,
            on_last_move: true,
        };
        let game = search(variant, target, &mut Rng::new(1, 0), 1_000_000).unwrap();
        assert_eq!(problem(variant).oracle.answer(&game.text()).unwrap(), "137");
        assert_ne!(coverage(&game, variant) & coverage::ENDED_BY_LAST_PIECE, 0);
    }
}

#[test]
fn mirror_images_end_on_the_same_turn() {
    for game in sample(Variant::Every, 100) {
        let turn = |game: &Game| play(game, Variant::Every, LAST_TURN).map(|ending| ending.turn);
        assert!((0..8).all(|symmetry| turn(&game.mirrored(symmetry)) == turn(&game)));
    }
}

#[test]
fn coverage_names_what_happens_and_nothing_else() {
    // Piece 1 bounces off the edge onto red, where piece 2 joins it; 3 and 4 are trapped.
    let game = "4 4\n0 1 0 0\n0 0 0 0\n2 0 2 0\n0 2 0 2\n1 1 2\n1 3 2\n3 2 1\n4 3 1\n";
    let rules = coverage(&game.parse().unwrap(), Variant::Bottom);
    let seen = coverage::OFF_EDGE
        | coverage::BOUNCE_ONTO_RED
        | coverage::ONTO_OCCUPIED_RED
        | coverage::BLOCKED
        | coverage::OFF_BLUE
        | coverage::CARRY
        | coverage::ENDLESS;
    assert_eq!(rules & seen, seen);
    let unseen = coverage::SPLIT
        | coverage::ALL_STUCK
        | coverage::STARTS_ON_BLUE
        | coverage::STACK_BLOCKED
        | coverage::BOTTOM_LEFT
        | coverage::ENDED_MID_TURN;
    assert_eq!(rules & unseen, 0);
}

#[test]
fn these_mistakes_change_no_answer_when_only_the_bottom_moves() {
    let oracle = &problem(Variant::Bottom).oracle;
    for game in sample(Variant::Bottom, 300) {
        for mistake in [
            Mistake::ChecksAtEndOfTurn,
            Mistake::BlockedTurnsBack,
            Mistake::MovesThoseBelow,
        ] {
            assert_eq!(
                model_answer(&game, Variant::Bottom, Some(mistake)),
                oracle.answer(&game.text()).unwrap()
            );
        }
    }
}
