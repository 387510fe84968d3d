//! The ways to count moves.

use crate::{Move, named_enum};

named_enum! {
    /// What counts as one move.
    ///
    /// A solution is always a list of [`Move`]s, one for each tile that slides. The metric says only
    /// how long that list is reckoned to be.
    ///
    /// ```
    /// use npuzzle_core::{Metric, Move::{Down, Right}};
    ///
    /// let moves = [Right, Right, Right, Down, Down];
    /// assert_eq!(Metric::Single.length(&moves), 5);
    /// assert_eq!("mtm".parse::<Metric>()?.length(&moves), 2);
    /// # Ok::<(), npuzzle_core::UnknownName>(())
    /// ```
    #[derive(Default)]
    pub enum Metric {
        /// Each tile that slides; also called stm.
        #[default]
        Single = "single" | "stm",
        /// Each push of one or more tiles in a line; also called mtm.
        Multi = "multi" | "mtm",
    } else {
        /// What the moves cost. It cannot be chosen: it comes with [a puzzle that has
        /// costs](crate::Puzzle::with_costs).
        Cost = "cost",
    }
}

impl Metric {
    /// How many moves these are in this metric. What they cost depends on the board, so for that
    /// see [`Puzzle::length`](crate::Puzzle::length).
    #[inline]
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Single | Metric::Cost => moves.len(),
            Metric::Multi => self.split(moves).count(),
        }
    }

    /// The moves in groups that each count as one: alone, or in runs of one direction.
    #[inline]
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |a, b| self == Metric::Multi && a == b)
    }
}
