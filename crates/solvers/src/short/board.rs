//! A large board as it is being solved: the moves so far, and the part that is still open.

use std::ops::Range;

use npuzzle_core::{Cell, Move, Puzzle};

/// A cell as `row * STRIDE + column`, counted from 1 so that a wall runs all around.
pub(super) type Spot = usize;
const STRIDE: usize = 128;

pub(super) fn spot(column: usize, row: usize) -> Spot {
    row * STRIDE + column
}

pub(super) fn locate(spot: Spot) -> (usize, usize) {
    (spot % STRIDE, spot / STRIDE)
}

#[inline]
pub(super) fn step(spot: Spot, direction: Move) -> Spot {
    spot.wrapping_add_signed([STRIDE as isize, -1, 1, -(STRIDE as isize)][direction as usize])
}

#[inline]
pub(super) fn distance(a: Spot, b: Spot) -> usize {
    (a % STRIDE).abs_diff(b % STRIDE) + (a / STRIDE).abs_diff(b / STRIDE)
}

#[derive(Clone)]
pub(super) struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Rectangle {
    pub fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |row| columns.clone().map(move |column| spot(column, row)))
    }

    /// The outer line on one side, and the rest.
    pub fn split(&self, side: Move) -> (Rectangle, Rectangle) {
        let (mut line, mut rest) = (self.clone(), self.clone());
        match side {
            Move::Up => {
                (line.rows.end, rest.rows.start) = (self.rows.start + 1, self.rows.start + 1)
            }
            Move::Down => (line.rows.start, rest.rows.end) = (self.rows.end - 1, self.rows.end - 1),
            Move::Left => {
                rest.columns.start += 1;
                line.columns.end = rest.columns.start;
            }
            Move::Right => {
                rest.columns.end -= 1;
                line.columns.start = rest.columns.end;
            }
        }
        (line, rest)
    }
}

/// A tile is known by its home, so every goal looks alike.
#[derive(Clone)]
pub(super) struct WorkingBoard {
    /// By spot: the home of the tile that is on it.
    homes: Vec<u16>,
    /// By home: the spot that its tile is on.
    places: Vec<u16>,
    /// By spot: the blank may not go there.
    pub locked: Vec<bool>,
    pub blank: Spot,
    pub blank_home: Spot,
    /// Everything outside this is home. It is at least 2x2, and holds the blank's home.
    pub open: Rectangle,
    pub moves: Vec<Move>,
}

impl WorkingBoard {
    pub fn new(puzzle: &Puzzle) -> WorkingBoard {
        let (size, goal_cells) = (puzzle.size(), puzzle.goal().places());
        let spot_of = |cell: Cell| spot(size.locate(cell).0 + 1, size.locate(cell).1 + 1);
        let spots = (size.height() + 2) * STRIDE;
        let mut field = WorkingBoard {
            homes: vec![0; spots],
            places: vec![0; spots],
            locked: vec![true; spots],
            blank: spot_of(puzzle.start().blank()),
            blank_home: spot_of(puzzle.goal().blank()),
            open: Rectangle { columns: 1..size.width() + 1, rows: 1..size.height() + 1 },
            moves: Vec::new(),
        };
        for cell in size.cells() {
            field.put(spot_of(goal_cells[puzzle.start().tile(cell).index()]), spot_of(cell));
            field.locked[spot_of(cell)] = false;
        }
        field
    }

    fn put(&mut self, home: Spot, place: Spot) {
        (self.homes[place], self.places[home]) = (home as u16, place as u16);
    }

    #[inline]
    pub fn home(&self, place: Spot) -> Spot {
        self.homes[place].into()
    }

    #[inline]
    pub fn place(&self, home: Spot) -> Spot {
        self.places[home].into()
    }

    /// Makes a move. One that undoes the last is not recorded; the last is forgotten instead.
    #[inline]
    pub fn slide(&mut self, direction: Move) {
        let next = step(self.blank, direction);
        self.put(self.home(next), self.blank);
        self.put(self.blank_home, next);
        self.blank = next;
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// The Manhattan distance of the whole board.
    pub fn distance(&self) -> usize {
        let tiles = self.open.spots().filter(|&spot| spot != self.blank);
        tiles.map(|spot| distance(spot, self.home(spot))).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.distance() == 0
    }

    /// Whether the open part can do without its outer line on one side.
    pub fn can_close(&self, side: Move) -> bool {
        let (_, rest) = self.open.split(side);
        let (column, row) = locate(self.blank_home);
        rest.columns.len().min(rest.rows.len()) >= 2
            && rest.columns.contains(&column)
            && rest.rows.contains(&row)
    }

    /// Takes a finished line out of the open part.
    pub fn close(&mut self, side: Move) {
        let (line, rest) = self.open.split(side);
        line.spots().for_each(|spot| self.locked[spot] = true);
        self.open = rest;
    }

    pub fn close_finished_lines(&mut self) {
        let finished = |field: &WorkingBoard, side: Move| {
            field.can_close(side) && field.open.split(side).0.spots().all(|s| field.home(s) == s)
        };
        while let Some(side) = Move::ALL.into_iter().find(|&side| finished(self, side)) {
            self.close(side);
        }
    }
}
