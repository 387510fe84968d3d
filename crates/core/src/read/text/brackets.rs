//! Cuts tokens into rows, following brackets and slashes from line to line.

use super::row::Row;
use super::tokens::{Kind, Token};
use crate::Size;
use crate::read::error::{Read, ReadError, ReadErrorKind};
use crate::read::words::{self, BLANK};

const MAX_DEPTH: usize = 16;
/// Room for the largest board with a comma and a line break after each cell, and to spare.
const MAX_WAITING: usize = 8 * Size::MAX_SIDE * Size::MAX_SIDE;

/// A row, or `None` for the end of rows that were marked as belonging together.
pub type Event = Option<Row>;

#[derive(Debug, Default)]
pub struct Brackets {
    /// For each open bracket, its line and how many rows it holds so far.
    pub open: Vec<(usize, usize)>,
    /// The rows outside all brackets, on this line and on any above it that ended in a slash.
    pub outside: usize,
    /// The tokens that are in no row yet, and how many of them came before the last bracket.
    waiting: Vec<Token>,
    carried: usize,
}

impl Brackets {
    /// Takes the tokens of a line, or of its part after a label.
    pub fn take(&mut self, tokens: &[Token]) -> Read<Vec<Event>> {
        let (mut events, goes_on) = (Vec::new(), self.outside > 0);
        for (at, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Open if self.open.len() == MAX_DEPTH => {
                    return Err(ReadErrorKind::Limit.at(token.line, "too many brackets are open"));
                }
                Kind::Open => {
                    self.at_bracket(&mut events);
                    self.open.push((token.line, 0));
                    // `[ ]` is an empty cell.
                    let closes =
                        |it: &&Token| it.kind == Kind::Close && it.column > token.column + 1;
                    let blank =
                        |it: &Token| Token { kind: Kind::Word, text: BLANK.into(), ..it.clone() };
                    self.waiting.extend(tokens.get(at + 1).filter(closes).map(blank));
                }
                Kind::Close => {
                    self.at_bracket(&mut events);
                    match self.open.pop() {
                        Some((_, 2..)) => events.push(None),
                        closed => *self.count() += closed.map_or(0, |(_, rows)| rows),
                    }
                }
                _ if is_call(&tokens[at..]) => {}
                _ => self.waiting.push(token.clone()),
            }
        }
        let ends_in_slash = tokens.last().is_some_and(|token| token.kind == Kind::Slash);
        if self.open.is_empty() {
            self.flush(&mut events);
            if goes_on || ends_in_slash || self.outside > 1 {
                events.iter_mut().flatten().for_each(|row| row.is_marked = true);
                events.extend((!ends_in_slash).then_some(None));
            }
            self.outside *= usize::from(ends_in_slash);
        } else if let Some(last) = tokens.last() {
            self.waiting.push(Token { kind: Kind::Break, ..last.clone() });
        }
        let is_too_large = self.waiting.len() > MAX_WAITING;
        if is_too_large { Err(ReadError::too_large(self.waiting[0].line)) } else { Ok(events) }
    }

    /// Closes every bracket, as a label does. What waits in them is a row.
    pub fn close(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.flush(&mut events);
        (self.open, self.outside) = (Vec::new(), 0);
        events
    }

    fn count(&mut self) -> &mut usize {
        self.open.last_mut().map_or(&mut self.outside, |(_, rows)| rows)
    }

    /// A bracket ends a row. But a lone word joins what follows, as in `[4] [1] [3]` and `7 [...]`.
    fn at_bracket(&mut self, events: &mut Vec<Event>) {
        let mut fresh = self.waiting[self.carried..].iter().filter(|it| it.kind == Kind::Word);
        match (fresh.next(), fresh.next()) {
            (None, _) => self.waiting.truncate(self.carried),
            (Some(only), None) if self.open.is_empty() || !words::is_packed(&only.text, 8) => {}
            _ => self.flush(events),
        }
        self.carried = self.waiting.len();
    }

    fn flush(&mut self, events: &mut Vec<Event>) {
        let (tokens, depth) = (std::mem::take(&mut self.waiting), self.open.len());
        let pieces = cut(&tokens, depth);
        let is_marked = depth > 1 || pieces.len() > 1;
        events.extend(pieces.iter().map(|it| Some(Row { is_marked, ..row(it, depth == 0) })));
        *self.count() += pieces.len();
        self.carried = 0;
    }
}

/// Whether the tokens start with a name that opens a bracket, as `np.array(` and `new int[` do.
fn is_call(tokens: &[Token]) -> bool {
    let [name, next, ..] = tokens else { return false };
    let opens = next.kind == Kind::Open && next.bytes.start == name.bytes.end;
    (opens && words::is_prose(&name.text))
        || (name.text == "new" && next.text != "new" && is_call(&tokens[1..]))
}

/// Cuts tokens with no bracket among them into rows.
fn cut(tokens: &[Token], depth: usize) -> Vec<&[Token]> {
    let width = |piece: &[Token]| piece.iter().filter(|token| token.kind == Kind::Word).count();
    let at = |kind| Vec::from_iter(tokens.split(|it| it.kind == kind).filter(|it| width(it) > 0));
    let (rows, matrix, lines) = (at(Kind::Slash), at(Kind::Semicolon), at(Kind::Break));
    let is_even = lines.iter().all(|line| width(line) > 1 && width(line) == width(lines[0]));
    match rows.len() {
        // Semicolons end rows only if something else parts the cells, as in `[5 3 1; 2 0 4]`.
        1 if matrix.iter().filter(|piece| width(piece) > 1).count() > 1 => matrix,
        // A list is rows if it is wrapped evenly, unless it is itself a row of an outer list.
        1 if is_even && depth == 1 => lines,
        _ => rows,
    }
}

/// Two separators have an empty cell between them. In a table, so has a separator at either end.
pub fn row(tokens: &[Token], is_table: bool) -> Row {
    let (mut words, mut is_in_field) = (Vec::with_capacity(tokens.len()), is_table);
    for token in tokens {
        let is_separator = matches!(token.kind, Kind::Comma | Kind::Semicolon);
        if token.kind == Kind::Colon {
            words.push((":".into(), token.column));
        } else if token.kind == Kind::Word || (is_separator && is_in_field) {
            words.push((token.text.clone(), token.column));
        }
        is_in_field = is_separator;
    }
    words.extend((is_in_field && is_table).then(Default::default));
    let first = tokens.iter().find(|token| token.kind == Kind::Word);
    Row { words, line: first.map_or(0, |token| token.line), ..Row::default() }
}
