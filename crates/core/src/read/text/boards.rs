//! The third stage: rows become boards. It decides where each board starts and ends.

use super::fault::fault;
use super::headers::Headers;
use super::heading::{Heading, Role};
use super::layout::{Layout, Row};
use super::rows::Group;
use crate::read::item::{Item, Out, Tiles, Written};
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
    pub written: usize,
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

    /// Whether the cells in hand were written with separators.
    pub fn has_separators(&self) -> bool {
        let last = self.rows.last().filter(|row| !row.compact);
        last.is_some_and(|row| !self.is_fresh() || row.numbers().count() == 2)
    }

    pub fn take(&mut self, mut group: Group, out: &mut Out) {
        let closed = group.closed;
        if let Some(top) = group.rows.first_mut() {
            top.after_gap = std::mem::take(&mut self.gap);
            let is_cut_short =
                self.headers.boards > 0 && matches!(top.header[..], [number] if number >= 10_000);
            if is_cut_short || self.size(&out.rules).is_some() {
                top.header.clear();
            }
            match self.size(&out.rules) {
                Some(size) => self.stream(group.rows, size, out),
                None => self.grid(group, out),
            }
        }
        if closed {
            self.end(out);
        }
    }

    /// It ends a complete grid whose rows are not spaced. At a terminal, two in a row end anything.
    pub fn empty_line(&mut self, out: &mut Out) {
        let again = std::mem::replace(&mut self.gap, true);
        let spaced = self.rows.iter().skip(1).any(|row| row.after_gap);
        let is_whole = self.complete.is_some() && !spaced && self.size(&out.rules).is_none();
        if is_whole || (again && out.rules.interactive) {
            self.end(out);
        }
    }

    pub(super) fn push(&mut self, row: Row, out: &mut Out) {
        self.written += row.numbers().count();
        self.fields += row.cells.len();
        if self.fields > MAX_FIELDS {
            out.stop(ReadError::too_large(row.line));
        }
        self.rows.push(row);
    }

    /// Sets the top row aside if it may be a header.
    pub(super) fn take_header(&mut self, out: &mut Out) -> bool {
        let is_taken = self.headers.has_room_for(&self.rows[0], out);
        if is_taken {
            self.headers.above.push(self.rows.remove(0));
        }
        is_taken
    }

    /// No more rows are coming: those in hand are a header or a board, good or bad.
    pub fn end(&mut self, out: &mut Out) {
        if self.rows.len() == 1 && self.complete.is_none() {
            self.take_header(out);
        }
        (self.written, self.fields) = (0, 0);
        let (mut rows, size) = (std::mem::take(&mut self.rows), self.size(&out.rules));
        let Some(last_line) = rows.last().map(|row| row.line) else { return };
        let mut complete =
            self.complete.take().filter(|grid| self.headers.admit(grid, &rows, &out.rules));
        let layout = Layout::of(&rows, size);
        // A hole at the end of a row does not show, and the blank may just have been left out.
        if let (Some((row, column)), Some(_)) = (layout.hole, &complete)
            && column + 1 == layout.width()
        {
            let message = "this row is one cell short, so the blank is taken to be at its end";
            out.note(NoteKind::Guessed, rows[row].line, message);
            if !out.rules.notes {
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
                return out.stop(Kind::NeedsSize.at(top, message));
            }
            _ => Tiles::Unreadable(fault(&self.headers.restore(rows, width), size)),
        };
        self.emit(tiles, top, last_line + 1 - top, out)
    }

    /// Passes on a board of so many `lines`, with its heading.
    pub fn emit(&mut self, tiles: Tiles, line: usize, lines: usize, out: &mut Out) {
        let Heading { id, role, .. } = std::mem::take(&mut self.heading);
        self.one_liner = None;
        let has_symbol = self.blank_lines.iter().any(|at| (line..line + lines).contains(at));
        self.blank_lines.retain(|&at| at + 1 >= line + lines);
        let tiles = match tiles {
            Tiles::Ordinary(_) if out.rules.blank.is_some() && !has_symbol => {
                let message =
                    format!("this board has no blank; write it as {}", out.rules.blank_marks());
                Tiles::Unreadable(Kind::Blanks.at(line, message))
            }
            tiles => tiles,
        };
        self.headers.settle(&tiles, role != Role::Goal, out);
        let item = match role {
            Role::Goal => Item::Goal(tiles.into_goal(&out.rules), line),
            _ => {
                let waits = role == Role::Start && lines > 1 && !out.rules.interactive;
                Item::Board(Written { waits, bounded: lines == 1, ..Written::new(tiles, id, line) })
            }
        };
        out.push(item);
    }
}
