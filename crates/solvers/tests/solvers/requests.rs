//! Each call has its own request, and a listener can do no harm.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use npuzzle_solvers::{
    Algorithm, Event, Goal, HeuristicKind, Method, Puzzle, Request, RequestError, Stop,
};

use crate::exact::KORF;
use crate::{batch, puzzle, request, solver};

fn korf(count: usize) -> Vec<Puzzle> {
    KORF[..count].iter().map(|(board, _)| puzzle(board, &Goal::BlankFirst)).collect()
}

#[test]
fn requests_share_tables_but_not_their_cancel_flags() {
    let (solver, board) = (solver(|_| ()), &korf(1)[0]);
    let cancelled = solver.with(request(|r| r.cancel.store(true, Relaxed))).unwrap();
    assert_eq!(cancelled.solve(board).stopped, Some(Stop::Cancelled));
    assert_eq!(solver.solve(board).length(), Some(KORF[0].1));
    let easy = puzzle("1023456789abcdef", &Goal::BlankFirst);
    let other = solver.with(Request::default()).unwrap();
    assert_eq!(other.solve(&easy).stats.heuristic, HeuristicKind::Patterns);
}

#[test]
fn a_request_keeps_the_solvers_time_limit_and_cancel_flag() {
    let board = &korf(1)[0];
    let hasty = solver(|options| options.time_limit = Some(Duration::ZERO));
    assert_eq!(hasty.with(Request::default()).unwrap().solve(board).stopped, Some(Stop::Time));
    let patient = hasty.with(request(|r| r.time_limit = Some(Duration::MAX))).unwrap();
    assert_eq!(patient.solve(board).stopped, None);
    let cancelled = solver(|options| options.cancel.store(true, Relaxed));
    let answer = cancelled.with(Request::default()).unwrap().solve(board);
    assert_eq!(answer.stopped, Some(Stop::Cancelled));
}

#[test]
fn names_parse_in_any_case_and_by_their_aliases() {
    assert_eq!("Linear_Conflict".parse(), Ok(HeuristicKind::LinearConflict));
    assert_eq!("hamming".parse(), Ok(HeuristicKind::Misplaced));
    assert!(Algorithm::ALL.iter().all(|&algorithm| algorithm.name().parse() == Ok(algorithm)));
    let refusal = "custom".parse::<HeuristicKind>().unwrap_err().to_string();
    assert!(refusal.ends_with(r#"linear-conflict, patterns, not "custom""#), "{refusal}");
}

#[test]
fn a_heuristic_means_idastar_and_is_refused_by_a_blind_search() {
    let (solver, board) = (solver(|_| ()), puzzle("123406758", &Goal::BlankLast));
    let mut guided = request(|r| r.heuristic = Some(HeuristicKind::Manhattan));
    let stats = solver.with(guided.clone()).unwrap().solve(&board).stats;
    assert_eq!(stats.solver, Method::Search(Algorithm::IdaStar));
    assert_eq!(stats.heuristic, HeuristicKind::Manhattan);
    for blind in [Algorithm::Auto, Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::Table] {
        guided.algorithm = Some(blind);
        assert_eq!(solver.with(guided.clone()).unwrap_err(), RequestError::Heuristic(blind));
    }
}

#[test]
fn events_name_their_board() {
    let highest = Arc::new(Mutex::new([0; 4]));
    let seen = highest.clone();
    let solver = solver(|options| options.threads = 2).on_event(move |event| {
        if let Event::Searching { board, lower_bound, .. } = event {
            seen.lock().unwrap()[board] = lower_bound;
        }
    });
    batch(&solver, &korf(4));
    assert_eq!(*highest.lock().unwrap(), [0, 1, 2, 3].map(|board| KORF[board].1));
}

#[test]
fn a_listener_that_panics_during_a_build_leaves_nobody_waiting() {
    let armed = AtomicBool::new(true);
    let solver = solver(|options| options.threads = 3).on_event(move |event| {
        assert!(!(matches!(event, Event::Building { .. }) && armed.swap(false, Relaxed)));
    });
    assert!(catch_unwind(AssertUnwindSafe(|| batch(&solver, &korf(4)))).is_err());
    assert_eq!(batch(&solver, &korf(4))[3].length(), Some(KORF[3].1));
}

#[test]
fn a_listener_can_call_the_solver_on_any_thread_while_it_builds() {
    let (solver, calls) = (solver(|options| options.threads = 2), Arc::new(AtomicUsize::new(0)));
    let (inner, count) = (solver.with(Request::default()).unwrap(), calls.clone());
    let solver = solver.on_event(move |event| {
        if matches!(event, Event::Building { .. }) && count.fetch_add(1, Relaxed) == 0 {
            let solve = || inner.solve(&puzzle("1023456789abcdef", &Goal::BlankFirst)).length();
            let elsewhere = std::thread::scope(|scope| scope.spawn(solve).join().unwrap());
            assert_eq!((solve(), elsewhere), (Some(1), Some(1)));
        }
    });
    assert_eq!(solver.solve(&korf(1)[0]).length(), Some(KORF[0].1));
    assert!(calls.load(Relaxed) > 0);
}

#[test]
fn a_listener_that_always_calls_its_own_solver_does_not_recur() {
    static SOLVER: std::sync::LazyLock<npuzzle_solvers::Solver> = std::sync::LazyLock::new(|| {
        solver(|_| ()).on_event(|_| _ = SOLVER.solve(&puzzle("123406758", &Goal::BlankLast)))
    });
    assert_eq!(SOLVER.solve(&puzzle("23415x768", &Goal::BlankLast)).length(), Some(19));
}

#[test]
fn a_listener_is_given_each_better_solution() {
    let board = crate::shuffles("6x6", &Goal::BlankLast, 1).next().unwrap();
    let (heard, cancel) = (Arc::new(Mutex::new(Vec::new())), Arc::new(AtomicBool::new(false)));
    let (solutions, flag) = (heard.clone(), cancel.clone());
    let solver = solver(|options| options.cancel = cancel).on_event(move |event| {
        if let Event::Searching { length, moves, .. } = event {
            assert_eq!(length, moves.map(<[_]>::len));
            let mut solutions = solutions.lock().unwrap();
            solutions.extend(moves.map(<[_]>::to_vec));
            solutions.dedup();
            flag.store(solutions.len() > 1, Relaxed);
        }
    });
    let (answer, heard) = (solver.solve(&board), heard.lock().unwrap());
    assert!(heard.iter().all(|moves| board.is_solved_by(moves)));
    assert!(heard[0].len() > heard[1].len());
    assert_eq!(heard.last(), answer.moves.as_ref());
}
