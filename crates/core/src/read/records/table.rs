//! A table with a header: CSV, TSV or Markdown.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use super::fields::{self, Column, MAX_BYTES};
use crate::read::error::{Read, ReadError, ReadErrorKind as Kind};
use crate::read::items::Context;
use crate::read::names::{Fit, Role};
use crate::read::text::split;
use crate::read::words;

#[derive(Debug, Default)]
pub struct Table {
    /// It is slow to make, so that waits for the first quote.
    parser: Option<Box<csv_core::Reader>>,
    separator: u8,
    header: String,
    columns: Vec<Column>,
    /// A row whose quote is still open, with its line.
    open: Option<(String, usize)>,
}

impl Table {
    /// The table that a line is the header of, by whichever separator gives the clearest names.
    pub fn of(line: &str) -> Option<Table> {
        let may_be = !(line.starts_with("# ") || line.starts_with('['))
            && (line.contains(char::is_alphabetic) || line.starts_with(",0,"));
        let separators = b" |\t;,".iter().filter(|it| may_be && line.as_bytes().contains(it));
        let tables = separators.map(|&separator| Table::parted_by(separator, line));
        tables.filter(Table::has_header).max_by_key(|table| table.count(Fit::Listed))
    }

    fn parted_by(separator: u8, header: &str) -> Table {
        let mut table = Table { separator, header: header.into(), ..Table::default() };
        let names = table.fields(header).unwrap_or(vec!["".into()]);
        table.columns = names.iter().map(|name| Column::new(name.trim())).collect();
        // pandas leaves the column of its index without a name.
        if let Some(first) = table.columns.first_mut().filter(|it| it.name.is_empty()) {
            first.role = Some(Role::Id);
        }
        table
    }

    /// How many columns have a name that fits a role at least so well.
    fn count(&self, least: Fit) -> usize {
        self.columns.iter().filter(|column| column.role.is_some() && column.fit >= least).count()
    }

    fn has_header(&self) -> bool {
        let named = || self.columns.iter().filter(|column| !column.name.is_empty());
        let (names, has_index) = (
            Vec::from_iter(named().map(|it| &*it.name)),
            self.header.starts_with([',', ';', '\t']),
        );
        let has_ids =
            named().next().is_some_and(|it| it.role == Some(Role::Id) && !it.name.contains(' '));
        let cells = &names[usize::from(has_ids)..];
        let is_numbered = words::counts_up(cells.iter().copied(), 0)
            || has_ids && words::counts_up(cells.iter().copied(), 1);
        // `Puzzle 1` and `Sliding puzzle` are parts of titles, and so is the `Puzzle` of `Puzzle, easy`.
        let is_name = |it: &&Column| {
            it.role.is_some()
                && !(it.name.contains(' ')
                    && (it.fit == Fit::Partial || it.name.contains(char::is_numeric)))
                && !it.name.starts_with(char::is_numeric)
        };
        let least = if self.header.contains(", ") && self.count(Fit::Exact) == 0 { 2 } else { 1 };
        match self.separator {
            b' ' => {
                has_ids
                    && names.len() > 1
                    && self.columns[names.len() - 1].role == Some(Role::Board)
            }
            _ if (has_ids || has_index)
                && is_numbered
                && cells.len() >= 9
                && words::is_square(cells.len()) =>
            {
                true
            }
            _ => {
                names.len() + usize::from(has_index && self.count(Fit::Exact) > 0) > 1
                    && named().filter(is_name).count() >= least
                    && !words::holds_board(&split(&self.header))
                    && (self.count(Fit::Exact) > 1
                        || !words::holds_row(&names)
                            && !self.header.contains(['[', '{'])
                            && !names[0].contains([':', '=']))
            }
        }
    }

