//! Short solutions to large boards that have twins or free cells, or are counted in pushes.
//!
//! The beam solves only ordinary puzzles. So it is aimed at the nearest solved board, and its
//! solution is cut where the goal first holds. Where most cells are free or have twins, fetching
//! just the tiles that are wanted may do better, and is tried too.

use std::time::Duration;

use npuzzle_core::{Cell, Metric, Move, Puzzle};

use super::Job;
use crate::general;
use crate::model::{Finding, Method, Stop};
use crate::runtime::Instant;
use crate::short::{Attempt, QUICK, USUAL};

/// The exact search that a large board gets first: a few hundredths of a second.
const EXACT_EXPANSIONS: u64 = 200_000;
/// More effort seldom makes a quick attempt this many times shorter.
const MOST_GAIN: usize = 4;
/// While improving, the lower bound gets this share of the time that the beam does.
const DEEPENING_SHARE: f64 = 0.25;

impl Job<'_> {
    pub(super) fn general_large(
        &mut self,
        prove: bool,
        improve: Option<Duration>,
    ) -> Result<(), Stop> {
        self.with_budget(None, EXACT_EXPANSIONS, Job::deepen_plainly)?;
        if self.is_proven() {
            return Ok(());
        }
        let (aimed, steps) = general::nearest_goal(self.puzzle, self.budget.limits)?;
        if self.metric() == Metric::Single {
            self.take_bound(steps)?;
        }
        let mut cramped = self.attempt_at(&aimed, &[], QUICK, false)?;
        let quick = self.bounds().upper().unwrap_or(0);
        if is_loose(self.puzzle) {
            self.fetch()?;
        }
        for effort in [QUICK * 30, USUAL] {
            if !self.is_proven() && self.bounds().upper() > Some(quick / MOST_GAIN) {
                cramped |= self.attempt_at(&aimed, &[], effort, false)?;
            }
        }
        match improve {
            _ if self.is_proven() => Ok(()),
            _ if prove => self.deepen_while(&|_, _| true),
            Some(time) => self.with_budget(Some(time), u64::MAX, |job| job.improve_at(&aimed)),
            None if cramped => Err(Stop::Memory),
            None => Ok(()),
        }
    }

    /// Finds some solution in a few milliseconds, past any limit.
    pub(super) fn general_last_resort(&mut self) {
        self.budget.limits = self.budget.limits.unstoppable();
        let aimed = Puzzle::between(self.puzzle.start().clone(), self.puzzle.goal().clone());
        // Even if memory stops the attempt, it leaves a solution.
        let _ = self.attempt_at(&aimed.expect("the sizes are the same"), &[], QUICK, false);
    }

    /// Takes turns at the two bounds, with ever more effort, until time is up.
    fn improve_at(&mut self, aimed: &Puzzle) -> Result<(), Stop> {
        let (mut effort, mut backwards) = (USUAL, true);
        while !self.is_proven() {
            let started = Instant::now();
            self.attempt_at(aimed, &[], effort, backwards)?;
            let turn = started.elapsed().mul_f64(DEEPENING_SHARE);
            self.with_budget(Some(turn), u64::MAX, |job| job.deepen_while(&|_, _| true))?;
            (effort, backwards) = ((effort + effort / 2).min(USUAL << 16), !backwards);
        }
        Ok(())
    }

    /// Fetches tiles while there is room, and leaves what remains to the beam.
    fn fetch(&mut self) -> Result<(), Stop> {
        let moves = general::fetch(self.puzzle, self.budget.limits)?;
        let rest = self.puzzle.after(&moves).expect("fetching makes legal moves");
        if rest.is_goal(rest.start()) {
            return self.accept(Finding::solution(cut(self.puzzle, moves)), Method::Peel);
        }
        let (aimed, _) = general::nearest_goal(&rest, self.budget.limits)?;
        self.attempt_at(&aimed, &moves, QUICK * 30, false).map(drop)
    }

    /// Tries an ordinary puzzle that starts after the moves `made`, and whose goal meets this
    /// job's. Gives whether memory was short.
    fn attempt_at(
        &mut self,
        aimed: &Puzzle,
        made: &[Move],
        effort: u64,
        backwards: bool,
    ) -> Result<bool, Stop> {
        // A longer solution may still be the best once it is cut.
        let to_beat = self.bounds().upper().filter(|_| self.puzzle.is_ordinary());
        let mut outcome = Attempt { effort, backwards, metric: self.metric(), to_beat }
            .run(aimed, &mut self.budget);
        let whole = |moves: Vec<Move>| cut(self.puzzle, [made, &moves].concat());
        outcome.finding.moves = outcome.finding.moves.map(whole);
        self.accept(outcome.finding, outcome.method).map(|()| outcome.cramped)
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
fn cut(puzzle: &Puzzle, mut moves: Vec<Move>) -> Vec<Move> {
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
