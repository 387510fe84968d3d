//! The part of a board that a beam works in, as the beam stores it.

use npuzzle_core::Move;

use super::board::{self, Rectangle, Spot, WorkingBoard};
use super::terms::{self, BLANK, Code, Vector, WALL};

/// The most cells in a frame. Every node of a beam holds a copy, and the score has a table of its
/// square, so a larger board is searched one frame at a time.
const MAX_FRAME_CELLS: usize = FRAME_SIDE * FRAME_SIDE;
const FRAME_SIDE: usize = 24;
/// A frame is left when the best node's blank is this near to a side that is not the board's.
const MARGIN: usize = 4;

/// A cell of a beam's board: the tile's number, and below it six bits of its [`Code`].
pub(super) type Content = u16;

#[inline(always)]
pub(super) fn code_of(content: Content) -> Code {
    (content % 64) as Code
}

#[inline(always)]
pub(super) fn tile_of(content: Content) -> usize {
    usize::from(content / 64)
}

/// A rectangle around the blank, row by row, with a border of one cell that never changes. The
/// border holds walls, or the tiles that are really there.
pub(super) struct Frame {
    /// The open part's size and the blank's home. Every vector counts from that part's top left.
    pub size: Vector,
    pub blank_home: Vector,
    /// The length of a row. Its small type lets the compiler drop bounds checks.
    pub stride: u8,
    /// Each tile's home. Tiles are numbered by where they start.
    pub homes: Vec<Vector>,
    /// Each cell inside the border, with its place.
    pub places: Vec<(usize, Vector)>,
    /// By cell: the blank's moves, one bit for each.
    pub legal: Vec<u8>,
    /// By cell: whether it is time for a new frame.
    pub is_marginal: Vec<bool>,
    pub start: Vec<Content>,
    pub start_blank: usize,
}

impl Frame {
    /// The cells that a frame in this rectangle has inside its border, at most.
    pub fn area(open: &Rectangle) -> usize {
        open.area().min(MAX_FRAME_CELLS)
    }

    /// Whether one frame is enough for this rectangle.
    pub fn holds(open: &Rectangle) -> bool {
        open.area() <= MAX_FRAME_CELLS
    }

    pub fn around_blank(board: &WorkingBoard) -> Frame {
        let open = &board.open;
        let width = FRAME_SIDE.max(MAX_FRAME_CELLS / open.rows.len()).min(open.columns.len());
        let inner = open.around(board.blank, width, MAX_FRAME_CELLS / width);
        let vector = |spot: Spot| {
            let (column, row) = board::locate(spot);
            (column as isize - open.columns.start as isize, row as isize - open.rows.start as isize)
        };
        let mut frame = Frame {
            size: (open.columns.len() as isize, open.rows.len() as isize),
            blank_home: vector(board.blank_home),
            stride: width as u8 + 2,
            homes: Vec::new(),
            places: Vec::new(),
            legal: Vec::new(),
            is_marginal: Vec::new(),
            start: Vec::new(),
            start_blank: 0,
        };
        for (cell, spot) in inner.grown(1).spots().enumerate() {
            let (home, place) = (vector(board.home(spot)), vector(spot));
            let code = if open.contains(spot) { frame.code(home, place) } else { WALL };
            let stays_in = |&m: &Move| inner.contains(spot) && inner.contains(board::step(spot, m));
            frame.legal.push(Move::ALL.into_iter().filter(stays_in).map(|m| 1 << m as u8).sum());
            frame.is_marginal.push(!inner.covers(&open.around(
                spot,
                2 * MARGIN + 1,
                2 * MARGIN + 1,
            )));
            frame.start.push(Content::from(code));
            if inner.contains(spot) {
                frame.start[cell] += 64 * frame.homes.len() as Content;
                frame.homes.push(home);
                frame.places.push((cell, place));
            }
            if spot == board.blank {
                frame.start_blank = cell;
            }
        }
        frame
    }

    /// The length of a board.
    pub fn cells(&self) -> usize {
        self.start.len()
    }

    /// How the tile with this home looks to its neighbours when it is on `place`.
    #[inline]
    pub fn code(&self, home: Vector, place: Vector) -> Code {
        if home == self.blank_home {
            BLANK
        } else {
            terms::code((home.0 - place.0, home.1 - place.1))
        }
    }

    /// The blank's cell after a move.
    #[inline(always)]
    pub fn step(&self, blank: usize, direction: Move) -> usize {
        let stride = self.stride as isize;
        blank.wrapping_add_signed([stride, -1, 1, -stride][direction as usize])
    }

    /// Every 2x2 window, in reading order.
    #[inline(always)]
    pub fn windows<'a>(
        &self,
        board: &'a [Content],
    ) -> impl Iterator<Item = [Content; 4]> + use<'a> {
        let (upper, lower) = (board.windows(2), board[self.stride.into()..].windows(2));
        upper.zip(lower).map(|(upper, lower)| [upper[0], upper[1], lower[0], lower[1]])
    }

    /// Every term that a board shows: the definition of the score.
    #[cfg(any(test, feature = "unstable-training"))]
    pub fn terms(&self, board: &[Content], mut visit: impl FnMut(usize)) {
        for &(cell, place) in &self.places {
            let home = self.homes[tile_of(board[cell])];
            terms::of_place(self.size, self.blank_home, home, place, &mut visit);
            if home != self.blank_home {
                let steps = (0..home.0.abs_diff(place.0)).chain(0..home.1.abs_diff(place.1));
                steps.map(terms::of_step).for_each(&mut visit);
            }
        }
        for [a, b, c, d] in self.windows(board) {
            let sign = |content| usize::from(terms::sign(code_of(content)));
            visit(terms::of_window(terms::window([sign(a), sign(b), sign(c), sign(d)])));
            let (corner, right, below) = (code_of(a), code_of(b), code_of(c));
            let pairs = [terms::of_pair(corner, right, false), terms::of_pair(corner, below, true)];
            pairs.into_iter().flatten().for_each(&mut visit);
        }
    }
}
