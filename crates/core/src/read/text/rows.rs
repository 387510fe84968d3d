//! The second stage: tokens become rows. Only this stage knows about brackets.

use super::layout::{Label, Layout, Row};
use super::line::{Line, Token};
use crate::Size;
use crate::read::{ReadError, ReadErrorKind};

/// No board has this many brackets between two cells, or around one.
const MAX_BRACKETS: usize = 64;

/// Rows that came together, on one line or in one bracket.
#[derive(Debug, Default)]
pub struct Group {
    pub rows: Vec<Row>,
    /// A bracket that holds several rows closed after them.
    pub closed: bool,
    /// They are in brackets.
    pub bracketed: bool,
    /// Their line left a bracket open.
    pub opens: bool,
    /// Their line ended in a slash, which promises another row.
    pub slash_ends: bool,
}

/// The cells between two semicolons or line breaks.
#[derive(Debug)]
struct Piece {
    row: Row,
    after_semicolon: bool,
}

#[derive(Debug, Default)]
pub struct Rows {
    /// The groups that are ready for the next stage.
    pub groups: Vec<Group>,
    group: Group,
    /// The cells since the last bracket or slash. Inside a bracket they may span lines.
    pieces: Vec<Piece>,
    cells: usize,
    /// The number of rows made so far, and what it was when each open bracket was opened.
    made: usize,
    open: Vec<usize>,
    idle_brackets: usize,
}

impl Rows {
    pub fn in_brackets(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the last line was one cell of a list.
    pub fn in_list(&self) -> bool {
        self.pieces.last().is_some_and(|piece| !piece.row.compact)
    }

    pub fn take(&mut self, line: Line, at: usize) -> Result<(), ReadError> {
        let (opens, slash_ends) = (line.depth_change() > 0, line.body.trim_end().ends_with('/'));
        let has_cells = line.numbers().next().is_some();
        let piece = |after_semicolon| Piece {
            row: Row { line: at, compact: line.compact, ..Row::default() },
            after_semicolon,
        };
        let (mut current, mut slashed, carried) = (piece(false), false, !self.pieces.is_empty());
        for token in line.tokens {
            if let Token::Cell(cell) = token {
                self.idle_brackets *= usize::from(!has_cells);
                current.row.cells.extend(has_cells.then_some(cell));
                continue;
            }
            self.keep(std::mem::replace(&mut current, piece(matches!(token, Token::Semicolon))));
            self.idle_brackets += usize::from(matches!(token, Token::Open | Token::Close));
            slashed |= matches!(token, Token::Slash);
            match token {
                Token::Open => {
                    self.make_rows(false);
                    self.open.push(self.made);
                }
                Token::Close => {
                    self.make_rows(self.open.len() > 1);
                    if self.open.pop().is_some_and(|before| self.made > before + 1) {
                        self.group.closed = true;
                        self.end_group();
                    }
                }
                Token::Slash => self.make_rows(false),
                _ => {}
            }
            if self.idle_brackets.max(self.open.len()) > MAX_BRACKETS {
                return Err(
                    ReadErrorKind::Limit.at(at, "there are too many brackets here for a board")
                );
            }
        }
        self.keep(current);
        // The comma after a closing bracket is no cell.
        if !carried && self.pieces.iter().all(|piece| piece.row.numbers().next().is_none()) {
            self.make_rows(false);
        }
        // A bracket's rows are known when it closes, unless it is a list with a board on each line.
        let is_board = || self.cells >= 9 && is_board(&self.split(false, true));
        let is_over = self.cells > 2 * Size::MAX_SIDE.pow(2);
        if self.open.is_empty()
            || slashed
            || is_over
            || (!carried && self.pieces.len() == 1 && is_board())
        {
            self.make_rows(false);
        }
        if let ([row], true) = (&mut self.group.rows[..], self.open.is_empty() && !carried) {
            row.header = line.header;
        }
        (self.group.opens, self.group.slash_ends) = (opens, slash_ends);
        self.end_group();
        Ok(())
    }

    /// A title or label has come, which may close brackets.
    pub fn interrupt(&mut self, closed: usize) {
        self.make_rows(false);
        self.end_group();
        self.open.truncate(self.open.len().saturating_sub(closed));
        self.idle_brackets = 0;
    }

    fn keep(&mut self, piece: Piece) {
        if !piece.row.cells.is_empty() || piece.after_semicolon {
            self.cells += piece.row.cells.len().max(1);
            self.pieces.push(piece);
        }
    }

    fn end_group(&mut self) {
        let group = std::mem::take(&mut self.group);
        if group.closed || !group.rows.is_empty() {
            self.groups.push(group);
        }
    }

    /// The pieces as rows that end at semicolons, at line breaks, at both or at neither.
    fn split(&self, at_semicolons: bool, at_lines: bool) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        let mut last_line = 0;
        for Piece { row, after_semicolon } in &self.pieces {
            let new_line = std::mem::replace(&mut last_line, row.line) != row.line;
            match rows.last_mut() {
                Some(last) if !((at_semicolons && *after_semicolon) || (at_lines && new_line)) => {
                    // The comma at the end of a wrapped line leaves no empty cell.
                    last.cells.pop_if(|cell| new_line && cell.label == Label::Empty);
                    last.cells.extend_from_slice(&row.cells);
                }
                _ => rows.push(row.clone()),
            }
        }
        rows.retain(|row| row.numbers().next().is_some());
        rows
    }

    /// Ends the pieces in hand, in the first way that makes a board. If none does, a bracket
    /// `within` another is one row, however it was wrapped.
    fn make_rows(&mut self, within: bool) {
        let bracketed = self.in_brackets();
        let width = |row: &Row| row.numbers().count();
        let has_semicolons = self.pieces.iter().any(|piece| piece.after_semicolon)
            && self.pieces.iter().any(|piece| width(&piece.row) > 1);
        let ways = [(true, false), (true, true), (false, true)];
        let ways =
            ways[if has_semicolons { 0 } else { 2 }..].iter().map(|&(a, b)| self.split(a, b));
        let mut ways: Vec<Vec<Row>> = ways.collect();
        let is_even = |rows: &Vec<Row>| {
            rows.iter().all(|row| width(row) > 1 && width(row) == width(&rows[0]))
        };
        let rows = match ways.iter().position(|rows| rows.len() > 1 && is_board(rows)) {
            Some(way) => ways.swap_remove(way),
            None if bracketed && has_semicolons => ways.swap_remove(0),
            None => ways
                .pop()
                .filter(|lines| lines.len() < 2 || (!within && is_even(lines)))
                .unwrap_or_else(|| self.split(false, false)),
        };
        // Lines that are not one board may be several.
        let apart = !has_semicolons && rows.len() > 1 && !is_board(&rows);
        (self.made, self.cells) = (self.made + rows.len(), 0);
        self.pieces.clear();
        for row in rows {
            if apart {
                self.group.opens = true;
                self.end_group();
            }
            self.group.bracketed = bracketed;
            self.group.rows.push(row);
        }
    }
}

fn is_board(rows: &[Row]) -> bool {
    Layout::of(rows, None).grid(None).is_some()
}
