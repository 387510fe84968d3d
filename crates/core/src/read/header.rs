//! Column headers that say where the id and the board are.

use super::words::{self, Class, class};
use super::{block, prose};
use crate::Grid;

/// What the column that holds whole boards may be called.
const BOARD_NAMES: [&str; 5] = ["board", "state", "puzzle", "start", "tiles"];

/// A header that starts with a column of ids, or that names the column of boards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    separator: char,
    id: Option<usize>,
    /// Where the cells start.
    board: usize,
    /// Whether they run to the end of the line, and so may be one to a field.
    to_end: bool,
}

impl Header {
    pub fn of(text: &str) -> Option<Header> {
        let is_id =
            |word: &str| ["id", "ids", "idx"].iter().any(|id| word.eq_ignore_ascii_case(id));
        let names_id = |name: &str| name.split(|c: char| !c.is_alphanumeric()).any(is_id);
        let is_board_name = |word: &str| BOARD_NAMES.iter().any(|n| word.eq_ignore_ascii_case(n));
        let is_board = |name: &str| name.split(|c: char| !c.is_alphanumeric()).any(is_board_name);
        // `"id": 7` is a field of a JSON object.
        if !(names_id(text) || is_board(text)) || text.contains([':', '=']) {
            return None;
        }
        let separator = text.chars().find(|&c| class(c) == Class::Field).unwrap_or(' ');
        let names = || fields(text, separator).map(|(name, _)| name);
        let is_named = |name: &str| words::split(name).next().is_some();
        let id = names().position(names_id);
        let board = names().position(|name| is_board(name) && !names_id(name));
        // `id 7` is a title, and so is `My ID is 7`.
        let words: Vec<&str> = words::split(text).collect();
        let worded = prose::is_title(words.get(1..)?);
        let leads = id.is_some() && names().position(is_named) == id;
        let placed = leads || (board.is_some() && separator != ' ');
        let to_end = board.is_none_or(|board| !names().skip(board + 1).any(is_named));
        let header = Header { separator, id, board: board.or(id.map(|id| id + 1))?, to_end };
        (placed && worded).then_some(header)
    }

    /// Whether the fields are 0, 1, 2 and on, or 1, 2, 3 and on, as a table's columns may be named.
    pub fn counts_up(text: &str) -> bool {
        let numbers = || text.split([',', ';', '\t']).map(|field| field.trim().parse().ok());
        let counts_from = |first: usize| numbers().zip(first..).all(|(n, due)| n == Some(due));
        block::square(numbers().count()).is_some_and(|size| size.area() >= 9)
            && (counts_from(0) || counts_from(1))
    }

    /// The id and the cells of a line under the header.
    pub fn split(self, text: &str) -> Option<(&str, &str)> {
        let field = |number| fields(text, self.separator).nth(number);
        let (board, rest) = field(self.board)?;
        let is_whole =
            words::split(board).count() > 3 || board.contains('/') || prose::has_board_word(board);
        match self.id {
            Some(id) => Some((field(id)?.0, if self.to_end || !is_whole { rest } else { board })),
            // `Puzzle, easy` may be only a title, above a grid.
            None => {
                let is_board = is_whole && field(1).is_some() && board.parse::<Grid>().is_ok();
                is_board.then_some(("", board))
            }
        }
    }
}

/// Each field, with the text from its start to the end of the line. Double quotes hide separators.
fn fields(text: &str, separator: char) -> impl Iterator<Item = (&str, &str)> {
    let mut next = Some(text);
    std::iter::from_fn(move || {
        let rest = next?.trim_start_matches(' ');
        let quoted = rest.strip_prefix('"').and_then(|r| r.find('"')).map_or(0, |end| end + 2);
        let end = rest[quoted..].find(separator).map(|end| quoted + end);
        next = end.map(|end| &rest[end + separator.len_utf8()..]);
        Some((&rest[..end.unwrap_or(rest.len())], rest))
    })
}
