//! Every engine runs where there is no thread, file or system clock: `cargo xtask wasm`.

#![cfg(target_family = "wasm")]

use std::time::Duration;

use npuzzle_solvers::{Goal, HeuristicKind, Options, Puzzle, Scrambler, Solver, Stop, solve};
use wasm_bindgen_test::wasm_bindgen_test;

fn shuffles(size: &str) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), &Goal::BlankLast, 1).unwrap()
}

#[wasm_bindgen_test]
fn a_batch_of_small_boards_is_solved() {
    let (boards, mut lengths): (Vec<_>, _) = (shuffles("3x3").take(600).collect(), Vec::new());
    Solver::default().solve_batch(&boards, |_, answer| {
        lengths.push(answer.length());
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!((lengths.len(), lengths[599]), (600, solve(&boards[599]).length()));
}

/// The first board of R. E. Korf, *Depth-first iterative-deepening* (1985).
#[wasm_bindgen_test]
fn a_15_puzzle_is_proven_on_pattern_tables() {
    let answer =
        solve(&Puzzle::new("edf7bc95602148a3".parse().unwrap(), &Goal::BlankFirst).unwrap());
    assert_eq!((answer.length(), answer.stats.heuristic), (Some(57), HeuristicKind::Patterns));
}

#[wasm_bindgen_test]
fn large_boards_are_solved_until_the_time_limit() {
    let mut options = Options::default();
    (options.time_limit, options.optimal) = (Some(Duration::from_millis(300)), true);
    for size in ["5x5", "40x40"] {
        let board = shuffles(size).next().unwrap();
        let answer = Solver::new(options.clone()).solve(&board);
        assert_eq!(answer.stopped, Some(Stop::Time));
        assert!(board.is_solved_by(&answer.moves.unwrap()));
    }
}
