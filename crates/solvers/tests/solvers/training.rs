//! Distances and masks for training data, and the test of a student's heuristic.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use npuzzle_solvers::{CustomHeuristic, Goal, Grid, Move, Solver, Stop};

use crate::{oracle, puzzle, shuffles, solver};

#[test]
fn a_mask_holds_the_first_move_of_every_shortest_solution() {
    let (solver, mut ties) = (Solver::default(), 0);
    for puzzle in shuffles("3x2", &Goal::BlankLast, 1) {
        let solutions = oracle::shortest_solutions(&puzzle);
        let expected = Move::ALL.map(|m| solutions.iter().any(|s| s.starts_with(m.letter())));
        let hint = solver.hint(&puzzle);
        assert_eq!(hint.mask(), Some(expected), "{}", puzzle.start());
        assert_eq!(hint.answer.distance(), Some(solutions[0].len()));
        ties += usize::from(expected.iter().filter(|&&is_best| is_best).count() > 1);
    }
    assert!(ties > 0);
    for board in ["1 2/3 0", "2 1/3 0"] {
        assert_eq!(solver.hint(&puzzle(board, &Goal::BlankLast)).mask(), Some([false; 4]));
    }
}

#[test]
fn what_is_unproven_is_no_distance_and_no_mask() {
    let cancelled = solver(|options| options.cancel.store(true, Ordering::Relaxed));
    let hint = cancelled.hint(&shuffles("5x5", &Goal::BlankLast, 1).next().unwrap());
    assert!(hint.answer.length().is_some());
    assert_eq!((hint.answer.distance(), hint.mask()), (None, None));
}

#[test]
fn an_admissible_heuristic_is_tried_on_every_board() {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let record = seen.clone();
    let heuristic = CustomHeuristic::new(move |board, goal| {
        record.lock().unwrap().insert(board.clone());
        // A little over 1, by rounding.
        if board == goal { 0.0 } else { (0.1 + 0.2) / 0.3 }
    });
    let found = Solver::default().overestimate(&heuristic, &"1 2 3/4 0 5".parse().unwrap());
    assert_eq!((found, seen.lock().unwrap().len()), (Ok(None), 360));
}

#[test]
fn one_board_too_high_is_found_however_far_it_is() {
    let hardest = puzzle("4 5 0/1 2 3", &Goal::BlankLast);
    let (target, length) = (hardest.start().clone(), oracle::shortest_solutions(&hardest)[0].len());
    let heuristic = CustomHeuristic::new(move |board, _| match *board == target {
        true => length as f64 + 0.5,
        false => 0.0,
    });
    let found = Solver::default().overestimate(&heuristic, hardest.goal()).unwrap().unwrap();
    assert_eq!((&found.board, found.distance), (hardest.start(), length));

    let large: Grid = Goal::BlankLast.grid("4x3".parse().unwrap()).unwrap();
    assert_eq!(Solver::default().overestimate(&heuristic, &large), Err(Stop::Memory));
}
