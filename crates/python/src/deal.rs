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

/// The boards that were found, even if there are too few.
#[derive(Default)]
pub struct Dealt {
    /// Every board's tiles, each a 16-bit number in the machine's byte order.
    pub tiles: Vec<u8>,
    /// Each board's distance, unless they are shuffles.
    pub distances: Vec<usize>,
    /// The warning for the first board that is not uniform.
    pub caveat: Option<String>,
    /// Why there are too few.
    pub error: Option<PyErr>,
}

pub fn boards(order: &Order, solver: &Solver, watch: &Watch) -> Dealt {
    let mut dealt = Dealt::default();
    dealt.error = fill(&mut dealt, order, solver, watch).err().map(refusal);
    dealt
}

fn fill(
    Dealt { tiles, distances, caveat, .. }: &mut Dealt,
    order: &Order,
    solver: &Solver,
    watch: &Watch,
) -> Result<(), DistanceError> {
    let Order { ref solved, count, seed, repeats, .. } = *order;
    // Python gets a copy.
    let each = 2 * solved.size().area() + order.distances.map_or(0, |_| size_of::<usize>());
    let bytes = (count as u64).saturating_mul(2 * each as u64);
    let boards: Box<dyn Iterator<Item = Result<Puzzle, DistanceError>>> = match order.distances {
        Some((nearest, farthest)) => {
            let mut plan = LevelPlan::new(nearest..=farthest, count);
            plan.repeats = repeats;
            Box::new(solver.levels(plan, solved.size(), solved, seed)?.map(|level| {
                let level = level?;
                distances.push(level.distance);
                *caveat = caveat.take().or_else(|| level.caveat());
                Ok(level.puzzle)
            }))
        }
        None => Box::new(solver.shuffles_like(solved, count, repeats, seed)?),
    };
    if count > 1 && !solver.has_room(bytes) {
        return Err(Stop::Memory.into());
    }
    for board in boards.take(count) {
        tiles.extend(board?.start().tiles().iter().flat_map(|tile| tile.number().to_ne_bytes()));
        if watch.count_board().is_break() {
            break;
        }
    }
    Ok(())
}
