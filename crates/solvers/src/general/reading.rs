//! Reads a board's tiles in order, skipping the blank, as the digits of a number.
//!
//! A push along a row does not change the order in which the tiles are read by rows. So if only the
//! blank's *row* is noted beside them, all the boards that such a push can lead to read the same,
//! and one look-up judges them all. The same goes for columns.

use std::iter::Sum;
use std::ops::Mul;

use npuzzle_core::{Cell, Metric, Size};

use super::steps::{Axis, Places, Spot};

/// A tile's number, and the digit that it is read as. Tiles that are read as 0 need not be listed.
pub(super) type Digit = (u8, u8);

/// What is noted of the blank is its *line*. Under pushes that is its row or its column, numbered
/// rows first. Single moves need to know its cell, so there each cell counts as a line of its own.
/// This gives how many lines there are.
pub(super) fn count_lines(size: Size, metric: Metric) -> usize {
    if metric == Metric::Multi { size.width() + size.height() } else { size.area() }
}

/// The cells in the order in which they are read before a move along `axis`, each with its line.
pub(super) fn order(size: Size, metric: Metric, axis: Axis) -> Vec<(Cell, usize)> {
    let line = |cell: Cell| match (metric, axis) {
        (Metric::Multi, Axis::Row) => size.locate(cell).1,
        (Metric::Multi, Axis::Column) => size.height() + size.locate(cell).0,
        _ => cell.index(),
    };
    let mut cells: Vec<_> = size.cells().map(|cell| (cell, line(cell))).collect();
    cells.sort_by_key(|&(_, line)| line);
    cells
}

/// What a digit is worth on each spot, wherever the blank is.
pub(super) struct Reading<W> {
    /// By the blank's spot: where its `place_values` start, and its line.
    blanks: [(u16, u8); 256],
    place_values: Vec<W>,
}

impl<W: Copy + From<u8> + Mul<Output = W> + Sum> Reading<W> {
    /// `order` is the spots as they are read, each with its line. The nth tile to be read is
    /// worth `by_place[n]`.
    pub fn new(order: impl Iterator<Item = (Spot, usize)>, by_place: &[W]) -> Reading<W> {
        let order: Vec<_> = order.map(|(spot, line)| (usize::from(spot), line as u8)).collect();
        let stride = order.iter().map(|&(spot, _)| spot + 1).max().unwrap_or(0);
        // The spare room at the end lets any byte serve as a spot, with no check.
        let (mut blanks, mut place_values) =
            ([(0, 0); 256], vec![0.into(); order.len() * stride + 256]);
        for (start, &(blank, line)) in (0..).step_by(stride).zip(&order) {
            blanks[blank] = (start as u16, line);
            for (&(spot, _), &value) in order.iter().filter(|at| at.0 != blank).zip(by_place) {
                place_values[start + spot] = value;
            }
        }
        Reading { blanks, place_values }
    }

    /// The blank's line, and the number that the tiles' digits make.
    #[inline(always)]
    pub fn read(&self, places: &Places, digits: &[Digit]) -> (usize, W) {
        let (start, line) = self.blanks[usize::from(places[0])];
        let place_values = &self.place_values[usize::from(start)..][..256];
        let value = |&(tile, digit): &Digit| {
            place_values[usize::from(places[usize::from(tile) % places.len()])] * digit.into()
        };
        (line.into(), digits.iter().map(value).sum())
    }
}
