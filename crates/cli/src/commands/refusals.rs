//! Boards that are well formed, but that the flags do not suit.

use anyhow::{Result, anyhow};
use npuzzle_solvers::{Notation, Puzzle, Request};

use crate::args::refusal;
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
pub fn by_flags(request: &Request, notation: Notation, puzzle: &Puzzle) -> Result<()> {
    request.takes(puzzle).map_err(refusal)?;
    notation.suits(puzzle).map_err(|error| anyhow!("{error}; use --notation tile"))
}
