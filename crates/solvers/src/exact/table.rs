//! One breadth-first search backwards from the goal, which notes the best move of every board.
//! After that, solving is a walk downhill with no search at all.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut request = Request::default();
//! request.algorithm = Some(Algorithm::Table);
//! let solver = Solver::default().with(request)?;
//! for puzzle in Scrambler::new("3x3".parse()?, &Goal::BlankLast, 1)?.take(1000) {
//!     assert!(solver.solve(&puzzle).length() <= Some(31));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The table has an entry for each arrangement, at its rank in dictionary order: 362,880 for the
//! 8-puzzle, and 3,628,800 for ten cells. Twelve would need 479 million.

use npuzzle_core::{Board, Grid, Move, Packable, Puzzle, Shape};

use super::state::{State, with_state};
use crate::model::{Algorithm, Finding, Method, Stop};
use crate::runtime::{Budget, Limits, Pages};

pub(crate) struct DistanceTable {
    entries: Pages,
    rank: fn(&Grid) -> usize,
}

/// A board's distance, its first best move, and the rank of the board which that leads to.
/// All zeros is a board that the search has not reached.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Entry(u32);

impl Entry {
    /// The most that its six bits hold. The farthest board of any table needs 55 moves.
    const MAX_DISTANCE: usize = 62;

    fn new(distance: usize, direction: Move, next: usize) -> Entry {
        Entry((next << 8 | (distance + 1) << 2 | direction as usize) as u32)
    }

    fn distance(self) -> Option<usize> {
        (self.0 as usize >> 2 & 63).checked_sub(1)
    }

    fn step(self) -> (Move, usize) {
        (Move::ALL[self.0 as usize & 3], self.0 as usize >> 8)
    }
}

impl DistanceTable {
    /// The table for a goal. Above ten cells it does not fit.
    pub fn build(goal: &Grid, limits: Limits) -> Result<DistanceTable, Stop> {
        with_state!(goal.size(), S => DistanceTable::fill(S::of(goal), limits), [
            2 x 2, 2 x 3, 2 x 4, 2 x 5, 3 x 2, 3 x 3, 4 x 2, 5 x 2
        ] else { Err(Stop::Memory) })
    }

    fn fill<const W: usize, const H: usize>(
        goal: Board<W, H>,
        limits: Limits,
    ) -> Result<DistanceTable, Stop>
    where
        Shape<W, H>: Packable,
    {
        let arrangements: usize = (1..=W * H).product();
        let mut pages = Pages::zeroed(arrangements * size_of::<Entry>(), limits)?;
        // The two layers in hand never hold more than a fifth of the arrangements.
        let _layers = limits.reserve(arrangements / 5 * size_of::<(Board<W, H>, usize)>())?;
        let entries: &mut [Entry] = bytemuck::cast_slice_mut(&mut pages);
        let mut layer = vec![(goal, goal.rank() as usize)];
        entries[layer[0].1] = Entry::new(0, Move::Down, 0);
        for distance in 1.. {
            let mut farther = Vec::new();
            // A board keeps the first move that finds it, so try the moves in alphabetical order.
            for direction in Move::ALL {
                for &(board, rank) in &layer {
                    let Some(before) = board.slide(direction.opposite()) else { continue };
                    let place = before.rank() as usize;
                    if entries[place].distance().is_none() {
                        entries[place] = Entry::new(distance, direction, rank);
                        farther.push((before, place));
                    }
                }
            }
            limits.check()?;
            if farther.is_empty() {
                break;
            }
            layer = farther;
        }
        Ok(DistanceTable { entries: pages, rank: |grid| Board::<W, H>::of(grid).rank() as usize })
    }

    #[inline]
    fn entries(&self) -> &[Entry] {
        bytemuck::cast_slice(&self.entries)
    }

    /// The moves that a board needs, if it is solvable.
    pub fn distance(&self, board: &Grid) -> Option<usize> {
        self.entries()[(self.rank)(board)].distance()
    }

