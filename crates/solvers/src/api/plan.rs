//! Keeps one solution while a player follows it, so that hints never lead round in circles.
//!
//! Solving afresh after every move is not safe. Two solutions of a large board need not agree, so
//! the first may say "left", and the second "right".

use std::time::Duration;

use npuzzle_core::{Grid, IllegalMove, Move, Puzzle};

use super::{Options, Solver};

/// A solution, and the place that a player has reached in it.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The puzzle that is left at that place.
    here: Puzzle,
    moves: Vec<Move>,
    done: usize,
}

impl Plan {
    /// The plan of making `moves` from the puzzle's start, after the first `done` of them.
    pub fn new(puzzle: &Puzzle, moves: Vec<Move>, done: usize) -> Result<Plan, IllegalMove> {
        let done = done.min(moves.len());
        puzzle.after(&moves)?;
        Ok(Plan { here: puzzle.after(&moves[..done])?, moves, done })
    }

    /// Goes to the place where the board is that of `puzzle`, and says whether there is one.
    ///
    /// It looks ahead before it looks back. So even a plan that passes through one board twice
    /// leads to its end.
    pub fn follow(&mut self, puzzle: &Puzzle) -> bool {
        let Some(done) = self.find(puzzle) else { return false };
        (self.here, self.done) = (puzzle.clone(), done);
        // Where several boards meet the goal, a hurried solution may pass one before its end.
        if puzzle.is_solved_by(&[]) {
            self.moves.truncate(done);
        }
        true
    }

    /// The moves that are still to be made.
    pub fn rest(&self) -> &[Move] {
        &self.moves[self.done..]
    }

    fn find(&self, puzzle: &Puzzle) -> Option<usize> {
        let ahead = self.steps_to(puzzle, self.rest().iter().copied());
        let undone = self.moves[..self.done].iter().rev().map(|made| made.opposite());
        ahead
            .map(|steps| self.done + steps)
            .or_else(|| Some(self.done - self.steps_to(puzzle, undone)?))
    }

    /// How many of `moves` lead from here to the puzzle's board.
    fn steps_to(&self, puzzle: &Puzzle, mut moves: impl Iterator<Item = Move>) -> Option<usize> {
        // Comparing the blanks first spares most comparisons of whole boards.
        let is_there = |board: &Grid| {
            board.blank() == puzzle.start().blank()
                && self.here.with_start(board.clone()).is_ok_and(|there| there == *puzzle)
        };
        let (mut board, mut steps) = (self.here.start().clone(), 0);
        while !is_there(&board) {
            board.slide(moves.next()?);
            steps += 1;
        }
        Some(steps)
    }
}

/// A game's hint button. Show it the board whenever the player asks; it searches only if that
/// board is not on the plan that it has kept.
///
/// ```
/// # use npuzzle_solvers::*;
/// let mut puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
/// let mut keeper = PlanKeeper::default();
/// while let Some(hint) = keeper.hint(&puzzle) {
///     puzzle = puzzle.after(hint)?;
/// }
/// assert!(puzzle.is_solved_by(&[]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlanKeeper {
    solver: Solver,
    plan: Option<Plan>,
}

/// Counts single moves, and gives each search two seconds at most.
impl Default for PlanKeeper {
    fn default() -> PlanKeeper {
        let time_limit = Some(Duration::from_secs(2));
        PlanKeeper::new(Solver::new(Options { time_limit, ..Options::default() }))
    }
}

impl PlanKeeper {
    /// A keeper whose searches have this solver's metric and limits.
    pub fn new(solver: Solver) -> PlanKeeper {
        PlanKeeper { solver, plan: None }
    }

    /// The next move: one tile's, or a whole push if pushes are counted. There is none if the
    /// puzzle is solved, or cannot be.
    pub fn hint(&mut self, puzzle: &Puzzle) -> Option<&[Move]> {
        if !self.plan.as_mut().is_some_and(|plan| plan.follow(puzzle)) {
            let moves = self.solver.solve(puzzle).moves;
            self.plan = moves.map(|moves| Plan { here: puzzle.clone(), moves, done: 0 });
        }
        puzzle.metric(self.solver.request.metric).split(self.rest()).next()
    }

    /// The rest of the plan from the board of the last hint, that hint included.
    pub fn rest(&self) -> &[Move] {
        self.plan.as_ref().map_or(&[], Plan::rest)
    }
}
