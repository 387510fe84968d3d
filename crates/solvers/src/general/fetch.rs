//! Fills the cells that a goal names, one by one, each with the nearest tile that will do.
//!
//! It never looks at the other tiles, so its work goes by the cells named and not by the board. It
//! needs room to move, and stops when a goal leaves it none.

use std::collections::VecDeque;

use ahash::AHashSet;
use npuzzle_core::{Cell, Grid, Move, Puzzle, Size, Tile};
use smallvec::SmallVec;

use crate::model::Stop;
use crate::runtime::Limits;

/// Getting out of a corner may use the cells this far from it, and try this many boards.
const CORNER_REACH: usize = 2;
const CORNER_BOARDS: usize = 50_000;

/// Moves that fill as many of the named cells as it can. If that is all, they solve the puzzle.
pub(crate) fn fetch(puzzle: &Puzzle, limits: Limits) -> Result<Vec<Move>, Stop> {
    let size = puzzle.size();
    let mut fetcher = Fetcher {
        board: puzzle.start().clone(),
        filled: vec![false; size.area()],
        moves: Vec::new(),
        from_home: Flood::new(size),
        from_blank: Flood::new(size),
    };
    for home in filling_order(puzzle) {
        limits.check()?;
        if fetcher.fill(home, |tile| puzzle.belongs_on(tile, home)).is_none() {
            return Ok(fetcher.moves);
        }
    }
    if puzzle.wanted(puzzle.goal().blank()).is_some() {
        fetcher.walk(puzzle.goal().blank(), |cell| cell == puzzle.goal().blank());
    }
    Ok(fetcher.moves)
}

/// The cells that want tiles, line by line, from the side of the board that they are nearest to.
fn filling_order(puzzle: &Puzzle) -> Vec<Cell> {
    let size = puzzle.size();
    let wants_tile = |&cell: &Cell| puzzle.wanted(cell).is_some_and(|class| class != Tile::BLANK);
    let mut homes: Vec<Cell> = size.cells().filter(wants_tile).collect();
    let depth = |side: usize, cell: Cell| {
        let (column, row) = size.locate(cell);
        [row, column, size.height() - 1 - row, size.width() - 1 - column][side]
    };
    let side =
        (0..4).min_by_key(|&side| homes.iter().map(|&home| depth(side, home)).sum::<usize>());
    homes.sort_by_key(|&home| depth(side.unwrap_or(0), home));
    homes
}

struct Fetcher {
    board: Grid,
    filled: Vec<bool>,
    moves: Vec<Move>,
    from_home: Flood,
    from_blank: Flood,
}

impl Fetcher {
    fn fill(&mut self, home: Cell, will_do: impl Fn(Tile) -> bool) -> Option<()> {
        let size = self.board.size();
        let is_open = |cell: Cell| !self.filled[cell.index()];
        let mut at = self.from_home.find(home, is_open, |cell| will_do(self.board.tile(cell)))?;
        while at != home {
            // The blank goes to whichever cell on the tile's way is nearer, and they trade places.
            let ahead: SmallVec<[Cell; 4]> =
                self.from_home.nearer(at).map(|(_, cell)| cell).collect();
            at = match self.walk(at, |cell| ahead.contains(&cell)) {
                Some(blank) => {
                    self.play([neighbours(size, blank).find(|&(_, cell)| cell == at)?.0]);
                    blank
                }
                None => {
                    self.walk(at, |cell| size.distance(cell, at) == 1)?;
                    self.play(self.out_of_corner(at, ahead[0])?);
                    ahead[0]
                }
            };
        }
        self.filled[home.index()] = true;
        Some(())
    }

