//! A board or a goal in the user's own labels.

use serde::{Serialize, Serializer};

use crate::{Cell, Grid, Label, Labels, Puzzle, Size, Tile};

/// A board or a goal with its puzzle's labels. A [`Puzzle`] converts to its start, and a [`Grid`] to
/// itself. It serialises as an array of rows of [`ShownTile`]s.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a> {
    pub(crate) board: &'a Grid,
    pub(crate) labels: Option<&'a Labels>,
    /// One of the tiles that stand for walls, if there are any.
    wall: Option<Tile>,
    /// A goal may have free cells, for which `board` holds some tile.
    is_goal: bool,
}

/// What is written on one cell. It serialises as a number, or as a string with null for the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownTile<'a> {
    /// A tile of a board whose labels are 1, 2, 3 and so on. The blank is 0.
    Number(u16),
    /// A tile of any other board, or a free cell.
    Label(Label<'a>),
}

impl<'a> Shown<'a> {
    /// A board of a puzzle's tiles.
    #[inline]
    pub fn board(puzzle: &'a Puzzle, board: &'a Grid) -> Shown<'a> {
        let walls = puzzle.rules.as_ref().map(|rules| rules.walls).filter(|&walls| walls != 0);
        let wall = walls.map(|walls| Tile::new(walls.ilog2() as u16));
        Shown { board, labels: puzzle.labels(), wall, is_goal: false }
    }

    /// A puzzle's goal.
    #[inline]
    pub fn goal(puzzle: &'a Puzzle) -> Shown<'a> {
        Shown { is_goal: true, ..Shown::board(puzzle, puzzle.goal()) }
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.board.size()
    }

    /// The board, if its numbers say all: it has no other labels, and no free cells.
    pub fn as_numbers(self) -> Option<&'a Grid> {
        self.labels.is_none_or(|labels| labels.are_numbers() && !self.is_goal).then_some(self.board)
    }

    /// What is written on one of the puzzle's tiles.
    #[inline]
    pub fn tile(self, tile: Tile) -> ShownTile<'a> {
        let labels = self.labels.filter(|labels| !labels.are_numbers());
        labels.map_or(ShownTile::Number(tile.number()), |it| ShownTile::Label(it.of_tile(tile)))
    }

    /// What is written on the walls, if there are any.
    pub fn wall(self) -> Option<ShownTile<'a>> {
        self.wall.map(|wall| self.tile(wall))
    }

    /// What is written on each cell, row by row.
    pub fn cells(self) -> Vec<ShownTile<'a>> {
        let is_free = |cell: Cell| self.labels.is_some_and(|it| it.wanted(cell).is_none());
        let on = |cell| match self.is_goal && is_free(cell) {
            true => ShownTile::Label(Label::Any),
            false => self.tile(self.board.tile(cell)),
        };
        self.size().cells().map(on).collect()
    }
}

impl<'a> From<&'a Grid> for Shown<'a> {
    #[inline]
    fn from(board: &'a Grid) -> Shown<'a> {
        Shown { board, labels: None, wall: None, is_goal: false }
    }
}

impl<'a> From<&'a Puzzle> for Shown<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Shown<'a> {
        Shown::board(puzzle, puzzle.start())
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_numbers() {
            Some(board) => serializer.collect_seq(board.rows()),
            None => serializer.collect_seq(self.cells().chunks(self.size().width())),
        }
    }
}

impl Serialize for ShownTile<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            ShownTile::Number(number) => serializer.serialize_u16(number),
            ShownTile::Label(Label::Blank) => serializer.serialize_none(),
            ShownTile::Label(Label::Tile(text)) => serializer.serialize_str(text),
            ShownTile::Label(Label::Any) => serializer.serialize_str("?"),
        }
    }
}

/// The blank prints as `_`.
impl std::fmt::Display for ShownTile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            ShownTile::Number(0) => Label::Blank.fmt(f),
            ShownTile::Number(number) => number.fmt(f),
            ShownTile::Label(label) => label.fmt(f),
        }
    }
}
