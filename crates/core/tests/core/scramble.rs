//! Shuffles are fair, solvable and repeatable.

use std::collections::{HashMap, HashSet};

use npuzzle_core::{Goal, Scrambler};
use proptest::prelude::*;

use crate::support::{grids, seeded, size};

#[test]
fn the_first_board_is_uniform_over_seeds() {
    const BOARDS: usize = 359;
    const EACH: usize = 100;
    let mut counts = HashMap::new();
    for seed in 0..BOARDS * EACH {
        let first = Scrambler::new(size("3x2"), &Goal::BlankLast, seed as u64).unwrap().next();
        *counts.entry(first.unwrap()).or_insert(0usize) += 1;
    }
    assert_eq!(counts.len(), BOARDS);
    let chi_squared =
        counts.values().map(|count| count.abs_diff(EACH).pow(2)).sum::<usize>() / EACH;
    // The middle 99.8% of the distribution with 358 degrees of freedom.
    assert!((281..447).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn it_deals_every_board_once_and_ends() {
    let scrambler = Scrambler::new(size("2x3"), &Goal::Spiral, 1).unwrap();
    assert_eq!(scrambler.remaining(), 359);
    let dealt: Vec<_> = scrambler.collect();
    assert_eq!((dealt.len(), dealt.iter().collect::<HashSet<_>>().len()), (359, 359));
}

#[test]
fn a_seed_gives_these_boards_in_every_release() {
    let dealt = |shape, seed| {
        let scrambler = Scrambler::new(size(shape), &Goal::BlankLast, seed).unwrap();
        scrambler.take(2).map(|puzzle| puzzle.start().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        [dealt("3x3", 1), dealt("4x3", u64::MAX)].concat(),
        [
            "8 5 6/4 2 0/3 1 7",
            "1 6 5/7 3 0/2 8 4",
            "1 10 3 11/5 6 9 0/8 2 4 7",
            "10 4 8 9/1 6 3 0/11 2 5 7"
        ]
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn boards_reach_the_goal_and_are_new(goal in grids(2..=7, 2..=7), seed in any::<u64>()) {
        let mut seen = HashSet::from([goal.clone()]);
        for puzzle in Scrambler::new(goal.size(), &Goal::Custom(goal.clone()), seed)?.take(11) {
            prop_assert!(puzzle.is_solvable() && puzzle.goal() == &goal);
            prop_assert!(seen.insert(puzzle.start().clone()));
        }
        prop_assert_eq!(seen.len(), 12);
    }
}
