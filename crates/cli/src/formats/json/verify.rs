//! The fields of `npuzzle verify`.

use std::io::{self, Write};

use npuzzle_solvers::{Notation, Puzzle, Replay, Verdict};
use serde::Serialize;

use super::{Rows, line};

#[derive(Serialize)]
struct VerdictFields<'a> {
    solves: bool,
    length: usize,
    illegal_move: Option<usize>,
    end: Rows<'a>,
    solves_in_other_notation: bool,
    shortest: Option<bool>,
    first_wasted_move: Option<usize>,
    lower_bound: Option<usize>,
    best_length: Option<usize>,
    best_moves: Option<String>,
}

pub fn verdict(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    verdict: &Verdict,
    notation: Notation,
) -> io::Result<()> {
    let best = verdict.best.as_ref();
    let best_moves = best.and_then(|best| best.moves.as_deref());
    let fields = VerdictFields {
        solves: verdict.replay == Replay::Solves,
        length: verdict.moves.len(),
        illegal_move: matches!(verdict.replay, Replay::Illegal(_)).then(|| verdict.moves.len() + 1),
        end: Rows(&verdict.end),
        solves_in_other_notation: verdict.solves_in_other_notation,
        shortest: verdict.is_shortest(),
        first_wasted_move: verdict.first_wasted.map(|index| index + 1),
        lower_bound: best.map(|best| best.lower_bound),
        best_length: best_moves.map(<[_]>::len),
        best_moves: best_moves.map(|moves| notation.write(puzzle.start(), moves)),
    };
    line(out, puzzle, id, fields)
}
