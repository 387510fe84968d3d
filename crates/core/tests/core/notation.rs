//! Writing moves and reading them back.

use npuzzle_core::{MovesError, Notation};
use proptest::prelude::*;

use crate::support::{grid, grids, moves, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_notation_round_trips(start in grids(2..=6, 2..=6), mut moves in moves()) {
        let mut end = start.clone();
        moves.retain(|&direction| end.slide(direction).is_some());
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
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
fn the_other_notation_reverses_directions_but_not_numbers() {
    let other = |text| Notation::Blank.read(text).unwrap().in_other_notation();
    assert_eq!(other("DR"), Notation::Tile.read("DR").ok());
    assert_eq!(other("6 5"), None);
}

#[test]
fn what_is_not_moves() {
    assert_eq!(Notation::Blank.read("up north"), Err(MovesError::Unreadable("north".into())));
    assert_eq!(Notation::Blank.read("2 up"), Err(MovesError::Unreadable("2".into())));
    assert_eq!(Notation::Numbers.read("5 u"), Err(MovesError::Unreadable("u".into())));
    assert_eq!(Notation::Blank.read("r99999999999999999999999"), Err(MovesError::TooMany));
}
