//! Counts and sizes above a board, as judges and courses write them.

use super::layout::Row;
use crate::read::item::{Out, Tiles};
use crate::read::{NoteKind, ReadError, ReadErrorKind, Rules};
use crate::{Grid, Size};

#[derive(Debug, Default)]
pub struct Headers {
    /// Those since the last board.
    pub above: Vec<Row>,
    /// The number of boards so far.
    pub boards: usize,
    /// Those above the first board that must be the number of boards, with that board's size.
    counts: Vec<(Row, Size)>,
}

impl Headers {
    /// A count and a size may stand above a board. More is a board written one cell to a line.
    pub fn has_room_for(&self, row: &Row, out: &mut Out) -> bool {
        match (&self.above[..], row.header.len()) {
            // Two long numbers in a row are the rows of a board.
            ([.., last], 1) if last.compact && last.header.len() == 1 && row.compact => false,
            ([first, _], 1) => {
                out.stop(stands_alone(first));
                false
            }
            (above, numbers) => above.len() < 2 && numbers > 0,
        }
    }

    /// Whether the board is whole without them. Its top row may have been taken for one.
    pub fn admit(&self, grid: &Grid, rows: &[Row], rules: &Rules) -> bool {
        self.above.last().is_none_or(|above| match above.header.len() {
            1 => !(above.compact && rows[0].compact && rows.len() > 1 && grid.size().area() < 9),
            _ => rules.notes || above.compact || fits(above, grid.size(), 0),
        })
    }

    /// The rows of a bad board, with any top rows that were taken for headers.
    pub fn restore(&mut self, mut rows: Vec<Row>, width: usize) -> Vec<Row> {
        let (compact, line) = (rows[0].compact, rows[0].line);
        let is_row = |above: &mut Row| above.compact == compact && above.numbers().count() > 1;
        let is_grid = rows.len() > 1 || width < 8;
        while let Some(top) = self.above.pop_if(|above| {
            is_row(above) && is_grid && rows.len() < width.max(3) && above.line < line
        }) {
            rows.insert(0, top);
        }
        rows
    }

    /// The board below them has been read.
    pub fn settle(&mut self, tiles: &Tiles, is_counted: bool, out: &mut Out) {
        let is_first = self.boards == 0 && self.counts.is_empty();
        self.boards += usize::from(is_counted);
        for header in self.above.drain(..) {
            let Tiles::Ordinary(grid) = tiles else { continue };
            if is_first {
                self.counts.push((header, grid.size()));
            } else if !fits(&header, grid.size(), self.boards) {
                note(&header, out);
            }
        }
    }

    pub fn finish(&self, out: &mut Out) {
        let puzzles = if out.rules.pairs { self.boards / 2 } else { self.boards };
        for (header, size) in &self.counts {
            if !fits(header, *size, self.boards) && !fits(header, *size, puzzles) {
                note(header, out);
            }
        }
        if let Some(first) = self.above.first() {
            out.stop(stands_alone(first));
        }
    }
}

/// Whether the numbers are the board's sides, cells or tiles, or the number of boards. Some courses
/// add -1, to say that the blank ends last.
fn fits(header: &Row, size: Size, boards: usize) -> bool {
    let [width, height, area, boards] =
        [size.width(), size.height(), size.area(), boards].map(|n| n as i64);
    let measures = |number| [width, height, area, area - 1].contains(&number);
    let is_extra = |number| number == -1 || (number == boards && boards > 0);
    match header.header[..] {
        [a, b] if (a, b) == (width, height) || (b, a) == (width, height) => true,
        [a, b] => (measures(a) && is_extra(b)) || (is_extra(a) && measures(b)),
        ref numbers => numbers.iter().all(|&number| measures(number) || is_extra(number)),
    }
}

fn note(header: &Row, out: &mut Out) {
    let message =
        "skipped as a header, though it is neither the board's size nor the number of boards";
    out.note(NoteKind::Skipped, header.line, message);
}

fn stands_alone(header: &Row) -> ReadError {
    let what = if header.header.len() == 1 { "a number stands" } else { "two numbers stand" };
    let message =
        format!("{what} alone with no board below it; for one cell a line, give the size");
    ReadErrorKind::NeedsSize.at(header.line, message)
}
