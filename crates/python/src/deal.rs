//! Scrambles, as the bytes of an array.

use npuzzle_solvers::{DistanceError, LevelPlan, Puzzle, Solver, Stop};
use pyo3::prelude::*;

use crate::errors::{invalid, stopped};
use crate::keywords::Keywords;
use crate::run::Watch;

/// Which boards are wanted.
pub struct Order {
    solved: Puzzle,
    count: usize,
    distances: Option<(usize, usize)>,
    seed: u64,
    repeats: bool,
}

impl Order {
    pub fn new(solved: Puzzle, keywords: &Keywords) -> PyResult<Order> {
        Ok(Order {
            solved,
            count: keywords.whole("count", 0)?.unwrap_or(1),
            distances: keywords.whole("distance", 1)?.zip(keywords.whole("farthest", 1)?),
            seed: keywords.whole("seed", 0)?.unwrap_or(0),
            repeats: keywords.flag("repeats")?,
        })
    }
}

fn refusal(error: DistanceError) -> PyErr {
    match error {
        DistanceError::Stopped(stop) => stopped(stop, stop),
        DistanceError::TooFew(_) => {
            invalid(format!("{error}; ask for fewer, or give repeats=True"))
        }
        _ => invalid(error),
    }
}

/// Every board's tiles, each a 16-bit number in the machine's byte order.
pub fn tiles(order: &Order, solver: &Solver, watch: &Watch) -> PyResult<Vec<u8>> {
    let Order { ref solved, count, seed, repeats, .. } = *order;
    // Python gets a copy.
    let bytes = (count as u64).saturating_mul(2 * 2 * solved.size().area() as u64);
    let boards: Box<dyn Iterator<Item = Result<Puzzle, DistanceError>>> = match order.distances {
        Some((nearest, farthest)) => {
            let mut plan = LevelPlan::new(nearest..=farthest, count);
            plan.repeats = repeats;
            let levels = solver.levels(plan, solved.size(), solved, seed).map_err(refusal)?;
            Box::new(levels.map(|level| Ok(level?.puzzle)))
        }
        None => Box::new(solver.shuffles_like(solved, count, repeats, seed).map_err(refusal)?),
    };
    if count > 1 && !solver.has_room(bytes) {
        return Err(stopped(Stop::Memory, Stop::Memory));
    }
    let mut tiles = Vec::new();
    for board in boards.take(count) {
        let board = board.map_err(refusal)?;
        tiles.extend(board.start().tiles().iter().flat_map(|tile| tile.number().to_ne_bytes()));
        if watch.count_board().is_break() {
            break;
        }
    }
    Ok(tiles)
}
