//! Deals boards whose shortest solution has a set length.
//!
//! Small boards and short distances have few enough boards to list them all, and those are dealt
//! uniformly. Otherwise each board is proven on its own, by one of the `walks`.

use ahash::AHashSet;
use npuzzle_core::{Goal, GoalMismatch, Metric, Puzzle, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::Solver;
use super::census::{Census, List};
use super::walks::{Walk, below};
use crate::model::Stop;
use crate::strategy::{Distances, is_always_proven};

/// Tries in a row that give nothing new before the search gives up.
const PATIENCE: usize = 300;
/// With twins or free cells, climbing gets only this many of them, and wandering the rest.
const CLIMBS: usize = 10;
/// In pushes a shuffle takes seconds to solve, so this many tries start nearer the goal.
const NEAR_STARTS: usize = 4;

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
    /// Only this many different boards exist at the distances asked for.
    #[error("only {0} different boards exist")]
    TooFew(usize),
    /// A limit ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Different boards that each need exactly so many moves, from [`Solver::scramble_at`].
///
/// It ends when there are no more, or after an error.
pub struct Dealer<'a> {
    solver: &'a Solver,
    /// The tiles and the goal. It starts on a solved board.
    solved: Puzzle,
    distance: usize,
    random: ChaCha8Rng,
    /// The boards still to be dealt, if all could be listed.
    listed: Option<List>,
    /// Otherwise, those that have been dealt.
    dealt: AHashSet<Puzzle>,
    repeats: bool,
    /// How far each try got since the last board was dealt.
    tries: Vec<usize>,
    has_failed: bool,
}

impl Solver {
    /// A dealer of boards that are each proven to need exactly `distance` moves, in the
    /// request's metric. A seed gives the same boards within a release, unless memory is short,
    /// and unrelated ones at each distance. The time limit is for each board.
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
        self.scramble_like(distance, &Puzzle::new(goal.grid(size)?, goal)?, seed)
    }

    /// The same with the tiles and the goal of a puzzle, which may have labels, twins or free
    /// cells. Boards that differ only by which twin is where count as one.
    pub fn scramble_like(
        &self,
        distance: usize,
        puzzle: &Puzzle,
        seed: u64,
    ) -> Result<Dealer<'_>, DistanceError> {
        let census = Census::take(puzzle, self.request.metric, distance, self.limits())?;
        Ok(Dealer::new(self, &census, distance, seed, false))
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
        let puzzle = match &mut self.listed {
            Some(List { boards, .. }) if boards.is_empty() => return None,
            Some(List { boards, .. }) => {
                let chosen = below(boards.len(), &mut self.random);
                let board =
                    if self.repeats { boards[chosen].clone() } else { boards.swap_remove(chosen) };
                Ok(self.solved.with_start(board).expect("the sizes are the same"))
            }
            None if self.has_failed => return None,
            None => self.find(),
        };
        self.has_failed = puzzle.is_err();
        Some(puzzle)
    }
}

impl<'a> Dealer<'a> {
    pub(super) fn new(
        solver: &'a Solver,
        census: &Census,
        distance: usize,
        seed: u64,
        repeats: bool,
    ) -> Dealer<'a> {
        // With one stream, the boards at 20 and 21 would be steps of the same walk.
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(distance as u64);
        Dealer {
            solver,
            solved: census.solved.clone(),
            distance,
            random,
            listed: census.list(distance, solver.limits()),
            dealt: AHashSet::new(),
            repeats,
            tries: Vec::new(),
            has_failed: false,
        }
    }

    /// After [`DistanceError::NotFound`]: a lower distance at which boards are not hard to find,
    /// as one try in ten got that far.
    pub fn within_reach(&self) -> Option<usize> {
        let mut tries = self.tries.clone();
        tries.sort_unstable();
        tries.get(tries.len() * 9 / 10).copied().filter(|&reach| reach < self.distance)
    }

    /// How many boards are still to come, if they were few enough to count.
    pub fn remaining(&self) -> Option<usize> {
        self.listed.as_ref().map(|list| list.boards.len())
    }

    fn find(&mut self) -> Result<Puzzle, DistanceError> {
        let (solved, distance, limits) = (&self.solved, self.distance, self.solver.limits());
        let (metric, random) = (self.solver.request.metric, &mut self.random);
        let walk = Walk { solved, metric, distance, limits };
        let mut distances = Distances::new(solved, metric, &self.solver.tables, false);
        self.tries.clear();
        while self.tries.len() <= PATIENCE {
            let failures = self.tries.len();
            let (board, reach) = if is_always_proven(solved) {
                // The more tries have failed, the farther off the next one starts.
                let board = if metric == Metric::Multi && failures < NEAR_STARTS {
                    walk.pushed_about(distance + (failures + 1) * distance / 4, random)
                } else {
                    walk.farthest_shuffle(1 << failures.min(15), random)
                };
                walk.descend(board, &distances)?
            } else if solved.is_ordinary() || failures < CLIMBS {
                walk.climb(random)?
            } else {
                let Some(board) = walk.wander(&mut distances, random)? else { break };
                (board, distance)
            };
            let puzzle = solved.with_start(board)?;
            if reach >= distance && (self.repeats || self.dealt.insert(puzzle.clone())) {
                return Ok(puzzle);
            }
            self.tries.push(reach);
        }
        Err(DistanceError::NotFound(self.dealt.len()))
    }
}
