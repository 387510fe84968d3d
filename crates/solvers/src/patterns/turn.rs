//! Mirrors and transposes boards.

use npuzzle_core::Size;

use super::cells_of;

/// One of the eight ways to mirror and transpose a board. Its three bits mirror the columns,
/// mirror the rows, and transpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(u8);

impl Turn {
    pub const NONE: Turn = Turn(0);

    /// The turns that make a board of one size into one of another.
    pub fn between(from: Size, to: Size) -> impl Iterator<Item = Turn> {
        let fits = move |turn: &Turn| match turn.transposes() {
            false => from.width() == to.width(),
            true => from.width() == to.height(),
        };
        (0..8).map(Turn).filter(fits)
    }

    /// Whether rows become columns.
    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (x, y) = (cell % size.width(), cell / size.width());
        let x = if self.0 & 1 == 0 { x } else { size.width() - 1 - x };
        let y = if self.0 & 2 == 0 { y } else { size.height() - 1 - y };
        if self.transposes() { x * size.height() + y } else { y * size.width() + x }
    }

    pub fn set(self, size: Size, cells: u32) -> u32 {
        cells_of(cells).map(|cell| 1 << self.cell(size, cell)).sum()
    }
}
