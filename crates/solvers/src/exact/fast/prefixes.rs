//! A stretch of the tree, given by how its paths begin.

use npuzzle_core::Move;

use super::node::PATH_MOVES;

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
        self.moves().take(PATH_MOVES - self.0.trailing_zeros() as usize / 2).collect()
    }

    pub(super) fn moves(self) -> impl Iterator<Item = Move> {
        (0..PATH_MOVES).rev().map(move |place| Move::ALL[(self.0 >> (2 * place) & 3) as usize])
    }
}

/// The paths from one place up to, but not including, another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub from: Prefix,
    /// `None` is the end of the tree.
    pub to: Option<Prefix>,
}

impl Stretch {
    pub const WHOLE: Stretch = Stretch { from: Prefix(0), to: None };

    pub(super) fn holds(self, path: u64) -> bool {
        self.meets(path, path)
    }

    /// Whether it holds any of the paths from `first` to `last`.
    pub(super) fn meets(self, first: u64, last: u64) -> bool {
        let first = first.max(self.from.0);
        first <= last && self.to.is_none_or(|to| first < to.0)
    }
}
