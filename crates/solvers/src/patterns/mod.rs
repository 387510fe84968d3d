//! Pattern tables that know the blank's region, at one bit an entry (Clausecker and Reinefeld,
//! 2019).
//!
//! A *pattern* is a group of tiles; the other tiles all look alike and move for free. An *abstract
//! state* says where the pattern's tiles are, and which of the regions between them holds the blank.
//! A table gives, for each abstract state, the fewest moves of those tiles that bring them all home.
//!
//! A move of one of those tiles changes that distance by exactly one. So a search that knows the
//! distance before the move needs only to learn "up" or "down", and bit 1 of the distance tells it.
//!
//! | File | Job |
//! |---|---|
//! | `turn`, `symmetry` | Turns and mirrors any goal into one of a few, so that they share tables |
//! | `sharing` | Lets patterns of one shape share a table too |
//! | `partition`, `tilings` | Split the tiles into patterns |
//! | `index`, `order` | Number the abstract states: by occupied cells and region, then by the tiles' order |
//! | `table`, `build` | Read and build one table |
//! | `store` | Gets tables from memory, from disk or by building |

mod build;
mod index;
mod order;
mod partition;
mod sharing;
mod store;
mod symmetry;
mod table;
mod tilings;
mod turn;

pub(crate) use index::{IndexView, Regions};
pub(crate) use order::passing;
pub(crate) use partition::{Partition, choices, small_partition};
pub(crate) use store::{BuildCost, obtain};
pub(crate) use symmetry::{CanonicalGoal, Pattern, Symmetry};
pub(crate) use table::{AbstractState, PatternTable};
pub(crate) use tilings::{BLOCK_COUNTS, for_long_proofs, tilings};
pub(crate) use turn::Turn;

/// The largest pattern: the rank of its tiles' order is one `u16`.
const MAX_PATTERN_TILES: usize = 8;

/// The cells in a set, from the lowest.
fn cells_of(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many cells of a set come before `cell`.
fn before(set: u32, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}
