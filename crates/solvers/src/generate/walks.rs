//! Three ways to find a board at a proven distance, where none can be drawn uniformly.

use npuzzle_core::{Cell, Grid, Metric, Move, Puzzle, Scrambler, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;
use smallvec::{SmallVec, smallvec};

use crate::general::{Crossings, moves_from};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::Stop;
use crate::runtime::{Budget, Limits};
use crate::strategy::{DistanceQueries, is_general};
use crate::tuning::dealing::{
    FIRST_STRAYS, NODES_FOR_A_WANDER, PROBES_PER_BOARD, STEPS_WITHOUT_GAIN, STRAYING_CLIMBS,
};

/// A move's direction, and the number of tiles that it slides.
type Push = (Move, usize);

/// A board at the distance that was asked for, if the walk got that far; and how far it got.
type Reached = (Grid, usize);

pub(super) fn below(limit: usize, random: &mut ChaCha8Rng) -> usize {
    (random.next_u64() % limit as u64) as usize
}

/// The moves that may follow the `last` in a shortest solution: none that turns back, and no
/// second push along one line.
pub(super) fn onward(
    size: Size,
    blank: Cell,
    metric: Metric,
    last: Option<Move>,
) -> impl Iterator<Item = (Move, usize, Cell)> {
    moves_from(size, blank, metric).filter(move |&(direction, ..)| {
        last != Some(direction.opposite()) && (metric == Metric::Single || last != Some(direction))
    })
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
    /// Any move but one that is wasted after the `last`, unless that is the only way out.
    fn any_move(self, board: &Grid, last: Option<Move>, random: &mut ChaCha8Rng) -> Push {
        let moves = onward(board.size(), board.blank(), self.metric, last);
        let moves = Vec::from_iter(moves.filter(|it| !self.solved.is_fixed(board.tile(it.2))));
        if let Some(last) = last.filter(|_| moves.is_empty()) {
            return (last.opposite(), 1);
        }
        let (direction, tiles, _) = moves[below(moves.len(), random)];
        (direction, tiles)
    }

    /// The board after so many random pushes, along rows and columns by turns.
    pub fn pushed_about(self, pushes: usize, random: &mut ChaCha8Rng) -> Grid {
        let (mut board, mut last) = (self.solved.start().clone(), None);
        for _ in 0..pushes {
            let (direction, tiles) = self.any_move(&board, last, random);
            board.play(&vec![direction; tiles]).expect("the move is legal");
            last = Some(direction);
        }
        board
    }

    /// Draws so many shuffles, and gives the one that looks farthest from the goal.
    pub fn farthest_shuffle(self, shuffles: usize, random: &mut ChaCha8Rng) -> Grid {
        let (solved, goal) = (self.solved, self.solved.goal());
        let conflicts = LinearConflict::new(goal);
        let estimate = |board: &Grid| match solved.has_one_goal() {
            true => conflicts.estimate(board),
            false => {
                let puzzle = solved.with_start(board.clone()).expect("the sizes are the same");
                Crossings::new(&puzzle, Metric::Single, self.limits).map_or(0, |c| c.estimate())
            }
        };
        let drawn = Scrambler::like(solved, random.next_u64()).take(shuffles);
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
    /// equal to the length of the walk. An estimate is exact on few boards, though. So it climbs
    /// again with more and more random moves among those, while a brief search proves the distance.
    pub fn climb(
        self,
        distances: &DistanceQueries,
        random: &mut ChaCha8Rng,
    ) -> Result<Reached, Stop> {
        let mut climb = |strays| match is_general(self.solved, self.metric) {
            false => self.climb_on(LinearConflict::new(self.solved.goal()), strays, random),
            true => {
                let slope = Crossings::new(self.solved, self.metric, self.limits)?;
                self.climb_on(slope, strays, random)
            }
        };
        let ((mut best, reach), _) = climb(0)?;
        let mut strays = FIRST_STRAYS;
        for _ in 0..if reach < self.distance { 0 } else { STRAYING_CLIMBS } {
            let ((board, reach), way_back) = climb(strays)?;
            if reach < self.distance {
                break;
            }
            let answer = distances.probe(&board, way_back, PROBES_PER_BOARD, self.limits);
            answer.stopped.map_or(Ok(()), Err)?;
            let Some(length) = answer.distance() else { break };
            if length == self.distance {
                best = board;
                if strays >= self.distance {
                    break;
                }
                strays += strays / 2;
            }
        }
        Ok((best, reach))
    }

    /// One climb, with about so many random moves, and the way back from its end. At a dead end it
    /// backs up a random way.
    fn climb_on(
        self,
        mut slope: impl Slope,
        strays: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<(Reached, Vec<Move>), Stop> {
        let (mut board, mut walk) = (self.solved.start().clone(), Vec::<Push>::new());
        let (mut farthest, mut since_record, mut budget) = (0, 0, Budget::new(self.limits));
        // A step by pushes weighs a move for every cell in the blank's row and column.
        let size = board.size();
        let weight = if self.metric == Metric::Single { 1 } else { size.width() + size.height() };
        while walk.len() < self.distance && since_record < STEPS_WITHOUT_GAIN {
            budget.expand()?;
            let last = walk.last().map(|push| push.0);
            let mut uphill = slope.uphill(&mut board, self.metric);
            // After a random move downhill, the way back is uphill.
            uphill.retain(|push| Some(push.0.opposite()) != last);
            if below(self.distance, random) < strays {
                uphill = smallvec![self.any_move(&board, last, random)];
            }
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
        let way_back = walk.iter().rev().flat_map(|push| vec![push.0.opposite(); push.1]);
        Ok(((board, farthest), way_back.collect()))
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
            let (direction, tiles) = self.any_move(&board, last, random);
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
