//! Judges someone else's answer.

use npuzzle_core::{Grid, IllegalMove, Move, Puzzle, WrittenMoves};

use crate::job::Job;
use crate::resources::Limits;
use crate::tuned::Prover;
use crate::{Answer, Solver, Status, Stop};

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
    /// solution was left. It is `None` if a limit came first.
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
    /// that is a proof up to 16 cells or under [`Options::optimal`](crate::Options::optimal).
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
                job.offer(moves.clone(), "given");
                self.auto(puzzle, self.options.optimal, job)?;
                let shortest = job.answer.lower_bound;
                if !job.is_proven() || shortest == moves.len() {
                    return Ok(());
                }
                first_wasted = Some(self.first_wasted(puzzle, &moves, shortest, job.limits)?);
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
    ) -> Result<usize, Stop> {
        let (mut on_course, mut astray) = (0, shortest + 1);
        while astray - on_course > 1 {
            let made = (on_course + astray) / 2;
            let rest = puzzle.after(&moves[..made]).expect("the moves have been replayed");
            let job = &mut Job::new(limits);
            Prover::new(&rest, &self.planner, job)
                .deepen(job, |bound, _| made + bound <= shortest)?;
            *(if job.is_proven() { &mut on_course } else { &mut astray }) = made;
        }
        Ok(on_course)
    }
}
