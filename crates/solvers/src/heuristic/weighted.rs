//! Misplaced tiles and the Manhattan distance, for boards with walls, fixed tiles or costs.
//!
//! A tile that is not home must make at least one move, and indeed as many as its walk round the
//! walls is long. Each of those costs what the tile does.

use npuzzle_core::{Grid, Puzzle, Slide, Tile};

use super::Heuristic;
use crate::model::HeuristicKind;

pub(super) struct Weighted {
    kind: HeuristicKind,
    /// By tile, and then by its cell: what it adds to the estimate.
    terms: Vec<Vec<usize>>,
}

impl Weighted {
    /// The kind must be one of the two, and the puzzle a variant.
    pub fn new(kind: HeuristicKind, puzzle: &Puzzle) -> Weighted {
        let outline = puzzle.outline().expect("it is a variant");
        let most_steps = if kind == HeuristicKind::Misplaced { 1 } else { usize::MAX };
        let terms = |home| {
            let tile = puzzle.goal().tile(home);
            let cost = if tile == Tile::BLANK { 0 } else { puzzle.cost(tile) as usize };
            let steps = outline.distances(home).into_iter();
            steps.map(|steps| cost * steps.unwrap_or(0).min(most_steps)).collect()
        };
        Weighted { kind, terms: puzzle.goal().places().into_iter().map(terms).collect() }
    }
}

impl Heuristic for Weighted {
    fn kind(&self) -> HeuristicKind {
        self.kind
    }

    fn estimate(&self, board: &Grid) -> usize {
        board.tiles().iter().enumerate().map(|(cell, tile)| self.terms[tile.index()][cell]).sum()
    }

    fn change(&self, _: &Grid, slide: Slide) -> isize {
        let terms = &self.terms[slide.tile.index()];
        terms[slide.to.index()] as isize - terms[slide.from.index()] as isize
    }
}
