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

use crate::Stop;
use crate::job::Job;
use field::Field;

/// The effort of an attempt that takes a few milliseconds, or on the largest boards just peels.
pub(crate) const QUICK: u64 = 20_000;
/// The effort when none is asked for: one to two seconds on two cores.
pub(crate) const USUAL: u64 = 32_000_000;
/// A quick attempt peels down to this area.
const QUICK_CELLS: usize = 49;
/// Above this area, a beam that starts from a shuffled board is too narrow to beat `flow`.
const FLOW_CELLS: usize = 600;
/// Copying this many cells of a board costs as much as scoring its moves.
const CELLS_AN_EXPANSION: u64 = 250;

pub(crate) fn knob(name: &str, default: i64) -> i64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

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
        let solver = if field.is_solved() { "beam" } else { "peel" };
        peel::finish(&mut field);
        let mut moves = field.moves;
        if backwards {
            moves = moves.into_iter().rev().map(Move::opposite).collect();
        }
        job.offer(moves, solver);
    }
    result
}

fn search(field: &mut Field, mut effort: u64, job: &mut Job) -> Result<(), Stop> {
    let beam_cells = if effort <= QUICK { QUICK_CELLS } else { knob("BC", score::MOST_CELLS as i64) as usize };
    if field.open.area() > beam_cells {
        field.close_finished_lines();
    }
    if field.open.area() > knob("FC", FLOW_CELLS as i64) as usize && effort > QUICK {
        effort /= 2;
        flow::run(field, effort, job)?;
    }
    while field.open.area() > beam_cells {
        peel::line(field);
    }
    loop {
        let (area, before) = (field.open.area() as u64, job.answer.stats.expanded);
        let weights = score::shipped_weights(field.open.area());
        let to_beat = job.answer.length().map(|best| best.saturating_sub(field.moves.len()));
        // The beam needs about half as many moves again as the Manhattan distance.
        let layers = field.distance() as u64 * 3 / 2 + area;
        let width = effort / layers * CELLS_AN_EXPANSION / (CELLS_AN_EXPANSION + area);
        let found = beam::search(field, &weights, width.max(1) as usize, to_beat, job, |_, _| {})?;
        let Some(moves) = found else { return Ok(()) };
        moves.into_iter().for_each(|direction| field.slide(direction));
        if field.is_solved() || !peel::line(field) {
            return Ok(());
        }
        let spent = (job.answer.stats.expanded - before) * (CELLS_AN_EXPANSION + area) / CELLS_AN_EXPANSION;
        effort -= spent.min(effort / 2);
    }
}
