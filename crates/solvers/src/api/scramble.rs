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
use super::census::{Census, List};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{MAX_EXACT_CELLS, Stop};
use crate::runtime::Budget;
use crate::strategy::Distances;

/// Tries in a row that give nothing new before the search gives up.
const PATIENCE: usize = 300;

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
    goal: Grid,
    distance: usize,
    random: ChaCha8Rng,
    /// The boards still to be dealt, if all could be listed.
    listed: Option<List>,
    /// Otherwise, those that have been dealt.
    dealt: AHashSet<Grid>,
    repeats: bool,
    /// How far each try got since the last board was dealt.
    tries: Vec<usize>,
    has_failed: bool,
}

impl Solver {
    /// A dealer of boards that are each proven to need exactly `distance` moves. A seed gives the
    /// same boards within a release, unless memory is short, and unrelated ones at each distance.
    /// The time limit is for each board.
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
        let census = Census::take(goal.grid(size)?, distance, self.limits())?;
        Ok(Dealer::new(self, &census, distance, seed, false))
    }
}

/// Endless fair shuffles, like a [`Scrambler`]'s but each drawn afresh, so that a board may come
/// twice and none need be remembered. The goal itself never comes.
pub fn scramble_with_repeats(
    size: Size,
    goal: &Goal,
    seed: u64,
) -> Result<impl Iterator<Item = Puzzle> + use<>, GoalMismatch> {
    let (goal, mut random) = (Goal::Custom(goal.grid(size)?), ChaCha8Rng::seed_from_u64(seed));
    Ok(std::iter::from_fn(move || Scrambler::new(size, &goal, random.next_u64()).ok()?.next()))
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
                let chosen = below(boards.len(), &mut self.random);
                Ok(if self.repeats { boards[chosen].clone() } else { boards.swap_remove(chosen) })
            }
            None if self.has_failed => return None,
            None => self.find(),
        };
        self.has_failed = board.is_err();
        Some(board.and_then(|board| Ok(Puzzle::between(board, self.goal.clone())?)))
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
            goal: census.goal.clone(),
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

    fn find(&mut self) -> Result<Grid, DistanceError> {
        let limits = self.solver.limits();
        self.tries.clear();
        while self.tries.len() <= PATIENCE {
            let budget = &mut Budget::new(limits);
            let (board, reach) = match self.goal.size().area() > MAX_EXACT_CELLS {
                true => climb(&self.goal, self.distance, &mut self.random, budget)?,
                false => self.descend(self.tries.len(), budget)?,
            };
            if reach >= self.distance && (self.repeats || self.dealt.insert(board.clone())) {
                return Ok(board);
            }
            self.tries.push(reach);
        }
        Err(DistanceError::NotFound(self.dealt.len()))
    }

    /// Every board along a shortest solution is at a known distance. The more tries have failed,
    /// the more boards are drawn, to solve the one that looks farthest. Gives a board at the
    /// distance, if it got that far, and how far it got.
    fn descend(
        &mut self,
        failures: usize,
        budget: &mut Budget,
    ) -> Result<(Grid, usize), DistanceError> {
        let (goal, distance, random) = (&self.goal, self.distance, &mut self.random);
        let conflicts = LinearConflict::new(goal);
        let boards = Scrambler::new(goal.size(), &Goal::Custom(goal.clone()), random.next_u64())?;
        let drawn = boards.take(1 << failures.min(15));
        let puzzle = drawn.max_by_key(|p| conflicts.estimate(p.start())).expect("one is drawn");
        budget.limits.check()?;
        let mut board = puzzle.start().clone();
        let distances = Distances::new(&puzzle, &self.solver.tables, true);
        let answer = distances.of(&board, None, None, budget.limits);
        answer.stopped.map_or(Ok(()), Err)?;
        let moves = answer.moves.unwrap_or_default();
        board.play(&moves[..moves.len().saturating_sub(distance)]).expect("they are a solution");
        Ok((board, moves.len()))
    }
}

fn below(limit: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % limit as u64) as usize
}

/// Walks from the goal by moves that each raise linear conflict, so that the lower bound stays
/// equal to the length of the walk. At a dead end it backs up a random way. Gives the board where
/// it ended, and the farthest that it got.
fn climb(
    goal: &Grid,
    distance: usize,
    random: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Result<(Grid, usize), Stop> {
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
    Ok((board, farthest))
}
