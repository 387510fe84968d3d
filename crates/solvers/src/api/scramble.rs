//! Deals boards whose shortest solution has a set length.
//!
//! Small boards and short distances have few enough boards to list them all, and those are dealt
//! uniformly. Otherwise each board is proven on its own: by a walk on which the lower bound rises
//! at every move, or by solving a farther board and playing the start of its shortest solution.

use ahash::AHashSet;
use npuzzle_core::{Goal, GoalMismatch, Grid, Move, Puzzle, Scrambler, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use smallvec::SmallVec;

use super::Solver;
use crate::exact::layers::Layers;
use crate::exact::state::{State, with_state};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{MAX_EXACT_CELLS, MAX_FULL_TABLE_CELLS, Stop};
use crate::runtime::{Budget, Reservation};
use crate::strategy::Job;

/// Above ten cells, a list of boards grows to no more than about this many cells in all.
const LISTED_CELLS: usize = 4_000_000;
/// Tries in a row that give nothing new before the search gives up.
const PATIENCE: usize = 300;
/// The most moves that any board needs (OEIS A151944), where that is known and not found by
/// listing: narrow side, long side, moves.
const HARDEST: [(usize, usize, usize); 6] =
    [(2, 6, 80), (2, 7, 108), (2, 8, 140), (3, 4, 53), (3, 5, 84), (4, 4, 80)];

/// Why no board was dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// The goal is of another size.
    #[error(transparent)]
    Goal(#[from] GoalMismatch),
    /// No board is that far from the goal; this is the most.
    #[error("no board of this size needs more than {0} moves")]
    TooFar(usize),
    /// More may exist, but only this many were found, and dealt.
    #[error("only {0} could be found and proven")]
    NotFound(usize),
    /// A limit ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Different boards that each need exactly so many moves, from [`Solver::scramble_at`].
///
/// It ends when there are no more, or after an error.
pub struct Dealer<'a> {
    solver: &'a Solver,
    goal: Grid,
    distance: usize,
    random: ChaCha8Rng,
    /// The boards still to be dealt, if all could be listed.
    listed: Option<List>,
    /// Otherwise, those that have been dealt.
    dealt: AHashSet<Grid>,
    has_failed: bool,
}

struct List {
    boards: Vec<Grid>,
    _memory: Reservation,
}

impl Solver {
    /// A dealer of boards that are each proven to need exactly `distance` moves. A seed gives the
    /// same boards within a release, unless memory is short. The time limit is for each board.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let (solver, seed) = (Solver::default(), 7);
    /// for puzzle in solver.scramble_at(20, "4x4".parse()?, &Goal::BlankLast, seed)?.take(3) {
    ///     assert_eq!(solve(&puzzle?).length(), Some(20));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scramble_at(
        &self,
        distance: usize,
        size: Size,
        goal: &Goal,
        seed: u64,
    ) -> Result<Dealer<'_>, DistanceError> {
        let goal = goal.grid(size)?;
        let sides = (size.width().min(size.height()), size.width().max(size.height()));
        let hardest = HARDEST.iter().find(|known| (known.0, known.1) == sides);
        let (column, row) = size.locate(goal.blank());
        let in_corner = column % (size.width() - 1) == 0 && row % (size.height() - 1) == 0;
        if let Some(&(.., most)) = hardest.filter(|known| in_corner && distance > known.2) {
            return Err(DistanceError::TooFar(most));
        }
        let budget = &mut Budget::new(self.limits());
        let listed = match with_state!(size, S => list::<S>(&goal, distance, budget)) {
            Err(DistanceError::Stopped(Stop::Memory)) => None,
            listed => listed?,
        };
        let (random, dealt) = (ChaCha8Rng::seed_from_u64(seed), AHashSet::new());
        Ok(Dealer { solver: self, goal, distance, random, listed, dealt, has_failed: false })
    }
}

impl std::fmt::Debug for Dealer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dealer").field("distance", &self.distance).finish_non_exhaustive()
    }
}

impl Iterator for Dealer<'_> {
    type Item = Result<Puzzle, DistanceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = match &mut self.listed {
            Some(List { boards, .. }) if boards.is_empty() => return None,
            Some(List { boards, .. }) => {
                Ok(boards.swap_remove(below(boards.len(), &mut self.random)))
            }
            None if self.has_failed => return None,
            None => self.find(),
        };
        self.has_failed = board.is_err();
        Some(board.and_then(|board| Ok(Puzzle::between(board, self.goal.clone())?)))
    }
}

