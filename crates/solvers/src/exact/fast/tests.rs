//! On 17 to 25 cells a beam usually answers first, so these tests call the table search directly.

use npuzzle_core::{Goal, Puzzle};

use crate::boards::{any_goal, letters, puzzle, walk};
use crate::engine::Iteration;
use crate::oracle;
use crate::patterns::{self, CanonicalGoal};
use crate::runtime::{Budget, Runtime, SolutionList};

/// Checks every bound up to each puzzle's length. They must share a goal.
fn agrees_with_the_oracle(puzzles: &[Puzzle]) {
    let runtime = Runtime::new(None, 2);
    let limits = runtime.unlimited();
    let (canonical, symmetries) = CanonicalGoal::of(puzzles[0].goal());
    let weakest = patterns::choices(canonical, symmetries.len()).swap_remove(0);
    let obtain = |partition: &Vec<_>| patterns::obtain(partition, &[], None, limits).unwrap();
    let partitions: Vec<_> = weakest.0.iter().map(obtain).collect();
    for (puzzle, forecast) in puzzles.iter().zip([0, 1 << 20].into_iter().cycle()) {
        let (expected, budget) = (oracle::shortest_solutions(puzzle), &mut Budget::new(limits));
        let (mut engine, length) = (super::engine(puzzle, &partitions), expected[0].len());
        let (estimate, at) = (engine.estimate().1, |bound| Iteration::new(bound, forecast));
        assert!(estimate <= length && estimate % 2 == length % 2);
        for bound in (estimate..length).step_by(2) {
            assert_eq!(
                engine.iterate(at(bound), budget).unwrap().moves,
                None,
                "{}",
                puzzle.start()
            );
        }
        // Each of these iterations goes on from the last one's fringe.
        let mut any = |bound| {
            engine.iterate(Iteration { any_solution: true, ..Iteration::new(bound, 0) }, budget)
        };
        let any = (estimate..=length).step_by(2).find_map(|bound| any(bound).unwrap().moves);
        assert!(expected.contains(&letters(&any.unwrap())), "{}", puzzle.start());
        let first = engine.iterate(at(length), budget).unwrap().moves.unwrap();
        assert!(oracle::solves(puzzle, &letters(&first)));
        assert_eq!(letters(&first), expected[0], "{}", puzzle.start());
        let mut list = SolutionList::default();
        engine.list(at(length), &mut list, budget).unwrap();
        let all = Vec::from_iter(list.into_vec().iter().map(|moves| letters(moves)));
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
