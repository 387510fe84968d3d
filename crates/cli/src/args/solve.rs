//! The flags of `npuzzle solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use npuzzle_solvers::{Algorithm, HeuristicKind, Notation};

use super::learning::Conventions;
use super::limits::duration;
use super::values::named;
use super::{Boards, Counting, Limits, Staging};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(), default_value_t, ignore_case = true)]
    pub notation: Notation,
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub staging: Staging,
    /// Keep going until the answer is proven shortest. A random 5x5 can take hours, and a larger
    /// one is out of reach
    #[arg(long)]
    pub optimal: bool,
    /// Spend this long, like 10s or 2m, on shortening each answer that is not proven shortest
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub improve: Option<Duration>,
    /// Print every shortest solution, in alphabetical order
    #[arg(long)]
    pub all: bool,
    /// Run a textbook algorithm instead of the fastest way
    #[arg(long, value_parser = named::<Algorithm>(), ignore_case = true, help_heading = "Learning")]
    pub solver: Option<Algorithm>,
    /// The estimate that guides greedy, astar or idastar [default: linear-conflict]. Alone, it
    /// means idastar
    #[arg(long, value_parser = named::<HeuristicKind>(), ignore_case = true, help_heading = "Learning")]
    pub heuristic: Option<HeuristicKind>,
    /// Weighted A*: rank boards by g + WEIGHT x h. Alone, it means astar
    #[arg(long, help_heading = "Learning")]
    pub weight: Option<f64>,
    #[command(flatten)]
    pub conventions: Conventions,
    /// Report how many boards were searched, and the time taken
    #[arg(long, help_heading = "Learning")]
    pub stats: bool,
    /// Show the search's steps on standard error
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, help_heading = "Learning")]
    pub trace: Option<TraceFormat>,
    /// Write the trace to this file instead
    #[arg(long, value_name = "FILE", requires = "trace", help_heading = "Learning")]
    pub trace_file: Option<PathBuf>,
    /// End each board's trace after this many expansions
    #[arg(long, value_name = "N", requires = "trace", default_value_t = 1000)]
    #[arg(help_heading = "Learning")]
    pub trace_limit: usize,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// The board, the length and the moves, for people
    #[default]
    Text,
    /// The shortest length; -1 if unsolvable
    Count,
    /// The moves
    Moves,
    /// Which tiles to slide, with the board after each step
    Steps,
    /// One JSON object a line
    Json,
    /// An animation of one board's solution
    Svg,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum TraceFormat {
    /// A line for each expansion
    #[default]
    Text,
    /// The same as JSON Lines
    Json,
    /// The search tree, for Graphviz
    Dot,
}
