//! Three ways to find a board at a proven distance, where the boards are too many to list.

use npuzzle_core::{Goal, Grid, Metric, Move, Puzzle, Scrambler};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;
use smallvec::SmallVec;

use crate::general::{Crossings, moves_from};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::Stop;
use crate::runtime::{Budget, Limits};
use crate::strategy::{DistanceQueries, is_general};
use crate::tuning::dealing::{NODES_FOR_A_WANDER, STEPS_WITHOUT_GAIN};

/// A move's direction, and the number of tiles that it slides.
type Push = (Move, usize);

/// A board at the distance that was asked for, if the walk got that far; and how far it got.
type Reached = (Grid, usize);

pub(super) fn below(limit: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % limit as u64) as usize
}

/// What to walk to.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    /// The tiles and the goal. It starts on a solved board.
    pub solved: &'a Puzzle,
    pub metric: Metric,
    pub distance: usize,
    pub limits: Limits<'a>,
}

impl Walk<'_> {
    /// The board after so many random pushes, along rows and columns by turns.
    pub fn pushed_about(self, pushes: usize, random: &mut ChaCha8Rng) -> Grid {
        let (mut board, mut last) = (self.solved.start().clone(), None);
        for _ in 0..pushes {
            let moves = moves_from(board.size(), board.blank(), Metric::Multi);
            let turns: Vec<_> = moves
                .filter(|step| last != Some(step.0) && last != Some(step.0.opposite()))
                .collect();
            let (direction, tiles, _) = turns[below(turns.len(), random)];
            board.play(&vec![direction; tiles]).expect("the move is legal");
            last = Some(direction);
        }
        board
    }

    /// Draws so many shuffles, and gives the one that looks farthest from the goal.
    pub fn farthest_shuffle(self, shuffles: usize, random: &mut ChaCha8Rng) -> Grid {
        let (solved, goal) = (self.solved, self.solved.goal());
        let conflicts = LinearConflict::new(goal);
        let estimate = |board: &Grid| match solved.is_ordinary() {
            true => conflicts.estimate(board),
            false => {
                let puzzle = solved.with_start(board.clone()).expect("the sizes are the same");
                Crossings::new(&puzzle, Metric::Single, self.limits).map_or(0, |c| c.estimate())
            }
        };
        let boards = Scrambler::new(goal.size(), &Goal::Custom(goal.clone()), random.next_u64());
        let drawn = boards.expect("the sizes are the same").take(shuffles);
        let farthest = drawn.max_by_key(|puzzle| estimate(puzzle.start())).expect("one is drawn");
        farthest.start().clone()
    }

    /// Every board along a shortest solution is at a known distance. So this solves a board, and
    /// plays the start of the solution.
    pub fn descend(self, mut board: Grid, distances: &DistanceQueries) -> Result<Reached, Stop> {
        self.limits.check()?;
        let answer = distances.of(&board, None, None, self.limits);
        answer.stopped.map_or(Ok(()), Err)?;
        let (length, moves) = (answer.lower_bound, answer.moves.unwrap_or_default());
        for played in self.metric.split(&moves).take(length.saturating_sub(self.distance)) {
            board.play(played).expect("they are a solution");
        }
        Ok((board, length))
    }

    /// Walks from the goal by moves that each raise an estimate, so that the lower bound stays
    /// equal to the length of the walk. At a dead end it backs up a random way.
    pub fn climb(self, random: &mut ChaCha8Rng) -> Result<Reached, Stop> {
        match is_general(self.solved, self.metric) {
            false => self.climb_on(LinearConflict::new(self.solved.goal()), random),
            true => self.climb_on(Crossings::new(self.solved, self.metric, self.limits)?, random),
        }
    }

    fn climb_on(self, mut slope: impl Slope, random: &mut ChaCha8Rng) -> Result<Reached, Stop> {
        let (mut board, mut walk) = (self.solved.start().clone(), Vec::<Push>::new());
        let (mut farthest, mut since_record, mut budget) = (0, 0, Budget::new(self.limits));
        // A step by pushes weighs a move for every cell in the blank's row and column.
        let size = board.size();
        let weight = if self.metric == Metric::Single { 1 } else { size.width() + size.height() };
        while walk.len() < self.distance && since_record < STEPS_WITHOUT_GAIN {
            budget.expand()?;
            let uphill = slope.uphill(&mut board, self.metric);
            if uphill.is_empty() {
                let retreat = 1 + below(2 << below(5, random), random);
                for (direction, tiles) in walk.drain(walk.len().saturating_sub(retreat)..).rev() {
                    slope.play(&mut board, (direction.opposite(), tiles));
                }
            } else {
                walk.push(uphill[below(uphill.len(), random)]);
                slope.play(&mut board, walk[walk.len() - 1]);
            }
            since_record = if walk.len() > farthest { 0 } else { since_record + weight };
            farthest = farthest.max(walk.len());
        }
        Ok((board, farthest))
    }

    /// Where most tiles are alike, most moves raise no estimate, and a climb gets nowhere. This
    /// walks at random, and asks after each move whether the goal is still nearer than the
    /// distance. A move adds one at most, so the first board for which it is not is at the distance.
    pub fn wander(
        self,
        distances: &mut DistanceQueries,
        random: &mut ChaCha8Rng,
    ) -> Result<Option<Grid>, Stop> {
        let (mut board, mut last) = (self.solved.start().clone(), None);
        let Some(nearer) = self.distance.checked_sub(1) else { return Ok(Some(board)) };
        // A board that has been met before costs no nodes, so the steps count too.
        let mut steps = 0;
        while distances.nodes() + steps < NODES_FOR_A_WANDER {
            self.limits.check()?;
            let moves = moves_from(board.size(), board.blank(), self.metric);
            let onward: Vec<_> = moves.filter(|step| Some(step.0.opposite()) != last).collect();
            let (direction, tiles, _) = onward[below(onward.len(), random)];
            board.play(&vec![direction; tiles]).expect("the move is legal");
            (last, steps) = (Some(direction), steps + 1);
            match distances.is_within(&board, nearer, self.limits)? {
                Some(true) => {}
                Some(false) => return Ok(Some(board)),
                None => break,
            }
        }
        Ok(None)
    }
}

/// An estimate that a climb can follow.
trait Slope {
    /// The moves that raise it.
    fn uphill(&mut self, board: &mut Grid, metric: Metric) -> SmallVec<[Push; 4]>;

    fn play(&mut self, board: &mut Grid, push: Push);
}

impl Slope for LinearConflict {
    fn uphill(&mut self, board: &mut Grid, _: Metric) -> SmallVec<[Push; 4]> {
        let rises = |&m: &Move| board.preview(m).is_some_and(|s| self.change(board, s) == 1);
        Move::ALL.into_iter().filter(rises).map(|direction| (direction, 1)).collect()
    }

    fn play(&mut self, board: &mut Grid, (direction, _): Push) {
        board.slide(direction);
    }
}

impl Slope for Crossings<'_> {
    fn uphill(&mut self, board: &mut Grid, metric: Metric) -> SmallVec<[Push; 4]> {
        let (before, mut uphill) = (self.estimate(), SmallVec::new());
        for (direction, tiles, _) in moves_from(board.size(), board.blank(), metric) {
            self.play(board, (direction, tiles));
            uphill.extend((self.estimate() > before).then_some((direction, tiles)));
            self.play(board, (direction.opposite(), tiles));
        }
        uphill
    }

    fn play(&mut self, board: &mut Grid, (direction, tiles): Push) {
        for _ in 0..tiles {
            self.follow(board.slide(direction).expect("the move is legal"));
        }
    }
}
