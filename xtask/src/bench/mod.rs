//! Measures the release build as users meet it: a whole process, by the wall clock, with every
//! answer checked.

mod headline;
mod outcome;
mod peer;
mod plot;
mod progress;
mod report;
mod runner;
mod suites;

use std::path::PathBuf;

use anyhow::{Context, Result};
use npuzzle_solvers::{Found, Goal, Puzzle, Reader};

use peer::Peer;
use runner::Runner;

#[derive(clap::Args)]
pub struct Flags {
    /// The suites to run. The default three take about a minute, and all six about twelve
    #[arg(long, value_enum, value_delimiter = ',', default_value = "headline,solvers,scaling")]
    suite: Vec<Suite>,
    /// Measure the boards in this file instead, with an empty cache and with a full one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suite", "docs"])]
    boards: Option<PathBuf>,
    /// The goal of those boards
    #[arg(long, default_value = "blank-last", requires = "boards")]
    goal: Goal,
    /// Start a process for each of those boards, and report the median
    #[arg(long, requires = "boards")]
    each: bool,
    /// Also time this shell command, on `--boards` or in the `solvers` suite. It reads a board a
    /// line (cells with spaces between, 0 for the blank) and prints a length a line
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,
    /// Stop each run of a peer after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    peer_timeout: u64,
    /// Measure this npuzzle binary instead of building one
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Run this npuzzle binary too, turn about, and give each figure's change from its figure
    #[arg(long, value_name = "PATH", conflicts_with = "docs")]
    baseline: Option<PathBuf>,
    /// Report the median of this many runs
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Put the tables and plots into docs/ and the README
    #[arg(long)]
    docs: bool,
    /// Flags for npuzzle on `--boards`
    #[arg(last = true, requires = "boards")]
    extra: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Suite {
    /// The README's table
    Headline,
    /// Each solver on the same boards
    Solvers,
    /// Ten and a hundred times the boards
    Scaling,
    /// Time against the solution's length, for each solver
    Lengths,
    /// Length against time, on large boards
    Large,
    /// Solving in stages, beside solving by the fewest moves
    Stages,
}

pub fn run(flags: &Flags) -> Result<()> {
    let runner = Runner::new(flags)?;
    let machine = report::machine();
    println!("{machine}\n");
    if let Some(path) = &flags.boards {
        let text = std::fs::read(path).with_context(|| path.display().to_string())?;
        let boards = read(&text, &flags.goal).with_context(|| path.display().to_string())?;
        suites::own_boards(&runner, &boards, flags)?;
        return Ok(());
    }
    for suite in &flags.suite {
        let (name, (table, plot)) = match suite {
            Suite::Headline => ("headline", (headline::run(&runner)?, None)),
            Suite::Solvers => ("solvers", (suites::solvers(&runner, &flags.peer)?, None)),
            Suite::Scaling => ("scaling", (suites::scaling(&runner)?, None)),
            Suite::Lengths => ("lengths", suites::lengths(&runner)?),
            Suite::Large => ("large", suites::large(&runner)?),
            Suite::Stages => ("stages", (suites::stages(&runner)?, None)),
        };
        println!();
        if flags.docs {
            report::put_in_docs("machine", &format!("{machine}\n"))?;
            report::put_in_docs(name, &table.to_string())?;
            if let Suite::Headline = suite {
                report::put_in_readme(&table.first_columns(2))?;
            }
            let path = crate::root().join(format!("docs/images/{name}.svg"));
            plot.map_or(Ok(()), |plot| plot.draw(&path))?;
        }
    }
    Ok(())
}

fn read(text: &[u8], goal: &Goal) -> Result<Vec<Puzzle>> {
    let (mut reader, mut puzzles) = (Reader::with(&Default::default())?, Vec::new());
    let mut keep = |found| {
        if let Found::Board(entry) = found {
            puzzles.push(Puzzle::new(entry.puzzle.start().clone(), goal));
        }
    };
    reader.push(text, &mut keep)?;
    reader.finish(&mut keep)?;
    anyhow::ensure!(!puzzles.is_empty(), "there is no board in it");
    Ok(puzzles.into_iter().collect::<Result<_, _>>()?)
}
