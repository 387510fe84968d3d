//! The searches of a first course, written to be read beside the textbook (Russell and Norvig,
//! *Artificial Intelligence: A Modern Approach*, chapter 3). They run only when a caller names them.
//!
//! | File | Job |
//! |---|---|
//! | `bfs`, `dfs`, `best_first` | Graph searches: a frontier, a reached set, a loop |
//! | `dls`, `iddfs`, `idastar` | One path and a bound, which in iterative deepening rises |
//! | `problem` | The start, the goal, the order of moves, *h* and *f* |
//! | `tree`, `reached`, `state` | What the graph searches store |
//! | `path` | What the iterative searches store |
//! | `observer`, `tracer` | Counts, limits and the trace. No search depends on what they see. |

mod best_first;
mod bfs;
mod dfs;
mod dls;
mod idastar;
mod iddfs;
mod observer;
mod path;
mod problem;
mod reached;
mod state;
mod tracer;
mod tree;

pub(crate) use observer::Observed;
use observer::Observer;
pub(crate) use problem::{Estimator, Problem};

use crate::model::{Algorithm, Finding, Method, Request};
use crate::runtime::Budget;

/// Runs the stepwise search that a request names. The problem must be solvable.
pub(crate) fn search(
    problem: &Problem,
    request: &Request,
    budget: &mut Budget,
) -> (Finding, Observed) {
    let search = match request.search() {
        Algorithm::Bfs => bfs::search,
        Algorithm::Dfs => dfs::search,
        Algorithm::Dls => dls::search,
        Algorithm::Iddfs => iddfs::search,
        Algorithm::UniformCost | Algorithm::Greedy | Algorithm::AStar => best_first::search,
        Algorithm::IdaStar => idastar::search,
        other => unreachable!("{other} is not stepwise"),
    };
    let mut observer = Observer::new(problem, request.trace, budget);
    let result = search(problem, &mut observer);
    observer.finish(result, Method::Search(request.search()))
}
