//! Finds some shortest solution, in about half the nodes that the alphabetically first one takes.
//!
//! An iteration keeps its *fringe*, the moves that it cut off, and the next goes on from there and
//! not from the root (Björnsson, Enzenberger, Holte and Schaeffer, 2005). It may then take them in
//! any order. The deepest go first: estimates are best near the goal, so those are the likeliest to
//! lead there, and have the smallest trees.

use npuzzle_core::Move;

use super::block::BLOCK;
use super::expand::WithinBound;
use super::node::{GOAL_VIEWS, Node};
use super::tree::{Traversal, Tree};
use crate::model::Stop;
use crate::runtime::{Budget, Limits, Reservation};

/// A larger iteration than this is left to the search that takes every core and keeps no fringe.
const MOST_NODES: u64 = 400_000;
/// The room for a fringe's nodes is this many, and two for each node of the forecast. That is four
/// times what a right forecast needs.
const LEAST_ROOM: usize = 20_000;

/// The nodes from which an iteration starts. Each has only the moves that were cut off.
pub(super) struct Fringe<const CELLS: usize, const GROUPS: usize> {
    pub bound: usize,
    by_depth: Vec<Vec<Node<CELLS, GROUPS, GOAL_VIEWS>>>,
    /// How many more nodes it may take, and the memory for them.
    room: usize,
    _memory: Option<Reservation>,
}

impl<const CELLS: usize, const GROUPS: usize> Fringe<CELLS, GROUPS> {
    /// Just the root, which must not be the goal.
    pub fn first(tree: &Tree<CELLS, GROUPS>, bound: usize) -> Self {
        Fringe { bound, by_depth: vec![vec![tree.root(bound)]], room: 0, _memory: None }
    }

    /// Room for what an iteration of so many nodes cuts off, unless that is too much.
    pub fn after(bound: usize, forecast: u64, limits: Limits) -> Option<Self> {
        let room = LEAST_ROOM + 2 * (forecast <= MOST_NODES).then_some(forecast)? as usize;
        let memory = limits.reserve(room * size_of::<Node<CELLS, GROUPS, GOAL_VIEWS>>()).ok()?;
        let by_depth = vec![Vec::new(); bound];
        Some(Fringe { bound: bound + 2, by_depth, room, _memory: Some(memory) })
    }

    /// Runs this fringe's iteration, and fills the `next`, which becomes `None` if it overflows.
    pub fn iterate(
        mut self,
        tree: &Tree<CELLS, GROUPS>,
        next: &mut Option<Self>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let how = Traversal::new(self.bound, 0, WithinBound);
        let (mut expander, mut stack, mut goal) = (tree.expander(how), Vec::new(), None);
        budget.store(self.by_depth.iter().map(Vec::len).sum());
        loop {
            while stack.len() < BLOCK
                && let Some(deepest) = self.by_depth.last_mut()
            {
                stack.splice(0..0, deepest.drain(deepest.len().saturating_sub(BLOCK)..));
                self.by_depth.pop_if(|deepest| deepest.is_empty());
            }
            let (count, generated) = (stack.len().min(BLOCK), expander.generated);
            let rest = stack.len() - count;
            if count == 0 {
                return Ok(None);
            }
            expander.expand(&mut stack, count, how.bound as u16, |node| goal = Some(node.path));
            budget.count(count, (expander.generated - generated) as usize)?;
            if let Some(path) = goal {
                return tree.solution(tree.root(how.bound), path, how, budget).map(Some);
            }
            next.take_if(|next| next.room < count);
            let Some(next) = next else { continue };
            next.room -= count;
            let parents = &mut expander.block.parents[..count];
            for child in &expander.block.live[..stack.len() - rest] {
                parents[child.parent()].moves ^= 1 << child.direction();
            }
            for parent in parents.iter().filter(|parent| parent.moves != 0) {
                let counts = parent.counts.map(|slack| slack + 1);
                next.by_depth[usize::from(parent.depth)].push(Node { counts, ..*parent });
            }
        }
    }
}
