//! The rules of a reading, on the manual's screenshots and on copies that are changed in one way.

use image::imageops::{FilterType, crop_imm, replace, resize, thumbnail};
use image::{Rgb, RgbImage};
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp};
use imageproc::rect::Rect;
use npuzzle_vision::{Error, Hints, Kind, read, straighten};

use crate::{sample, unaided};

const NUMBERS: [u16; 16] = [5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 0, 10, 14, 12];
const PIECES: [u16; 9] = [4, 1, 3, 7, 2, 6, 5, 8, 0];
/// Where the tiles of both screenshots start, and how far they reach with one bar.
const CORNER: [u32; 2] = [18, 106];
const SIDE: u32 = 324;

/// The manual's board of numbers, with its tiles in another order.
fn numbers(order: [u16; 16]) -> RgbImage {
    let (original, pitch) = (sample("numbers.png"), SIDE / 4);
    let corner =
        |cell: usize| [CORNER[0] + cell as u32 % 4 * pitch, CORNER[1] + cell as u32 / 4 * pitch];
    let mut image = original.clone();
    for (cell, number) in order.into_iter().enumerate() {
        let ([x, y], to) =
            (corner(NUMBERS.iter().position(|&it| it == number).unwrap()), corner(cell));
        replace(&mut image, &*crop_imm(&original, x, y, pitch, pitch), to[0].into(), to[1].into());
    }
    image
}

/// A 3x3 puzzle of a picture, whose pieces are parted by black bars.
fn pieces(picture: &RgbImage, order: [u16; 9]) -> RgbImage {
    let (mut image, side) = (RgbImage::new(260, 300), picture.width() / 3);
    for (cell, piece) in (0..).zip(order.map(u32::from)).filter(|it| it.1 > 0) {
        let part = crop_imm(picture, (piece - 1) % 3 * side, (piece - 1) / 3 * side, side, side);
        replace(&mut image, &*part, 20 + cell % 3 * 74, 40 + cell / 3 * 74);
    }
    image
}

fn side_by_side(left: &RgbImage, right: &RgbImage) -> RgbImage {
    let mut image =
        RgbImage::new(left.width() + 60 + right.width(), left.height().max(right.height()));
    replace(&mut image, left, 0, 0);
    replace(&mut image, right, (left.width() + 60).into(), 0);
    image
}

fn hints(size: Option<&str>, crop: Option<&str>, finished: Option<RgbImage>) -> Hints {
    let mut hints = Hints::default();
    (hints.size, hints.crop) =
        (size.map(|it| it.parse().unwrap()), crop.map(|it| it.parse().unwrap()));
    hints.finished = finished;
    hints
}

#[track_caller]
fn assert_sure(image: &RgbImage, hints: &Hints, board: &[u16]) {
    let reading = read(image, hints).unwrap();
    assert_eq!((&reading.board.concat()[..], reading.sure), (board, true));
}

#[test]
fn a_board_is_read_as_shown_even_if_it_cannot_be_solved() {
    let (mut tiles, mut order) = (NUMBERS, PIECES);
    tiles.swap(0, 1);
    order.swap(0, 1);
    for (image, board) in
        [(numbers(tiles), &tiles[..]), (pieces(&sample("finished.jpg"), order), &order)]
    {
        let reading = unaided(&image).unwrap();
        assert_eq!(reading.board.concat(), board);
        assert!(!reading.puzzle(&Default::default()).unwrap().is_solvable());
    }
}

#[test]
fn a_gap_may_end_first() {
    let reading = unaided(&pieces(&sample("finished.jpg"), [2, 5, 3, 4, 8, 6, 7, 0, 9])).unwrap();
    assert_eq!(reading.to_string(), "goal: _ 2 3/4 5 6/7 8 9\n2 5 3/4 8 6/7 _ 9");
}

#[test]
fn plain_pieces_are_twins() {
    let mut picture = sample("finished.jpg");
    for left in [0, 140] {
        draw_filled_rect_mut(&mut picture, Rect::at(left - 5, 0).of_size(80, 75), Rgb([250; 3]));
    }
    let reading = unaided(&pieces(&picture, PIECES)).unwrap();
    assert_eq!((reading.kind, &reading.alike[..]), (Kind::Picture, &[vec![1, 3]][..]));
    assert_eq!(reading.to_string(), "goal: 1 2 1/4 5 6/7 8 _\n4 1 1/7 2 6/5 8 _");
}

#[test]
fn a_plain_row_may_belong_on_either_side_unless_the_picture_is_known() {
    let mut picture = sample("finished.jpg");
    draw_filled_rect_mut(&mut picture, Rect::at(0, 0).of_size(210, 75), Rgb([250; 3]));
    let shot = pieces(&picture, PIECES);
    assert!(!unaided(&shot).unwrap().sure);
    let reading = read(&shot, &hints(None, None, Some(picture))).unwrap();
    assert_eq!(reading.to_string(), "goal: 1 1 1/4 5 6/7 8 _\n4 1 1/7 1 6/5 8 _");
    assert_eq!(
        read(&shot, &hints(None, None, Some(RgbImage::new(0, 9)))),
        Err(Error::OtherPicture)
    );
}

#[test]
fn covered_tiles_are_in_doubt() {
    let reading = unaided(&sample("smudged.png")).unwrap();
    assert_eq!((reading.sure, &reading.doubtful[..]), (false, &[2, 3, 12][..]));
}

#[test]
fn a_tile_that_shows_twice_is_in_doubt() {
    let mut tiles = NUMBERS;
    tiles[2] = 1;
    let reading = unaided(&numbers(tiles)).unwrap();
    assert_eq!((reading.sure, &reading.doubtful[..]), (false, &[1, 2][..]));
}

