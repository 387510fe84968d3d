//! A board as one of the readers sees it.

use npuzzle_core::Size;

use crate::area::Area;

/// A reading, before the best one is chosen.
#[derive(Clone, Debug)]
pub struct Guess {
    pub size: Size,
    /// Row by row, with 0 for the gap.
    pub tiles: Vec<u16>,
    pub area: Area,
    pub doubtful: Vec<usize>,
    pub alike: Vec<Vec<u16>>,
    /// Nothing suggests that the board is larger, or somewhere else.
    pub is_grid_sure: bool,
    /// How much speaks for it, in nats. Only guesses of one kind can be compared.
    pub evidence: f32,
}

impl Guess {
    pub fn is_sure(&self) -> bool {
        self.is_grid_sure && self.doubtful.is_empty()
    }
}
