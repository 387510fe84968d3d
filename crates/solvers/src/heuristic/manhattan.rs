//! The Manhattan distance: a move takes one tile one step, so each tile needs at least as many
//! moves as it is columns and rows from home.

use npuzzle_core::{Cell, Grid, Size, Slide, Tile};

use super::Heuristic;
use crate::model::HeuristicKind;

pub(crate) struct Manhattan {
    size: Size,
    /// Each tile's column and row in the goal.
    homes: Vec<(usize, usize)>,
}

impl Manhattan {
    pub fn new(goal: &Grid) -> Manhattan {
        let size = goal.size();
        Manhattan { size, homes: goal.places().into_iter().map(|cell| size.locate(cell)).collect() }
    }

    #[inline]
    pub fn home(&self, tile: Tile) -> (usize, usize) {
        self.homes[tile.index()]
    }

    #[inline]
    fn steps(&self, tile: Tile, cell: Cell) -> usize {
        let (home, place) = (self.home(tile), self.size.locate(cell));
        home.0.abs_diff(place.0) + home.1.abs_diff(place.1)
    }
}

impl Heuristic for Manhattan {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::Manhattan
    }

    fn estimate(&self, board: &Grid) -> usize {
        let occupied = self.size.cells().filter(|&cell| cell != board.blank());
        occupied.map(|cell| self.steps(board.tile(cell), cell)).sum()
    }

    #[inline]
    fn change(&self, _: &Grid, slide: Slide) -> isize {
        self.steps(slide.tile, slide.to) as isize - self.steps(slide.tile, slide.from) as isize
    }
}
