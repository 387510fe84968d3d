//! A board in the tree, with all that its children's look-ups need.

use super::view::PatternState;

/// Each node is judged by two views of the end that the search is going to. A third saves fewer
/// nodes than its look-ups cost.
pub(super) const AHEAD: usize = 2;
/// A search that meets another has two more views, of the end that it came from.
pub(super) const BOTH_WAYS: usize = 4;
/// The moves that fit [`Node::path`].
pub(super) const PATH_MOVES: usize = 32;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub board: [u8; CELLS],
    pub states: [[PatternState; GROUPS]; VIEWS],
    /// The first moves, two bits each from the top, so that paths compare alphabetically.
    pub path: u64,
    pub depth: u16,
    /// The automaton's state.
    pub state: u16,
    /// In a view ahead, the slack: half of what the bound has to spare, or the moves that may still
    /// lead uphill. In a view behind, the setbacks: the moves that have led downhill.
    pub counts: [i8; VIEWS],
    pub blank: u8,
    /// The moves to try, one bit for each.
    pub moves: u8,
}

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> Node<CELLS, GROUPS, VIEWS> {
    /// The slack by the larger estimate ahead.
    #[inline(always)]
    pub fn slack(&self) -> i8 {
        self.counts[0].min(self.counts[1])
    }

    /// The setbacks by the larger estimate behind, or 0 in a search that goes one way.
    #[inline(always)]
    pub fn setbacks(&self) -> i8 {
        self.counts[AHEAD..].iter().copied().min().unwrap_or(0)
    }

    /// Whether this is the goal, in a search within `bound`: its estimate is then 0.
    #[inline(always)]
    pub fn is_goal(&self, bound: u16) -> bool {
        self.depth + 2 * self.counts[0] as u16 == bound
    }

    /// The greatest path of any node below this one.
    pub fn last_path(&self) -> u64 {
        self.path | u64::MAX.checked_shr(2 * u32::from(self.depth)).unwrap_or(0)
    }
}
