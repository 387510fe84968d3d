//! Column headers that say where the id and the board are.

use super::prose;
use super::words::{self, Class, class};

/// A header with a column of ids: the first, or any if another is called `board`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    separator: char,
    id: usize,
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
        // `"id": 7` is a field of a JSON object.
        if !names_id(text) || text.contains([':', '=']) {
            return None;
        }
        let separator = text.chars().find(|&c| class(c) == Class::Field).unwrap_or(' ');
        let names = || fields(text, separator).map(|(name, _)| name);
        let is_named = |name: &str| words::split(name).next().is_some();
        let is_board = |name| words::split(name).any(|word| word.eq_ignore_ascii_case("board"));
        let id = names().position(names_id)?;
        let board = names().position(|name| is_board(name) && !names_id(name));
        // `id 7` is a title, and so is `My ID is 7`.
        let words: Vec<&str> = words::split(text).collect();
        let worded = prose::is_title(words.get(1..)?);
        let leads = names().position(is_named) == Some(id);
        let placed = leads || (board.is_some() && separator != ' ');
        let to_end = board.is_none_or(|board| !names().skip(board + 1).any(is_named));
        let header = Header { separator, id, board: board.unwrap_or(id + 1), to_end };
        (placed && worded).then_some(header)
    }

    /// The id and the cells of a line under the header.
    pub fn split(self, text: &str) -> Option<(&str, &str)> {
        let (id, _) = fields(text, self.separator).nth(self.id)?;
        let (board, rest) = fields(text, self.separator).nth(self.board)?;
        Some((id, if self.to_end { rest } else { board }))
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
