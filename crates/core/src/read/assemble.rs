//! Gathers lines into boards.

use smallvec::SmallVec;

use super::block::{self, Block, Row};
use super::error::{Cause, ReadError, excerpt};
use super::line::{self, Content, Line};
use super::{Entry, Found, words};
use crate::{Grid, Size, SizeError};

const MAX_OPEN_BRACKETS: isize = 16;
/// Counts empty cells too: the largest board fits with a spreadsheet's 16,384 columns beside it.
const MAX_FIELDS: usize = 1 << 21;

type Sink<'a> = &'a mut dyn FnMut(Found);

/// The board being read.
#[derive(Debug, Default)]
struct Pending {
    block: Block,
    id: Option<String>,
    /// Its size, if a label gave one.
    size: Option<Size>,
    /// The board that its rows make so far.
    complete: Option<Grid>,
    written: usize,
    fields: usize,
    compact: bool,
    /// Its one row may be a count or a size instead.
    lone: bool,
    /// An empty line came after its last row.
    gap: bool,
    /// An empty line came between two of its rows.
    spaced: bool,
}

#[derive(Debug, Default)]
pub(super) struct Assembler {
    pub interactive: bool,
    size: Option<Size>,
    line: usize,
    pending: Pending,
    /// The header, if it announced a column of ids.
    header: Option<String>,
    open_brackets: isize,
    /// Cells that came one to a line inside brackets.
    listed: Row,
    /// The lines of the numbers skipped since the last board.
    skipped_numbers: Vec<usize>,
    first_title: Option<usize>,
    /// The area of the last board, if it stood on one line.
    last_one_liner: Option<usize>,
    any_board: bool,
}

impl Assembler {
    pub fn new(size: Option<Size>) -> Assembler {
        Assembler { size, ..Assembler::default() }
    }

    pub fn line(&mut self, bytes: &[u8], found: Sink) -> Result<(), ReadError> {
        self.line += 1;
        if let Some(grid) = self.plain_board(bytes) {
            let area = grid.size().area();
            self.emit(grid, self.line, found);
            self.last_one_liner = Some(area);
            return Ok(());
        }
        let text = String::from_utf8_lossy(bytes);
        let line = self.parse(&text).map_err(|cause| self.bad_line(cause, &text, found))?;
        self.open_brackets = (self.open_brackets + line.opened).max(0);
        if self.open_brackets > MAX_OPEN_BRACKETS {
            return Err(self.refuse(Cause::Brackets, found));
        }
        self.take(line, &text, found).map_err(|error| self.blame_wide_row(error))
    }

    pub fn finish(&mut self, found: Sink) -> Result<(), ReadError> {
        self.end_list(found)?;
        self.end_board(found).map_err(|error| self.blame_wide_row(error))?;
        match (self.skipped_numbers.first(), self.first_title) {
            (Some(&line), _) => Err(Cause::LoneNumber.at(line)),
            (_, Some(line)) if !self.any_board => Err(Cause::NoBoard.at(line)),
            _ => Ok(()),
        }
    }

    pub fn refuse_next_line(&mut self, cause: Cause, found: Sink) -> ReadError {
        self.line += 1;
        self.refuse(cause, found)
    }

