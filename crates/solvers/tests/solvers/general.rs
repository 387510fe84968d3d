//! Pushes, twins and free cells.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use npuzzle_solvers::*;
use proptest::prelude::*;

use crate::general_oracle::{Letters, any_letters, any_metric, any_sparse, push_distributions};
use crate::{batch, puzzle, seeded, solver, walk};

pub fn counting(metric: Metric, solver: &Solver, change: impl FnOnce(&mut Request)) -> Solver {
    let mut request = Request::default();
    request.metric = metric;
    change(&mut request);
    solver.with(request).unwrap()
}

pub fn in_metric(metric: Metric) -> Solver {
    counting(metric, &Solver::default(), |_| {})
}

pub fn shuffled(size: &str, seed: u64) -> Puzzle {
    Scrambler::new(size.parse().unwrap(), &Goal::BlankLast, seed).unwrap().next().unwrap()
}

/// An ordinary puzzle with its tiles renamed by their numbers, and only some of them wanted.
pub fn painted(
    puzzle: &Puzzle,
    name: impl Fn(usize) -> usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Puzzle {
    let names: Vec<String> = (0..puzzle.size().area()).map(|tile| name(tile).to_string()).collect();
    let label = |tile: &Tile| {
        if *tile == Tile::BLANK { Label::Blank } else { Label::Tile(&names[tile.index()]) }
    };
    let board: Vec<Label> = puzzle.start().tiles().iter().map(label).collect();
    let wanted = |tile: &Tile| if is_wanted(tile.index()) { label(tile) } else { Label::Any };
    let goal: Vec<Label> = puzzle.goal().tiles().iter().map(wanted).collect();
    Puzzle::labelled(puzzle.size(), &board, &goal).unwrap()
}

pub fn first_row(puzzle: &Puzzle) -> Puzzle {
    painted(puzzle, |tile| tile, |tile| (1..=puzzle.size().width()).contains(&tile))
}

#[test]
fn every_small_board_in_pushes_gives_the_published_counts() {
    for (size, published) in push_distributions().filter(|(size, _)| size.area() <= 8) {
        let boards: Vec<Puzzle> = Scrambler::new(size, &Goal::BlankLast, 1).unwrap().collect();
        let mut counts = vec![0; published.len()];
        counts[0] = 1;
        for answer in batch(&in_metric(Metric::Multi), &boards) {
            assert_eq!(answer.status, Status::Optimal);
            counts[answer.length().unwrap()] += 1;
        }
        assert_eq!(counts, published, "{size}");
    }
}

/// Two puzzles by H. E. Dudeney.
#[test]
fn dudeneys_puzzles() {
    let angelica = Letters::new("3x3", "ACI/LEG/NA_", "ANG/ELI/CA_");
    assert_eq!(solve(&angelica.puzzle()).length(), Some(30));
    let lodging_house = Letters::new("3x2", "C_P/DWB", "??B/??P");
    assert_eq!(solve(&lodging_house.puzzle()).length(), Some(17));
}

#[test]
fn the_answer_depends_on_neither_threads_nor_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, ordinary) = (Cache::new(folder.path()), shuffled("4x3", 5));
    let colours = painted(&ordinary, |tile| tile % 5, |_| true);
    for (puzzle, metric) in [(ordinary, Metric::Multi), (colours, Metric::Single)] {
        let alone = counting(metric, &solver(|o| o.threads = 1), |_| {}).solve(&puzzle);
        assert_eq!(alone.status, Status::Optimal);
        for _ in 0..2 {
            let cached = solver(|o| (o.threads, o.cache) = (3, Some(cache.clone())));
            let answers = batch(&counting(metric, &cached, |_| {}), &vec![puzzle.clone(); 8]);
            assert!(answers.iter().all(|answer| answer.moves == alone.moves));
        }
    }
    assert!(!cache.list().unwrap().is_empty());
    assert!(cache.clear().unwrap() > 0 && std::fs::read_dir(folder.path()).unwrap().count() == 0);
}

#[test]
fn tables_that_were_built_beforehand_are_not_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let cached = || solver(|o| o.cache = Some(Cache::new(folder.path())));
    let rows: Vec<Puzzle> = (0..20).map(|seed| first_row(&shuffled("4x4", seed))).collect();
    counting(Metric::Multi, &cached(), |_| {}).build_tables(rows[0].clone()).unwrap();
    assert!(Cache::new(folder.path()).list().unwrap().iter().any(|table| table.tiles == 4));
    let watched = cached().on_event(|event| assert!(!matches!(event, Event::Building { .. })));
    let answers = batch(&counting(Metric::Multi, &watched, |_| {}), &rows);
    assert!(answers.iter().all(|answer| answer.status == Status::Optimal));
}

