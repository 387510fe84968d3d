use npuzzle_core::{Goal, Grid, Move, Scrambler};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Heuristic, for_puzzle};
use crate::exact::layers::Layers;
use crate::model::HeuristicKind;
use crate::runtime::Budget;
use crate::runtime::Runtime;

/// From the weakest to the strongest, but for patterns, which need not beat linear conflict.
const KINDS: [HeuristicKind; 5] = [
    HeuristicKind::None,
    HeuristicKind::Misplaced,
    HeuristicKind::Manhattan,
    HeuristicKind::LinearConflict,
    HeuristicKind::Patterns,
];

fn heuristics(goal: &Grid) -> [Box<dyn Heuristic>; 5] {
    let runtime = Runtime::new(None, 0);
    KINDS.map(|kind| for_puzzle(kind, &goal.into(), runtime.unlimited()).unwrap())
}

#[test]
fn no_estimate_is_too_high_on_any_small_board() {
    let runtime = Runtime::new(None, 0);
    let goals =
        ["1 2/3 0", "4 0 1/2 5 3", "1 2/3 4/0 5/6 7", "123456780", "123804765", "102345678"];
    for goal in goals.map(|text| text.parse::<Grid>().unwrap()) {
        let (heuristics, mut layers) = (heuristics(&goal), Layers::around(goal.clone()));
        while !layers.frontier().is_empty() {
            for board in layers.frontier() {
                let estimates = heuristics.each_ref().map(|heuristic| heuristic.estimate(board));
                assert!(estimates.iter().all(|&estimate| estimate <= layers.depth()), "{board}");
                let puzzle = npuzzle_core::Puzzle::between(board.clone(), goal.clone()).unwrap();
                assert!(super::round_trip(&puzzle) <= layers.depth(), "{board}");
                assert!(estimates[..4].is_sorted() && estimates[2] <= estimates[4], "{board}");
            }
            layers.grow(&mut Budget::new(runtime.unlimited())).unwrap();
        }
        assert_eq!(layers.boards(), (3..=goal.size().area()).product::<usize>());
    }
}

#[test]
fn three_reversed_tiles_cost_two_detours_and_not_three() {
    let [.., manhattan, conflicts, _] = heuristics(&"123456780".parse().unwrap());
    let board = "321456780".parse().unwrap();
    assert_eq!((manhattan.estimate(&board), conflicts.estimate(&board)), (4, 8));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_change_agrees_with_estimating_afresh(
        size in prop::sample::select(&["2x2", "3x3", "4x3", "4x4", "2x7", "5x3", "5x4", "7x6", "100x2"][..]),
        seed: u64,
        walk in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 300),
    ) {
        let shuffle = Scrambler::new(size.parse()?, &Goal::BlankLast, seed)?.next().unwrap();
        let (heuristics, mut board) = (heuristics(shuffle.start()), shuffle.start().clone());
        for direction in walk {
            let before = board.clone();
            let Some(slide) = board.slide(direction) else { continue };
            for heuristic in &heuristics {
                let change = heuristic.estimate(&board) as isize - heuristic.estimate(&before) as isize;
                prop_assert_eq!(heuristic.change(&before, slide), change);
                prop_assert!(change.abs() <= 1);
            }
        }
    }
}
