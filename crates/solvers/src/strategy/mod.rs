//! Policy: which engine runs when, and for how long. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `distance` | How far a board is, and whether it is within so many moves |
//! | `method` | Chooses what the request asks for |
//! | `staged`, `stage` | Solve as people do: the whole, and one stage |
//! | `auto`, `named` | The method that suits the board's size, and those that have names |
//! | `large` | Shares a large board's work between the beam and IDA* |
//! | `attempt` | Aims the beam, which knows only ordinary puzzles, at a puzzle of any kind |
//! | `deepening` | The loop of IDA*: one iteration after another, with a rising bound |
//! | `kinds` | Chooses the engines for each kind of puzzle |
//! | `nearest` | Makes one engine of several that have different goals |
//! | `job` | One board's bounds and budget |
//! | `bounds` | The lower bound and the best solution. Only it says "optimal". |
//! | `rules` | Facts about a puzzle that several of these go by |

mod attempt;
mod auto;
mod bounds;
mod deepening;
mod distance;
mod job;
mod kinds;
mod large;
mod method;
mod named;
mod nearest;
mod rules;
mod stage;
mod staged;

pub(crate) use auto::auto;
pub(crate) use distance::DistanceQueries;
pub(crate) use job::Job;
pub(crate) use kinds::kind_of;
pub(crate) use method::solve;
pub(crate) use rules::{
    has_distance_table, is_always_proven, is_general, is_sparse, lengths_go_in_twos,
    takes_every_core,
};
