//! Deals uniformly from the boards at a distance without listing them, by rejection sampling.
//!
//! Far from the goal, it draws shuffles until one is at the distance. Nearer, few shuffles are, so
//! it draws walks of that length from the goal, each as likely as any other. A board with many
//! shortest solutions is the end of many walks, so only one of each board's walks is accepted.
//!
//! Every choice rests on true distances, so neither tables nor threads can change the boards.

use ahash::AHashMap;
use npuzzle_core::{Cell, Grid, Metric, Move, Puzzle, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use super::walks::{Walk, below, onward};
use crate::general::{count_boards, moves_from};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{MAX_EXACT_CELLS, Stop};
use crate::strategy::{DistanceQueries, is_always_proven, is_general, lengths_go_in_twos};
use crate::tuning::dealing::{DRAWS, DRAWS_WITH_TWINS, FARTHEST_UNIFORM, NEARER_WITH_TWINS};
use crate::tuning::large::MAX_EXACT_BOARDS;

/// Draws boards for one goal and one distance.
pub(super) struct Rejection {
    /// `None` if shuffles are accepted more often than walks.
    walks: Option<WalkCounts>,
    /// In single moves on an ordinary puzzle, this refuses most boards with no search.
    conflicts: Option<LinearConflict>,
}

impl Rejection {
    /// `None` if rejection would take too long at this distance. Its walks know no walls.
    pub fn new(Walk { solved, metric, distance, .. }: Walk) -> Option<Rejection> {
        if solved.is_variant() || distance > farthest_uniform(solved, metric) {
            return None;
        }
        let mut walks = WalkCounts { size: solved.size(), metric, known: AHashMap::new() };
        // Parity refuses three shuffles in four at next to no cost.
        let are_fewer =
            walks.count(solved.goal().blank(), None, distance) < count_boards(solved) / 4.0;
        Some(Rejection {
            walks: (are_fewer || !is_always_proven(solved)).then_some(walks),
            conflicts: (!is_general(solved, metric)).then(|| LinearConflict::new(solved.goal())),
        })
    }

    /// A board at the distance, or `None` if so many draws gave none that there must be very few.
    pub fn draw(
        &mut self,
        walk: Walk,
        distances: &mut DistanceQueries,
        random: &mut ChaCha8Rng,
    ) -> Result<Option<Grid>, Stop> {
        let Walk { solved, metric, distance, limits } = walk;
        let goal = solved.goal();
        let mut is_within = |board: &Grid, moves: usize| -> Result<bool, Stop> {
            let is_far = self.conflicts.as_ref().is_some_and(|it| it.estimate(board) > moves);
            Ok(!is_far && distances.is_within(board, moves, limits)?.expect("it is exact"))
        };
        let cells: Vec<_> = goal.size().cells().collect();
        let step = if lengths_go_in_twos(solved, metric) { 2 } else { 1 };
        for _ in 0..if solved.is_ordinary() { DRAWS } else { DRAWS_WITH_TWINS } {
            limits.check()?;
            let board = match &mut self.walks {
                Some(walks) => walks.draw(solved, distance, &mut is_within, random)?,
                None => {
                    let board = shuffled(goal, &cells, random);
                    let trip = goal.size().distance(board.blank(), goal.blank());
                    let may_be = (trip + distance) % step == 0
                        && solved.with_start(board.clone()).is_ok_and(|it| it.is_solvable());
                    (may_be && is_within(&board, distance)?).then_some(board)
                }
            };
            let Some(board) = board else { continue };
            if distance < step || !is_within(&board, distance - step)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

fn farthest_uniform(solved: &Puzzle, metric: Metric) -> usize {
    let size = solved.size();
    let narrow = size.width().min(size.height());
    let row = FARTHEST_UNIFORM.iter().find(|row| narrow <= row.0 && size.area() <= row.1);
    let ordinary = row.map_or(0, |row| if metric == Metric::Single { row.2 } else { row.3 });
    match solved.is_ordinary() {
        true => ordinary,
        // One table can hold every board, so no draw takes long.
        false if is_always_proven(solved) && count_boards(solved) <= MAX_EXACT_BOARDS => usize::MAX,
        false if size.area() <= MAX_EXACT_CELLS => ordinary / NEARER_WITH_TWINS,
        false => 0,
    }
}

/// Counts the blank's walks that never turn back, so that one can be drawn uniformly. The counts
/// are only added and multiplied, which every machine rounds alike.
struct WalkCounts {
    size: Size,
    metric: Metric,
    known: AHashMap<(Cell, Option<Move>, usize), f64>,
}

impl WalkCounts {
    /// The walks of so many moves from a cell that was reached by the `last` move.
    fn count(&mut self, from: Cell, last: Option<Move>, moves: usize) -> f64 {
        if moves == 0 {
            return 1.0;
        }
        if let Some(&known) = self.known.get(&(from, last, moves)) {
            return known;
        }
        let steps = onward(self.size, from, self.metric, last);
        let count = steps.map(|(way, _, end)| self.count(end, Some(way), moves - 1)).sum();
        self.known.insert((from, last, moves), count);
        count
    }

    /// The end of a random walk from a solved board. It is refused as soon as an earlier move than
    /// the way back leads as near to the goal. So of a board's shortest solutions, only the first
    /// in the order of moves is ever walked to its end.
    fn draw(
        &mut self,
        solved: &Puzzle,
        distance: usize,
        is_within: &mut impl FnMut(&Grid, usize) -> Result<bool, Stop>,
        random: &mut ChaCha8Rng,
    ) -> Result<Option<Grid>, Stop> {
        let (mut board, mut last) = (self.any_solved(solved, distance, random), None);
        for made in 0..distance {
            let from = board.blank();
            let steps = onward(self.size, from, self.metric, last);
            let left = distance - made - 1;
            let (way, tiles, _) = choose(steps, |it| self.count(it.2, Some(it.0), left), random);
            board.play(&vec![way; tiles]).expect("the move is legal");
            last = Some(way);
            let others = moves_from(self.size, board.blank(), self.metric);
            for (way, tiles, _) in others.take_while(|other| other.2 != from) {
                let mut neighbour = board.clone();
                neighbour.play(&vec![way; tiles]).expect("the move is legal");
                if is_within(&neighbour, made)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(board))
    }

    /// Fills the goal's free cells at random. If the blank is among them, each cell gets it in
    /// proportion to the walks that start there.
    fn any_solved(&mut self, solved: &Puzzle, distance: usize, random: &mut ChaCha8Rng) -> Grid {
        let free: Vec<_> = solved.free_cells().collect();
        let start = match free.contains(&solved.goal().blank()) {
            true => choose(free.iter().copied(), |&it| self.count(it, None, distance), random),
            false => solved.goal().blank(),
        };
        let mut boards = std::iter::repeat_with(|| shuffled(solved.goal(), &free, random));
        boards.find(|board| board.blank() == start).expect("the draws never end")
    }
}

/// A board with the tiles on some cells in a random order, by Fisher and Yates's shuffle.
fn shuffled(board: &Grid, cells: &[Cell], random: &mut ChaCha8Rng) -> Grid {
    let mut numbers: Vec<_> = board.tiles().iter().map(|tile| tile.number()).collect();
    for last in 1..cells.len() {
        numbers.swap(cells[last].index(), cells[below(last + 1, random)].index());
    }
    Grid::new(board.size(), &numbers).expect("every tile has one cell")
}

/// One of some choices, each as likely as its weight.
fn choose<T>(
    choices: impl Iterator<Item = T>,
    mut weight: impl FnMut(&T) -> f64,
    random: &mut ChaCha8Rng,
) -> T {
    // Each choice replaces the one held by its share of the weight so far.
    let mut total = 0.0;
    let replaces = |choice: &T| {
        let weight = weight(choice);
        total += weight;
        f64::from(random.next_u32()) * total <= f64::from(u32::MAX) * weight
    };
    choices.filter(replaces).last().expect("the first is always held")
}
