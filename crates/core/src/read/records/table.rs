//! Records in a table with a header: CSV and its kin.

use std::borrow::Cow;

use super::row::Row;
use crate::read::item::{Item, Out, Tiles, Written};
use crate::read::records::{self, Field};
use crate::read::text::words::{self, Class, class, fold};
use crate::read::text::{Text, heading, prose};
use crate::read::{NoteKind, ReadError, Rules};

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
    /// The record in hand.
    pub row: Row,
    /// The columns, up to the last that has a name.
    columns: Vec<Field>,
    id: Option<usize>,
    board: usize,
    /// The first column holds pandas' numbers for the rows.
    pub indexed: bool,
    mode: Mode,
    /// The lines since the header, with their numbers, while it is undecided.
    pub held: Vec<(usize, String)>,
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
        let mut row = Row::like(header, delimiter);
        row.parse(header.as_bytes(), line)?;
        let names: Vec<Cow<str>> = (0..row.count()).map(|at| row.field(at)).collect();
        let is_named = |name: &Cow<str>| words::split(name).next().is_some();
        let (first, last) = (names.iter().position(is_named)?, names.iter().rposition(is_named)?);
        let columns: Vec<Field> = names[..=last].iter().map(|name| Field::named(name)).collect();
        let place = |field| columns.iter().position(|&column| column == field);
        let id = place(Field::Id).or(place(Field::OtherId)).or(indexed.then_some(0));
        let leads = indexed || id == Some(first);
        let exact = names.iter().position(|name| name.trim().eq_ignore_ascii_case("board"));
        let board =
            exact.or(place(Field::Board)).filter(|_| last > 0 && (leads || delimiter != ' '));
        let board = board.or(id.filter(|_| leads).map(|id| id + 1))?;
        let held = vec![(line, header.to_owned())];
        Some(Box::new(Table { row, columns, id, board, indexed, mode: Mode::Undecided, held }))
    }

    /// A last column takes the rest of its line, and so does one that holds only the first cell.
    fn value(&self, at: usize) -> (Cow<'_, str>, bool) {
        let field = self.row.field(at);
        let is_cell = || words::split(&field).count() < 4 && !records::is_whole(&field);
        // After a cell an empty field is the blank. After anything else it is a stray separator.
        let is_empty = |at| self.row.field(at).trim().is_empty();
        let is_name =
            || field.contains(char::is_alphabetic) && words::split(&field).all(prose::is_name);
        let ends_here = || (at + 1..self.row.count()).all(is_empty) && is_name();
        if at + 1 >= self.row.count() || ends_here() || (at + 1 < self.columns.len() && !is_cell())
        {
            return (field, false);
        }
        let delimiter = if self.row.delimiter == '|' { ';' } else { self.row.delimiter };
        let rest: Vec<Cow<str>> = (at..self.row.count()).map(|at| self.row.field(at)).collect();
        (rest.join(&delimiter.to_string()).into(), true)
    }

    /// Takes a line, and says whether this is still a table. If not, [`Table::held`] is free text.
    pub fn line(&mut self, bytes: &[u8], line: usize, text: &mut Text) -> bool {
        let whole = || String::from_utf8_lossy(bytes);
        if self.row.open.is_none() && !bytes.first().is_some_and(u8::is_ascii_alphanumeric) {
            let quotes = bytes.iter().filter(|&&byte| byte == b'"').count();
            let is_empty = quotes % 2 == 0 && words::split(&whole()).next().is_none();
            // `"#1"` is an id, but a spreadsheet also quotes a comment that has a comma.
            let is_quoted = quotes > 0 && bytes[0] != b'#';
            let is_one_field =
                quotes == 2 && whole().trim_end_matches(self.row.delimiter).ends_with('"');
            if is_empty && self.indexed && self.mode == Mode::Undecided {
                self.held.truncate(1);
                self.held.push((line, String::new()));
                return true;
            } else if is_empty || prose::means_nothing(&whole()) && (!is_quoted || is_one_field) {
                text.line(&whole(), line, None);
                return true;
            }
        }
        if self.mode == Mode::Undecided {
            self.held.push((line, whole().into_owned()));
        }
        let Some(start) = self.row.parse(bytes, line) else {
            if self.row.length() > records::MAX_BYTES {
                text.out.stop(ReadError::long_record(self.row.open.unwrap_or(line)));
            }
            return true;
        };
        if self.mode == Mode::Undecided {
            let Some(mode) = self.decide(&text.out.rules) else { return false };
            (self.mode, self.held) = (mode, Vec::new());
        }
        let id = self.id.map(|at| self.row.field(at).trim().to_owned()).filter(|id| !id.is_empty());
        if self.row.count() == 1 && start == line {
            // It is no row of the table. One word is a board, or else an id that has lost its board.
            let is_stray = words::split(&whole()).count() == 1 && self.mode == Mode::Records;
            if !is_stray || records::is_whole(&whole()) {
                text.line(&self.row.field(0), start, None);
                return true;
            }
        }
        let (value, to_end) = self.value(self.board);
        let tiles = records::board(&value, start, &text.out.rules);
        let is_ordinary = matches!(tiles, Tiles::Ordinary(_));
        if let Some(table) = (!is_ordinary).then(|| Table::under(&whole(), line)).flatten()
            && table.columns.len() > 1
            && (table.columns == self.columns
                || table.id.is_some() && table.columns.contains(&Field::Board))
        {
            *self = *table;
        } else if self.mode == Mode::Rows {
            text.line(&value, start, id.filter(|_| !self.indexed));
        } else {
            text.end_board();
            self.record(Written::new(tiles, id, start), to_end, &mut text.out);
        }
        true
    }

    /// What the first record shows the table to be, if it is one.
    fn decide(&mut self, rules: &Rules) -> Option<Mode> {
        let is_board = |value: &str| matches!(records::board(value, 1, rules), Tiles::Ordinary(_));
        let others = (0..self.columns.len()).filter(|&at| self.columns[at] == Field::Board);
        let found =
            [self.board].into_iter().chain(others).find(|&at| is_board(&self.row.field(at)));
        self.board = found.unwrap_or(self.board);
        let (field, value) = (self.row.field(self.board), self.value(self.board).0);
        let is_row = words::split(&value).all(|word| !prose::is_name(word));
        let is_last = self.id.is_some() || self.board + 1 == self.columns.len();
        let is_whole = records::is_whole(&value) && is_last && is_board(&value);
        let has_goals = self.columns.contains(&Field::Goal) || self.columns.contains(&Field::Moves);
        match self.id {
            _ if self.indexed && self.row.field(0).trim().is_empty() => None,
            None if self.row.count() == 1 => None,
            _ if is_whole
                || records::is_whole(&field)
                || matches!(records::board(&field, 1, rules), tiles @ Tiles::Labelled(_) if tiles.is_whole(rules))
                || (found.is_some() && self.columns.len() > 1 && field.len() > 4) =>
            {
                Some(Mode::Records)
            }
            Some(_) if is_row && !has_goals && !value.trim().is_empty() => Some(Mode::Rows),
            None if found.is_none() && (is_row || !has_goals) => None,
            _ => Some(Mode::Records),
        }
    }

    /// Adds the other fields to a board. The last field that was read may have run `to_end`.
    fn record(&self, mut board: Written, mut to_end: bool, out: &mut Out) {
        let line = board.line;
        for (at, &field) in self.columns.iter().enumerate() {
            let value = || {
                if at + 1 == self.columns.len() {
                    self.value(at)
                } else {
                    (self.row.field(at), false)
                }
            };
            if field == Field::Moves {
                let (moves, last) = value();
                to_end |= last && !records::is_whole(&moves);
                board.moves = Some(moves.into_owned());
            } else if matches!(field, Field::Goal | Field::OtherGoal) && board.goal.is_none() {
                let (goal, last) = value();
                board.goal = field.goal(&goal, &board.tiles, line, &out.rules).map(Box::new);
                to_end |= last && board.goal.is_some();
            }
        }
        if !to_end
            && (self.columns.len()..self.row.count())
                .any(|at| !self.row.field(at).trim().is_empty())
        {
            let message = "this row has more fields than the header, and the rest are skipped";
            out.note(NoteKind::Skipped, line, message);
        }
        if board
            .id
            .as_deref()
            .is_some_and(|id| id.starts_with(char::is_alphabetic) && heading::is_goal(id))
        {
            if !out.rules.goals {
                out.stop(ReadError::refused_goal(line));
            }
            let message =
                "this row is a board to solve; a table gives its goals in a column `goal`";
            out.note(NoteKind::Skipped, line, message);
        }
        out.push(Item::Board(board));
    }
}
