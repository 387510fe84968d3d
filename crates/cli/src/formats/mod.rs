//! The ways to print results.

pub mod answer;
pub mod comparison;
mod csv;
pub mod dot;
pub mod grades;
pub mod hint;
pub mod json;
pub mod shown;
mod stages;
mod steps;
pub mod text;
pub mod trace;
pub mod verdict;

use std::io::{self, Write};

use npuzzle_solvers::report::words::escape;
use npuzzle_solvers::{Answer, Move, Puzzle, Stop};

use crate::args::Format;
use crate::input::Batch;

/// A board with its answer.
pub struct Solved<'a> {
    pub puzzle: &'a Puzzle,
    pub id: Option<&'a str>,
    pub answer: &'a Answer,
}

impl Solved<'_> {
    /// Every shortest solution if they were listed, or else the one that there is.
    fn solutions(&self) -> &[Vec<Move>] {
        let Answer { solutions, moves, .. } = self.answer;
        if solutions.is_empty() { moves.as_slice() } else { solutions }
    }
}

/// The empty line between two answers for people.
pub fn part(out: &mut impl Write, format: Format, is_first: bool) -> io::Result<()> {
    if !is_first && matches!(format, Format::Text | Format::Steps) { writeln!(out) } else { Ok(()) }
}

/// The line that stands for the bad board at the end of a batch, if there is one.
pub fn skipped(out: &mut impl Write, batch: &Batch, as_json: bool) -> io::Result<()> {
    match &batch.skipped {
        Some(skipped) if as_json => json::error(out, skipped),
        Some(_) => writeln!(out, "error"),
        None => Ok(()),
    }
}

/// Why a puzzle is solvable or not, safe for a terminal.
fn solvability(puzzle: &Puzzle) -> String {
    escape(&puzzle.check().to_string())
}

/// The end of a sentence about a limit.
pub fn remedy(stop: Stop) -> &'static str {
    match stop {
        Stop::Memory => "; raise --memory-limit to go further",
        Stop::Time => "; raise --time-limit to go further",
        Stop::Depth => "; raise --depth-limit to go further",
        _ => "",
    }
}
