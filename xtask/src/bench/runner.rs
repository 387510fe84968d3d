//! Runs programs on some boards, and checks what they say.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use npuzzle_solvers::{Notation, Puzzle};
use serde_json::Value;
use tempfile::TempDir;

use super::outcome::Outcome;
use super::peer::Peer;
use super::{Flags, progress};
use crate::measure::{self, Cost};

/// With more boards than this, writing each one's counts would be most of the time.
const MOST_COUNTED: usize = 20_000;
/// How much of a program's standard error is shown.
const ERROR_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Tables {
    /// The cache is empty at each start.
    None,
    /// After `tables build`.
    Cached,
}

pub struct Runner {
    /// Ours, and then the baseline if there is one.
    binaries: Vec<PathBuf>,
    /// Which of them goes first next time. They take turns, in case going first is a handicap.
    first: Cell<usize>,
    folder: TempDir,
    runs: usize,
    peer_timeout: u64,
}

impl Runner {
    pub fn new(flags: &Flags) -> Result<Runner> {
        let ours = flags.binary.clone().map_or_else(build, Ok)?;
        let find = |path: &PathBuf| path.canonicalize().with_context(|| path.display().to_string());
        Ok(Runner {
            binaries: [&ours]
                .into_iter()
                .chain(&flags.baseline)
                .map(find)
                .collect::<Result<_>>()?,
            first: Cell::new(0),
            folder: tempfile::tempdir()?,
            runs: flags.runs.into(),
            peer_timeout: flags.peer_timeout,
        })
    }

    /// Runs npuzzle, turn about with the baseline, and replays the solutions.
    pub fn npuzzle(&self, boards: &[Puzzle], flags: &[&str], tables: Tables) -> Result<Outcome> {
        self.write_input(boards)?;
        let count = self.binaries.len();
        let mut runs: Vec<Vec<Outcome>> = self.binaries.iter().map(|_| Vec::new()).collect();
        for run in 0..self.runs {
            let first = self.first.replace((self.first.get() + 1) % count);
            for which in (first..count).chain(0..first) {
                let mut command = self.prepare(which, &boards[0], tables)?;
                self.announce(&[&["npuzzle"], flags].concat().join(" "), boards, run);
                let outcome = self.run_and_replay(command.args(flags), boards);
                let name = self.binaries[which].display();
                runs[which].push(outcome.with_context(|| format!("{name} {flags:?}"))?);
            }
        }
        let mut medians = runs.into_iter().map(Outcome::median);
        let ours = medians.next().context("nothing was run")?;
        Ok(Outcome { baseline: medians.next().map(Box::new), ..ours })
    }

    /// Lines after the last board's are ignored, and any word but a length is "no solution".
    pub fn peer(&self, boards: &[Puzzle], peer: &Peer) -> Result<Outcome> {
        self.write_input(boards)?;
        let mut command = Command::new("sh");
        command.args(["-c", &peer.command]);
        let run = |run| {
            self.announce(&peer.name, boards, run);
            let cost = measure::cost(&command, self.folder.path(), Some(self.peer_timeout))?;
            self.show_errors(&peer.name)?;
            let limit = self.peer_timeout;
            ensure!(cost.seconds < limit as f64, "stopped after {limit} s");
            ensure!(cost.code == 0, "ended with code {}", cost.code);
            let output = self.read("out")?;
            let mut lengths: Vec<_> = output.lines().map(|line| line.trim().parse().ok()).collect();
            lengths.resize(boards.len(), None);
            Ok(Outcome { cost, lengths, ..Outcome::default() })
        };
        Ok(Outcome::median((0..self.runs).map(run).collect::<Result<_>>()?))
    }

    /// The command for one of the binaries, with a cache of its own in the state asked for.
    fn prepare(&self, which: usize, board: &Puzzle, tables: Tables) -> Result<Command> {
        let (size, goal) = (board.size().to_string(), board.goal().to_string());
        let name = if tables == Tables::None { "empty".to_owned() } else { format!("full{which}") };
        let cache = self.folder.path().join(name);
        let npuzzle = || {
            let mut command = Command::new(&self.binaries[which]);
            command.env("NPUZZLE_CACHE_DIR", &cache).args(["--size", &size, "--goal", &goal]);
            command
        };
        if tables == Tables::None && cache.exists() {
            fs::remove_dir_all(&cache)?;
        }
        let built =
            self.folder.path().join(format!("built{which} {size} {}", goal.replace('/', " ")));
        if tables == Tables::Cached && !built.exists() {
            progress::show(&format!("building the {size} tables"));
            let output = npuzzle().args(["tables", "build"]).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            File::create(built)?;
        }
        Ok(npuzzle())
    }

    fn run_and_replay(&self, command: &mut Command, boards: &[Puzzle]) -> Result<Outcome> {
        let counted = boards.len() <= MOST_COUNTED;
        command.args(if counted { &["--format=json", "--stats"][..] } else { &["--format=moves"] });
        let cost @ Cost { code, .. } = measure::cost(command, self.folder.path(), None)?;
        ensure!(matches!(code, 0 | 3), "ended with code {code}: {}", self.read("err")?);
        let output = self.read("out")?;
        ensure!(output.lines().count() == boards.len(), "left boards out");

        let mut outcome = Outcome { cost, stopped: code == 3, ..Outcome::default() };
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
            ensure!(is_right, "is wrong about {}", puzzle.start());
            outcome.lengths.push(letters.map(str::len));
            outcome.lower_bounds.extend(counted.then(|| json["lower_bound"].as_u64().unwrap_or(0)));
            let stages = json["stages"].as_array().into_iter().flatten();
            outcome.proven_stages.extend(stages.map(|it| it["length"] == it["lower_bound"]));
            if let Some(nodes) = json["stats"]["generated"].as_u64() {
                *outcome.nodes.get_or_insert(0) += nodes;
            }
        }
        Ok(outcome)
    }

    fn announce(&self, program: &str, boards: &[Puzzle], run: usize) {
        let (count, size) = (boards.len(), boards[0].size());
        progress::show(&format!("{count} of {size}, run {} of {}: {program}", run + 1, self.runs));
    }

    fn show_errors(&self, name: &str) -> Result<()> {
        let errors = self.read("err")?;
        for line in errors.lines().skip(errors.lines().count().saturating_sub(ERROR_LINES)) {
            progress::wipe();
            eprintln!("{name}: {}", line.replace(char::is_control, " "));
        }
        Ok(())
    }

    fn write_input(&self, boards: &[Puzzle]) -> Result<()> {
        let lines = boards.iter().map(|puzzle| format!("{}\n", puzzle.start()).replace('/', " "));
        Ok(fs::write(self.folder.path().join("in"), lines.collect::<String>())?)
    }

    fn read(&self, stream: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.folder.path().join(stream))?).into_owned())
    }
}

fn build() -> Result<PathBuf> {
    crate::cargo(&["build", "--release", "--package", "npuzzle"], &crate::root())?;
    let binary = format!("release/npuzzle{}", std::env::consts::EXE_SUFFIX);
    Ok(crate::target()?.join(binary))
}
