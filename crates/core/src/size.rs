//! Board sizes and the cells within them.

use std::fmt;
use std::str::FromStr;

use crate::Move;

/// A place on a board. Cells count from 0, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    #[inline]
    pub(crate) const fn new(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The cell's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Columns by rows, each from 2 to 100. It is written `WxH`, as in `4x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
    /// 2²⁴ / width, rounded up: searches find a cell's row by multiplying, not dividing.
    reciprocal: u32,
}

/// Why there is no such [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is below 2 or above 100.
    #[error("each side of a board must be from 2 to 100")]
    OutOfRange,
    /// The text is not two numbers around an `x`.
    #[error("write a size as columns x rows, like 4x3")]
    Unreadable,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 100;

    /// The size with `width` columns and `height` rows.
    #[inline]
    pub const fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        if width < 2 || height < 2 || width > Size::MAX_SIDE || height > Size::MAX_SIDE {
            return Err(SizeError::OutOfRange);
        }
        let reciprocal = (1 << 24) / width as u32 + 1;
        Ok(Size { width: width as u8, height: height as u8, reciprocal })
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        (0..self.area()).map(Cell::new)
    }

    /// The cell at a column and row, each counted from 0, if the board has one there.
    #[inline]
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width() && row < self.height())
            .then(|| Cell::new(row * self.width() + column))
    }

    /// A cell's column and row, each counted from 0.
    #[inline]
    pub fn locate(self, cell: Cell) -> (usize, usize) {
        let row = ((u64::from(cell.0) * u64::from(self.reciprocal)) >> 24) as usize;
        (cell.index() - row * self.width(), row)
    }

    /// The cell one step away, unless that is off the board.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Move) -> Option<Cell> {
        let ((column, row), (right, down)) = (self.locate(cell), direction.offset());
        self.cell(column.wrapping_add_signed(right), row.wrapping_add_signed(down))
    }

    /// The Manhattan distance between two cells: columns apart plus rows apart.
    #[inline]
    pub fn distance(self, a: Cell, b: Cell) -> usize {
        let (a, b) = (self.locate(a), self.locate(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let side = |digits: &str| match digits.trim() {
            "" => Err(SizeError::Unreadable),
            d if d.bytes().all(|b| b.is_ascii_digit()) => Ok(d.parse().unwrap_or(usize::MAX)),
            _ => Err(SizeError::Unreadable),
        };
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Unreadable)?;
        Size::new(side(width)?, side(height)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_divides_exactly_for_every_cell() {
        for width in 2..=Size::MAX_SIDE {
            let size = Size::new(width, Size::MAX_SIDE).unwrap();
            for cell in size.cells() {
                assert_eq!(size.locate(cell), (cell.index() % width, cell.index() / width));
            }
        }
    }
}
