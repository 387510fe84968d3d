//! Cuts bytes into JSON records and lines, and sends each to the stage that reads it.

use super::goals::{Goals, Sink};
use super::item::{Item, Tiles, Written};
use super::labelled::Labelled;
use super::records::json::{Json, Step};
use super::records::{self, table::Table};
use super::text::Text;
use super::{Found, ReadError, ReadErrorKind as Kind, plain};

pub const MAX_LINE_BYTES: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, Default)]
pub struct Source {
    pub goals: Goals,
    pub text: Text,
    json: Json,
    table: Option<Box<Table>>,
    labelled: Labelled,
    /// The number of lines that have ended.
    lines: usize,
    after_carriage_return: bool,
    /// How much of an unfinished line has been searched for its end.
    searched: usize,
    /// The first line that is not empty.
    first_text: Option<usize>,
}

impl Source {
    /// Reads what is whole at the start of `input`, and gives its length.
    pub fn read(&mut self, input: &[u8], ended: bool, found: Sink) -> Result<usize, ReadError> {
        let mut result = self.cut(input, ended, found);
        if ended && result.is_ok() {
            result = self.finish(found).map(|()| input.len());
        }
        // Bad input loses none of the boards above it.
        result.or_else(|error| {
            self.goals.release(found)?;
            Err(self.text.true_cause(error))
        })
    }

    fn cut(&mut self, input: &[u8], ended: bool, found: Sink) -> Result<usize, ReadError> {
        let mut rest = input;
        while let Some(&first) = rest.first() {
            let step = if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                rest = &rest[1..];
                continue;
            } else if first == BYTE_ORDER_MARK[0]
                && self.searched == 0
                && rest.starts_with(BYTE_ORDER_MARK)
            {
                Step::Skip(BYTE_ORDER_MARK.len())
            } else if first == BYTE_ORDER_MARK[0] && BYTE_ORDER_MARK.starts_with(rest) && !ended {
                Step::Wait
            } else if self.json.may_start(first) && self.table.is_none() && !self.text.in_brackets()
            {
                self.json.step(rest, ended, self.lines + 1, &self.goals.rules)?
            } else {
                Step::Text
            };
            let used = match step {
                Step::Wait => break,
                Step::Text => {
                    let Some(length) = self.line_length(rest, ended)? else { break };
                    self.lines += 1;
                    self.line(&rest[..length], found)?;
                    self.after_carriage_return = rest.get(length) == Some(&b'\r');
                    rest = rest.get(length + 1..).unwrap_or_default();
                    continue;
                }
                Step::Skip(length) => length,
                Step::Record(length, board) => {
                    self.end_board();
                    self.pass_on(found)?;
                    self.goals.board(board, found)?;
                    length
                }
            };
            self.lines += memchr::memchr_iter(b'\n', &rest[..used]).count();
            (rest, self.searched) = (&rest[used..], 0);
        }
        Ok(input.len() - rest.len())
    }

    /// The length of the first line, if its end has come.
    #[inline]
    fn line_length(&mut self, input: &[u8], ended: bool) -> Result<Option<usize>, ReadError> {
        let end =
            memchr::memchr2(b'\n', b'\r', &input[self.searched..]).map(|at| self.searched + at);
        let length = end.unwrap_or(input.len());
        self.searched = if end.is_some() { 0 } else { length };
        match &self.table {
            Some(table) if length > records::MAX_BYTES => {
                Err(ReadError::long_record(table.row.open.unwrap_or(self.lines + 1)))
            }
            None if length > MAX_LINE_BYTES => Err(ReadError::long_line(self.lines + 1)),
            _ => Ok(end.or(ended.then_some(length))),
        }
    }

    #[inline]
    fn line(&mut self, bytes: &[u8], found: Sink) -> Result<(), ReadError> {
        if let Some(table) = &mut self.table {
            let is_table = table.line(bytes, self.lines, &mut self.text);
            return if is_table { self.pass_on(found) } else { self.give_up_table(found) };
        }
        if self.first_text.is_some()
            && self.text.is_idle()
            && self.labelled.is_idle()
            && let Some(grid) = plain::board(bytes, &self.goals.rules)
        {
            self.text.count_plain(&grid);
            return self.goals.board(Written::new(Tiles::Ordinary(grid), None, self.lines), found);
        }
        let text = String::from_utf8_lossy(bytes);
        if !text.trim().is_empty() {
            self.first_text.get_or_insert(self.lines);
        }
        self.table = self.table_under(&text, self.lines);
        match self.table {
            Some(_) => self.end_board(),
            None => {
                self.labelled.line(&mut self.text, &text, self.lines, self.goals.of_other_labels())
            }
        }
        self.pass_on(found)
    }

    #[inline]
    fn end_board(&mut self) {
        if !self.labelled.is_idle() {
            self.labelled.end(&mut self.text, self.goals.of_other_labels(), true);
        }
        self.text.end_board();
    }

    /// Below a row or a board, `,0,1,2` is a row too.
    fn table_under(&self, text: &str, line: usize) -> Option<Box<Table>> {
        let is_top = self.goals.boards == 0 && self.text.is_idle();
        Table::under(text, line)
            .filter(|table| !self.text.in_brackets() && (is_top || !table.indexed))
    }

    /// The header was a title, and the line below it may be the true one.
    fn give_up_table(&mut self, found: Sink) -> Result<(), ReadError> {
        let held = self.table.take().map_or(Vec::new(), |table| table.held);
        for (index, (line, text)) in held.iter().enumerate() {
            self.table =
                self.table_under(text, *line).filter(|_| index > 0 && index + 1 == held.len());
            if self.table.is_none() {
                self.labelled.line(&mut self.text, text, *line, self.goals.of_other_labels());
                self.pass_on(found)?;
            }
        }
        Ok(())
    }

    /// Passes on what a line completed, up to any error.
    #[inline]
    fn pass_on(&mut self, found: Sink) -> Result<(), ReadError> {
        if self.text.out.items.is_empty() {
            return Ok(());
        }
        self.text.out.items.drain(..).try_for_each(|item| match item {
            Item::Found(Found::Title { line, .. }) if self.json.is_records == Some(true) => {
                let tiles = records::unreadable(line, "this is not a JSON record");
                self.goals.board(Written::new(tiles, None, line), found)
            }
            item => self.goals.take(item, found),
        })
    }

    fn finish(&mut self, found: Sink) -> Result<(), ReadError> {
        while self.table.as_ref().is_some_and(|t| t.row.open.is_none() && !t.held.is_empty()) {
            self.give_up_table(found)?;
        }
        self.end_board();
        self.text.finish();
        self.pass_on(found)?;
        if let Some(line) = self.table.as_ref().and_then(|table| table.row.open) {
            return Err(Kind::Record.at(line, "a quote in this row is never closed"));
        }
        if let Some(line) = self.json.array {
            return Err(Kind::Record.at(line, "the JSON array that starts here is never closed"));
        }
        self.goals.finish(found)?;
        let only_text = self.first_text.filter(|_| self.goals.boards == 0);
        only_text.map_or(Ok(()), |line| Err(ReadError::no_board(line)))
    }
}
