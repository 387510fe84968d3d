//! One pattern's table, and how to read a distance from its bits.

use std::sync::Arc;

use npuzzle_core::Grid;

use super::index::{Index, IndexView};
use super::turn::Turn;
use super::{MAX_PATTERN_TILES, Pattern, Symmetry, cells_of, order};
use crate::runtime::Pages;

/// Where a pattern's tiles and the blank are.
#[derive(Clone, Copy)]
pub(crate) struct AbstractState {
    pub(super) cells: [u8; MAX_PATTERN_TILES],
    pub(super) blank: u8,
    tiles: u8,
}

impl AbstractState {
    /// That of a board, as a symmetry sees it.
    pub fn of(board: &Grid, symmetry: &Symmetry, pattern: Pattern) -> AbstractState {
        let mut cells = [0; MAX_PATTERN_TILES];
        for cell in board.size().cells() {
            let home = symmetry.home(board.tile(cell));
            if pattern.holds(home) {
                cells[pattern.number(home)] = symmetry.cell(cell) as u8;
            }
        }
        let (blank, tiles) = (symmetry.cell(board.blank()) as u8, pattern.tiles() as u8);
        AbstractState { cells, blank, tiles }
    }

    fn cells(&self) -> &[u8] {
        &self.cells[..self.tiles.into()]
    }

    pub fn occupied(&self) -> u32 {
        self.cells().iter().map(|cell| 1 << cell).sum()
    }

    pub fn rank(&self) -> usize {
        order::rank(self.cells())
    }

    /// The abstract state after the tile on one cell slides to another.
    pub fn slide(&self, from: usize, to: usize) -> AbstractState {
        let moved = |cell: u8| if usize::from(cell) == from { to as u8 } else { cell };
        AbstractState { cells: self.cells.map(moved), blank: from as u8, ..*self }
    }
}

/// Bit 1 of the distance of every abstract state: layout after layout, each in the order of ranks.
pub(crate) struct PatternTable {
    /// The pattern that the bits were built for. Abstract states are of this one.
    pub(super) pattern: Pattern,
    pub(super) index: Arc<Index>,
    pub(super) bits: Arc<Pages>,
    /// The turn from the pattern that it stands for in a partition to its own.
    pub(super) turn: Turn,
}

/// The bytes that one layout takes.
pub(super) fn stride(tiles: usize) -> usize {
    order::words(tiles) * order::ORDERS_PER_WORD / 8
}

impl PatternTable {
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The same bits, for another pattern of their shape.
    pub(super) fn serving(&self, pattern: Pattern) -> Option<PatternTable> {
        let (index, bits) = (self.index.clone(), self.bits.clone());
        let turn = pattern.turn_into(self.pattern)?;
        Some(PatternTable { pattern: self.pattern, index, bits, turn })
    }

    /// How this table sees a board that its partition sees through `symmetry`.
    pub fn turned(&self, symmetry: &Symmetry) -> Symmetry {
        symmetry.then(self.turn, self.pattern.canonical.size)
    }

    /// The index, the bits and the bytes to a layout, for a search that does its own look-ups.
    pub fn raw(&self) -> (IndexView<'_>, &[u8], usize) {
        (self.index.finder(), &self.bits, stride(self.index.tiles))
    }

    /// The distance modulo 4. Bit 0 needs no storing, since each move changes sides.
    fn modulo_four(&self, state: &AbstractState) -> usize {
        let ((_, bits, stride), rank) = (self.raw(), state.rank());
        let (geometry, occupied) = (self.index.geometry, state.occupied());
        let layout = self.index.layout(occupied, state.blank.into());
        let bit = bits[layout * stride + rank / 8] >> (rank % 8) & 1;
        2 * usize::from(bit) + geometry.side(occupied ^ self.pattern.homes)
    }

    /// Whether a move of one of the pattern's tiles leads away from the goal.
    pub fn is_farther(&self, before: &AbstractState, after: &AbstractState) -> bool {
        (self.modulo_four(before) + 1) % 4 == self.modulo_four(after)
    }

    /// The whole distance, which a search needs only at its root: the steps of a walk downhill.
    pub fn distance(&self, mut state: AbstractState) -> usize {
        let (mut level, mut steps) = (self.modulo_four(&state), 0);
        // Only the goal has no lower neighbour.
        while let Some(lower) = self.neighbour_at((level + 3) % 4, &state) {
            (state, level, steps) = (lower, level + 3, steps + 1);
        }
        steps
    }

    /// Moves towards home are the likely ones, and each try is a cache miss, so they go first.
    fn neighbour_at(&self, level: usize, state: &AbstractState) -> Option<AbstractState> {
        let (geometry, canonical) = (self.index.geometry, self.pattern.canonical);
        let region = geometry.region(state.occupied(), 1 << state.blank);
        for homeward in [true, false] {
            for (&cell, home) in state.cells().iter().zip(cells_of(self.pattern.homes)) {
                let from = usize::from(cell);
                for to in cells_of(geometry.beside(1 << from) & region) {
                    if (canonical.distance(to, home) < canonical.distance(from, home)) == homeward {
                        let next = state.slide(from, to);
                        if self.modulo_four(&next) == level {
                            return Some(next);
                        }
                    }
                }
            }
        }
        None
    }
}
