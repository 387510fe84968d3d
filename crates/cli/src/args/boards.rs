//! The flags that say which boards, and which goal.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use npuzzle_solvers::Size;

#[derive(Args)]
pub struct Boards {
    /// The board's cells, row by row. With none, boards are read from standard input
    #[arg(value_name = "BOARD", conflicts_with = "file")]
    pub words: Vec<OsString>,
    /// Read boards from a file; can be repeated
    #[arg(short, long)]
    pub file: Vec<PathBuf>,
    /// Columns x rows, like 4x3. Cells are then read that many to a board, whatever the lines
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub goal: GoalFlag,
    /// The only symbol that is the blank, like b or #, or -1 where 0 is a tile
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    pub blank: Option<String>,
    /// Read every second board as the goal of the one before
    #[arg(long)]
    pub pairs: bool,
    /// Print `error` for a bad record or one-line board, and go on to the next
    #[arg(long)]
    pub keep_going: bool,
}

impl Boards {
    /// The files of the boards and of the goal.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.file.iter().chain(&self.goal.goal_file)
    }
}

#[derive(Args)]
pub struct GoalFlag {
    /// What counts as solved: blank-last, blank-first, spiral, sorted, picture, or a board of any
    /// labels with ? for a cell that does not matter [default: the goal in the input, or blank-last]
    #[arg(long = "goal", id = "goal", value_name = "GOAL")]
    pub text: Option<String>,
    /// Read the goal from a file
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    pub goal_file: Option<PathBuf>,
}
