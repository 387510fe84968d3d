//! Fair shuffles.

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::rooms::is_odd;
use crate::{Cell, Goal, GoalMismatch, Grid, Move, Outline, Puzzle, Room, Size};

/// Larger boards without walls are not remembered: the chance that two of them are the same is
/// below 10⁻³⁹.
const REMEMBERED_CELLS: usize = 34;
/// A board is remembered by its rank, which is kept within a `u128` by dividing by this prime.
const PRIME: u128 = (1 << 107) - 1;

/// Uniformly random solvable puzzles: never the goal, and never the same one twice. It ends when
/// every board has been dealt.
///
/// A seed gives the same boards on every platform and in every release.
///
/// ```
/// use npuzzle_core::{Goal, Scrambler};
///
/// let all: Vec<_> = Scrambler::new("2x2".parse()?, &Goal::BlankLast, 7)?.collect();
/// assert_eq!(all.len(), 11);
/// assert!(all.iter().all(|puzzle| puzzle.is_solvable()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Grid,
    /// The open cells, unless all are.
    outline: Option<Outline>,
    /// That outline's rooms.
    rooms: Vec<Room>,
    random: ChaCha8Rng,
    dealt: HashSet<u128>,
}

impl Scrambler {
    /// A dealer of boards of one size that reach `goal`.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Scrambler, GoalMismatch> {
        Ok(Scrambler::like(&Puzzle::from(&goal.grid(size)?), seed))
    }

    /// A dealer of boards that reach a puzzle's [goal board](Puzzle::goal), round any walls and
    /// fixed tiles. They come with plain numbers and rules; [`Puzzle::with_start`] gives them its own.
    pub fn like(puzzle: &Puzzle, seed: u64) -> Scrambler {
        // The key is laid out here, as ChaCha's stream is fixed but a library's seeding is not.
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let (goal, outline) = (puzzle.goal().clone(), puzzle.broken_outline());
        let rooms = outline.map_or_else(Vec::new, |outline| outline.rooms(goal.blank()));
        let (random, dealt) = (ChaCha8Rng::from_seed(key), HashSet::new());
        let mut scrambler = Scrambler { goal, outline, rooms, random, dealt };
        scrambler.is_new(puzzle.goal());
        scrambler
    }

    /// How many boards are still to come, or `u64::MAX` if that is more.
    pub fn remaining(&self) -> u64 {
        let even_orders = |things: usize| (3..=things as u64).try_fold(1, u64::checked_mul);
        let in_room = |room: &Room| match room.outline.area() - 1 {
            tiles if room.is_ring() => Some(tiles as u64),
            tiles => even_orders(tiles),
        };
        let solvable = match self.outline {
            None => even_orders(self.goal.size().area()),
            Some(outline) => {
                let blanks = outline.reached_from(self.goal.blank()).area() as u64;
                self.rooms
                    .iter()
                    .try_fold(blanks, |boards, room| boards.checked_mul(in_room(room)?))
            }
        };
        solvable.map_or(u64::MAX, |all| all - self.dealt.len() as u64)
    }

    /// The most memory that it takes to remember this many boards, so that none is dealt twice.
    pub fn bytes_for(&self, boards: u64) -> u64 {
        // A hash set that is growing holds its old slots and its new ones.
        if self.remembers() { boards.saturating_mul(60) } else { 0 }
    }

    fn remembers(&self) -> bool {
        self.outline.is_some() || self.goal.size().area() <= REMEMBERED_CELLS
    }

    fn is_new(&mut self, grid: &Grid) -> bool {
        let tiles = grid.tiles();
        let add_digit = |rank: u128, at: usize| {
            let smaller = tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
            let rank = if rank < PRIME { rank } else { rank % PRIME };
            rank * (tiles.len() - at) as u128 + smaller as u128
        };
        !self.remembers() || self.dealt.insert((0..tiles.len()).fold(0, add_digit))
    }

    /// Uniform in `0..limit`: draws from the uneven tail of the range are thrown away.
    fn below(&mut self, limit: u32) -> u32 {
        loop {
            let draw = self.random.next_u32();
            if draw < u32::MAX - u32::MAX % limit {
                return draw % limit;
            }
        }
    }

    /// The numbers below `count`, by Fisher and Yates's shuffle.
    fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        for last in (1..count).rev() {
            order.swap(last, self.below(last as u32 + 1) as usize);
        }
        order
    }

    /// Shuffles each room as far as it allows, and then walks the blank to any cell.
    fn shuffle_rooms(&mut self, outline: Outline) -> Option<Puzzle> {
        let (size, home) = (self.goal.size(), self.goal.blank());
        let mut tiles = self.goal.tiles().to_vec();
        for room in self.rooms.clone() {
            let cells = room.cells();
            let mut order = self.order(cells.len());
            if room.is_ring() {
                order = (0..cells.len()).map(|at| (order[0] + at) % cells.len()).collect();
            } else if is_odd(order.iter().copied()) {
                order.swap(0, 1);
            }
            for (cell, from) in cells.iter().zip(order) {
                tiles[cell.index()] = self.goal.tile(cells[from]);
            }
        }
        let mut grid = Grid::from_permutation(size, tiles.iter().map(|tile| tile.number()));
        let reached = outline.reached_from(home);
        let blank = reached.cells().nth(self.below(reached.area() as u32) as usize)?;
        grid.play(&Move::undone(&outline.walk(blank, home)?)).ok()?;
        Puzzle::between(grid, self.goal.clone()).ok()
    }

    /// Exchanging the first two tiles pairs each unsolvable board with one solvable board, so the
    /// result stays uniform.
    fn shuffle(&mut self) -> Option<Puzzle> {
        if let Some(outline) = self.outline {
            return self.shuffle_rooms(outline);
        }
        let size = self.goal.size();
        let numbers = self.order(size.area()).into_iter().map(|number| number as u16);
        let mut grid = Grid::from_permutation(size, numbers);
        if !Puzzle::between(grid.clone(), self.goal.clone()).ok()?.is_solvable() {
            let first = if grid.blank().index() < 2 { 2 } else { 0 };
            grid.exchange(Cell::new(first), Cell::new(first + 1));
        }
        Puzzle::between(grid, self.goal.clone()).ok()
    }
}

impl Iterator for Scrambler {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        while self.remaining() > 0 {
            let puzzle = self.shuffle()?;
            if *puzzle.start() != self.goal && self.is_new(puzzle.start()) {
                return Some(puzzle);
            }
        }
        None
    }
}
