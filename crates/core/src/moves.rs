//! The four moves.

use std::fmt::{self, Write};

/// One move, named for the direction in which **the blank** goes.
///
/// Moves are ordered as their letters are: `d` < `l` < `r` < `u`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The blank goes down, so the tile below it slides up.
    Down,
    /// The blank goes left, so the tile on its left slides right.
    Left,
    /// The blank goes right, so the tile on its right slides left.
    Right,
    /// The blank goes up, so the tile above it slides down.
    Up,
}

impl Move {
    /// Every move, in alphabetical order. `Move::ALL[m as usize]` is `m`.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The move that undoes this one. It is also the direction in which the tile slides.
    #[inline]
    pub const fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The moves that take these back. Those of a solution solve the reversed puzzle.
    pub fn undone(moves: &[Move]) -> Vec<Move> {
        moves.iter().rev().map(|direction| direction.opposite()).collect()
    }

    /// Adds this move to a list. If it would just take the last one back, that is dropped instead.
    #[inline]
    pub fn append_to(self, moves: &mut Vec<Move>) {
        if moves.pop_if(|last| *last == self.opposite()).is_none() {
            moves.push(self);
        }
    }

    /// `d`, `l`, `r` or `u`.
    #[inline]
    pub const fn letter(self) -> char {
        b"dlru"[self as usize] as char
    }

    /// One letter for each move.
    pub fn letters(moves: &[Move]) -> String {
        moves.iter().map(|one| one.letter()).collect()
    }

    /// `down`, `left`, `right` or `up`.
    pub const fn name(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }

    /// How far the blank goes, as columns to the right and rows down.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [(0, 1), (-1, 0), (1, 0), (0, -1)][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}
