//! The engine's parts, with tables and threads that the planner would not choose for such small
//! boards.

use npuzzle_core::{Goal, Metric, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::build::Builder;
use super::explore::explore;
use super::plain::PlainSearch;
use super::search::TableSearch;
use super::*;
use crate::general_oracle::{Letters, any_letters, any_metric, push_distributions};
use crate::runtime::{Budget, Runtime, Wanted};

#[test]
fn a_whole_table_gives_the_published_numbers_of_boards_at_each_distance() {
    let runtime = Runtime::new(None, 2);
    for (size, published) in push_distributions() {
        let solved = Puzzle::new(Goal::BlankLast.grid(size).unwrap(), &Goal::BlankLast).unwrap();
        let (shape, symmetries) = GoalShape::of(&solved, Metric::Multi);
        let pattern = choices(&shape, symmetries).pop().unwrap().0[0];
        let table = PaintedTable::obtain(pattern, &[], None, runtime.unlimited()).unwrap();
        let (builder, mut counts) =
            (Builder::new(&pattern, &table.index), vec![0; published.len()]);
        // Every board is where one row's entry meets one column's. Its distance is one more than
        // the nearer entry's.
        let rows = table.entries.len() / (size.width() + size.height()) * shape.size.height();
        for (&entry, number) in table.entries[..rows].iter().zip(0..).filter(|at| *at.0 > 0) {
            builder.neighbours(number, &mut 0, |column| {
                counts[usize::from(entry.min(table.entries[column as usize]))] += 1;
            });
        }
        // But the goal itself is no push away.
        (counts[0], counts[1]) = (1, counts[1] - 1);
        assert_eq!(counts, published, "{size}");
    }
}

#[test]
fn boards_are_counted_as_they_look() {
    let first_row = Letters::new("4x4", "ABCD/EFGH/IJKL/MNO_", "ABCD/????/????/????");
    assert_eq!(count_boards(&first_row.puzzle()).round(), 524_160.0);
}

/// The least total distance of tiles from homes, by trying every way.
fn least_matching(letters: &Letters, from: usize, used: &mut [bool]) -> usize {
    let cells: Vec<_> = letters.size.cells().collect();
    match letters.goal.as_bytes().get(from) {
        None => 0,
        Some(b'?' | b'_') => least_matching(letters, from + 1, used),
        Some(&wanted) => {
            let mut least = usize::MAX;
            for (at, _) in letters.board.bytes().enumerate().filter(|&(_, has)| has == wanted) {
                if !std::mem::replace(&mut used[at], true) {
                    let steps = letters.size.distance(cells[at], cells[from]);
                    least = least.min(steps + least_matching(letters, from + 1, used));
                    used[at] = false;
                }
            }
            least
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_searches_find_the_same_shortest_solutions(
        letters in prop_oneof![any_letters(&["3x2", "2x4"], 9), any_letters(&["3x3", "5x2"], 4)],
        metric in any_metric(),
    ) {
        let (puzzle, runtime) = (letters.puzzle(), Runtime::new(None, 3));
        let Some((length, ways)) = letters.shortest(metric) else { return Ok(()) };
        let (limits, (shape, symmetries)) = (runtime.unlimited(), GoalShape::of(&puzzle, metric));
        let (budget, plain) = (&mut Budget::new(limits), || PlainSearch::new(&puzzle, metric, limits).unwrap());
        prop_assert!(plain().estimate() <= length);
        let first = plain().iterate(length, Wanted::First, budget).unwrap();
        prop_assert!(puzzle.is_solved_by(&first[0]) && metric.length(&first[0]) == length);
        for (patterns, _) in pattern::choices_within(&shape, symmetries, &[300, 3000, 300_000]) {
            let obtain = |&pattern| PaintedTable::obtain(pattern, &[], None, limits).unwrap();
            let tables: Vec<_> = patterns.iter().map(obtain).collect();
            let search = TableSearch::new(&puzzle, metric, &tables);
            prop_assert!(search.estimate() <= length);
            for forecast in [0, 1 << 20] {
                prop_assert_eq!(&explore(&search, length, Wanted::First, forecast, budget).unwrap(), &first);
                prop_assert_eq!(explore(&search, length, Wanted::All, forecast, budget).unwrap().len(), ways);
            }
        }
    }

    #[test]
    fn the_matching_is_the_least(letters in any_letters(&["3x3", "2x4"], 6)) {
        let (puzzle, runtime) = (letters.puzzle(), Runtime::new(None, 1));
        let (aimed, steps) = nearest_goal(&puzzle, runtime.unlimited()).unwrap();
        prop_assert_eq!(steps, least_matching(&letters, 0, &mut [false; 12]));
        prop_assert!(puzzle.is_goal(aimed.goal()) && aimed.is_solvable() == puzzle.is_solvable());
    }
}
