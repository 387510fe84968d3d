//! Pushes, twins and free cells.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use npuzzle_solvers::*;
use proptest::prelude::*;

use crate::general_oracle::{Letters, any_letters, any_metric, push_distributions};
use crate::{batch, puzzle, seeded, solver};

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
