//! The board being read, and how it ends.

use super::block::{Block, Row};
use super::error::{Cause, ReadError, excerpt};
use super::{Entry, Found, fault};
use crate::{Grid, Size, SizeError};

/// Counts empty cells too: the largest board fits with a spreadsheet's 16,384 columns beside it.
const MAX_FIELDS: usize = 1 << 21;

pub(super) type Sink<'a> = &'a mut dyn FnMut(Found);

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub id: Option<String>,
    /// The id is a leading word, which could also be a mistyped cell.
    pub bare_id: bool,
    /// Its size, if a label gave one.
    pub size: Option<Size>,
    pub rows: Vec<Row>,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// The board that the rows make so far.
    pub complete: Option<Grid>,
    /// The number of cells that are not empty.
    pub written: usize,
    fields: usize,
    /// Its last row had no separators.
    pub compact: bool,
    /// Its first row may be a count or a size instead.
    pub lone_top: bool,
    /// The fault that it has if the number skipped above it was really its first row.
    pub doubt: Option<ReadError>,
    /// An empty line came after its last row.
    pub gap: bool,
    /// An empty line came between two of its rows.
    pub spaced: bool,
}

impl Draft {
    pub fn push(&mut self, row: Row, line: usize) -> Result<(), ReadError> {
        self.written += row.iter().flatten().count();
        self.fields += row.len();
        self.rows.push(row);
        self.lines.push(line);
        if self.fields > MAX_FIELDS {
            return Err(Cause::Size(SizeError::OutOfRange).at(line));
        }
        Ok(())
    }

    pub fn without_top(self) -> Result<Draft, ReadError> {
        let mut rest = Draft { id: self.id, compact: self.compact, ..Draft::default() };
        self.rows
            .into_iter()
            .zip(self.lines)
            .skip(1)
            .try_for_each(|(row, at)| rest.push(row, at))?;
        Ok(rest)
    }

    pub fn highest(&self) -> u16 {
        self.rows.iter().flatten().flatten().copied().max().unwrap_or(0)
    }

    pub fn is_lone_number(&self) -> bool {
        self.lone_top && self.rows.len() == 1
    }
}

/// Hands over boards, and remembers what the input owes.
#[derive(Debug, Default)]
pub(super) struct Output {
    pub draft: Draft,
    /// The size that `--size` gives.
    pub size: Option<Size>,
    /// The lines of the numbers skipped since the last board.
    pub skipped: Vec<usize>,
    /// The area of the last board, if it was handed over for standing on one line.
    pub one_liner: Option<usize>,
    pub any_board: bool,
}

impl Output {
    pub fn known_size(&self) -> Option<Size> {
        self.draft.size.or(self.size)
    }

    #[inline]
    pub fn emit(&mut self, grid: Grid, line: usize, found: Sink) {
        self.skipped.clear();
        (self.any_board, self.one_liner) = (true, None);
        found(Found::Board(Entry { grid, id: self.draft.id.take(), line }));
    }

    /// Hands over the draft if it is a board.
    pub fn flush(&mut self, found: Sink) -> bool {
        let trusted = |grid: &Grid| self.draft.doubt.is_none() || grid.size().area() == 9;
        let Some(grid) = self.draft.complete.take().filter(trusted) else { return false };
        self.emit(grid, self.draft.lines[0], found);
        self.draft = Draft::default();
        true
    }

    /// No more rows are coming: the draft is a board, a lone number, or a mistake.
    pub fn end_board(&mut self, found: Sink) -> Result<(), ReadError> {
        let Some(&line) = self.draft.lines.first() else { return Ok(()) };
        if self.flush(found) {
            Ok(())
        } else if let Some(size) = self.known_size() {
            Err(Cause::CellCount { size, found: self.draft.written }.at(line))
        } else if self.draft.is_lone_number() {
            self.draft = Draft { id: self.draft.id.take(), ..Draft::default() };
            self.skip_number(line)
        } else {
            Err(self.blame(fault::explain(&Block::of(&self.draft.rows), &self.draft.lines)))
        }
    }

    /// A count and a size may stand above a board; more is a board written one cell to a line.
    pub fn skip_number(&mut self, line: usize) -> Result<(), ReadError> {
        self.skipped.push(line);
        match self.skipped[..] {
            [first, _, _, ..] => Err(Cause::LoneNumber.at(first)),
            _ => Ok(()),
        }
    }

    /// The draft's fault, unless it is the effect of an earlier guess: the id was a mistyped cell,
    /// the one-line board above was the first row of a wide grid, or the count above was a row.
    pub fn blame(&mut self, fault: ReadError) -> ReadError {
        let top = || self.draft.rows[0].iter().flatten().map(|&number| usize::from(number));
        let one_short =
            || Block::of(&self.draft.rows).0.get(1).map(Vec::len) == Some(top().count() + 1);
        match (self.one_liner, &self.draft.id) {
            (_, Some(word)) if self.draft.bare_id && one_short() => {
                Cause::Word(excerpt(word)).at(self.draft.lines[0])
            }
            (Some(area), _) if top().count() == area && top().all(|number| number >= area) => {
                Cause::WideFirstRow.at(self.draft.lines[0])
            }
            _ => self.draft.doubt.take().unwrap_or(fault),
        }
    }
}
