//! The flags of the textbook searches, which `solve` and `compare` share.

use anyhow::anyhow;
use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use npuzzle_solvers::{Algorithm, GoalTest, HeuristicKind, MoveOrder, RequestError};

use super::values::one_of;

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct Conventions {
    /// The order in which the blank's moves are tried, like udlr [default: dlru]
    #[arg(long, value_name = "MOVES")]
    pub order: Option<MoveOrder>,
    /// When a board is compared with the goal [default: expand]
    #[arg(long, value_name = "WHEN", value_parser = goal_test(), ignore_case = true)]
    pub goal_test: Option<GoalTest>,
}

/// The flag that was probably meant by a word that names a solver, a heuristic or a goal.
pub fn flag_for_word(word: &str) -> Option<String> {
    let word = word.to_lowercase().replace('*', "star");
    let solvers = algorithm().possible_values()?.map(|value| ("solver", value)).collect::<Vec<_>>();
    let heuristics = heuristic().possible_values()?.map(|value| ("heuristic", value)).collect();
    let goals = ["blank-last", "blank-first", "spiral", "snail"].map(|it| ("goal", it.into()));
    let mut all = [solvers, heuristics, goals.to_vec()].into_iter().flatten();
    // `None` is a way to write the blank.
    let (flag, _) = all.find(|(_, value)| value.matches(&word, false) && word != "none")?;
    Some(format!("--{flag} {word}"))
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let named =
        |(value, help): (Algorithm, _)| (value, PossibleValue::new(value.name()).help(help));
    one_of(
        [
            (Algorithm::Auto, "The fastest way for the board"),
            (Algorithm::Bfs, "Breadth-first search"),
            (Algorithm::Dfs, "Depth-first search; seldom shortest"),
            (Algorithm::Iddfs, "Iterative deepening"),
            (Algorithm::UniformCost, "Uniform-cost search"),
            (Algorithm::Bidirectional, "Breadth-first search from both ends"),
            (Algorithm::Greedy, "Greedy best-first search; seldom shortest"),
            (Algorithm::AStar, "A*"),
            (Algorithm::IdaStar, "Iterative-deepening A*"),
            (Algorithm::Table, "A table of every board, for the smallest sizes"),
        ]
        .map(named),
    )
}

pub fn heuristic() -> impl TypedValueParser<Value = HeuristicKind> {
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

fn goal_test() -> impl TypedValueParser<Value = GoalTest> {
    let named = |(value, help): (GoalTest, _)| (value, PossibleValue::new(value.name()).help(help));
    one_of(
        [
            (GoalTest::Expand, "As it leaves the frontier"),
            (GoalTest::Generate, "As it joins the frontier"),
        ]
        .map(named),
    )
}

/// The library's refusal, in the names of the flags.
pub fn refusal(error: RequestError) -> anyhow::Error {
    let takes_no = |solver: Algorithm, flag: &str, takes: fn(Algorithm) -> bool| {
        let others: Vec<_> =
            Algorithm::ALL.iter().filter(|&&a| takes(a)).map(|a| a.name()).collect();
        anyhow!("--solver {solver} takes no {flag}; use --solver {}", others.join(" or "))
    };
    match error {
        RequestError::Heuristic(solver) => {
            takes_no(solver, "--heuristic", Algorithm::takes_heuristic)
        }
        RequestError::Weight(solver) => takes_no(solver, "--weight", |a| a == Algorithm::AStar),
        RequestError::Order(solver) => takes_no(solver, "--order", Algorithm::is_stepwise),
        RequestError::GoalTest(solver) => takes_no(solver, "--goal-test", Algorithm::is_stepwise),
        RequestError::Trace(solver) => takes_no(solver, "--trace", Algorithm::is_stepwise),
        RequestError::Metric(_) => {
            anyhow!("{error}; drop --metric, or use --solver auto with no --heuristic or --weight")
        }
        RequestError::WeightRange => anyhow!("--weight: {error}"),
        RequestError::NoProof => {
            anyhow!("{error}, so it takes no --optimal or --all; change --solver or drop --weight")
        }
        _ => error.into(),
    }
}
