//! Linear conflict (Hansson, Mayer and Yung, 1992): Manhattan distance, plus detours.
//!
//! Tiles that are in their home row cannot pass each other within it. All but those that are
//! already in order must step out of the row and back, two moves that Manhattan distance does not
//! count. The same holds for columns.
//!
//! Charging each reversed *pair* is a well-known mistake. In `3 2 1` there are three such pairs,
//! but only two tiles need to step out.

use npuzzle_core::{Grid, Slide, Tile};

use super::Heuristic;
use super::manhattan::Manhattan;
use crate::model::HeuristicKind;

pub(crate) struct LinearConflict {
    manhattan: Manhattan,
}

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

impl LinearConflict {
    pub fn new(goal: &Grid) -> LinearConflict {
        LinearConflict { manhattan: Manhattan::new(goal) }
    }

    /// How many tiles must step out of a line. `tile_on` gives the tile on a cell.
    #[inline]
    fn conflicts(&self, board: &Grid, line: Line, tile_on: impl Fn(usize) -> Tile) -> usize {
        let (width, height) = (board.size().width(), board.size().height());
        let (first, stride, length) = match line {
            Line::Row(row) => (row * width, 1, width),
            Line::Column(column) => (column, width, height),
        };
        let tiles = (0..length).map(|step| tile_on(first + step * stride));
        out_of_order(tiles.filter(|&tile| tile != Tile::BLANK).filter_map(|tile| {
            let (column, row) = self.manhattan.home(tile);
            match line {
                Line::Row(own) => (own == row).then_some(column),
                Line::Column(own) => (own == column).then_some(row),
            }
        }))
    }
}

/// How many of some different numbers below 128 are not in their longest increasing subsequence.
///
/// This is patience sorting, with the top card of each pile as one bit. A number either starts a
/// pile, which lengthens the subsequence, or covers the smallest top card above it.
#[inline]
pub(crate) fn out_of_order(numbers: impl Iterator<Item = usize>) -> usize {
    let (mut tops, mut covered) = (0u128, 0);
    for number in numbers {
        let above = tops & (u128::MAX << number);
        covered += usize::from(above != 0);
        tops ^= (above & above.wrapping_neg()) | 1 << number;
    }
    covered
}

impl Heuristic for LinearConflict {
    fn kind(&self) -> HeuristicKind {
        HeuristicKind::LinearConflict
    }

    fn estimate(&self, board: &Grid) -> usize {
        let size = board.size();
        let lines = (0..size.height()).map(Line::Row).chain((0..size.width()).map(Line::Column));
        let conflicts = lines.map(|line| self.conflicts(board, line, |cell| board.tiles()[cell]));
        self.manhattan.estimate(board) + 2 * conflicts.sum::<usize>()
    }

    /// A slide changes no order along its own line. It matters only if it takes the tile into or
    /// out of its home line in the other direction.
    #[inline]
    fn change(&self, board: &Grid, slide: Slide) -> isize {
        let steps = self.manhattan.change(board, slide);
        let (from, to) = (board.size().locate(slide.from), board.size().locate(slide.to));
        let (column, row) = self.manhattan.home(slide.tile);
        let line = match ((from.0 == column) != (to.0 == column), (from.1 == row) != (to.1 == row))
        {
            (true, _) => Line::Column(column),
            (_, true) => Line::Row(row),
            _ => return steps,
        };
        let before = |cell| board.tiles()[cell];
        let after = |cell| match cell {
            _ if cell == slide.to.index() => slide.tile,
            _ if cell == slide.from.index() => Tile::BLANK,
            _ => before(cell),
        };
        let (before, after) =
            (self.conflicts(board, line, before), self.conflicts(board, line, after));
        steps + 2 * (after as isize - before as isize)
    }
}
