//! Writing moves and reading them back.

use npuzzle_core::Move::{Down, Left, Right, Up};
use npuzzle_core::{Goal, Label, MovesError, Notation, Puzzle};
use proptest::prelude::*;

use crate::support::{grid, grids, moves, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_notation_round_trips(start in grids(2..=6, 2..=6), mut moves in moves()) {
        let mut end = start.clone();
        moves.retain(|&direction| end.slide(direction).is_some());
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers, Notation::Runs] {
            let written = notation.read(&notation.write(&start, &moves)).unwrap();
            prop_assert_eq!(written.resolve(&start), (moves.clone(), None));
        }
    }
}

#[test]
fn counts_words_arrows_and_illegal_moves() {
    let start = grid("1 2 3/4 5 6/7 8 0");
    for (notation, text, legal, illegal) in [
        (Notation::Blank, "U2L2d", "uulld", None),
        (Notation::Blank, "['Up', 'Left', 'DOWN']", "uld", None),
        (Notation::Blank, "↑ ← ↓ →", "uldr", None),
        (Notation::Blank, "Up → Left → Down", "uld", None),
        (Notation::Blank, "3\nuld\n", "uld", None),
        (Notation::Blank, "6, 5", "ul", None),
        (Notation::Tile, "D2R", "uul", None),
        (Notation::Blank, "u3l", "uu", Some(2)),
        (Notation::Numbers, "6 1", "u", Some(1)),
    ] {
        let (moves, stop) = notation.read(text).unwrap().resolve(&start);
        assert_eq!(Notation::Blank.write(&start, &moves), legal, "{text}");
        assert_eq!(stop.map(|stop| stop.index), illegal, "{text}");
    }
}

#[test]
fn numbered_steps_named_tiles_and_lists_of_boards() {
    let puzzle = Puzzle::new(grid("1 2 3/0 4 6/7 5 8"), &Goal::BlankLast).unwrap();
    for (text, legal, illegal) in [
        ("1. Right\n2. Down\n3. Right\n", "rdr", None),
        ("Step 1: right, Step 2: down, Step 3: right.", "rdr", None),
        ("1) 4 2) 5 3) 8", "rdr", None),
        ("1. Move tile 4 left\n2. Move tile 5 up", "rd", None),
        ("4L-5U-8L", "rdr", None),
        ("4R5D8R", "rdr", None),
        ("3\n4 left\n5 up\n8 left", "rdr", None),
        ("(1, 'D'), (2, 'L')", "ur", None),
        ("4L 8U", "r", Some(1)),
        // A leading number is the count if it can be, and otherwise a tile.
        ("1 r", "r", None),
        ("7 u", "d", None),
        ("1.2.3", "urr", None),
        ("4 4 1.", "rlu", None),
        ("123046758 → 123406758 → 123456708", "rd", None),
        ("1 2 3 4 _ 6 7 5 8\n1 2 3 4 5 6 7 _ 8", "rd", None),
        ("Step 0:\n1 2 3\n0 4 6\n7 5 8\n\nStep 1:\n1 2 3\n4 0 6\n7 5 8\n", "r", None),
        ("[[1,2,3],[0,4,6],[7,5,8]]\n[[1,2,3],[4,0,6],[7,5,8]]", "r", None),
        ("123046758\n123406758\n123456780", "r", Some(1)),
        ("123046758\n213406758", "", Some(0)),
    ] {
        let written = Notation::Blank.read_for(text, &puzzle).expect(text);
        let (moves, stop) = written.resolve(puzzle.start());
        assert_eq!(Notation::Blank.write(puzzle.start(), &moves), legal, "{text}");
        assert_eq!(stop.map(|stop| stop.index), illegal, "{text}");
    }
    let mistyped = Notation::Blank.read_for("1 2 3 0 4 6 7 5 8\n1 2 3 4 0 6 7 5 5", &puzzle);
    assert!(matches!(mistyped, Err(MovesError::Board(error)) if error.line() == 2));
}

/// A 3x2 puzzle with these labels, which is already solved.
fn labelled(texts: [&str; 6]) -> Puzzle {
    let labels = texts.map(|text| if text == "_" { Label::Blank } else { Label::Tile(text) });
    Puzzle::labelled("3x2".parse().unwrap(), &labels, &labels).unwrap()
}

#[test]
fn labels_of_any_shape_round_trip() {
    let moves = [Left, Up, Right, Down, Left, Left, Up, Right];
    for texts in [
        ["D", "L", "R", "U", "up", "_"],
        ["light", "light blue", "blue", "a,b", "é", "_"],
        ["-3", "3", "0", "70000", "1.5", "_"],
        ["♠", "♥", "+", "→", "move", "_"],
    ] {
        let puzzle = labelled(texts);
        for notation in [Notation::Blank, Notation::Runs, Notation::Numbers] {
            let text = notation.write(&puzzle, &moves);
            let written = notation.read_for(&text, &puzzle).expect(&text);
            assert_eq!(written.resolve(puzzle.start()), (moves.to_vec(), None), "{text}");
        }
    }
}

#[test]
fn answers_in_the_users_labels() {
    let (letters, numbers) = (["A", "B", "D", "C", "E", "_"], ["5", "20", "3", "11", "7", "_"]);
    let twins = ["A", "A", "B", "B", "A", "_"];
    for (texts, text, legal, illegal) in [
        (letters, "E, B", "lu", None),
        (letters, "1. Slide E right 2. Slide B down", "lu", None),
        (letters, "D B", "ul", None),
        // Alone, it is a direction.
        (letters, "D", "", Some(0)),
        (numbers, "7 20", "lu", None),
        (numbers, "7R-20D", "lu", None),
        (numbers, "7 4", "l", Some(1)),
        (twins, "A A B/B A _ -> A A B/B _ A -> A _ B/B A A", "lu", None),
        (twins, "A A B/B _ A\nB _ A/B A A", "l", Some(1)),
    ] {
        let puzzle = labelled(texts);
        let written = Notation::Blank.read_for(text, &puzzle).expect(text);
        let (moves, stop) = written.resolve(puzzle.start());
        assert_eq!(Notation::Blank.write(puzzle.start(), &moves), legal, "{text}");
        assert_eq!(stop.map(|stop| stop.index), illegal, "{text}");
    }
    let refusal = |texts, text| Notation::Blank.read_for(text, &labelled(texts)).unwrap_err();
    assert_eq!(refusal(letters, "E Q"), MovesError::Unreadable("Q".into()));
    assert_eq!(refusal(twins, "A"), MovesError::Twins("A".into()));
}

#[test]
fn the_other_notation_reverses_directions_but_not_numbers() {
    let other = |text| Notation::Blank.read(text).unwrap().in_other_notation();
    assert_eq!(other("DR"), Notation::Tile.read("DR").ok());
    assert_eq!(other("6 5"), None);
}

#[test]
fn what_is_not_moves() {
    assert_eq!(Notation::Blank.read("up north"), Err(MovesError::Unreadable("north".into())));
    assert_eq!(Notation::Blank.read("3 up up"), Err(MovesError::Unreadable("3".into())));
    assert_eq!(Notation::Numbers.read("5 u u"), Err(MovesError::Unreadable("u".into())));
    assert_eq!(Notation::Blank.read("r99999999999999999999999"), Err(MovesError::TooMany));
}
