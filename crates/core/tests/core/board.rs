//! The packed board against the plain one.

use npuzzle_core::{Board, Grid, GridError, Move, Packable, Shape, Size};
use proptest::prelude::*;

use crate::support::{arrangements, grid, grids_of, moves, numbers, seeded, size};

/// The rank by its definition: each cell's digit counts the smaller numbers after it.
fn rank(grid: &Grid) -> u128 {
    let numbers = numbers(grid);
    let smaller = |at: usize| numbers[at..].iter().filter(|&&later| later < numbers[at]).count();
    (0..numbers.len()).fold(0, |rank, at| rank * (numbers.len() - at) as u128 + smaller(at) as u128)
}

fn assert_agrees<const W: usize, const H: usize>(mut grid: Grid, moves: &[Move])
where
    Shape<W, H>: Packable,
{
    let mut board = Board::<W, H>::pack(&grid).unwrap();
    for &direction in moves {
        assert_eq!((board.unpack(), board.blank()), (grid.clone(), grid.blank()));
        assert_eq!(board.rank(), rank(&grid));
        let legal = Move::ALL.into_iter().filter(|&m| grid.preview(m).is_some());
        assert!(board.neighbours().map(|(m, _)| m).eq(legal));
        let next = board.slide(direction);
        assert_eq!(next, grid.slide(direction).and_then(|_| Board::pack(&grid)));
        board = next.unwrap_or(board);
    }
}

macro_rules! agrees {
    ($($name:ident: $w:literal x $h:literal),*) => {
        proptest! {
            #![proptest_config(seeded(64))]
            $(#[test]
            fn $name(grid in grids_of(Size::new($w, $h).unwrap()), moves in moves()) {
                assert_agrees::<$w, $h>(grid, &moves);
            })*
        }
    };
}

agrees!(
    agrees_on_2x2: 2 x 2, agrees_on_3x3: 3 x 3, agrees_on_2x8: 2 x 8, agrees_on_4x4: 4 x 4,
    agrees_on_6x3: 6 x 3, agrees_on_12x2: 12 x 2, agrees_on_5x5: 5 x 5
);

#[test]
fn rank_numbers_the_arrangements_in_dictionary_order() {
    let all = arrangements(size("2x4"));
    assert!(all.iter().map(|grid| Board::<2, 4>::pack(grid).unwrap().rank()).eq(0..40_320));
}

#[test]
fn a_board_of_another_shape_does_not_pack() {
    assert_eq!(Board::<2, 3>::pack(&grid("1 2 3/4 5 0")), None);
}

#[test]
fn a_grid_holds_each_number_once() {
    let size = size("2x2");
    assert_eq!(Grid::new(size, &[1, 2, 0]), Err(GridError::WrongCount { size, found: 3 }));
    assert_eq!(Grid::new(size, &[1, 2, 0, 2]), Err(GridError::Repeated(2)));
    assert_eq!(Grid::new(size, &[1, 2, 0, 4]), Err(GridError::TooLarge(4)));
}

#[test]
fn play_stops_before_the_first_illegal_move() {
    let mut board = grid("1 2/3 0");
    assert_eq!(board.play(&[Move::Up, Move::Left, Move::Left, Move::Down]).unwrap_err().index, 2);
    assert_eq!(board, grid("0 1/3 2"));
}
