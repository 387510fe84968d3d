//! Which cells each stage fills.
//!
//! The cells that are not finished always make a rectangle that holds the blank's home. A stage
//! takes one outer line off it, and what is left is a smaller puzzle of the same kind.

use std::fmt;
use std::ops::Range;

use crate::{Cell, Puzzle, Size, named_enum};

/// A longer line is cut into stages of at most [`TILES_IN_A_PIECE`].
const LONGEST_WHOLE_LINE: usize = 5;
const TILES_IN_A_PIECE: usize = 4;

named_enum! {
    /// An order in which people solve. Each ends with the last 3x2, or 2x2.
    pub enum Stages {
        /// Row by row until two are left, and then column by column.
        Rows = "rows",
        /// An outer row and an outer column by turns.
        Fringe = "fringe",
    }
}

/// The part of the board on which a stage works. It prints as `Row 1`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// This row, from 0 at the top.
    Row(usize),
    /// This column, from 0 at the left.
    Column(usize),
    /// All that is left, which is of this size.
    Last(Size),
}

/// A few cells that are filled together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// Where they are. A long line has several stages.
    pub part: Part,
    /// The cells, in rising order. The blank's home is in no stage.
    pub cells: Vec<Cell>,
    /// The cells of its line that earlier stages have filled.
    pub(super) kept: Vec<Cell>,
    /// The board without its finished lines.
    pub(super) open: Rectangle,
}

impl Stage {
    /// Whether its cells hold what the goal wants. Two twins may still have to change places.
    pub fn looks_finished(&self, puzzle: &Puzzle) -> bool {
        self.cells.iter().all(|&cell| puzzle.belongs_on(puzzle.start().tile(cell), cell))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rectangle {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Rectangle {
    pub fn size(&self) -> Size {
        Size::new(self.columns.len(), self.rows.len()).expect("two lines are always left")
    }

    /// Its cells on a board, row by row.
    pub fn cells(&self, board: Size) -> impl Iterator<Item = Cell> {
        let row = move |row| self.columns.clone().filter_map(move |column| board.cell(column, row));
        self.rows.clone().flat_map(row)
    }
}

impl Stages {
    pub(super) fn order(self, puzzle: &Puzzle) -> Vec<Stage> {
        let (size, home) = (puzzle.size(), puzzle.goal().blank());
        let (home_column, home_row) = size.locate(home);
        let mut open = Rectangle { columns: 0..size.width(), rows: 0..size.height() };
        let (mut stages, mut is_columns_turn) = (Vec::new(), false);
        while open.rows.len() > 2 || open.columns.len() > 3 {
            let before = open.clone();
            let is_row = open.rows.len() > 2 && !(is_columns_turn && open.columns.len() > 2);
            is_columns_turn = is_row && self == Stages::Fringe;
            let (part, line) = if is_row {
                let row = take_farther_end(&mut open.rows, home_row);
                (Part::Row(row), Rectangle { rows: row..row + 1, ..open.clone() })
            } else {
                let column = take_farther_end(&mut open.columns, home_column);
                (Part::Column(column), Rectangle { columns: column..column + 1, ..open.clone() })
            };
            let line: Vec<Cell> = line.cells(size).collect();
            stages.extend(pieces(line.len()).map(|piece| Stage {
                part,
                kept: line[..piece.start].to_vec(),
                cells: line[piece].to_vec(),
                open: before.clone(),
            }));
        }
        let cells = open.cells(size).filter(|&cell| cell != home).collect();
        stages.push(Stage { part: Part::Last(open.size()), cells, kept: Vec::new(), open });
        stages
    }
}

/// Takes off whichever outer line is farther from the blank's home, or the first if neither is.
fn take_farther_end(lines: &mut Range<usize>, home: usize) -> usize {
    let is_first = home - lines.start >= lines.end - 1 - home;
    if is_first { lines.next() } else { lines.next_back() }.expect("there are three at least")
}

/// Cuts a line evenly. No piece is a lone tile, which could not go into the corner by itself.
fn pieces(tiles: usize) -> impl Iterator<Item = Range<usize>> {
    let count = if tiles <= LONGEST_WHOLE_LINE { 1 } else { tiles.div_ceil(TILES_IN_A_PIECE) };
    (0..count).map(move |nth| nth * tiles / count..(nth + 1) * tiles / count)
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Row(row) => write!(f, "Row {}", row + 1),
            Part::Column(column) => write!(f, "Column {}", column + 1),
            Part::Last(size) => write!(f, "Last {size}"),
        }
    }
}
