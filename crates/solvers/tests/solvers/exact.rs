//! "Shortest" is true, and `auto`'s choice among shortest solutions never varies.

use npuzzle_solvers::{Algorithm, Cache, Event, Goal, HeuristicKind, Puzzle, Size, Status, solve};
use proptest::prelude::*;

use crate::{any_goal, batch, letters, oracle, puzzle, seeded, shuffles, solution, solver, walk};

/// The first ten boards of R. E. Korf, *Depth-first iterative-deepening* (1985), blank first.
pub const KORF: [(&str, usize); 10] = [
    ("edf7bc95602148a3", 57),
    ("d54a9c8e23710fb6", 55),
    ("e782dba49c50361f", 59),
    ("5ca7fbe0821d3496", 56),
    ("47eda39cb56f1280", 56),
    ("e719c36f8b25a04d", 52),
    ("2bf5d467c8a193e0", 52),
    ("cbf380426d95e1a7", 50),
    ("3e9b5482dc67a1f0", 46),
    ("db890f7a436e5c21", 59),
];

#[test]
fn the_boards_at_each_distance_are_as_many_as_published() {
    for line in include_str!("boards-by-distance.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let (size, counts) = line.split_once(' ').unwrap();
        let published: Vec<usize> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
        let mut counted = vec![0; published.len()];
        counted[0] = 1;
        let solver = solver(|_| ());
        let puzzles: Vec<Puzzle> = shuffles(size, &Goal::BlankLast, 1).collect();
        solver.solve_batch(&puzzles, |_, answer| {
            counted[answer.length().unwrap()] += 1;
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(counted, published, "{size}");
    }
}

#[test]
fn the_8_puzzle_has_half_a_million_shortest_solutions() {
    let puzzles: Vec<Puzzle> = shuffles("3x3", &Goal::BlankLast, 1).collect();
    let answers = batch(&crate::asked(|request| request.all = true), &puzzles);
    let counts = || answers.iter().map(|answer| answer.solutions.len());
    assert_eq!((counts().sum(), counts().max()), (500_880, Some(64)));
    assert_eq!(answers.iter().filter_map(|answer| answer.length()).sum::<usize>(), 3_986_672);
}

#[test]
fn korfs_boards_get_one_answer_whatever_the_threads_cache_and_memory() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = KORF.map(|(board, _)| puzzle(board, &Goal::BlankFirst));
    let runs = [(1, None), (2, None), (5, None), (2, Some(12 << 20))].map(|(threads, memory)| {
        let solver = solver(|options| {
            (options.threads, options.memory_limit) = (threads, memory);
            options.cache = Some(Cache::new(folder.path()));
        });
        batch(&solver, &puzzles).iter().map(solution).collect::<Vec<_>>()
    });
    assert_eq!(runs[0].iter().map(String::len).collect::<Vec<_>>(), KORF.map(|known| known.1));
    assert!(runs.iter().all(|run| *run == runs[0]));
    // Alone, a board is split among the threads instead.
    let alone = solver(|options| options.threads = 3).solve(&puzzles[2]);
    assert_eq!(solution(&alone), runs[0][2]);
}

/// A batch of hard boards comes first, so that the tables are bought and the tuned search is what
/// meets the oracle. The batch runs twice, since one thread may finish the easy boards before
/// another has bought the tables.
#[test]
fn the_tuned_search_gives_the_oracles_solutions_on_every_kind_of_goal() {
    for (seed, size) in (0..).zip(["4x4", "4x4", "4x4", "4x4", "3x4", "4x3", "5x3", "2x6", "7x2"]) {
        let (text, size) = (size, size.parse().unwrap());
        let goal = if seed == 0 { Goal::BlankLast } else { any_goal(size, seed) };
        let mut puzzles: Vec<Puzzle> = shuffles(text, &goal, seed).take(4).collect();
        puzzles.extend((0..24).map(|n| walk(size, &goal, 2 * n, n as u64)));
        let solvers = [solver(|options| options.threads = 2), crate::asked(|r| r.all = true)];
        let [first, all] = solvers.map(|solver| {
            batch(&solver, &puzzles);
            batch(&solver, &puzzles)
        });
        let used = [&first[27], &all[27]].map(|answer| answer.stats.heuristic);
        assert_eq!(used, [HeuristicKind::Patterns; 2], "{text}");
        for ((puzzle, first), all) in puzzles.iter().zip(first).zip(all).skip(4) {
            let expected = oracle::shortest_solutions(puzzle);
            assert_eq!(solution(&first), expected[0], "{}", puzzle.start());
            assert_eq!(
                all.solutions.iter().map(|moves| letters(moves)).collect::<Vec<_>>(),
                expected
            );
        }
    }
}

/// The hard boards buy the tables. Under the memory limit, only some iterations keep a fringe.
#[test]
fn any_solution_is_as_short_as_the_first_in_fewer_nodes() {
    let sets = [("4x4", None), ("4x4", Some(16 << 20)), ("3x4", None), ("5x3", None)];
    for (seed, (text, memory)) in (0..).zip(sets) {
        let size = text.parse().unwrap();
        let goal = if seed == 0 { Goal::BlankLast } else { any_goal(size, seed) };
        let mut puzzles: Vec<Puzzle> = shuffles(text, &goal, seed).take(16).collect();
        puzzles.extend((0..24).map(|n| walk(size, &goal, 2 * n, n as u64)));
        let solver = solver(|options| (options.threads, options.memory_limit) = (1, memory));
        batch(&solver, &puzzles);
        let [first, any] = [solver.clone(), solver.any_solution()].map(|it| batch(&it, &puzzles));
        for ((puzzle, first), any) in puzzles.iter().zip(&first).zip(&any) {
            assert_eq!(any.distance(), first.distance(), "{}", puzzle.start());
            assert!(oracle::solves(puzzle, &solution(any)), "{}", puzzle.start());
        }
        let [first, any] =
            [first, any].map(|all| all.iter().map(|a| a.stats.generated).sum::<u64>());
        assert!(any < first, "{text}: {any} against {first}");
    }
}

#[test]
fn a_symmetric_board_keeps_its_first_solution() {
    let solver = solver(|_| ());
    solver.solve(&puzzle(KORF[0].0, &Goal::BlankFirst));
    let size: Size = "4x4".parse().unwrap();
    let goals = [Goal::BlankFirst, Goal::BlankLast, "1230456789abcdef".parse().unwrap()];
    // Exchanges of cells that mirror each other in the diagonal through the blank's home.
    let exchanges = [[(1, 4), (11, 14)], [(1, 4), (6, 9)], [(2, 7), (5, 10)]];
    for (goal, exchanges) in goals.iter().zip(exchanges) {
        let mut numbers: Vec<u16> =
            goal.grid(size).unwrap().tiles().iter().map(|t| t.number()).collect();
        exchanges.into_iter().for_each(|(a, b)| numbers.swap(a, b));
        let puzzle =
            Puzzle::new(npuzzle_solvers::Grid::new(size, &numbers).unwrap(), goal).unwrap();
        let answer = solver.solve(&puzzle);
        assert_eq!(answer.stats.heuristic, HeuristicKind::Patterns);
        assert_eq!(solution(&answer), oracle::shortest_solutions(&puzzle)[0]);
    }
}

#[test]
fn a_known_board_has_exactly_two_shortest_solutions() {
    let answer = crate::asked(|request| request.all = true)
        .solve(&puzzle("fe169b4c0a73d852", &Goal::BlankLast));
    assert_eq!(answer.solutions.iter().map(Vec::len).collect::<Vec<_>>(), [52, 52]);
}

#[test]
fn proofs_above_16_cells_agree_with_the_oracle() {
    for (seed, size) in (0..).zip(["5x5", "5x5", "4x5", "6x3", "9x2", "6x6"]) {
        let size = size.parse().unwrap();
        let goal = if seed == 0 { Goal::BlankLast } else { any_goal(size, seed) };
        let puzzles: Vec<Puzzle> =
            (0..4).map(|n| walk(size, &goal, 32 + 4 * n, n as u64)).collect();
        for (puzzle, answer) in
            puzzles.iter().zip(batch(&crate::asked(|request| request.optimal = true), &puzzles))
        {
            assert_eq!(answer.status, Status::Optimal);
            assert!(
                oracle::shortest_solutions(puzzle).contains(&solution(&answer)),
                "{}",
                puzzle.start()
            );
        }
    }
}

/// Board 38 of Korf and Felner, *Disjoint pattern database heuristics* (2002), needs 96 moves.
#[test]
fn a_random_24_puzzle_is_proven() {
    let board = puzzle(
        "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16",
        &Goal::BlankFirst,
    );
    let answer = crate::asked(|request| request.optimal = true).solve(&board);
    assert_eq!((answer.status, answer.length()), (Status::Optimal, Some(96)));
    assert_eq!(answer.stats.heuristic, HeuristicKind::Patterns);
}

/// Board 20 of the same paper needs 92 moves.
#[test]
#[ignore = "writes 350 MB of tables; .ci/run runs it"]
fn a_long_proof_builds_nothing_after_build_tables() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), &Goal::BlankFirst);
    let board = puzzle("4 5 1 23 21 13 2 10 18 17 15 7 0 9 3 14 11 12 19 8 6 20 24 22 16", goal);
    let cached = || solver(|options| options.cache = Some(Cache::new(folder.path())));
    cached().build_tables(board.goal()).unwrap();
    let prover = cached().with(crate::request(|request| request.optimal = true)).unwrap();
    let prover = prover.on_event(|event| assert!(matches!(event, Event::Searching { .. })));
    assert_eq!(prover.solve(&board).distance(), Some(92));
}

