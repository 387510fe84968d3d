//! Boards that are well formed, but that the flags do not suit.

use anyhow::{Result, anyhow};
use npuzzle_solvers::{Notation, Puzzle};

use crate::input::Batch;

/// The boards before the first that `refuse` objects to, and the objection, which is to be raised
/// once those have been answered.
pub fn accepted(
    batch: &Batch,
    mut refuse: impl FnMut(&Puzzle) -> Result<()>,
) -> (&[Puzzle], Result<()>) {
    for (index, puzzle) in batch.puzzles.iter().enumerate() {
        if let Err(error) = refuse(puzzle) {
            return (&batch.puzzles[..index], Err(error.context(batch.place(index))));
        }
    }
    (&batch.puzzles, Ok(()))
}

#[inline]
pub fn by_notation(notation: Notation, puzzle: &Puzzle) -> Result<()> {
    notation.suits(puzzle).map_err(|error| anyhow!("{error}; use --notation tile"))
}
