//! Progress reports.

use std::path::Path;
use std::time::Duration;

use npuzzle_core::{Move, Size};

/// News from work under way, for [`Solver::on_event`](crate::Solver::on_event).
///
/// News of a table names the board whose search asked for it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A bound moved, or a search goes on after building tables.
    #[non_exhaustive]
    Searching {
        /// The index of the board in its batch; 0 outside a batch.
        board: usize,
        /// The proven lower bound.
        lower_bound: usize,
        /// The length of the best solution so far.
        length: Option<usize>,
        /// That solution. It has been replayed on the board.
        moves: Option<&'a [Move]>,
        /// A rough forecast of the time until the two meet.
        time_left: Option<Duration>,
    },
    /// A pattern table is being built.
    #[non_exhaustive]
    Building {
        /// The index of the board in its batch; 0 outside a batch.
        board: usize,
        /// The size of the boards that it serves, narrow side first.
        size: Size,
        /// The number of tiles in its pattern.
        tiles: usize,
        /// How much of it is filled, from 0 to 100.
        percent: usize,
    },
    /// A pattern table is about to be written to the cache.
    #[non_exhaustive]
    Caching {
        /// The index of the board in its batch; 0 outside a batch.
        board: usize,
        /// The cache's folder.
        folder: &'a Path,
        /// The table's size.
        bytes: u64,
    },
    /// A pattern table could not be written to the cache. The work goes on without that.
    #[non_exhaustive]
    CacheUnwritable {
        /// The index of the board in its batch; 0 outside a batch.
        board: usize,
        /// The cache's folder.
        folder: &'a Path,
        /// What the system said.
        error: &'a std::io::Error,
    },
}
