//! The third stage: rows become boards. It decides where each board starts and ends.

use super::fault::fault;
use super::headers::Headers;
use super::layout::{self, Cell, Label, Layout, Row};
use super::line::{Heading, Role};
use super::rows::Group;
use crate::read::goals::{Item, Tiles, Written};
use crate::read::{NoteKind, ReadError, ReadErrorKind as Kind, Rules};
use crate::{Grid, Size};

/// Counts empty cells too: the largest board fits with a spreadsheet's 16,384 columns beside it.
const MAX_FIELDS: usize = 1 << 21;

#[derive(Debug, Default)]
pub struct Boards {
    pub heading: Heading,
    pub headers: Headers,
    /// The rows of the board in hand.
    pub rows: Vec<Row>,
    /// The ordinary board that they make so far.
    pub complete: Option<Grid>,
    /// How many of their cells are not empty, and how many there are in all.
    written: usize,
    fields: usize,
    /// An empty line came after the last row.
    gap: bool,
    /// The area of the last board, if it was ended for standing on one line.
    pub one_liner: Option<usize>,
    /// The lines since the last board that have the user's own symbol for the blank.
    pub blank_lines: Vec<usize>,
}

impl Boards {
    pub fn size(&self, rules: &Rules) -> Option<Size> {
        self.heading.size.or(rules.size)
    }

    /// Whether no rows are in hand, or only what may be a header.
    pub fn is_fresh(&self) -> bool {
        self.rows.len() < 2 && self.rows.iter().all(|row| !row.header.is_empty())
    }

    pub fn take(
        &mut self,
        mut group: Group,
        rules: &Rules,
        out: &mut Vec<Item>,
    ) -> Result<(), ReadError> {
        let closed = group.closed;
        if let Some(top) = group.rows.first_mut() {
            top.after_gap = std::mem::take(&mut self.gap);
            let is_cut_short =
                self.headers.boards > 0 && matches!(top.header[..], [number] if number >= 10_000);
            if is_cut_short || self.size(rules).is_some() {
                top.header.clear();
            }
            match self.size(rules) {
                Some(size) => self.stream(group, size, rules, out)?,
                None => self.grid(group, rules, out)?,
            }
        }
        if closed { self.end(rules, out) } else { Ok(()) }
    }

    /// It ends a complete grid whose rows are not spaced. At a terminal, two in a row end anything.
    pub fn empty_line(&mut self, rules: &Rules, out: &mut Vec<Item>) -> Result<(), ReadError> {
        let again = std::mem::replace(&mut self.gap, true);
        let spaced = self.rows.iter().skip(1).any(|row| row.after_gap);
        let is_whole = self.complete.is_some() && !spaced && self.size(rules).is_none();
        if is_whole || (again && rules.interactive) { self.end(rules, out) } else { Ok(()) }
    }

    fn push(&mut self, row: Row) -> Result<(), ReadError> {
        self.written += row.numbers().count();
        self.fields += row.cells.len();
        let line = row.line;
        self.rows.push(row);
        if self.fields > MAX_FIELDS { Err(ReadError::too_large(line)) } else { Ok(()) }
    }