    /// The fields of a row, unless it leaves a quote open.
    fn fields<'a>(&mut self, row: &'a str) -> Option<Vec<Cow<'a, str>>> {
        if !row.contains('"') {
            let fields = row.split([char::from(self.separator)]);
            return Some(
                fields
                    .filter(|it| self.separator != b' ' || !it.is_empty())
                    .map(Cow::from)
                    .collect(),
            );
        }
        let (text, mut buffer, mut fields) =
            (format!("{row}\n"), vec![0; row.len() + 1], Vec::new());
        let mut rest = text.as_bytes();
        let new = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.separator).build());
        let parser = self.parser.get_or_insert_with(new);
        parser.reset();
        loop {
            let (result, read, written) = parser.read_field(rest, &mut buffer);
            let ReadFieldResult::Field { record_end } = result else { return None };
            fields.push(String::from_utf8_lossy(&buffer[..written]).into_owned().into());
            rest = &rest[read..];
            if record_end {
                return Some(fields);
            }
        }
    }

    pub fn line(&mut self, text: &str, line: usize, context: &mut Context) -> Read {
        let has_cells = |text: &str| words::holds_row(&split(text));
        let may_be_wall = context.options.wall.as_ref().is_some_and(|wall| wall.starts_with('#'));
        if let Some((mut row, start)) = self.open.take() {
            // A quote is stray if it would swallow a whole row.
            if self.is_row(text) {
                return self
                    .stray_quote(&row, start, context)
                    .and_then(|()| self.line(text, line, context));
            } else if row.len() + text.len() > MAX_BYTES {
                return Err(ReadError::too_long(start, MAX_BYTES));
            }
            row.extend(["\n", text]);
            // Quotes inside a field come in pairs, so only an odd number can close it.
            match (text.matches('"').count() % 2 == 1).then(|| self.fields(&row)) {
                None => self.open = Some((row, start)),
                Some(Some(fields)) => self.row(fields, start, Ok(()), context),
                Some(None) => self.stray_quote(&row, start, context)?,
            }
        } else if text
            .strip_prefix('#')
            .is_some_and(|rest| (rest.starts_with(' ') && !may_be_wall) || !has_cells(rest))
        {
            if has_cells(text) {
                context.skip(line, text, "a comment");
            }
        } else if text != self.header && !words::is_ruled(text) {
            match self.fields(text) {
                Some(fields) if fields.len() == 1 && split(text).len() > 1 && !has_cells(text) => {
                    context.skip(line, text, "a footer")
                }
                Some(fields) => self.row(fields, line, Ok(()), context),
                None => self.open = Some((text.to_owned(), line)),
            }
        }
        Ok(())
    }

    /// Whether a line has every field, with a board where the header says.
    fn is_row(&mut self, line: &str) -> bool {
        let closed = format!("{line}\"");
        let fields = self.fields(line).or_else(|| self.fields(&closed)).unwrap_or_default();
        let is_board = |(it, field): (&Column, &Cow<str>)| {
            it.role == Some(Role::Board) && words::holds_board(&split(field))
        };
        // A quote in the middle of a field closes the one that is open.
        let before_quote = line.split_once('"').and_then(|(before, _)| before.bytes().last());
        before_quote.is_none_or(|byte| byte == self.separator)
            && fields.len() >= self.columns.len()
            && self.columns.iter().zip(&fields).any(is_board)
    }

    pub fn finish(&mut self, context: &mut Context) -> Read {
        while let Some((row, start)) = self.open.take() {
            self.stray_quote(&row, start, context)?;
        }
        Ok(())
    }

    /// The first of these lines is a bad row, and the others are read afresh.
    fn stray_quote(&mut self, lines: &str, start: usize, context: &mut Context) -> Read {
        let mut lines = lines.split('\n');
        let closed = format!("{}\"", lines.next().unwrap_or_default());
        let fault = Kind::Record.at(start, "a quote opens in this row and is not closed");
        let fields = self.fields(&closed).unwrap_or_default();
        self.row(fields, start, Err(fault), context);
        lines.zip(start + 1..).try_for_each(|(text, line)| self.line(text, line, context))
    }

    fn row(
        &mut self,
        mut fields: Vec<Cow<str>>,
        line: usize,
        mut is_valid: Read,
        context: &mut Context,
    ) {
        let last = self.columns.len() - 1;
        match fields.iter().rposition(|field| !field.trim().is_empty()) {
            None if is_valid.is_ok() => return,
            // The last column takes the rest of its line, as a board with commas in it needs.
            Some(used) if used > last => {
                if self.columns[last].role != Some(Role::Board) {
                    context.note(line, "this row has more fields than the header");
                }
                fields[last] = fields[last..].join(&char::from(self.separator).to_string()).into();
            }
            _ => {}
        }
        fields.resize(last + 1, "".into());
        if fields.iter().any(|field| words::has_lost_letters(field)) {
            is_valid = Err(ReadError::not_utf8(line));
        }
        // The spaces around a grid of several lines keep its columns in line.
        let texts = fields
            .iter()
            .map(|it| if it.bytes().any(|byte| byte == b'\n') { it } else { it.trim() });
        let values = texts.map(|it| (!it.is_empty()).then(|| it.into()));
        fields::read(&mut self.columns, &Vec::from_iter(values), line, is_valid, context);
    }
}
