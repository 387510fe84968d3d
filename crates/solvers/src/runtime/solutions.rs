//! A list of solutions that counts against the memory limit.

use npuzzle_core::Move;

use super::{Limits, Reservation};
use crate::model::Stop;

/// Memory is reserved for this many solutions at a time.
const BATCH: usize = 256;

/// Which solutions an iteration is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The first, when moves are ordered by their letters, and a short push comes before a longer.
    First,
    All,
}

#[derive(Default)]
pub(crate) struct SolutionList {
    solutions: Vec<Vec<Move>>,
    memory: Vec<Reservation>,
}

impl SolutionList {
    pub fn push(&mut self, moves: Vec<Move>, limits: Limits) -> Result<(), Stop> {
        if self.solutions.len() % BATCH == BATCH - 1 {
            // A list that is growing holds its old slots and twice as many new ones.
            let each = moves.capacity() + 3 * size_of::<Vec<Move>>();
            self.memory.push(limits.reserve(BATCH * each)?);
        }
        self.solutions.push(moves);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.solutions.is_empty()
    }

    pub fn into_vec(self) -> Vec<Vec<Move>> {
        self.solutions
    }
}
