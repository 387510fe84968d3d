//! What an engine hands back.

use npuzzle_core::Move;

use super::{Method, Stop};

/// What one run of an engine established. There is no way to say "shortest" here: an engine gives
/// a solution, and apart from it the bound that its search has proven. If they meet, that is for
/// the caller to see.
#[derive(Debug, Default, PartialEq)]
#[must_use]
pub(crate) struct Finding {
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// A solution, and the method that found it.
    pub moves: Option<Vec<Move>>,
    pub method: Method,
    /// The limit that ended the run, if one did. The other fields still hold.
    pub stopped: Option<Stop>,
}

impl Finding {
    /// The end of a search that had proven `lower_bound` when it found a solution or was stopped.
    pub fn of(result: Result<Vec<Move>, Stop>, lower_bound: usize, method: Method) -> Finding {
        Finding { lower_bound, method, stopped: result.as_ref().err().copied(), moves: result.ok() }
    }

    /// A solution, with no claim about its length.
    #[inline]
    pub fn solution(moves: Vec<Move>, method: Method) -> Finding {
        Finding { moves: Some(moves), method, ..Finding::default() }
    }

    /// The proof that no solution is shorter than `lower_bound`.
    pub fn bound(lower_bound: usize) -> Finding {
        Finding { lower_bound, ..Finding::default() }
    }
}
