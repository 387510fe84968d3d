//! The reports that take no search.

use npuzzle_core::{Puzzle, Shown, ShownTile, Tile};
use serde::Serialize;

/// A puzzle's board and goal, followed by the fields of another report.
#[derive(Debug, Serialize)]
pub struct PuzzleReport<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    board: Shown<'a>,
    goal: Shown<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<serde_json::Value>,
    #[serde(flatten)]
    rest: T,
}

/// A puzzle's [`Check`](crate::Check).
#[derive(Debug, Serialize)]
pub struct CheckReport<'a> {
    solvable: bool,
    reason: String,
    swap: Option<[ShownTile<'a>; 2]>,
    reaches: Vec<String>,
    inversions: usize,
    /// From 1.
    blank_row: usize,
    /// Where the tiles of `swap` are, counted row by row from 0.
    swap_cells: Option<[usize; 2]>,
}

impl<'a, T> PuzzleReport<'a, T> {
    /// `rest` may be `()`.
    pub fn new(puzzle: &'a Puzzle, id: Option<&'a str>, rest: T) -> Self {
        let (board, goal, rules) = (puzzle.into(), Shown::goal(puzzle), puzzle.rules_as_json());
        PuzzleReport { id, board, goal, rules, rest }
    }
}

impl<'a> From<&'a Puzzle> for CheckReport<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        let check = puzzle.check();
        let swap = check.mend.map(<[Tile; 2]>::from);
        let cell = |tile: Tile| puzzle.start().places()[tile.index()].index();
        CheckReport {
            solvable: check.solvable,
            reason: check.to_string(),
            swap: swap.map(|pair| pair.map(|tile| Shown::from(puzzle).tile(tile))),
            reaches: check.reaches.iter().map(ToString::to_string).collect(),
            inversions: check.inversions,
            blank_row: check.blank_row + 1,
            swap_cells: swap.map(|pair| pair.map(cell)),
        }
    }
}
