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
mod board;
mod flow;
mod peel;
mod score;
mod select;
mod terms;
#[cfg(feature = "unstable-training")]
pub mod training;

use npuzzle_core::{Move, Puzzle};

use crate::model::{Finding, Method, Stop};
use crate::runtime::Budget;
pub(crate) use beam::{CHUNK, MoveFilter};
use board::WorkingBoard;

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

/// One try at a short solution.
pub(crate) struct Attempt {
    /// About how many expansions of the beam, or their worth, it may take.
    pub effort: u64,
    /// Working from the goal to the start gives another solution.
    pub backwards: bool,
    /// The length in hand. If there is none, even an attempt that is stopped gives a solution.
    pub to_beat: Option<usize>,
}

/// What came of an [`Attempt`].
pub(crate) struct Outcome {
    pub finding: Finding,
    pub method: Method,
    /// A beam was narrower than the effort paid for, to fit in memory.
    pub cramped: bool,
}

impl Attempt {
    pub fn run(&self, puzzle: &Puzzle, budget: &mut Budget) -> Outcome {
        let puzzle = if self.backwards { &puzzle.reversed() } else { puzzle };
        let (mut field, mut cramped) = (WorkingBoard::new(puzzle), false);
        let stopped = search(&mut field, self.effort, self.to_beat, &mut cramped, budget).err();
        let method = if field.is_solved() { Method::Beam } else { Method::Peel };
        let moves = (field.is_solved() || self.to_beat.is_none()).then(|| {
            peel::finish(&mut field);
            match self.backwards {
                true => field.moves.into_iter().rev().map(Move::opposite).collect(),
                false => field.moves,
            }
        });
        Outcome { finding: Finding { lower_bound: 0, moves, stopped }, method, cramped }
    }
}

/// A solution, if a beam of this width finds one among the moves that `filter` allows.
pub(crate) fn filtered(
    puzzle: &Puzzle,
    width: usize,
    filter: &mut dyn MoveFilter,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let (field, weights) =
        (WorkingBoard::new(puzzle), score::shipped_weights(puzzle.size().area()));
    match beam::search(&field, &weights, (width, &mut false), None, Some(filter), budget, |_, _| {})
    {
        Err(Stop::Memory) => Ok(None),
        found => Ok(found?.filter(|moves| puzzle.is_solved_by(moves))),
    }
}

fn search(
    field: &mut WorkingBoard,
    mut effort: u64,
    to_beat: Option<usize>,
    cramped: &mut bool,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if !suits_beam(field, effort) {
        field.close_finished_lines();
    }
    if !suits_beam(field, effort) && effort > QUICK && field.open.area() > FLOW_CELLS {
        effort /= 2;
        flow::run(field, effort, BEAM_GAIN, budget)?;
        if !suits_beam(field, effort) {
            flow::run(field, effort / 4, PEEL_GAIN, budget)?;
        }
    }
    loop {
        while !suits_beam(field, effort) && peel::line(field) {}
        let (weights, before) = (score::shipped_weights(field.open.area()), budget.work.expanded);
        let to_beat = to_beat.map(|best| best.saturating_sub(field.moves.len()));
        let found = beam::search(
            field,
            &weights,
            (width(field, effort), cramped),
            to_beat,
            None,
            budget,
            |_, _| {},
        )?;
        let Some(moves) = found else { return Ok(()) };
        moves.into_iter().for_each(|direction| field.slide(direction));
        if field.is_solved() {
            return Ok(());
        }
        let spent = (budget.work.expanded - before) * price(field) / CELLS_AN_EXPANSION;
        effort -= spent.clamp(effort / 4, effort / 2);
        if field.open.area() > FLOW_CELLS {
            flow::run(field, effort / 4, BEAM_GAIN, budget)?;
        }
        if !peel::line(field) {
            return Ok(());
        }
    }
}

/// The cost of one expansion, in cells copied.
fn price(field: &WorkingBoard) -> u64 {
    CELLS_AN_EXPANSION + field.open.area() as u64
}

/// The widest beam that the effort pays for.
fn width(field: &WorkingBoard, effort: u64) -> usize {
    // The beam needs about half as many moves again as the Manhattan distance.
    let layers = (field.distance() * 3 / 2 + field.open.area()) as u64;
    (effort / layers * CELLS_AN_EXPANSION / price(field)).clamp(1, u32::MAX.into()) as usize
}

/// A beam that is narrow for its board soon has every blank caught in one corner.
fn suits_beam(field: &WorkingBoard, effort: u64) -> bool {
    let side = field.open.columns.len().max(field.open.rows.len());
    field.open.area() <= score::MAX_BEAM_CELLS && width(field, effort) >= side * side
}
