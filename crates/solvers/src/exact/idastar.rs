//! Iterative-deepening A* (Korf, 1985): a depth-first search that turns back wherever the moves
//! made plus the estimate of the moves left pass a bound. If it finds nothing, no solution is that
//! short, and it starts again with a higher bound.
//!
//! This file is one iteration, as `auto` runs it; `strategy/deepening.rs` raises the bound. To learn
//! the algorithm, read `classroom/idastar.rs` first.
//!
//! It keeps only the path that it is on, so it needs next to no memory. Starting again costs
//! little, since each iteration is several times the size of all those before it.

use std::ops::ControlFlow;

use npuzzle_core::{Move, Puzzle};

use crate::heuristic::Heuristic;
use crate::model::Stop;
use crate::runtime::Budget;

/// One iteration, up to its first solution.
pub(crate) fn first<H: Heuristic + ?Sized>(
    puzzle: &Puzzle,
    heuristic: &H,
    bound: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut solution = None;
    iterate(puzzle, heuristic, bound, budget, |moves| {
        solution = Some(moves.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(solution)
}

/// One iteration: shows `found` the solutions of `bound` moves, in alphabetical order.
///
/// The path is a stack of our own and not recursion, since on a large board it can be thousands of
/// moves long.
pub(crate) fn iterate<H: Heuristic + ?Sized>(
    puzzle: &Puzzle,
    heuristic: &H,
    bound: usize,
    budget: &mut Budget,
    mut found: impl FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut board = puzzle.start().clone();
    let mut estimate = heuristic.estimate(&board);
    // The moves made, and the estimate before each.
    let (mut path, mut estimates) = (Vec::new(), Vec::new());
    let mut untried = Move::ALL.iter();
    if bound == 0 && board == *puzzle.goal() {
        let _ = found(&path);
        return Ok(());
    }
    budget.expand()?;
    loop {
        let Some(&direction) = untried.next() else {
            // Nothing is left to try here: take the last move back, and go on with those after it.
            let Some((last, before)) = path.pop().zip(estimates.pop()) else { return Ok(()) };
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
        if path.len() == bound && board == *puzzle.goal() && found(&path).is_break() {
            return Ok(());
        }
        budget.expand()?;
    }
}
