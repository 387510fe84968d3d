//! Boards as the searches that store them see them.

use std::hash::Hash;

use npuzzle_core::{Board, Grid, Move, Packable, Shape, Tile};

/// A board in whatever form is smallest for its size.
pub(crate) trait State: Clone + Eq + Hash + Send + Sync + 'static {
    /// The grid must be of the size that [`with_state`] chose this type for.
    fn of(grid: &Grid) -> Self;

    fn grid(&self) -> Grid;

    /// The board after a move, if the move is legal.
    fn after(&self, direction: Move) -> Option<Self>;

    /// The memory that the board owns besides its own bytes.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Each legal move, in alphabetical order, with the board that it leads to.
    #[inline]
    fn successors(&self) -> impl Iterator<Item = (Move, Self)> {
        Move::ALL.into_iter().filter_map(|direction| Some((direction, self.after(direction)?)))
    }
}

impl<const W: usize, const H: usize> State for Board<W, H>
where
    Shape<W, H>: Packable,
{
    #[inline]
    fn of(grid: &Grid) -> Self {
        Board::pack(grid).expect("the type was chosen by the grid's size")
    }

    #[inline]
    fn grid(&self) -> Grid {
        self.unpack()
    }

    #[inline(always)]
    fn after(&self, direction: Move) -> Option<Self> {
        self.slide(direction)
    }
}

impl State for Grid {
    fn of(grid: &Grid) -> Grid {
        grid.clone()
    }

    fn grid(&self) -> Grid {
        self.clone()
    }

    fn after(&self, direction: Move) -> Option<Grid> {
        let mut next = self.clone();
        next.slide(direction).map(|_| next)
    }

    fn heap_bytes(&self) -> usize {
        // An allocator adds a header, and rounds up.
        self.size().area() * size_of::<Tile>() + 32
    }
}

/// `with_state!(size, S => expression)` evaluates the expression with the type `S` being the packed
/// [`Board`] of that size, or else [`Grid`]. Each shape in the list is compiled anew, so it holds
/// only the usual ones. Smaller boards are too few for their form to matter.
macro_rules! with_state {
    ($size:expr, $state:ident => $body:expr) => {
        with_state!($size, $state => $body, [
            2 x 5, 5 x 2, 3 x 3, 3 x 4, 4 x 3, 4 x 4, 5 x 5
        ] else {
            type $state = npuzzle_core::Grid;
            $body
        })
    };
    ($size:expr, $state:ident => $body:expr, [$($w:literal x $h:literal),*] else $other:block) => {
        match ($size.width(), $size.height()) {
            $(($w, $h) => {
                type $state = npuzzle_core::Board<$w, $h>;
                $body
            })*
            _ => $other,
        }
    };
}

pub(crate) use with_state;
