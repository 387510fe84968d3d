//! The flags, and their help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use npuzzle_solvers::{Algorithm, HeuristicKind, Notation, Size};

const EXAMPLES: &str = "\
Examples:
  npuzzle 2 3 4 1 5 x 7 6 8               Solve a board; x or 0 is the blank
  npuzzle '4 1 2/5 0 3' --format steps    A / ends a row; show each step
  npuzzle -f boards.txt --format count    The shortest length of each board
  npuzzle 283104765 --goal spiral         Solve towards another goal
  npuzzle check 1 2 3 4 5 6 8 7 x         Can it be solved, and why not?
  npuzzle verify --moves dr 123406758     Is my answer right, and shortest?
  npuzzle scramble --size 4x4 --count 5   Fair shuffles

Exit codes: 0 answered, 1 check or verify said no, 2 bad input,
3 a limit was reached, 130 Ctrl-C.";

/// Solves sliding-tile puzzles. Give it a board, row by row, and it prints the moves.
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
    /// Replay your moves on a board, and say whether they solve it and are shortest
    #[command(after_help = "Example:\n  npuzzle verify --moves dr 1 2 3 4 x 6 7 5 8")]
    Verify(Verify),
    /// Print random solvable boards, one a line
    #[command(after_help = "Example:\n  npuzzle scramble --size 4x4 --distance 30 --count 5")]
    Scramble(Scramble),
    /// List, build or clear the cached tables that speed up hard boards
    #[command(subcommand)]
    Tables(Tables),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(npuzzle completions bash)")]
    Completions { shell: clap_complete::Shell },
}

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
}

#[derive(Args)]
pub struct GoalFlag {
    /// What counts as solved: blank-last, blank-first, spiral, or any board
    #[arg(long = "goal", id = "goal", value_name = "GOAL", default_value = "blank-last")]
    pub text: String,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop each board after this long, like 10s or 500ms, and give the best answer so far
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory, like 1GiB [default: half of the machine's]
    #[arg(long, value_name = "BYTES")]
    pub memory_limit: Option<bytesize::ByteSize>,
    /// Work on at most this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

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
    /// Spend this long, like 10s, on shortening each answer that is not proven shortest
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

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
}

#[derive(Args)]
pub struct Verify {
    /// The answer: letters (dlur), with counts (R2U2L), words (Up, Left) or tile numbers
    #[arg(long, required_unless_present = "moves_file")]
    pub moves: Option<String>,
    /// Read the answer from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub boards: Boards,
    /// What the letters mean; their case does not matter
    #[arg(long, value_parser = notation(), default_value = "blank", ignore_case = true)]
    pub notation: Notation,
    /// Say no to an answer that is not shortest, and prove it at any size
    #[arg(long)]
    pub optimal: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
    #[command(flatten)]
    pub limits: Limits,
}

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
        limits: Limits,
    },
    /// Delete the tables; they are built again when needed
    Clear,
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
pub enum Report {
    #[default]
    Text,
    Json,
}

/// A parser for a library enum, from each value with its name and help.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, name)| name)).try_map(move |word| {
        let chosen = choices.iter().find(|(_, name)| name.matches(&word, true));
        chosen.map(|&(value, _)| value).ok_or("no such value")
    })
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of([
        (Notation::Blank, PossibleValue::new("blank").help("udlr: where the blank goes")),
        (Notation::Tile, PossibleValue::new("tile").help("UDLR: where the tile slides")),
        (Notation::Numbers, PossibleValue::new("numbers").help("The tiles that slide")),
    ])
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

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let parsed = seconds.or_else(|| humantime::parse_duration(text).ok());
    parsed.ok_or_else(|| "write a time like 10s, 500ms or 2m".to_owned())
}
