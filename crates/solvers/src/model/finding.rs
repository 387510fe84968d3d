//! What an engine hands back.

use npuzzle_core::Move;

use super::Stop;

/// What one run of an engine established. There is no way to say "shortest" here: an engine gives
/// a solution, and apart from it the bound that its search has proven. If they meet, that is for
/// the caller to see.
#[derive(Debug, Default, PartialEq)]
#[must_use]
pub(crate) struct Finding {
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// A solution.
    pub moves: Option<Vec<Move>>,
    /// The limit that ended the run, if one did. The other fields still hold.
    pub stopped: Option<Stop>,
}

impl Finding {
    /// Runs a search that raises its lower bound as it goes, so that a limit loses none of it.
    pub fn of(search: impl FnOnce(&mut usize) -> Result<Vec<Move>, Stop>) -> Finding {
        let mut lower_bound = 0;
        let result = search(&mut lower_bound);
        Finding { lower_bound, stopped: result.as_ref().err().copied(), moves: result.ok() }
    }

    /// A solution, with no claim about its length.
    pub fn solution(moves: Vec<Move>) -> Finding {
        Finding { moves: Some(moves), ..Finding::default() }
    }

    /// The proof that no solution is shorter than `lower_bound`.
    pub fn bound(lower_bound: usize) -> Finding {
        Finding { lower_bound, ..Finding::default() }
    }
}

/// The moves that take these back. Those of a solution solve the reversed puzzle.
pub(crate) fn undone(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|direction| direction.opposite()).collect()
}
