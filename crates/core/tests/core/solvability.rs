//! Parity against search, and the advice that `check` gives.

use std::collections::HashSet;

use npuzzle_core::{Goal, Grid, Label, Move, Puzzle};
use proptest::prelude::*;

use crate::support::{arrangements, grid, grids, grids_of, numbers, seeded, size};

fn reachable(from: &Grid) -> HashSet<Grid> {
    let (mut seen, mut frontier) = (HashSet::from([from.clone()]), vec![from.clone()]);
    while let Some(grid) = frontier.pop() {
        for direction in Move::ALL {
            let mut next = grid.clone();
            if next.slide(direction).is_some() && seen.insert(next.clone()) {
                frontier.push(next);
            }
        }
    }
    seen
}

#[test]
fn parity_agrees_with_search_for_every_start_and_goal() {
    for shape in ["2x2", "3x2", "2x3"] {
        let all = arrangements(size(shape));
        for goal in &all {
            let reachable = reachable(goal);
            for start in &all {
                let puzzle = Puzzle::between(start.clone(), goal.clone()).unwrap();
                assert_eq!(puzzle.is_solvable(), reachable.contains(start), "{start} to {goal}");
            }
        }
    }
}

#[test]
fn named_goals() {
    for (name, shape, board) in [
        ("blank-last", "3x2", "1 2 3/4 5 0"),
        ("blank-first", "2x3", "0 1/2 3/4 5"),
        ("spiral", "3x3", "1 2 3/8 0 4/7 6 5"),
        ("snail", "4x3", "1 2 3 4/10 11 0 5/9 8 7 6"),
    ] {
        assert_eq!(name.parse::<Goal>().unwrap().grid(size(shape)), Ok(grid(board)));
    }
    let mismatch = Puzzle::new(grid("1 2 3/4 5 0"), &"1230".parse().unwrap()).unwrap_err();
    assert_eq!(mismatch.to_string(), "the board is 3x2 but the goal is 2x2");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_advice_of_check_is_true(
        (goal, start) in grids(2..=5, 2..=5).prop_flat_map(|g| (Just(g.clone()), grids_of(g.size()))),
    ) {
        let check = Puzzle::between(start.clone(), goal.clone()).unwrap().check();
        let word = if check.solvable { "solvable " } else { "unsolvable " };
        prop_assert!(check.to_string().starts_with(word));
        prop_assert_eq!(check.mend.is_none(), check.solvable);
        if let Some((a, b)) = check.mend {
            let (mut numbers, places) = (numbers(&start), start.places());
            prop_assert!(a.number() != 0 && b.number() != 0);
            numbers.swap(places[a.index()].index(), places[b.index()].index());
            let mended = Grid::new(start.size(), &numbers).unwrap();
            prop_assert!(Puzzle::between(mended, goal).unwrap().is_solvable());
        }
        for other in &check.reaches {
            prop_assert!(Puzzle::new(start.clone(), other).unwrap().is_solvable());
        }
    }
}

#[test]
fn check_gives_the_true_reason_for_twins_and_free_cells() {
    for (texts, free) in ["ABCDE_", "ABCAE_"].into_iter().flat_map(|t| (0..64).map(move |f| (t, f)))
    {
        let label = |at: usize| if at == 5 { Label::Blank } else { Label::Tile(&texts[at..=at]) };
        let goal =
            [0, 1, 2, 3, 4, 5].map(|at| if free >> at & 1 == 1 { Label::Any } else { label(at) });
        // These two boards are of opposite parity.
        let checks = [[4, 5, 0, 3, 2, 1], [4, 5, 0, 3, 1, 2]].map(|order| {
            let puzzle = Puzzle::labelled(size("3x2"), &order.map(label), &goal).unwrap();
            let (check, boards) = (puzzle.check(), reachable(puzzle.start()));
            assert_eq!(check.solvable, boards.iter().any(|board| puzzle.is_goal(board)));
            assert_eq!(check.solvable, check.to_string().starts_with("solvable"));
            assert!(check.reaches.is_empty());
            check
        });
        let either_will_do = checks.iter().all(|check| check.solvable);
        for check in checks {
            assert_eq!(check.to_string().contains("at no cost"), either_will_do, "{goal:?}");
        }
    }
}
