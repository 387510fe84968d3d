//! What holds for every board and every style.

use npuzzle_core::{Grid, Puzzle};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::{Outcome, grids, numbers, options, read_pieces, seeded};

fn read_in_pieces(bytes: &[u8], size: Option<npuzzle_core::Size>, piece: usize) -> Outcome {
    let mut options = options("");
    options.size = size;
    read_pieces(bytes.chunks(piece), &options, None)
}

/// What goes before the board, between cells, between rows, and after the board.
type Layout = [&'static str; 4];

const LAYOUTS: &[Layout] = &[
    ["", " ", "\n", ""],
    ["", " ", "/", ""],
    ["", "  ", " # note\r\n", ""],
    ["A title\n", " ", "\r", ""],
    ["7\n", " ", "\n", ""],
    ["name: ", " ", " / ", ""],
    ["[[", ", ", "], [", "]]"],
    ["b = np.array([[", ", ", "],\n  [", "]])"],
    ["{\n  {'", "', '", "'},\n  {'", "'}\n};"],
    ["[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]"],
    ["[", " ", "; ", "]"],
];

/// Layouts in which the blank may be an empty cell.
const TABLES: &[Layout] = &[
    ["", ",", "\n", ""],
    ["", "\t", "\r\n", ""],
    [";", ";", ";;\n;", ";;"],
    ["| ", " | ", " |\n|---|---|\n| ", " |"],
    ["┌──┐\n│", "│", "│\n│", "│\n└──┘"],
];

const BLANKS: &[&str] = &["0", "x", "X", "_", ".", "-", "*", "-1", "None", "null"];

fn cells(grid: &Grid, blank: &str) -> Vec<Vec<String>> {
    let word = |number: u16| if number == 0 { blank.to_owned() } else { number.to_string() };
    grid.rows().map(|row| row.iter().map(|tile| word(tile.number())).collect()).collect()
}

fn write(cells: &[Vec<String>], [before, between, row_end, after]: Layout) -> String {
    let rows: Vec<String> = cells.iter().map(|row| row.join(between)).collect();
    format!("{before}{}{after}", rows.join(row_end))
}

/// Every layout and blank that suits the board.
fn styles(grid: &Grid) -> Vec<(Layout, &'static str)> {
    let size = grid.size();
    let square = size.width() == size.height();
    let with = |layouts: &[Layout], blanks: &[&'static str]| -> Vec<_> {
        layouts.iter().flat_map(|&layout| blanks.iter().map(move |&b| (layout, b))).collect()
    };
    let mut styles = [with(LAYOUTS, BLANKS), with(TABLES, BLANKS), with(TABLES, &[""; 8])].concat();
    if square {
        styles.extend(with(&[["", " ", " ", ""], ["(", ", ", ", ", ")"]], BLANKS));
    }
    if size.area() <= 10 && size.width() > 2 {
        styles.extend(with(&[["", "", "/", ""], ["", "", "\n", ""]], &["0", "x", "_", "*"]));
    }
    styles
}

/// The one exception: a first row that is a board by itself is answered as one.
fn has_wide_first_row(grid: &Grid) -> bool {
    let width = grid.size().width();
    width == 9 && numbers(grid)[..width].iter().all(|&number| number < 9)
}

fn written() -> impl Strategy<Value = (Grid, String)> {
    let boards = prop_oneof![grids(2..=4, 2..=4), grids(2..=12, 2..=12)];
    let boards = boards.prop_filter("wide first row", |grid| !has_wide_first_row(grid));
    (boards, any::<Index>()).prop_map(|(grid, style)| {
        let (layout, blank) = *style.get(&styles(&grid));
        let text = write(&cells(&grid, blank), layout);
        (grid, text)
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Numbers take a short cut, and the same numbers as strings do not.
    #[test]
    fn a_list_of_numbers_reads_as_its_strings_do(
        grid in grids(2..=6, 2..=6),
        (width, slip) in (1..37usize, proptest::option::of((any::<Index>(), 0..40u16))),
        flags in select(&["", "3x2", "4x4", "blank=3"][..]),
    ) {
        let mut numbers = numbers(&grid);
        slip.into_iter().for_each(|(place, number)| *place.get_mut(&mut numbers) = number);
        let strings = Vec::from_iter(numbers.iter().map(u16::to_string));
        let read = |rows: Value| Puzzle::from_value(&rows, &options(flags)).ok().map(|it| it.0);
        for width in [width, grid.size().width(), numbers.len()] {
            let puzzle = read(json!(Vec::from_iter(numbers.chunks(width))));
            prop_assert_eq!(&puzzle, &read(json!(Vec::from_iter(strings.chunks(width)))));
            if slip.is_none() && flags.is_empty() && width == grid.size().width() {
                prop_assert_eq!(puzzle.as_ref().map(Puzzle::start), Some(&grid));
            }
        }
    }

    #[test]
    fn a_batch_in_any_styles_reads_back(
        batch in prop::collection::vec(written(), 1..4),
        piece in 1..200usize,
    ) {
        let text: String = batch.iter().map(|(_, text)| format!("{text}\n\n")).collect();
        let outcome = read_in_pieces(text.trim_end_matches('\n').as_bytes(), None, piece);
        let boards: Vec<String> = batch.iter().map(|(grid, _)| grid.to_string()).collect();
        prop_assert_eq!((outcome.boards(), outcome.error), (boards, None), "{}", text);
    }

    #[test]
    fn a_stream_reads_back_however_its_lines_fall(
        grid in grids(2..=6, 2..=6),
        gaps in prop::collection::vec(select(&[" ", "  ", "\n", "\r\n", "\n\n"][..]), 72),
    ) {
        let cells = cells(&grid, "x").concat();
        let spaced = cells.iter().chain(&cells).zip(gaps).map(|(cell, gap)| cell.clone() + gap);
        let outcome = read_in_pieces(spaced.collect::<String>().as_bytes(), Some(grid.size()), 7);
        // Lines that happen to be the transposed board's rows are refused on purpose.
        prop_assume!(!outcome.error.iter().any(|error| error.message().contains("columns x rows")));
        prop_assert_eq!((outcome.boards(), outcome.error), (vec![grid.to_string(); 2], None));
    }

    #[test]
    fn one_slip_gives_an_error_and_no_board(
        grid in grids(3..=8, 3..=8),
        (style, place) in any::<(Index, Index)>(),
        slip in prop_oneof![
            Just(None),
            (0..70u16).prop_map(|number| Some(number.to_string())),
            "[a-wA-W?!&]|oops|x|[1-9][o.][1-9]".prop_map(Some),
        ],
    ) {
        let (width, area) = (grid.size().width(), grid.size().area());
        let mut styles = styles(&grid);
        styles.retain(|(_, blank)| !blank.is_empty());
        let (layout, blank) = *style.get(&styles);
        let (mut cells, place) = (cells(&grid, blank), place.index(area));
        let (row, column) = (&mut cells[place / width], place % width);
        match slip {
            None => {
                // An empty cell to the right of the row can move up and stand for the blank.
                prop_assume!(place != grid.blank().index() || !layout[3].starts_with(';'));
                row.remove(column);
            }
            Some(word) => {
                let is_blank = ["0", "x", &area.to_string()].contains(&word.as_str());
                prop_assume!(word != row[column] && !(is_blank && place == grid.blank().index()));
                row[column] = word;
            }
        }
        let text = write(&cells, layout);
        let outcome = read_in_pieces(text.as_bytes(), None, 64);
        prop_assert!(outcome.found.is_empty() && outcome.error.is_some(), "{}\n{:?}", text, outcome);
    }

    #[test]
    fn the_short_cut_agrees_with_the_general_rules(
        grid in grids(3..=4, 3..=4),
        (place, word) in (any::<Index>(), r"[0-9x ,/\[\]]{0,3}"),
        (sized, earlier) in (any::<bool>(), select(&[1, 1, 1, 110][..])),
        layout in select(&[
            ["", " ", " ", ""], ["", "", "", ""], ["[", ",", ",", "]"], ["", " ", "/", ""],
            ["[[", ", ", "], [", "]]"],
        ][..]),
    ) {
        let mut cells = cells(&grid, "x").concat();
        place.get_mut(&mut cells).insert_str(0, &word);
        let rows: Vec<_> = cells.chunks(grid.size().width()).map(<[_]>::to_vec).collect();
        // The first board of an input never takes the short cut, and later ones take more of it.
        let line = format!("{}{}", format!("{grid}\n").repeat(earlier), write(&rows, layout));
        let size = sized.then_some(grid.size());
        let boards = |text: &str| read_in_pieces(text.as_bytes(), size, 4096).found;
        prop_assert_eq!(boards(&format!("{line}\n")), boards(&format!("{line}\n").replace('\n', " #\n")), "{}", line);
    }

    #[test]
    fn any_bytes_give_one_safe_outcome_however_they_are_cut(
        bytes in prop_oneof![
            any::<Vec<u8>>(),
            r#"([0-9]|[0-3] |[ ,;|/:=#"x_.o\t\r\n\[\]\x1b│，é-]|\n|id,a\n|2x2:|1 2 3 0|None){0,40}"#
                .prop_map(String::into_bytes),
        ],
        size in prop::option::of(select(&["2x2", "3x2", "4x4"][..])),
        piece in 1..8usize,
    ) {
        let size = size.map(crate::support::size);
        let whole = read_in_pieces(&bytes, size, usize::MAX);
        prop_assert_eq!(&read_in_pieces(&bytes, size, piece), &whole);
        let mut messages = whole.notes.iter().map(|note| &*note.message).chain(whole.error.iter().map(|it| it.message()));
        prop_assert!(messages.all(|message| !message.contains(char::is_control)));
    }
}