/// The counts are each search's signature: a change that is only a tidying leaves them alone.
#[test]
fn node_counts_are_pinned() {
    let hardest = puzzle("867254301", &Goal::BlankLast);
    let generated =
        [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar, Algorithm::IdaStar].map(
            |named| {
                crate::asked(|request| request.algorithm = Some(named))
                    .solve(&hardest)
                    .stats
                    .generated
            },
        );
    assert_eq!(generated, [302_399, 34_618, 6267, 12_776]);
    let tuned = solver(|options| options.threads = 1).solve(&puzzle(KORF[0].0, &Goal::BlankFirst));
    assert_eq!(tuned.stats.generated, 784_193);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_solver_agrees_with_the_oracle(width in 2..=6usize, height in 2..=5usize, steps in 0..15usize, seed: u64) {
        let size = Size::new(width, height)?;
        let puzzle = walk(size, &any_goal(size, seed), steps, seed);
        let expected = oracle::shortest_solutions(&puzzle);
        prop_assert_eq!(&solution(&solve(&puzzle)), &expected[0]);
        let blind = [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::Table];
        let blind = blind.into_iter().take(if size.area() <= 9 { 3 } else { 2 });
        let mut kinds = vec![HeuristicKind::None, HeuristicKind::Misplaced, HeuristicKind::Manhattan];
        kinds.push(HeuristicKind::LinearConflict);
        kinds.extend((size.area() <= 16).then_some(HeuristicKind::Patterns));
        let guided = kinds.iter().flat_map(|&kind| [(Algorithm::AStar, Some(kind)), (Algorithm::IdaStar, Some(kind))]);
        for choice in blind.map(|named| (named, None)).chain(guided) {
            let answer = crate::asked(|r| (r.algorithm, r.heuristic) = (Some(choice.0), choice.1)).solve(&puzzle);
            prop_assert!(expected.contains(&solution(&answer)), "{choice:?}");
        }
    }

    #[test]
    fn small_boards_get_the_first_solution_alone_or_in_a_batch(size in "3x3|2x4|4x2|3x2", seed: u64) {
        let puzzles: Vec<Puzzle> = shuffles(&size, &any_goal(size.parse()?, seed), seed).take(50).collect();
        let (alone, together) = (solve(&puzzles[0]), batch(&solver(|_| ()), &puzzles).remove(0));
        prop_assert_eq!((alone.stats.solver.name(), together.stats.solver.name()), ("bidirectional", "table"));
        let expected = oracle::shortest_solutions(&puzzles[0]).remove(0);
        prop_assert_eq!([solution(&alone), solution(&together)], [expected.clone(), expected]);
    }
}
