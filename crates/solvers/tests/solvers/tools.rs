//! Verifying answers, and dealing boards at a distance.

use std::collections::HashSet;

use npuzzle_solvers::{
    DistanceError, Goal, Grade, LevelPlan, Move, Notation, Puzzle, Solver, solve,
};
use proptest::prelude::*;

use crate::{any_goal, oracle, puzzle, seeded, walk};

fn deal(
    size: &str,
    goal: &Goal,
    distance: usize,
    count: usize,
) -> Result<Vec<Puzzle>, DistanceError> {
    Solver::default().scramble_at(distance, size.parse().unwrap(), goal, 1)?.take(count).collect()
}

#[test]
fn dealt_boards_are_different_repeatable_and_at_their_distance() {
    for (size, distance) in
        [("3x3", 1), ("3x3", 27), ("4x4", 9), ("4x4", 30), ("4x3", 33), ("6x6", 40)]
    {
        let boards = deal(size, &Goal::Spiral, distance, 4).unwrap();
        assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 4);
        assert!(boards.iter().all(|board| oracle::shortest_solutions(board)[0].len() == distance));
        assert_eq!(deal(size, &Goal::Spiral, distance, 4).unwrap(), boards);
    }
}

fn mean_manhattan_distance(boards: &[Puzzle]) -> f64 {
    let of = |board: &Puzzle| -> usize {
        let (start, homes) = (board.start(), board.goal().places());
        let tiles = board.size().cells().filter(|&cell| cell != start.blank());
        tiles.map(|cell| board.size().distance(cell, homes[start.tile(cell).index()])).sum()
    };
    boards.iter().map(of).sum::<usize>() as f64 / boards.len() as f64
}

#[test]
fn dealt_boards_are_as_far_by_manhattan_distance_as_shuffles_of_their_length() {
    let solver = Solver::default();
    // The first is dealt from walks, and the second from shuffles.
    for (size, distance) in [("4x3", 26), ("6x2", 42)] {
        let shuffles = crate::shuffles(size, &Goal::BlankLast, 2);
        let fair = shuffles.filter(|board| solver.solve(board).length() == Some(distance));
        let fair = mean_manhattan_distance(&fair.take(150).collect::<Vec<_>>());
        let dealt = mean_manhattan_distance(&deal(size, &Goal::BlankLast, distance, 150).unwrap());
        assert!((dealt - fair).abs() < 1.0, "{size} at {distance}: {dealt} against {fair}");
    }
}

#[test]
fn beyond_uniform_dealing_heuristics_are_still_not_exact() {
    let solver = Solver::default();
    let mut dealer = solver.scramble_at(48, "5x5".parse().unwrap(), &Goal::BlankLast, 1).unwrap();
    let boards: Vec<_> = dealer.by_ref().take(12).map(Result::unwrap).collect();
    assert!(!dealer.is_uniform());
    assert!(boards.iter().all(|board| oracle::shortest_solutions(board)[0].len() == 48));
    // Where linear conflict is exact, the mean is about 46.
    assert!(mean_manhattan_distance(&boards) < 44.0);
}

#[test]
fn neither_threads_nor_tables_change_a_seeds_boards() {
    let alone = || crate::solver(|options| options.threads = 1);
    let practised = Solver::default();
    crate::shuffles("4x4", &Goal::BlankLast, 1).take(20).for_each(|it| drop(practised.solve(&it)));
    for distance in [33, 44] {
        let [first, second] = [&alone(), &practised].map(|solver| {
            let dealer = solver.scramble_at(distance, "4x4".parse().unwrap(), &Goal::BlankLast, 1);
            let mut dealer = dealer.unwrap();
            (dealer.by_ref().take(3).collect::<Vec<_>>(), dealer.is_uniform())
        });
        assert!(first == second && first.1, "at {distance}");
    }
}

#[test]
fn dealing_says_why_it_cannot() {
    let goal = Goal::BlankLast;
    assert_eq!(deal("3x3", &goal, 31, 3).map(|boards| boards.len()), Ok(2));
    assert_eq!(deal("3x3", &goal, 32, 1), Err(DistanceError::TooFar(31)));
    assert_eq!(deal("3x3", &Goal::Spiral, 31, 1), Err(DistanceError::TooFar(30)));
    assert_eq!(deal("4x4", &goal, 81, 1), Err(DistanceError::TooFar(80)));
}

#[test]
fn one_seeds_boards_at_neighbouring_distances_are_unrelated() {
    for (size, nearest) in [("4x4", 20), ("6x6", 30)] {
        let [a, b] = [nearest, nearest + 1].map(|at| deal(size, &Goal::BlankLast, at, 3).unwrap());
        for (a, b) in a.iter().zip(&b) {
            let between = Puzzle::between(a.start().clone(), b.start().clone()).unwrap();
            assert!(solve(&between).lower_bound > 5, "{size}");
        }
    }
}

#[test]
fn levels_rise_evenly_and_make_up_for_distances_with_few_boards() {
    let solver = Solver::default();
    let distances = |distances, count, repeats| {
        let mut plan = LevelPlan::new(distances, count);
        plan.repeats = repeats;
        let levels = solver.levels(plan, "3x3".parse().unwrap(), &Goal::BlankLast, 1)?;
        let levels = levels.collect::<Result<Vec<_>, _>>()?;
        assert!(
            levels.iter().all(|level| solver.solve(&level.puzzle).length() == Some(level.distance))
        );
        let different: HashSet<_> = levels.iter().map(|level| &level.puzzle).collect();
        assert!(repeats || different.len() == count);
        Ok(levels.iter().map(|level| level.distance).collect::<Vec<_>>())
    };
    assert_eq!(distances(5..=7, 6, false), Ok(vec![5, 5, 6, 6, 7, 7]));
    assert_eq!(distances(5..=25, 3, false), Ok(vec![5, 15, 25]));
    assert_eq!(distances(1..=3, 11, false), Ok(vec![1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3]));
    assert_eq!(distances(30..=31, 6, false), Ok(vec![30, 30, 30, 30, 31, 31]));
    assert_eq!(distances(1..=2, 7, false), Err(DistanceError::TooFew(6)));
    assert_eq!(distances(1..=1, 5, true), Ok(vec![1; 5]));
    assert_eq!(distances(20..=32, 1, false), Err(DistanceError::TooFar(31)));
}

