//! The fields of `npuzzle check`.

use std::io::{self, Write};

use npuzzle_solvers::{Check, Puzzle};
use serde::Serialize;

use super::line;

#[derive(Serialize)]
struct CheckFields {
    solvable: bool,
    reason: String,
    swap: Option<[u16; 2]>,
    reaches: Vec<String>,
    inversions: usize,
    blank_row: usize,
}

pub fn check(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    check: &Check,
) -> io::Result<()> {
    let fields = CheckFields {
        solvable: check.solvable,
        reason: check.to_string(),
        swap: check.mend.map(|(a, b)| [a.number(), b.number()]),
        reaches: check.reaches.iter().map(ToString::to_string).collect(),
        inversions: check.inversions,
        blank_row: check.blank_row + 1,
    };
    line(out, puzzle, id, fields)
}
