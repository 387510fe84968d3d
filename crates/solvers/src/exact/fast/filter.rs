//! Follows a beam's boards in the pattern tables, and forbids the moves that would pass a bound.
//!
//! The beam then spends all its width inside the tree of one IDA* iteration.

use std::sync::{PoisonError, RwLock};

use super::border::Border;
use super::expand::{BLOCK, Expander, Role};
use super::node::{AHEAD, Node};
use super::pruning::NO_UNDOING;
use super::view::Rules;
use crate::short::{CHUNK, MoveFilter};

pub(super) struct BoundFilter<'a, const CELLS: usize, const GROUPS: usize> {
    rules: &'a Rules<'a, CELLS, AHEAD>,
    root: Node<CELLS, GROUPS, AHEAD>,
    /// By chunk: the children of the last layer, and of the one in hand.
    last: Vec<RwLock<Children<CELLS, GROUPS>>>,
    next: Vec<RwLock<Children<CELLS, GROUPS>>>,
}

#[derive(Default)]
struct Children<const CELLS: usize, const GROUPS: usize> {
    nodes: Vec<Node<CELLS, GROUPS, AHEAD>>,
    /// By link within the chunk: the child's place in `nodes`.
    places: Vec<u16>,
}

impl<'a, const CELLS: usize, const GROUPS: usize> BoundFilter<'a, CELLS, GROUPS> {
    /// The root's slack sets the bound.
    pub fn new(rules: &'a Rules<'a, CELLS, AHEAD>, root: Node<CELLS, GROUPS, AHEAD>) -> Self {
        BoundFilter { rules, root, last: Vec::new(), next: Vec::new() }
    }

    /// Appends the nodes with these links, which come in order.
    fn fetch(&self, links: &[u32], nodes: &mut Vec<Node<CELLS, GROUPS, AHEAD>>) {
        let chunk = |link: u32| link as usize / (4 * CHUNK);
        for links in links.chunk_by(|&a, &b| chunk(a) == chunk(b)) {
            let Some(children) = self.last.get(chunk(links[0])) else {
                return nodes.push(self.root);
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
        2 * (3 * size_of::<Node<CELLS, GROUPS, AHEAD>>() + 4 * size_of::<u16>())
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
        let mut expander =
            Expander::new(self.rules, NO_UNDOING, &Border::NONE, Role::Stop, self.root);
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
