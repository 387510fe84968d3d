//! On 17 to 25 cells a beam usually answers first, so these tests call the table search directly.

use std::sync::Arc;

use npuzzle_core::{Goal, Grid, Move, Puzzle};

use super::{Border, Meeting, Prefix, Sampling, Split, Stretch, View, search};
use crate::boards::{any_goal, letters, puzzle, shuffles, walk};
use crate::patterns::{self, CanonicalGoal, Symmetry, Table};
use crate::runtime::{Budget, Runtime};
use crate::{oracle, short};

/// Checks every bound up to each puzzle's length. They must share a goal.
fn agrees_with_the_oracle(puzzles: &[Puzzle]) {
    let runtime = Runtime::new(None, 2);
    let limits = runtime.unlimited();
    let (canonical, symmetries) = CanonicalGoal::of(puzzles[0].goal());
    let weakest = patterns::choices(canonical, symmetries.len()).swap_remove(0);
    let obtain = |partition: &Vec<_>| patterns::obtain(partition, &[], None, limits).unwrap();
    let partitions: Vec<_> = weakest.partitions.iter().map(obtain).collect();
    for (puzzle, forecast) in puzzles.iter().zip([0, 1 << 20].into_iter().cycle()) {
        let (expected, budget) = (oracle::shortest_solutions(puzzle), &mut Budget::new(limits));
        let (search, length) =
            (search::new(puzzle, &View::pair(&symmetries, &partitions)), expected[0].len());
        assert!(search.estimate() <= length && search.estimate() % 2 == length % 2);
        for bound in (search.estimate()..length).step_by(2) {
            assert_eq!(
                search.first(bound, Stretch::WHOLE, forecast, budget),
                Ok(None),
                "{}",
                puzzle.start()
            );
        }
        let first = search.first(length, Stretch::WHOLE, forecast, budget).unwrap().unwrap();
        assert!(oracle::solves(puzzle, &letters(&first)));
        assert_eq!(letters(&first), expected[0], "{}", puzzle.start());
        let mut all = Vec::new();
        let mut keep = |moves: &[_]| {
            all.push(letters(moves));
            Ok(())
        };
        search.all(length, forecast, budget, &mut keep).unwrap();
        assert_eq!(all, expected, "{}", puzzle.start());
    }
}

#[test]
fn the_table_search_agrees_with_the_oracle_above_16_cells() {
    for (seed, size) in (0..).zip(["5x5", "5x5", "4x6", "3x8", "2x12"]) {
        let size = size.parse().unwrap();
        let goal = if seed == 0 { Goal::BlankLast } else { any_goal(size, seed) };
        let walks: Vec<_> = (0..14).map(|n| walk(size, &goal, 3 * n + 1, n as u64)).collect();
        agrees_with_the_oracle(&walks);
    }
}

#[test]
fn a_board_that_is_its_own_mirror_image_keeps_its_first_solution() {
    let board = "1 2 3 4 5/6 7 8 9 10/11 12 13 18 15/16 17 14 19 24/21 22 23 20 0";
    agrees_with_the_oracle(&[puzzle(board, &Goal::BlankLast)]);
}

#[test]
fn a_filtered_beam_finds_a_solution_at_the_shortest_length_and_none_below() {
    let (runtime, mut widest) = (Runtime::new(None, 2), 0);
    for puzzle in shuffles("4x4", &Goal::BlankLast, 3).take(5) {
        let (canonical, symmetries) = CanonicalGoal::of(puzzle.goal());
        let partition = patterns::small_partition(canonical);
        let partitions = [patterns::obtain(&partition, &[], None, runtime.unlimited()).unwrap()];
        let search = search::new(&puzzle, &View::pair(&symmetries, &partitions));
        let shortest = crate::solve(&puzzle).lower_bound;
        for (bound, length) in [(shortest, Some(shortest)), (shortest - 2, None)] {
            let budget = &mut Budget::new(runtime.unlimited());
            let found = short::filtered(&puzzle, 30_000, &mut *search.filter(bound), budget);
            assert_eq!(found.unwrap().map(|moves| moves.len()), length);
            widest = widest.max(budget.work.peak_stored as usize);
        }
    }
    assert!(widest > 2 * short::CHUNK, "no layer took several chunks");
}

/// Small tables for any end, which are kept from one board to the next.
#[derive(Default)]
struct Shelf(Vec<(CanonicalGoal, Vec<Arc<Table>>)>);

impl Shelf {
    fn for_end(&mut self, end: &Grid) -> (Vec<Symmetry>, [Vec<Arc<Table>>; 1]) {
        let (canonical, symmetries) = CanonicalGoal::of(end);
        if self.0.iter().all(|(known, _)| *known != canonical) {
            let (runtime, partition) =
                (Runtime::new(None, 2), patterns::small_partition(canonical));
            let tables = patterns::obtain(&partition, &[], None, runtime.unlimited()).unwrap();
            self.0.push((canonical, tables));
        }
        let (_, tables) = self.0.iter().find(|(known, _)| *known == canonical).unwrap();
        (symmetries.to_vec(), [tables.clone()])
    }
}

/// Every way to share the zones between two sweeps whose roots have these slacks.
fn staircases([own, other]: [usize; 2]) -> Vec<Vec<usize>> {
    let longer = |rows: Vec<usize>| {
        (rows.last().copied().unwrap_or(0)..=own + 1).map(move |last| [&rows[..], &[last]].concat())
    };
    (0..=other).fold(vec![vec![]], |all, _| all.into_iter().flat_map(longer).collect())
}

