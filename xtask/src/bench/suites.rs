//! What is measured. All boards come from fixed seeds.

use anyhow::{Result, ensure};
use npuzzle_solvers::{Goal, Puzzle, Scrambler, Solver};

use super::Flags;
use super::plot::Plot;
use super::report::{Table, bytes, count, time};
use super::runner::{Outcome, Peer, Runner, Tables};

const SEED: u64 = 2;

fn random(size: &str, count: usize) -> Result<Vec<Puzzle>> {
    Ok(Scrambler::new(size.parse()?, &Goal::BlankLast, SEED)?.take(count).collect())
}

fn at_distance(solver: &Solver, distance: usize, count: usize) -> Result<Vec<Puzzle>> {
    let dealer = solver.scramble_at(distance, "4x4".parse()?, &Goal::BlankLast, SEED)?;
    Ok(dealer.take(count).collect::<Result<_, _>>()?)
}

/// The flags for `solver` or `solver heuristic`.
fn flags(name: &str) -> Vec<&str> {
    ["--solver", "--heuristic"].into_iter().zip(name.split(' ')).flat_map(<[_; 2]>::from).collect()
}

fn costs(outcome: &Outcome) -> [String; 3] {
    let nodes = outcome.nodes.map_or(String::new(), count);
    [time(outcome.cost.seconds), nodes, bytes(outcome.cost.peak_bytes)]
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

fn mean_length(outcome: &Outcome) -> f64 {
    let lengths: Vec<f64> = outcome.lengths.iter().flatten().map(|&n| n as f64).collect();
    mean(lengths.into_iter())
}

/// A peer's costs, or what is wrong with its answers.
fn judged(outcome: Result<Outcome>, ours: &Outcome) -> [String; 3] {
    match outcome {
        Ok(outcome) if outcome.lengths == ours.lengths => costs(&outcome),
        Ok(_) => ["its lengths differ".to_owned(), String::new(), String::new()],
        Err(error) => [error.to_string(), String::new(), String::new()],
    }
}

pub fn solvers(runner: &Runner, peers: &[Peer]) -> Result<Table> {
    let small = ["bfs", "bidirectional", "table", "astar misplaced"];
    let informed = ["astar manhattan", "astar linear-conflict", "astar patterns"];
    let deepening = ["idastar manhattan", "idastar linear-conflict", "idastar patterns"];
    let sets = [
        ("200 random 3x3", random("3x3", 200)?, [&small[..], &informed, &deepening].concat()),
        (
            "20 4x4 of 42 moves",
            at_distance(&Solver::default(), 42, 20)?,
            [informed, deepening].concat(),
        ),
        ("100 random 4x4", random("4x4", 100)?, Vec::new()),
    ];
    let mut table = Table::new(&["Boards", "Solver", "Time", "Nodes", "Peak memory"]);
    for (set, boards, solvers) in sets {
        let mut row = |name: &str, costs: [String; 3]| {
            table.row([set.to_owned(), name.to_owned()].into_iter().chain(costs));
        };
        let auto = runner.npuzzle(&boards, &[], Tables::None)?;
        ensure!(!auto.stopped, "auto gave up on {set}");
        row("auto", costs(&auto));
        if solvers.is_empty() {
            let cached = runner.npuzzle(&boards, &[], Tables::Cached)?;
            ensure!(cached.lengths == auto.lengths, "the cache changed an answer on {set}");
            row("auto, tables cached", costs(&cached));
        }
        for name in solvers {
            let outcome = runner.npuzzle(&boards, &flags(name), Tables::None)?;
            ensure!(outcome.lengths == auto.lengths, "{name} and auto disagree on {set}");
            row(name, costs(&outcome));
        }
        for peer in peers {
            row(&peer.name, judged(runner.peer(&boards, peer), &auto));
        }
    }
    Ok(table)
}

pub fn scaling(runner: &Runner) -> Result<Table> {
    let mut table = Table::new(&["Boards", "Cache", "Time", "Time a board", "Peak memory"]);
    let (small, large) = (random("3x3", 30_000)?, random("4x4", 100)?);
    let sets = [(small, Tables::None), (large.clone(), Tables::None), (large, Tables::Cached)];
    for (first, tables) in sets {
        for factor in [1, 10, 100] {
            let (size, total) = (first[0].size(), first.len() * factor);
            // There are only 181,439 different 8-puzzles, so they come round again.
            let boards = random(&size.to_string(), total)?.into_iter().cycle().take(total);
            let outcome = runner.npuzzle(&boards.collect::<Vec<_>>(), &[], tables)?;
            ensure!(!outcome.stopped, "auto gave up on {total} {size} boards");
            table.row([
                format!("{} random {size}", count(total as u64)),
                if tables == Tables::None { "empty" } else { "full" }.to_owned(),
                time(outcome.cost.seconds),
                time(outcome.cost.seconds / total as f64),
                bytes(outcome.cost.peak_bytes),
            ]);
        }
    }
    Ok(table)
}

/// Each process solves one board. A solver drops out when its median passes two seconds.
pub fn lengths(runner: &Runner) -> Result<(Table, Option<Plot>)> {
    const DISTANCES: [usize; 7] = [8, 16, 24, 32, 40, 50, 60];
    let dealer = Solver::default();
    let sets = DISTANCES.iter().map(|&distance| at_distance(&dealer, distance, 7));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    let headings = DISTANCES.map(|distance| format!("{distance} moves"));
    let mut table =
        Table::new(&[&["Solver"][..], &headings.each_ref().map(String::as_str)].concat());
    let mut plot =
        Plot::new("One 15-puzzle: median time", "moves in the shortest solution", "seconds");
    let named = ["bfs", "bidirectional", "astar linear-conflict", "idastar manhattan"];
    let named = named.into_iter().chain(["idastar linear-conflict", "idastar patterns", "auto"]);
    for (name, tables) in named.map(|name| (name, Tables::None)).chain([("auto", Tables::Cached)]) {
        let flags = [flags(name), vec!["--time-limit=2s"]].concat();
        let mut points = Vec::new();
        for (boards, distance) in sets.iter().zip(DISTANCES) {
            let run = |board: &Puzzle| runner.npuzzle(std::slice::from_ref(board), &flags, tables);
            let outcome = median(boards.iter().map(run))?;
            if outcome.stopped {
                break;
            }
            ensure!(outcome.lengths == [Some(distance)], "{name} is wrong at {distance} moves");
            points.push((distance as f64, outcome.cost.seconds));
        }
        let name =
            if tables == Tables::None { name.to_owned() } else { format!("{name}, tables cached") };
        let cell = |at: usize| points.get(at).map_or(String::new(), |point| time(point.1));
        table.row([name.clone()].into_iter().chain((0..DISTANCES.len()).map(cell)));
        plot.lines.push((name, points));
    }
    Ok((table, Some(plot)))
}

fn median(outcomes: impl Iterator<Item = Result<Outcome>>) -> Result<Outcome> {
    let mut outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    outcomes.sort_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    Ok(outcomes.swap_remove(outcomes.len() / 2))
}

pub fn large(runner: &Runner) -> Result<(Table, Option<Plot>)> {
    let mut table = Table::new(&[
        "Boards",
        "Flags",
        "Mean length",
        "Lower bound",
        "Time a board",
        "Peak memory",
    ]);
    let mut plot = Plot::new(
        "Large boards: length against time",
        "seconds a board",
        "% over the shortest run",
    );
    plot.time_is_across = true;
    let efforts = [&["--time-limit=300ms"][..], &[], &["--improve=10s"]];
    for (size, boards) in
        [("5x5", 5), ("7x7", 5), ("10x10", 5), ("20x20", 3), ("50x50", 2), ("100x100", 1)]
    {
        let (boards, mut points) = (random(size, boards)?, Vec::new());
        for flags in efforts {
            let outcome = runner.npuzzle(&boards, flags, Tables::None)?;
            let (seconds, length) =
                (outcome.cost.seconds / boards.len() as f64, mean_length(&outcome));
            table.row([
                format!("{} random {size}", boards.len()),
                flags.first().map_or(String::new(), |flag| format!("`{}`", flag.replace('=', " "))),
                format!("{length:.1}"),
                format!("{:.1}", mean(outcome.lower_bounds.iter().map(|&bound| bound as f64))),
                time(seconds),
                bytes(outcome.cost.peak_bytes),
            ]);
            points.push((seconds, length));
        }
        let least = points.iter().map(|point| point.1).fold(f64::MAX, f64::min);
        points.iter_mut().for_each(|point| point.1 = 100.0 * (point.1 / least - 1.0));
        plot.lines.push((size.to_owned(), points));
    }
    Ok((table, Some(plot)))
}

pub fn own_boards(runner: &Runner, boards: &[Puzzle], flags: &Flags) -> Result<Table> {
    ensure!(boards.iter().all(|board| board.size() == boards[0].size()), "give boards of one size");
    let whole = |run: &dyn Fn(&[Puzzle]) -> Result<Outcome>| {
        if !flags.each {
            return run(boards);
        }
        let outcomes = boards.chunks(1).map(run).collect::<Result<Vec<_>>>()?;
        let lengths = outcomes.iter().flat_map(|outcome| outcome.lengths.clone()).collect();
        Ok(Outcome { lengths, ..median(outcomes.into_iter().map(Ok))? })
    };
    let extra: Vec<&str> = flags.extra.iter().map(String::as_str).collect();
    let mut table = Table::new(&["Program", "Time", "Nodes", "Peak memory", "Mean length"]);
    let area = boards[0].size().area();
    let uses_cache = (11..=16).contains(&area) || (area <= 25 && extra.contains(&"--optimal"));
    let ways = [("npuzzle, empty cache", Tables::None), ("npuzzle, tables cached", Tables::Cached)];
    let mut ours = Outcome::default();
    for (name, tables) in ways.into_iter().take(1 + usize::from(uses_cache)) {
        ours = whole(&|boards| runner.npuzzle(boards, &extra, tables))?;
        let length = format!("{:.2}", mean_length(&ours));
        table.row([name.to_owned()].into_iter().chain(costs(&ours)).chain([length]));
    }
    for peer in &flags.peer {
        let costs = judged(whole(&|boards| runner.peer(boards, peer)), &ours);
        table.row([peer.name.clone()].into_iter().chain(costs).chain([String::new()]));
    }
    Ok(table)
}
