//! What a graph search remembers of the boards that have ever been on its frontier.

use ahash::{AHashMap, RandomState};

use super::state::State;
use super::tree::Node;

/// The arrangements of an 8-puzzle's nine cells.
const ARRANGEMENTS: usize = 362_880;
const MAPS: usize = 32;

/// The set of those boards.
pub(super) struct Reached {
    /// An 8-puzzle has a flag for every arrangement, which is far quicker than hashing.
    by_rank: Vec<bool>,
    others: Maps<()>,
}

impl Reached {
    pub fn with(root: &Node) -> Reached {
        let flags = if let State::Eight(_) = root.state { ARRANGEMENTS } else { 0 };
        let mut reached = Reached { by_rank: vec![false; flags], others: Maps::new() };
        reached.insert(root);
        reached
    }

    /// Notes a node's board, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, node: &Node) -> bool {
        match &node.state {
            State::Eight(board) => {
                !std::mem::replace(&mut self.by_rank[board.rank() as usize], true)
            }
            state => self.others.map_for(state).insert(state.clone(), ()).is_none(),
        }
    }
}

/// Those boards, each with the least cost at which it has been reached.
pub(super) struct LeastCosts(Maps<u64>);

impl LeastCosts {
    pub fn with(root: &Node) -> LeastCosts {
        let mut reached = LeastCosts(Maps::new());
        reached.insert_if_shorter(root);
        reached
    }

    /// Notes a node if its board is new or was only known by a longer path, and says whether so.
    #[inline]
    pub fn insert_if_shorter(&mut self, node: &Node) -> bool {
        let least = self.0.map_for(&node.state).entry(node.state.clone()).or_insert(u64::MAX);
        let is_shorter = node.g < *least;
        *least = node.g.min(*least);
        is_shorter
    }

    pub fn has_shorter_path(&mut self, node: &Node) -> bool {
        self.0.map_for(&node.state)[&node.state] < node.g
    }
}

/// One map of gigabytes would need as much again to grow, and seconds in which it could not be
/// stopped. So the boards are spread over many.
struct Maps<V> {
    maps: [AHashMap<State, V>; MAPS],
    chooser: RandomState,
}

impl<V> Maps<V> {
    fn new() -> Maps<V> {
        Maps { maps: std::array::from_fn(|_| AHashMap::new()), chooser: RandomState::new() }
    }

    #[inline]
    fn map_for(&mut self, state: &State) -> &mut AHashMap<State, V> {
        &mut self.maps[self.chooser.hash_one(state) as usize % MAPS]
    }
}
