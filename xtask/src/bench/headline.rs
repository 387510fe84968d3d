//! The README's table.

use anyhow::{Result, ensure};
use npuzzle_solvers::{Goal, Puzzle, Scrambler};

use super::outcome::Outcome;
use super::report::Table;
use super::runner::{Runner, Tables};
use super::{read, suites};

const KORF: &str = include_str!("korf100.txt");
/// The boards are those of `npuzzle scramble --size 4x4 --goal blank-first --seed 9`.
const SEED: u64 = 9;
/// "One" 15-puzzle is the median of this many.
const SINGLES: usize = 41;
/// The numbers of the 25 boards on which Korf's own program generated the fewest nodes.
const EASIEST: [usize; 25] = [
    9, 12, 19, 28, 30, 31, 42, 45, 47, 48, 55, 57, 61, 71, 73, 74, 79, 81, 85, 86, 90, 93, 94, 95,
    97,
];

pub fn run(runner: &Runner) -> Result<Table> {
    let mut table = Table::new(&["Work", "Time", "Nodes", "Peak memory"]);
    let mut row = |work: &str, outcome: Outcome| {
        ensure!(!outcome.stopped, "npuzzle gave up: {work}");
        table.row([work.to_owned()].into_iter().chain(outcome.costs()));
        Ok(())
    };
    let all = runner.npuzzle(&every_8_puzzle()?, &[], Tables::None)?;
    row("All 362,880 arrangements of the 8-puzzle", all)?;

    let random: Vec<_> =
        Scrambler::new("4x4".parse()?, &Goal::BlankFirst, SEED)?.take(1000).collect();
    let one = |tables| Outcome::of_each(&random[..SINGLES], |one| runner.npuzzle(one, &[], tables));
    row("One random 15-puzzle, proven shortest, from an empty cache", one(Tables::None)?)?;
    row("The same, with cached tables", one(Tables::Cached)?)?;

    let (boards, lengths) = korf()?;
    let outcome = runner.npuzzle(&boards, &[], Tables::None)?;
    ensure!(outcome.lengths == lengths, "npuzzle's lengths are not Korf's");
    row("Korf's 100 15-puzzles, from an empty cache", outcome)?;
    let easiest = EASIEST.map(|number| boards[number - 1].clone());
    let named = ["--solver=idastar", "--heuristic=linear-conflict", "--threads=1"];
    let outcome = runner.npuzzle(&easiest, &named, Tables::None)?;
    ensure!(outcome.lengths == EASIEST.map(|number| lengths[number - 1]), "IDA* is wrong");
    row("Korf's 25 easiest, by plain IDA\\* with linear conflict on one thread", outcome)?;
    let batch = runner.npuzzle(&random, &[], Tables::Cached)?;
    row("1,000 random 15-puzzles, with cached tables", batch)?;

    let large = suites::random("10x10", 5)?;
    let outcome = Outcome::of_each(&large, |one| runner.npuzzle(one, &[], Tables::None))?;
    row(&format!("A random 10x10, in about {} moves", outcome.length(0)), outcome)?;
    Ok(table)
}

/// The unsolvable half too, in alphabetical order.
fn every_8_puzzle() -> Result<Vec<Puzzle>> {
    let mut boards = vec![String::new()];
    for _ in 0..9 {
        let longer = boards.iter().flat_map(|start| {
            ('0'..='8')
                .filter(|&tile| !start.contains(tile))
                .map(move |tile| format!("{start}{tile}"))
        });
        boards = longer.collect();
    }
    read(boards.join("\n").as_bytes(), &Goal::BlankLast)
}

/// The boards, and their published lengths.
fn korf() -> Result<(Vec<Puzzle>, Vec<Option<usize>>)> {
    let lengths = KORF.lines().filter_map(|line| line.split_once(" # "));
    let lengths = lengths.map(|(_, length)| length.parse().map(Some)).collect::<Result<_, _>>()?;
    Ok((read(KORF.as_bytes(), &Goal::BlankFirst)?, lengths))
}
