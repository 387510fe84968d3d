//! What one call asks for.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Algorithm, HeuristicKind};

/// The method, the limits and the cancel flag of a call. Start from the default, set fields, and
/// give it to [`Solver::with`](crate::Solver::with).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The search to run. The default is [`Algorithm::Auto`], or IDA* if a heuristic is named.
    pub algorithm: Option<Algorithm>,
    /// The estimate, for a search that takes one. The default is linear conflict.
    pub heuristic: Option<HeuristicKind>,
    /// Keep going until the answer is proven shortest, whatever the size.
    pub optimal: bool,
    /// List every shortest solution. This implies `optimal`.
    pub all: bool,
    /// Spend this much longer on each answer that is not proven shortest.
    pub improve: Option<Duration>,
    /// A cap for each board, table building included.
    pub time_limit: Option<Duration>,
    /// Set this from any thread to end the work with the best answer so far. It stays set until
    /// you clear it. Clones share the flag.
    pub cancel: Arc<AtomicBool>,
}

/// Why a [`Request`] means nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// A heuristic was named for this search, which uses none or chooses its own.
    #[error("{0} takes no heuristic")]
    Heuristic(Algorithm),
}

impl Request {
    /// The search that will run.
    pub fn search(&self) -> Algorithm {
        let implied = if self.heuristic.is_some() { Algorithm::IdaStar } else { Algorithm::Auto };
        self.algorithm.unwrap_or(implied)
    }

    pub(crate) fn validate(&self) -> Result<(), RequestError> {
        if self.heuristic.is_some() && !self.search().takes_heuristic() {
            return Err(RequestError::Heuristic(self.search()));
        }
        Ok(())
    }
}
