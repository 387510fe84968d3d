//! Finds some shortest solution, in about half the nodes that the alphabetically first one takes.
//!
//! An iteration keeps its *fringe*, the moves that it cut off, and the next goes on from there and
//! not from the root (Björnsson, Enzenberger, Holte and Schaeffer, 2005). It may then take them in
//! any order. The deepest go first: estimates are best near the goal, so those are the likeliest to
//! lead there, and have the smallest trees.

use npuzzle_core::Move;

use super::node::{GOAL_VIEWS, Node};
use super::tree::{Traversal, Tree};
use crate::model::Stop;
use crate::runtime::{Budget, Limits, Reservation, prefetch};

/// Smaller blocks than usual keep closer to the order of depths, and stop sooner at a solution.
const BLOCK: usize = super::BLOCK / 2;
/// A larger iteration than this is left to the search that takes every core and keeps no fringe.
const MOST_NODES: u64 = 1_000_000;
/// The room for a fringe's nodes is this many, and one for each node of the forecast. That is twice
/// what a right forecast needs.
const LEAST_ROOM: usize = 40_000;

/// The nodes that an iteration expanded, each with only the moves that were cut off.
pub(super) struct Fringe<const CELLS: usize, const GROUPS: usize> {
    /// That of the next iteration.
    pub bound: usize,
    /// They never outgrow the capacity, for which memory is reserved.
    nodes: Vec<Node<CELLS, GROUPS, GOAL_VIEWS>>,
    _memory: Reservation,
}

impl<const CELLS: usize, const GROUPS: usize> Fringe<CELLS, GROUPS> {
    /// Room for what an iteration of so many nodes cuts off, unless that is too much.
    pub fn after(bound: usize, forecast: u64, limits: Limits) -> Option<Self> {
        let room = LEAST_ROOM + (forecast <= MOST_NODES).then_some(forecast)? as usize;
        let _memory = limits.reserve(room * size_of::<Node<CELLS, GROUPS, GOAL_VIEWS>>()).ok()?;
        Some(Fringe { bound: bound + 2, nodes: Vec::with_capacity(room), _memory })
    }

    /// The nodes that have a move left, from the deepest.
    fn deepest_first(&self) -> impl Iterator<Item = &Node<CELLS, GROUPS, GOAL_VIEWS>> {
        // The nodes of each depth are chained, each to the one before it.
        let mut last = vec![None; self.bound];
        let nodes = self.nodes.iter().zip(0u32..);
        let before = Vec::from_iter(nodes.map(|(node, at)| {
            last[if node.moves == 0 { self.bound - 1 } else { node.depth.into() }].replace(at)
        }));
        last.pop();
        let mut next = None;
        std::iter::from_fn(move || {
            while next.is_none() {
                next = last.pop()?;
            }
            let node = &self.nodes[next? as usize];
            next = before[next? as usize];
            next.inspect(|&at| prefetch(&self.nodes[at as usize]));
            Some(node)
        })
    }
}

/// Runs an iteration from the `last` one's fringe, or else from the root, which must not be the goal.
/// It fills the `next` fringe, which becomes `None` if it runs out of room.
pub(super) fn iterate<const CELLS: usize, const GROUPS: usize>(
    tree: &Tree<CELLS, GROUPS>,
    how: Traversal,
    last: Option<Fringe<CELLS, GROUPS>>,
    next: &mut Option<Fringe<CELLS, GROUPS>>,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let (bound, mut goal) = (how.bound, None);
    let (mut expander, mut stack) = (tree.expander(how), Vec::with_capacity(4 * BLOCK));
    let mut waiting = last.as_ref().map(Fringe::deepest_first);
    stack.extend(last.is_none().then(|| tree.root(bound)));
    budget.store(last.as_ref().map_or(1, |last| last.nodes.len()));
    loop {
        if let Some(waiting) = &mut waiting {
            let held = stack.len();
            stack.extend(waiting.take(BLOCK.saturating_sub(held)));
            // The bound has risen by two since they were expanded.
            stack[held..]
                .iter_mut()
                .flat_map(|node| &mut node.counts)
                .for_each(|slack| *slack += 1);
        }
        let (count, generated) = (stack.len().min(BLOCK), expander.generated);
        let rest = stack.len() - count;
        if count == 0 {
            return Ok(None);
        }
        expander.expand(&mut stack, count, bound as u16, |node| goal = Some(node.path));
        budget.count(count, (expander.generated - generated) as usize)?;
        if let Some(path) = goal {
            return tree.solution(tree.root(bound), path, how, budget).map(Some);
        }
        next.take_if(|next| next.nodes.len() + count > next.nodes.capacity());
        let Some(Fringe { nodes, .. }) = next else { continue };
        let first = nodes.len();
        nodes.extend_from_slice(&expander.block.parents[..count]);
        for child in &expander.block.live[..stack.len() - rest] {
            nodes[first + child.parent()].moves ^= 1 << child.direction();
        }
    }
}
