//! What is measured. All boards come from fixed seeds.

use anyhow::{Result, ensure};
use npuzzle_solvers::{Goal, Puzzle, Scrambler, Solver};

use super::Flags;
use super::outcome::{Outcome, mean};
use super::peer::Peer;
use super::plot::Plot;
use super::report::{Table, count, time};
use super::runner::{Runner, Tables};

const SEED: u64 = 2;

pub fn random(size: &str, count: usize) -> Result<Vec<Puzzle>> {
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
        row("auto", auto.costs());
        if solvers.is_empty() {
            let cached = runner.npuzzle(&boards, &[], Tables::Cached)?;
            ensure!(cached.lengths == auto.lengths, "the cache changed an answer on {set}");
            row("auto, tables cached", cached.costs());
        }
        for name in solvers {
            let outcome = runner.npuzzle(&boards, &flags(name), Tables::None)?;
            ensure!(outcome.lengths == auto.lengths, "{name} and auto disagree on {set}");
            row(name, outcome.costs());
        }
        for peer in peers {
            let (name, theirs) = peer.judge(runner.peer(&boards, peer), &auto);
            row(&name, theirs.map_or_else(Default::default, |theirs| theirs.costs()));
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
                outcome.time(1),
                outcome.time(total),
                outcome.memory(),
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
        let (mut points, mut cells) = (Vec::new(), Vec::new());
        for (boards, distance) in sets.iter().zip(DISTANCES) {
            let outcome = Outcome::of_each(boards, |board| runner.npuzzle(board, &flags, tables))?;
            if outcome.stopped {
                break;
            }
            // A board that ran out of time may have no answer, or a longer one.
            let shortest = outcome.lengths.iter().filter(|&&length| length == Some(distance));
            ensure!(shortest.count() > boards.len() / 2, "{name} is wrong at {distance} moves");
            cells.push(outcome.time(1));
            points.push((distance as f64, outcome.cost.seconds));
        }
        let name =
            if tables == Tables::None { name.to_owned() } else { format!("{name}, tables cached") };
        cells.resize(DISTANCES.len(), String::new());
        table.row([name.clone()].into_iter().chain(cells));
        plot.lines.push((name, points));
    }
    Ok((table, Some(plot)))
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
                (outcome.cost.seconds / boards.len() as f64, outcome.mean_length());
            table.row([
                format!("{} random {size}", boards.len()),
                flags.first().map_or(String::new(), |flag| format!("`{}`", flag.replace('=', " "))),
                outcome.length(1),
                format!("{:.1}", mean(outcome.lower_bounds.iter().map(|&bound| bound as f64))),
                outcome.time(boards.len()),
                outcome.memory(),
            ]);
            points.push((seconds, length));
        }
        let least = points.iter().map(|point| point.1).fold(f64::MAX, f64::min);
        points.iter_mut().for_each(|point| point.1 = 100.0 * (point.1 / least - 1.0));
        plot.lines.push((size.to_owned(), points));
    }
    Ok((table, Some(plot)))
}

/// Each process solves one board, from an empty cache.
pub fn stages(runner: &Runner) -> Result<Table> {
    let mut table = Table::new(&[
        "Boards",
        "Stages",
        "Mean length",
        "Shortest known",
        "Stages proven",
        "Median time",
        "Slowest",
        "Nodes",
    ]);
    for (size, boards) in [("3x3", 100), ("4x4", 100), ("5x5", 50), ("7x7", 10), ("10x10", 10)] {
        let boards = random(size, boards)?;
        let shortest = runner.npuzzle(&boards, &[], Tables::None)?.length(1);
        for order in ["rows", "fringe"] {
            let run = |board| runner.npuzzle(board, &["--stages", order], Tables::None);
            let all = boards.chunks(1).map(run).collect::<Result<Vec<_>>>()?;
            let slowest = all.iter().map(|one| one.cost.seconds).fold(0.0, f64::max);
            let proven = all.iter().flat_map(|one| &one.proven_stages).map(|&it| f64::from(it));
            let (proven, all) = (mean(proven), Outcome::join(all));
            table.row([
                format!("{} random {size}", boards.len()),
                format!("`{order}`"),
                all.length(1),
                shortest.clone(),
                format!("{:.0}%", (100.0 * proven).floor()),
                all.time(1),
                time(slowest),
                all.nodes(),
            ]);
        }
    }
    Ok(table)
}

pub fn own_boards(runner: &Runner, boards: &[Puzzle], flags: &Flags) -> Result<()> {
    ensure!(boards.iter().all(|board| board.size() == boards[0].size()), "give boards of one size");
    let whole = |run: &dyn Fn(&[Puzzle]) -> Result<Outcome>| {
        if flags.each { Outcome::of_each(boards, run) } else { run(boards) }
    };
    let extra: Vec<&str> = flags.extra.iter().map(String::as_str).collect();
    let mut table = Table::new(&["Program", "Time", "Nodes", "Peak memory", "Mean length"]);
    let area = boards[0].size().area();
    let uses_cache = (11..=16).contains(&area) || (area <= 25 && extra.contains(&"--optimal"));
    let ways = [("npuzzle, empty cache", Tables::None), ("npuzzle, tables cached", Tables::Cached)];
    let mut ours = Outcome::default();
    for (name, tables) in ways.into_iter().take(1 + usize::from(uses_cache)) {
        ours = whole(&|boards| runner.npuzzle(boards, &extra, tables))?;
        table.row([name.to_owned()].into_iter().chain(ours.costs()).chain([ours.length(2)]));
    }
    for peer in &flags.peer {
        let (name, theirs) = peer.judge(whole(&|boards| runner.peer(boards, peer)), &ours);
        let (costs, length) =
            theirs.map(|theirs| (theirs.costs(), theirs.length(2))).unwrap_or_default();
        table.row([name].into_iter().chain(costs).chain([length]));
    }
    Ok(())
}
