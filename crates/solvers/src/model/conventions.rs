//! The choices on which courses differ, and on which a search's counts depend.

use std::fmt;
use std::str::FromStr;

use npuzzle_core::{Move, named_enum};

/// The order in which the blank's four moves are tried. It parses from and prints as their
/// letters, such as `udlr`. The default is `dlru`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder([Move; 4]);

/// Why something is not a [`MoveOrder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an order has each of u, d, l and r once, as in udlr")]
#[non_exhaustive]
pub struct OrderError;

impl MoveOrder {
    /// The order of these moves, which must all differ.
    pub fn new(moves: [Move; 4]) -> Result<MoveOrder, OrderError> {
        let is_whole = Move::ALL.iter().all(|direction| moves.contains(direction));
        is_whole.then_some(MoveOrder(moves)).ok_or(OrderError)
    }

    /// The moves, from the first tried.
    pub const fn moves(self) -> [Move; 4] {
        self.0
    }
}

impl Default for MoveOrder {
    fn default() -> MoveOrder {
        MoveOrder(Move::ALL)
    }
}

impl FromStr for MoveOrder {
    type Err = OrderError;

    /// Letters or words in either case, with or without commas and spaces.
    fn from_str(text: &str) -> Result<MoveOrder, OrderError> {
        let mut letters = text.to_lowercase().replace([',', ' '], "");
        for direction in Move::ALL {
            letters = letters.replace(direction.name(), &direction.to_string());
        }
        let named = |letter| Move::ALL.into_iter().find(|m| m.letter() == letter);
        let moves: Vec<Move> =
            letters.chars().map(named).collect::<Option<_>>().ok_or(OrderError)?;
        MoveOrder::new(moves.try_into().map_err(|_| OrderError)?)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| direction.fmt(f))
    }
}

named_enum! {
    /// When a search compares a board with the goal. Iterative deepening has no frontier for a board
    /// to wait on, so there the two are the same.
    #[derive(Default)]
    pub enum GoalTest {
        /// As it leaves the frontier.
        #[default]
        Expand = "expand",
        /// As it joins the frontier.
        Generate = "generate",
    }
}
