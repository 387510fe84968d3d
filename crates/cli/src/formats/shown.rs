//! A board or a goal in the user's own labels.

use console::{Alignment, measure_text_width, pad_str};
use npuzzle_solvers::{Cell, Grid, Label, Labels, Move, Notation, Puzzle, Tile};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::json;
use crate::terminal::escape;

/// A longer label sticks out of its column, and does not widen all the others.
const WIDEST_COLUMN: usize = 24;

/// It serialises as an array of rows.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    board: &'a Grid,
    labels: Option<&'a Labels>,
    /// A goal may have free cells, for which `board` holds some tile.
    is_goal: bool,
}

impl<'a> Shown<'a> {
    /// A board of a puzzle's tiles.
    pub fn board(puzzle: &'a Puzzle, board: &'a Grid) -> Shown<'a> {
        Shown { board, labels: puzzle.labels(), is_goal: false }
    }

    pub fn start(puzzle: &'a Puzzle) -> Shown<'a> {
        Shown::board(puzzle, puzzle.start())
    }

    pub fn goal(puzzle: &'a Puzzle) -> Shown<'a> {
        Shown { is_goal: true, ..Shown::board(puzzle, puzzle.goal()) }
    }

    /// The rows, in columns, with `_` for the blank. They are safe for a terminal.
    pub fn rows(self) -> Vec<String> {
        let cells = self.texts();
        let widths = cells.iter().map(|text| measure_text_width(text));
        let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
        let padded = |row: &[String]| {
            let cells = row.iter().map(|text| pad_str(text, width, Alignment::Right, None));
            cells.collect::<Vec<_>>().join(" ")
        };
        cells.chunks(self.board.size().width()).map(padded).collect()
    }

    /// One line that reads back: `A B/C _`, or JSON where a label could be mistaken.
    pub fn line(self) -> String {
        let Some(labels) = self.labels.filter(|labels| self.is_goal || !labels.are_numbers())
        else {
            return self.board.to_string();
        };
        let is_plain = |cell| match self.label(labels, cell) {
            Label::Tile(text) => text != "0" && text.chars().all(char::is_alphanumeric),
            _ => true,
        };
        if !self.board.size().cells().all(is_plain) {
            return json::text(&self);
        }
        let cells = self.texts();
        let rows = cells.chunks(self.board.size().width()).map(|row| row.join(" "));
        rows.collect::<Vec<_>>().join("/")
    }

    fn label(self, labels: &Labels, cell: Cell) -> Label<'_> {
        if self.is_goal { labels.of_goal(cell) } else { labels.of_tile(self.board.tile(cell)) }
    }

    fn texts(self) -> Vec<String> {
        let text = |cell| match (self.labels, self.board.tile(cell)) {
            (Some(labels), _) => escape(&self.label(labels, cell).to_string()),
            (None, Tile::BLANK) => Label::Blank.to_string(),
            (None, tile) => tile.to_string(),
        };
        self.board.size().cells().map(text).collect()
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.board.size();
        let Some(labels) = self.labels else {
            let numbers: Vec<u16> = self.board.tiles().iter().map(|tile| tile.number()).collect();
            return serializer.collect_seq(numbers.chunks(size.width()));
        };
        let are_numbers = labels.are_numbers();
        let value = |cell| match self.label(labels, cell) {
            Label::Blank | Label::Tile(_) if are_numbers => json!(self.board.tile(cell).number()),
            Label::Blank => Value::Null,
            label => json!(label.to_string()),
        };
        serializer.collect_seq(size.cells().map(value).collect::<Vec<_>>().chunks(size.width()))
    }
}

/// A tile's label or number, safe for a terminal.
pub fn tile(puzzle: &Puzzle, tile: Tile) -> String {
    puzzle.labels().map_or_else(|| tile.to_string(), |all| escape(&all.of_tile(tile).to_string()))
}

/// A tile as it stands in a board's JSON.
pub fn tile_value(puzzle: &Puzzle, tile: Tile) -> Value {
    let labels = puzzle.labels().filter(|labels| !labels.are_numbers());
    labels.map_or(json!(tile.number()), |labels| json!(labels.of_tile(tile).to_string()))
}

/// Moves from a puzzle's start, on one line that is safe for a terminal.
#[inline]
pub fn moves(puzzle: &Puzzle, moves: &[Move], notation: Notation) -> String {
    let written = notation.write_for(puzzle, moves);
    if puzzle.labels().is_some() { escape(&written) } else { written }
}
