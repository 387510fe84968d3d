//! Records in a table with a header: CSV and its kin.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::goals::{Item, Tiles, Written};
use super::record::{self, Field};
use super::text::words::{self, Class, class, fold};
use super::text::{Text, prose};
use super::{NoteKind, ReadError, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// The first record has not come, so the header may be only a title.
    Undecided,
    /// Each record holds a board.
    Records,
    /// A record holds one row of a board, after a column of ids.
    Rows,
}

#[derive(Debug)]
pub struct Table {
    parser: csv_core::Reader,
    delimiter: char,
    /// It is drawn or padded for people to read, so it is tidied before it is parsed.
    drawn: bool,
    /// The columns, up to the last that has a name.
    columns: Vec<Field>,
    id: Option<usize>,
    board: usize,
    /// The first column holds pandas' numbers for the rows.
    pub indexed: bool,
    mode: Mode,
    /// The lines since the header, with their numbers, while it is undecided.
    pub held: Vec<(usize, String)>,
    /// The line on which the record in hand began, until it ends.
    pub open: Option<usize>,
    /// The fields of the record in hand, one after another, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Table {
    /// A header names a column of boards, or starts with a column of ids.
    pub fn under(header: &str, line: usize) -> Option<Box<Table>> {
        let delimiter = header.chars().find(|&c| class(c) == Class::Field).map_or(' ', fold);
        let all: Vec<&str> = words::split(header).collect();
        let numbers = all.strip_prefix(&["id"]).or(header.starts_with(delimiter).then_some(&all));
        let counts =
            |names: &[&str]| names.iter().zip(0..).all(|(name, due)| name.parse() == Ok(due));
        let indexed =
            ",;\t".contains(delimiter) && numbers.is_some_and(|n| n.len() > 1 && counts(n));
        // `id 7` is a title, and `"id": 7` a field of an object.
        let worded = all.len() > usize::from(delimiter == ' ')
            && header.contains(char::is_alphabetic)
            && all.iter().any(|word| !matches!(Field::named(word), Field::Ignored | Field::Moves))
            && !header.replace("Unnamed:", "").contains([':', '='])
            && prose::is_title(&all[usize::from(all.len() > 1)..]);
        if !(indexed || worded) || !delimiter.is_ascii() || prose::means_nothing(header) {
            return None;
        }
        let mut table = Box::new(Table {
            parser: ReaderBuilder::new().delimiter(delimiter as u8).build(),
            delimiter,
            drawn: " |".contains(delimiter)
                || !header.contains(delimiter)
                || header.contains(&format!("{delimiter} ")),
            columns: Vec::new(),
            id: None,
            board: 0,
            indexed,
            mode: Mode::Undecided,
            held: vec![(line, header.to_owned())],
            open: None,
            bytes: Vec::new(),
            ends: Vec::new(),
        });
        table.parse(header.as_bytes(), line)?;
        let names: Vec<Cow<str>> = (0..table.ends.len()).map(|at| table.field(at)).collect();
        let is_named = |name: &Cow<str>| words::split(name).next().is_some();
        let (first, last) = (names.iter().position(is_named)?, names.iter().rposition(is_named)?);
        let columns: Vec<Field> = names[..=last].iter().map(|name| Field::named(name)).collect();
        let place = |field| columns.iter().position(|&column| column == field);
        let id = place(Field::Id).or(place(Field::OtherId)).or(indexed.then_some(0));
        let leads = indexed || id == Some(first);
        let exact = names.iter().position(|name| name.trim().eq_ignore_ascii_case("board"));
        let board =
            exact.or(place(Field::Board)).filter(|_| last > 0 && (leads || delimiter != ' '));
        (table.board, table.id) = (board.or(id.filter(|_| leads).map(|id| id + 1))?, id);
        table.columns = columns;
        Some(table)
    }

