//! The flags, and their help: one file for each command, and for each group that commands share.

mod boards;
mod check;
mod compare;
mod hint;
mod learning;
mod limits;
mod proof;
mod scramble;
mod solve;
mod tables;
mod values;
mod verify;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

pub use boards::{Boards, GoalFlag, VariantFlags};
pub use check::Check;
pub use compare::Compare;
pub use hint::Hint;
pub use learning::{flag_for_word, refusal};
pub use limits::Limits;
pub use proof::{Lines, Proof};
pub use scramble::Scramble;
pub use solve::{Format, Solve, TraceFormat};
pub use tables::Tables;
pub use values::{Counting, Report, Staging, Tabular};
pub use verify::Verify;

const EXAMPLES: &str = "\
Examples:
  npuzzle 2 3 4 1 5 x 7 6 8               Solve a board; x or 0 is the blank
  npuzzle '4 1 2/5 0 3' --format steps    A / ends a row; show each step
  npuzzle shot.png --format steps         Solve the board in a screenshot
  npuzzle -f boards.txt --format count    The shortest length of each board
  npuzzle 283104765 --goal spiral         Solve towards another goal
  npuzzle 'B C/_ A' --goal sorted         Letters, words or any numbers
  npuzzle 867254301 --metric multi        Count a push of several tiles as one
  npuzzle 867254301 --stages rows         Row by row, as people solve
  npuzzle check 1 2 3 4 5 6 8 7 x         Can it be solved, and why not?
  npuzzle verify --moves dr 123406758     Is my answer right, and shortest?
  npuzzle hint 123406758                  Which move is best?
  npuzzle compare 724506831               How do the textbook's searches do?
  npuzzle scramble --size 4x4 --count 5   Fair shuffles

Exit codes: 0 answered, 1 check or verify said no, 2 bad input,
3 a limit was reached, 130 Ctrl-C.";

/// Solves sliding-tile puzzles. Give it a board, row by row, or a screenshot, and it prints the
/// moves.
///
/// Up to 16 cells the answer is a shortest one. Larger boards, up to 100x100, get a short answer
/// within seconds, and a number of moves that is proven to be needed.
#[derive(Parser)]
#[command(name = "npuzzle", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve boards (the default, so you can leave this word out)
    #[command(after_help = EXAMPLES)]
    Solve(Solve),
    /// Say whether boards can be solved, and why
    #[command(after_help = "Example:\n  npuzzle check 1 2 3 4 5 6 8 7 x")]
    Check(Check),
    /// Replay your moves on a board, and say whether they solve it and are shortest; or mark a
    /// file of answers
    #[command(after_help = "Examples:\n  npuzzle verify --moves dr 1 2 3 4 x 6 7 5 8\n  \
                            npuzzle verify -f answers.csv --format csv")]
    Verify(Verify),
    /// Give the shortest length after each legal move, the best first
    #[command(after_help = "Example:\n  npuzzle hint 1 2 3 4 x 6 7 5 8")]
    Hint(Hint),
    /// Run several textbook searches on the same boards, and tabulate their work
    #[command(after_help = "Example:\n  npuzzle compare --solver bfs,astar 7 2 4 5 x 6 8 3 1")]
    Compare(Compare),
    /// Print the boards and goals as they were read, and solve nothing
    #[command(after_help = "Examples:\n  npuzzle read -f boards.csv\n  npuzzle read shot.png")]
    Read(Check),
    /// Print random solvable boards, one a line
    #[command(after_help = "Example:\n  npuzzle scramble --size 4x4 --distance 30 --count 5")]
    Scramble(Scramble),
    /// Spread the proof of one hard board over many machines
    #[command(subcommand)]
    #[command(after_help = "Example:\n  npuzzle proof split --pieces 16 -f board.txt > pieces\n  \
                            npuzzle proof work pieces > results\n  npuzzle proof join results")]
    Proof(Proof),
    /// List, build or clear the cached tables that speed up hard boards
    #[command(subcommand)]
    Tables(Tables),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(npuzzle completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// The files that the flags name to be read, and the one to be written.
    pub fn files(&self) -> (Vec<&PathBuf>, Option<&PathBuf>) {
        match self {
            Command::Solve(flags) => (flags.boards.files().collect(), flags.trace_file.as_ref()),
            Command::Verify(flags) => {
                (flags.boards.files().chain(&flags.moves_file).collect(), None)
            }
            Command::Check(Check { boards, .. })
            | Command::Read(Check { boards, .. })
            | Command::Hint(Hint { boards, .. })
            | Command::Compare(Compare { boards, .. })
            | Command::Proof(Proof::Split { boards, .. }) => (boards.files().collect(), None),
            Command::Proof(Proof::Work { lines, .. } | Proof::Join { lines, .. }) => {
                (lines.paths.iter().chain(&lines.file).collect(), None)
            }
            Command::Scramble(Scramble { goal, .. })
            | Command::Tables(Tables::Build { goal, .. }) => {
                (goal.goal_file.iter().collect(), None)
            }
            Command::Tables(_) | Command::Completions { .. } => (Vec::new(), None),
        }
    }
}
