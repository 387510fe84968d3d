//! The flags of `npuzzle scramble`.

use std::ops::RangeInclusive;

use clap::Args;
use npuzzle_solvers::Size;

use super::{Counting, GoalFlag, Limits, Report, VariantFlags};

#[derive(Args)]
pub struct Scramble {
    /// Columns x rows [default: the goal's size, or 3x3]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// How many boards [default: 1, or one for each distance]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// Only boards whose shortest solution has exactly this many moves. A range, like 10-40, gives
    /// levels from easy to hard
    #[arg(long, value_name = "MOVES", value_parser = distances)]
    pub distance: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    pub counting: Counting,
    /// Allow the same board twice
    #[arg(long)]
    pub repeats: bool,
    /// The same number gives the same boards [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
    #[command(flatten)]
    pub goal: GoalFlag,
    #[command(flatten)]
    pub variant: VariantFlags,
    #[command(flatten)]
    pub limits: Limits,
}

fn distances(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write a number of moves, or a rising range like 10-40"),
    }
}