    /// Feeds the parser a line, and gives the line on which the record began if it is now whole.
    fn parse(&mut self, text: &[u8], line: usize) -> Option<usize> {
        if self.open.is_none() {
            self.bytes.clear();
            self.ends.clear();
        }
        let tidied = self.drawn.then(|| self.tidy(&String::from_utf8_lossy(text)));
        self.open.get_or_insert(line);
        for mut input in [tidied.as_ref().map_or(text, String::as_bytes), b"\n"] {
            while !input.is_empty() {
                let (bytes, ends) = (self.bytes.len(), self.ends.len());
                self.bytes.resize(bytes + input.len(), 0);
                self.ends.resize(ends + 4, 0);
                let (result, read, written, ended) = self.parser.read_record(
                    input,
                    &mut self.bytes[bytes..],
                    &mut self.ends[ends..],
                );
                self.bytes.truncate(bytes + written);
                self.ends.truncate(ends + ended);
                input = &input[read..];
                if result == ReadRecordResult::Record {
                    return self.open.take();
                }
            }
        }
        None
    }

    /// The line without its borders, or the padding before its fields.
    fn tidy(&self, text: &str) -> String {
        let text: String = text.trim_matches(' ').chars().map(fold).collect();
        let inner = text.strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
        let fields =
            inner.unwrap_or(&text).split(self.delimiter).map(|field| field.trim_start_matches(' '));
        let fields = fields.filter(|field| self.delimiter != ' ' || !field.is_empty());
        fields.collect::<Vec<_>>().join(&self.delimiter.to_string())
    }

    fn field(&self, at: usize) -> Cow<'_, str> {
        let Some(&end) = self.ends.get(at) else { return "".into() };
        let bytes = &self.bytes[if at == 0 { 0 } else { self.ends[at - 1] }..end];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    /// A last column takes the rest of its line, and so does one that holds only the first cell.
    fn value(&self, at: usize) -> (Cow<'_, str>, bool) {
        let field = self.field(at);
        let is_cell = || words::split(&field).count() < 4 && !record::is_whole(&field);
        if at + 1 >= self.ends.len() || (at + 1 < self.columns.len() && !is_cell()) {
            return (field, false);
        }
        let delimiter = if self.delimiter == '|' { ';' } else { self.delimiter };
        let rest: Vec<Cow<str>> = (at..self.ends.len()).map(|at| self.field(at)).collect();
        (rest.join(&delimiter.to_string()).into(), true)
    }

    /// Takes a line, and says whether this is still a table. If not, [`Table::held`] is free text.
    pub fn line(
        &mut self,
        bytes: &[u8],
        line: usize,
        rules: &Rules,
        text: &mut Text,
    ) -> Result<bool, ReadError> {
        let whole = || String::from_utf8_lossy(bytes);
        if self.open.is_none() && !bytes.first().is_some_and(u8::is_ascii_alphanumeric) {
            let quotes = bytes.iter().filter(|&&byte| byte == b'"').count();
            let is_empty = quotes % 2 == 0 && words::split(&whole()).next().is_none();
            // `"#1"` is an id, but a spreadsheet also quotes a comment that has a comma.
            let is_quoted = quotes > 0 && bytes[0] != b'#';
            let is_one_field =
                quotes == 2 && whole().trim_end_matches(self.delimiter).ends_with('"');
            if is_empty && self.indexed && self.mode == Mode::Undecided {
                self.held.truncate(1);
                self.held.push((line, String::new()));
                return Ok(true);
            } else if is_empty || prose::means_nothing(&whole()) && (!is_quoted || is_one_field) {
                return text.line(&whole(), line, None, rules).map(|()| true);
            }
        }
        if self.mode == Mode::Undecided {
            self.held.push((line, whole().into_owned()));
        }
        let Some(start) = self.parse(bytes, line) else {
            let is_over = self.bytes.len() + self.ends.len() > record::MAX_BYTES;
            return if is_over {
                Err(record::too_long(self.open.unwrap_or(line)))
            } else {
                Ok(true)
            };
        };
        if self.mode == Mode::Undecided {
            let Some(mode) = self.decide(rules) else { return Ok(false) };
            (self.mode, self.held) = (mode, Vec::new());
        }
        let id = self.id.map(|at| self.field(at).trim().to_owned()).filter(|id| !id.is_empty());
        if self.ends.len() == 1 && start == line {
            // It is no row of the table. One word is a board, or else an id that has lost its board.
            let is_stray = words::split(&whole()).count() == 1 && self.mode == Mode::Records;
            if !is_stray || record::is_whole(&whole()) {
                return text.line(&self.field(0), start, None, rules).map(|()| true);
            }
        }
        let (value, to_end) = self.value(self.board);
        let tiles = record::board(&value, start, rules);
        let is_ordinary = matches!(tiles, Tiles::Ordinary(_));
        if let Some(table) = (!is_ordinary).then(|| Table::under(&whole(), line)).flatten()
            && table.columns.len() > 1
            && (table.columns == self.columns
                || table.id.is_some() && table.columns.contains(&Field::Board))
        {
            *self = *table;
        } else if self.mode == Mode::Rows {
            text.line(&value, start, id.filter(|_| !self.indexed), rules)?;
        } else {
            text.end_board(rules)?;
            self.record(Written::new(tiles, id, start), to_end, rules, &mut text.items)?;
        }
        Ok(true)
    }

