//! The flags of `npuzzle check` and `npuzzle read`.

use clap::Args;

use super::{Boards, Report};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
}
