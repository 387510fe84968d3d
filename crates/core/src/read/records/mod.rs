//! Records, and the fields that they have, whether they are JSON or the rows of a table.
//!
//! | Module | Job |
//! |---|---|
//! | `json`, `object` | Find each object in a stream, and take its fields. |
//! | `table`, `row` | Tell a table's columns from its header, and parse each row. |

pub mod json;
mod object;
mod row;
pub mod table;

use super::item::{Item, Tiles};
use super::labelled::{self, target::Target};
use super::text::{self, heading, prose, words};
use super::{ReadError, ReadErrorKind, Rules, plain};
use crate::Goal;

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
            _ if heading::is_goal(name) => Field::OtherGoal,
            _ if has(&BOARD_NAMES) || (heading::is_start(name) && names_board) => Field::Board,
            _ => Field::Ignored,
        }
    }

    /// The goal that the field gives to a board, if it gives one.
    pub fn goal(
        self,
        value: &str,
        board: &Tiles,
        line: usize,
        rules: &Rules,
    ) -> Option<Result<Target, ReadError>> {
        // A rectangle's goal may be one row, and a goal of another size is best named as that.
        let size = match board {
            Tiles::Ordinary(grid) => Some(grid.size()),
            Tiles::Labelled(board) => board.0.size(rules.size).ok(),
            Tiles::Unreadable(_) => return None,
        };
        let sized = |size| goal(value, line, &Rules { size, ..rules.clone() });
        let read = sized(size).or_else(|_| sized(None));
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
pub fn board(value: &str, line: usize, rules: &Rules) -> Tiles {
    if let Some(grid) = plain::board(value.as_bytes(), rules) {
        return Tiles::Ordinary(grid);
    }
    let tiles = match text::only_item(value, line, rules) {
        Item::Board(board) => board.tiles,
        Item::Stop(error) => Tiles::Unreadable(error),
        _ => return Tiles::Unreadable(ReadError::refused_goal(line)),
    };
    or_labelled(tiles, value, line, rules)
}

/// The one goal in a value: a name or a board.
pub fn goal(value: &str, line: usize, rules: &Rules) -> Result<Target, ReadError> {
    let grid =
        plain::board(value.as_bytes(), rules).map(|grid| Target::Ordinary(Goal::Custom(grid)));
    if let Some(goal) = grid.or_else(|| Target::named(value, rules)) {
        return Ok(goal);
    }
    let tiles = match text::only_item(value, line, rules) {
        Item::Board(board) => board.tiles,
        Item::Goal(Ok(goal), _) => return Ok(goal),
        Item::Goal(Err(error), _) | Item::Stop(error) => Tiles::Unreadable(error),
        Item::Found(_) => Tiles::Unreadable(ReadError::no_board(line)),
    };
    let is_name = words::split(value).count() == 1 && !value.contains(char::is_numeric);
    let goal = or_labelled(tiles, value, line, rules).into_goal(rules);
    goal.map_err(|error| if is_name { ReadError::not_a_goal(line, value) } else { error })
}

/// A value that is no ordinary board may be one of other labels.
fn or_labelled(tiles: Tiles, value: &str, line: usize, rules: &Rules) -> Tiles {
    let Tiles::Unreadable(fault) = tiles else { return tiles };
    let may_be = rules.labels && fault.kind() != ReadErrorKind::Limit;
    match may_be.then(|| labelled::only_cells(value, line, rules)).flatten() {
        Some(cells) => Tiles::labelled(cells, Some(fault)),
        None => Tiles::Unreadable(fault),
    }
}

pub fn unreadable(line: usize, message: impl Into<Box<str>>) -> Tiles {
    Tiles::Unreadable(ReadErrorKind::Record.at(line, message))
}
