//! Judges someone else's answer.

use npuzzle_core::{Grid, IllegalMove, Move, Puzzle, WrittenMoves};

use super::Solver;
use crate::model::{Answer, Finding, MAX_EXACT_CELLS, Method, Status, Stop};
use crate::runtime::Limits;
use crate::strategy::{Deepening, Job};

/// Where no proof was asked for, one step in finding the first wasted move gets about this many.
const FEW_NODES: u64 = 1_000_000;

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
    /// Whether the moves are a shortest solution, if that is known.
    pub fn is_shortest(&self) -> Option<bool> {
        let Some(best) = &self.best else { return Some(false) };
        let beaten = best.length().is_some_and(|length| length < self.moves.len());
        (beaten || best.status == Status::Optimal).then_some(!beaten)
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
        let (moves, illegal) = written.resolve(puzzle.start());
        let mut end = puzzle.start().clone();
        let replay = match end.play(&moves).err().or(illegal) {
            Some(illegal) => Replay::Illegal(illegal),
            None if end == *puzzle.goal() => Replay::Solves,
            None => Replay::Misses,
        };
        let solves = |written: WrittenMoves| matches!(written.resolve(puzzle.start()), (moves, None) if puzzle.is_solved_by(&moves));
        let mut first_wasted = None;
        let best = (replay == Replay::Solves).then(|| {
            self.answer(puzzle, |job| {
                job.accept(Finding::solution(moves.clone()), Method::Given)?;
                job.auto(self.request.optimal, self.request.improve)?;
                let shortest = job.bounds().lower();
                if !job.is_proven() || shortest == moves.len() {
                    return Ok(());
                }
                first_wasted = self.first_wasted(puzzle, &moves, shortest, job.budget.limits)?;
                Ok(())
            })
        });
        let solves_in_other_notation =
            best.is_none() && written.in_other_notation().is_some_and(solves);
        Verdict { replay, moves, end, solves_in_other_notation, best, first_wasted }
    }

    /// Ground once lost is never regained, so the move that lost it can be found by halving.
    fn first_wasted(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        shortest: usize,
        limits: Limits,
    ) -> Result<Option<usize>, Stop> {
        let must_know = self.request.optimal || puzzle.size().area() <= MAX_EXACT_CELLS;
        let most_nodes = if must_know { u64::MAX } else { FEW_NODES };
        let (mut on_course, mut astray) = (0, shortest + 1);
        while astray - on_course > 1 {
            let made = (on_course + astray) / 2;
            let rest = puzzle.after(&moves[..made]).expect("the moves have been replayed");
            let job = &mut Job::new(&rest, &self.tables, limits);
            let is_open = |bound: usize| made + bound <= shortest;
            job.with_budget(None, most_nodes, |job| {
                Deepening::new(job)?
                    .deepen(job, |bound, forecast| is_open(bound) && forecast <= most_nodes)
            })?;
            if !job.is_proven() && is_open(job.bounds().lower()) {
                return Ok(None);
            }
            *(if job.is_proven() { &mut on_course } else { &mut astray }) = made;
        }
        Ok(Some(on_course))
    }
}
