//! The fields of `npuzzle scramble`.

use std::io::{self, Write};

use npuzzle_solvers::Puzzle;
use serde::Serialize;

use super::line;

#[derive(Serialize)]
struct ShuffleFields {
    length: Option<usize>,
}

pub fn shuffle(out: &mut impl Write, puzzle: &Puzzle, length: Option<usize>) -> io::Result<()> {
    line(out, puzzle, None, ShuffleFields { length })
}
