//! Looks a user's board up in a table that was built for the canonical goal.

use npuzzle_core::Puzzle;

use super::goal::{OTHER, Symmetry};
use super::index::Reading;
use super::steps::{Axis, Places, spot};
use super::table::Table;

/// One table, as it sees the user's board through one symmetry.
pub(super) struct View<'a> {
    pub table: &'a Table,
    /// By the axis of the next push.
    readings: [Reading; 2],
    /// The numbers of the painted tiles, colour by colour.
    tiles: Vec<u8>,
}

impl<'a> View<'a> {
    pub fn new(table: &'a Table, puzzle: &Puzzle, symmetry: &Symmetry) -> View<'a> {
        let (size, turned) = (puzzle.size(), table.pattern.goal.size);
        let readings = Axis::BOTH.map(|axis| {
            let pairs = size.cells().zip(&symmetry.cells);
            let axis = if symmetry.transposes { axis.other() } else { axis };
            table.index.reading(axis).through(pairs.map(|(a, &b)| (spot(size, a), spot(turned, b))))
        });
        let painted = puzzle.start().tiles().iter().filter_map(|&tile| {
            let class = symmetry.classes[puzzle.class(tile).index()];
            let colour = *table.pattern.colours.get(usize::from(class))?;
            (colour != OTHER).then_some((colour, tile.number() as u8))
        });
        let mut painted: Vec<_> = painted.collect();
        painted.sort_unstable();
        View { table, readings, tiles: painted.into_iter().map(|(_, tile)| tile).collect() }
    }

    #[inline(always)]
    pub fn number(&self, places: &Places, next: Axis) -> usize {
        self.table.index.number(&self.readings[next as usize], places, &self.tiles)
    }
}
