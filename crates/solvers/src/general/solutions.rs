//! The solutions that one iteration collects.

use std::ops::ControlFlow;

use npuzzle_core::Move;

use crate::model::Stop;
use crate::runtime::{Limits, Reservation};

/// Memory is reserved for this many solutions at a time.
const BATCH: usize = 256;

/// Which solutions an iteration is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The first, when moves are ordered by their letters, and a short push comes before a longer.
    First,
    All,
}

pub(super) struct Solutions {
    wanted: Wanted,
    pub list: Vec<Vec<Move>>,
    memory: Vec<Reservation>,
}

impl Solutions {
    pub fn new(wanted: Wanted) -> Solutions {
        Solutions { wanted, list: Vec::new(), memory: Vec::new() }
    }

    /// Keeps a solution, given as each move's direction and number of tiles, and says whether to
    /// look for more.
    pub fn keep(
        &mut self,
        path: &[(Move, usize)],
        limits: Limits,
    ) -> Result<ControlFlow<()>, Stop> {
        let moves: Vec<Move> = path
            .iter()
            .flat_map(|&(direction, tiles)| std::iter::repeat_n(direction, tiles))
            .collect();
        if self.list.len() % BATCH == BATCH - 1 {
            let each = moves.capacity() + 3 * size_of::<Vec<Move>>();
            self.memory.push(limits.reserve(BATCH * each)?);
        }
        self.list.push(moves);
        Ok(if self.wanted == Wanted::All {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    }
}
