//! Dijkstra's algorithm from both ends, guided by an estimate to each (in the literature, BAE*).
//!
//! IDA* suits neither walls nor costs. Corridors make solutions long and estimates weak, and costs
//! make each iteration hardly larger than the last. Two searches that meet go half as deep, and
//! repeat nothing.
//!
//! Each side expands the board with the least 2*g* + *ahead* − *behind*, where *g* is the cost so
//! far, and the others are the estimates to the far end and back to its own. No move lowers that
//! priority. A board's two priorities add up to twice the cost of the best solution through it, so
//! the two sides' least priorities give a lower bound.

use npuzzle_core::Move;

use super::buckets::Buckets;
use super::estimate::Estimate;
use super::map::{Map, SLOTS_PER_KEY};
use super::maze::{BLANK, Maze, tile_on};
use super::packed::Packed;
use super::paths::{Reached, UNREACHED};
use crate::model::Stop;
use crate::runtime::{Budget, Reservation};

/// The most boards that are expanded together.
const BLOCK: usize = 64;
/// Memory is reserved for this many boards at a time.
const BATCH: usize = 1 << 10;

pub(super) struct Guide {
    pub maze: Maze,
    /// To the start, and to the goal.
    pub estimates: [Estimate; 2],
}

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    board: Packed<WORDS>,
    last: Option<Move>,
    /// The cost so far, and the estimate to the far end.
    g: u32,
    h: u32,
}

pub(super) struct Search<const WORDS: usize> {
    reached: Reached<WORDS>,
    queues: [Buckets<Node<WORDS>>; 2],
    /// The side that is at work.
    side: usize,
    /// The cost of the best solution known, and the boards where the sides met at that cost.
    best: u64,
    meetings: Vec<Packed<WORDS>>,
    /// Whether to go on until it holds every shortest solution, and not just one.
    wants_all: bool,
    pub expanded: u64,
    pub stored: usize,
    memory: Vec<Reservation>,
}

impl<const WORDS: usize> Search<WORDS> {
    pub fn new(Guide { maze, estimates }: &Guide, wants_all: bool) -> Self {
        let (ends, mut reached) =
            (maze.ends.each_ref().map(Packed::new), Reached(Map::new([UNREACHED; 2])));
        let queues = [0, 1].map(|side| {
            reached.0.entry(ends[side])[side] = 0;
            let h = estimates[1 - side].of(&maze.ends[side]);
            Buckets::with(h.into(), Node { board: ends[side], last: None, g: 0, h })
        });
        let (best, meetings) =
            if ends[0] == ends[1] { (0, vec![ends[0]]) } else { (u64::MAX, vec![]) };
        let (side, expanded, stored, memory) = (0, 0, 2, Vec::new());
        Search { reached, queues, side, best, meetings, wants_all, expanded, stored, memory }
    }

    /// No solution that the sides have yet to meet on costs less than this.
    fn unseen_cost(&self) -> u64 {
        let least = self.queues[0].least().zip(self.queues[1].least());
        least.map_or(u64::MAX, |(forward, backward)| (forward + backward).div_ceil(2))
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.unseen_cost().min(self.best)
    }

    /// Shows `take` the best solutions that it holds, in alphabetical order, while that gives `true`.
    pub fn each_solution(&self, maze: &Maze, take: &mut dyn FnMut(&[Move]) -> bool) {
        self.reached.each_solution(maze, &self.meetings, take);
    }

    fn is_of_use(&self, cost: u64) -> bool {
        cost < self.best || (cost == self.best && self.wants_all)
    }

    /// Goes on until it has expanded so many boards in all, and says whether it is over.
    pub fn run(&mut self, guide: &Guide, until: u64, budget: &mut Budget) -> Result<bool, Stop> {
        while self.is_of_use(self.unseen_cost()) {
            if self.expanded >= until {
                return Ok(false);
            }
            let least = self.queues[self.side].least();
            self.expand(guide, budget)?;
            // The bound rises only when a side is through with a priority, so each sees its own out.
            if self.queues[self.side].least() != least {
                self.side = usize::from(self.queues[1].len() < self.queues[0].len());
            }
        }
        Ok(true)
    }

    /// Expands a block of boards that have the least priority. Each step is taken for all of them
    /// before the next, so that their waits for memory overlap.
    fn expand(&mut self, guide: &Guide, budget: &mut Budget) -> Result<(), Stop> {
        // This comes first, as a board that left its queue unexpanded would spoil the bound.
        if self.stored >= (self.memory.len() + 1) * BATCH {
            let slot = size_of::<(Packed<WORDS>, [u32; 2])>();
            let bytes = SLOTS_PER_KEY * slot + size_of::<Node<WORDS>>();
            self.memory.push(budget.limits.reserve(BATCH * bytes)?);
        }
        let (side, maze) = (self.side, &guide.maze);
        let (ahead, behind) = (&guide.estimates[1 - side], &guide.estimates[side]);
        let (priority, parents) = self.queues[side].pop(BLOCK).expect("it has a least");
        let mut children = Vec::with_capacity(3 * parents.len());
        for parent in &parents {
            let places = parent.board.places();
            for &(direction, from) in &maze.exits[usize::from(places[BLANK])] {
                if parent.last != Some(direction.opposite()) {
                    let tile = tile_on(&places, from);
                    let changes = [ahead, behind].map(|estimate| estimate.change(&places, tile));
                    let board = parent.board.slid(&places, tile);
                    let child = Node { board, last: Some(direction), ..*parent };
                    children.push((child, maze.costs[tile], changes));
                }
            }
        }
        let generated = children.len();
        children.retain_mut(|(child, cost, [ahead, _])| {
            (child.g, child.h) = (child.g + *cost, child.h.strict_add_signed(ahead.get()));
            self.is_of_use(u64::from(child.g) + u64::from(child.h))
        });
        children.iter().for_each(|(child, ..)| self.reached.0.prefetch(&child.board));
        for (child, cost, [ahead, behind]) in children {
            let costs = self.reached.0.entry(child.board);
            if costs[side] <= child.g {
                continue;
            }
            costs[side] = child.g;
            if costs[1 - side] != UNREACHED {
                let whole = u64::from(child.g) + u64::from(costs[1 - side]);
                self.improve(whole);
                self.meetings.extend((whole == self.best).then_some(child.board));
            }
            let rise = 2 * cost as i32 + ahead.get() - behind.get();
            self.queues[side].push(priority.strict_add_signed(rise.into()), child);
            self.stored += 1;
        }
        self.expanded += parents.len() as u64;
        budget.store(self.stored);
        budget.count(parents.len(), generated)
    }

    /// Takes note that there is a solution of this cost.
    pub fn improve(&mut self, cost: u64) {
        if cost < self.best {
            self.best = cost;
            self.meetings.clear();
        }
    }
}
