//! The flags of `npuzzle scramble`.

use clap::Args;
use npuzzle_solvers::Size;

use super::{GoalFlag, Limits, Report};

#[derive(Args)]
pub struct Scramble {
    /// Columns x rows [default: the goal's size, or 3x3]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// How many boards; no two are the same
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "MOVES")]
    pub distance: Option<usize>,
    /// The same number gives the same boards [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
    #[command(flatten)]
    pub goal: GoalFlag,
    #[command(flatten)]
    pub limits: Limits,
}