    /// The common case of a batch, a square board of digits and spaces, without any allocation.
    /// The general rules give the same board.
    fn plain_board(&self, bytes: &[u8]) -> Option<Grid> {
        if self.pending.fields > 0
            || self.pending.size.is_some()
            || self.header.is_some()
            || self.open_brackets > 0
        {
            return None;
        }
        let mut numbers = SmallVec::<[u16; 32]>::new();
        for word in bytes.split(|&byte| byte == b' ') {
            numbers.push(match *word {
                // `x` is 0x78, the only one of these with bit 6 set.
                [one] if (one.is_ascii_digit() | (one == b'x')) => {
                    u16::from((one & 15) * (1 - (one >> 6)))
                }
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
                    u16::from((tens & 15) * 10 + (ones & 15))
                }
                _ => return None,
            });
        }
        let size = block::square(numbers.len()).filter(|size| size.width() >= 3)?;
        Grid::new(size, &numbers).ok().filter(|_| self.size.is_none_or(|wanted| wanted == size))
    }

    fn parse(&self, text: &str) -> Result<Line, Cause> {
        let (size, bracketed) = (self.pending.size.or(self.size), self.open_brackets > 0);
        let is_record = !line::means_nothing(text) && !is_id_header(text);
        let header = self.header.as_deref().filter(|_| is_record);
        let Some((id, rest)) = header.and_then(|header| line::split_id(text, header)) else {
            return line::parse(text, size, bracketed);
        };
        let (line, id) = (line::parse(rest, size, bracketed)?, line::trim_label(id));
        match line.content {
            Content::Title(word) => Err(Cause::Word(word)),
            Content::Empty | Content::Nothing if id.is_some() => Err(Cause::NoBoard),
            _ if line.bare_label => Err(Cause::Word(excerpt(&line.label.unwrap_or_default()))),
            _ => {
                let size = line.label.clone().filter(|label| label.parse::<Size>().is_ok());
                Ok(Line { label: size.or(id), lone: false, ..line })
            }
        }
    }

    fn take(&mut self, mut line: Line, text: &str, found: Sink) -> Result<(), ReadError> {
        let is_title = matches!(line.content, Content::Title(_));
        let name =
            words::first_word(line.label.as_deref().unwrap_or(if is_title { text } else { "" }));
        if name.starts_with("goal") || name.starts_with("target") {
            return Err(self.refuse(Cause::Goal, found));
        }
        let label_size = match line.label.as_deref().map(str::parse::<Size>) {
            Some(Err(error @ SizeError::OutOfRange)) => {
                return Err(self.refuse(error.into(), found));
            }
            size => size.and_then(Result::ok),
        };
        if let Some(label) = label_size {
            self.end_board(found)?;
            if let Some(flag) = self.size.filter(|&flag| flag != label) {
                return Err(Cause::SizeConflict { label, flag }.at(self.line));
            }
            self.pending.size = Some(label);
            self.first_title.get_or_insert(self.line);
            line = Line { label: None, ..self.parse(text).map_err(|cause| cause.at(self.line))? };
        }
        match std::mem::take(&mut line.content) {
            Content::Nothing => {}
            Content::Empty if line.label.is_some() => {
                self.end_board(found)?;
                self.pending.id = line.label;
                self.first_title.get_or_insert(self.line);
            }
            Content::Empty if line.opened != 0 => self.end_list(found)?,
            Content::Empty if self.pending.complete.is_some() && !self.pending.spaced => {
                self.end_board(found)?
            }
            Content::Empty => self.pending.gap = true,
            Content::Title(word) => self.title(word, text, found)?,
            Content::Rows(rows) => match self.pending.size.or(self.size) {
                Some(_) if line.lone && line.label.is_some() && !line.compact => {
                    self.title(String::new(), text, found)?
                }
                Some(size) => self.stream(line, rows, size, found)?,
                None => self.grid(line, rows, found)?,
            },
        }
        Ok(())
    }

    fn title(&mut self, word: String, text: &str, found: Sink) -> Result<(), ReadError> {
        let Pending { block, complete, written, lone, .. } = &self.pending;
        let midway = complete.is_none() && !lone && *written > 0;
        if midway && !word.is_empty() && block.0.len().pow(2) < *written && *written < 8 {
            return Err(Cause::Word(word).at(self.line));
        }
        self.end_board(found)?;
        if is_id_header(text) {
            self.header = Some(text.to_owned());
        }
        self.first_title.get_or_insert(self.line);
        found(Found::Title { line: self.line, excerpt: excerpt(text.trim()) });
        Ok(())
    }

    /// With a known size, a board is the next so many cells.
    fn stream(
        &mut self,
        mut line: Line,
        rows: Vec<Row>,
        size: Size,
        found: Sink,
    ) -> Result<(), ReadError> {
        match line.label.take() {
            Some(word) if line.bare_label && self.pending.written > 0 => {
                return Err(Cause::Word(excerpt(&word)).at(self.line));
            }
            Some(id) if self.pending.written == 0 => self.pending.id = Some(id),
            _ => {}
        }
        for row in rows {
            let mut rest = &row[..];
            while rest.iter().any(Option::is_some) {
                let mut cells = rest.iter().enumerate().filter(|(_, cell)| cell.is_some());
                let last = cells.nth(size.area() - self.pending.written - 1);
                let (taken, after) = rest.split_at(last.map_or(rest.len(), |(at, _)| at + 1));
                rest = after;
                self.append(taken.to_vec())?;
                if self.pending.written + 1 >= size.area() {
                    self.end_stream_board(size, found)?;
                }
            }
        }
        Ok(())
    }

    fn end_stream_board(&mut self, size: Size, found: Sink) -> Result<(), ReadError> {
        let block = &self.pending.block;
        let mut rows = block.numbers();
        if self.pending.written == size.area() {
            rows = block.0.iter().map(|(_, row)| row.iter().flatten().copied().collect()).collect();
        }
        let (numbers, line) = (rows.concat(), block.first_line());
        if numbers.len() != size.area() {
            return Ok(());
        }
        if size.width() != size.height() && rows.iter().all(|row| row.len() == size.height()) {
            return Err(Cause::Transposed(size).at(line));
        }
        rows.push(Vec::new());
        let fault = || block.misnumbered(&rows).unwrap_or(Cause::NoBoard.at(line));
        let grid = block::to_grid(size, numbers).ok_or_else(fault)?;
        self.emit(grid, line, found);
        Ok(())
    }

    /// With no size, rows are collected until they make a board.
    fn grid(&mut self, line: Line, mut rows: Vec<Row>, found: Sink) -> Result<(), ReadError> {
        let one_cell = rows.len() == 1 && rows[0].iter().flatten().count() == 1;
        if one_cell && (self.open_brackets > 0 || !self.listed.is_empty()) {
            self.listed.extend(rows[0].iter().flatten().map(|&cell| Some(cell)));
            if self.listed.len() > Size::MAX_SIDE.pow(2) {
                return Err(self.refuse(SizeError::OutOfRange.into(), found));
            }
            return if line.opened < 0 { self.end_list(found) } else { Ok(()) };
        }
        self.end_list(found)?;
        let alone = Block::of(&rows, self.line);
        let (is_board, width) = (alone.board().is_some(), alone.numbers()[0].len());
        let stands_apart = is_board
            && (rows.len() > 1
                || width != self.pending.written / self.pending.block.0.len().max(1));
        let ends_pending = match &self.pending.complete {
            Some(grid) => {
                let top = self.pending.block.written().max().unwrap_or(0);
                let is_count = line.lone
                    && (one_cell || !self.pending.compact)
                    && width != grid.size().width();
                is_board || is_count || alone.written().all(|number| number <= top)
            }
            None => stands_apart || (self.pending.lone && !line.compact),
        };
        if ends_pending {
            self.end_board(found)?;
        }
        let first = self.pending.block.0.is_empty();
        match line.label {
            _ if first && one_cell && line.lone => return self.skip_number(self.line),
            Some(word)
                if line.bare_label
                    && !first
                    && width * self.pending.block.0.len() < self.pending.written =>
            {
                return Err(Cause::Word(excerpt(&word)).at(self.line));
            }
            Some(id) if first => self.pending.id = Some(id),
            _ => {}
        }
        let height = rows.len();
        rows.drain(..).try_for_each(|row| self.append(row))?;
        let pending = &mut self.pending;
        pending.spaced |= std::mem::take(&mut pending.gap) && !first;
        (pending.compact, pending.lone) = (line.compact, line.lone && first);
        pending.complete = pending.block.board();
        let Some(grid) = &pending.complete else {
            return pending.block.fault().filter(|_| !pending.lone).map_or(Ok(()), Err);
        };

        let size = grid.size();
        let marked = pending.block.written().all(|number| usize::from(number) < size.area());
        let one_liner = first && height == 1 && marked && size.area() >= 9;
        let closed = first && height > 1 && line.opened <= 0;
        let typed =
            self.interactive && size.width() == size.height() && (size.area() >= 9 || !first);
        if (one_liner || closed || typed) && !line.continued {
            self.end_board(found)?;
            self.last_one_liner = one_liner.then_some(size.area());
        }
        Ok(())
    }

    fn append(&mut self, row: Row) -> Result<(), ReadError> {
        self.pending.written += row.iter().flatten().count();
        self.pending.fields += row.len();
        self.pending.block.0.push((self.line, row));
        match self.pending.fields > MAX_FIELDS {
            true => Err(Cause::Size(SizeError::OutOfRange).at(self.line)),
            false => Ok(()),
        }
    }

    fn end_list(&mut self, found: Sink) -> Result<(), ReadError> {
        match std::mem::take(&mut self.listed) {
            row if row.len() < 2 => {
                row.iter().try_for_each(|_| Err(Cause::LoneNumber.at(self.line)))
            }
            row => self.grid(Line::default(), vec![row], found),
        }
    }

    /// A count and a size may stand above a board; more is a board written one cell to a line.
    fn skip_number(&mut self, line: usize) -> Result<(), ReadError> {
        self.skipped_numbers.push(line);
        match self.skipped_numbers[..] {
            [first, _, _, ..] => Err(Cause::LoneNumber.at(first)),
            _ => Ok(()),
        }
    }

    /// No more rows are coming: what is pending is a board, a lone number, or a mistake.
    fn end_board(&mut self, found: Sink) -> Result<(), ReadError> {
        let line = self.pending.block.first_line();
        match (self.pending.complete.take(), self.pending.size.or(self.size)) {
            _ if self.pending.written == 0 => Ok(()),
            (Some(grid), _) => {
                self.emit(grid, line, found);
                Ok(())
            }
            (None, Some(size)) => {
                Err(Cause::CutShort { size, found: self.pending.written }.at(line))
            }
            (None, None) if self.pending.lone => {
                self.pending = Pending::default();
                self.skip_number(line)
            }
            (None, None) => Err(self.pending.block.diagnose()),
        }
    }

    fn emit(&mut self, grid: Grid, line: usize, found: Sink) {
        let id = self.pending.id.take();
        if self.pending.fields > 0 {
            self.pending = Pending::default();
        }
        self.skipped_numbers.clear();
        (self.any_board, self.last_one_liner) = (true, None);
        found(Found::Board(Entry { grid, id, line }));
    }

    /// An error on this line, after handing over the complete board above it.
    fn refuse(&mut self, cause: Cause, found: Sink) -> ReadError {
        if let Some(grid) = self.pending.complete.take() {
            self.emit(grid, self.pending.block.first_line(), found);
        }
        cause.at(self.line)
    }

    /// An unreadable line. If it holds a larger tile it is the damaged next row of the complete
    /// grid above it, which therefore gets no answer.
    fn bad_line(&mut self, cause: Cause, text: &str, found: Sink) -> ReadError {
        let top = self.pending.block.written().max().unwrap_or(0);
        let radix_ten = |c: char| c.to_digit(10).map(|digit| digit as u16);
        let larger = match self.pending.compact {
            true => text.chars().filter_map(radix_ten).any(|number| number > top),
            false => (text.split(|c: char| !c.is_ascii_digit()))
                .any(|digits| digits.parse().is_ok_and(|number: u16| number > top)),
        };
        if larger { cause.at(self.line) } else { self.refuse(cause, found) }
    }

    /// Rows of nothing but larger tiles, right below a one-line board as long as they are, were
    /// meant to continue it.
    fn blame_wide_row(&self, error: ReadError) -> ReadError {
        match (self.last_one_liner, self.pending.block.0.first()) {
            (Some(area), Some((line, row)))
                if row.iter().flatten().count() == area
                    && row.iter().flatten().all(|&number| usize::from(number) >= area) =>
            {
                Cause::WideFirstRow.at(*line)
            }
            _ => error,
        }
    }
}

fn is_id_header(text: &str) -> bool {
    matches!(words::first_word(text).as_str(), "id" | "ids" | "identifier")
        && line::parse(text, None, false)
            .is_ok_and(|line| line.label.is_none() && matches!(line.content, Content::Title(_)))
}
