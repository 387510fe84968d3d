//! One try for a short solution to a variant.
//!
//! What happens in one room makes no difference to another, so each is solved alone, by the beams
//! and then by cycles. The blank goes from room to room by the walks that lead home, which put back
//! whatever they disturb.

use npuzzle_core::{Grid, Metric, Move, Puzzle, Room};

use super::beam::{self, BYTES_PER_BOARD, Outcome};
use super::cycles;
use super::maze::{Maze, reachable};
use crate::model::{Finding, Method, Stop};
use crate::runtime::Budget;

/// No beam is narrower than this, whatever the effort or the memory.
const LEAST_WIDTH: usize = 64;
/// A fair solution has up to about this many moves for each step that the tiles are from home.
const MOVES_PER_STEP: usize = 5;

/// Spends about `effort` expansions on a solvable variant. Unless a limit stops it, it finds a
/// solution if there is none to beat.
pub(crate) fn attempt(
    puzzle: &Puzzle,
    effort: u64,
    best: Option<&[Move]>,
    budget: &mut Budget,
) -> Finding {
    let whole = Maze::of(puzzle);
    let steps = whole.tiles().map(|it| whole.steps_to(1, it, whole.ends[0][it].into()) as usize);
    let likely = MOVES_PER_STEP * steps.sum::<usize>() + whole.area();
    let layers = 2 * best.map_or(likely, |best| best.len().clamp(1, likely));
    let boards = effort.min((budget.limits.memory().room() / BYTES_PER_BOARD) as u64);
    budget.work.is_memory_limited |= boards < effort;

    let width = (boards as usize / layers).max(LEAST_WIDTH);
    let mut attempt = Attempt { puzzle, width, to_beat: u64::MAX, finding: Finding::default() };
    attempt.to_beat = best.map_or(u64::MAX, |best| attempt.cost(best));
    let result = attempt.room_by_room(budget).and_then(|rooms| {
        // Seeing all rooms at once can save walks between them.
        if rooms > 1
            && let Outcome::Solved(moves) = beam::search(&whole, width, attempt.to_beat, budget)?
        {
            attempt.finding = Finding::solution(moves, Method::Beam);
        }
        Ok(())
    });
    Finding { stopped: result.err(), ..attempt.finding }
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    width: usize,
    to_beat: u64,
    finding: Finding,
}

impl Attempt<'_> {
    fn cost(&self, moves: &[Move]) -> u64 {
        self.puzzle.length(moves, Metric::Single) as u64
    }

    /// Gives the number of rooms that needed any work.
    fn room_by_room(&mut self, budget: &mut Budget) -> Result<usize, Stop> {
        let (puzzle, outline) = (self.puzzle, reachable(self.puzzle));
        let (goal, home) = (puzzle.goal(), puzzle.goal().blank());
        let way_home = |cell| outline.walk(cell, home).expect("the cell can be reached");
        let after = |board: &Grid, moves: &[Move]| {
            let mut board = board.clone();
            board.play(moves).expect("the moves are legal");
            board
        };
        let at_home = after(puzzle.start(), &way_home(puzzle.start().blank()));
        let mut rooms = outline.rooms(home);
        rooms.retain(|room| room.cells().iter().any(|&cell| at_home.tile(cell) != goal.tile(cell)));
        let (count, mut moves, mut method) = (rooms.len(), Vec::new(), Method::Beam);
        loop {
            let board = after(puzzle.start(), &moves);
            // The walk to a room's door ends early if it comes into the room from the far side.
            let way_in = |room: &Room| {
                let mut way = way_home(board.blank());
                way.extend(Move::undone(&way_home(room.door)));
                let (mut way, mut walker) = (without_returns(way), board.clone());
                way.retain(|&it| {
                    !room.outline.contains(walker.blank()) && walker.slide(it).is_some()
                });
                way
            };
            let Some(next) = (0..rooms.len()).min_by_key(|&at| way_in(&rooms[at]).len()) else {
                moves.extend(way_home(board.blank()));
                break;
            };
            let room = rooms.remove(next);
            moves.extend(way_in(&room));
            let ends =
                [after(puzzle.start(), &moves), after(goal, &Move::undone(&way_home(room.door)))];
            let maze = Maze::within(room.outline, ends.each_ref(), puzzle);
            match beam::search(&maze, self.width, self.to_beat, budget)? {
                Outcome::Solved(found) => moves.extend(found),
                Outcome::Stuck(begun) => {
                    let nearest = maze.after(maze.ends[0], &begun).expect("the moves are legal");
                    moves.extend([begun, cycles::finish(&maze, nearest, budget)?].concat());
                    method = Method::Cycles;
                }
                Outcome::Beaten => return Ok(count),
            }
        }
        let moves = without_returns(moves);
        if self.cost(&moves) < self.to_beat {
            (self.to_beat, self.finding) = (self.cost(&moves), Finding::solution(moves, method));
        }
        Ok(count)
    }
}

/// The moves without those that are at once taken back.
fn without_returns(moves: Vec<Move>) -> Vec<Move> {
    let mut kept = Vec::new();
    for direction in moves {
        if kept.pop_if(|last| *last == direction.opposite()).is_none() {
            kept.push(direction);
        }
    }
    kept
}