fn solved(goal: &str) -> Puzzle {
    Puzzle::read(goal, Some(goal), None, None).unwrap().0
}

#[test]
fn shuffles_with_twins_each_look_different_until_none_is_left() {
    // The blank has four cells and the `b` three others, and one of those boards is the goal.
    let boards = Solver::default().shuffles_like(&solved("a a/b _"), 20, false, 1).unwrap();
    let mut boards: Vec<_> = boards.collect();
    assert_eq!(boards.pop(), Some(Err(DistanceError::NotFound(11))));
    let look = |board: Puzzle| {
        assert!(solve(&board).length() > Some(0));
        board.start().tiles().iter().map(|&tile| board.class(tile)).collect::<Vec<_>>()
    };
    assert_eq!(boards.into_iter().flatten().map(look).collect::<HashSet<_>>().len(), 11);
}

#[test]
fn shuffles_that_may_repeat_reach_every_board_but_the_goal() {
    let boards = Solver::default().shuffles_like(&solved("1 2/3 0"), 200, true, 1).unwrap();
    let different: HashSet<_> = boards.map(Result::unwrap).collect();
    assert!(different.len() == 11 && different.iter().all(|board| solve(board).length() > Some(0)));
}

#[test]
fn a_dealer_that_fails_names_a_distance_that_works() {
    let solver = Solver::default();
    let mut dealer = solver.scramble_at(500, "5x5".parse().unwrap(), &Goal::BlankLast, 1).unwrap();
    assert_eq!(dealer.next(), Some(Err(DistanceError::NotFound(0))));
    assert!(deal("5x5", &Goal::BlankLast, dealer.within_reach().unwrap(), 2).is_ok());
}

#[test]
fn dealing_does_without_a_list_that_memory_cannot_hold() {
    let first = |solver: Solver| {
        let dealer = solver.scramble_at(18, "4x3".parse().unwrap(), &Goal::BlankLast, 1);
        dealer.unwrap().next().unwrap().unwrap()
    };
    let unlisted = first(crate::solver(|options| options.memory_limit = Some(9 << 20)));
    assert_ne!(unlisted, first(Solver::default()));
    assert_eq!(oracle::shortest_solutions(&unlisted)[0].len(), 18);
}

#[test]
fn verifying_a_large_board_starts_no_endless_search() {
    let board = deal("8x8", &Goal::BlankLast, 140, 1).unwrap().remove(0);
    let mut moves = solve(&board).moves.unwrap();
    let detour = [moves[129].opposite(), moves[129]];
    moves.splice(130..130, detour);
    let verdict = crate::mark(&Solver::default(), &board, moves);
    assert_eq!((verdict.is_shortest(), verdict.first_wasted), (Some(false), Some(130)));

    // No answer to this one can be proven, so no move can be named.
    let board = crate::shuffles("6x6", &Goal::BlankLast, 1).next().unwrap();
    let hasty = crate::solver(|options| options.time_limit = Some(std::time::Duration::ZERO));
    let verdict = crate::mark(&Solver::default(), &board, hasty.solve(&board).moves.unwrap());
    assert_eq!((verdict.is_shortest(), verdict.first_wasted), (Some(false), None));
}

#[test]
fn failed_answers_say_how_they_fail() {
    let board = puzzle("123406758", &Goal::BlankLast);
    let verify =
        |text| crate::mark(&Solver::default(), &board, Notation::Blank.read(text).unwrap());
    for illegal in ["ddr", "5 1"].map(verify) {
        assert_eq!((illegal.grade, illegal.length()), (Grade::Illegal, Some(1)));
    }
    let short = verify("d");
    assert_eq!((short.grade, short.end), (Grade::Misses, "1 2 3/4 5 6/7 0 8".parse().ok()));
    assert!(!short.solves_in_other_notation && verify("UL").solves_in_other_notation);
    assert_eq!(verify("dr").is_shortest(), Some(true));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_first_wasted_move_is_where_the_last_shortest_solution_is_left(
        size in "3x3|4x4|5x2|5x5",
        seed: u64,
        detour in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..4),
        kept in 0..20usize,
    ) {
        let puzzle = walk(size.parse()?, &any_goal(size.parse()?, seed), 20, seed);
        let mut moves: Vec<Move> = solve(&puzzle).moves.unwrap().into_iter().take(kept).collect();
        for direction in detour {
            moves.push(direction);
            moves.truncate(moves.len() - usize::from(puzzle.after(&moves).is_err()));
        }
        moves.extend(solve(&puzzle.after(&moves)?).moves.unwrap());
        let (shortest, given) = (oracle::shortest_solutions(&puzzle), crate::letters(&moves));
        let astray = |&at: &usize| !shortest.iter().any(|way| way.starts_with(&given[..=at]));
        let verdict = crate::mark(&Solver::default(), &puzzle, moves);
        prop_assert_eq!(verdict.is_shortest(), Some(shortest.contains(&given)));
        prop_assert_eq!(verdict.first_wasted, (0..given.len()).find(astray));
    }
}
