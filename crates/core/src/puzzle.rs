//! A start and a goal, and whether one can reach the other.

use crate::{Goal, Grid, Move, Size};

/// A board and a goal of different sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {board} but the goal is {goal}")]
#[non_exhaustive]
pub struct GoalMismatch {
    /// The board's size.
    pub board: Size,
    /// The goal's size.
    pub goal: Size,
}

/// A start and a goal of one size. It may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Grid,
    goal: Grid,
}

impl Puzzle {
    /// The puzzle of getting from `start` to `goal`.
    #[inline]
    pub fn new(start: Grid, goal: &Goal) -> Result<Puzzle, GoalMismatch> {
        let goal = goal.grid(start.size())?;
        Ok(Puzzle { start, goal })
    }

    /// The puzzle of getting from one board to another.
    #[inline]
    pub fn between(start: Grid, goal: Grid) -> Result<Puzzle, GoalMismatch> {
        if start.size() != goal.size() {
            return Err(GoalMismatch { board: start.size(), goal: goal.size() });
        }
        Ok(Puzzle { start, goal })
    }

    /// The board before any move.
    #[inline]
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The solved board.
    #[inline]
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The size of both boards.
    #[inline]
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The puzzle that is left after some moves.
    pub fn after(&self, moves: &[Move]) -> Result<Puzzle, crate::IllegalMove> {
        let mut rest = self.clone();
        rest.start.play(moves)?;
        Ok(rest)
    }

    /// The puzzle of getting from the goal back to the start. It needs as many moves.
    pub fn reversed(&self) -> Puzzle {
        Puzzle { start: self.goal.clone(), goal: self.start.clone() }
    }

    /// Whether the moves are all legal and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut grid = self.start.clone();
        grid.play(moves).is_ok() && grid == self.goal
    }

    /// Whether any moves lead to the goal, decided in linear time with no search.
    ///
    /// A move is one swap, and takes the blank one step. So the swaps needed to sort the board and
    /// the blank's distance from home are both even or both odd on every solvable board. The
    /// converse holds too (Johnson and Story, 1879).
    #[inline]
    pub fn is_solvable(&self) -> bool {
        let swaps = match self.size().area() {
            ..=64 => inversion_parity(&self.start) + inversion_parity(&self.goal),
            _ => self.swaps(),
        };
        swaps % 2 == self.blank_distance() % 2
    }

    pub(crate) fn blank_distance(&self) -> usize {
        self.size().distance(self.start.blank(), self.goal.blank())
    }

    /// The fewest exchanges of any two cells, blank included, that turn the start into the goal.
    pub(crate) fn swaps(&self) -> usize {
        let area = self.size().area();
        let mut scratch = vec![0; 2 * area];
        let (tile_on, place_of) = scratch.split_at_mut(area);
        for (cell, tile) in self.start.tiles().iter().enumerate() {
            tile_on[cell] = tile.number();
            place_of[tile.index()] = cell as u16;
        }
        // Each cell in turn trades its tile for the one that belongs there.
        let mut swaps = 0;
        for (cell, wanted) in self.goal.tiles().iter().enumerate() {
            let (from, unwanted) = (place_of[wanted.index()], tile_on[cell]);
            tile_on[usize::from(from)] = unwanted;
            place_of[usize::from(unwanted)] = from;
            swaps += usize::from(usize::from(from) != cell);
        }
        swaps
    }
}

/// 1 if an odd number of pairs is out of order, which every swap changes. For a board whose tiles
/// fit a set of 64 bits, this is quicker than counting swaps.
#[inline]
fn inversion_parity(grid: &Grid) -> usize {
    let (mut seen, mut larger_before) = (0u64, 0u64);
    for tile in grid.tiles() {
        // Exclusive or keeps the parity of the number of ones.
        larger_before ^= seen >> tile.index();
        seen |= 1 << tile.index();
    }
    larger_before.count_ones() as usize % 2
}
