//! Short solutions to large boards that have twins or free cells, or are counted in pushes.
//!
//! The beam solves only ordinary puzzles. So it is aimed at the nearest solved board, and its
//! solution is cut where the goal first holds. Where most cells are free or have twins, fetching
//! just the tiles that are wanted may do better, and is tried too.

use npuzzle_core::{Cell, Metric, Move, Puzzle};

use super::Job;
use crate::general;
use crate::model::{Finding, Method, Stop};
use crate::short::QUICK;

/// An expansion of the plain search takes about as long as this many of the ordinary one.
const COST_OF_AN_EXPANSION: u64 = 5;
/// More effort seldom makes a quick attempt this many times shorter.
const MOST_GAIN: usize = 4;

impl Job<'_> {
    /// Gets a first lower bound, in about the time of so many ordinary expansions. Gives the
    /// ordinary puzzle that the beam is to solve.
    pub(super) fn general_first_bound(&mut self, expansions: u64) -> Result<Puzzle, Stop> {
        self.with_budget(None, expansions / COST_OF_AN_EXPANSION, Job::deepen_plainly)?;
        if self.is_proven() {
            return Ok(self.puzzle.clone());
        }
        let (aimed, steps) = general::nearest_goal(self.puzzle, self.budget.limits)?;
        if self.metric() == Metric::Single {
            self.take_bound(steps)?;
        }
        Ok(aimed)
    }

    /// Where that may pay, fetches tiles while there is room, and leaves what remains to the beam.
    /// Gives whether this beat the solution in hand by more than the beam's full effort would.
    pub(super) fn fetching_wins(&mut self) -> Result<bool, Stop> {
        if self.is_proven() || !is_loose(self.puzzle) {
            return Ok(false);
        }
        let to_beat = self.bounds().upper().map(|length| length / MOST_GAIN);
        let moves = general::fetch(self.puzzle, self.budget.limits)?;
        let rest = self.puzzle.after(&moves).expect("fetching makes legal moves");
        if rest.is_goal(rest.start()) {
            self.accept(Finding::solution(end_at_goal(self.puzzle, moves)), Method::Peel)?;
        } else {
            let (aimed, _) = general::nearest_goal(&rest, self.budget.limits)?;
            self.attempt_at(&aimed, &moves, QUICK * 30, false)?;
        }
        Ok(self.bounds().upper() <= to_beat)
    }
}

/// Whether at least a third of the cells are free, or want a tile that has a twin before it.
fn is_loose(puzzle: &Puzzle) -> bool {
    let has_choice = |&cell: &Cell| {
        let tile = puzzle.goal().tile(cell);
        puzzle.wanted(cell).is_none() || puzzle.class(tile) != tile
    };
    3 * puzzle.size().cells().filter(has_choice).count() >= puzzle.size().area()
}

/// The moves up to where the goal first holds.
pub(super) fn end_at_goal(puzzle: &Puzzle, mut moves: Vec<Move>) -> Vec<Move> {
    let mut board = puzzle.start().clone();
    let is_wrong = |cell, tile| {
        usize::from(puzzle.wanted(cell).is_some_and(|class| class != puzzle.class(tile)))
    };
    let mut wrong: usize = board.size().cells().map(|cell| is_wrong(cell, board.tile(cell))).sum();
    let mut made = 0;
    while let Some(slide) = moves.get(made).filter(|_| wrong > 0).and_then(|&m| board.slide(m)) {
        let blank = board.tile(slide.from);
        wrong += is_wrong(slide.to, slide.tile) + is_wrong(slide.from, blank);
        wrong -= is_wrong(slide.from, slide.tile) + is_wrong(slide.to, blank);
        made += 1;
    }
    moves.truncate(made);
    moves
}
