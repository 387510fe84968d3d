//! The flags of `npuzzle solve`.

use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, ValueEnum};
use npuzzle_solvers::{Algorithm, HeuristicKind, Notation};

use super::limits::duration;
use super::values::{notation, one_of};
use super::{Boards, Limits};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// How moves are written
    #[arg(long, value_parser = notation(), default_value = "blank", ignore_case = true)]
    pub notation: Notation,
    /// Keep going until the answer is proven shortest. A random 5x5 can take hours, and a larger
    /// one is out of reach
    #[arg(long)]
    pub optimal: bool,
    /// Spend this long, like 10s or 2m (M is months), on shortening each answer that is not proven
    /// shortest
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub improve: Option<Duration>,
    /// Print every shortest solution, in alphabetical order
    #[arg(long)]
    pub all: bool,
    /// Run a textbook algorithm instead of the fastest way
    #[arg(long, value_parser = algorithm(), ignore_case = true, help_heading = "Learning")]
    pub solver: Option<Algorithm>,
    /// The estimate that guides astar or idastar [default: linear-conflict]. Alone, it means idastar
    #[arg(long, value_parser = heuristic(), ignore_case = true, help_heading = "Learning")]
    pub heuristic: Option<HeuristicKind>,
    /// Report how many boards were searched, and the time taken
    #[arg(long, help_heading = "Learning")]
    pub stats: bool,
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

/// Whether `--solver` would take the word.
pub fn names_solver(word: &str) -> bool {
    algorithm().possible_values().into_iter().flatten().any(|name| name.matches(word, true))
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let named =
        |(value, help): (Algorithm, _)| (value, PossibleValue::new(value.name()).help(help));
    one_of(
        [
            (Algorithm::Auto, "The fastest way for the board (the default)"),
            (Algorithm::Bfs, "Breadth-first search"),
            (Algorithm::Bidirectional, "Breadth-first search from both ends"),
            (Algorithm::Table, "A table of every board, up to 10 cells"),
            (Algorithm::AStar, "A*"),
            (Algorithm::IdaStar, "Iterative-deepening A*"),
        ]
        .map(named),
    )
}

fn heuristic() -> impl TypedValueParser<Value = HeuristicKind> {
    let named = |(value, help): (HeuristicKind, _)| {
        let alias = (value == HeuristicKind::Misplaced).then_some("hamming");
        (value, PossibleValue::new(value.name()).aliases(alias).help(help))
    };
    one_of(
        [
            (HeuristicKind::None, "No estimate"),
            (HeuristicKind::Misplaced, "How many tiles are not home; also called hamming"),
            (HeuristicKind::Manhattan, "The sum of the tiles' distances from home"),
            (HeuristicKind::LinearConflict, "Manhattan, plus detours within rows and columns"),
            (HeuristicKind::Patterns, "Small pattern databases"),
        ]
        .map(named),
    )
}