    /// With a known size, a board is the next so many cells.
    fn stream(
        &mut self,
        group: Group,
        size: Size,
        rules: &Rules,
        out: &mut Vec<Item>,
    ) -> Result<(), ReadError> {
        let cells = layout::numbers(&group.rows).count();
        // A label sizes one board. To go on after a bad board, its line must be its end.
        let is_line = rules.keep_going && (size.area() / 2 + 1..2 * size.area()).contains(&cells);
        let overflows = self.heading.size.is_some() && self.written + cells > size.area();
        if overflows || (is_line && self.rows.is_empty()) {
            group.rows.into_iter().try_for_each(|row| self.push(row))?;
            self.complete = Layout::of(&self.rows, Some(size)).grid(Some(size));
            return self.end(rules, out);
        }
        for row in &group.rows {
            let mut rest = &row.cells[..];
            while let Some(next) = rest.iter().find_map(Cell::number) {
                // What seemed to be a hole may be only a line break before the blank.
                if self.complete.is_some() && next != 0 && usize::from(next) != size.area() {
                    self.end(rules, out)?;
                }
                let mut written =
                    rest.iter().enumerate().filter(|(_, cell)| cell.number().is_some());
                let last = written.nth(size.area() - self.written - 1);
                let (taken, after) = rest.split_at(last.map_or(rest.len(), |(at, _)| at + 1));
                rest = after;
                self.push(Row { cells: taken.to_vec(), line: row.line, ..Row::default() })?;
                let has_word = taken.iter().any(|cell| matches!(cell.label, Label::Word(_)));
                let is_rows = [1, size.width(), size.height()].contains(&self.rows.len());
                self.complete = None;
                if has_word
                    || self.written == size.area()
                    || (self.written + 1 == size.area() && is_rows)
                {
                    let layout = Layout::of(&self.rows, Some(size));
                    self.complete = layout.grid(Some(size));
                    let is_full = layout.rows.iter().map(Vec::len).sum::<usize>() == size.area();
                    if has_word || (is_full && layout.hole.is_none()) {
                        self.end(rules, out)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// With no size, rows are collected until they make a board.
    fn grid(&mut self, group: Group, rules: &Rules, out: &mut Vec<Item>) -> Result<(), ReadError> {
        let (height, line) = (group.rows.len(), group.rows[0].line);
        if let Some(boards) = several_boards(&group.rows) {
            self.end(rules, out)?;
            // Outside brackets they could also be one mistyped rectangle.
            if group.bracketed && (height == boards.len() || group.rows[0].compact) {
                return boards
                    .into_iter()
                    .try_for_each(|grid| self.emit(Tiles::Ordinary(grid), line, 1, rules, out));
            }
            let message = format!(
                "these cells read like {} boards; put each on a line of its own",
                boards.len()
            );
            let error = Kind::SeveralBoards(boards[0].size()).at(line, message);
            return self.emit(Tiles::Unreadable(error), line, 1, rules, out);
        }
        if !self.rows.is_empty() && self.starts_another(&group.rows) {
            self.end(rules, out)?;
        }
        self.restore_leading_word(&group.rows[0]);
        // Two numbers that are the top row of a board are no header.
        if let ([top, ..], Some(grid)) = (&mut self.rows[..], &self.complete)
            && (top.header.len(), grid.size().width()) == (2, 2)
        {
            top.header.clear();
        }
        let first = self.rows.is_empty();
        group.rows.into_iter().try_for_each(|row| self.push(row))?;
        let mut layout = Layout::of(&self.rows, None);
        while is_broken(&layout) && self.rows.len() > 1 && self.take_header()? {
            layout = Layout::of(&self.rows, None);
        }
        let (width, rows) = (layout.width(), self.rows.len());
        if rows > Size::MAX_SIDE {
            return Err(ReadError::too_large(line));
        }
        self.complete = layout.grid(None);
        let continued = group.slash_ends || group.opens;
        let has_blank = matches!(&self.rows[..], [row] if has_blank_mark(row, width));
        let Some(size) = self.complete.as_ref().map(Grid::size) else {
            // Which tile is missing is not known until the rows below have come.
            let is_top =
                height == 1 && rows < width && (rows > 1 || (rules.keep_going && width < 8));
            let may_go_on =
                (is_top && layout.ragged().is_none() && width <= Size::MAX_SIDE) || self.is_fresh();
            // A person would wait in vain for the answer to a one-line board that lacks a tile.
            let lacks_one = width > 9
                && has_blank
                && layout.rows[0].iter().all(|&n| usize::from(n) <= width + 1);
            let is_over = (is_broken(&layout) && !may_go_on)
                || (rules.interactive && lacks_one && !continued);
            return if is_over { self.end(rules, out) } else { Ok(()) };
        };
        let one_liner = size.area() >= 9 && has_blank;
        let marked_rows = height > 1 && height == rows;
        let typed =
            rules.interactive && size.width() == size.height() && (size.area() >= 9 || !first);
        if (one_liner && !group.slash_ends) || ((marked_rows || typed) && !continued) {
            self.end(rules, out)?;
            self.one_liner = one_liner.then_some(size.area());
        }
        Ok(())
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
            top.cells.insert(0, Cell { label: Label::Word(word.into()), span: 0..0 });
        }
    }

    /// Sets the top row aside if it may be a header.
    fn take_header(&mut self) -> Result<bool, ReadError> {
        let is_taken = self.headers.has_room_for(&self.rows[0])?;
        if is_taken {
            self.headers.above.push(self.rows.remove(0));
        }
        Ok(is_taken)
    }

    /// No more rows are coming: those in hand are a header or a board, good or bad.
    pub fn end(&mut self, rules: &Rules, out: &mut Vec<Item>) -> Result<(), ReadError> {
        if self.rows.len() == 1 && self.complete.is_none() {
            self.take_header()?;
        }
        (self.written, self.fields) = (0, 0);
        let (mut rows, size) = (std::mem::take(&mut self.rows), self.size(rules));
        let Some(last_line) = rows.last().map(|row| row.line) else { return Ok(()) };
        let mut complete =
            self.complete.take().filter(|grid| self.headers.admit(grid, &rows, rules));
        let layout = Layout::of(&rows, size);
        // A hole at the end of a row does not show, and the blank may just have been left out.
        if let (Some((row, column)), Some(_)) = (layout.hole, &complete)
            && column + 1 == layout.width()
        {
            let message = "this row is one cell short, so the blank is taken to be at its end";
            out.push(Item::Found(NoteKind::Guessed.at(rows[row].line, message)));
            if !rules.notes {
                rows[row].cells.iter_mut().for_each(|cell| cell.span = 0..0);
                complete = None;
            }
        }
        let (top, width) = (rows[0].line, layout.width());
        let turned = size.and_then(|size| Size::new(size.height(), size.width()).ok());
        let is_turned = turned != size
            && layout.ragged().is_none()
            && Size::new(width, rows.len()).ok() == turned;
        let tiles = match (complete, turned) {
            (_, Some(turned)) if is_turned => {
                let message = format!(
                    "these are {} rows of {width}, but a size is columns x rows",
                    rows.len()
                );
                Tiles::Unreadable(Kind::Transposed(turned).at(top, message))
            }
            (Some(grid), _) => Tiles::Ordinary(grid),
            _ if self.one_liner == Some(width)
                && rows[0].numbers().all(|n| (width..=9999).contains(&n.into())) =>
            {
                let message = "the line above was a whole board, but this one reads like its second row; \
                               for a board this wide, put / between the rows or give the size";
                return Err(Kind::NeedsSize.at(top, message));
            }
            _ => Tiles::Unreadable(fault(&self.headers.restore(rows, width), size)),
        };
        self.emit(tiles, top, last_line + 1 - top, rules, out)
    }

    /// Passes on a board of so many `lines`, with its heading.
    pub fn emit(
        &mut self,
        tiles: Tiles,
        line: usize,
        lines: usize,
        rules: &Rules,
        out: &mut Vec<Item>,
    ) -> Result<(), ReadError> {
        let Heading { id, role, .. } = std::mem::take(&mut self.heading);
        self.one_liner = None;
        let has_symbol = self.blank_lines.iter().any(|at| (line..line + lines).contains(at));
        self.blank_lines.retain(|&at| at + 1 >= line + lines);
        let tiles = match tiles {
            Tiles::Ordinary(_) if rules.blank.is_some() && !has_symbol => {
                let message =
                    format!("this board has no blank; write it as {}", rules.blank_marks());
                Tiles::Unreadable(Kind::Blanks.at(line, message))
            }
            tiles => tiles,
        };
        self.headers.settle(&tiles, role != Role::Goal, out);
        out.push(match role {
            Role::Goal => Item::Goal(tiles.into_goal(rules), line),
            _ => {
                let waits = role == Role::Start && lines > 1 && !rules.interactive;
                Item::Board(Written { waits, bounded: lines == 1, ..Written::new(tiles, id, line) })
            }
        });
        Ok(())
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