#[test]
fn a_limit_leaves_a_solution_and_a_true_bound() {
    // One of the boards that need 43 pushes (Norskog and Davidson, 2010).
    let hard = puzzle("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1", &Goal::BlankLast);
    let mut request = Request::default();
    request.metric = Metric::Multi;
    let cancel = request.cancel.clone();
    let cancelled_while_building =
        Solver::default().with(request).unwrap().on_event(move |event| {
            cancel.fetch_or(matches!(event, Event::Building { .. }), Ordering::Relaxed);
        });
    let limited = solver(|o| o.memory_limit = Some(9 << 20));
    let hurried =
        counting(Metric::Multi, &limited, |r| r.time_limit = Some(Duration::from_millis(50)));
    for (solver, stop) in [(cancelled_while_building, Stop::Cancelled), (hurried, Stop::Time)] {
        let answer = solver.solve(&hard);
        assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(stop)));
        assert!(hard.is_solved_by(answer.moves.as_ref().unwrap()));
        assert!((10..=43).contains(&answer.lower_bound));
    }
}

#[test]
fn named_searches_refuse_what_their_estimates_are_wrong_for() {
    let mut request = Request::default();
    request.algorithm = Some(Algorithm::AStar);
    let astar = Solver::default().with(request.clone()).unwrap();
    let (twins, letters) =
        (Letters::new("2x2", "AA/_B", "AA/B_"), Letters::new("2x2", "AC/_B", "AC/B?"));
    assert_eq!(request.takes(&twins.puzzle()), Err(RequestError::Tiles));
    let by_auto = astar.solve(&twins.puzzle());
    assert_eq!((by_auto.distance(), by_auto.stats.solver.name()), (Some(1), "idastar"));
    assert_eq!(astar.solve(&letters.puzzle()).length(), Some(1));
    request.metric = Metric::Multi;
    assert_eq!(
        Solver::default().with(request).unwrap_err(),
        RequestError::Metric(Algorithm::AStar)
    );
}

#[test]
fn twins_and_free_cells_shorten_a_large_boards_answer() {
    let ordinary = shuffled("40x30", 2);
    let row = solve(&first_row(&ordinary));
    assert!((row.lower_bound..7 * row.lower_bound).contains(&row.length().unwrap()));

    let ordinary = shuffled("6x6", 2);
    let stripes = solve(&painted(&ordinary, |tile| tile % 2, |_| true));
    assert!(stripes.lower_bound > 0 && stripes.length().unwrap() < 100);
}

#[test]
fn a_large_board_is_proven_when_that_is_asked_for() {
    let one_table = Letters::new("6x3", "AAAAAB/ACAAAA/AAB_AA", "BCB???/??????/??????");
    let no_table =
        Letters::new("9x3", "AAAAAAAAA/ABAAA_AAA/AAACAAAAA", "CB???????/?????????/?????????");
    for (letters, metric) in
        [&one_table, &no_table].map(|l| [(l, Metric::Single), (l, Metric::Multi)]).concat()
    {
        let answer =
            counting(metric, &Solver::default(), |r| r.optimal = true).solve(&letters.puzzle());
        assert_eq!(answer.status, Status::Optimal);
        assert_eq!(answer.length(), letters.shortest(metric).map(|shortest| shortest.0));
    }
}

/// The tile starts so many cells to the right of its home, and the blank is just to its left.
fn one_tile_away(side: usize, cells: usize) -> Letters {
    let (board, area) = ("A".repeat(cells - 1) + "_B", side * side);
    Letters::new(
        &format!("{side}x{side}"),
        &format!("{board:A<area$}"),
        &format!("{:?<area$}", "B"),
    )
}

#[test]
fn one_named_tile_is_proven_on_the_largest_board() {
    // After its first step, each takes five moves, or four pushes, to get the blank round it.
    for (metric, length) in [(Metric::Single, 1 + 5 * 11), (Metric::Multi, 1 + 4 * 11)] {
        let solver = counting(metric, &Solver::default(), |request| request.optimal = true);
        let hint = solver.hint(&one_tile_away(100, 12).puzzle());
        assert_eq!(hint.answer.distance(), Some(length));
        assert!(hint.choices.iter().all(Choice::is_proven));
    }
}

