//! The tables of each view, laid out so that a move's look-up takes no branch.

use std::array;
use std::sync::Arc;

use npuzzle_core::{Grid, Move, Size, Tile};
use smallvec::SmallVec;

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

    /// Each pattern's state on a board and its distance, worked out from nothing.
    pub(crate) fn states(&self, board: &Grid) -> impl Iterator<Item = (PatternState, usize)> {
        self.tables.iter().map(|table| {
            let state = AbstractState::of(board, &table.turned(&self.symmetry), table.pattern());
            let (rank, distance) = (state.rank() as u16, table.distance(state));
            let lower = (distance as u16).wrapping_sub(1);
            (PatternState { occupied: state.occupied(), rank, lower }, distance)
        })
    }
}

/// One pattern's abstract state, kept up to date move by move.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(crate) struct PatternState {
    pub occupied: u32,
    pub rank: u16,
    /// The distance in the table, less one: what it would be after a move downhill. Only the last
    /// two bits are used.
    pub lower: u16,
}

/// What one move from one cell does, as a table sees the board.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(crate) struct Step {
    /// The two cells that change, as a set.
    pub changed: u32,
    /// The user's cells that the tile passes in the table's reading order. The rest of the array
    /// names the blank's cell, which counts for nothing.
    pub passed: [u8; 4],
    /// 1 if the tile goes forward in that order, and −1 if back.
    pub sign: i16,
    /// The [`Regions::place`] of the blank's new cell in the table.
    pub region: [u8; 2],
    /// The user's cell that the tile leaves.
    pub from: u8,
}

/// By the blank's cell and the move.
pub(crate) type Steps<const CELLS: usize> = [[Step; 4]; CELLS];

/// What a look-up needs to know about the tile that moves.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct TileLookup<'a, const CELLS: usize> {
    /// What the rank gains when it passes each other tile; 0 for a tile of another pattern.
    pub gains: [i16; CELLS],
    /// Which of the partition's patterns holds it.
    pub group: usize,
    /// Which of [`Rules::steps`] its table goes by.
    pub turn: usize,
    pub finder: IndexView<'a>,
    bits: &'a [u8],
    stride: usize,
}

impl<'a, const CELLS: usize> TileLookup<'a, CELLS> {
    /// The byte that holds the entry of a state, with the blank at a [`Regions::place`].
    #[inline(always)]
    pub fn entry(&self, regions: &Regions, place: [u8; 2], state: PatternState) -> &'a u8 {
        &self.bits[regions.layout(place) * self.stride + usize::from(state.rank / 8)]
    }
}

/// The rules of one board's search. `CELLS` is a power of two, so that a mask proves each index to
/// be in range.
pub(crate) struct Rules<'a, const CELLS: usize, const VIEWS: usize> {
    /// By view and tile.
    pub lookups: [[TileLookup<'a, CELLS>; CELLS]; VIEWS],
    /// For each symmetry through which some table sees the board. There are at most eight.
    pub steps: [Steps<CELLS>; 8],
    /// By the blank's cell: the legal moves, one bit for each.
    pub legal: [u8; CELLS],
}

impl<'a, const CELLS: usize, const VIEWS: usize> Rules<'a, CELLS, VIEWS> {
    /// `board` may be any board of the puzzle.
    pub fn new(board: &Grid, views: &[View<'a>; VIEWS]) -> Self {
        let (size, mut all_steps) = (board.size(), [[[Step::default(); 4]; CELLS]; 8]);
        // The symmetries met so far. Each is known by where it takes the first two cells.
        let mut met: SmallVec<[[usize; 2]; 8]> = SmallVec::new();
        let lookups = views.each_ref().map(|view| {
            let lookup = |group: usize, turn: usize| {
                let (finder, bits, stride) = view.tables[group].raw();
                TileLookup { gains: [0; CELLS], group, turn, finder, bits, stride }
            };
            let mut lookups = [lookup(0, 0); CELLS];
            for (group, table) in view.tables.iter().enumerate() {
                let (symmetry, pattern) = (table.turned(&view.symmetry), table.pattern());
                let mut images = size.cells().map(|cell| symmetry.cell(cell));
                let first_two = array::from_fn(|_| images.next().unwrap_or(0));
                let turn = met.iter().position(|&known| known == first_two).unwrap_or_else(|| {
                    all_steps[met.len()] = steps(size, &symmetry);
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
        let mut legal = [0; CELLS];
        for (cell, direction) in size.cells().flat_map(|cell| Move::ALL.map(|m| (cell, m))) {
            if size.neighbour(cell, direction).is_some() {
                legal[cell.index()] |= 1 << direction as u8;
            }
        }
        Rules { lookups, steps: all_steps, legal }
    }
}

fn steps<const CELLS: usize>(size: Size, symmetry: &Symmetry) -> Steps<CELLS> {
    let (mut steps, mut user_cell) = ([[Step::default(); 4]; CELLS], [0; CELLS]);
    size.cells().for_each(|cell| user_cell[symmetry.cell(cell)] = cell.index() as u8);
    for blank in size.cells() {
        for direction in Move::ALL {
            let Some(next) = size.neighbour(blank, direction) else { continue };
            let (from, to) = (symmetry.cell(next), symmetry.cell(blank));
            let between = &user_cell[from.min(to) + 1..from.max(to)];
            steps[blank.index()][direction as usize] = Step {
                changed: 1 << from | 1 << to,
                passed: array::from_fn(|i| between.get(i).copied().unwrap_or(user_cell[to])),
                sign: if from < to { 1 } else { -1 },
                region: Regions::place(from),
                from: next.index() as u8,
            };
        }
    }
    steps
}
