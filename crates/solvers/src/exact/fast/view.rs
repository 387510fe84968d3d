//! The tables of each view, laid out so that a move's look-up takes no branch.

use std::array;
use std::sync::Arc;

use npuzzle_core::{Grid, Move, Size, Tile};
use smallvec::SmallVec;

use super::small::Small;
use crate::patterns::{AbstractState, IndexView, PatternTable, Regions, Symmetry, passing};

/// One partition's tables under one symmetry. Their sum estimates the distance to one board.
#[derive(Clone)]
pub(crate) struct View<'a> {
    pub symmetry: Symmetry,
    pub tables: &'a [Arc<PatternTable>],
}

impl<'a> View<'a> {
    /// One partition through two symmetries or, for a goal that has only one, two partitions.
    pub fn pair(symmetries: &[Symmetry], partitions: &'a [Vec<Arc<PatternTable>>]) -> [Self; 2] {
        [0, 1].map(|at| View {
            symmetry: symmetries[at % symmetries.len()].clone(),
            tables: &partitions[at % partitions.len()],
        })
    }

    pub fn estimate(&self, board: &Grid) -> usize {
        self.states(board).map(|(_, distance)| distance).sum()
    }

    /// Each pattern's state on a board and its distance, worked out from nothing.
    pub(crate) fn states(&self, board: &Grid) -> impl Iterator<Item = (PatternState, usize)> {
        self.tables.iter().map(|table| {
            let state = AbstractState::of(board, &table.turned(&self.symmetry), table.pattern());
            let distance = table.distance(state);
            (PatternState::new(state.occupied(), state.rank(), distance), distance)
        })
    }
}

/// One pattern's abstract state, kept up to date move by move. From the lowest bit, it has the rank
/// in 16 bits and the occupied cells in 32. The top two bits are the distance in the table, modulo 4.
/// So a move changes all three by one addition.
#[derive(Clone, Copy, Default)]
pub(crate) struct PatternState(u64);

impl PatternState {
    fn new(occupied: u32, rank: usize, distance: usize) -> PatternState {
        PatternState(rank as u64 | u64::from(occupied) << 16 | (distance as u64) << 62)
    }

    /// The state after a step that gains so much rank, if that step leads downhill.
    #[inline(always)]
    pub fn after(self, step: &Step, gain: i16) -> PatternState {
        PatternState(self.0.wrapping_add(step.change).wrapping_add_signed(gain.into()))
    }

    /// Corrects that guess by the table's byte, which has bit 1 of the true distance. Gives 1 if the
    /// step led uphill.
    #[inline(always)]
    pub fn settle(&mut self, byte: u8) -> u8 {
        let uphill = (u32::from(byte) >> (self.rank() % 8) ^ (self.0 >> 63) as u32) & 1;
        self.0 ^= u64::from(uphill) << 63;
        uphill as u8
    }

    #[inline(always)]
    pub fn occupied(self) -> u32 {
        (self.0 >> 16) as u32
    }

    #[inline(always)]
    pub fn rank(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// What one move from one cell does, as a table sees the board.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(crate) struct Step {
    /// What it adds to a [`PatternState`]: one cell for another, and a distance of one less.
    change: u64,
    /// The user's cells that the tile passes in the table's reading order. The rest of the array
    /// names the blank's cell, which counts for nothing.
    pub passed: [Small; 4],
    /// 1 if the tile goes forward in that order, and −1 if back.
    pub sign: i16,
    /// The [`Regions::place`] of the blank's new cell in the table.
    pub region: [u8; 2],
}

/// By the blank's cell, the move, and the symmetry through which a table sees the board. There are
/// at most eight of those.
type Steps<const CELLS: usize> = [[[Step; 8]; 4]; CELLS];

/// What a look-up needs to know about the tile that moves.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct TileLookup<'a> {
    /// What the rank gains when it passes each other tile; 0 for a tile of another pattern.
    pub gains: [i16; 32],
    /// Which of the partition's patterns holds it.
    pub group: usize,
    /// Which of [`Rules::steps`] its table goes by.
    pub turn: Small,
    pub finder: IndexView<'a>,
    bits: &'a [u8],
    stride: usize,
}

