//! Boards above 16 cells always get an answer that replays, with a true lower bound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use npuzzle_solvers::{Event, Goal, Grid, Puzzle, Size, Status, Stop, solve};
use proptest::prelude::*;

use crate::general::painted;
use crate::{any_goal, oracle, puzzle, seeded, shuffles, solution, solver, walk};

fn solved_on(threads: usize) -> (String, u64) {
    let board = shuffles("5x6", &Goal::BlankLast, 1).next().unwrap();
    let answer = solver(|options| options.threads = threads).solve(&board);
    assert_eq!((answer.status, answer.stopped), (Status::Solved, None));
    (solution(&answer), answer.stats.generated)
}

#[test]
fn the_answer_and_its_counts_are_the_same_on_any_number_of_threads() {
    assert_eq!(solved_on(3), solved_on(1));
}

/// The count is the beam's signature: a change that is only a tidying leaves it alone.
#[test]
fn the_beams_node_count_is_pinned() {
    let (moves, generated) = solved_on(2);
    assert_eq!((moves.len(), generated), (129, 38_870_610));
}

/// It is cancelled at the first gain, so a slow machine only takes longer.
#[test]
fn improving_shortens_the_answer() {
    let board = shuffles("8x8", &Goal::BlankLast, 1).next().unwrap();
    let (usual, cancel) = (solve(&board), Arc::new(AtomicBool::new(false)));
    let solver = crate::asked(|request| {
        (request.improve, request.cancel) = (Some(Duration::from_secs(300)), cancel.clone());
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
    let answer =
        crate::asked(|request| request.improve = Some(Duration::from_millis(50))).solve(&board);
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

/// Placing one tile at a time takes nearly four times the lower bound on these.
#[test]
fn random_boards_that_are_large_or_narrow_get_short_answers() {
    for (size, tenths) in [("36x30", 16), ("40x3", 21), ("2x50", 28)] {
        let puzzle = shuffles(size, &Goal::Spiral, 1).next().unwrap();
        let answer = solve(&puzzle);
        assert!(oracle::solves(&puzzle, &solution(&answer)));
        assert!(10 * solution(&answer).len() < tenths * answer.lower_bound, "{size}");
    }
}

/// The goal with its cells rearranged, and two tiles exchanged if that is needed to solve it.
fn rearranged(size: Size, change: impl FnOnce(&mut Vec<u16>)) -> Puzzle {
    let mut numbers = (1..size.area() as u16).chain([0]).collect();
    change(&mut numbers);
    let puzzle = |numbers: &[u16]| Puzzle::new(Grid::new(size, numbers).unwrap(), &Goal::BlankLast);
    if !puzzle(&numbers).unwrap().is_solvable() {
        let first = if numbers[..2].contains(&0) { 2 } else { 0 };
        numbers.swap(first, first + 1);
    }
    puzzle(&numbers).unwrap()
}

/// The goal with its columns reversed, its rows reversed and the two exchanged, by three bits.
fn reflected(side: usize, symmetry: u8) -> Puzzle {
    let image = |cell: usize| {
        let flip = |at: usize, bit: u8| if symmetry & bit == 0 { at } else { side - 1 - at };
        let (x, y) = (flip(cell % side, 1), flip(cell / side, 2));
        if symmetry & 4 == 0 { y * side + x } else { x * side + y }
    };
    rearranged(Size::new(side, side).unwrap(), |numbers| {
        *numbers = (0..side * side).map(|cell| numbers[image(cell)]).collect();
    })
}

#[test]
fn the_lower_bound_counts_the_blanks_trip_to_far_tiles() {
    let answer =
        solve(&rearranged("60x40".parse().unwrap(), |numbers| numbers[..3].rotate_left(1)));
    assert_eq!(answer.lower_bound, 2 * (59 + 39));
    assert!(answer.length() <= Some(answer.lower_bound + 20), "{:?}", answer.length());
}

/// Checks that a puzzle is solved within a length, and within a count of expansions besides the
/// million that the exact search has.
fn is_solved_within(puzzle: &Puzzle, length: usize, work: u64) -> Result<(), TestCaseError> {
    let answer = solve(puzzle);
    prop_assert!(oracle::solves(puzzle, &solution(&answer)));
    prop_assert!(solution(&answer).len() <= length, "{:?} > {length}", answer.length());
    prop_assert!(answer.stats.expanded <= 1_100_000 + work, "{}", answer.stats.expanded);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

    #[test]
    fn a_walk_is_undone_in_half_as_many_moves_again(width in 10..=100usize, height in 10..=100usize, steps in 100..1500usize, seed: u64) {
        let size = Size::new(width, height)?;
        is_solved_within(&walk(size, &any_goal(size, seed), steps, seed), steps * 3 / 2, 30_000_000)?;
    }

    /// Each tile is fetched and taken back, at up to six moves a step.
    #[test]
    fn a_few_misplaced_tiles_cost_their_distances_and_not_the_area(
        width in 10..=100usize,
        height in 10..=100usize,
        places in prop::collection::vec(any::<prop::sample::Index>(), 3),
    ) {
        let size = Size::new(width, height)?;
        let [a, b, c] = [0, 1, 2].map(|n| 3 * places[n].index(size.area() / 3 - 1) + n);
        let puzzle = rearranged(size, |numbers| [(a, b), (b, c)].into_iter().for_each(|(p, q)| numbers.swap(p, q)));
        is_solved_within(&puzzle, 14 * (width + height), 500_000)?;
    }

    #[test]
    fn a_mirrored_or_turned_goal_costs_little_more_than_a_random_board(side in 8..26usize, symmetry in 1..8u8) {
        // The worst is a half turn, whose Manhattan distance is side³.
        is_solved_within(&reflected(side, symmetry), 18 * side.pow(3) / 10, 40_000_000)?;
    }

    /// The tiles are painted as a chessboard, in columns, in rows, or in slanting stripes.
    #[test]
    fn a_walk_among_twins_is_undone_in_half_as_many_moves_again(
        width in 10..=60usize,
        height in 10..=60usize,
        steps in 40..250usize,
        (across, down, colours) in prop::sample::select(&[(1, 1, 2), (1, 0, 2), (0, 1, 60), (1, 2, 5)]),
        seed: u64,
    ) {
        let walked = walk(Size::new(width, height)?, &Goal::BlankLast, steps, seed);
        let colour = |tile: usize| {
            let home = tile.saturating_sub(1);
            (across * (home % width) + down * (home / width)) % colours
        };
        let puzzle = painted(&walked, colour, |_| true);
        let moves = solve(&puzzle).moves.unwrap();
        prop_assert!(puzzle.is_solved_by(&moves));
        prop_assert!(moves.len() <= steps * 3 / 2, "{}", moves.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    /// Peeling takes three times side³ or more.
    #[test]
    fn a_huge_mirrored_or_turned_goal_is_not_left_to_peeling(side in 60..=100usize, mirror in 1..3u8) {
        is_solved_within(&reflected(side, mirror), 5 * side.pow(3) / 4, 40_000_000)?;
        is_solved_within(&reflected(side, 3), 2 * side.pow(3), 40_000_000)?;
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

    /// With no time there is only the quick attempt, and with no memory not even its beam.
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
