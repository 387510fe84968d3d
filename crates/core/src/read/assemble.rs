//! Sends each line where it belongs: labels to the draft, cells to `stream` or `grids`.

use super::block::{Block, Row};
use super::draft::{Output, Sink};
use super::error::{Cause, ReadError, excerpt};
use super::header::Header;
use super::line::{Content, Context, Line};
use super::{Found, grids, plain, stream, words};
use crate::{Size, SizeError};

/// No board has this many brackets between two cells.
const MAX_IDLE_BRACKETS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Assembler {
    pub interactive: bool,
    out: Output,
    /// The number of the current line.
    at: usize,
    header: Option<Header>,
    open_brackets: usize,
    /// Brackets met since the last word.
    idle_brackets: usize,
    /// Cells that came one to a line inside brackets, and the line of the first.
    list: (Row, usize),
    first_text: Option<usize>,
}

impl Assembler {
    pub fn new(size: Option<Size>) -> Assembler {
        Assembler { out: Output { size, ..Output::default() }, ..Assembler::default() }
    }

    #[inline]
    pub fn line(&mut self, bytes: &[u8], found: Sink) -> Result<(), ReadError> {
        self.at += 1;
        let idle =
            self.out.draft.rows.is_empty() && self.open_brackets == 0 && self.header.is_none();
        if idle
            && self.out.draft.size.is_none()
            && let Some(grid) = plain::board(bytes)
            && self.out.size.is_none_or(|size| size == grid.size())
        {
            let area = grid.size().area();
            self.out.emit(grid, self.at, found);
            (self.out.one_liner, self.idle_brackets) = (Some(area), 0);
            return Ok(());
        }
        self.text(&String::from_utf8_lossy(bytes), found)
    }

    pub fn finish(&mut self, found: Sink) -> Result<(), ReadError> {
        self.end_board(found)?;
        match (self.out.skipped.first(), self.first_text) {
            (Some(&line), _) => Err(Cause::LoneNumber.at(line)),
            (_, Some(line)) if !self.out.any_board => Err(Cause::NoBoard.at(line)),
            _ => Ok(()),
        }
    }

    pub fn refuse_next_line(&mut self, cause: Cause, found: Sink) -> ReadError {
        self.at += 1;
        self.refuse(cause, "", found)
    }

    fn text(&mut self, text: &str, found: Sink) -> Result<(), ReadError> {
        if !text.trim().is_empty() {
            self.first_text.get_or_insert(self.at);
        }
        let draft = &self.out.draft;
        let context = Context {
            size: self.out.known_size(),
            header: self.header,
            in_brackets: self.open_brackets > 0,
            among_cells: !self.list.0.is_empty()
                || (draft.written > 0 && !draft.compact && !draft.is_lone_number()),
        };
        let mut line =
            Line::parse(text, context).map_err(|cause| self.refuse(cause, text, found))?;
        if line.content == Content::Title {
            self.end_board(found)?;
            self.open_brackets = self.open_brackets.saturating_sub(line.closed);
            (self.header, self.idle_brackets) = (Header::of(text).or(self.header), 0);
            found(Found::Title { line: self.at, excerpt: excerpt(text.trim()) });
            return Ok(());
        }
        self.open_brackets = (self.open_brackets + line.opened).saturating_sub(line.closed);
        self.idle_brackets += line.opened + line.closed;
        self.label(&mut line, found)?;
        if self.first_text == Some(self.at) && !self.out.any_board && Header::counts_up(text) {
            found(Found::Doubtful { line: self.at });
        }
        match line.content {
            Content::Cells => self.cells(line, found),
            _ if self.idle_brackets > MAX_IDLE_BRACKETS => {
                Err(self.refuse(Cause::Brackets, "", found))
            }
            Content::Empty if line.opened + line.closed > 0 => self.end_list(found),
            Content::Empty if self.open_brackets == 0 => self.empty_line(found),
            _ => Ok(()),
        }
    }

