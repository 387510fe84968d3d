//! Puzzles with letters, twins and free cells.

use std::collections::HashSet;

use npuzzle_core::{Goal, Label, LabelError, Move, Puzzle};
use proptest::prelude::*;

use crate::support::{grid, seeded, size};

fn labels(text: &str) -> Vec<Label<'_>> {
    let label = |word| match word {
        "_" => Label::Blank,
        "?" => Label::Any,
        _ => Label::Tile(word),
    };
    text.split([' ', '/']).map(label).collect()
}

fn puzzle(shape: &str, board: &str, goal: &str) -> Result<Puzzle, LabelError> {
    Puzzle::labelled(size(shape), &labels(board), &labels(goal))
}

#[test]
fn labels_that_do_not_match_are_named() {
    for (board, goal, message) in [
        ("A B/C _", "A B/D _", "the goal has 1 of tile D, but the board has 0"),
        ("A C/D _", "C B/D _", "the goal has 1 of tile B, but the board has 0"),
        ("A B/B _", "A A/? ?", "the goal has 2 of tile A, but the board has 1"),
        ("A B/_ _", "A B/? ?", "a board needs exactly one blank, and this one has 2"),
        ("A B/? _", "A B/? _", "? may stand in a goal, but not on a board"),
        ("A B/C _", "A B _", "a 2x2 puzzle has 4 cells, but the board has 4 and the goal 3"),
    ] {
        assert_eq!(puzzle("2x2", board, goal).unwrap_err().to_string(), message);
    }
    assert_eq!(puzzle("2x2", "A B/C _", "A B/C D"), Err(LabelError::GoalBlanks(0)));
    assert_eq!(puzzle("2x2", "A B/C _", "A _/? _"), Err(LabelError::GoalBlanks(2)));
}

#[test]
fn ordinary_puzzles_are_known_under_any_labels() {
    let numbered = puzzle("4x3", "11 2 3 4/5 6 7 8/9 10 _ 1", "1 2 3 4/5 6 7 8/9 10 11 _");
    let plain = Puzzle::new(grid("11 2 3 4/5 6 7 8/9 10 0 1"), &Goal::BlankLast);
    assert_eq!(numbered.unwrap(), plain.unwrap());
    for (board, goal, ordinary) in [
        ("A B/C _", "C A/B _", true),
        ("A B/C _", "C ?/B _", true),
        ("A B/C _", "C A/B ?", true),
        ("A B/C _", "C A/? ?", false),
        ("A A/C _", "C A/? _", false),
    ] {
        assert_eq!(puzzle("2x2", board, goal).unwrap().is_ordinary(), ordinary, "{goal}");
    }
}

#[test]
fn puzzles_that_look_the_same_are_equal() {
    let before = puzzle("3x2", "A A B/A _ C", "B A A/A C _").unwrap();
    let after = before.after(&[Move::Up, Move::Left, Move::Down, Move::Right]).unwrap();
    assert_ne!(before.start(), after.start());
    assert_ne!(before, before.after(&[Move::Up]).unwrap());
    assert_ne!(before, puzzle("3x2", "A A B/A _ C", "B A A/A ? _").unwrap());
    assert_eq!(before.reversed(), puzzle("3x2", "B A A/A C _", "A A B/A _ C").unwrap());
    assert_eq!(HashSet::from([before, after]).len(), 1);
}

/// A size, a board and a goal, with any twins and free cells.
fn puzzles() -> impl Strategy<Value = (&'static str, Vec<Label<'static>>, Vec<Label<'static>>)> {
    (prop::sample::select(&["2x2", "3x2", "2x3"][..]), any::<bool>()).prop_flat_map(
        |(shape, twins)| {
            let (area, texts) = (size(shape).area(), labels("_ A B C D E"));
            let board = prop::collection::vec(1..area, area).prop_map(move |picks| {
                (0..area)
                    .map(|i| texts[if twins && i > 0 { picks[i] } else { i }])
                    .collect::<Vec<_>>()
            });
            (board, 0..=area).prop_flat_map(move |(board, free)| {
                let goal = Just(board.clone()).prop_shuffle().prop_map(move |mut goal| {
                    goal[..free].fill(Label::Any);
                    goal
                });
                (Just(shape), Just(board).prop_shuffle(), goal.prop_shuffle())
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn goals_and_solvability_agree_with_search((shape, board, goal) in puzzles()) {
        let puzzle = Puzzle::labelled(size(shape), &board, &goal).unwrap();
        let names = puzzle.labels().unwrap();
        let mut seen = HashSet::from([puzzle.start().clone()]);
        let mut frontier = vec![puzzle.start().clone()];
        let mut solvable = false;
        while let Some(grid) = frontier.pop() {
            let shown = grid.tiles().iter().map(|&tile| names.of_tile(tile));
            let solved = shown.zip(&goal).all(|(has, &wants)| wants == Label::Any || has == wants);
            prop_assert_eq!(puzzle.is_goal(&grid), solved);
            solvable |= solved;
            for direction in Move::ALL {
                let mut next = grid.clone();
                if next.slide(direction).is_some() && seen.insert(next.clone()) {
                    frontier.push(next);
                }
            }
        }
        prop_assert_eq!(puzzle.is_solvable(), solvable);
        prop_assert_eq!(seen.contains(puzzle.goal()), solvable);
        prop_assert!(puzzle.is_goal(puzzle.goal()));
        prop_assert!(puzzle.start().tiles().iter().map(|&tile| names.of_tile(tile)).eq(board));
        prop_assert!(size(shape).cells().map(|cell| puzzle.wanted(cell).map_or(Label::Any, |it| names.of_tile(it))).eq(goal));
    }
}
