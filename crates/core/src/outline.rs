//! Which cells touch, on a board with walls or fixed tiles.

use crate::{Cell, Move, Size};

/// The open cells of a board: those that are neither walls nor under fixed tiles.
///
/// ```
/// # use npuzzle_core::{Puzzle, ReadOptions};
/// let mut options = ReadOptions::default();
/// options.wall = Some("#".into());
/// let (puzzle, _) = Puzzle::from_value(&"1 2 3/4 # 5/6 7 _".into(), &options)?;
/// let outline = puzzle.outline().unwrap();
/// assert_eq!(outline.area(), 8);
/// assert!(outline.rooms(puzzle.goal().blank())[0].is_ring());
/// # Ok::<(), npuzzle_core::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    size: Size,
    /// A bit for each cell.
    open: u64,
}

/// A part of an outline that no one cell can cut in two; graph theory calls it a *block*.
///
/// With the blank on its goal cell, every tile is in the same room as it always was. To leave, a
/// tile would have to pass the door, and the blank could then not get back round it. Each cell of a
/// corridor that is the only way to somewhere is a room of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// The cell by which the blank comes in from its goal cell. Its tile is another room's.
    pub door: Cell,
    /// The room's cells, with the door.
    pub outline: Outline,
}

fn bit(cell: Cell) -> u64 {
    1 << cell.index()
}

impl Outline {
    /// The most cells, walls included, of a board with walls, fixed tiles or costs.
    pub const MAX_CELLS: usize = 64;

    pub(crate) fn new(size: Size, open: impl Iterator<Item = Cell>) -> Outline {
        Outline { size, open: open.map(bit).sum() }
    }

    /// The number of open cells.
    pub fn area(self) -> usize {
        self.open.count_ones() as usize
    }

    /// Whether a cell is open.
    pub fn contains(self, cell: Cell) -> bool {
        self.open & bit(cell) != 0
    }

    /// The open cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(move |&cell| self.contains(cell))
    }

    /// The cell one step away, if it is open.
    pub fn neighbour(self, cell: Cell, direction: Move) -> Option<Cell> {
        self.size.neighbour(cell, direction).filter(|&next| self.contains(next))
    }

    fn steps(self, cell: Cell) -> impl Iterator<Item = (Move, Cell)> {
        Move::ALL.into_iter().filter_map(move |way| Some((way, self.neighbour(cell, way)?)))
    }

    /// By cell: the steps to it from one cell, round any walls, if it can be reached at all.
    pub fn distances(self, from: Cell) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.size.area()];
        let mut queue = std::collections::VecDeque::from([(from, 0)]);
        while let Some((cell, steps)) = queue.pop_front() {
            if distances[cell.index()].is_none() {
                distances[cell.index()] = Some(steps);
                queue.extend(self.steps(cell).map(|(_, next)| (next, steps + 1)));
            }
        }
        distances
    }

    /// A shortest walk between two cells. Two walks to one cell never part once they have met.
    pub fn walk(self, mut from: Cell, to: Cell) -> Option<Vec<Move>> {
        let (distances, mut moves) = (self.distances(to), Vec::new());
        for left in (0..distances[from.index()]?).rev() {
            let step = self.steps(from).find(|(_, next)| distances[next.index()] == Some(left))?;
            moves.push(step.0);
            from = step.1;
        }
        Some(moves)
    }

    /// The part that can be reached from a cell. It is empty if that cell is not open.
    pub fn reached_from(self, cell: Cell) -> Outline {
        let width = self.size.width();
        let left_edge: u64 = (0..self.size.height()).map(|row| 1 << (row * width)).sum();
        let (mut reached, mut before) = (bit(cell) & self.open, 0);
        while reached != before {
            before = reached;
            let sideways = (before << 1 & !left_edge) | (before & !left_edge) >> 1;
            reached |= (sideways | before << width | before >> width) & self.open;
        }
        self.part(reached)
    }

    fn part(self, open: u64) -> Outline {
        Outline { open, ..self }
    }

    /// The rooms that a blank can reach from its goal cell. Every such cell but that one belongs to
    /// just one of them.
    pub fn rooms(self, home: Cell) -> Vec<Room> {
        let reached = self.reached_from(home);
        // The cells to which every walk from home goes through a given one.
        let beyond = |cell: Cell| {
            let others = self.part(reached.open & !bit(cell));
            others.open & !others.reached_from(home).open
        };
        let (beyond, mut rooms) = (Vec::from_iter(self.size.cells().map(beyond)), Vec::new());
        for door in reached.cells() {
            let mut rest = self.part(beyond[door.index()]);
            while let Some(first) = rest.cells().next() {
                let wing = rest.reached_from(first);
                let farther = wing.cells().fold(0, |all, cell| all | beyond[cell.index()]);
                rooms.push(Room { door, outline: self.part(wing.open & !farther | bit(door)) });
                rest.open &= !wing.open;
            }
        }
        rooms
    }
}

impl Room {
    /// Whether it is one loop of cells, in which no tile can pass another.
    pub fn is_ring(self) -> bool {
        self.outline.cells().all(|cell| self.outline.steps(cell).count() == 2)
    }

    /// Its cells but for the door. Those of a ring come in their order round it.
    pub fn cells(self) -> Vec<Cell> {
        let inside = self.outline.part(self.outline.open & !bit(self.door));
        let mut cells = Vec::from_iter(inside.cells());
        if let Some((_, first)) = self.outline.steps(self.door).next().filter(|_| self.is_ring()) {
            let distances = inside.distances(first);
            cells.sort_by_key(|cell| distances[cell.index()]);
        }
        cells
    }
}
