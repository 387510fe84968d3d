//! A board in the form in which the graph searches store it.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use npuzzle_core::{Board, Grid, Move, Puzzle};

/// The two sizes that courses set are packed into a word. Any other, and any with walls or costs, is
/// shared between the frontier and the reached set.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum State {
    Eight(Board<3, 3>),
    Fifteen(Board<4, 4>),
    Other(Rc<Grid>),
}

/// One search has boards of one kind, so the kind need not be hashed.
impl Hash for State {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            State::Eight(board) => board.hash(hasher),
            State::Fifteen(board) => board.hash(hasher),
            State::Other(grid) => grid.hash(hasher),
        }
    }
}

impl State {
    pub fn of(grid: &Grid, puzzle: &Puzzle) -> State {
        let packed = Board::pack(grid).map(State::Eight).or(Board::pack(grid).map(State::Fifteen));
        packed
            .filter(|_| !puzzle.is_variant())
            .unwrap_or_else(|| State::Other(Rc::new(grid.clone())))
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        match self {
            State::Eight(board) => board.unpack(),
            State::Fifteen(board) => board.unpack(),
            State::Other(grid) => Grid::clone(grid),
        }
    }

    /// The board after a move, and the move's cost, if it is legal.
    #[inline(always)]
    pub fn after(&self, direction: Move, puzzle: &Puzzle) -> Option<(State, u32)> {
        match self {
            State::Eight(board) => Some((State::Eight(board.slide(direction)?), 1)),
            State::Fifteen(board) => Some((State::Fifteen(board.slide(direction)?), 1)),
            State::Other(grid) => slid(grid, direction, puzzle),
        }
    }

    /// The memory that the board owns besides its own bytes, with the allocator's headers.
    pub fn heap_bytes(&self) -> usize {
        match self {
            State::Other(grid) => size_of::<Grid>() + size_of_val(grid.tiles()) + 64,
            _ => 0,
        }
    }
}

fn slid(grid: &Grid, direction: Move, puzzle: &Puzzle) -> Option<(State, u32)> {
    let (tile, mut next) = (puzzle.preview(grid, direction)?.tile, grid.clone());
    next.slide(direction);
    Some((State::Other(Rc::new(next)), puzzle.cost(tile)))
}
