//! Looks a user's board up in a table that was built for the canonical goal.

use npuzzle_core::Puzzle;

use super::goal::{GoalShape, OTHER, Symmetry};
use super::reading::{self, Digit, Reading};
use super::steps::{Axis, Places, spot};
use super::table::PaintedTable;

/// One table, as it sees the user's board through one symmetry.
pub(super) struct View<'a> {
    pub table: &'a PaintedTable,
    /// By the axis of the next push.
    readings: [Reading<u64>; 2],
    painted: Vec<Digit>,
}

impl<'a> View<'a> {
    pub fn new(table: &'a PaintedTable, puzzle: &Puzzle, symmetry: &Symmetry) -> View<'a> {
        let (size, GoalShape { size: turned, metric, .. }) = (puzzle.size(), table.pattern.goal);
        let mut own_spots = vec![0; size.area()];
        for (own, becomes) in size.cells().zip(&symmetry.cells) {
            own_spots[becomes.index()] = spot(size, own);
        }
        let readings = Axis::BOTH.map(|axis| {
            let axis = if symmetry.transposes { axis.other() } else { axis };
            let order = reading::order(turned, metric, axis).into_iter();
            Reading::new(
                order.map(|(cell, line)| (own_spots[cell.index()], line)),
                &table.index.place_values,
            )
        });
        let painted = puzzle.start().tiles().iter().filter_map(|&tile| {
            let class = symmetry.classes[puzzle.class(tile).index()];
            let colour = *table.pattern.colours.get(usize::from(class))?;
            (colour != OTHER).then_some((tile.number() as u8, colour + 1))
        });
        View { table, readings, painted: painted.collect() }
    }

    /// Where a board's entry is, if its next push is along this axis.
    #[inline(always)]
    pub fn number(&self, places: &Places, next: Axis) -> u32 {
        self.table.index.number(self.readings[next as usize].read(places, &self.painted))
    }
}
