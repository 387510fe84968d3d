//! A board in the form in which the graph searches store it.

use std::rc::Rc;

use npuzzle_core::{Board, Grid, Move};

/// The two sizes that courses set are packed into a word. Any other is shared between the frontier
/// and the reached set.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum State {
    Eight(Board<3, 3>),
    Fifteen(Board<4, 4>),
    Other(Rc<Grid>),
}

impl State {
    pub fn of(grid: &Grid) -> State {
        let packed = Board::pack(grid).map(State::Eight).or(Board::pack(grid).map(State::Fifteen));
        packed.unwrap_or_else(|| State::Other(Rc::new(grid.clone())))
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        match self {
            State::Eight(board) => board.unpack(),
            State::Fifteen(board) => board.unpack(),
            State::Other(grid) => Grid::clone(grid),
        }
    }

    /// The board after a move, if the move is legal.
    #[inline]
    pub fn after(&self, direction: Move) -> Option<State> {
        match self {
            State::Eight(board) => board.slide(direction).map(State::Eight),
            State::Fifteen(board) => board.slide(direction).map(State::Fifteen),
            State::Other(grid) => {
                let mut next = Grid::clone(grid);
                next.slide(direction).map(|_| State::Other(Rc::new(next)))
            }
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
