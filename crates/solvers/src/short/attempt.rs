//! One try at a short solution: which methods run, and what share of the effort each gets.
//!
//! 1. If the blank is home and far from any misplaced tile, it goes to them, and at the end it goes
//!    back the same way, which undoes the harm. Finished outer lines are left out.
//! 2. If the effort does not pay for a wide enough `beam`, `flow` goes first.
//! 3. `beam`. If it stalls far from the goal, `flow` and `beam` have one more turn.
//! 4. `patches` and then `cycles` sort what is left or, if that is much or a limit has come, `peel`
//!    does.
//!
//! The constants were tuned on generated boards from 5x5 to 100x100: random, narrow, walked and
//! mirrored.

use std::ops::RangeInclusive;

use npuzzle_core::{Metric, Move, Puzzle};

use super::beam::{Beam, Ending};
use super::board::WorkingBoard;
use super::expand::MoveFilter;
use super::flow::Flow;
use super::frame::Frame;
use super::weights::shipped_weights;
use super::{cycles, patches, peel};
use crate::model::{Finding, Method, Stop};
use crate::runtime::Budget;

/// Copying this many cells of a board costs the beam as much as scoring its moves.
const CELLS_PER_EXPANSION: u64 = 250;
/// The moves that it takes to bring one tile one step nearer home: for the beam near the goal, and
/// for `cycles`. The flow hands over to either when it no longer does better.
const BEAM_STEP_COST: usize = 3;
const CYCLES_STEP_COST: usize = 6;
/// Across several frames, a wider beam than this does little better.
const WIDTH_OF_A_TRY: usize = 300;
const MAX_TRIES: usize = 6;
/// A narrower flow does no better than peeling.
const MIN_FLOW_WIDTH: usize = 4;
/// The widths of the beams for `patches`. A narrower one spends its time on setting up frames, and
/// a wider one does no better.
const PATCH_WIDTHS: RangeInclusive<u64> = 40..=200;
/// Those beams are one board wide for this much effort for each step that the tiles are from home.
const PATCH_EFFORT: u64 = 150;
/// `cycles` takes about this much effort for each step that the tiles are from home.
const CYCLES_EFFORT: u64 = 40;
/// Where pushes count, a change of direction costs the beam about two steps of a tile. Less makes
/// more pushes, and more makes the beam stall.
const TURN_COST: i32 = 500;

pub(crate) struct Attempt {
    /// About how many expansions of the beam, or their worth, it may take.
    pub effort: u64,
    /// Working from the goal to the start gives another solution.
    pub backwards: bool,
    pub metric: Metric,
    /// The length in hand. If there is none, even an attempt that is stopped gives a solution.
    pub to_beat: Option<usize>,
}

impl Attempt {
    /// A beam that needs several frames gains little from width, but may by bad luck leave tiles
    /// behind. So there the effort goes to several tries, until one leaves none.
    pub fn run(&self, puzzle: &Puzzle, budget: &mut Budget) -> Finding {
        let (board, _) = prepare(puzzle);
        let width = beam_width(&board, board.distance(), self.effort)
            .filter(|_| !Frame::holds(&board.open));
        let tries = width.map_or(1, |width| (width / WIDTH_OF_A_TRY).clamp(1, MAX_TRIES) as u64);
        let mut attempt = Attempt { effort: self.effort / tries, ..*self };
        let mut best = attempt.once(puzzle, budget);
        for _ in 1..tries {
            if best.stopped.is_some() || (best.method == Method::Beam && best.moves.is_some()) {
                break;
            }
            let length = |found: &Finding| found.moves.as_ref().map(|it| self.metric.length(it));
            // Another direction or width gives another solution.
            attempt.effort -= attempt.effort / 16;
            attempt.backwards = !attempt.backwards;
            attempt.to_beat = attempt.to_beat.into_iter().chain(length(&best)).min();
            let next = attempt.once(puzzle, budget);
            best.stopped = next.stopped;
            if length(&next).is_some_and(|new| length(&best).is_none_or(|old| new < old)) {
                best = next;
            }
        }
        best
    }

    fn once(&self, puzzle: &Puzzle, budget: &mut Budget) -> Finding {
        let puzzle = if self.backwards { &puzzle.reversed() } else { puzzle };
        let (mut board, approach) = prepare(puzzle);
        let result = self.search(&mut board, budget);
        let (mut method, stopped) = (result.unwrap_or(Method::Cycles), result.err());
        if !board.is_solved() {
            if self.to_beat.is_some() {
                return Finding { stopped, ..Finding::default() };
            }
            peel::finish(&mut board);
            method = Method::Peel;
        }
        Move::undone(&approach).into_iter().for_each(|direction| board.record(direction));
        let moves = if self.backwards { Move::undone(&board.moves) } else { board.moves };
        Finding { stopped, ..Finding::solution(moves, method) }
    }

