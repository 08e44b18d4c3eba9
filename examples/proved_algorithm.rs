//! From a wrong maze algorithm to a proved one. In your own crate, each half of `main` is a `#[test]`.

#![allow(clippy::print_stdout)]

use boardfuzz::{CellSet, Check, MazeAlgorithm, ProofError, prove_maze};

/// Whoever is still alive after so many seconds is taken to have won.
struct Survive {
    seconds: u32,
}

impl MazeAlgorithm for Survive {
    fn can_escape<C: CellSet>(&self, mut walls: C) -> C::Truth {
        let mut alive = C::START;
        for _ in 0..self.seconds {
            alive = alive.spread() & !walls;
            walls <<= 8;
            alive &= !walls;
        }
        alive.any()
    }
}

fn main() -> Result<(), ProofError> {
    // Six seconds are too few, and the refutation has a board with the fewest walls that shows it.
    let hasty = Survive { seconds: 6 };
    let refutation = prove_maze(&hasty)?;
    println!("6 seconds: {refutation}\n");
    let board = refutation.counterexample().expect("a failing board");
    assert!(hasty.can_escape(board.walls()));

    // Seven mend that board, and every other.
    let patient = Survive { seconds: 7 };
    assert!(!patient.can_escape(board.walls()));
    let proof = prove_maze(&patient)?;
    println!("7 seconds: {proof}");
    proof.assert_proved();

    // The code that was proved is the code that runs.
    Check::maze(|maze| patient.can_escape(maze.walls()))
        .run()
        .assert_passed();
    Ok(())
}

#[test]
fn six_seconds_are_refuted_and_seven_are_proved() -> Result<(), ProofError> {
    main()
}
