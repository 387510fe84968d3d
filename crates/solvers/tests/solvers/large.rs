//! Boards above 16 cells always get an answer that replays, with a true lower bound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use npuzzle_solvers::{Event, Goal, Size, Status, Stop, solve};
use proptest::prelude::*;

use crate::{any_goal, oracle, puzzle, seeded, shuffles, solution, solver, walk};

/// The counts are the signatures of the beam and of the flow.
#[test]
fn the_answer_and_its_counts_are_the_same_on_any_number_of_threads() {
    let pinned = [("6x6", 1, (205, 38_496_679)), ("6x6", 3, (205, 38_496_679))];
    for (size, threads, expected) in pinned.into_iter().chain([("30x30", 2, (28_950, 88_628_652))])
    {
        let board = shuffles(size, &Goal::BlankLast, 1).next().unwrap();
        let answer = solver(|options| options.threads = threads).solve(&board);
        assert_eq!((answer.status, answer.stopped), (Status::Solved, None));
        assert_eq!((solution(&answer).len(), answer.stats.generated), expected);
    }
}

/// It is cancelled at the first gain, so a slow machine only takes longer.
#[test]
fn improving_shortens_the_answer() {
    let board = shuffles("12x12", &Goal::BlankLast, 1).next().unwrap();
    let (usual, cancel) = (solve(&board), Arc::new(AtomicBool::new(false)));
    let solver = solver(|options| {
        (options.improve, options.cancel) = (Some(Duration::from_secs(300)), cancel.clone());
    });
    let to_beat = usual.length();
    let solver = solver.on_event(move |event| {
        if matches!(event, Event::Searching { length: length @ Some(_), .. } if length < to_beat) {
            cancel.store(true, Relaxed);
        }
    });
    let improved = solver.solve(&board);
    assert!(improved.length() < usual.length() && improved.lower_bound >= usual.lower_bound);
    assert_eq!(improved.stopped, Some(Stop::Cancelled));
}

#[test]
fn the_end_of_improving_is_no_limit() {
    let board = shuffles("5x6", &Goal::Spiral, 1).next().unwrap();
    let answer = solver(|o| o.improve = Some(Duration::from_millis(50))).solve(&board);
    assert_eq!((answer.status, answer.stopped), (Status::Solved, None));
}

/// Board 1 of Korf and Felner, *Disjoint pattern database heuristics* (2002), needs 95 moves.
#[test]
fn the_bounds_enclose_a_known_length_closely() {
    let answer = solve(&puzzle(
        "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13",
        &Goal::BlankFirst,
    ));
    assert!((75..=95).contains(&answer.lower_bound), "{}", answer.lower_bound);
    assert!((Some(95)..=Some(99)).contains(&answer.length()), "{:?}", answer.length());
}

#[test]
fn an_easy_board_of_any_size_is_proven() {
    for size in ["5x5", "10x10", "2x100", "100x100"] {
        let puzzle = walk(size.parse().unwrap(), &Goal::BlankLast, 24, 1);
        let answer = solve(&puzzle);
        assert_eq!(answer.status, Status::Optimal);
        assert_eq!(solution(&answer), oracle::shortest_solutions(&puzzle)[0]);
    }
}

/// Placing one tile at a time takes over three times the lower bound on these.
#[test]
fn every_stage_together_beats_placing_tiles_one_by_one() {
    for (size, goal) in [("22x18", Goal::Spiral), ("9x9", Goal::BlankFirst)] {
        let puzzle = shuffles(size, &goal, 1).next().unwrap();
        let answer = solve(&puzzle);
        assert!(oracle::solves(&puzzle, &solution(&answer)));
        assert!(2 * solution(&answer).len() < 5 * answer.lower_bound, "{size}");
    }
}

#[test]
fn the_largest_and_the_narrowest_boards_are_solved_even_with_no_time() {
    for size in ["100x100", "2x100", "100x2", "3x100"] {
        let puzzle = shuffles(size, &any_goal(size.parse().unwrap(), 1), 1).next().unwrap();
        let answer = solver(|options| options.time_limit = Some(Duration::ZERO)).solve(&puzzle);
        assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(Stop::Time)));
        assert!(oracle::solves(&puzzle, &solution(&answer)));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// With no time there is only the quick beam, and with no memory only peeling.
    #[test]
    fn any_shape_and_goal_is_solved(
        width in prop_oneof![Just(2usize), 2..8usize, 2..24usize],
        height in prop_oneof![Just(2usize), 2..8usize, 2..24usize],
        starved: bool,
        seed: u64,
    ) {
        let size = Size::new(width, height)?;
        let puzzle = shuffles(&size.to_string(), &any_goal(size, seed), seed).next().unwrap();
        let limits = (Some(Duration::ZERO), starved.then_some(0));
        let answer = solver(|o| (o.time_limit, o.memory_limit) = limits).solve(&puzzle);
        prop_assert!(oracle::solves(&puzzle, &solution(&answer)));
        prop_assert!(answer.lower_bound <= solution(&answer).len());
    }
}
