//! What a reader is told, and what it hands over.

use std::fmt;
use std::sync::Arc;

use super::error::ReadError;
use crate::{Costs, Metric, Puzzle, Shown, Size, Tile, VariantError};

/// How to read. Each is the command's flag of that name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Cells are a plain stream, this many to a board, whatever the lines.
    pub size: Option<Size>,
    /// The goal of every board, as text or as a list; see [`Puzzle::read`]. It overrides the input's.
    pub goal: Option<serde_json::Value>,
    /// The only symbol that is the blank.
    pub blank: Option<String>,
    /// The symbol of a cell that nothing enters. Named goals then lay the tiles out round them.
    pub wall: Option<String>,
    /// The labels of tiles that never move.
    pub fixed: Vec<String>,
    /// What it costs to slide each tile.
    pub cost: Option<Costs>,
    /// Every second board is the goal of the one before.
    pub pairs: bool,
    /// A bad record or one-line board is handed over as [`Found::Error`], and reading goes on.
    pub keep_going: bool,
}

impl ReadOptions {
    /// The `wall`, `fixed` and `cost` with which a puzzle's labels read back as that puzzle.
    pub fn of(puzzle: &Puzzle) -> ReadOptions {
        let (shown, mut tiles) = (Shown::from(puzzle), puzzle.start().tiles().to_vec());
        tiles.retain(|&tile| tile != Tile::BLANK && !puzzle.is_wall(tile));
        tiles.sort_unstable();
        let label = |&tile: &Tile| shown.tile(tile).to_string();
        let dear = tiles.iter().map(|tile| (label(tile), puzzle.cost(*tile))).filter(|it| it.1 > 1);
        let has_costs = puzzle.metric(Metric::Single) == Metric::Cost;
        ReadOptions {
            wall: shown.wall().map(|wall| wall.to_string()),
            fixed: tiles.iter().filter(|&&tile| puzzle.is_fixed(tile)).map(label).collect(),
            cost: has_costs.then(|| Costs::Listed(dear.collect())),
            ..ReadOptions::default()
        }
    }

    /// Gives a puzzle the `wall`, `fixed` and `cost` of these options.
    #[inline]
    pub fn apply(&self, puzzle: Puzzle) -> Result<Puzzle, VariantError> {
        let puzzle = self.wall.as_deref().into_iter().try_fold(puzzle, Puzzle::with_walls)?;
        self.cost.iter().try_fold(puzzle.with_fixed(&self.fixed)?, Puzzle::with_costs)
    }

    /// Just those that say how cells are written.
    pub(super) fn for_cells(&self) -> ReadOptions {
        let (blank, wall) = (self.blank.clone(), self.wall.clone());
        ReadOptions { size: self.size, blank, wall, ..ReadOptions::default() }
    }
}

/// Something that a [`Reader`](crate::Reader) came across.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// A board.
    Board(Entry),
    /// Something that the user should be told.
    Note(Note),
    /// A bad board, under [`ReadOptions::keep_going`].
    Error(ReadError, Origin),
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// What came with it.
    pub origin: Origin,
}

/// Where a board came from. Its texts are as written, and may hold control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// Its name.
    pub id: Option<String>,
    /// The rest of its record, unless it stood in free text.
    pub record: Option<Box<Record>>,
}

/// The fields of a JSON object or a table's row, besides its id, board and goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The `moves` field, unread. A list has one item a line.
    pub moves: Option<String>,
    /// The name and the value of every other field. After the first record, empty ones may be
    /// left out.
    pub others: Vec<(Arc<str>, String)>,
}

/// Something that was skipped or guessed. It prints like a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line that it is about, counted from 1.
    pub line: usize,
    /// Its text, without the line.
    pub message: String,
    /// The option to give if the doubt in the message is right.
    pub advice: Option<Setting>,
    pub(crate) loss: Option<Loss>,
}

/// What a note says is left out of the reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Line,
    Goal,
}

/// One of the [`ReadOptions`] with a value, for a front end to write in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// `size`, `goal`, `blank`, `wall` or `pairs`.
    pub name: &'static str,
    /// Its value; `pairs` has none.
    pub value: Option<String>,
}

impl Setting {
    pub(crate) const PAIRS: Setting = Setting { name: "pairs", value: None };

    pub(crate) fn new(name: &'static str, value: impl ToString) -> Setting {
        Setting { name, value: Some(value.to_string()) }
    }
}

impl Note {
    /// The end of its message that gives its advice, if it has any, as a front end writes settings.
    pub fn advice_phrase(&self, write: fn(&Setting) -> String) -> String {
        self.advice.iter().map(|it| format!("; if that is meant, give {}", write(it))).collect()
    }

    /// Whether it says that a goal in the input gave way to another in the options.
    pub fn is_about_overridden_goal(&self) -> bool {
        self.loss == Some(Loss::Goal)
    }

    pub(super) fn new(line: usize, message: impl Into<String>) -> Note {
        Note { line, message: message.into(), advice: None, loss: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
