//! On 17 to 25 cells a beam usually answers first, so these tests call the table search directly.

use npuzzle_core::{Goal, Puzzle};

use super::search;
use crate::boards::{any_goal, letters, puzzle, shuffles, walk};
use crate::patterns::{self, CanonicalGoal};
use crate::runtime::Budget;
use crate::runtime::Runtime;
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
        let (search, length) = (search::new(puzzle, &symmetries, &partitions), expected[0].len());
        assert!(search.estimate() <= length && search.estimate() % 2 == length % 2);
        for bound in (search.estimate()..length).step_by(2) {
            assert_eq!(search.first(bound, forecast, budget), Ok(None), "{}", puzzle.start());
        }
        let first = search.first(length, forecast, budget).unwrap().unwrap();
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
        let search = search::new(&puzzle, &symmetries, &partitions);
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