    /// Gives the last method that it ran.
    fn search(&self, board: &mut WorkingBoard, budget: &mut Budget) -> Result<Method, Stop> {
        let mut effort = self.effort;
        for is_retry in [false, true] {
            if is_retry || beam_width(board, board.distance(), effort).is_none() {
                effort = self.flow_first(board, effort, is_retry, budget)?;
            }
            let Some(width) = beam_width(board, board.distance(), effort) else { break };
            let weights = shipped_weights(board.open.area());
            let mut beam = self.beam(&weights, width.min(width_for_disorder(board, effort)));
            beam.to_beat = self.to_beat.filter(|_| self.metric == Metric::Single);
            if beam.run(board, budget)? != Ending::Stalled {
                return Ok(Method::Beam);
            } else if board.distance() <= board.open.area() {
                break;
            }
            effort /= 2;
        }
        // Peeling disturbs every tile, so it costs by the area. Cycles cost only by the distance,
        // but more for each step of it.
        let is_near = board.distance() < 4 * board.open.area();
        if is_near && board.distance() as u64 * CYCLES_EFFORT <= self.effort {
            self.mend_patches(board, budget)?;
            return cycles::finish(board, budget).map(|()| Method::Cycles);
        } else if !board.moves.is_empty() {
            budget.limits.check()?;
            peel::finish(board);
        }
        Ok(Method::Peel)
    }

    fn mend_patches(&self, board: &mut WorkingBoard, budget: &mut Budget) -> Result<(), Stop> {
        let width = self.effort / (PATCH_EFFORT * board.distance() as u64).max(1);
        if width < *PATCH_WIDTHS.start() {
            return Ok(());
        }
        patches::mend(board, |patch| {
            let weights = shipped_weights(patch.open.area());
            let mut beam = self.beam(&weights, width.min(*PATCH_WIDTHS.end()) as usize);
            beam.run(patch, budget).map(drop)
        })
    }

    fn beam<'a>(&self, weights: &'a [i16], width: usize) -> Beam<'a> {
        let mut beam = Beam::new(weights, width);
        beam.turn_cost = if self.metric == Metric::Single { 0 } else { TURN_COST };
        beam
    }

    /// Runs the flow with a share of the effort, and gives the share of the beam that follows.
    fn flow_first(
        &self,
        board: &mut WorkingBoard,
        effort: u64,
        is_retry: bool,
        budget: &mut Budget,
    ) -> Result<u64, Stop> {
        let (distance, area) = (board.distance(), board.open.area());
        // Across several frames the beam can be narrow, as `patches` goes back for what it leaves.
        let (before_beam, for_beam) = if Frame::holds(&board.open) {
            (effort / 2, effort / 2)
        } else {
            (effort / 3, effort / 8)
        };
        // The flow does worse than the beam from a mean distance of about three.
        let (effort, step_cost) = match beam_width(board, 3 * area, for_beam) {
            Some(_) if !is_retry => (before_beam, BEAM_STEP_COST),
            _ => (effort / 2, CYCLES_STEP_COST),
        };
        // It makes about 4/3 moves for each step of distance, and a node costs 2/3 of the beam's.
        // Small boards gain nothing from a width of more than some hundreds.
        let width = (effort * 9 / 8 / (distance as u64 + 200)).min(100 + effort / 25_000) as usize;
        // On a narrow board, one trip to the far end and back may gain nothing until it is over.
        let patience = 100 + (5 * area).min(2 * distance);
        let flow =
            Flow { width, step_cost, patience, counts_pushes: self.metric != Metric::Single };
        if width >= MIN_FLOW_WIDTH {
            flow.run(board, budget)?;
        }
        Ok(for_beam)
    }
}

/// The board cut down to its disorder, and the moves by which the blank came there.
fn prepare(puzzle: &Puzzle) -> (WorkingBoard, Vec<Move>) {
    let mut board = WorkingBoard::new(puzzle);
    let approach = board.narrow_to_disorder();
    (board, approach)
}

/// The width of beam that an effort pays for at this Manhattan distance, if that is enough. A beam
/// stalls unless it has nodes with the blank all along the board, and more the farther the tiles
/// have to go.
fn beam_width(board: &WorkingBoard, distance: usize, effort: u64) -> Option<usize> {
    let open = &board.open;
    // From frame to frame, about every layer is searched twice.
    let per_layer =
        effort / Beam::layers(open, distance) as u64 / if Frame::holds(open) { 1 } else { 2 };
    let width = per_layer * CELLS_PER_EXPANSION / (CELLS_PER_EXPANSION + Frame::area(open) as u64);
    let enough = 2 * open.columns.len().max(open.rows.len()) * (distance / open.area()).max(1);
    (distance <= Beam::MAX_DISTANCE && width >= enough as u64).then(|| width.min(1 << 30) as usize)
}

/// A few misplaced tiles need no wide beam. This is 500 for three tiles at the usual effort, and
/// stops mattering at about twenty.
fn width_for_disorder(board: &WorkingBoard, effort: u64) -> usize {
    let misplaced = board.misplaced().count().min(100) as u64;
    (100 + effort / 1_000 * misplaced.pow(3) / 1_500).min(1 << 30) as usize
}

/// A solution, if a beam of this width finds one among the moves that `filter` allows.
pub(crate) fn filtered(
    puzzle: &Puzzle,
    width: usize,
    filter: &mut dyn MoveFilter,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let (mut board, weights) = (WorkingBoard::new(puzzle), shipped_weights(puzzle.size().area()));
    let mut beam = Beam::new(&weights, width);
    beam.filter = Some(filter);
    match beam.run(&mut board, budget) {
        Err(Stop::Memory) => Ok(None),
        ending => Ok((ending? == Ending::Solved).then_some(board.moves)),
    }
}
