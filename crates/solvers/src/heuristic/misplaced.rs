//! The Hamming distance: each tile that is not home needs at least one move.

use npuzzle_core::{Grid, Slide, Tile};

use super::Heuristic;
use crate::model::HeuristicKind;

pub(crate) struct Misplaced {
    goal: Grid,
}

impl Misplaced {
    pub fn new(goal: &Grid) -> Misplaced {
        Misplaced { goal: goal.clone() }
    }
}

impl Heuristic for Misplaced {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::Misplaced
    }

    fn estimate(&self, board: &Grid) -> usize {
        // The blank is no tile: counting it too would say 2 for a board one move from the goal.
        let pairs = board.tiles().iter().zip(self.goal.tiles());
        pairs.filter(|&(&tile, &wanted)| tile != Tile::BLANK && tile != wanted).count()
    }

    fn change(&self, _: &Grid, slide: Slide) -> isize {
        let is_home = |cell| isize::from(self.goal.tile(cell) == slide.tile);
        is_home(slide.from) - is_home(slide.to)
    }
}
