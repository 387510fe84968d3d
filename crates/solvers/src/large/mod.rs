//! Short solutions for boards too large to solve exactly.
//!
//! An attempt has up to three stages, each on the part of the board that is still open:
//!
//! 1. `flow` brings every tile of a very large board near its home, many tiles at once.
//! 2. `peel` finishes outer rows and columns one tile at a time. It cannot fail.
//! 3. `beam` searches what is left, guided by the learned `score`. If it stalls, or a limit stops
//!    it, `peel` takes over again.
//!
//! All scores are integers and all work is counted in nodes, so an effort gives the same answer on
//! any machine and any number of threads.

mod beam;
mod field;
mod flow;
mod peel;
mod score;
mod select;
mod terms;
#[cfg(feature = "unstable-training")]
pub mod training;

use npuzzle_core::{Move, Puzzle};

use crate::job::Job;
use crate::{Method, Stop};
pub(crate) use beam::{Sieve, TURN};
use field::Field;

/// The effort of an attempt that takes a few milliseconds, or on the largest boards just peels.
pub(crate) const QUICK: u64 = 20_000;
/// The effort when none is asked for: one to two seconds on two cores.
pub(crate) const USUAL: u64 = 26_000_000;
/// Up to this area, `flow` gains nothing on peeling.
const FLOW_CELLS: usize = 200;
/// About how many steps nearer home 100 moves bring the tiles, by a narrow beam and by peeling.
/// `flow` goes on while it does better.
const BEAM_GAIN: usize = 35;
const PEEL_GAIN: usize = 15;
/// Copying this many cells of a board costs as much as scoring its moves.
const CELLS_AN_EXPANSION: u64 = 250;

/// Offers the job one solution, found with about `effort` expansions of the beam or their worth.
/// Working `backwards`, from the goal, gives another. Even if a limit stops it, it leaves the job
/// with some solution.
pub(crate) fn attempt(
    puzzle: &Puzzle,
    effort: u64,
    backwards: bool,
    job: &mut Job,
) -> Result<(), Stop> {
    let mut field = if backwards { Field::new(&puzzle.reversed()) } else { Field::new(puzzle) };
    let result = search(&mut field, effort, job);
    if field.is_solved() || job.answer.moves.is_none() {
        let solver = if field.is_solved() { Method::Beam } else { Method::Peel };
        peel::finish(&mut field);
        let mut moves = field.moves;
        if backwards {
            moves = moves.into_iter().rev().map(Move::opposite).collect();
        }
        job.offer(moves, solver);
    }
    result
}

/// Offers the job a solution, if a beam of this width finds one through the sieve.
pub(crate) fn scout(
    puzzle: &Puzzle,
    width: usize,
    sieve: &mut dyn Sieve,
    job: &mut Job,
) -> Result<(), Stop> {
    let (field, weights) = (Field::new(puzzle), score::shipped_weights(puzzle.size().area()));
    match beam::search(&field, &weights, width, None, Some(sieve), job, |_, _| {}) {
        Ok(Some(moves)) if puzzle.is_solved_by(&moves) => job.offer(moves, Method::Beam),
        Ok(_) | Err(Stop::Memory) => {}
        Err(stop) => return Err(stop),
    }
    Ok(())
}

fn search(field: &mut Field, mut effort: u64, job: &mut Job) -> Result<(), Stop> {
    if !suits_beam(field, effort) {
        field.close_finished_lines();
    }
    if !suits_beam(field, effort) && effort > QUICK && field.open.area() > FLOW_CELLS {
        effort /= 2;
        flow::run(field, effort, BEAM_GAIN, job)?;
        if !suits_beam(field, effort) {
            flow::run(field, effort / 4, PEEL_GAIN, job)?;
        }
    }
    loop {
        while !suits_beam(field, effort) && peel::line(field) {}
        let (weights, before) =
            (score::shipped_weights(field.open.area()), job.answer.stats.expanded);
        let to_beat = job.answer.length().map(|best| best.saturating_sub(field.moves.len()));
        let found =
            beam::search(field, &weights, width(field, effort), to_beat, None, job, |_, _| {})?;
        let Some(moves) = found else { return Ok(()) };
        moves.into_iter().for_each(|direction| field.slide(direction));
        if field.is_solved() {
            return Ok(());
        }
        let spent = (job.answer.stats.expanded - before) * price(field) / CELLS_AN_EXPANSION;
        effort -= spent.clamp(effort / 4, effort / 2);
        if field.open.area() > FLOW_CELLS {
            flow::run(field, effort / 4, BEAM_GAIN, job)?;
        }
        if !peel::line(field) {
            return Ok(());
        }
    }
}

/// The cost of one expansion, in cells copied.
fn price(field: &Field) -> u64 {
    CELLS_AN_EXPANSION + field.open.area() as u64
}

/// The widest beam that the effort pays for.
fn width(field: &Field, effort: u64) -> usize {
    // The beam needs about half as many moves again as the Manhattan distance.
    let layers = (field.distance() * 3 / 2 + field.open.area()) as u64;
    (effort / layers * CELLS_AN_EXPANSION / price(field)).clamp(1, u32::MAX.into()) as usize
}

/// A beam that is narrow for its board soon has every blank caught in one corner.
fn suits_beam(field: &Field, effort: u64) -> bool {
    let side = field.open.columns.len().max(field.open.rows.len());
    field.open.area() <= score::MOST_CELLS && width(field, effort) >= side * side
}
