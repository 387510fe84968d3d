//! A board in the tree, with all that its children's look-ups need.

use npuzzle_core::Move;

use super::small::Small;
use super::view::PatternState;

/// Each node's distance to the goal is estimated in two views, and the larger estimate counts. A
/// third view saves fewer nodes than its look-ups cost.
pub(crate) const GOAL_VIEWS: usize = 2;
/// The moves that fit [`Node::path`].
pub(crate) const PATH_MOVES: usize = 32;
/// More slack than any search that ends can have.
pub(crate) const MAX_SLACK: i8 = i8::MAX - 1;

/// `CELLS` and `GROUPS` are the most cells and patterns that it has room for. `VIEWS` is
/// [`GOAL_VIEWS`], except in a long proof, which adds views of the start.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Node<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub board: [Small; CELLS],
    pub states: [[PatternState; GROUPS]; VIEWS],
    /// The first moves, two bits each from the top, so that paths compare alphabetically.
    pub path: u64,
    pub depth: u16,
    /// The automaton's state.
    pub state: u16,
    /// In each view of the goal, the *slack*: how many of the moves to come may raise the estimate
    /// without passing the bound. That is (bound - *f*) / 2. In a view of the start, the count
    /// goes down from 0 with each move that lowers the estimate.
    pub counts: [i8; VIEWS],
    pub blank: Small,
    /// The moves to try, one bit for each.
    pub moves: u8,
}

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> Node<CELLS, GROUPS, VIEWS> {
    /// Whether this is the goal, in a search within `bound`: its estimate is then 0.
    #[inline(always)]
    pub fn is_goal(&self, bound: u16) -> bool {
        self.depth + 2 * self.counts[0] as u16 == bound
    }
}

/// The moves in a [`Node::path`]. Those beyond the node's depth are all `d`.
pub(crate) fn moves_of(path: u64) -> impl Iterator<Item = Move> {
    (0..PATH_MOVES).rev().map(move |place| Move::ALL[(path >> (2 * place) & 3) as usize])
}
