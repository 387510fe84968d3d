//! A board of any size.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::{Cell, Move, Size};

/// A numbered tile, or the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u16);

impl Tile {
    /// The blank, whose number is 0.
    pub const BLANK: Tile = Tile(0);

    #[inline]
    pub(crate) const fn new(number: u16) -> Tile {
        Tile(number)
    }

    /// The number on the tile; 0 for the blank.
    #[inline]
    pub const fn number(self) -> u16 {
        self.0
    }

    /// The same number, for indexing a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl serde::Serialize for Tile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.0)
    }
}

/// What one move does to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The tile that slides.
    pub tile: Tile,
    /// The cell that it leaves, where the blank ends up.
    pub from: Cell,
    /// The cell that it enters, where the blank was.
    pub to: Cell,
}

/// Why some numbers are not a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are too many or too few cells.
    #[error("a {size} board has {} cells, not {found}", size.area())]
    WrongCount {
        /// The size asked for.
        size: Size,
        /// The number of cells given.
        found: usize,
    },
    /// A number appears twice; 0 is the blank.
    #[error("{0} appears twice")]
    Repeated(u16),
    /// A number is too large for the size.
    #[error("tile {0} is too large for the board")]
    TooLarge(u16),
}

/// A move that cannot be made: no tile is there to slide into the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} is illegal", index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many legal moves came before it.
    pub index: usize,
}

/// A board of any size. It always holds each tile once, and one blank.
///
/// It parses from [any accepted style](crate::Reader), and prints as `1 2 3/4 5 6/7 8 0`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    blank: Cell,
    /// Inline up to 4x4, so that a batch of small boards allocates nothing.
    tiles: SmallVec<[Tile; 16]>,
}

impl Clone for Grid {
    /// Copies the tiles at once; a derived `clone` would push them one by one.
    #[inline]
    fn clone(&self) -> Grid {
        Grid { tiles: SmallVec::from_slice(&self.tiles), ..*self }
    }
}

impl Grid {
    /// The board with these numbers, row by row, 0 being the blank.
    pub fn new(size: Size, numbers: &[u16]) -> Result<Grid, GridError> {
        if numbers.len() != size.area() {
            return Err(GridError::WrongCount { size, found: numbers.len() });
        }
        let mut seen: SmallVec<[bool; 32]> = smallvec![false; numbers.len()];
        for &number in numbers {
            let seen = seen.get_mut(usize::from(number)).ok_or(GridError::TooLarge(number))?;
            if std::mem::replace(seen, true) {
                return Err(GridError::Repeated(number));
            }
        }
        Ok(Grid::from_permutation(size, numbers.iter().copied()))
    }

    /// For callers in this crate that cannot repeat or omit a number.
    #[inline]
    pub(crate) fn from_permutation(size: Size, numbers: impl Iterator<Item = u16>) -> Grid {
        let tiles: SmallVec<[Tile; 16]> = numbers.map(Tile).collect();
        // A sum, unlike `position`, has no branch to mispredict.
        let blank = tiles.iter().enumerate().map(|(i, &t)| i * usize::from(t == Tile::BLANK)).sum();
        Grid { size, blank: Cell::new(blank), tiles }
    }

    /// The same for a 3x3, which a batch reads by the million.
    #[inline(always)]
    pub(crate) fn eight_puzzle(numbers: [u8; 9]) -> Grid {
        let tile = |cell: usize| Tile(numbers.get(cell).map_or(0, |&number| number.into()));
        let blank = (0..9).map(|cell| cell * usize::from(numbers[cell] == 0)).sum();
        let tiles = SmallVec::from_buf_and_len(std::array::from_fn(tile), 9);
        Grid { size: Size::new(3, 3).expect("3x3 is a size"), blank: Cell::new(blank), tiles }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the blank is.
    #[inline]
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// The tile on a cell.
    ///
    /// # Panics
    /// If the cell came from a larger board and is beyond this one.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width())
    }

    /// Where each tile is: entry `tile.index()` is that tile's cell.
    pub fn places(&self) -> Vec<Cell> {
        let mut places = vec![self.blank; self.tiles.len()];
        for (cell, tile) in self.size.cells().zip(&self.tiles) {
            places[tile.index()] = cell;
        }
        places
    }

    /// What a move would do, or `None` if it would take the blank off the board.
    #[inline]
    pub fn preview(&self, direction: Move) -> Option<Slide> {
        let from = self.size.neighbour(self.blank, direction)?;
        Some(Slide { tile: self.tile(from), from, to: self.blank })
    }

    /// Makes a move. An illegal one gives `None` and changes nothing.
    #[inline]
    pub fn slide(&mut self, direction: Move) -> Option<Slide> {
        let slide = self.preview(direction)?;
        let tiles = self.tiles.as_mut_slice();
        tiles[slide.to.index()] = slide.tile;
        tiles[slide.from.index()] = Tile::BLANK;
        self.blank = slide.from;
        Some(slide)
    }

    /// Makes the moves in turn, stopping before the first illegal one.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let (width, tiles) = (self.size.width(), self.tiles.as_mut_slice());
        let steps =
            Move::ALL.map(Move::offset).map(|(right, down)| (right, right + down * width as isize));
        let (mut blank, mut column) = (self.blank.index(), self.size.locate(self.blank).0);
        // Every answer is replayed, so this loop is kept short: the blank is written only at the end.
        let illegal = moves.iter().position(|&direction| {
            let (right, step) = steps[direction as usize];
            let from = blank.wrapping_add_signed(step);
            column = column.wrapping_add_signed(right);
            let is_legal = column < width && from < tiles.len();
            if is_legal {
                (tiles[blank], blank) = (tiles[from], from);
            }
            !is_legal
        });
        (tiles[blank], self.blank) = (Tile::BLANK, Cell::new(blank));
        illegal.map_or(Ok(()), |index| Err(IllegalMove { index }))
    }

    /// Lifts out two tiles, neither of them the blank, and exchanges them.
    pub(crate) fn exchange(&mut self, a: Cell, b: Cell) {
        debug_assert!(a != self.blank && b != self.blank);
        self.tiles.swap(a.index(), b.index());
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            let separator = match index {
                0 => "",
                _ if index % self.size.width() == 0 => "/",
                _ => " ",
            };
            write!(f, "{separator}{tile}")?;
        }
        Ok(())
    }
}
