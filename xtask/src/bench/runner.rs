//! Runs one program on some boards, and checks what it says.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use npuzzle_solvers::{Notation, Puzzle};
use serde_json::Value;
use tempfile::TempDir;

use crate::measure::{self, Cost};

/// With more boards than this, writing each one's counts would be most of the time.
const MOST_COUNTED: usize = 20_000;

/// Another solver.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    command: String,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Peer, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("write NAME=COMMAND")?;
        Ok(Peer { name: name.to_owned(), command: command.to_owned() })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tables {
    /// The cache is empty at each start.
    None,
    /// After `tables build`.
    Cached,
}

#[derive(Default)]
pub struct Outcome {
    pub cost: Cost,
    pub nodes: Option<u64>,
    /// For each board, the length of its solution if it got one.
    pub lengths: Vec<Option<usize>>,
    pub lower_bounds: Vec<u64>,
    /// A limit cut the work short.
    pub stopped: bool,
}

pub struct Runner {
    binary: PathBuf,
    folder: TempDir,
    runs: usize,
}

impl Runner {
    pub fn new(runs: usize) -> Result<Runner> {
        crate::cargo(&["build", "--quiet", "--release", "--package", "npuzzle"], &crate::root())?;
        // This program is `release/examples/xtask` in the same target folder.
        let own = std::env::current_exe()?;
        let release = own.ancestors().nth(2).context("run this as `cargo xtask`")?;
        Ok(Runner { binary: release.join("npuzzle"), folder: tempfile::tempdir()?, runs })
    }

    /// Runs npuzzle, and replays every solution.
    pub fn npuzzle(&self, boards: &[Puzzle], flags: &[&str], tables: Tables) -> Result<Outcome> {
        let (size, goal) = (boards[0].size().to_string(), boards[0].goal().to_string());
        let cache = self.folder.path().join(if tables == Tables::None { "empty" } else { "full" });
        let npuzzle = || {
            let mut command = Command::new(&self.binary);
            command.env("NPUZZLE_CACHE_DIR", &cache).args(["--size", &size, "--goal", &goal]);
            command
        };
        let built = self.folder.path().join(format!("built-{size}"));
        if tables == Tables::Cached && !built.exists() {
            ensure!(npuzzle().args(["tables", "build"]).output()?.status.success(), "no tables");
            File::create(built)?;
        }
        let counted = boards.len() <= MOST_COUNTED;
        let mut command = npuzzle();
        command.args(flags).args(if counted {
            &["--format=json", "--stats"][..]
        } else {
            &["--format=moves"]
        });
        let (cost, output) = self.median(boards, &command, || {
            if tables == Tables::None && cache.exists() {
                fs::remove_dir_all(&cache)?;
            }
            Ok(())
        })?;
        ensure!(matches!(cost.code, 0 | 3), "npuzzle {flags:?} ended with code {}", cost.code);
        ensure!(output.lines().count() == boards.len(), "npuzzle {flags:?} left boards out");

        let mut outcome = Outcome { cost, stopped: cost.code == 3, ..Outcome::default() };
        for (puzzle, line) in boards.iter().zip(output.lines()) {
            let json: Value = if counted { serde_json::from_str(line)? } else { Value::Null };
            let letters = if counted { json["moves"].as_str() } else { Some(line) };
            let letters = letters.filter(|&letters| letters != "unsolvable");
            let is_right = match letters.map(|text| Notation::Blank.read(text)).transpose()? {
                Some(moves) => {
                    matches!(moves.resolve(puzzle.start()), (m, None) if puzzle.is_solved_by(&m))
                }
                None => outcome.stopped || !puzzle.is_solvable(),
            };
            ensure!(is_right, "npuzzle {flags:?} is wrong about {}", puzzle.start());
            outcome.lengths.push(letters.map(str::len));
            outcome.lower_bounds.extend(json["lower_bound"].as_u64());
            outcome.nodes =
                json["stats"]["generated"].as_u64().map(|n| n + outcome.nodes.unwrap_or(0));
        }
        Ok(outcome)
    }

    /// Lines after the last board's are ignored, and any word but a length is "no solution".
    pub fn peer(&self, boards: &[Puzzle], peer: &Peer) -> Result<Outcome> {
        let mut command = Command::new("sh");
        let (cost, output) = self.median(boards, command.args(["-c", &peer.command]), || Ok(()))?;
        if cost.code != 0 {
            bail!("ended with code {}", cost.code);
        }
        let lengths = output.lines().take(boards.len()).map(|line| line.trim().parse().ok());
        Ok(Outcome { cost, lengths: lengths.collect(), ..Outcome::default() })
    }

    fn median(
        &self,
        boards: &[Puzzle],
        command: &Command,
        prepare: impl Fn() -> Result<()>,
    ) -> Result<(Cost, String)> {
        let (input, output) = (self.folder.path().join("in"), self.folder.path().join("out"));
        let lines = boards.iter().map(|puzzle| format!("{}\n", puzzle.start()).replace('/', " "));
        fs::write(&input, lines.collect::<String>())?;
        let run = |_| prepare().and_then(|()| measure::cost(command, &input, &output));
        let mut costs = (0..self.runs).map(run).collect::<Result<Vec<_>>>()?;
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok((costs[costs.len() / 2], fs::read_to_string(output)?))
    }
}
