//! Deals a game's levels, from easy to hard.

use std::ops::RangeInclusive;

use npuzzle_core::{Aim, Puzzle, Size};

use super::by_distance::BoardsByDistance;
use super::dealer::Dealer;
use super::error::DistanceError;
use crate::api::Solver;

/// Which levels to deal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelPlan {
    /// The shortest lengths of the first level and of the last.
    pub distances: RangeInclusive<usize>,
    /// How many levels. They are spread evenly, but for distances that have too few boards.
    pub count: usize,
    /// Whether one board may come twice.
    pub repeats: bool,
}

impl LevelPlan {
    /// So many different boards over these distances.
    pub fn new(distances: RangeInclusive<usize>, count: usize) -> LevelPlan {
        LevelPlan { distances, count, repeats: false }
    }
}

/// A board, and the proven length of its shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The moves that it needs.
    pub distance: usize,
    /// Whether every board at that distance was as likely. See [`Dealer::is_uniform`].
    pub uniform: bool,
}

impl Level {
    /// What to tell a user if the board is not uniform.
    pub fn caveat(&self) -> Option<String> {
        let (size, distance) = (self.puzzle.size(), self.distance);
        (!self.uniform).then(|| {
            format!(
                "{size} boards at distance {distance} are not uniform: heuristics find them easier \
                 than most; to compare solvers, use a shorter distance or none"
            )
        })
    }
}

/// Boards of rising distance, from [`Solver::levels`]. It ends after an error.
pub struct Levels<'a> {
    solver: &'a Solver,
    near: BoardsByDistance,
    plan: LevelPlan,
    seed: u64,
    dealt: usize,
    /// The distance that is being dealt, its dealer, and what `dealt` will be when it is done.
    distance: usize,
    dealer: Option<Dealer<'a>>,
    share_ends: usize,
}

impl Solver {
    /// Deals levels. At each distance the boards are those of [`Solver::scramble_at`].
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let (solver, plan, seed) = (Solver::default(), LevelPlan::new(10..=30, 5), 7);
    /// let levels = solver.levels(plan, "3x3".parse()?, &Goal::BlankLast, seed)?;
    /// let distances: Result<Vec<_>, _> = levels.map(|level| level.map(|l| l.distance)).collect();
    /// assert_eq!(distances?, [10, 15, 20, 25, 30]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn levels(
        &self,
        plan: LevelPlan,
        size: Size,
        goal: &impl Aim,
        seed: u64,
    ) -> Result<Levels<'_>, DistanceError> {
        let (metric, farthest) = (self.request.metric, *plan.distances.end());
        let near = BoardsByDistance::new(goal.solved(size)?, metric, farthest, self.limits())?;
        let (distance, dealer) = (*plan.distances.start(), None);
        let levels =
            Levels { solver: self, near, plan, seed, dealt: 0, distance, dealer, share_ends: 0 };
        match levels.boards_at(levels.plan.distances.clone()) {
            boards if boards < levels.plan.count => Err(DistanceError::TooFew(boards)),
            _ => Ok(levels),
        }
    }
}

impl Levels<'_> {
    /// See [`Dealer::within_reach`].
    pub fn within_reach(&self) -> Option<usize> {
        self.dealer.as_ref()?.within_reach()
    }

    /// The most levels that some distances can give.
    fn boards_at(&self, mut distances: RangeInclusive<usize>) -> usize {
        let count = |distance| self.near.count(distance).filter(|_| !self.plan.repeats);
        distances.try_fold(0, |sum, distance| Some(sum + count(distance)?)).unwrap_or(usize::MAX)
    }

    /// Moves on to the next distance that gets any levels, and settles how many.
    fn next_share(&mut self) {
        let (left, last) = (self.plan.count - self.dealt, *self.plan.distances.end());
        if self.dealer.take().is_some() {
            self.distance += ((last - self.distance) / left).max(1);
        }
        let here = self.distance;
        let even = (left / (last - here).saturating_add(1)).max(1);
        let later = if here < last { self.boards_at(here + 1..=last) } else { 0 };
        let share = even.max(left.saturating_sub(later)).min(self.boards_at(here..=here));
        self.share_ends = self.dealt + share;
        let repeats = self.plan.repeats;
        self.dealer = Some(Dealer::new(self.solver, &self.near, here, self.seed, repeats));
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level, DistanceError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.dealt == self.plan.count {
            return None;
        }
        if self.dealt == self.share_ends {
            self.next_share();
        }
        let dealer = self.dealer.as_mut()?;
        let (dealt, uniform) = (dealer.next()?, dealer.is_uniform());
        self.dealt += usize::from(dealt.is_ok());
        Some(match dealt {
            Ok(puzzle) => Ok(Level { puzzle, distance: self.distance, uniform }),
            Err(DistanceError::NotFound(_)) => Err(DistanceError::NotFound(self.dealt)),
            Err(error) => Err(error),
        })
    }
}

impl std::fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Levels").field("plan", &self.plan).finish_non_exhaustive()
    }
}
