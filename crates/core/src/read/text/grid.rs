//! With no size, rows are collected until they make a board.

use super::boards::Boards;
use super::layout::{self, Cell, Label, Layout, Row};
use super::rows::Group;
use crate::read::item::{Out, Tiles};
use crate::read::{ReadError, ReadErrorKind as Kind};
use crate::{Grid, Size};

impl Boards {
    pub(super) fn grid(&mut self, group: Group, out: &mut Out) {
        let (height, line) = (group.rows.len(), group.rows[0].line);
        if let Some(boards) = several_boards(&group.rows) {
            self.end(out);
            // Outside brackets they could also be one mistyped rectangle.
            if group.bracketed && (height == boards.len() || group.rows[0].compact) {
                return boards
                    .into_iter()
                    .for_each(|grid| self.emit(Tiles::Ordinary(grid), line, 1, out));
            }
            let message = format!(
                "these cells read like {} boards; put each on a line of its own",
                boards.len()
            );
            let error = Kind::SeveralBoards(boards[0].size()).at(line, message);
            return self.emit(Tiles::Unreadable(error), line, 1, out);
        }
        if !self.rows.is_empty() && self.starts_another(&group.rows) {
            self.end(out);
        }
        self.restore_leading_word(&group.rows[0]);
        // Two numbers that are the top row of a board are no header.
        if let ([top, ..], Some(grid)) = (&mut self.rows[..], &self.complete)
            && (top.header.len(), grid.size().width()) == (2, 2)
        {
            top.header.clear();
        }
        let first = self.rows.is_empty();
        group.rows.into_iter().for_each(|row| self.push(row, out));
        let mut layout = Layout::of(&self.rows, None);
        while is_broken(&layout) && self.rows.len() > 1 && self.take_header(out) {
            layout = Layout::of(&self.rows, None);
        }
        let (width, rows) = (layout.width(), self.rows.len());
        if rows > Size::MAX_SIDE {
            return out.stop(ReadError::too_large(line));
        }
        self.complete = layout.grid(None);
        let continued = group.slash_ends || group.opens;
        let has_blank = matches!(&self.rows[..], [row] if has_blank_mark(row, width));
        let Some(size) = self.complete.as_ref().map(Grid::size) else {
            // Which tile is missing is not known until the rows below have come.
            let is_top =
                height == 1 && rows < width && (rows > 1 || (out.rules.keep_going && width < 8));
            let may_go_on =
                (is_top && layout.ragged().is_none() && width <= Size::MAX_SIDE) || self.is_fresh();
            // A person would wait in vain for the answer to a one-line board that lacks a tile.
            let lacks_one = width > 9
                && has_blank
                && layout.rows[0].iter().all(|&n| usize::from(n) <= width + 1);
            let is_over = (is_broken(&layout) && !may_go_on)
                || (out.rules.interactive && lacks_one && !continued);
            if is_over {
                self.end(out);
            }
            return;
        };
        let one_liner = size.area() >= 9 && has_blank;
        let marked_rows = height > 1 && height == rows;
        let typed =
            out.rules.interactive && size.width() == size.height() && (size.area() >= 9 || !first);
        if (one_liner && !group.slash_ends) || ((marked_rows || typed) && !continued) {
            self.end(out);
            self.one_liner = one_liner.then_some(size.area());
        }
    }

    /// Whether these rows cannot be the next of the board in hand.
    fn starts_another(&self, rows: &[Row]) -> bool {
        let (alone, row) = (Layout::of(rows, None), &rows[0]);
        let tiles = || layout::numbers(rows).filter(|&number| number < u16::MAX);
        let is_holed = || Layout::of(&self.rows, None).hole.is_some();
        let under_header = self.rows.len() > 1 && !self.rows[0].header.is_empty();
        let Some(grid) = self.complete.as_ref().filter(|_| !(under_header && is_holed())) else {
            let mut seen: Vec<u16> =
                layout::numbers(&self.rows[usize::from(under_header)..]).collect();
            seen.sort_unstable();
            let repeats = tiles().filter(|number| seen.binary_search(number).is_ok()).count();
            let fits = || {
                rows.len() == 1
                    && Layout::of(&[&self.rows[..], rows].concat(), None).ragged().is_none()
            };
            return (repeats > 2 && 2 * repeats > tiles().count())
                || (self.complete.is_some() && repeats > 0)
                || (alone.grid(None).is_some() && !fits());
        };
        let width = if self.rows.len() == 1 { grid.size().area() } else { grid.size().width() };
        let highest = layout::numbers(&self.rows).max().unwrap_or(0);
        let repeats = tiles().filter(|&number| number <= highest).count();
        // `78` below `123` and `450` is a row that lost a digit, and `5,` a row with its blank.
        let is_compact =
            row.compact && (self.rows[self.rows.len() - 1].compact || alone.width() == width);
        let has_blank = width == 2
            && row.cells.len() > 1
            && layout::numbers(&self.rows).all(|number| number > 0);
        let is_header = match row.header[..] {
            [_] => !is_compact && !has_blank,
            [a, b] => a == b || row.compact || (width != 2 && repeats > 0),
            _ => false,
        };
        (is_header && !is_compact)
            || (rows.len() > 1 && (alone.width() != width || repeats > 1))
            || alone.grid(None).is_some()
            || repeats == tiles().count()
    }

    /// The word before a top row that is one cell short was that cell, and no id.
    fn restore_leading_word(&mut self, second: &Row) {
        if let ([top], true) = (&mut self.rows[..], self.heading.bare)
            && let written = top.numbers().count()
            && written + 1 == second.numbers().count()
            && top.cells[..written].iter().all(|cell| cell.number().is_some())
            && let Some(word) = self.heading.id.take()
        {
            top.cells.insert(0, Cell::unplaced(Label::Word(word.into())));
        }
    }
}

/// Whether no further row can make these a board.
fn is_broken(layout: &Layout) -> bool {
    let (width, height) = (layout.width(), layout.rows.len());
    layout.ragged().is_some()
        || layout.repeated().is_some()
        || layout.rows.iter().any(|row| row.contains(&u16::MAX))
        || (width < 2 && height > 1)
        || width > Size::MAX_SIDE
}

/// Whether the blank of a row is beyond doubt: an empty cell at either end may be a margin, and the
/// highest tile may be a tile.
fn has_blank_mark(row: &Row, width: usize) -> bool {
    let inner =
        [row.cells.first(), row.cells.last()].iter().flatten().all(|c| c.number().is_some());
    row.numbers().any(|number| number == 0) || (inner && width > row.numbers().count())
}

/// The boards, if the cells are several whole square ones.
fn several_boards(rows: &[Row]) -> Option<Vec<Grid>> {
    let boards = layout::numbers(rows).filter(|&number| number == 0).count();
    let numbers: Vec<u16> = (boards > 1).then(|| layout::numbers(rows).collect())?;
    let size = layout::square(numbers.len() / boards).filter(|size| size.area() >= 9)?;
    numbers.chunks(size.area()).map(|numbers| Grid::new(size, numbers).ok()).collect()
}
