//! Cuts bytes into JSON records and lines, and sends each to the stage that reads it.

use super::goals::{Goals, Item, Sink, Tiles, Written};
use super::json::{Json, Step};
use super::labelled::{Labelled, Setting};
use super::table::Table;
use super::text::Text;
use super::{Found, ReadError, ReadErrorKind, Rules, plain, record};

pub const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Source {
    pub rules: Rules,
    pub goals: Goals,
    json: Json,
    table: Option<Box<Table>>,
    text: Text,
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
            self.goals.release(&self.rules, found)?;
            Err(self.text.true_cause(error))
        })
    }

    fn cut(&mut self, input: &[u8], ended: bool, found: Sink) -> Result<usize, ReadError> {
        let mut rest = input;
        while let Some(&first) = rest.first() {
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                rest = &rest[1..];
                continue;
            }
            let mark = "\u{feff}".as_bytes();
            if first == mark[0] && self.searched == 0 && rest.starts_with(mark) {
                rest = &rest[mark.len()..];
                continue;
            } else if first == mark[0] && mark.starts_with(rest) && !ended {
                break;
            }
            let may_be_json = match self.json.is_records {
                Some(is_records) => is_records,
                None => matches!(first, b'{' | b'[' | b' ' | b'\t'),
            };
            let step = match may_be_json && self.table.is_none() && !self.text.in_brackets() {
                true => self.json.step(rest, ended, self.lines + 1, &self.rules)?,
                false => Step::Text,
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
                    let ending = self.end_board();
                    self.pass_on(ending, found)?;
                    self.goals.board(board, &self.rules, found)?;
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
            Some(table) if length > record::MAX_BYTES => {
                Err(record::too_long(table.open.unwrap_or(self.lines + 1)))
            }
            None if length > MAX_LINE_BYTES => Err(long_line(self.lines + 1)),
            _ => Ok(end.or(ended.then_some(length))),
        }
    }

    #[inline]
    fn line(&mut self, bytes: &[u8], found: Sink) -> Result<(), ReadError> {
        if let Some(table) = &mut self.table {
            let result = table.line(bytes, self.lines, &self.rules, &mut self.text);
            if result == Ok(false) {
                return self.give_up_table(found);
            }
            return self.pass_on(result.map(drop), found);
        }
        if self.first_text.is_some()
            && self.text.is_idle()
            && self.labelled.is_idle()
            && let Some(grid) = plain::board(bytes, &self.rules)
        {
            self.text.count_plain(&grid);
            let board = Written::new(Tiles::Ordinary(grid), None, self.lines);
            return self.goals.board(board, &self.rules, found);
        }
        let text = String::from_utf8_lossy(bytes);
        if !text.trim().is_empty() {
            self.first_text.get_or_insert(self.lines);
        }
        self.table = self.table_under(&text, self.lines);
        let result = match &self.table {
            Some(_) => self.end_board(),
            None => self.free_text(&text, self.lines),
        };
        self.pass_on(result, found)
    }

    fn free_text(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let setting = Setting { rules: &self.rules, goal: self.goals.of_other_labels() };
        self.labelled.line(&mut self.text, text, line, setting)
    }

    #[inline]
    fn end_board(&mut self) -> Result<(), ReadError> {
        if !self.labelled.is_idle() {
            let setting = Setting { rules: &self.rules, goal: self.goals.of_other_labels() };
            self.labelled.end(&mut self.text, setting, true)?;
        }
        self.text.end_board(&self.rules)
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
                let result = self.free_text(text, *line);
                self.pass_on(result, found)?;
            }
        }
        Ok(())
    }

    /// Passes on what a line completed, even if it then gave an error.
    #[inline]
    fn pass_on(&mut self, result: Result<(), ReadError>, found: Sink) -> Result<(), ReadError> {
        if self.text.items.is_empty() {
            return result;
        }
        for mut item in self.text.items.drain(..) {
            if let (Item::Found(Found::Title { line, .. }), Some(true)) =
                (&item, self.json.is_records)
            {
                let tiles = record::unreadable(*line, "this is not a JSON record");
                item = Item::Board(Written::new(tiles, None, *line));
            }
            self.goals.take(item, &self.rules, found)?;
        }
        result
    }

    fn finish(&mut self, found: Sink) -> Result<(), ReadError> {
        while self
            .table
            .as_ref()
            .is_some_and(|table| table.open.is_none() && !table.held.is_empty())
        {
            self.give_up_table(found)?;
        }
        let result = self.end_board().and_then(|()| self.text.finish(&self.rules));
        self.pass_on(result, found)?;
        if let Some(line) = self.table.as_ref().and_then(|table| table.open) {
            return Err(ReadErrorKind::Record.at(line, "a quote in this row is never closed"));
        }
        if let Some(line) = self.json.array {
            return Err(
                ReadErrorKind::Record.at(line, "the JSON array that starts here is never closed")
            );
        }
        self.goals.finish(&self.rules, found)?;
        self.first_text
            .filter(|_| self.goals.boards == 0)
            .map_or(Ok(()), |line| Err(ReadError::no_board(line)))
    }
}

pub fn long_line(line: usize) -> ReadError {
    ReadErrorKind::Limit.at(line, "the line is longer than the limit of 1 MiB")
}
