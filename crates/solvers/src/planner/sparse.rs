//! Keeps the search from the latest large goal on which few tiles matter, for its other boards.

use std::sync::{Arc, Mutex, PoisonError};

use crate::general::{SparseGoal, SparseSearch};
use crate::model::Stop;
use crate::runtime::Limits;

type Shared = Arc<Mutex<SparseSearch>>;

#[derive(Default)]
pub(crate) struct LatestSearch(Mutex<Option<(SparseGoal, Shared)>>);

impl LatestSearch {
    /// The search from a goal. A new one replaces that from any other goal.
    pub fn get(&self, goal: SparseGoal, limits: Limits) -> Result<Shared, Stop> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let search = match latest.take().filter(|(other, _)| *other == goal) {
            Some((_, search)) => search,
            None => Arc::new(Mutex::new(SparseSearch::new(&goal, limits)?)),
        };
        *latest = Some((goal, search.clone()));
        Ok(search)
    }
}
