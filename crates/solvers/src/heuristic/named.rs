//! The heuristic that a caller names.

use npuzzle_core::{Grid, Slide};

use super::Heuristic;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::misplaced::Misplaced;
use super::patterns::Patterns;
use crate::model::{HeuristicKind, Stop};
use crate::runtime::Limits;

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
