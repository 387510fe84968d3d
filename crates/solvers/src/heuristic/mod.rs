//! Estimates of the moves that a board still needs.
//!
//! Each one is *admissible*: it is never more than the truth, which is what lets A* and IDA* prove
//! that a solution is shortest. Each is also *consistent*: a move changes it by at most one.

mod linear_conflict;
mod manhattan;
mod misplaced;
mod patterns;
mod round_trip;
#[cfg(test)]
mod tests;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use misplaced::Misplaced;
use npuzzle_core::{Grid, Slide};
pub(crate) use patterns::Patterns;
pub(crate) use round_trip::round_trip;

use crate::model::{HeuristicKind, Stop};
use crate::runtime::Limits;

/// An estimate of the distance to one goal.
pub(crate) trait Heuristic: Send + Sync {
    fn kind(&self) -> HeuristicKind;

    /// The estimate for a board, worked out from nothing.
    fn estimate(&self, board: &Grid) -> usize;

    /// What a slide would add to the estimate for `board`. This is far cheaper than `estimate`.
    fn change(&self, board: &Grid, slide: Slide) -> isize;
}

/// The heuristic of a kind for a goal. Linear conflict stands in where there is none.
pub(crate) fn for_goal(
    kind: HeuristicKind,
    goal: &Grid,
    limits: Limits,
) -> Result<Box<dyn Heuristic>, Stop> {
    Ok(match kind {
        HeuristicKind::None => Box::new(Zero),
        HeuristicKind::Misplaced => Box::new(Misplaced::new(goal)),
        HeuristicKind::Manhattan => Box::new(Manhattan::new(goal)),
        HeuristicKind::Patterns if kind.fits(goal.size()) => Box::new(Patterns::new(goal, limits)?),
        HeuristicKind::LinearConflict | HeuristicKind::Patterns | HeuristicKind::Custom => {
            Box::new(LinearConflict::new(goal))
        }
    })
}

/// No knowledge at all. It turns A* into uniform-cost search, and IDA* into iterative deepening.
struct Zero;

impl Heuristic for Zero {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::None
    }

    fn estimate(&self, _: &Grid) -> usize {
        0
    }

    fn change(&self, _: &Grid, _: Slide) -> isize {
        0
    }
}
