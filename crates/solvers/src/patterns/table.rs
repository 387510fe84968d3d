//! One pattern's table, and how to read a distance from its bits.

use std::sync::Arc;

use super::index::{Index, IndexView};
use super::turn::Turn;
use super::{MAX_PATTERN_TILES, Pattern, Symmetry, cells_of, order};
use crate::runtime::Pages;

/// Where a pattern's tiles and the blank are.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub(super) cells: [u8; MAX_PATTERN_TILES],
    pub(super) blank: u8,
    tiles: u8,
}

impl Placing {
    /// The placing in the goal.
    pub fn home(pattern: Pattern) -> Placing {
        let mut cells = [0; MAX_PATTERN_TILES];
        cells.iter_mut().zip(cells_of(pattern.homes)).for_each(|(cell, home)| *cell = home as u8);
        Placing { cells, blank: pattern.canonical.blank as u8, tiles: pattern.tiles() as u8 }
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

    /// The placing after the tile on one cell slides to another.
    pub fn slide(&self, from: usize, to: usize) -> Placing {
        let moved = |cell: u8| if usize::from(cell) == from { to as u8 } else { cell };
        Placing { cells: self.cells.map(moved), blank: from as u8, ..*self }
    }
}

/// Bit 1 of the distance of every placing: cohort after cohort, each in the order of ranks.
pub(crate) struct Table {
    /// The pattern that the bits were built for. Placings are of this one.
    pub(super) pattern: Pattern,
    pub(super) index: Arc<Index>,
    pub(super) bits: Arc<Pages>,
    /// The pattern that it stands for in a partition, and the turn from that one to its own.
    pub(super) serves: (Pattern, Turn),
}

/// The bytes that one cohort takes.
pub(super) fn stride(tiles: usize) -> usize {
    order::words(tiles) * order::ORDERS_PER_WORD / 8
}

impl Table {
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    pub fn serves(&self) -> Pattern {
        self.serves.0
    }

    /// The same bits, for another pattern of their shape.
    pub(super) fn serving(&self, pattern: Pattern) -> Option<Table> {
        let (index, bits) = (self.index.clone(), self.bits.clone());
        let serves = (pattern, pattern.turn_into(self.pattern)?);
        Some(Table { pattern: self.pattern, index, bits, serves })
    }

    /// How this table sees a board that its partition sees through `symmetry`.
    pub fn turned(&self, symmetry: &Symmetry) -> Symmetry {
        symmetry.then(self.serves.1, self.pattern.canonical.size)
    }

    /// The index, the bits and the bytes to a cohort, for a search that does its own look-ups.
    pub fn raw(&self) -> (IndexView<'_>, &[u8], usize) {
        (self.index.finder(), &self.bits, stride(self.index.tiles))
    }

    /// The distance modulo 4. Bit 0 needs no storing, since each move changes sides.
    fn modulo_four(&self, placing: &Placing) -> usize {
        let ((_, bits, stride), rank) = (self.raw(), placing.rank());
        let (geometry, occupied) = (self.index.geometry, placing.occupied());
        let cohort = self.index.cohort(occupied, placing.blank.into());
        let bit = bits[cohort * stride + rank / 8] >> (rank % 8) & 1;
        2 * usize::from(bit) + geometry.side(occupied ^ self.pattern.homes)
    }

    /// Whether a move of one of the pattern's tiles leads away from the goal.
    pub fn is_farther(&self, before: &Placing, after: &Placing) -> bool {
        (self.modulo_four(before) + 1) % 4 == self.modulo_four(after)
    }

    /// The whole distance, which a search needs only at its root: the steps of a walk downhill.
    pub fn distance(&self, mut placing: Placing) -> usize {
        let (mut level, mut steps) = (self.modulo_four(&placing), 0);
        // Only the goal has no lower neighbour.
        while let Some(lower) = self.neighbour_at((level + 3) % 4, &placing) {
            (placing, level, steps) = (lower, level + 3, steps + 1);
        }
        steps
    }

    /// Moves towards home are the likely ones, and each try is a cache miss, so they go first.
    fn neighbour_at(&self, level: usize, placing: &Placing) -> Option<Placing> {
        let (geometry, canonical) = (self.index.geometry, self.pattern.canonical);
        let region = geometry.region(placing.occupied(), 1 << placing.blank);
        for homeward in [true, false] {
            for (&cell, home) in placing.cells().iter().zip(cells_of(self.pattern.homes)) {
                let from = usize::from(cell);
                for to in cells_of(geometry.beside(1 << from) & region) {
                    if (canonical.distance(to, home) < canonical.distance(from, home)) == homeward {
                        let next = placing.slide(from, to);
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
