//! Fair shuffles.

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::{Cell, Goal, GoalMismatch, Grid, Puzzle, Size};

/// Up to this area a board's rank fits a `u128`. Larger boards are not remembered: the chance that
/// two of them are the same is below 10⁻³⁹.
const REMEMBERED_CELLS: usize = 34;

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
    random: ChaCha8Rng,
    dealt: HashSet<u128>,
}

impl Scrambler {
    /// A dealer of boards of one size that reach `goal`.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Scrambler, GoalMismatch> {
        // The key is laid out here, as ChaCha's stream is fixed but a library's seeding is not.
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let (goal, random) = (goal.grid(size)?, ChaCha8Rng::from_seed(key));
        let mut scrambler = Scrambler { goal: goal.clone(), random, dealt: HashSet::new() };
        scrambler.is_new(&goal);
        Ok(scrambler)
    }

    /// How many boards are still to come, or `u64::MAX` if that is more.
    pub fn remaining(&self) -> u64 {
        let solvable = (3..=self.goal.size().area() as u64).try_fold(1, u64::checked_mul);
        solvable.map_or(u64::MAX, |all| all - self.dealt.len() as u64)
    }

    /// The most memory that it takes to remember this many boards, so that none is dealt twice.
    pub fn bytes_for(&self, boards: u64) -> u64 {
        // A hash set that is growing holds its old slots and its new ones.
        if self.goal.size().area() > REMEMBERED_CELLS { 0 } else { boards.saturating_mul(60) }
    }

    fn is_new(&mut self, grid: &Grid) -> bool {
        let tiles = grid.tiles();
        let add_digit = |rank: u128, at: usize| {
            let smaller = tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
            rank * (tiles.len() - at) as u128 + smaller as u128
        };
        tiles.len() > REMEMBERED_CELLS || self.dealt.insert((0..tiles.len()).fold(0, add_digit))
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

    /// Fisher and Yates's shuffle. Exchanging the first two tiles pairs each unsolvable board with
    /// one solvable board, so the result stays uniform.
    fn shuffle(&mut self) -> Option<Puzzle> {
        let size = self.goal.size();
        let mut numbers: Vec<u16> = (0..size.area() as u16).collect();
        for last in (1..numbers.len()).rev() {
            numbers.swap(last, self.below(last as u32 + 1) as usize);
        }
        let mut grid = Grid::from_permutation(size, numbers.into_iter());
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
