//! The flags of `npuzzle compare`.

use clap::Args;
use npuzzle_solvers::{Algorithm, HeuristicKind};

use super::learning::Conventions;
use super::values::named;
use super::{Boards, Counting, Limits, Tabular};

#[derive(Args)]
#[command(mut_arg("time_limit", |limit| {
    limit.default_value("10s").help("Stop each search of each board after this long")
}))]
pub struct Compare {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Tabular,
    /// Give rows for each board of a batch, instead of the means
    #[arg(long)]
    pub each: bool,
    #[command(flatten)]
    pub counting: Counting,
    /// The searches, with commas between [default: bfs,dfs,iddfs,uniform-cost,greedy,astar,idastar]
    #[arg(long, value_parser = named::<Algorithm>(), value_delimiter = ',', ignore_case = true)]
    #[arg(help_heading = "Learning")]
    pub solver: Vec<Algorithm>,
    /// The estimates for those that take one [default: misplaced,manhattan]
    #[arg(long, value_parser = named::<HeuristicKind>(), value_delimiter = ',', ignore_case = true)]
    #[arg(help_heading = "Learning")]
    pub heuristic: Vec<HeuristicKind>,
    /// The weights for astar, like 1,1.5,3
    #[arg(long, value_delimiter = ',', help_heading = "Learning")]
    pub weight: Vec<f64>,
    #[command(flatten)]
    pub conventions: Conventions,
    #[command(flatten)]
    pub limits: Limits,
}
