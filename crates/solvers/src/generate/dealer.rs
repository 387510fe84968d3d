//! Deals boards whose shortest solution has a set length.
//!
//! Small boards and short distances have few enough boards to list them all. Others are drawn by
//! `rejection` where that is quick. Both ways are uniform. Failing those, each board comes from one
//! of the `walks`, which favour the boards that heuristics find easy.

use ahash::AHashSet;
use npuzzle_core::{Aim, Metric, Puzzle, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::by_distance::{BoardsByDistance, List};
use super::error::DistanceError;
use super::rejection::Rejection;
use super::walks::{Walk, below};
use crate::api::Solver;
use crate::strategy::{DistanceQueries, is_always_proven, is_sparse};
use crate::tuning::dealing::*;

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
    /// Draws the boards that were not listed, for as long as it finds new ones.
    rejection: Option<Rejection>,
    /// How far each try got since the last board was dealt.
    tries: Vec<usize>,
    has_failed: bool,
}

impl Solver {
    /// A dealer of boards that are each proven to need exactly `distance` moves, in the
    /// request's metric. A seed gives the same boards within a release, unless memory is short,
    /// and unrelated ones at each distance. The time limit is for each board. Boards that
    /// differ only by which twin is where count as one. Far from the goal, the boards are
    /// [not uniform](Dealer::is_uniform).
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
        goal: &impl Aim,
        seed: u64,
    ) -> Result<Dealer<'_>, DistanceError> {
        let near = BoardsByDistance::new(
            goal.solved(size)?,
            self.request.metric,
            distance,
            self.limits(),
        )?;
        Ok(Dealer::new(self, &near, distance, seed, false))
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
        near: &BoardsByDistance,
        distance: usize,
        seed: u64,
        repeats: bool,
    ) -> Dealer<'a> {
        // With one stream, the boards at 20 and 21 would be steps of the same walk.
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(distance as u64);
        let (solved, metric, limits) = (&near.solved, solver.request.metric, solver.limits());
        let listed = near.list(distance, limits);
        let walk = Walk { solved, metric, distance, limits };
        Dealer {
            rejection: listed.is_none().then(|| Rejection::new(walk)).flatten(),
            solver,
            solved: near.solved.clone(),
            distance,
            random,
            listed,
            dealt: AHashSet::new(),
            repeats,
            tries: Vec::new(),
            has_failed: false,
        }
    }

    /// Whether each board so far was drawn uniformly from those at the distance. If not, they are
    /// easier for heuristics than most. Far distances are not uniform from the start, and others
    /// cease to be if new boards turn out to be very rare.
    pub fn is_uniform(&self) -> bool {
        self.listed.is_some() || self.rejection.is_some()
    }

    /// After [`DistanceError::NotFound`]: a lower distance at which boards are not hard to find,
    /// as one try in ten got that far.
    pub fn within_reach(&self) -> Option<usize> {
        let mut tries = self.tries.clone();
        tries.sort_unstable();
        tries.get(tries.len() * 9 / 10).copied().filter(|&reach| reach < self.distance)
    }

    fn find(&mut self) -> Result<Puzzle, DistanceError> {
        let (solved, distance, limits) = (&self.solved, self.distance, self.solver.limits());
        let (metric, random) = (self.solver.request.metric, &mut self.random);
        let walk = Walk { solved, metric, distance, limits };
        let queries = |prove| DistanceQueries::new(solved, metric, &self.solver.tables, prove);
        let mut is_new = |puzzle: &Puzzle| self.repeats || self.dealt.insert(puzzle.clone());
        self.tries.clear();
        if let Some(rejection) = &mut self.rejection {
            let mut distances = queries(true);
            for _ in 0..TRIES {
                let Some(board) = rejection.draw(walk, &mut distances, random)? else { break };
                let puzzle = solved.with_start(board)?;
                if is_new(&puzzle) {
                    return Ok(puzzle);
                }
            }
        }
        self.rejection = None;
        let mut distances = queries(false);
        while self.tries.len() <= TRIES {
            let failures = self.tries.len();
            let (board, reach) = if is_always_proven(solved) {
                // The more tries have failed, the farther off the next one starts.
                let board = if metric == Metric::Multi && failures < NEAR_STARTS {
                    walk.pushed_about(distance + (failures + 1) * distance / 4, random)
                } else {
                    let most = if is_sparse(solved) { SPARSE_DOUBLINGS } else { MOST_DOUBLINGS };
                    walk.farthest_shuffle(1 << (failures / TRIES_PER_DOUBLING).min(most), random)
                };
                walk.descend(board, &distances)?
            } else if solved.is_ordinary() || (failures < CLIMBS && !solved.is_variant()) {
                walk.climb(&distances, random)?
            } else {
                let Some(board) = walk.wander(&mut distances, random)? else { break };
                (board, distance)
            };
            let puzzle = solved.with_start(board)?;
            if reach >= distance && is_new(&puzzle) {
                return Ok(puzzle);
            }
            self.tries.push(reach);
        }
        Err(DistanceError::NotFound(self.dealt.len()))
    }
}
