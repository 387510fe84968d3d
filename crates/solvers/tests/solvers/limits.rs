//! Limits end the work with the best so far, and the planner pays only for what it needs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use npuzzle_solvers::{Algorithm, Cache, Event, Goal, HeuristicKind, Size, Status, Stop};
use proptest::prelude::*;

use crate::exact::KORF;
use crate::general_oracle::any_metric;
use crate::{
    any_goal, asked, batch, oracle, puzzle, request, seeded, shuffles, solution, solver, walk,
};

#[test]
fn searches_that_store_boards_stop_at_the_memory_limit() {
    use Algorithm::{AStar, Bfs, Bidirectional, Dfs, Table, UniformCost};
    for named in [Bfs, Dfs, UniformCost, Bidirectional, AStar, Table] {
        let solver = solver(|o| o.memory_limit = Some(32 << 20))
            .with(request(|r| r.algorithm = Some(named)))
            .unwrap();
        let answer = solver.solve(&puzzle(KORF[0].0, &Goal::BlankFirst));
        assert_eq!((answer.status, answer.stopped), (Status::Unknown, Some(Stop::Memory)));
        assert!(answer.lower_bound <= KORF[0].1);
        // The memory is given back.
        assert_eq!(solver.solve(&puzzle("867254301", &Goal::BlankLast)).stopped, None);
    }
}

#[test]
fn auto_needs_no_memory_to_be_exact() {
    let answer = solver(|o| o.memory_limit = Some(0)).solve(&puzzle("867254301", &Goal::BlankLast));
    assert_eq!((answer.status, answer.length(), answer.stopped), (Status::Optimal, Some(31), None));
}

#[test]
fn a_proof_goes_on_when_the_beam_has_no_memory() {
    let board = walk("6x6".parse().unwrap(), &Goal::BlankLast, 24, 1);
    let answer = solver(|o| o.memory_limit = Some(0))
        .with(request(|r| r.optimal = true))
        .unwrap()
        .solve(&board);
    assert_eq!((answer.status, answer.stopped), (Status::Optimal, None));
}

#[test]
fn a_batch_starts_no_table_that_the_time_limit_would_cut_off() {
    let size = "5x2".parse().unwrap();
    let boards: Vec<_> = (0..50).map(|seed| walk(size, &Goal::BlankLast, 6, seed)).collect();
    let answers = batch(&solver(|o| o.time_limit = Some(Duration::from_millis(300))), &boards);
    assert!(answers.iter().all(|answer| answer.stats.solver.name() == "bidirectional"));
}

#[test]
fn listing_every_solution_leaves_a_named_solvers_counts_alone() {
    let counts = |all| {
        let solver = crate::asked(|r| (r.algorithm, r.all) = (Some(Algorithm::Bfs), all));
        let stats = solver.solve(&puzzle("23415x768", &Goal::BlankLast)).stats;
        (stats.heuristic, stats.estimate, stats.generated)
    };
    assert_eq!(counts(true), counts(false));
}

#[test]
fn a_hard_15_puzzle_with_no_time_still_gets_a_solution() {
    let board = puzzle(KORF[0].0, &Goal::BlankFirst);
    let answer = solver(|options| options.time_limit = Some(Duration::ZERO)).solve(&board);
    assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(Stop::Time)));
    assert!(oracle::solves(&board, &solution(&answer)) && answer.lower_bound <= KORF[0].1);
}

#[test]
fn cancelling_during_a_build_leaves_a_solver_that_still_works() {
    let (cancel, armed) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(true));
    let flag = cancel.clone();
    let solver = solver(|options| options.cancel = cancel.clone()).on_event(move |event| {
        if matches!(event, Event::Building { .. }) && armed.swap(false, Relaxed) {
            flag.store(true, Relaxed);
        }
    });
    let board = puzzle(KORF[0].0, &Goal::BlankFirst);
    let answer = solver.solve(&board);
    assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(Stop::Cancelled)));
    cancel.store(false, Relaxed);
    assert_eq!(solver.solve(&board).length(), Some(KORF[0].1));
}

#[test]
fn easy_boards_buy_no_tables_and_a_batch_buys_larger_ones_than_one_board() {
    let largest_built = |puzzles: &[_]| {
        let (largest, folder) = (Arc::new(AtomicUsize::new(0)), tempfile::tempdir().unwrap());
        let (seen, cache) = (largest.clone(), Cache::new(folder.path()));
        let solver = solver(|options| (options.threads, options.cache) = (1, Some(cache.clone())));
        let solver = solver.on_event(move |event| {
            if let Event::Building { tiles, .. } = event {
                seen.fetch_max(tiles, Relaxed);
            }
        });
        let last = batch(&solver, puzzles).pop().unwrap();
        assert_eq!(
            last.stats.heuristic == HeuristicKind::Patterns,
            !cache.list().unwrap().is_empty()
        );
        largest.load(Relaxed)
    };
    let random: Vec<_> = shuffles("4x4", &Goal::BlankLast, 1).take(150).collect();
    assert_eq!(largest_built(&[walk(random[0].size(), &Goal::BlankLast, 24, 1)]), 0);
    assert_eq!(largest_built(&random[..1]), 5);
    assert_eq!(largest_built(&random), 7);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A hint counts only the first few moves again for each choice. This counts them all.
    #[test]
    fn after_a_limit_a_hint_offers_the_way_back_and_then_the_solution_in_hand(
        width in 5..30usize,
        height in 4..30usize,
        metric in any_metric(),
        seed: u64,
    ) {
        let size = Size::new(width, height)?;
        let board = shuffles(&size.to_string(), &any_goal(size, seed), seed).next().unwrap();
        let hint = asked(|r| (r.metric, r.time_limit) = (metric, Some(Duration::ZERO))).hint(&board);
        prop_assert_eq!(hint.answer.stopped, Some(Stop::Time));
        prop_assert!(hint.best().count() > 0);
        for choice in &hint.choices {
            let mut rest = std::collections::VecDeque::from(hint.answer.moves.clone().unwrap());
            for played in choice.moves() {
                if rest.front() == Some(&played) {
                    rest.pop_front();
                } else {
                    rest.push_front(played.opposite());
                }
            }
            prop_assert_eq!(choice.length, metric.length(rest.make_contiguous()));
        }
    }
}
