//! A hint button's plan.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use npuzzle_solvers::Move::{Down, Left, Right, Up};
use npuzzle_solvers::{Event, Goal, Metric, Move, Plan, PlanKeeper, Puzzle, Shown};

use crate::{asked, puzzle, shuffles};

/// A keeper in a hurry, and a count that grows whenever it searches.
fn hurried(metric: Metric) -> (PlanKeeper, impl Fn() -> usize) {
    let events = Arc::new(AtomicUsize::new(0));
    let heard = events.clone();
    let solver = asked(|it| (it.metric, it.time_limit) = (metric, Some(Duration::ZERO)));
    let solver = solver.on_event(move |event| {
        heard.fetch_add(usize::from(matches!(event, Event::Searching { .. })), Ordering::Relaxed);
    });
    (PlanKeeper::new(solver), move || events.load(Ordering::Relaxed))
}

fn stray(puzzle: &Puzzle, hint: Move) -> Puzzle {
    let others = Move::ALL.into_iter().filter(|&other| other != hint);
    others.filter_map(|other| puzzle.after(&[other]).ok()).next().unwrap()
}

#[test]
fn hints_keep_to_one_plan_and_reach_the_goal() {
    for (size, metric) in [("6x6", Metric::Single), ("5x4", Metric::Multi), ("9x3", Metric::Single)]
    {
        let mut puzzle = shuffles(size, &Goal::Spiral, 3).next().unwrap();
        let (mut keeper, searches) = hurried(metric);
        keeper.hint(&puzzle);
        let (plan, searched, mut made) = (keeper.rest().to_vec(), searches(), Vec::new());
        assert!(searched > 0);
        while let Some(hint) = keeper.hint(&puzzle) {
            assert_eq!(metric.length(hint), 1);
            made.push(hint.to_vec());
            puzzle = puzzle.after(hint).unwrap();
        }
        assert!(puzzle.is_solved_by(&[]));
        assert_eq!((made.len(), searches()), (metric.length(&plan), searched));
        assert_eq!(made.concat(), plan);
    }
}

#[test]
fn it_searches_again_only_for_a_board_that_is_off_the_plan() {
    let start = shuffles("6x6", &Goal::BlankLast, 8).next().unwrap();
    let (mut keeper, searches) = hurried(Metric::Single);
    keeper.hint(&start);
    let (plan, searched) = (keeper.rest().to_vec(), searches());
    for done in [30, 31, 7, plan.len(), 0] {
        keeper.hint(&start.after(&plan[..done]).unwrap());
        assert_eq!((keeper.rest(), searches()), (&plan[done..], searched));
    }
    let other_goal = Puzzle::new(start.start().clone(), &Goal::Spiral).unwrap();
    let smaller = puzzle("1 2/0 3", &Goal::BlankLast);
    for off in [stray(&start, plan[0]), other_goal, smaller] {
        keeper.hint(&off);
        assert_eq!(off.is_solved_by(keeper.rest()), off.is_solvable());
    }
    assert_eq!(keeper.hint(&puzzle("2 1/3 0", &Goal::BlankLast)), None);
    assert_eq!(keeper.rest(), []);
}

#[test]
fn a_plan_that_passes_one_board_twice_still_ends() {
    let mut board = puzzle("1 2/0 3", &Goal::BlankLast);
    let moves = vec![Up, Down, Up, Right, Left, Down, Right];
    let mut plan = Plan::new(&board, moves.clone(), 0).unwrap();
    for (done, &next) in moves.iter().enumerate() {
        assert!(plan.follow(&board));
        assert_eq!(plan.rest(), &moves[done..]);
        board = board.after(&[next]).unwrap();
    }
    assert!(Plan::new(&board, vec![Left, Left], 0).is_err());
}

#[test]
fn a_board_with_twins_is_known_again_when_it_is_read_afresh() {
    let read = |board: &str| Puzzle::read(board, Some("A A ?/B B ?/? ? _"), None, None).unwrap().0;
    let mut board = read("_ B C/D A B/C A A");
    let (mut keeper, searches) = hurried(Metric::Single);
    keeper.hint(&board);
    let searched = searches();
    while let Some(hint) = keeper.hint(&board) {
        board = read(&serde_json::to_string(&Shown::from(&board.after(hint).unwrap())).unwrap());
    }
    assert!(board.is_solved_by(&[]));
    assert_eq!(searches(), searched);
}
