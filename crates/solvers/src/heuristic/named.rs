//! The heuristic that a caller names.

use npuzzle_core::{Grid, Puzzle, Slide};

use super::Heuristic;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::misplaced::Misplaced;
use super::patterns::Patterns;
use super::weighted::Weighted;
use crate::model::{HeuristicKind, Stop};
use crate::runtime::Limits;

/// The heuristic of a kind for a puzzle's goal. Where there is none, the next weaker stands in.
pub(crate) fn for_puzzle(
    kind: HeuristicKind,
    puzzle: &Puzzle,
    limits: Limits,
) -> Result<Box<dyn Heuristic>, Stop> {
    let goal = puzzle.goal();
    Ok(match kind {
        HeuristicKind::None => Box::new(Zero),
        _ if puzzle.is_variant() => {
            Box::new(Weighted::new(kind.min(HeuristicKind::Manhattan), puzzle))
        }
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