    /// Takes the blank to the nearest cell that `is_end`, round the filled cells and one more.
    fn walk(&mut self, avoided: Cell, is_end: impl Fn(Cell) -> bool) -> Option<Cell> {
        let is_open = |cell: Cell| is_end(cell) || cell != avoided;
        let is_open = |cell: Cell| !self.filled[cell.index()] && is_open(cell);
        let end = self.from_blank.find(self.board.blank(), is_open, &is_end)?;
        let (mut way, mut at) = (Vec::new(), end);
        while let Some((back, cell)) = self.from_blank.nearer(at).next() {
            way.push(back.opposite());
            at = cell;
        }
        self.play(way.into_iter().rev());
        Some(end)
    }

    /// The blank cannot get in front of a tile, as at the end of a row. This finds, breadth first,
    /// moves that take the tile on, and put back the filled cells beside it that they disturb.
    fn out_of_corner(&self, from: Cell, to: Cell) -> Option<Vec<Move>> {
        let size = self.board.size();
        let lent: Vec<Cell> =
            neighbours(size, to).map(|(_, c)| c).filter(|c| self.filled[c.index()]).collect();
        let may_enter = |cell: Cell| {
            let (a, b) = (size.locate(cell), size.locate(to));
            a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= CORNER_REACH
                && (!self.filled[cell.index()] || lent.contains(&cell))
        };
        // A board here is where the blank, the tile and the lent cells' tiles are.
        let start = [&[self.board.blank(), from][..], &lent].concat();
        let (mut seen, mut frontier) = (AHashSet::new(), VecDeque::from([(start, Vec::new())]));
        while let Some((cells, moves)) = frontier.pop_front().filter(|_| seen.len() < CORNER_BOARDS)
        {
            if cells[1] == to && cells[2..] == lent {
                return Some(moves);
            }
            for (direction, next) in neighbours(size, cells[0]).filter(|&(_, cell)| may_enter(cell))
            {
                let mut after: Vec<Cell> =
                    cells.iter().map(|&c| if c == next { cells[0] } else { c }).collect();
                after[0] = next;
                if seen.insert(after.clone()) {
                    frontier.push_back((after, [&moves[..], &[direction]].concat()));
                }
            }
        }
        None
    }

    fn play(&mut self, moves: impl IntoIterator<Item = Move>) {
        for direction in moves {
            self.board.slide(direction);
            self.moves.push(direction);
        }
    }
}

fn neighbours(size: Size, cell: Cell) -> impl Iterator<Item = (Move, Cell)> {
    Move::ALL
        .into_iter()
        .filter_map(move |direction| Some((direction, size.neighbour(cell, direction)?)))
}

/// Breadth-first search over the cells. It costs by the cells that it reaches.
struct Flood {
    size: Size,
    steps: Vec<Option<u16>>,
    reached: Vec<Cell>,
}

impl Flood {
    fn new(size: Size) -> Flood {
        Flood { size, steps: vec![None; size.area()], reached: Vec::new() }
    }

    /// The nearest cell that `is_end`, by way of open cells.
    fn find(
        &mut self,
        from: Cell,
        is_open: impl Fn(Cell) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        self.reached.drain(..).for_each(|cell| self.steps[cell.index()] = None);
        self.steps[from.index()] = Some(0);
        self.reached.push(from);
        let mut done = 0;
        while !is_end(*self.reached.get(done)?) {
            let cell = self.reached[done];
            for (_, next) in neighbours(self.size, cell).filter(|&(_, next)| is_open(next)) {
                if self.steps[next.index()].is_none() {
                    self.steps[next.index()] = self.steps[cell.index()].map(|steps| steps + 1);
                    self.reached.push(next);
                }
            }
            done += 1;
        }
        Some(self.reached[done])
    }

    /// The neighbours of a reached cell that are a step nearer to where the search began.
    fn nearer(&self, cell: Cell) -> impl Iterator<Item = (Move, Cell)> {
        let steps = |cell: Cell| self.steps[cell.index()];
        neighbours(self.size, cell)
            .filter(move |&(_, next)| steps(next).map(|s| s + 1) == steps(cell))
    }
}
