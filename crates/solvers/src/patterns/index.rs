//! Numbers the *layouts* of any pattern of so many tiles. A layout is a set of occupied cells with
//! one of the regions between them, the one that holds the blank. Clausecker and Reinefeld call it
//! a cohort.
//!
//! A move changes the colour, on a chessboard, of one occupied cell. So the layouts fall in two
//! sides, by whether an even number of those cells are dark, and each move crosses from one side to
//! the other. The even side is numbered first.

use npuzzle_core::Size;

use super::cells_of;
use crate::model::Stop;
use crate::runtime::{Limits, Pages};

/// The layouts of one set of occupied cells: 4 bits for each cell, the number of its region, and
/// then 28 bits for the first of the layouts.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Regions([u8; 16]);

impl Regions {
    pub const NONE: Regions = Regions([0; 16]);

    /// The byte and the bit at which a cell's region starts.
    pub fn place(cell: usize) -> [u8; 2] {
        [cell as u8 / 2, cell as u8 % 2 * 4]
    }

    #[inline(always)]
    pub fn layout(&self, [byte, bit]: [u8; 2]) -> usize {
        let [.., a, b, c, d] = self.0;
        let region = u32::from(self.0[usize::from(byte % 16)]).wrapping_shr(bit.into()) & 15;
        ((u32::from_le_bytes([a, b, c, d]) >> 4) + region) as usize
    }
}

/// Sets of cells on a board, as bit masks.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    width: usize,
    all: u32,
    left_column: u32,
    dark: u32,
}

impl Geometry {
    pub fn new(size: Size) -> Geometry {
        let set = |test: fn((usize, usize)) -> bool| {
            size.cells().filter(|&cell| test(size.locate(cell))).map(|c| 1 << c.index()).sum()
        };
        Geometry {
            width: size.width(),
            all: set(|_| true),
            left_column: set(|(x, _)| x == 0),
            dark: set(|(x, y)| (x + y) % 2 == 1),
        }
    }

    /// The cells next to any of these.
    #[inline]
    pub fn beside(self, cells: u32) -> u32 {
        let sideways = (cells & !self.left_column) >> 1 | (cells << 1 & !self.left_column);
        (sideways | cells << self.width | cells >> self.width) & self.all
    }

    /// The free cells that the blank reaches from the cells `from`.
    pub fn region(self, occupied: u32, mut from: u32) -> u32 {
        loop {
            let grown = from | self.beside(from) & !occupied;
            if grown == from {
                return from;
            }
            from = grown;
        }
    }

    pub fn regions(self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, free & free.wrapping_neg());
            free &= !region;
            (region != 0).then_some(region)
        })
    }

    pub fn side(self, occupied: u32) -> usize {
        (occupied & self.dark).count_ones() as usize % 2
    }
}

type Halves = [[u32; 1 << 13]; 2];

/// Boards of up to 16 cells split at a byte, and use only the start of each half.
const fn split(cells: usize) -> usize {
    if cells <= 16 { 8 } else { 13 }
}

pub(crate) struct Index {
    pub(super) geometry: Geometry,
    pub(super) tiles: usize,
    /// The number of layouts on the even and the odd side.
    pub(super) sides: [usize; 2],
    /// A set's rank is the sum of one number for its cells below the [`split`] and one for the rest.
    halves: Box<Halves>,
    regions: Pages,
}

/// An [`Index`] with its slices at hand, for inner loops.
#[derive(Clone, Copy)]
pub(crate) struct IndexView<'a> {
    halves: &'a Halves,
    regions: &'a [Regions],
}

impl<'a> IndexView<'a> {
    /// `cells` need only be on the same side of 16 as the board's area, so it can be a constant.
    #[inline(always)]
    pub fn regions(&self, occupied: u32, cells: usize) -> &'a Regions {
        let (split, [low, high]) = (split(cells), self.halves);
        let half = |set: u32| set as usize % (1 << split);
        &self.regions[(low[half(occupied)] + high[half(occupied >> split)]) as usize]
    }
}

impl Index {
    pub fn new(size: Size, tiles: usize, limits: Limits) -> Result<Index, Stop> {
        let (geometry, cells) = (Geometry::new(size), size.area());
        let mut pages = Pages::zeroed(choose(cells, tiles) * size_of::<Regions>(), limits)?;
        let entries: &mut [Regions] = bytemuck::cast_slice_mut(&mut pages);
        let mut layouts = 0;
        let mut sides = [0; 2];
        for (side, count) in sides.iter_mut().enumerate() {
            for (rank, occupied) in sets(cells, tiles).enumerate() {
                if rank % 8192 == 8191 {
                    limits.check()?;
                }
                if geometry.side(occupied) == side {
                    let mut entry = (layouts as u128) << 100;
                    for (number, region) in geometry.regions(occupied).enumerate() {
                        let others = cells_of(if number == 0 { 0 } else { region });
                        entry |= others.map(|cell| (number as u128) << (4 * cell)).sum::<u128>();
                        (layouts, *count) = (layouts + 1, *count + 1);
                    }
                    entries[rank] = Regions(entry.to_le_bytes());
                }
            }
        }
        // The i-th lowest cell c of a set, from 1, adds (c choose i) to its rank.
        let part = |set: u32, lower: usize| -> u32 {
            cells_of(set).zip(lower + 1..).map(|(cell, i)| choose(cell, i) as u32).sum()
        };
        let (split, mut halves) = (split(cells), Box::new([[0; _]; 2]));
        for half in 0..1u32 << split {
            let lower = tiles.saturating_sub(half.count_ones() as usize);
            halves[0][half as usize] = part(half, 0);
            halves[1][half as usize] = part(half << split & geometry.all, lower);
        }
        Ok(Index { geometry, tiles, sides, halves, regions: pages })
    }

    /// The layout of some occupied cells and the blank's cell.
    #[inline]
    pub(super) fn layout(&self, occupied: u32, blank: usize) -> usize {
        let cells = self.geometry.all.ilog2() as usize + 1;
        self.finder().regions(occupied, cells).layout(Regions::place(blank))
    }

    pub(super) fn layouts(&self) -> usize {
        self.sides[0] + self.sides[1]
    }

    pub fn finder(&self) -> IndexView<'_> {
        let regions = bytemuck::cast_slice(&self.regions);
        IndexView { halves: &self.halves, regions }
    }

    /// The occupied cells and the region of each layout on one side, in order.
    pub(super) fn side(&self, side: usize) -> impl Iterator<Item = (u32, u32)> {
        let geometry = self.geometry;
        sets(geometry.all.count_ones() as usize, self.tiles)
            .filter(move |&occupied| geometry.side(occupied) == side)
            .flat_map(move |occupied| geometry.regions(occupied).map(move |r| (occupied, r)))
    }
}

pub(super) fn choose(n: usize, k: usize) -> usize {
    const PASCAL: [[u32; 27]; 27] = {
        let (mut triangle, mut at) = ([[0; 27]; 27], 0);
        while at < 27 * 27 {
            let (n, k) = (at / 27, at % 27);
            triangle[n][k] = match (n, k) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => triangle[n - 1][k - 1] + triangle[n - 1][k],
            };
            at += 1;
        }
        triangle
    };
    PASCAL[n][k] as usize
}

/// Every set of `tiles` cells, in the order of their ranks (Gosper's method).
fn sets(cells: usize, tiles: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (carried ^ set) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take(choose(cells, tiles))
}
