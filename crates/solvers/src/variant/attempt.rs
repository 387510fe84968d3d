//! A short solution to a variant, by ever wider beams.
//!
//! What happens in one room makes no difference to another, so each is solved alone. The blank goes
//! from room to room by the walks that lead home, which put back whatever they disturb.

use npuzzle_core::{Grid, Metric, Move, Puzzle, Room};

use super::beam::{BYTES_PER_BOARD, Beams, Outcome};
use super::cycles;
use super::maze::{Maze, reachable};
use crate::model::{Finding, Method, Stop};
use crate::runtime::Budget;

/// The first beams are this wide, whatever the effort or the memory.
const LEAST_WIDTH: usize = 64;
/// Each round's beams are this many times as wide as the last, so a limit wastes little.
const WIDENING: usize = 3;
/// A fair solution has up to about this many moves for each step that the tiles are from home.
const MOVES_PER_STEP: usize = 5;

/// Spends about `effort` expansions on a solvable variant, or less if it meets the `lower_bound`.
/// There is a solution unless a limit comes within the first round.
pub(crate) fn attempt(
    puzzle: &Puzzle,
    effort: u64,
    lower_bound: usize,
    budget: &mut Budget,
) -> Finding {
    let mut best = Finding::default();
    let stopped = widen(puzzle, (effort, lower_bound), &mut best, budget).err();
    Finding { stopped, ..best }
}

fn widen(
    puzzle: &Puzzle,
    (effort, lower_bound): (u64, usize),
    best: &mut Finding,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let cost = |moves: &[Move]| puzzle.length(moves, Metric::Single);
    let (mut stays, way_home) = tour(puzzle, budget)?;
    let joined = |stays: &[Stay]| {
        let moves = stays.iter().flat_map(|stay| stay.way_in.iter().chain(&stay.moves));
        let has_cycles = stays.iter().any(|stay| stay.has_cycles);
        let method = if has_cycles { Method::Cycles } else { Method::Beam };
        (without_returns(moves.chain(&way_home)), method)
    };
    let whole = Beams::new(Maze::of(puzzle));
    let steps = whole.maze.tiles().map(|tile| whole.maze.distance_of(tile) as usize);
    let fair_moves = MOVES_PER_STEP * steps.sum::<usize>() + whole.maze.area();
    let affordable = (budget.limits.memory().room() / BYTES_PER_BOARD) as u64;
    budget.work.is_memory_limited |= affordable < effort;

    let ((mut moves, mut method), mut width) = (joined(&stays), LEAST_WIDTH);
    loop {
        *best = Finding::solution(moves.clone(), method);
        let layers = 2 * moves.len().clamp(1, fair_moves);
        let widest = (effort.min(affordable) / layers as u64) as usize;
        if cost(&moves) <= lower_bound || 2 * width > widest {
            return Ok(());
        }
        width = widest.min(WIDENING * width);
        stays.iter_mut().try_for_each(|stay| stay.improve(width, budget))?;
        let by_rooms = joined(&stays);
        if cost(&by_rooms.0) < cost(&moves) {
            (moves, method) = by_rooms;
        }
        // Seeing all rooms at once can save walks between them.
        if stays.len() > 1
            && let Outcome::Solved(found) = whole.search(width, cost(&moves) as u64, budget)?
        {
            (moves, method) = (found, Method::Beam);
        }
    }
}

/// The blank's walk to one room, and the best moves known for it there.
struct Stay {
    way_in: Vec<Move>,
    beams: Beams,
    moves: Vec<Move>,
    cost: u64,
    has_cycles: bool,
}

impl Stay {
    fn improve(&mut self, width: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (moves, has_cycles) = match self.beams.search(width, self.cost, budget)? {
            Outcome::Solved(moves) => (moves, false),
            Outcome::Stuck(begun) if self.has_cycles => {
                (without_returns(&cycles::finish(&self.beams.maze, begun, budget)?), true)
            }
            Outcome::Stuck(_) => return Ok(()),
        };
        let cost = self.beams.maze.cost_of(&moves);
        if cost < self.cost {
            (self.moves, self.cost, self.has_cycles) = (moves, cost, has_cycles);
        }
        Ok(())
    }
}

/// Solves each room that needs it with the narrowest beams, the nearest first. Also gives the walk
/// home from the last.
fn tour(puzzle: &Puzzle, budget: &mut Budget) -> Result<(Vec<Stay>, Vec<Move>), Stop> {
    let (outline, goal, home) = (reachable(puzzle), puzzle.goal(), puzzle.goal().blank());
    let way_home = |cell| outline.walk(cell, home).expect("the cell can be reached");
    let after = |board: &Grid, moves: &[Move]| {
        let mut board = board.clone();
        board.play(moves).expect("the moves are legal");
        board
    };
    let (mut board, mut stays) = (puzzle.start().clone(), Vec::new());
    let (at_home, mut rooms) = (after(&board, &way_home(board.blank())), outline.rooms(home));
    rooms.retain(|room| room.cells().iter().any(|&cell| at_home.tile(cell) != goal.tile(cell)));
    loop {
        // The walk to a room's door ends early if it comes into the room from the far side.
        let way_in = |room: &Room| {
            let way = [way_home(board.blank()), Move::undone(&way_home(room.door))].concat();
            let (mut way, mut walker) = (without_returns(&way), board.clone());
            way.retain(|&it| !room.outline.contains(walker.blank()) && walker.slide(it).is_some());
            way
        };
        let Some(next) = (0..rooms.len()).min_by_key(|&at| way_in(&rooms[at]).len()) else {
            return Ok((stays, way_home(board.blank())));
        };
        let (way_in, room) = (way_in(&rooms[next]), rooms.remove(next));
        let ends = [after(&board, &way_in), after(goal, &Move::undone(&way_home(room.door)))];
        let beams = Beams::new(Maze::within(room.outline, ends.each_ref(), puzzle));
        let mut stay = Stay { way_in, beams, moves: Vec::new(), cost: u64::MAX, has_cycles: true };
        stay.improve(LEAST_WIDTH, budget)?;
        board = after(&ends[0], &stay.moves);
        stays.push(stay);
    }
}

/// The moves without those that are at once taken back.
fn without_returns<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<Move> {
    let mut kept = Vec::new();
    moves.into_iter().for_each(|direction| direction.append_to(&mut kept));
    kept
}
