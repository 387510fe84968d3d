//! The fields of a record, whether it is JSON or a row of a table.

use super::goals::Item;
use super::labels::Tiles;
use super::text::{self, prose, words};
use super::{ReadError, ReadErrorKind, plain};
use crate::{Goal, Size};

pub const MAX_BYTES: usize = 128 << 20;

const BOARD_NAMES: [&str; 6] = ["board", "state", "puzzle", "start", "tiles", "initial"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Id,
    /// Such as `puzzle_id`, which gives way to `id`.
    OtherId,
    Board,
    Goal,
    /// Such as `target`, which may also be a number of moves.
    OtherGoal,
    Moves,
    Ignored,
}

impl Field {
    #[inline]
    pub fn named(name: &str) -> Field {
        match name {
            "id" => Field::Id,
            "board" => Field::Board,
            "goal" => Field::Goal,
            "moves" => Field::Moves,
            _ => Field::described(&name.trim().to_lowercase()),
        }
    }

    fn described(name: &str) -> Field {
        let has =
            |names: &[&str]| name.split(|c: char| !c.is_alphanumeric()).any(|w| names.contains(&w));
        let ends = |names: &[&str]| names.iter().any(|end| name.ends_with(end));
        let names_board = ends(&BOARD_NAMES) || ends(&["position", "config", "configuration"]);
        match name {
            "id" | "goal" | "moves" => Field::named(name),
            _ if has(&["id", "ids", "idx"]) => Field::OtherId,
            _ if name.starts_with("goal") && names_board => Field::Goal,
            _ if prose::is_goal(name) => Field::OtherGoal,
            _ if has(&BOARD_NAMES) || (prose::is_start(name) && names_board) => Field::Board,
            _ => Field::Ignored,
        }
    }

    /// The goal that the field gives to a board, if it gives one.
    pub fn goal(self, value: &str, board: &Tiles, line: usize) -> Option<Result<Goal, ReadError>> {
        let Tiles::Ordinary(board) = board else { return None };
        // A rectangle's goal may be one row, and a goal of another size is best named as that.
        let read = goal(value, Some(board.size()), line).or_else(|_| goal(value, None, line));
        let is_meant = self == Field::Goal || read.is_ok() || is_whole(value);
        (is_meant && !value.trim().is_empty()).then_some(read)
    }
}

/// Whether a value is long enough to be a board, perhaps a mistyped one.
pub fn is_whole(value: &str) -> bool {
    let cells = words::split(value).filter(|word| words::cell(word).is_some()).count();
    cells >= prose::BOARD_RUN - 1
        || (cells > 1 && value.contains('/'))
        || prose::has_board_word(value)
}

/// The one board in a value that starts on `line`.
#[inline]
pub fn board(value: &str, size: Option<Size>, line: usize) -> Tiles {
    if let Some(grid) = plain::board(value.as_bytes(), size) {
        return Tiles::Ordinary(grid);
    }
    match text::only_item(value, size, line) {
        Ok(Item::Board(board)) => board.tiles,
        Ok(_) => Tiles::Unreadable(ReadError::refused_goal(line)),
        Err(error) => Tiles::Unreadable(error),
    }
}

/// The one goal in a value: a name or a board.
pub fn goal(value: &str, size: Option<Size>, line: usize) -> Result<Goal, ReadError> {
    let grid = plain::board(value.as_bytes(), size).map(Goal::Custom);
    if let Some(goal) = grid.or_else(|| Goal::named(value)) {
        return Ok(goal);
    }
    match text::only_item(value, size, line)? {
        Item::Board(board) => board.tiles.into_grid().map(Goal::Custom),
        Item::Goal(goal, _) => goal,
        Item::Found(_) => Err(ReadError::no_board(line)),
    }
}

pub fn unreadable(line: usize, message: impl Into<Box<str>>) -> Tiles {
    Tiles::Unreadable(ReadErrorKind::Record.at(line, message))
}

pub fn too_long(line: usize) -> ReadError {
    ReadErrorKind::Limit.at(line, "the record is longer than the limit of 128 MiB")
}
