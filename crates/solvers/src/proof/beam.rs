//! A beam inside the tree of one iteration. If the iteration has a solution, the beam often finds it
//! far sooner.
//!
//! The beam's boards are followed in the pattern tables, and the moves that would pass the bound
//! are forbidden.

use std::sync::{PoisonError, RwLock};

use npuzzle_core::{Move, Puzzle};

use crate::exact::fast::{BLOCK, GOAL_VIEWS, NO_UNDOING, Node, Traversal, Tree, WithinBound};
use crate::model::Stop;
use crate::runtime::Budget;
use crate::short::{self, CHUNK, MoveFilter};
use crate::tuning::proof::{MIN_BEAM_WIDTH, NODES_PER_BEAM_BOARD};

/// A solution within the bound, if a beam that is sized to an iteration of so many nodes finds one.
pub(super) fn beam_within<const CELLS: usize, const GROUPS: usize>(
    puzzle: &Puzzle,
    tree: &Tree<CELLS, GROUPS>,
    (bound, forecast): (usize, u64),
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let width = (forecast / NODES_PER_BEAM_BOARD).min(u32::MAX.into());
    if width < MIN_BEAM_WIDTH || bound < tree.estimate() {
        return Ok(None);
    }
    let filter = &mut BoundFilter { tree, bound, last: Vec::new(), next: Vec::new() };
    short::filtered(puzzle, width as usize, filter, budget)
}

struct BoundFilter<'a, const CELLS: usize, const GROUPS: usize> {
    tree: &'a Tree<'a, CELLS, GROUPS>,
    bound: usize,
    /// By chunk: the children of the last layer, and of the one in hand.
    last: Vec<RwLock<Children<CELLS, GROUPS>>>,
    next: Vec<RwLock<Children<CELLS, GROUPS>>>,
}

#[derive(Default)]
struct Children<const CELLS: usize, const GROUPS: usize> {
    nodes: Vec<Node<CELLS, GROUPS, GOAL_VIEWS>>,
    /// By link within the chunk: the child's place in `nodes`.
    places: Vec<u16>,
}

impl<const CELLS: usize, const GROUPS: usize> BoundFilter<'_, CELLS, GROUPS> {
    /// Appends the nodes with these links, which come in order.
    fn fetch(&self, links: &[u32], nodes: &mut Vec<Node<CELLS, GROUPS, GOAL_VIEWS>>) {
        let chunk = |link: u32| link as usize / (4 * CHUNK);
        for links in links.chunk_by(|&a, &b| chunk(a) == chunk(b)) {
            let Some(children) = self.last.get(chunk(links[0])) else {
                return nodes.push(self.tree.root(self.bound));
            };
            let children = children.read().unwrap_or_else(PoisonError::into_inner);
            let place = |&link: &u32| usize::from(children.places[link as usize % (4 * CHUNK)]);
            nodes.extend(links.iter().map(|link| children.nodes[place(link)]));
        }
    }
}

impl<const CELLS: usize, const GROUPS: usize> MoveFilter for BoundFilter<'_, CELLS, GROUPS> {
    fn bytes_per_board(&self) -> usize {
        // Two layers, of at most three children each.
        2 * (3 * size_of::<Node<CELLS, GROUPS, GOAL_VIEWS>>() + 4 * size_of::<u16>())
    }

    fn start_layer(&mut self, chunks: usize) {
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.resize_with(chunks, RwLock::default);
    }

    fn allow(&self, chunk: usize, links: &[u32], allowed: &mut [u8]) {
        let mut children = self.next[chunk].write().unwrap_or_else(PoisonError::into_inner);
        let Children { nodes, places } = &mut *children;
        nodes.clear();
        nodes.reserve_exact(3 * links.len() + 1);
        let how = Traversal { automaton: NO_UNDOING, ..Traversal::new(self.bound, 0, WithinBound) };
        let mut expander = self.tree.expander(how);
        for (block, first) in links.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            let made = nodes.len();
            self.fetch(block, nodes);
            // From depth 0, a child's path is its move in the top bits, above its parent's place.
            for (parent, place) in nodes[made..].iter_mut().zip(first..) {
                (parent.path, parent.depth) = (place, 0);
            }
            expander.expand(nodes, block.len(), 0, |_| {});
        }
        allowed.fill(0);
        places.resize(4 * links.len(), 0);
        for (node, place) in nodes.iter().zip(0..) {
            let link = node.path.rotate_left(2) as usize;
            places[link] = place;
            allowed[link / 4] |= 1 << (link % 4);
        }
    }
}