    /// Shows `visit` each puzzle in turn, with its alphabetically first shortest solution if any.
    ///
    /// The boards take their steps in turn. A step waits for memory, and the waits of different
    /// boards overlap. A board that has arrived walks on idly, which costs less than asking.
    pub fn walk<'a>(
        &self,
        puzzles: &'a [Puzzle],
        mut visit: impl FnMut(&'a Puzzle, Option<&[Move]>),
    ) {
        let entries = self.entries();
        let ranks = Vec::from_iter(puzzles.iter().map(|puzzle| (self.rank)(puzzle.start())));
        let starts = Vec::from_iter(ranks.into_iter().map(|rank| entries[rank]));
        let solvable = starts.iter().filter(|entry| entry.distance().is_some());
        let mut walkers =
            Vec::from_iter(solvable.map(|&entry| (entry, [Move::Down; Entry::MAX_DISTANCE])));
        for step in 0..starts.iter().filter_map(|entry| entry.distance()).max().unwrap_or(0) {
            for (entry, moves) in &mut walkers {
                let (direction, next) = entry.step();
                (moves[step], *entry) = (direction, entries[next]);
            }
        }
        let mut walked = walkers.iter();
        for (puzzle, start) in puzzles.iter().zip(starts) {
            visit(puzzle, start.distance().and_then(|length| Some(&walked.next()?.1[..length])));
        }
    }

    /// What the [walk](DistanceTable::walk) of a solvable board has found, and at what cost.
    #[inline]
    pub fn finding(&self, moves: Vec<Move>, budget: &mut Budget) -> Finding {
        (budget.work.expanded, budget.work.generated) = (moves.len() as u64, moves.len() as u64);
        budget.store(self.entries().len() / 2);
        let lower_bound = moves.len();
        Finding { lower_bound, ..Finding::solution(moves, Method::Search(Algorithm::Table)) }
    }

    /// Every shortest solution, in alphabetical order.
    pub fn solve_all(&self, board: &Grid) -> Vec<Vec<Move>> {
        let mut solutions = Vec::new();
        self.descend(board, &mut Vec::new(), &mut solutions);
        solutions
    }

    fn descend(&self, board: &Grid, path: &mut Vec<Move>, solutions: &mut Vec<Vec<Move>>) {
        let distance = self.distance(board);
        if distance == Some(0) {
            solutions.push(path.clone());
        }
        for (direction, next) in board.successors() {
            if self.distance(&next) < distance {
                path.push(direction);
                self.descend(&next, path, solutions);
                path.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use npuzzle_core::Goal;

    use super::*;
    use crate::runtime::Runtime;

    /// The boards of 5x2 that need 0, 1, 2... moves, from OEIS A090036 (H. Pfoertner; CC BY-SA 4.0).
    const PUBLISHED: [usize; 56] = [
        1, 2, 3, 6, 11, 19, 30, 44, 68, 112, 176, 271, 411, 602, 851, 1232, 1783, 2530, 3567, 4996,
        6838, 9279, 12463, 16597, 21848, 28227, 35682, 44464, 54597, 65966, 78433, 91725, 104896,
        116966, 126335, 131998, 133107, 128720, 119332, 106335, 91545, 75742, 60119, 45840, 33422,
        23223, 15140, 9094, 5073, 2605, 1224, 528, 225, 75, 20, 2,
    ];

    #[test]
    fn the_largest_table_has_as_many_boards_at_each_distance_as_published() {
        let goal = Goal::BlankLast.grid("5x2".parse().unwrap()).unwrap();
        let table = DistanceTable::build(&goal, Runtime::new(None, 1).unlimited()).unwrap();
        let mut counted = PUBLISHED.map(|_| 0);
        table.entries().iter().filter_map(|entry| entry.distance()).for_each(|at| counted[at] += 1);
        assert_eq!(counted, PUBLISHED);
    }
}
