//! Cells as they were written, and the ordinary board that rows of them make.

use std::ops::Range;

use crate::{Grid, Size};

#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    /// An empty cell of a table.
    Empty,
    /// A blank mark is 0.
    Number(u16),
    Word(Box<str>),
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub label: Label,
    /// Where it stands in its line.
    pub span: Range<usize>,
}

impl Cell {
    /// A cell that lines up with no other.
    pub fn unplaced(label: Label) -> Cell {
        Cell { label, span: 0..0 }
    }

    /// `None` if it is empty. A word counts as a number that no board has.
    pub fn number(&self) -> Option<u16> {
        match self.label {
            Label::Empty => None,
            Label::Number(number) => Some(number),
            Label::Word(_) => Some(u16::MAX),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub line: usize,
    /// It had no separators.
    pub compact: bool,
    /// The one or two numbers that it is, if it turns out to be a header.
    pub header: Vec<i64>,
    pub after_gap: bool,
}

impl Row {
    /// The cells that are not empty.
    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().filter_map(Cell::number)
    }
}

pub fn numbers(rows: &[Row]) -> impl Iterator<Item = u16> {
    rows.iter().flat_map(Row::numbers)
}

/// The numbers of each row, with a 0 put in where an empty cell or a hole is the blank.
pub struct Layout {
    pub rows: Vec<Vec<u16>>,
    /// The row and column of a hole.
    pub hole: Option<(usize, usize)>,
}

impl Layout {
    pub fn of(rows: &[Row], size: Option<Size>) -> Layout {
        let written = rows.iter().map(|row| row.numbers().collect()).collect();
        let mut layout = Layout { rows: written, hole: None };
        let count = numbers(rows).count();
        if numbers(rows).any(|number| number == 0) || size.is_some_and(|s| s.area() == count) {
            return layout;
        }
        if let [row] = rows {
            empty_place(row, size).into_iter().for_each(|at| layout.rows[0].insert(at, 0));
        } else if rows.iter().any(|row| row.cells.len() > row.numbers().count()) {
            // Columns that are empty throughout are margins.
            let mut used = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
            for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
                used[column] |= cell.label != Label::Empty;
            }
            let number = |(cell, &used): (&Cell, &bool)| used.then(|| cell.number().unwrap_or(0));
            let filled = |row: &Row| row.cells.iter().zip(&used).filter_map(number).collect();
            layout.rows = rows.iter().map(filled).collect();
        } else if let Some((row, column)) = hole(rows) {
            layout.rows[row].insert(column, 0);
            layout.hole = Some((row, column));
        }
        layout
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The first row of another length.
    pub fn ragged(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.len() != self.width())
    }

    /// The first number that has come before, and its row.
    pub fn repeated(&self) -> Option<(u16, usize)> {
        let tiles = || self.placed().filter(|&(number, _)| number < u16::MAX);
        let mut seen = vec![false; usize::from(tiles().max()?.0) + 1];
        tiles().find(|&(number, _)| std::mem::replace(&mut seen[usize::from(number)], true))
    }

    /// Each number with its row.
    pub fn placed(&self) -> impl Iterator<Item = (u16, usize)> {
        self.rows.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |&tile| (tile, at)))
    }

    /// The ordinary board that the rows make. With no size, one row makes a square.
    pub fn grid(&self, size: Option<Size>) -> Option<Grid> {
        let size = match (size, self.rows.len()) {
            (Some(size), _) => size,
            (None, 1) => square(self.width())?,
            (None, height) => {
                Size::new(self.width(), height).ok().filter(|_| self.ragged().is_none())?
            }
        };
        ordinary(size, self.rows.concat())
    }
}

/// On a square board with no blank mark, the highest tile is the blank.
pub fn ordinary(size: Size, mut numbers: Vec<u16>) -> Option<Grid> {
    if size.width() == size.height() && !numbers.contains(&0) {
        *numbers.iter_mut().find(|number| usize::from(**number) == size.area())? = 0;
    }
    Grid::new(size, &numbers).ok()
}

#[inline]
pub fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|size| size.area() == cells)
}

/// A row alone has no columns to compare. If it lacks only a blank, that is at its one run of empty
/// cells; a run between tiles is preferred to the margins.
fn empty_place(row: &Row, size: Option<Size>) -> Option<usize> {
    let (mut tiles, mut places) = (0, Vec::new());
    for cell in &row.cells {
        match cell.label {
            Label::Empty if places.last() != Some(&tiles) => places.push(tiles),
            Label::Empty => {}
            _ => tiles += 1,
        }
    }
    let inner: Vec<usize> = places.iter().copied().filter(|&at| at > 0 && at < tiles).collect();
    let (([at], _) | ([], [at])) = (&inner[..], &places[..]) else { return None };
    // With no size, `1,2,3,` is the top of a grid, and nine tiles are a board already.
    let wanted = size.is_some() || (square(tiles).is_none() && (tiles > 3 || inner.len() == 1));
    (wanted && row.numbers().all(|number| usize::from(number) <= tiles)).then_some(*at)
}

/// The one cell that is left out of rows whose cells line up. A lone number on top is a header.
fn hole(rows: &[Row]) -> Option<(usize, usize)> {
    let full = &rows.iter().max_by_key(|row| row.cells.len())?.cells;
    let short = rows.iter().position(|row| row.cells.len() < full.len())?;
    let in_line = |(a, b): (&Cell, &Cell)| a.span.start < b.span.end && b.span.start < a.span.end;
    let column = rows[short].cells.iter().zip(full).take_while(|&pair| in_line(pair)).count();
    let lines_up = |(at, row): (usize, &Row)| {
        let columns = full.iter().enumerate().filter(|&(place, _)| (at, place) != (short, column));
        row.cells.len() == columns.clone().count()
            && row.cells.iter().zip(columns.map(|(_, cell)| cell)).all(in_line)
    };
    (rows[0].cells.len() > 1 && rows.iter().enumerate().all(lines_up)).then_some((short, column))
}
