//! Estimates of the moves that a board still needs.
//!
//! Each one is *admissible*: it is never more than the truth, which is what lets A* and IDA* prove
//! that a solution is shortest. Each is also *consistent*: a move changes it by at most its cost.

mod linear_conflict;
mod manhattan;
mod misplaced;
mod named;
mod patterns;
mod round_trip;
#[cfg(test)]
mod tests;
mod weighted;

pub(crate) use linear_conflict::{LinearConflict, out_of_order};
pub(crate) use named::for_puzzle;
use npuzzle_core::{Grid, Slide};
pub(crate) use round_trip::round_trip;

use crate::model::HeuristicKind;

/// An estimate of the distance to one goal.
pub(crate) trait Heuristic: Send + Sync {
    fn kind(&self) -> HeuristicKind;

    /// The estimate for a board, worked out from nothing.
    fn estimate(&self, board: &Grid) -> usize;

    /// What a slide would add to the estimate for `board`. This is far cheaper than `estimate`.
    fn change(&self, board: &Grid, slide: Slide) -> isize;
}
