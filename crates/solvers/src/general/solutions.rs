//! The solutions that one iteration collects.

use std::ops::ControlFlow;

use npuzzle_core::Move;

use crate::model::Stop;
use crate::runtime::{Limits, SolutionList};

/// Which solutions an iteration is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The first, when moves are ordered by their letters, and a short push comes before a longer.
    First,
    All,
}

pub(super) struct Solutions {
    wanted: Wanted,
    pub list: SolutionList,
}

impl Solutions {
    pub fn new(wanted: Wanted) -> Solutions {
        Solutions { wanted, list: SolutionList::default() }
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
        self.list.push(moves, limits)?;
        Ok(if self.wanted == Wanted::All {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    }
}
