//! The inner loops, each on its own: `cargo bench`. Whole runs are `cargo xtask bench`'s job.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use npuzzle_solvers::{
    Algorithm, Board, Goal, HeuristicKind, Options, Puzzle, Reader, Request, Scrambler, Solver,
};

fn shuffles(size: &str, count: usize) -> Vec<Puzzle> {
    Scrambler::new(size.parse().unwrap(), &Goal::BlankLast, 1).unwrap().take(count).collect()
}

fn one_thread(algorithm: Algorithm, heuristic: Option<HeuristicKind>) -> Solver {
    let (mut options, mut request) = (Options::default(), Request::default());
    (request.algorithm, request.heuristic) = (Some(algorithm), heuristic);
    // Room for the 7-7-1 tables and no more, or the planner would go on buying while it is timed.
    (options.memory_limit, options.threads) = (Some(256 << 20), 1);
    Solver::new(options).with(request).unwrap()
}

fn rules(criterion: &mut Criterion) {
    let puzzles = shuffles("4x4", 1000);
    let boards: Vec<_> = puzzles.iter().filter_map(|p| Board::<4, 4>::pack(p.start())).collect();
    let text: String =
        puzzles.iter().map(|p| format!("{}\n", p.start()).replace('/', " ")).collect();
    let mut group = criterion.benchmark_group("a 4x4 board");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function("neighbours", |bencher| {
        bencher.iter(|| boards.iter().flat_map(|board| board.neighbours()).map(black_box).count());
    });
    group.bench_function("rank", |bencher| {
        bencher.iter(|| boards.iter().map(|board| board.rank()).sum::<u128>());
    });
    group.bench_function("solvability", |bencher| {
        bencher.iter(|| puzzles.iter().filter(|puzzle| puzzle.is_solvable()).count());
    });
    group.bench_function("reading", |bencher| {
        bencher.iter(|| {
            Reader::with(&Default::default())
                .unwrap()
                .push(text.as_bytes(), |found| drop(black_box(found)))
        });
    });
}

/// Throughput is in nodes generated, once the solver has its tables.
fn searches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("a node");
    group.sample_size(10);
    for (name, algorithm, heuristic, puzzles) in [
        ("bidirectional", Algorithm::Bidirectional, None, shuffles("3x3", 20)),
        ("table", Algorithm::Table, None, shuffles("3x3", 1000)),
        ("astar", Algorithm::AStar, Some(HeuristicKind::Manhattan), shuffles("3x3", 20)),
        ("idastar", Algorithm::IdaStar, Some(HeuristicKind::LinearConflict), shuffles("3x3", 20)),
        ("tuned idastar", Algorithm::Auto, None, shuffles("4x4", 20)),
        ("beam", Algorithm::Auto, None, shuffles("7x7", 1)),
    ] {
        let solver = one_thread(algorithm, heuristic);
        let nodes = || puzzles.iter().map(|puzzle| solver.solve(puzzle).stats.generated).sum();
        let rounds = if name == "tuned idastar" { 20 } else { 0 };
        let settled = std::iter::repeat_with(nodes).nth(rounds);
        group.throughput(Throughput::Elements(settled.unwrap_or(0)));
        group.bench_function(name, |bencher| bencher.iter(nodes));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    rules(&mut criterion);
    searches(&mut criterion);
    criterion.final_summary();
}
