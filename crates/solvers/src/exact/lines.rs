//! A board of up to 5x5 as its rows and columns, so that linear conflict takes two look-ups a move.
//!
//! Only the tiles that are in their home line can conflict. So a line is written as three bits for
//! each cell: the place in this line where the cell's tile belongs, from 1, or else 0. One small
//! table then gives the conflicts of any line, on any board and for any goal.

use std::array;
use std::sync::LazyLock;

use npuzzle_core::{Cell, Grid, Move, Size};

use crate::heuristic::out_of_order;
use crate::model::{HeuristicKind, MoveOrder};

pub(crate) const LONGEST_LINE: usize = 5;
/// A [`Step`] is one byte.
const STEPS: usize = 256;

/// The number of tiles that must step out of each line.
fn conflicts<const CODES: usize>() -> Box<[u8; CODES]> {
    let places = |line: usize| (0..LONGEST_LINE).map(move |cell| line >> (3 * cell) & 7);
    Box::new(array::from_fn(|line| out_of_order(places(line).filter(|&place| place > 0)) as u8))
}

/// A table for lines of four takes an eighth of the time to make.
static SHORT_LINES: LazyLock<Box<[u8; 1 << 12]>> = LazyLock::new(conflicts);
static LONG_LINES: LazyLock<Box<[u8; 1 << 15]>> = LazyLock::new(conflicts);

/// A board with room for `CELLS` cells, and for `LINES` rows and columns. Both are powers of two, so
/// that a mask proves each index to be in range.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Lines<const CELLS: usize, const LINES: usize> {
    tiles: [u8; CELLS],
    lines: [u16; LINES],
}

impl<const CELLS: usize, const LINES: usize> Lines<CELLS, LINES> {
    const EMPTY: Self = Lines { tiles: [0; CELLS], lines: [0; LINES] };

    /// Adds the tiles of another board or, if they are here already, takes them away.
    #[inline(always)]
    fn toggle(self, other: &Self) -> Self {
        Lines {
            tiles: array::from_fn(|cell| self.tiles[cell] ^ other.tiles[cell]),
            lines: array::from_fn(|line| self.lines[line] ^ other.lines[line]),
        }
    }
}

/// A move from a certain cell: four times the cell that the blank goes to, plus the direction.
pub(super) type Step = u8;

pub(super) fn direction(step: Step) -> Move {
    Move::ALL[usize::from(step % 4)]
}

/// Up to four steps, in the order in which they are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps {
    pub steps: [u16; 4],
    pub count: u8,
}

/// What one step of one tile does to the estimate. The tile keeps its order in the line that it
/// moves along, so only its home line in the other direction can gain or lose a conflict.
#[derive(Clone, Copy, Default)]
struct Change {
    line: u8,
    /// 1 if the tile moves away from home, and otherwise 0.
    is_away: u8,
    /// The bits of that line that change. There are none unless the tile enters or leaves it.
    bits: u16,
}

/// All that a search needs to know of one size and goal.
pub(super) struct Rules<const CELLS: usize, const LINES: usize> {
    conflicts: &'static [u8],
    /// By cell and tile: the board that has that tile there, and no other.
    alone: [[Lines<CELLS, LINES>; CELLS]; CELLS],
    /// By step and tile.
    changes: [[[Change; CELLS]; 4]; CELLS],
    /// By step: the cell that the blank leaves, and the steps that may follow.
    origins: [u8; STEPS],
    pub onward: [Steps; STEPS],
}

impl<const CELLS: usize, const LINES: usize> Rules<CELLS, LINES> {
    const CODES: usize = if CELLS <= 16 { 1 << 12 } else { 1 << 15 };