impl Dealer<'_> {
    /// How many boards are still to come, if they were few enough to count.
    pub fn remaining(&self) -> Option<usize> {
        self.listed.as_ref().map(|list| list.boards.len())
    }

    fn find(&mut self) -> Result<Grid, DistanceError> {
        let limits = self.solver.limits();
        for failures in 0..=PATIENCE {
            let budget = &mut Budget::new(limits);
            let board = match self.goal.size().area() > MAX_EXACT_CELLS {
                true => climb(&self.goal, self.distance, &mut self.random, budget)?,
                false => self.descend(failures, budget)?,
            };
            if let Some(board) = board.filter(|board| self.dealt.insert(board.clone())) {
                return Ok(board);
            }
        }
        Err(DistanceError::NotFound(self.dealt.len()))
    }

    /// Every board along a shortest solution is at a known distance. The more tries have failed,
    /// the more boards are drawn, to solve the one that looks farthest.
    fn descend(
        &mut self,
        failures: usize,
        budget: &mut Budget,
    ) -> Result<Option<Grid>, DistanceError> {
        let (goal, distance, random) = (&self.goal, self.distance, &mut self.random);
        let conflicts = LinearConflict::new(goal);
        let boards = Scrambler::new(goal.size(), &Goal::Custom(goal.clone()), random.next_u64())?;
        let drawn = boards.take(1 << failures.min(15));
        let Some(puzzle) = drawn.max_by_key(|p| conflicts.estimate(p.start())) else {
            return Ok(None);
        };
        budget.limits.check()?;
        let answer =
            Job::new(&puzzle, &self.solver.tables, budget.limits).run(|job| job.auto(true, None));
        answer.stopped.map_or(Ok(()), Err)?;
        let moves = answer.moves.unwrap_or_default();
        let rest = moves.len().checked_sub(distance).and_then(|n| puzzle.after(&moves[..n]).ok());
        Ok(rest.map(|rest| rest.start().clone()))
    }
}

fn below(limit: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % limit as u64) as usize
}

/// Every board at a distance, or `None` if they are too many.
fn list<S: State>(
    goal: &Grid,
    distance: usize,
    budget: &mut Budget,
) -> Result<Option<List>, DistanceError> {
    let (area, mut layers) = (goal.size().area(), Layers::around(S::of(goal)));
    while layers.depth() < distance {
        if area > MAX_FULL_TABLE_CELLS && layers.frontier().len() * area > LISTED_CELLS {
            return Ok(None);
        }
        layers.grow(budget)?;
        if layers.frontier().is_empty() {
            return Err(DistanceError::TooFar(layers.depth() - 1));
        }
    }
    let bytes_each = size_of::<Grid>() + goal.heap_bytes();
    let _memory = budget.limits.reserve(layers.frontier().len() * bytes_each)?;
    let mut boards: Vec<Grid> = layers.frontier().iter().map(S::grid).collect();
    // They come in a hash set's order, which differs from run to run.
    boards.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
    Ok(Some(List { boards, _memory }))
}

/// Walks from the goal by moves that each raise linear conflict, so that the lower bound stays
/// equal to the length of the walk. At a dead end it backs up a random way.
fn climb(
    goal: &Grid,
    distance: usize,
    random: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Result<Option<Grid>, Stop> {
    let (conflicts, mut board, mut walk) = (LinearConflict::new(goal), goal.clone(), Vec::new());
    let (mut farthest, mut since_record) = (0, 0);
    while walk.len() < distance && since_record < 20_000 {
        budget.expand()?;
        let rises = |&m: &Move| board.preview(m).is_some_and(|s| conflicts.change(&board, s) == 1);
        let uphill: SmallVec<[Move; 4]> = Move::ALL.into_iter().filter(rises).collect();
        if uphill.is_empty() {
            let retreat = 1 + below(2 << below(5, random), random);
            for direction in walk.drain(walk.len().saturating_sub(retreat)..).rev() {
                board.slide(Move::opposite(direction));
            }
        } else {
            walk.push(uphill[below(uphill.len(), random)]);
            board.slide(walk[walk.len() - 1]);
        }
        since_record = if walk.len() > farthest { 0 } else { since_record + 1 };
        farthest = farthest.max(walk.len());
    }
    Ok((walk.len() == distance).then_some(board))
}
