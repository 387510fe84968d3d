//! The fields of `npuzzle check`.

use std::io::{self, Write};

use npuzzle_solvers::{Check, Puzzle};
use serde::Serialize;
use serde_json::Value;

use super::line;
use crate::formats::shown::tile_value;

#[derive(Serialize)]
struct CheckFields {
    solvable: bool,
    reason: String,
    swap: Option<[Value; 2]>,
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
        swap: check.mend.map(|(a, b)| [a, b].map(|tile| tile_value(puzzle, tile))),
        reaches: check.reaches.iter().map(ToString::to_string).collect(),
        inversions: check.inversions,
        blank_row: check.blank_row + 1,
    };
    line(out, puzzle, id, fields)
}