    /// For Manhattan distance the lines stay empty, and so have no conflicts.
    pub fn new(goal: &Grid, heuristic: HeuristicKind, order: MoveOrder) -> Box<Self> {
        let mut rules = Box::new(Rules {
            conflicts: if CELLS <= 16 { &SHORT_LINES[..] } else { &LONG_LINES[..] },
            alone: [[Lines::EMPTY; CELLS]; CELLS],
            changes: [[[Change::default(); CELLS]; 4]; CELLS],
            origins: [0; STEPS],
            onward: [Steps::default(); STEPS],
        });
        let (size, has_conflicts) = (goal.size(), heuristic == HeuristicKind::LinearConflict);
        let homes = size.cells().filter(|&home| home != goal.blank());
        let tiles = Vec::from_iter(homes.map(|home| (goal.tile(home).index(), size.locate(home))));
        // The rows come first, and then the columns.
        let column = |x: usize| LINES / 2 + x;
        for (cell, alone) in size.cells().zip(&mut rules.alone) {
            let (x, y) = size.locate(cell);
            for &(tile, (home_x, home_y)) in &tiles {
                let Lines { tiles, lines } = &mut alone[tile];
                tiles[cell.index()] = tile as u8;
                let code = |is_home: bool, home: usize, place: usize| {
                    if has_conflicts && is_home { (home as u16 + 1) << (3 * place) } else { 0 }
                };
                (lines[y], lines[column(x)]) =
                    (code(y == home_y, home_x, x), code(x == home_x, home_y, y));
            }
        }
        for (to, direction) in size.cells().flat_map(|cell| Move::ALL.map(|m| (cell, m))) {
            let Some(from) = size.neighbour(to, direction) else { continue };
            let step = 4 * from.index() + direction as usize;
            rules.origins[step] = to.index() as u8;
            rules.onward[step] = steps(size, from, order, Some(direction.opposite()));
            let (before, after) = (size.locate(from), size.locate(to));
            for &(tile, home) in &tiles {
                let line = if before.0 == after.0 { home.1 } else { column(home.0) };
                let distance = |(x, y): (usize, usize)| x.abs_diff(home.0) + y.abs_diff(home.1);
                let code = |cell: Cell| rules.alone[cell.index()][tile].lines[line];
                rules.changes[from.index()][direction as usize][tile] = Change {
                    line: line as u8,
                    is_away: u8::from(distance(after) > distance(before)),
                    bits: code(from) ^ code(to),
                };
            }
        }
        rules
    }

    pub fn board(&self, grid: &Grid) -> Lines<CELLS, LINES> {
        let tiles = self.alone.iter().zip(grid.tiles()).map(|(alone, tile)| &alone[tile.index()]);
        tiles.fold(Lines::EMPTY, Lines::toggle)
    }

    #[inline(always)]
    pub fn after(&self, board: &Lines<CELLS, LINES>, step: Step) -> Lines<CELLS, LINES> {
        let (from, to) = (usize::from(step / 4) % CELLS, self.origins[usize::from(step)]);
        let tile = usize::from(board.tiles[from]) % CELLS;
        board.toggle(&self.alone[from][tile]).toggle(&self.alone[usize::from(to) % CELLS][tile])
    }

    /// 1 if a step raises the estimate by one, and 0 if it lowers it by one.
    #[inline(always)]
    pub fn uphill(&self, board: &Lines<CELLS, LINES>, step: Step) -> u8 {
        let from = usize::from(step / 4) % CELLS;
        let tile = usize::from(board.tiles[from]) % CELLS;
        let change = self.changes[from][usize::from(step % 4)][tile];
        let line = board.lines[usize::from(change.line) % LINES];
        let conflicts = |line: u16| self.conflicts[..Self::CODES][usize::from(line) % Self::CODES];
        change.is_away + conflicts(line ^ change.bits) - conflicts(line)
    }
}

/// The legal steps from a cell, but for one direction.
pub(super) fn steps(size: Size, blank: Cell, order: MoveOrder, except: Option<Move>) -> Steps {
    let mut steps = Steps::default();
    for direction in order.moves().into_iter().filter(|&direction| Some(direction) != except) {
        if let Some(next) = size.neighbour(blank, direction) {
            steps.steps[usize::from(steps.count)] = 4 * next.index() as u16 + direction as u16;
            steps.count += 1;
        }
    }
    steps
}
