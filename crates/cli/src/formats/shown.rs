//! Boards and moves as text that is safe for a terminal.

use console::{Alignment, measure_text_width, pad_str};
use npuzzle_solvers::report::words::escape;
use npuzzle_solvers::{Label, Move, Notation, Puzzle, Shown, ShownTile};

use super::json;

/// A longer label sticks out of its column, and does not widen all the others.
const WIDEST_COLUMN: usize = 24;

/// A board's rows, in columns, with `_` for the blank.
pub fn rows(board: Shown) -> Vec<String> {
    let cells = Vec::from_iter(board.cells().iter().map(|cell| escape(&cell.to_string())));
    let widths = cells.iter().map(|text| measure_text_width(text));
    let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
    let padded = |row: &[String]| {
        let cells = row.iter().map(|text| pad_str(text, width, Alignment::Right, None));
        cells.collect::<Vec<_>>().join(" ")
    };
    cells.chunks(board.size().width()).map(padded).collect()
}

/// A board on one line that reads back: `A B/C _`, or JSON where a label could be mistaken.
pub fn line(board: Shown) -> String {
    if let Some(numbers) = board.as_numbers() {
        return numbers.to_string();
    }
    let (cells, wall) = (board.cells(), board.wall());
    let is_plain = |cell: &ShownTile| match *cell {
        ShownTile::Label(Label::Tile(text)) => {
            Some(*cell) == wall || (text != "0" && text.chars().all(char::is_alphanumeric))
        }
        _ => true,
    };
    if !cells.iter().all(is_plain) {
        return json::text(&board);
    }
    let row = |row: &[ShownTile]| Vec::from_iter(row.iter().map(ToString::to_string)).join(" ");
    Vec::from_iter(cells.chunks(board.size().width()).map(row)).join("/")
}

/// Moves from a puzzle's start.
#[inline]
pub fn moves(puzzle: &Puzzle, moves: &[Move], notation: Notation) -> String {
    let written = notation.write(puzzle, moves);
    if puzzle.labels().is_some() { escape(&written) } else { written }
}
