//! Breadth-first search over [sparse](super::sparse) boards, backwards from all the solved ones.
//!
//! It goes only as deep as a board needs, and can go on from there for the next board with the same
//! goal. Once it has reached a board, solving that is a walk downhill.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use npuzzle_core::{Metric, Move};

use super::sparse::{Pieces, SparseBoards, SparseGoal};
use super::steps::Axis;
use crate::engine::{Engine, Iteration};
use crate::model::{Algorithm, Finding, HeuristicKind, Method, Stop};
use crate::runtime::{Budget, Limits, Pages, Reservation, SolutionList};

/// These bits of an entry are 0 until its board is reached, and then give its [`level`].
const LEVEL: u8 = 3;

/// A move changes the distance by one at most, so three levels tell which neighbours are nearer.
fn level(distance: usize) -> u8 {
    (distance % 3) as u8 + 1
}

pub(crate) struct SparseSearch {
    boards: SparseBoards,
    /// By a board's number.
    entries: Pages,
    /// The pieces of the boards that are still to be expanded, one board after another.
    queue: VecDeque<u16>,
    queue_memory: Vec<Reservation>,
    /// Every board at this distance has been reached. They take up the first `layer` of the queue.
    depth: usize,
    layer: usize,
}

impl SparseSearch {
    pub fn new(goal: &SparseGoal, limits: Limits) -> Result<SparseSearch, Stop> {
        let (queue, queue_memory, depth, layer) = Default::default();
        let entries = Pages::zeroed(goal.numbers(), limits)?;
        let boards = SparseBoards::new(goal.clone());
        let mut search = SparseSearch { boards, entries, queue, queue_memory, depth, layer };
        goal.solved_boards(Pieces::default(), 0, &mut |board| {
            search.make_room(limits)?;
            search.reach(board, level(0), 0);
            limits.check()
        })?;
        Ok(SparseSearch { layer: search.queue.len(), ..search })
    }

    /// Makes sure that the queue can take all the neighbours of one board.
    #[inline]
    fn make_room(&mut self, limits: Limits) -> Result<(), Stop> {
        let (SparseGoal { size, pieces, .. }, capacity) =
            (&self.boards.goal, self.queue.capacity());
        let most = (size.width() + size.height()) * pieces.len();
        if capacity < self.queue.len() + most {
            self.queue_memory.push(limits.reserve((capacity + most) * size_of::<u16>())?);
            self.queue.reserve_exact(2 * capacity + most - self.queue.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, board: &Pieces, level: u8, line: u8) {
        let entry = &mut self.entries[self.boards.number(board)];
        if *entry == 0 {
            *entry = level;
            board[..self.boards.goal.pieces.len()].iter().for_each(|&it| self.queue.push_back(it));
        }
        *entry |= line;
    }

    /// Searches until it has reached `start`, or else every board within so many `moves`. Gives
    /// whether it has reached `start`. It can go on after a limit has stopped it.
    fn grow(&mut self, start: &Pieces, moves: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let (start, mut board) = (self.boards.number(start), Pieces::default());
        let (pieces, is_push) =
            (self.boards.goal.pieces.len(), self.boards.goal.metric == Metric::Multi);
        while self.entries[start] == 0 && self.depth < moves {
            budget.expand()?;
            self.make_room(budget.limits)?;
            board[..pieces].fill_with(|| self.queue.pop_front().expect("the start can be reached"));
            let (own, level) = (self.entries[self.boards.number(&board)], level(self.depth + 1));
            for direction in Move::ALL {
                // The boards along one line are all a push from each other. So the first to be
                // expanded sets a bit in the others' entries, and they skip that line.
                let line = u8::from(is_push) << (2 + Axis::of(direction) as u8);
                let (mut next, mut goes_on) = (board, own & line == 0);
                while goes_on && self.boards.slide(&mut next, direction) {
                    budget.generate();
                    self.reach(&next, level, line);
                    goes_on = is_push;
                }
            }
            self.layer -= pieces;
            if self.layer == 0 {
                (self.depth, self.layer) = (self.depth + 1, self.queue.len());
                budget.store(self.layer / pieces);
            }
        }
        Ok(self.entries[start] != 0)
    }

    /// The moves that bring the goal nearer, by direction and then by length, each with the board
    /// that it leads to. Only a solved board has none.
    fn downhill(&self, board: Pieces) -> Vec<(Vec<Move>, Pieces)> {
        let level_of = |board: &Pieces| self.entries[self.boards.number(board)] & LEVEL;
        let (nearer, mut moves) = (level(usize::from(level_of(&board)) + 1), Vec::new());
        let longest = if self.boards.goal.metric == Metric::Multi { usize::MAX } else { 1 };
        for direction in Move::ALL {
            let (mut next, mut tiles) = (board, 0);
            while tiles < longest && self.boards.slide(&mut next, direction) {
                tiles += 1;
                moves.extend((level_of(&next) == nearer).then(|| (vec![direction; tiles], next)));
            }
        }
        moves
    }
}

/// One board's use of a search, as an [`Engine`]. An iteration takes the search to its bound.
pub(crate) struct SparseEngine {
    pub search: Arc<Mutex<SparseSearch>>,
    pub start: Pieces,
}

impl SparseEngine {
    fn search(&self) -> MutexGuard<'_, SparseSearch> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine for SparseEngine {
    fn estimate(&self) -> (HeuristicKind, usize) {
        (HeuristicKind::None, 0)
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        let mut search = self.search();
        if !search.grow(&self.start, next.bound, budget)? {
            return Ok(Finding::bound(search.depth + 1));
        }
        let step = |board| search.downhill(board).into_iter().next();
        let walk: Vec<_> = std::iter::successors(step(self.start), |last| step(last.1)).collect();
        let (length, moves) = (walk.len(), walk.into_iter().flat_map(|(moves, _)| moves));
        Ok(Finding::of(Ok(moves.collect()), length, Method::Search(Algorithm::Bfs)))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (mut search, mut paths) = (self.search(), vec![(Vec::new(), self.start)]);
        search.grow(&self.start, last.bound, budget)?;
        while let Some((path, board)) = paths.pop() {
            budget.expand()?;
            let onward = search.downhill(board);
            paths.extend(onward.iter().map(|(moves, next)| ([&path[..], moves].concat(), *next)));
            if onward.is_empty() {
                to.push(path, budget.limits)?;
            }
        }
        Ok(())
    }

    /// Its iterations hardly grow, so the loop's own forecast would be far too high.
    fn forecast(&mut self, _: Iteration, _: &mut Budget) -> Result<Option<u64>, Stop> {
        Ok(Some(0))
    }
}
