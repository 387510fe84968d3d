//! Tries for a short solution to a puzzle of any kind.
//!
//! The beam solves only ordinary puzzles. So with twins or free cells it is aimed at one solved
//! board, the easiest of several, and its solution is cut where the goal first holds. Where most
//! cells are free or have twins, fetching just the tiles that are wanted may do better. Walls and
//! costs have a beam of their own.

use npuzzle_core::{Cell, Metric, Move, Puzzle};

use super::job::Job;
use crate::model::{Finding, HeuristicKind, Method, Stop};
use crate::short::{Attempt, rematch};
use crate::tuning::large::*;
use crate::{general, heuristic, variant};

/// Runs the beam on an ordinary puzzle that starts after the moves `made`, and whose goal meets the
/// job's.
pub(super) fn attempt(
    job: &mut Job,
    (made, aimed): (&[Move], &Puzzle),
    effort: u64,
    backwards: bool,
) -> Result<(), Stop> {
    if job.puzzle.is_variant() {
        return attempt_variant(job, effort, backwards);
    }
    // With twins or free cells, a longer solution may still be the best once it ends at the goal.
    let is_ordinary = job.puzzle.is_ordinary();
    let to_beat = job.bounds().upper().filter(|_| is_ordinary);
    let attempt = Attempt { effort, backwards, metric: job.metric, to_beat };
    let mut finding = attempt.run(aimed, &mut job.budget);
    if let Some(moves) = finding.moves.as_mut().filter(|_| !is_ordinary) {
        *moves = end_at_goal(job.puzzle, [made, moves].concat());
    }
    job.accept(finding)
}

pub(super) fn attempt_variant(job: &mut Job, effort: u64, backwards: bool) -> Result<(), Stop> {
    let puzzle = job.puzzle;
    // A limit may have come before the exact search had any bound, and this one needs no tables.
    let walks = heuristic::for_puzzle(HeuristicKind::Manhattan, puzzle, job.budget.limits)?;
    job.accept_estimate((walks.kind(), walks.estimate(puzzle.start())))?;
    // With no walls, the ordinary beam's few moves are often the cheapest, though it knows no costs.
    if variant::reachable(puzzle).area() == puzzle.size().area() {
        let plain = Puzzle::between(puzzle.start().clone(), puzzle.goal().clone());
        let effort = QUICK.max(effort / ORDINARY_SHARE_WITH_COSTS);
        let attempt = Attempt { effort, backwards, metric: Metric::Single, to_beat: None };
        let found = attempt.run(&plain.expect("the sizes are the same"), &mut job.budget);
        job.accept(Finding { lower_bound: 0, ..found })?;
    }
    let (effort, lower_bound) = (QUICK.max(effort / VARIANT_BEAM_COST), job.bounds().lower());
    let finding = variant::attempt(puzzle, effort, lower_bound, &mut job.budget);
    job.accept(finding)
}

/// Finds some solution in a few milliseconds, past any limit.
pub(super) fn last_resort(job: &mut Job) {
    job.budget.limits = job.budget.limits.unstoppable();
    let aimed = Puzzle::between(job.puzzle.start().clone(), job.puzzle.goal().clone());
    // Even if memory stops the attempt, it leaves a solution.
    let _ = attempt(job, (&[], &aimed.expect("the sizes are the same")), QUICK, false);
}

/// Tries other homes for the twins, each time with a narrow beam. Gives the ordinary puzzle that had
/// the shortest solution.
pub(super) fn easiest_goal(job: &mut Job, mut aimed: Puzzle) -> Result<Puzzle, Stop> {
    let (size, start, homes) = (aimed.size(), aimed.start(), aimed.goal().places());
    let steps = size.cells().map(|cell| size.distance(cell, homes[start.tile(cell).index()]));
    let distance: usize = steps.sum();
    if distance > MAX_DISTANCE_TO_REMATCH {
        return Ok(aimed);
    }
    // The solution in hand may be peeling's, which says little about how long a good one is.
    let in_hand = job.bounds().best().map_or(0, <[Move]>::len);
    let moves = in_hand.min(MOST_MOVES_PER_STEP * distance);
    let effort = (REMATCH_EFFORT_PER_MOVE * moves as u64).clamp(QUICK, REMATCH_EFFORT);
    for round in 0..(REMATCH_EFFORT / effort).min(MAX_REMATCHES) as usize {
        if job.is_proven() {
            break;
        }
        let other = rematch(job.puzzle, &aimed, (effort, round), job.budget.limits)?;
        let to_beat = job.bounds().upper();
        if other.goal() != aimed.goal() {
            attempt(job, (&[], &other), effort, round % 2 == 1)?;
        }
        if job.bounds().upper() < to_beat {
            aimed = other;
        }
    }
    Ok(aimed)
}

/// Where that may pay, fetches tiles while there is room, and leaves what remains to the beam.
/// Gives whether this beat the solution in hand by more than the beam's full effort would.
pub(super) fn fetching_wins(job: &mut Job) -> Result<bool, Stop> {
    if job.is_proven() || !is_loose(job.puzzle) {
        return Ok(false);
    }
    let to_beat = job.bounds().upper().map(|length| length / MOST_GAIN_BY_EFFORT);
    let moves = general::fetch(job.puzzle, job.budget.limits)?;
    let rest = job.puzzle.after(&moves).expect("fetching makes legal moves");
    if rest.is_goal(rest.start()) {
        job.accept(Finding::solution(end_at_goal(job.puzzle, moves), Method::Peel))?;
    } else {
        let (aimed, _) = general::nearest_goal(&rest, job.budget.limits)?;
        attempt(job, (&moves, &aimed), EFFORTS[1], false)?;
    }
    // Only free cells give fetching so sure a lead, since the beam must put their tiles back.
    Ok(job.puzzle.has_free_cells() && job.bounds().upper() <= to_beat)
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
