//! Boards of up to 25 cells, packed into one machine word.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Cell, Grid, Move, Size, Tile};

/// The type-level size `W` by `H`. It is [`Packable`] for every size of up to 25 cells.
#[derive(Debug)]
pub struct Shape<const W: usize, const H: usize>;

/// A [`Shape`] that fits one word: 4 bits a cell in a `u64` up to 16 cells, 5 bits a cell in a
/// `u128` up to 25. It cannot be implemented outside this crate.
pub trait Packable: sealed::Packing {}

mod sealed {
    use super::{Debug, Hash};

    pub trait Packing {
        type Word: Copy + Eq + Hash + Debug + Send + Sync;
        const BITS: usize;
        /// Arithmetic is written once, on `u128`; the compiler drops a `u64`'s upper half.
        fn widen(word: Self::Word) -> u128;
        fn narrow(bits: u128) -> Self::Word;
    }
}

macro_rules! packable {
    ($word:ty, $bits:literal: $($w:literal x [$($h:literal)*])*) => {$($(
        impl Packable for Shape<$w, $h> {}
        impl sealed::Packing for Shape<$w, $h> {
            type Word = $word;
            const BITS: usize = $bits;
            #[inline(always)]
            fn widen(word: $word) -> u128 { word.into() }
            #[inline(always)]
            fn narrow(bits: u128) -> $word { bits as $word }
        }
    )*)*};
}

packable!(u64, 4: 2 x [2 3 4 5 6 7 8] 3 x [2 3 4 5] 4 x [2 3 4] 5 x [2 3] 6 x [2] 7 x [2] 8 x [2]);
packable!(u128, 5: 2 x [9 10 11 12] 3 x [6 7 8] 4 x [5 6] 5 x [4 5] 6 x [3 4] 7 x [3] 8 x [3]);
packable!(u128, 5: 9 x [2] 10 x [2] 11 x [2] 12 x [2]);

use sealed::Packing;

/// A board of `W` columns and `H` rows in one word, for searches that store millions of them.
///
/// ```
/// use npuzzle_core::{Board, Move};
///
/// let board = Board::<3, 3>::pack(&"1 2 3/4 5 6/7 0 8".parse()?).unwrap();
/// assert_eq!(size_of_val(&board), 8);
/// assert_eq!(board.slide(Move::Right).unwrap().unpack().to_string(), "1 2 3/4 5 6/7 8 0");
/// assert_eq!(board.slide(Move::Down), None);
/// # Ok::<(), npuzzle_core::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const W: usize, const H: usize>(<Shape<W, H> as Packing>::Word)
where
    Shape<W, H>: Packable;

impl<const W: usize, const H: usize> Board<W, H>
where
    Shape<W, H>: Packable,
{
    const SIZE: Size = match Size::new(W, H) {
        Ok(size) => size,
        Err(_) => panic!("every packable shape is a size"),
    };
    const BITS: usize = Shape::<W, H>::BITS;
    /// The lowest bit of every cell.
    const ONES: u128 = ((1 << (W * H * Self::BITS)) - 1) / ((1 << Self::BITS) - 1);

    /// Packs a board, unless it is of another size.
    #[inline]
    pub fn pack(grid: &Grid) -> Option<Self> {
        let push = |bits: u128, tile: &Tile| bits << Self::BITS | u128::from(tile.number());
        let bits = || grid.tiles()[..W * H].iter().rev().fold(0, push);
        (grid.size() == Self::SIZE).then(|| Board(Shape::<W, H>::narrow(bits())))
    }

    /// The same board as a [`Grid`].
    #[inline]
    pub fn unpack(self) -> Grid {
        Grid::from_permutation(Self::SIZE, Self::SIZE.cells().map(|cell| self.tile(cell).number()))
    }

    #[inline]
    fn tile(self, cell: Cell) -> Tile {
        let bits = Shape::<W, H>::widen(self.0) >> (cell.index() * Self::BITS);
        Tile::new(bits as u16 & ((1 << Self::BITS) - 1))
    }

    /// Where the blank is.
    #[inline]
    pub fn blank(self) -> Cell {
        // Subtracting one from every cell first borrows at the cell that holds zero.
        let bits = Shape::<W, H>::widen(self.0);
        let borrowed = bits.wrapping_sub(Self::ONES) & !bits & (Self::ONES << (Self::BITS - 1));
        Cell::new(borrowed.trailing_zeros() as usize / Self::BITS)
    }

    /// The board after a move, or `None` if it would take the blank off the board.
    #[inline]
    pub fn slide(self, direction: Move) -> Option<Self> {
        let to = self.blank();
        let from = Self::SIZE.neighbour(to, direction)?;
        let tile = u128::from(self.tile(from).number());
        let change = tile << (from.index() * Self::BITS) | tile << (to.index() * Self::BITS);
        Some(Board(Shape::<W, H>::narrow(Shape::<W, H>::widen(self.0) ^ change)))
    }

    /// Each legal move, in alphabetical order, with the board that it leads to.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = (Move, Self)> {
        Move::ALL.into_iter().filter_map(move |direction| Some((direction, self.slide(direction)?)))
    }

    /// The board's place, from 0, when all (W×H)! arrangements are listed in dictionary order.
    #[inline]
    pub fn rank(self) -> u128 {
        // Each cell's digit is the number of smaller tiles after it (the Lehmer code). `smaller`
        // keeps that count for every tile at once, in one field for each. It starts as 0, 1, 2...
        let in_word = |bits: u128| Shape::<W, H>::widen(Shape::<W, H>::narrow(bits));
        let (mut rank, mut smaller) = (0, Self::ONES.wrapping_mul(Self::ONES << Self::BITS));
        for cell in 0..W * H - 1 {
            let field = self.tile(Cell::new(cell)).index() * Self::BITS;
            let digit = in_word(smaller) >> field & ((1 << Self::BITS) - 1);
            rank = in_word(rank * (W * H - cell) as u128 + digit);
            smaller = smaller.wrapping_sub(in_word(Self::ONES << Self::BITS << field));
        }
        rank
    }
}
