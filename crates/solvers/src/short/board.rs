//! A large board as it is being solved: the moves so far, and the part that is still open.

use std::ops::Range;

use npuzzle_core::{Cell, Move, Puzzle, Size};

/// A cell as `row * STRIDE + column`, counted from 1 so that a wall runs all around.
pub(super) type Spot = usize;
const STRIDE: usize = 128;

/// More than any spot. It is a power of two, so `% SPOTS` is a mask that saves a bounds check.
pub(super) const SPOTS: usize = STRIDE * STRIDE;

/// The moves that are looked through, over all misplaced tiles, for places to insert others.
const SCANNED_MOVES: usize = 30_000_000;

/// A value for every spot.
pub(super) type BySpot<T> = Box<[T; SPOTS]>;

pub(super) fn by_spot<T: Copy + std::fmt::Debug>(value: T) -> BySpot<T> {
    vec![value; SPOTS].try_into().expect("the lengths agree")
}

pub(super) fn spot(column: usize, row: usize) -> Spot {
    row * STRIDE + column
}

pub(super) fn spot_of(size: Size, cell: Cell) -> Spot {
    spot(size.locate(cell).0 + 1, size.locate(cell).1 + 1)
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

    pub fn contains(&self, spot: Spot) -> bool {
        self.columns.contains(&locate(spot).0) && self.rows.contains(&locate(spot).1)
    }

    pub fn covers(&self, other: &Rectangle) -> bool {
        let covers = |own: &Range<usize>, other: &Range<usize>| {
            own.start <= other.start && other.end <= own.end
        };
        covers(&self.columns, &other.columns) && covers(&self.rows, &other.rows)
    }

    /// The part of this that is nearest to being centred on a spot, and at most of this size.
    pub fn around(&self, spot: Spot, width: usize, height: usize) -> Rectangle {
        let along = |side: &Range<usize>, centre: usize, length: usize| {
            let length = length.min(side.len());
            let start = centre.saturating_sub(length / 2).clamp(side.start, side.end - length);
            start..start + length
        };
        let (column, row) = locate(spot);
        Rectangle {
            columns: along(&self.columns, column, width),
            rows: along(&self.rows, row, height),
        }
    }

    /// This, with so many more lines on each side.
    pub fn grown(&self, lines: usize) -> Rectangle {
        let grown = |side: &Range<usize>| side.start - lines..side.end + lines;
        Rectangle { columns: grown(&self.columns), rows: grown(&self.rows) }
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
    /// All the cells, open or not.
    pub whole: Rectangle,
    pub moves: Vec<Move>,
}

impl WorkingBoard {
    pub fn new(puzzle: &Puzzle) -> WorkingBoard {
        let (size, goal_cells) = (puzzle.size(), puzzle.goal().places());
        let spot_of = |cell| spot_of(size, cell);
        let spots = (size.height() + 2) * STRIDE;
        let mut board = WorkingBoard {
            homes: vec![0; spots],
            places: vec![0; spots],
            locked: vec![true; spots],
            blank: spot_of(puzzle.start().blank()),
            blank_home: spot_of(puzzle.goal().blank()),
            open: Rectangle { columns: 1..size.width() + 1, rows: 1..size.height() + 1 },
            whole: Rectangle { columns: 1..size.width() + 1, rows: 1..size.height() + 1 },
            moves: Vec::new(),
        };
        for cell in size.cells() {
            board.put(spot_of(goal_cells[puzzle.start().tile(cell).index()]), spot_of(cell));
            board.locked[spot_of(cell)] = false;
        }
        board
    }

    /// A board of the same size, with the blank at home on `blank`. Only these tiles are
    /// misplaced, each given by its home and its place.
    pub fn with_only(
        &self,
        blank: Spot,
        tiles: impl Iterator<Item = (Spot, Spot)>,
    ) -> WorkingBoard {
        let mut board = WorkingBoard {
            homes: self.homes.clone(),
            places: self.places.clone(),
            locked: self.locked.clone(),
            blank,
            blank_home: blank,
            open: self.whole.clone(),
            whole: self.whole.clone(),
            moves: Vec::new(),
        };
        for spot in self.whole.spots() {
            board.put(spot, spot);
            board.locked[spot] = false;
        }
        tiles.for_each(|(home, place)| board.put(home, place));
        board
    }

    /// Puts the tile with this home on a spot.
    pub fn put(&mut self, home: Spot, place: Spot) {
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
        self.record(direction);
    }

    /// Cuts the open part down to the disorder. Gives the moves by which the blank came there, which
    /// the caller must end by undoing.
    pub fn narrow_to_disorder(&mut self) -> Vec<Move> {
        let approach = self.approach_misplaced_tiles();
        self.close_finished_lines();
        approach
    }

    /// If the blank is home, takes it near to the nearest misplaced tile, and gives those moves.
    ///
    /// The same moves are made on the goal. So the tiles that the blank passes still count as home.
    fn approach_misplaced_tiles(&mut self) -> Vec<Move> {
        let nearest = self.misplaced().min_by_key(|&spot| distance(spot, self.blank));
        let Some(target) = nearest.filter(|_| self.blank == self.blank_home) else {
            return Vec::new();
        };
        self.lead_blank(target, 2);
        let mut spot = self.blank_home;
        for direction in self.moves.clone() {
            self.put(spot, spot);
            spot = step(spot, direction);
        }
        self.put(spot, spot);
        self.blank_home = spot;
        self.moves.clone()
    }

    /// Adds a move to the list without making it.
    #[inline]
    pub fn record(&mut self, direction: Move) {
        direction.append_to(&mut self.moves);
    }

    /// Takes the blank straight towards a spot, until it is `within` so many steps or is blocked.
    /// Of two ways on, it takes one that helps a tile home.
    pub fn lead_blank(&mut self, target: Spot, within: usize) {
        while distance(self.blank, target) > within {
            let nearer = |&m: &Move| {
                let next = step(self.blank, m);
                !self.locked[next] && distance(next, target) < distance(self.blank, target)
            };
            let helps = |&m: &Move| {
                let (next, home) = (step(self.blank, m), self.home(step(self.blank, m)));
                distance(self.blank, home) < distance(next, home)
            };
            let Some(direction) = Move::ALL.into_iter().filter(nearer).max_by_key(helps) else {
                return;
            };
            self.slide(direction);
        }
    }

    /// How many of the last moves are worth looking through for the best time to mend a tile.
    pub fn reach(&self) -> usize {
        SCANNED_MOVES / self.misplaced().count().max(1)
    }

    /// Inserts moves after the first `time`. They must bring the blank back to where it then was.
    pub fn insert(&mut self, time: usize, moves: &[Move]) {
        let later = &self.moves[time..];
        let detour = [&Move::undone(later), moves, later].concat();
        detour.into_iter().for_each(|direction| self.slide(direction));
    }

    /// The same, for moves whose one effect on the board as it now stands is to take the tile on
    /// each of three spots to the next. It replays nothing, which saves 4% on the largest boards.
    pub fn insert_cycle(&mut self, time: usize, moves: &[Move], [a, b, c]: [Spot; 3]) {
        let later = self.moves.split_off(time);
        moves.iter().chain(&later).for_each(|&direction| self.record(direction));
        for (home, place) in [(self.home(a), b), (self.home(b), c), (self.home(c), a)] {
            self.put(home, place);
        }
    }

    /// The spots whose tiles are not home.
    pub fn misplaced(&self) -> impl Iterator<Item = Spot> {
        self.open.spots().filter(|&spot| spot != self.blank && self.home(spot) != spot)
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

    /// Closes the outer lines that are finished, but for two on each side to move about in.
    fn close_finished_lines(&mut self) {
        let needed: Vec<Spot> = self.misplaced().chain([self.blank, self.blank_home]).collect();
        for side in Move::ALL {
            let outermost = |spot: &Spot| {
                let ((column, row), (right, down)) = (locate(*spot), side.offset());
                column as isize * right + row as isize * down
            };
            let Some(limit) = needed.iter().map(outermost).max() else { return };
            while self.open.split(side).0.spots().all(|spot| outermost(&spot) > limit + 2) {
                self.close(side);
            }
        }
    }
}
