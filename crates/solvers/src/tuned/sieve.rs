//! Follows a beam's boards in the pattern tables, and forbids the moves that would pass a bound.
//!
//! The beam then spends all its width inside the tree of one IDA* iteration.

use std::sync::{PoisonError, RwLock};

use super::expand::{BLOCK, Expander, Node, Rules};
use super::pruning::NO_UNDOING;
use crate::large::{Sieve, TURN};

pub(super) struct TableSieve<'a, const CELLS: usize, const GROUPS: usize> {
    rules: &'a Rules<'a, CELLS>,
    root: Node<CELLS, GROUPS>,
    /// By turn: the children of the last layer, and of the one in hand.
    last: Vec<RwLock<Children<CELLS, GROUPS>>>,
    next: Vec<RwLock<Children<CELLS, GROUPS>>>,
}

#[derive(Default)]
struct Children<const CELLS: usize, const GROUPS: usize> {
    nodes: Vec<Node<CELLS, GROUPS>>,
    /// By link within the turn: the child's place in `nodes`.
    places: Vec<u16>,
}

impl<'a, const CELLS: usize, const GROUPS: usize> TableSieve<'a, CELLS, GROUPS> {
    /// The root's slack sets the bound.
    pub fn new(rules: &'a Rules<'a, CELLS>, root: Node<CELLS, GROUPS>) -> Self {
        TableSieve { rules, root, last: Vec::new(), next: Vec::new() }
    }

    /// Appends the nodes with these links, which come in order.
    fn fetch(&self, links: &[u32], nodes: &mut Vec<Node<CELLS, GROUPS>>) {
        let turn = |link: u32| link as usize / (4 * TURN);
        for links in links.chunk_by(|&a, &b| turn(a) == turn(b)) {
            let Some(children) = self.last.get(turn(links[0])) else {
                return nodes.push(self.root);
            };
            let children = children.read().unwrap_or_else(PoisonError::into_inner);
            let place = |&link: &u32| usize::from(children.places[link as usize % (4 * TURN)]);
            nodes.extend(links.iter().map(|link| children.nodes[place(link)]));
        }
    }
}

impl<const CELLS: usize, const GROUPS: usize> Sieve for TableSieve<'_, CELLS, GROUPS> {
    fn bytes_a_board(&self) -> usize {
        // Two layers, of at most three children each.
        2 * (3 * size_of::<Node<CELLS, GROUPS>>() + 4 * size_of::<u16>())
    }

    fn start_layer(&mut self, turns: usize) {
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.resize_with(turns, RwLock::default);
    }

    fn sift(&self, turn: usize, links: &[u32], allowed: &mut [u8]) {
        let mut children = self.next[turn].write().unwrap_or_else(PoisonError::into_inner);
        let Children { nodes, places } = &mut *children;
        nodes.clear();
        nodes.reserve_exact(3 * links.len() + 1);
        let mut expander = Expander::new(self.rules, NO_UNDOING, self.root);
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

#[cfg(test)]
mod tests {
    use npuzzle_core::{Goal, Scrambler};

    use crate::job::Job;
    use crate::patterns::{self, Frame};
    use crate::tuned::search;
    use crate::{Solver, large};

    #[test]
    fn a_scout_finds_a_solution_at_the_shortest_length_and_none_below() {
        let solver = Solver::default();
        let limits = solver.resources.limits(None);
        let boards = Scrambler::new("4x4".parse().unwrap(), &Goal::BlankLast, 3).unwrap();
        let mut widest = 0;
        for puzzle in boards.take(5) {
            let (frame, lenses) = Frame::of(puzzle.goal());
            let tables = patterns::obtain(&patterns::small_partition(frame), &[], None, limits);
            let partitions = [tables.unwrap()];
            let search = search::new(&puzzle, &lenses, &partitions);
            let shortest = solver.solve(&puzzle).lower_bound;
            for (bound, length) in [(shortest, Some(shortest)), (shortest - 2, None)] {
                let job = &mut Job::new(limits);
                large::scout(&puzzle, 30_000, &mut *search.sieve(bound), job).unwrap();
                assert_eq!(job.answer.length(), length);
                widest = widest.max(job.answer.stats.peak_stored as usize);
            }
        }
        assert!(widest > 2 * large::TURN, "no layer took several turns");
    }
}
