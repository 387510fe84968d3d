//! One partition under one symmetry, laid out so that a move's look-up takes no branch.

use std::array;
use std::sync::Arc;

use npuzzle_core::{Grid, Move, Tile};

use crate::patterns::{IndexView, Regions, Symmetry, Table, passing};

/// One pattern's placing, kept up to date move by move.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, align(8))]
pub(super) struct PatternState {
    pub occupied: u32,
    pub rank: u16,
    /// The distance in the table, less one: what it would be after a move downhill. Only the last
    /// two bits are used.
    pub lower: u16,
}

/// What one move from one cell does, as this view sees the board.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Step {
    /// The two cells that change, as a set.
    pub changed: u32,
    /// The user's cells that the tile passes in the view's reading order. The rest of the array
    /// names the blank's cell, which counts for nothing.
    pub passed: [u8; 4],
    /// 1 if the tile goes forward in that order, and −1 if back.
    pub sign: i16,
    /// The [`Regions::place`] of the blank's new cell in the view.
    pub region: [u8; 2],
    /// The user's cell that the tile leaves.
    pub from: u8,
}

/// What a look-up needs to know about the tile that moves.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(super) struct TileLookup<'a, const CELLS: usize> {
    /// What the rank gains when it passes each other tile; 0 for a tile of another pattern.
    pub gains: [i16; CELLS],
    /// Which of the partition's patterns holds it.
    pub group: usize,
    pub finder: IndexView<'a>,
    bits: &'a [u8],
    stride: usize,
}

impl<'a, const CELLS: usize> TileLookup<'a, CELLS> {
    /// The byte that holds the entry of a state, after a step.
    #[inline(always)]
    pub fn entry(&self, regions: &Regions, step: &Step, state: PatternState) -> &'a u8 {
        &self.bits[regions.cohort(step.region) * self.stride + usize::from(state.rank / 8)]
    }
}

/// `CELLS` is a power of two, so that a mask proves each index to be in range.
pub(super) struct View<'a, const CELLS: usize> {
    /// By the blank's cell and the move.
    pub steps: [[Step; 4]; CELLS],
    /// By tile.
    pub lookups: [TileLookup<'a, CELLS>; CELLS],
    symmetry: Symmetry,
    tables: &'a [Arc<Table>],
}

impl<'a, const CELLS: usize> View<'a, CELLS> {
    pub fn new(goal: &Grid, symmetry: &Symmetry, tables: &'a [Arc<Table>]) -> Self {
        let size = goal.size();
        let lookup = |group: usize| {
            let (finder, bits, stride) = tables[group].raw();
            TileLookup { gains: [0; CELLS], group, finder, bits, stride }
        };
        let mut view = View {
            steps: [[Step::default(); 4]; CELLS],
            lookups: [lookup(0); CELLS],
            symmetry: symmetry.clone(),
            tables,
        };
        let mut user_cell = [0; CELLS];
        size.cells().for_each(|cell| user_cell[symmetry.cell(cell)] = cell.index() as u8);
        for blank in size.cells() {
            for direction in Move::ALL {
                let Some(next) = size.neighbour(blank, direction) else { continue };
                let (from, to) = (symmetry.cell(next), symmetry.cell(blank));
                let between = &user_cell[from.min(to) + 1..from.max(to)];
                view.steps[blank.index()][direction as usize] = Step {
                    changed: 1 << from | 1 << to,
                    passed: array::from_fn(|i| between.get(i).copied().unwrap_or(user_cell[to])),
                    sign: if from < to { 1 } else { -1 },
                    region: Regions::place(from),
                    from: next.index() as u8,
                };
            }
        }
        for (group, table) in tables.iter().enumerate() {
            let pattern = table.pattern();
            let members =
                || goal.tiles().iter().filter(|&&tile| pattern.holds(symmetry.home(tile)));
            let number = |tile: Tile| pattern.number(symmetry.home(tile));
            for &tile in members() {
                view.lookups[tile.index()] = lookup(group);
                for &other in members() {
                    view.lookups[tile.index()].gains[other.index()] =
                        passing(number(tile), number(other));
                }
            }
        }
        view
    }

    /// Each pattern's state on a board and its distance, worked out from nothing.
    pub fn states(&self, board: &Grid) -> impl Iterator<Item = (PatternState, usize)> {
        self.tables.iter().map(|table| {
            let placing = self.symmetry.placing(board, table.pattern());
            let (rank, distance) = (placing.rank() as u16, table.distance(placing));
            let lower = (distance as u16).wrapping_sub(1);
            (PatternState { occupied: placing.occupied(), rank, lower }, distance)
        })
    }
}
