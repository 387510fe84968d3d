//! A* (Hart, Nilsson and Raphael, 1968): always expand a board with the least *f* = *g* + *h*,
//! the moves made plus the estimate of the moves left.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let puzzle = Puzzle::new("2 3 4/1 5 0/7 6 8".parse()?, &Goal::BlankLast)?;
//! let expanded = |heuristic| {
//!     let mut options = Options::default();
//!     (options.algorithm, options.heuristic) = (Algorithm::AStar, heuristic);
//!     Solver::new(options).solve(&puzzle).stats.expanded
//! };
//! assert!(expanded(HeuristicKind::Manhattan) < expanded(HeuristicKind::Misplaced));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Our heuristics are consistent, so *f* never falls along a path, and the first time that a board
//! is expanded it has been reached by a shortest path. No board is expanded twice, but every one is
//! kept: memory is A*'s limit.

use ahash::{AHashMap, RandomState};
use npuzzle_core::{Move, Puzzle};

use crate::exact::state::State;
use crate::heuristic::Heuristic;
use crate::model::{Finding, Stop};
use crate::runtime::Budget;

/// A board waiting to be expanded.
struct Open<S> {
    board: S,
    last_move: Option<Move>,
}

pub(crate) fn solve<S: State>(
    puzzle: &Puzzle,
    heuristic: &dyn Heuristic,
    budget: &mut Budget,
) -> Finding {
    Finding::of(|f| search::<S>(puzzle, f, heuristic, budget))
}

fn search<S: State>(
    puzzle: &Puzzle,
    f: &mut usize,
    heuristic: &dyn Heuristic,
    budget: &mut Budget,
) -> Result<Vec<Move>, Stop> {
    let (start, goal) = (S::of(puzzle.start()), S::of(puzzle.goal()));
    *f = heuristic.estimate(puzzle.start());
    // A move adds 0, 1 or 2 to f, so three stacks are a whole priority queue. Taking the newest
    // board first favours the deepest, which is likely the nearest to the goal.
    let mut open: [Vec<Open<S>>; 3] = Default::default();
    let mut closed = Closed::new();
    // Tables and stacks double as they grow, so a board may take up to three times its size.
    let bytes_each = 3 * size_of::<Open<S>>() + start.heap_bytes();
    let (mut memory, mut stored) = (Vec::new(), 1);
    open[0].push(Open { board: start, last_move: None });

    loop {
        let Some(Open { board, last_move }) = open[0].pop() else {
            open.rotate_left(1);
            *f += 1;
            budget.report(*f);
            continue;
        };
        if !closed.insert(&board, last_move) {
            stored -= 1;
            continue;
        }
        if board == goal {
            return Ok(closed.path_to(goal));
        }
        budget.expand()?;
        let grid = board.grid();
        for (direction, next) in board.successors() {
            let onward = last_move != Some(direction.opposite());
            let Some(slide) = grid.preview(direction).filter(|_| onward) else { continue };
            budget.generate();
            let rise = (1 + heuristic.change(&grid, slide)) as usize;
            open[rise].push(Open { board: next, last_move: Some(direction) });
            stored += 1;
        }
        budget.store(stored);
        if stored > memory.len() * 256 {
            memory.push(budget.limits.reserve(256 * bytes_each)?);
        }
    }
}

/// The expanded boards, each with the move that reached it. One map of gigabytes would need as
/// much again to grow, and seconds in which it could not be stopped; so there are many maps.
struct Closed<S> {
    maps: Vec<AHashMap<S, Option<Move>>>,
    chooser: RandomState,
}

impl<S: State> Closed<S> {
    fn new() -> Closed<S> {
        Closed { maps: vec![AHashMap::new(); 64], chooser: RandomState::new() }
    }

    fn map_of(&mut self, board: &S) -> &mut AHashMap<S, Option<Move>> {
        &mut self.maps[self.chooser.hash_one(board) as usize % 64]
    }

    /// Whether the board is new.
    fn insert(&mut self, board: &S, last_move: Option<Move>) -> bool {
        let map = self.map_of(board);
        !map.contains_key(board) && map.insert(board.clone(), last_move).is_none()
    }

    fn path_to(&mut self, mut board: S) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(direction) = self.map_of(&board)[&board] {
            moves.push(direction);
            board = board.after(direction.opposite()).expect("a move can be taken back");
        }
        moves.reverse();
        moves
    }
}
