//! The actions and flags of `npuzzle tables`.

use clap::Subcommand;
use npuzzle_solvers::Size;

use super::{Counting, GoalFlag, Limits};

#[derive(Subcommand)]
pub enum Tables {
    /// Show the cache's folder and what is in it
    List,
    /// Build ahead of time all the tables that boards of one size may want
    Build {
        /// Columns x rows, up to 25 cells [default: the goal's size, or 4x4]
        #[arg(long, value_name = "WxH")]
        size: Option<Size>,
        #[command(flatten)]
        goal: GoalFlag,
        #[command(flatten)]
        counting: Counting,
        #[command(flatten)]
        limits: Limits,
    },
    /// Delete the tables; they are built again when needed
    Clear,
}
