//! Reduces every goal to one of a few, so that tables serve them all.
//!
//! Naming each tile for its home cell leaves only the blank's home to tell goals apart. Mirroring
//! and transposing then take that into one corner of a board that is no wider than it is high.
//! Only the look-up is turned; the search stays on the user's board, so its moves keep their
//! alphabetical order.

use npuzzle_core::{Cell, Grid, Size, Tile};
use smallvec::SmallVec;

use super::before;
use super::turn::Turn;
use crate::model::MAX_PATTERN_CELLS;
use crate::runtime::TableName;

/// A goal with its tiles named for their homes, turned so that the blank's home comes first. Its
/// cells are plain numbers, row by row, and sets of them are bit masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CanonicalGoal {
    pub size: Size,
    /// The blank's home.
    pub blank: usize,
}

/// A group of tiles, given by their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub canonical: CanonicalGoal,
    pub homes: u32,
}

/// One way to mirror and turn the user's board so that its goal becomes the canonical one.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    cells: [u8; MAX_PATTERN_CELLS],
    homes: [u8; MAX_PATTERN_CELLS],
}

impl CanonicalGoal {
    /// The canonical form of a goal of up to 25 cells, and every symmetry that gives it. A square
    /// with the blank's home on a diagonal has two at least, each the other transposed.
    pub fn of(goal: &Grid) -> (CanonicalGoal, SmallVec<[Symmetry; 8]>) {
        let own = goal.size();
        let (narrow, long) = (own.width().min(own.height()), own.width().max(own.height()));
        let size = Size::new(narrow, long).expect("the sides are those of a size");
        let of_turn = |turn: Turn| {
            let mut symmetry =
                Symmetry { cells: [0; MAX_PATTERN_CELLS], homes: [0; MAX_PATTERN_CELLS] };
            for cell in own.cells() {
                let seen = turn.cell(own, cell.index()) as u8;
                symmetry.cells[cell.index()] = seen;
                symmetry.homes[goal.tile(cell).index()] = seen;
            }
            symmetry
        };
        let mut symmetries: SmallVec<[Symmetry; 8]> =
            Turn::between(own, size).map(of_turn).collect();
        let blank = symmetries.iter().map(|symmetry| symmetry.home(Tile::BLANK)).min().unwrap_or(0);
        symmetries.retain(|symmetry| symmetry.home(Tile::BLANK) == blank);
        (CanonicalGoal { size, blank }, symmetries)
    }

    pub fn pattern(self, homes: u32) -> Pattern {
        Pattern { canonical: self, homes }
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, a: usize, b: usize) -> usize {
        let width = self.size.width() as u8;
        let (a, b) = (a as u8, b as u8);
        usize::from((a % width).abs_diff(b % width) + (a / width).abs_diff(b / width))
    }
}

impl Pattern {
    pub fn name(self) -> TableName {
        let CanonicalGoal { size, blank } = self.canonical;
        TableName { size, kind: format!("blank{blank}"), homes: self.homes }
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn holds(self, home: usize) -> bool {
        self.homes >> home & 1 == 1
    }

    /// A tile's number within the pattern, from 0.
    pub fn number(self, home: usize) -> usize {
        before(self.homes, home)
    }
}

impl Symmetry {
    /// Where a cell of the user's board is in the canonical goal.
    pub fn cell(&self, cell: Cell) -> usize {
        self.cells[cell.index()].into()
    }

    /// Where a tile's home is in the canonical goal.
    pub fn home(&self, tile: Tile) -> usize {
        self.homes[tile.index()].into()
    }

    /// This symmetry, and then a turn of the canonical goal, which has this size.
    pub(super) fn then(&self, turn: Turn, size: Size) -> Symmetry {
        if turn == Turn::NONE {
            return self.clone();
        }
        let turned = |cell: u8| turn.cell(size, cell.into()) as u8;
        Symmetry { cells: self.cells.map(turned), homes: self.homes.map(turned) }
    }

    /// For each cell of the canonical goal, the home of the tile that a board has there.
    pub fn image(&self, board: &Grid) -> [u8; MAX_PATTERN_CELLS] {
        let mut image = [0; MAX_PATTERN_CELLS];
        for cell in board.size().cells() {
            image[self.cell(cell)] = self.homes[board.tile(cell).index()];
        }
        image
    }
}