/// Tries every border, or an even sample if there are very many, at bounds below, at and above each
/// puzzle's length. With a few bytes for the marks, false ones are common.
fn meets_as_the_oracle_says<const CELLS: usize>(puzzles: impl Iterator<Item = Puzzle>) {
    let (runtime, mut shelf, mut totals) = (Runtime::new(None, 2), Shelf::default(), [0; 2]);
    for (puzzle, number) in puzzles.zip(0..) {
        let (goal, start) = (shelf.for_end(puzzle.goal()), shelf.for_end(puzzle.start()));
        let expected = oracle::shortest_solutions(&puzzle).swap_remove(0);
        let (length, forecast) = (expected.len(), if number % 50 == 0 { 1 << 20 } else { 0 });
        for bound in (length.saturating_sub(2)..=length + 2).rev().step_by(2) {
            let [to_goal, to_start] = [&goal, &start].map(|end| View::pair(&end.0, &end.1));
            let Some(meeting) = Meeting::<CELLS>::new(&puzzle, bound, to_goal, to_start) else {
                assert!(bound < length, "{}", puzzle.start());
                continue;
            };
            let borders = staircases(meeting.slacks);
            let stride = borders.len().div_ceil(20);
            for rows in borders.iter().skip(number % stride).step_by(stride) {
                for (bytes, generated) in [16, 4096].into_iter().zip(&mut totals) {
                    let split = Split { border: Border::new(rows.clone()), bytes };
                    let budget = &mut Budget::new(runtime.unlimited());
                    let found = meeting.first(Stretch::WHOLE, split, forecast, budget).unwrap();
                    *generated += budget.work.generated;
                    let is_right = match found.map(|moves| letters(&moves)) {
                        None => bound < length,
                        Some(moves) if bound == length => moves == expected,
                        Some(moves) => moves.len() <= bound && oracle::solves(&puzzle, &moves),
                    };
                    assert!(is_right, "{} at {bound} within {rows:?}", puzzle.start());
                }
            }
        }
    }
    assert!(totals[1] < totals[0], "the marks pruned nothing");
}

#[test]
fn a_meeting_agrees_with_the_oracle_on_thousands_of_small_boards() {
    for (size, boards) in [("2x3", 360), ("3x3", 1500), ("4x2", 200)] {
        meets_as_the_oracle_says::<16>(shuffles(size, &Goal::BlankLast, 5).take(boards));
    }
    let (size, goal) = ("3x4".parse().unwrap(), any_goal("3x4".parse().unwrap(), 1));
    meets_as_the_oracle_says::<16>((0..200).map(|n| walk(size, &goal, n % 40, n as u64)));
}

#[test]
fn a_meeting_agrees_with_the_oracle_above_16_cells() {
    for size in ["4x5", "6x3"].map(|size| size.parse().unwrap()) {
        let walks = (0..24).map(|n| walk(size, &Goal::BlankLast, 20 + n, n as u64));
        meets_as_the_oracle_says::<32>(walks);
    }
}

#[test]
fn only_the_stretch_that_holds_a_shortest_solution_finds_one() {
    let (runtime, mut shelf) = (Runtime::new(None, 2), Shelf::default());
    let budget = &mut Budget::new(runtime.unlimited());
    for (puzzle, cut_at) in shuffles("3x3", &Goal::BlankLast, 9).zip(1..200) {
        let (symmetries, partitions) = shelf.for_end(puzzle.goal());
        let search = search::new(&puzzle, &View::pair(&symmetries, &partitions));
        let length = oracle::shortest_solutions(&puzzle)[0].len();
        let first = search.first(length, Stretch::WHOLE, 0, budget).unwrap().unwrap();
        let cut = Prefix::new(&first[..cut_at % length]).unwrap();
        let [before, after] =
            [Stretch { to: Some(cut), ..Stretch::WHOLE }, Stretch { from: cut, to: None }];
        assert_eq!(search.first(length, before, 0, budget), Ok(None));
        assert_eq!(search.first(length, after, 0, budget), Ok(Some(first.clone())));
        let next = Prefix::new(&[&first[..], &[Move::Left]].concat()).unwrap();
        let only = Stretch { from: Prefix::new(&first).unwrap(), to: Some(next) };
        assert_eq!(search.first(length + 4, only, 0, budget), Ok(Some(first)));
    }
}

#[test]
fn a_forecast_is_near_the_count_and_cuts_the_tree_evenly() {
    let (runtime, mut shelf) = (Runtime::new(None, 1), Shelf::default());
    let limits = runtime.unlimited();
    for puzzle in shuffles("4x4", &Goal::BlankLast, 4).take(6) {
        let (symmetries, partitions) = shelf.for_end(puzzle.goal());
        let search = search::new(&puzzle, &View::pair(&symmetries, &partitions));
        let bound = crate::solve(&puzzle).lower_bound - 2;
        let count = |stretch| {
            let budget = &mut Budget::new(limits);
            assert_eq!(search.first(bound, stretch, 0, budget), Ok(None));
            budget.work.generated as f64
        };
        let (stretch, most_nodes) = (Stretch::WHOLE, f64::MAX);
        let sampling = Sampling { bound, stretch, width: 256, most_nodes, pieces: 2, limits };
        let (forecast, whole) = (search.forecast(sampling).unwrap(), count(Stretch::WHOLE));
        assert!((0.75..1.33).contains(&(forecast.nodes() / whole)), "{} {whole}", forecast.nodes());
        let half = count(Stretch { from: forecast.cuts[0], to: None });
        assert!((0.35..0.65).contains(&(half / whole)), "{half} {whole}");
    }
}
