//! Boards of up to 25 cells, held as the place of each tile, and the moves between them.

use npuzzle_core::{Cell, Metric, Move, Size};

/// A cell as one byte: its row times 16, plus its column.
pub(super) type Spot = u8;

/// The spot of each tile, the blank first. The rest is [`NOWHERE`].
pub(super) type Places = [Spot; 32];
pub(super) const NOWHERE: Spot = 0xff;

pub(super) fn spot(size: Size, cell: Cell) -> Spot {
    let (column, row) = size.locate(cell);
    (row << 4 | column) as Spot
}

/// The line along which a move goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Row, Axis::Column];

    pub fn of(direction: Move) -> Axis {
        if direction.offset().1 == 0 { Axis::Row } else { Axis::Column }
    }

    pub fn other(self) -> Axis {
        Axis::BOTH[1 - self as usize]
    }
}

/// Whether one move can follow another in a shortest solution. A single move is never undone, and
/// two pushes along one line would be one push or none.
pub(super) fn may_follow(metric: Metric, last: Move, next: Move) -> bool {
    match metric {
        Metric::Multi => Axis::of(last) != Axis::of(next),
        _ => last != next.opposite(),
    }
}

/// The moves of a blank on a board of any size, by direction and then by length. Each is a
/// direction, the number of tiles that slide, and the cell where the blank ends.
pub(crate) fn moves_from(
    size: Size,
    blank: Cell,
    metric: Metric,
) -> impl Iterator<Item = (Move, usize, Cell)> {
    let longest = if metric == Metric::Multi { size.area() } else { 1 };
    Move::ALL.into_iter().flat_map(move |direction| {
        let cells = std::iter::successors(Some(blank), move |&at| size.neighbour(at, direction));
        (1..=longest).zip(cells.skip(1)).map(move |(tiles, end)| (direction, tiles, end))
    })
}

/// A path tile by tile, given each move's direction and the number of tiles that it slides.
pub(super) fn single_moves(path: &[(Move, usize)]) -> Vec<Move> {
    path.iter().flat_map(|&(direction, tiles)| std::iter::repeat_n(direction, tiles)).collect()
}

/// One move from one cell: a single move, or a push.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub direction: Move,
    pub tiles: u8,
    /// The blank's spots before and after.
    pub from: Spot,
    pub to: Spot,
    /// The half of a spot's byte that is the same all along the line.
    line: u8,
    /// What the spot of each tile that slides gains.
    shift: u8,
}

impl Step {
    /// Every move of a size, by the blank's cell, then by direction, then by length.
    pub fn all(size: Size, metric: Metric) -> Vec<Step> {
        let mut steps = Vec::new();
        for cell in size.cells() {
            for (direction, tiles, end) in moves_from(size, cell, metric) {
                let ((right, down), from, to) =
                    (direction.offset(), spot(size, cell), spot(size, end));
                let (line, shift) =
                    (if down == 0 { 0xf0 } else { 0x0f }, -(16 * down + right) as u8);
                steps.push(Step { direction, tiles: tiles as u8, from, to, line, shift });
            }
        }
        steps
    }

    /// The board after the move. Every tile gets the same arithmetic, with no branch, so that the
    /// compiler moves sixteen at a time.
    #[inline(always)]
    pub fn apply(&self, places: &Places) -> Places {
        let Step { from, to, line, shift, .. } = *self;
        let (first, span) = (from.min(to), from.abs_diff(to));
        let mut after = *places;
        for place in &mut after {
            let slides = ((*place ^ from) & line == 0) & (place.wrapping_sub(first) <= span);
            let slid = place.wrapping_add(if slides { shift } else { 0 });
            *place = if *place == from { to } else { slid };
        }
        after
    }
}
