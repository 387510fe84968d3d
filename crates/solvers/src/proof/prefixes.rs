//! A part of the tree, given by how its paths begin.

use npuzzle_core::Move;

use crate::exact::fast::{Expander, Node, PATH_MOVES, Pruner, Traversal, Tree, moves_of};
use crate::model::Stop;
use crate::runtime::Budget;

/// A place in the alphabetical order of paths: their first 32 moves, two bits each from the top.
/// A shorter path counts as going on with `d`, the first letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Prefix(pub(super) u64);

impl Prefix {
    /// `None` if there are too many moves.
    pub fn new(moves: &[Move]) -> Option<Prefix> {
        let placed = moves.iter().zip((0..PATH_MOVES).rev());
        let path = placed.map(|(&direction, place)| (direction as u64) << (2 * place)).sum();
        (moves.len() <= PATH_MOVES).then_some(Prefix(path))
    }

    /// The fewest moves that give this place.
    pub fn shortest(self) -> Vec<Move> {
        moves_of(self.0).take(PATH_MOVES - self.0.trailing_zeros() as usize / 2).collect()
    }
}

/// The paths from one place up to, but not including, another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PrefixRange {
    pub from: Prefix,
    /// `None` is the end of the tree.
    pub to: Option<Prefix>,
}

impl PrefixRange {
    pub const WHOLE: PrefixRange = PrefixRange { from: Prefix(0), to: None };

    /// A solution that begins in this range, as [`Tree::first`] gives it.
    pub fn first<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        self,
        tree: &Tree<CELLS, GROUPS, VIEWS>,
        how: Traversal<impl Pruner>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        tree.first(how, &|root, bound| self.subtrees((root, bound), tree.expander(how)), budget)
    }

    /// The subtrees below a root that make up this range, with the first on top.
    pub fn subtrees<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
        self,
        (root, bound): (Node<CELLS, GROUPS, VIEWS>, usize),
        mut expander: Expander<CELLS, GROUPS, VIEWS, impl Pruner>,
    ) -> Vec<Node<CELLS, GROUPS, VIEWS>> {
        let (mut open, mut inside) = (vec![root], Vec::new());
        while let Some(node) = open.pop() {
            // The paths below a node run from its own to the one that goes on with `u` for ever.
            let rest = u64::MAX.checked_shr(2 * u32::from(node.depth)).unwrap_or(0);
            let last = if node.is_goal(bound as u16) { node.path } else { node.path | rest };
            if self.meets(node.path, node.path) && self.meets(last, last) {
                inside.push(node);
            } else if self.meets(node.path, last) {
                open.push(node);
                expander.expand(&mut open, 1, 0, |_| {});
            }
        }
        inside.reverse();
        inside
    }

    /// Whether it holds any of the paths from `first` to `last`.
    fn meets(self, first: u64, last: u64) -> bool {
        let first = first.max(self.from.0);
        first <= last && self.to.is_none_or(|to| first < to.0)
    }
}
