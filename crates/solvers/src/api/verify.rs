//! Judges someone else's answer.

use npuzzle_core::{Grid, IllegalMove, Metric, Move, Puzzle, WrittenMoves};

use super::Solver;
use crate::model::{Answer, Status, Stop};
use crate::runtime::{Instant, Limits};
use crate::strategy::Distances;

/// What happens when the moves are played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// They reach the goal.
    Solves,
    /// One of them cannot be made.
    Illegal(IllegalMove),
    /// They are all legal, but end on another board.
    Misses,
}

/// The judgement on a sequence of moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// What happens when they are played.
    pub replay: Replay,
    /// The moves, up to the first illegal one.
    pub moves: Vec<Move>,
    /// What counts as one move, in [`Verdict::length`] and in the indices of wasted moves.
    pub metric: Metric,
    /// The board after those.
    pub end: Grid,
    /// They fail, but would solve the board if their letters named the tile's direction and not
    /// the blank's, or the other way round.
    pub solves_in_other_notation: bool,
    /// If they solve the board: the shortest solution known, theirs included, and the lower bound.
    pub best: Option<Answer>,
    /// If they are proven longer than need be: the index of the first move after which no shortest
    /// solution was left. It is `None` if a limit came first; or if that takes a long search,
    /// the board has more than 16 cells, and no proof was asked for.
    pub first_wasted: Option<usize>,
}

impl Verdict {
    /// The number of moves in the metric. Under pushes, a run of one direction is one move.
    pub fn length(&self) -> usize {
        self.metric.length(&self.moves)
    }

    /// Whether the moves are a shortest solution, if that is known.
    pub fn is_shortest(&self) -> Option<bool> {
        let Some(best) = &self.best else { return Some(false) };
        let beaten = best.length().is_some_and(|length| length < self.length());
        (beaten || best.status == Status::Optimal).then_some(!beaten)
    }

    /// All that takes no search.
    pub(super) fn replayed(puzzle: &Puzzle, written: &WrittenMoves, metric: Metric) -> Verdict {
        let (moves, illegal) = written.resolve(puzzle.start());
        let mut end = puzzle.start().clone();
        let replay = match end.play(&moves).err().or(illegal) {
            Some(illegal) => Replay::Illegal(illegal),
            None if puzzle.is_goal(&end) => Replay::Solves,
            None => Replay::Misses,
        };
        let solves = |written: WrittenMoves| {
            let (moves, illegal) = written.resolve(puzzle.start());
            illegal.is_none() && puzzle.is_solved_by(&moves)
        };
        let solves_in_other_notation =
            replay != Replay::Solves && written.in_other_notation().is_some_and(solves);
        Verdict {
            replay,
            moves,
            metric,
            end,
            solves_in_other_notation,
            best: None,
            first_wasted: None,
        }
    }

    /// Sets moves that solve the puzzle against the best that is known.
    pub(super) fn compare(
        &mut self,
        puzzle: &Puzzle,
        mut best: Answer,
        distances: &mut Distances,
        limits: Limits,
    ) {
        if best.status == Status::Optimal && best.lower_bound < self.length() {
            match first_wasted(puzzle, &self.moves, best.lower_bound, distances, limits) {
                Ok(first) => self.first_wasted = first,
                Err(stop) => best.stopped = Some(stop),
            }
        }
        self.best = Some(best);
    }
}

impl Solver {
    /// Replays moves and, if they solve the puzzle, compares them with the best. As with solving,
    /// that is a proof up to 16 cells or under [`Request::optimal`](crate::Request::optimal).
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/7 0 8".parse()?, &Goal::BlankLast)?;
    /// let verdict = Solver::default().verify(&puzzle, &Notation::Blank.read("lrr")?);
    /// assert_eq!(verdict.replay, Replay::Solves);
    /// assert_eq!((verdict.is_shortest(), verdict.first_wasted), (Some(false), Some(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, written: &WrittenMoves) -> Verdict {
        let mut verdict = Verdict::replayed(puzzle, written, self.request.metric);
        if verdict.replay == Replay::Solves {
            let (mut distances, limits) = (self.distances(puzzle), self.limits());
            let best = self.best(puzzle, &verdict.moves, &distances, limits);
            verdict.compare(puzzle, best, &mut distances, limits);
        }
        verdict
    }

    pub(super) fn distances<'a>(&'a self, puzzle: &'a Puzzle) -> Distances<'a> {
        Distances::new(puzzle, self.request.metric, &self.tables, self.request.optimal)
    }

    /// What can be known of a puzzle's shortest solution, given one solution.
    pub(super) fn best(
        &self,
        puzzle: &Puzzle,
        given: &[Move],
        distances: &Distances,
        limits: Limits,
    ) -> Answer {
        let started = Instant::now();
        let given = Some(given.to_vec());
        let mut best = distances.of(puzzle.start(), given, self.request.improve, limits);
        best.stats.search = started.elapsed().saturating_sub(best.stats.setup);
        best
    }
}

/// Ground once lost is never regained, so the move that lost it can be found by halving.
fn first_wasted(
    puzzle: &Puzzle,
    moves: &[Move],
    shortest: usize,
    distances: &mut Distances,
    limits: Limits,
) -> Result<Option<usize>, Stop> {
    let (mut on_course, mut astray) = (0, shortest + 1);
    while astray - on_course > 1 {
        let made = (on_course + astray) / 2;
        let mut board = puzzle.start().clone();
        for played in distances.metric.split(moves).take(made) {
            board.play(played).expect("the moves have been replayed");
        }
        match distances.is_within(&board, shortest - made, limits)? {
            Some(true) => on_course = made,
            Some(false) => astray = made,
            None => return Ok(None),
        }
    }
    Ok(Some(on_course))
}
