//! Iterative-deepening A* (Korf, 1985): a depth-first search that turns back wherever the moves
//! made plus the estimate of the moves left pass a bound. If it finds nothing, no solution is that
//! short, and it starts again with a higher bound.
//!
//! It keeps only the path that it is on, so it needs next to no memory. Starting again costs
//! little, since each iteration is several times the size of all those before it.
//!
//! This file is one iteration, as `auto` runs it, and `strategy/deepening.rs` raises the bound. To
//! learn the algorithm, read `classroom/idastar.rs` first. Up to 5x5 it hands the iteration to
//! [`blocks`], which does the same faster.

use npuzzle_core::{Move, Puzzle};

use super::blocks;
use crate::engine::{Engine, Iteration, finding};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{Finding, HeuristicKind, MoveOrder, Stop};
use crate::runtime::{Budget, SolutionList};

/// IDA* with linear conflict, for an ordinary puzzle of any size.
pub(crate) struct IdaStar {
    puzzle: Puzzle,
    heuristic: LinearConflict,
}

impl IdaStar {
    pub fn new(puzzle: &Puzzle) -> IdaStar {
        IdaStar { puzzle: puzzle.clone(), heuristic: LinearConflict::new(puzzle.goal()) }
    }
}

impl Engine for IdaStar {
    fn estimate(&self) -> (HeuristicKind, usize) {
        (self.heuristic.kind(), self.heuristic.estimate(self.puzzle.start()))
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        Ok(finding(next.bound, search(self, next.bound, None, budget)?))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        search(self, last.bound, Some(to), budget).map(drop)
    }
}

/// Meets the solutions of `bound` moves in alphabetical order. It adds them all to the `list`, or
/// with no list gives the first.
///
/// The path is a stack of our own and not recursion, since on a large board it can be thousands of
/// moves long.
fn search(
    IdaStar { puzzle, heuristic }: &IdaStar,
    bound: usize,
    mut list: Option<&mut SolutionList>,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut board = puzzle.start().clone();
    let mut estimate = heuristic.estimate(&board);
    let order = MoveOrder::default();
    let in_blocks = blocks::Search { puzzle, estimate: (heuristic.kind(), estimate), order };
    if in_blocks.is_possible() {
        return in_blocks.run(bound, list, budget);
    }
    // The moves made, and the estimate before each.
    let (mut path, mut estimates) = (Vec::new(), Vec::new());
    let mut untried = Move::ALL.iter();
    if bound == 0 && board == *puzzle.goal() {
        return list.map_or(Ok(()), |list| list.push(path, budget.limits)).map(|()| Some(vec![]));
    }
    budget.expand()?;
    loop {
        let Some(&direction) = untried.next() else {
            // Nothing is left to try here: take the last move back, and go on with those after it.
            let Some((last, before)) = path.pop().zip(estimates.pop()) else { return Ok(None) };
            board.slide(last.opposite());
            (estimate, untried) = (before, Move::ALL[last as usize + 1..].iter());
            continue;
        };
        let onward = path.last() != Some(&direction.opposite());
        let Some(slide) = board.preview(direction).filter(|_| onward) else { continue };
        budget.generate();
        let after = estimate.wrapping_add_signed(heuristic.change(&board, slide));
        if path.len() + 1 + after > bound {
            continue;
        }
        board.slide(direction);
        path.push(direction);
        estimates.push(estimate);
        budget.store(path.len() + 1);
        (estimate, untried) = (after, Move::ALL.iter());
        if path.len() == bound && board == *puzzle.goal() {
            let Some(list) = &mut list else { return Ok(Some(path)) };
            list.push(path.clone(), budget.limits)?;
        }
        budget.expand()?;
    }
}