#[test]
fn a_search_of_few_tiles_goes_on_after_a_limit() {
    let (puzzle, solver) = (one_tile_away(40, 39).puzzle(), Solver::default());
    let request = Request::default();
    let cancel = request.cancel.clone();
    let impatient = solver.with(request).unwrap().on_event(move |event| {
        let is_far = matches!(event, Event::Searching { lower_bound: 100.., .. });
        cancel.fetch_or(is_far, Ordering::Relaxed);
    });
    let cramped = crate::solver(|options| options.memory_limit = Some(9 << 20));
    for (solver, stop) in [(impatient, Stop::Cancelled), (cramped, Stop::Memory)] {
        let answer = solver.solve(&puzzle);
        assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(stop)));
    }
    assert_eq!(solver.solve(&puzzle).distance(), Some(1 + 5 * 38));
}

/// Tiles that must all pass each other are the hardest kind for a board of two lines. These boards
/// are a few random moves from one such, or from the same board on its side.
#[test]
fn reversed_lines_of_a_thin_board_are_proven_in_few_nodes() {
    let solver = counting(Metric::Multi, &solver(|options| options.threads = 1), |_| {});
    let mut boards = Vec::new();
    for reversed in ["5 6 4 3 2 1/_ 11 10 9 8 7", "9 _/11 10/7 8/5 6/3 4/1 2"] {
        let reversed: Grid = reversed.parse().unwrap();
        let near = |seed| walk(reversed.size(), &Goal::Custom(reversed.clone()), 5, seed);
        let aimed = |near: Puzzle| Puzzle::new(near.start().clone(), &Goal::BlankLast).unwrap();
        boards.extend((1..=5).map(near).map(aimed));
    }
    let answers = batch(&solver, &boards);
    assert!(answers.iter().all(|answer| answer.status == Status::Optimal));
    let nodes: u64 = answers.iter().map(|answer| answer.stats.generated).sum();
    // Tables that paint two tiles to a colour take over twelve million.
    assert!(nodes < 5_000_000, "{nodes}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_large_board_on_which_few_tiles_matter_is_proven_unasked(
        letters in any_sparse(&["B", "BB", "BC"]),
        metric in any_metric(),
    ) {
        // Tiles that the goal never names may as well differ.
        let differs = |(cell, tile)| match tile {
            'A' if !letters.goal.contains('A') => char::from(b'a' + cell as u8 % 26),
            _ => tile,
        };
        let board = letters.board.chars().enumerate().map(differs).collect();
        let (puzzle, solver) = (Letters { board, ..letters.clone() }.puzzle(), in_metric(metric));
        let ((length, ways), answer) = (letters.shortest(metric).unwrap(), solver.solve(&puzzle));
        prop_assert_eq!(answer.distance(), Some(length));
        if ways < 10_000 {
            let all = counting(metric, &solver, |request| request.all = true).solve(&puzzle).solutions;
            prop_assert_eq!(all.len(), ways);
            prop_assert!(metric == Metric::Multi || all.first() == answer.moves.as_ref());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lengths_and_solvability_agree_with_breadth_first_search(
        letters in prop_oneof![
            any_letters(&["2x2", "3x2", "2x3", "4x2", "2x4"], 12),
            any_letters(&["3x3", "2x5"], 4),
            any_letters(&["4x3", "2x7"], 2),
        ],
        metric in any_metric(),
    ) {
        let (puzzle, truth) = (letters.puzzle(), letters.shortest(metric));
        let bounds = Arc::new(Mutex::new(Vec::new()));
        let heard = bounds.clone();
        let solver = in_metric(metric).on_event(move |event| {
            if let Event::Searching { lower_bound, .. } = event {
                heard.lock().unwrap().push(lower_bound);
            }
        });
        let answer = solver.solve(&puzzle);
        prop_assert_eq!(answer.length(), truth.map(|truth| truth.0));
        prop_assert_eq!(answer.status, if truth.is_some() { Status::Optimal } else { Status::Unsolvable });
        prop_assert!(bounds.lock().unwrap().iter().all(|&bound| bound <= answer.lower_bound));

        let all = counting(metric, &solver, |request| request.all = true).solve(&puzzle).solutions;
        prop_assert_eq!(all.len(), truth.map_or(0, |truth| truth.1));
        prop_assert!(all.is_sorted_by(|a, b| a < b));
        prop_assert!(metric == Metric::Multi || all.first() == answer.moves.as_ref());
    }
}