    /// A label starts a board.
    fn label(&mut self, line: &mut Line, found: Sink) -> Result<(), ReadError> {
        let (draft, size) = (&self.out.draft, line.size);
        if line.id.is_none() && size.is_none() {
            return Ok(());
        }
        if let Some(word) = line.id.as_ref().filter(|_| line.bare_id && !draft.rows.is_empty()) {
            let in_place_of_a_cell = match draft.complete {
                Some(_) => Block::of(&line.rows).width() + 1 == Block::of(&draft.rows).width(),
                None => !draft.is_lone_number() && Block::of(&line.rows).board().is_none(),
            };
            if in_place_of_a_cell {
                return Err(Cause::Word(excerpt(word)).at(self.at));
            }
        }
        self.end_board(found)?;
        if let (Some(label), Some(flag)) = (size, self.out.size)
            && label != flag
        {
            return Err(Cause::SizeConflict { label, flag }.at(self.at));
        }
        let draft = &mut self.out.draft;
        draft.bare_id = line.bare_id;
        (draft.id, draft.size) = (line.id.take().or(draft.id.take()), size.or(draft.size));
        Ok(())
    }

    fn cells(&mut self, line: Line, found: Sink) -> Result<(), ReadError> {
        self.idle_brackets = 0;
        if let Some(size) = self.out.known_size() {
            return stream::take(&mut self.out, line, self.at, size, found);
        }
        if let Some((boards, size)) = line.several_boards() {
            self.end_board(found)?;
            // Without brackets around each, they could also be one mistyped rectangle.
            if line.opened <= boards {
                return Err(Cause::SeveralBoards(boards, size).at(self.at));
            }
            return stream::take(&mut self.out, line, self.at, size, found);
        }
        let (list, start) = &mut self.list;
        if line.written().count() > 1 || (self.open_brackets == 0 && list.is_empty()) {
            self.end_list(found)?;
            return grids::take(&mut self.out, line, self.at, self.interactive, found);
        }
        if list.is_empty() {
            *start = self.at;
        }
        list.extend(line.written().map(Some));
        if list.len() > Size::MAX_SIDE.pow(2) {
            return Err(self.refuse(SizeError::OutOfRange.into(), "", found));
        }
        if line.closed > 0 { self.end_list(found) } else { Ok(()) }
    }

    /// A list with one cell to a line is one row.
    fn end_list(&mut self, found: Sink) -> Result<(), ReadError> {
        let (row, start) = std::mem::take(&mut self.list);
        if row.is_empty() {
            return Ok(());
        }
        let line = Line { rows: vec![row], ..Line::default() };
        grids::take(&mut self.out, line, start, self.interactive, found)
    }

    /// It ends a complete grid whose rows are not spaced. At a terminal, two in a row end anything.
    fn empty_line(&mut self, found: Sink) -> Result<(), ReadError> {
        let draft = &mut self.out.draft;
        let again = std::mem::replace(&mut draft.gap, !draft.rows.is_empty());
        if (draft.complete.is_some() && !draft.spaced) || (again && self.interactive) {
            self.end_board(found)?;
        }
        Ok(())
    }

    fn end_board(&mut self, found: Sink) -> Result<(), ReadError> {
        self.end_list(found)?;
        self.out.end_board(found)
    }

    /// An error on this line, after handing over the complete grid above it. If the line's `text`
    /// holds a larger tile or is an item of a list, it is part of that grid, which gets no answer.
    fn refuse(&mut self, cause: Cause, text: &str, found: Sink) -> ReadError {
        let (draft, highest) = (&self.out.draft, u32::from(self.out.draft.highest()));
        let larger = match draft.compact {
            true => text.chars().filter_map(|c| c.to_digit(10)).any(|tile| tile > highest),
            false => (text.split(|c: char| !c.is_ascii_digit()))
                .any(|digits| digits.parse().is_ok_and(|tile: u32| tile > highest)),
        };
        let item = self.open_brackets > 0 && words::split(text).count() == 1;
        if !(larger || item) || cause == Cause::Goal {
            self.out.flush(found);
        }
        cause.at(self.at)
    }
}
