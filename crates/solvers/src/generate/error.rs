//! Why no board was dealt.

use npuzzle_core::GoalMismatch;

use crate::model::Stop;

/// Why no board was dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// The goal is of another size.
    #[error(transparent)]
    Goal(#[from] GoalMismatch),
    /// No board is that far from the goal; this is the most.
    #[error("no such board needs more than {0} moves")]
    TooFar(usize),
    /// More may exist, but only this many were found, and dealt.
    #[error("only {0} could be found and proven")]
    NotFound(usize),
    /// Only this many different boards exist at the distances asked for.
    #[error("only {0} different boards exist")]
    TooFew(usize),
    /// The puzzle has costs.
    #[error("boards cannot be dealt by their cost")]
    Costs,
    /// Pushes were asked for, and the puzzle has walls or fixed tiles.
    #[error("walls and fixed tiles do not mix with pushes")]
    Pushes,
    /// A limit ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
