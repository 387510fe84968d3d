//! The two ways to count moves.

use std::fmt;

use crate::Move;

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
/// assert_eq!(Metric::Multi.length(&moves), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move. Speed solvers call it STM.
    #[default]
    Single,
    /// A *push*, which slides one or more tiles of a line the same way, is a move. Speed solvers
    /// call it MTM.
    Multi,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Metric] = &[Metric::Single, Metric::Multi];

    /// How many moves these are in this metric.
    #[inline]
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Single => moves.len(),
            Metric::Multi => self.split(moves).count(),
        }
    }

    /// The moves in groups that each count as one: alone, or in runs of one direction.
    #[inline]
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |a, b| self == Metric::Multi && a == b)
    }

    /// `single` or `multi`.
    pub const fn name(self) -> &'static str {
        match self {
            Metric::Single => "single",
            Metric::Multi => "multi",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