impl<'a> TileLookup<'a> {
    /// The byte that holds the entry of a state, with the blank at a [`Regions::place`].
    #[inline(always)]
    pub fn entry(&self, regions: &Regions, place: [u8; 2], byte: usize) -> &'a u8 {
        &self.bits[regions.layout(place) * self.stride + byte]
    }
}

/// The rules of one board's search. `CELLS` is a power of two, so that a mask proves each index to
/// be in range.
pub(crate) struct Rules<'a, const CELLS: usize, const VIEWS: usize> {
    /// By view and tile.
    pub lookups: [[TileLookup<'a>; CELLS]; VIEWS],
    pub steps: Steps<CELLS>,
    /// By the blank's cell: the legal moves, one bit for each.
    pub legal: [u8; CELLS],
    /// By the blank's cell and the move: the cell that it goes to.
    pub next: [[Small; 4]; CELLS],
}

impl<'a, const CELLS: usize, const VIEWS: usize> Rules<'a, CELLS, VIEWS> {
    /// `board` may be any board of the puzzle.
    pub fn new(board: &Grid, views: &[View<'a>; VIEWS]) -> Self {
        let (size, mut all_steps) = (board.size(), [[[Step::default(); 8]; 4]; CELLS]);
        // The symmetries met so far. Each is known by where it takes the first two cells.
        let mut met: SmallVec<[[usize; 2]; 8]> = SmallVec::new();
        let lookups = views.each_ref().map(|view| {
            let lookup = |group: usize, turn: usize| {
                let (finder, bits, stride) = view.tables[group].raw();
                TileLookup { gains: [0; 32], group, turn: Small::new(turn), finder, bits, stride }
            };
            let mut lookups = [lookup(0, 0); CELLS];
            for (group, table) in view.tables.iter().enumerate() {
                let (symmetry, pattern) = (table.turned(&view.symmetry), table.pattern());
                let mut images = size.cells().map(|cell| symmetry.cell(cell));
                let first_two = array::from_fn(|_| images.next().unwrap_or(0));
                let turn = met.iter().position(|&known| known == first_two).unwrap_or_else(|| {
                    add_steps(&mut all_steps, met.len(), size, &symmetry);
                    met.push(first_two);
                    met.len() - 1
                });
                let members =
                    || board.tiles().iter().filter(|&&tile| pattern.holds(symmetry.home(tile)));
                let number = |tile: Tile| pattern.number(symmetry.home(tile));
                for &tile in members() {
                    lookups[tile.index()] = lookup(group, turn);
                    for &other in members() {
                        lookups[tile.index()].gains[other.index()] =
                            passing(number(tile), number(other));
                    }
                }
            }
            lookups
        });
        let (mut legal, mut next) = ([0; CELLS], [[Small::N0; 4]; CELLS]);
        for (cell, direction) in size.cells().flat_map(|cell| Move::ALL.map(|m| (cell, m))) {
            if let Some(neighbour) = size.neighbour(cell, direction) {
                next[cell.index()][direction as usize] = Small::new(neighbour.index());
                legal[cell.index()] |= 1 << direction as u8;
            }
        }
        Rules { lookups, steps: all_steps, legal, next }
    }
}

fn add_steps<const CELLS: usize>(
    steps: &mut Steps<CELLS>,
    turn: usize,
    size: Size,
    symmetry: &Symmetry,
) {
    let mut user_cell = [Small::N0; CELLS];
    size.cells().for_each(|cell| user_cell[symmetry.cell(cell)] = Small::new(cell.index()));
    for blank in size.cells() {
        for direction in Move::ALL {
            let Some(next) = size.neighbour(blank, direction) else { continue };
            let (from, to) = (symmetry.cell(next), symmetry.cell(blank));
            let between = &user_cell[from.min(to) + 1..from.max(to)];
            steps[blank.index()][direction as usize][turn] = Step {
                change: PatternState::new(1 << to, 0, 0)
                    .0
                    .wrapping_sub(PatternState::new(1 << from, 0, 1).0),
                passed: array::from_fn(|i| between.get(i).copied().unwrap_or(user_cell[to])),
                sign: if from < to { 1 } else { -1 },
                region: Regions::place(from),
            };
        }
    }
}
