//! The flags of the textbook searches, which `solve` and `compare` share.

use anyhow::anyhow;
use clap::Args;
use npuzzle_solvers::{Algorithm, Goal, GoalTest, HeuristicKind, MoveOrder, RequestError};

use super::values::named;

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct Conventions {
    /// The order in which the blank's moves are tried, like udlr [default: dlru]
    #[arg(long, value_name = "MOVES")]
    pub order: Option<MoveOrder>,
    /// The most moves that dls makes. Alone, it means dls
    #[arg(long, value_name = "N")]
    pub depth_limit: Option<u32>,
    /// When a board is compared with the goal [default: expand]
    #[arg(long, value_name = "WHEN", value_parser = named::<GoalTest>(), ignore_case = true)]
    pub goal_test: Option<GoalTest>,
}

/// The flag that was probably meant by a word that names a solver, a heuristic or a goal.
pub fn flag_for_word(word: &str) -> Option<String> {
    let word = word.to_lowercase().replace('*', "star");
    let flag = match word.parse() {
        Ok(Goal::Custom(_)) => return None,
        Ok(_) => "goal",
        _ if word.parse::<Algorithm>().is_ok() => "solver",
        // `None` is a way to write the blank.
        _ if word.parse::<HeuristicKind>().is_ok() && word != "none" => "heuristic",
        _ => return None,
    };
    Some(format!("--{flag} {word}"))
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
        RequestError::DepthLimit(solver) => {
            takes_no(solver, "--depth-limit", |a| a == Algorithm::Dls)
        }
        RequestError::NoDepthLimit => anyhow!("--solver dls needs --depth-limit"),
        RequestError::Costs(_) => anyhow!("{error}; use --solver uniform-cost or astar"),
        RequestError::Variant(_) => anyhow!(
            "{error}; --wall, --fixed and --cost take no --metric multi, --stages or --solver table"
        ),
        RequestError::Order(solver) => takes_no(solver, "--order", Algorithm::is_stepwise),
        RequestError::GoalTest(solver) => takes_no(solver, "--goal-test", Algorithm::is_stepwise),
        RequestError::Trace(solver) => takes_no(solver, "--trace", Algorithm::is_stepwise),
        RequestError::Metric(_) => {
            anyhow!("{error}; drop --metric, or use --solver auto with no --heuristic or --weight")
        }
        RequestError::Tiles => {
            anyhow!("{error}; use --solver auto, with no --heuristic or --weight")
        }
        RequestError::Stages => anyhow!(
            "{error}; --stages takes no --optimal, --all, --improve, --solver, --heuristic or --weight"
        ),
        RequestError::FreeCells => anyhow!("{error}; drop --stages"),
        RequestError::WeightRange => anyhow!("--weight: {error}"),
        RequestError::NoProof => {
            anyhow!("{error}, so it takes no --optimal or --all; change --solver or drop --weight")
        }
        _ => error.into(),
    }
}
