//! Reduces every goal to one of a few, so that tables serve them all.
//!
//! Naming each tile for its home cell leaves only the blank's home to tell goals apart. Mirroring
//! and transposing then take that into one corner of a board that is no wider than it is high.
//! Only the look-up is turned; the search stays on the user's board, so its moves keep their
//! alphabetical order.

use npuzzle_core::{Cell, Grid, Size, Tile};
use smallvec::SmallVec;

use super::table::Placing;
use super::{MOST_CELLS, before};

/// A standard goal. Its cells are plain numbers, row by row, and sets of them are bit masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub size: Size,
    /// The blank's home.
    pub blank: usize,
}

/// A group of tiles, given by their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub frame: Frame,
    pub homes: u32,
}

/// One way to see the user's board in its frame.
#[derive(Clone, Debug)]
pub(crate) struct Lens {
    cells: [u8; MOST_CELLS],
    homes: [u8; MOST_CELLS],
}

impl Frame {
    /// The frame of a goal of up to 25 cells, and every way to see that goal in it. A square with
    /// the blank's home on a diagonal has two at least, each the other transposed.
    pub fn of(goal: &Grid) -> (Frame, SmallVec<[Lens; 8]>) {
        let own = goal.size();
        let (narrow, long) = (own.width().min(own.height()), own.width().max(own.height()));
        let size = Size::new(narrow, long).expect("the sides are those of a size");
        let symmetry = |code: u8| {
            let mut lens = Lens { cells: [0; MOST_CELLS], homes: [0; MOST_CELLS] };
            for cell in own.cells() {
                let (x, y) = own.locate(cell);
                let x = if code & 1 == 0 { x } else { own.width() - 1 - x };
                let y = if code & 2 == 0 { y } else { own.height() - 1 - y };
                let seen = if code & 4 == 0 { size.cell(x, y) } else { size.cell(y, x) }?;
                lens.cells[cell.index()] = seen.index() as u8;
                lens.homes[goal.tile(cell).index()] = seen.index() as u8;
            }
            Some(lens)
        };
        let mut lenses: SmallVec<[Lens; 8]> = (0..8).filter_map(symmetry).collect();
        let blank = lenses.iter().map(|lens| lens.home(Tile::BLANK)).min().unwrap_or(0);
        lenses.retain(|lens| lens.home(Tile::BLANK) == blank);
        (Frame { size, blank }, lenses)
    }

    pub fn pattern(self, homes: u32) -> Pattern {
        Pattern { frame: self, homes }
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, a: usize, b: usize) -> usize {
        let width = self.size.width() as u8;
        let (a, b) = (a as u8, b as u8);
        usize::from((a % width).abs_diff(b % width) + (a / width).abs_diff(b / width))
    }
}

impl Pattern {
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

impl Lens {
    /// Where a cell of the user's board is in the frame.
    pub fn cell(&self, cell: Cell) -> usize {
        self.cells[cell.index()].into()
    }

    /// Where a tile's home is in the frame.
    pub fn home(&self, tile: Tile) -> usize {
        self.homes[tile.index()].into()
    }

    /// Where a pattern's tiles and the blank are on a board.
    pub fn placing(&self, board: &Grid, pattern: Pattern) -> Placing {
        let mut placing = Placing::home(pattern);
        placing.blank = self.cell(board.blank()) as u8;
        for cell in board.size().cells() {
            let home = self.home(board.tile(cell));
            if pattern.holds(home) {
                placing.cells[pattern.number(home)] = self.cell(cell) as u8;
            }
        }
        placing
    }
}
