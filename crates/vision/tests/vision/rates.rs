//! Most drawn screenshots are read right, and none is wrong yet sure.

use npuzzle_core::Size;
use npuzzle_vision::{Earlier, Hints, Kind, find_again, read};

use crate::draw::is_right;
use crate::{studio, unaided};

/// How many of the screenshots with these seeds are read right and sure.
fn count_sure(kind: Kind, seeds: std::ops::Range<u64>, is_helped: bool) -> usize {
    let studio = studio();
    let is_sure = |&seed: &u64| {
        let (shot, mut hints) = (studio.shoot(kind, seed, 0), Hints::default());
        hints.finished = shot.finished.filter(|_| is_helped);
        let Some(reading) = read(&shot.image, &hints).ok().filter(|it| it.sure) else {
            return false;
        };
        assert!(is_right(&reading, &shot.board), "seed {seed}, {}: {reading:?}", shot.note);
        assert_eq!((reading.kind, reading.doubtful.len()), (kind, 0));
        let half_cell = (shot.area[2] - shot.area[0]) / shot.board[0].len() as u32 / 2;
        let mut edges = <[u32; 4]>::from(reading.area).into_iter().zip(shot.area);
        assert!(edges.all(|(a, b)| a.abs_diff(b) < half_cell), "seed {seed}: {reading:?}");
        true
    };
    seeds.filter(is_sure).count()
}

#[test]
fn nine_in_ten_numbered_boards_are_sure() {
    assert!(count_sure(Kind::Numbers, 0..30, false) >= 27);
}

#[test]
fn two_in_three_pictures_are_sure() {
    assert!(count_sure(Kind::Picture, 0..15, false) >= 10);
}

#[test]
fn nearly_all_pictures_are_sure_beside_the_finished_one() {
    assert!(count_sure(Kind::Picture, 15..23, true) >= 7);
}

#[test]
fn no_screen_without_a_board_is_sure() {
    let studio = studio();
    for seed in 0..6 {
        assert!(!unaided(&studio.shoot_no_board(seed)).is_ok_and(|it| it.sure), "seed {seed}");
    }
}

#[test]
fn a_later_screenshot_shows_where_each_piece_has_gone() {
    let studio = studio();
    for seed in 30..33 {
        let [first, later] = [0, 1].map(|shuffle| studio.shoot(Kind::Picture, seed, shuffle));
        let before = first.board.concat();
        let cell_of = |piece: u16| before.iter().position(|&it| it == piece).unwrap();
        let renumbered = |&piece: &u16| if piece == 0 { 0 } else { cell_of(piece) as u16 + 1 };
        let expected = Vec::from_iter(
            later.board.iter().map(|row| Vec::from_iter(row.iter().map(renumbered))),
        );
        let size = Size::new(first.board[0].len(), first.board.len()).unwrap();
        let earlier = Earlier {
            image: first.image,
            area: first.area.try_into().unwrap(),
            size,
            gap: cell_of(0),
        };

        let found = find_again(&later.image, &earlier).unwrap();
        assert!(is_right(&found, &expected), "seed {seed}: {found:?}");
        assert_eq!(find_again(&crate::sample("picture.jpg"), &earlier), None);
    }
}