#[test]
fn a_board_whose_last_row_is_off_the_screen_is_not_sure() {
    let whole = numbers([5, 1, 7, 3, 9, 2, 11, 4, 10, 6, 0, 8, 13, 14, 15, 12]);
    let cut = crop_imm(&whole, 0, 0, 360, CORNER[1] + SIDE * 3 / 4 + 15).to_image();
    assert!(!unaided(&cut).unwrap().sure);
    assert_sure(&cut, &hints(Some("4x3"), None, None), &[5, 1, 7, 3, 9, 2, 11, 4, 10, 6, 0, 8]);
}

#[test]
fn rows_that_are_solved_and_show_no_seams_are_still_the_boards() {
    let picture = resize(&sample("finished.jpg"), 320, 320, FilterType::CatmullRom);
    let board = [1, 2, 3, 4, 5, 6, 7, 8, 14, 0, 9, 15, 12, 10, 13, 11];
    let mut image = RgbImage::new(500, 600);
    for (cell, piece) in (0..).zip(board.map(u32::from)).filter(|it| it.1 > 0) {
        let part = crop_imm(&picture, (piece - 1) % 4 * 80, (piece - 1) / 4 * 80, 80, 80);
        replace(&mut image, &*part, 90 + cell % 4 * 80, 140 + cell / 4 * 80);
    }
    assert_eq!(unaided(&image).unwrap().board.concat(), board);
}

#[test]
fn a_picture_with_no_gap_is_refused() {
    let whole = pieces(&sample("finished.jpg"), [4, 1, 3, 7, 2, 9, 5, 8, 6]);
    assert_eq!(unaided(&whole), Err(Error::NoGap));
}

#[test]
fn a_goal_or_an_icon_beside_a_board_is_passed_over() {
    let solved = numbers(std::array::from_fn(|cell| (cell as u16 + 1) % 16));
    assert_sure(&side_by_side(&solved, &numbers(NUMBERS)), &Hints::default(), &NUMBERS);
    let icon = thumbnail(&numbers(NUMBERS), 160, 222);
    assert_sure(&side_by_side(&icon, &sample("picture.jpg")), &Hints::default(), &PIECES);
}

#[test]
fn two_shuffled_boards_need_a_crop() {
    let mut other = NUMBERS;
    other.reverse();
    let both = side_by_side(&numbers(NUMBERS), &numbers(other));
    assert!(!unaided(&both).unwrap().sure);
    let right = hints(None, Some("420,90,9999,450"), None);
    assert_sure(&both, &right, &other);
    let [left, top, ..]: [u32; 4] = read(&both, &right).unwrap().area.into();
    assert!(left.abs_diff(420 + CORNER[0]) < 6 && top.abs_diff(CORNER[1]) < 6);
}

#[test]
fn a_grid_that_shows_no_edge_is_read_with_its_size_and_crop() {
    let mut picture = sample("finished.jpg");
    draw_filled_rect_mut(&mut picture, Rect::at(140, 140).of_size(70, 70), Rgb([0; 3]));
    let reading = read(&picture, &hints(Some("3x3"), Some("0,0,210,210"), None)).unwrap();
    assert_eq!(reading.board.concat(), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
}

#[test]
fn the_finished_picture_may_be_stretched_or_wider_but_not_another() {
    let (shot, finished) = (sample("picture.jpg"), sample("finished.jpg"));
    let mut wider = RgbImage::from_pixel(330, 210, Rgb([90, 40, 0]));
    replace(&mut wider, &finished, 60, 0);
    for picture in [thumbnail(&finished, 200, 120), wider] {
        assert_sure(&shot, &hints(None, None, Some(picture)), &PIECES);
    }
    assert_eq!(
        read(&shot, &hints(None, None, Some(sample("numbers.png")))),
        Err(Error::OtherPicture)
    );
}

#[test]
fn hints_that_cannot_hold_are_refused() {
    let shot = sample("numbers.png");
    assert_eq!(read(&shot, &hints(Some("11x3"), None, None)), Err(Error::SizeTooLarge));
    assert_eq!(
        read(&shot, &hints(None, Some("360,0,400,50"), None)),
        Err(Error::CropOutside(360, 500))
    );
    assert!(!read(&shot, &hints(Some("3x3"), None, None)).is_ok_and(|it| it.sure));
}

#[test]
fn a_plain_or_tiny_image_has_no_board() {
    for (width, height) in [(0, 0), (1, 1), (1, 300), (300, 2), (40, 40), (70_000, 3)] {
        let image = RgbImage::new(width, height);
        assert_eq!(unaided(&image), Err(Error::NoBoard));
        assert_eq!(read(&image, &hints(Some("2x2"), Some("0,0,99,99"), None)), Err(Error::NoBoard));
    }
}

#[test]
fn a_slanted_photo_is_straightened_by_its_corners() {
    let square = [(20.0, 108.0), (340.0, 108.0), (340.0, 428.0), (20.0, 428.0)];
    let mut slanted = [(90.0, 120.0), (300.0, 160.0), (345.0, 450.0), (10.0, 400.0)];
    let view = Projection::from_control_points(square, slanted).unwrap();
    let photo = warp(&sample("picture.jpg"), view, Interpolation::Bilinear, Border::Replicate);
    let (straight, area) = straighten(&photo, slanted).unwrap();
    let mut within = Hints::default();
    within.crop = Some(area);
    assert_eq!(read(&straight, &within).unwrap().board.concat(), PIECES);

    slanted.swap(1, 2);
    assert_eq!(straighten(&photo, slanted).err(), Some(Error::BadCorners));
}