    /// What the first record shows the table to be, if it is one.
    fn decide(&mut self, rules: &Rules) -> Option<Mode> {
        let is_board = |value: &str| matches!(record::board(value, 1, rules), Tiles::Ordinary(_));
        let others = (0..self.columns.len()).filter(|&at| self.columns[at] == Field::Board);
        let found = [self.board].into_iter().chain(others).find(|&at| is_board(&self.field(at)));
        self.board = found.unwrap_or(self.board);
        let (field, value) = (self.field(self.board), self.value(self.board).0);
        let is_row = words::split(&value).all(|word| !prose::is_name(word));
        let is_last = self.id.is_some() || self.board + 1 == self.columns.len();
        let is_whole = record::is_whole(&value) && is_last && is_board(&value);
        let has_goals = self.columns.contains(&Field::Goal) || self.columns.contains(&Field::Moves);
        match self.id {
            _ if self.indexed && self.field(0).trim().is_empty() => None,
            None if self.ends.len() == 1 => None,
            _ if is_whole
                || record::is_whole(&field)
                || matches!(record::board(&field, 1, rules), tiles @ Tiles::Labelled(_) if tiles.is_whole(rules))
                || (found.is_some() && self.columns.len() > 1 && field.len() > 4) =>
            {
                Some(Mode::Records)
            }
            Some(_) if is_row && !has_goals && !value.trim().is_empty() => Some(Mode::Rows),
            None if found.is_none() && (is_row || !has_goals) => None,
            _ => Some(Mode::Records),
        }
    }

    fn record(
        &self,
        mut board: Written,
        to_end: bool,
        rules: &Rules,
        items: &mut Vec<Item>,
    ) -> Result<(), ReadError> {
        let (line, mut to_end) = (board.line, to_end);
        for (at, &field) in self.columns.iter().enumerate() {
            if field == Field::Moves {
                let (moves, last) = if at + 1 == self.columns.len() {
                    self.value(at)
                } else {
                    (self.field(at), false)
                };
                to_end |= last && !record::is_whole(&moves);
                board.moves = Some(moves.into_owned());
            } else if matches!(field, Field::Goal | Field::OtherGoal) && board.goal.is_none() {
                let is_last = at + 1 == self.columns.len();
                let (goal, last) = if is_last { self.value(at) } else { (self.field(at), false) };
                board.goal = field.goal(&goal, &board.tiles, line, rules).map(Box::new);
                to_end |= last && board.goal.is_some();
            }
        }
        let mut note = |message| items.push(Item::Found(NoteKind::Skipped.at(line, message)));
        if !to_end
            && (self.columns.len()..self.ends.len()).any(|at| !self.field(at).trim().is_empty())
        {
            note("this row has more fields than the header, and the rest are skipped");
        }
        if board
            .id
            .as_deref()
            .is_some_and(|id| id.starts_with(char::is_alphabetic) && prose::is_goal(id))
        {
            if !rules.goals {
                return Err(ReadError::refused_goal(line));
            }
            note("this row is a board to solve; a table gives its goals in a column `goal`");
        }
        items.push(Item::Board(board));
        Ok(())
    }
}
