//! What the reader refuses, and what it says.

use npuzzle_core::{Partner, Reader};

use crate::support::{options, read, read_pieces};

/// Each text hands over so many boards, then gives a message that holds these words.
#[track_caller]
fn assert_refused(cases: &[(&str, usize, &str)]) {
    let fault = |&(text, boards, words): &(&str, usize, &str)| {
        let got = read(text);
        let right =
            got.found.len() == boards && got.error.iter().any(|e| e.to_string().contains(words));
        (!right).then(|| {
            format!("{text:.80?}: {:?} {:?}", got.boards(), got.error.map(|it| it.to_string()))
        })
    };
    let wrong: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn wrong_tiles() {
    assert_refused(&[
        ("4 1 3 7 2 0 8 4 5", 0, "line 1: tile 4 appears twice and 6 is missing"),
        ("4 1 3\n7 2 0\nx 6 5", 0, "line 3: the blank appears twice and 8 is missing"),
        ("1 2 3 4\n5 6 7 7\n9 10 11 12\n13 14 0 15", 0, "line 2: tile 7 appears twice and 8 is"),
        ("411\n720\n865", 0, "line 1: tile 1 appears twice"),
        ("4 1 3\n7 2 0\n18 6 5\n\n4 1 3\n7 2 0\n8 6 5", 0, "line 3: tile 18 is too large for 9"),
        ("4 1 3 7 2 0 18 6 5\n413720865", 0, "line 1: tile 18 is too large for 9 cells and 8 is"),
        ("4 1 3 7 2 0 123456789012 6 5", 0, "123456789012 is too large"),
        ("4 1 3 7 2 8 6 5", 0, "8 cells is not a square board, and no blank shows"),
        ("5 3 1\n2 6 4", 0, "there is no blank (read as `5 3 1/2 6 4`)"),
        ("--size 3x2 531234", 0, "there is no blank"),
        ("--size 3x2 531209", 0, "tile 9 is too large for 6 cells and 4 is missing"),
    ]);
}

#[test]
fn mistyped_boards_are_not_titles() {
    assert_refused(&[
        ("4 1 3 7 2 o 8 6 5\n413720865", 0, "line 1: `o` is not a tile or a blank"),
        ("4l372o865\n413720865", 0, "line 1: `l`"),
        ("NaN,1,3\n7,2,4\n8,6,5", 0, "line 1: `NaN`"),
        (
            "[\n[\n1,\n2\n],\n[\n3,\n0\n],\n[\noops,",
            0,
            "line 1: a bracket opens here and never closes",
        ),
        ("413720865 = easy\n413720865", 0, "line 1"),
        ("o,1,2,\n3,4,5,", 0, "line 1: `o`"),
        ("|o|1|2|3|4|5|6|7|8|", 0, "`o`"),
        ("o13\n724\n865", 0, "line 1: `o`"),
        ("123456789g0bdefc\n413720865", 0, "line 1: `g`"),
        ("can you solve this one for me please 4 1 3 7 2 0 8 6 5", 0, "`you`"),
        ("4 1 3\n7 2.5 0\n8 6 5", 0, "line 2: `2.5`"),
        ("4 1 3\n7 -2 0\n8 6 5", 0, "line 2: `-2`"),
        ("1 2 3\n4 5 0\no 8 6", 0, "line 3: `o`"),
        ("1 2\n3 0\n4 o", 0, "line 3: `o`"),
        ("id,board\n1,413720865\n2,lost", 1, "line 3: no board"),
        ("4 1 3 7 2 \x1b\x07 8 6 5", 0, "`\\u{1b}\\u{7}`"),
    ]);
}

#[test]
fn wrong_shapes() {
    assert_refused(&[
        ("4 1 3\n7 2\n8 6 5", 0, "line 2: this row is 2 wide but another is 3, and no blank shows"),
        ("123\n450\n78", 0, "line 3: this row is 2 wide"),
        ("1 3\n4 2 5\n7 8 6", 0, "line 1: this row is 2 wide"),
        ("1 2 3\n4 5 6\n7 8", 0, "line 3: this row is 2 wide"),
        ("1 2 3  \n5 6  \n4 7 8  ", 0, "line 2: this row is 2 wide"),
        ("4 1 3 7 2 0 8 6 5 4 1 3 7 2 0 8 6 5", 0, "one row of 18 cells"),
        ("5 3 1 2 0 4", 0, "one row of 6 cells is not a square board"),
        ("4 1 3 7 2 0 8 6 5\n9 10 11 12 13 14 15 16 17", 1, "line 2"),
        ("--size 3x2 531204\n5 3 1", 1, "line 2: there are 3 cells, but 3x2 needs 6"),
        ("--size 3x2 a: 5 3 1 2 0\nb: 4 5 3 1 2 0", 0, "line 1: there are 5 cells"),
        ("2x2: 1 2 3 0 5 4", 0, "there are 6 cells, but 2x2 needs 4"),
        ("--size 2x3 5 3 1\n2 0 4", 0, "a 3x2 board, but a size is columns x rows"),
        ("--size 2x3 3x2: 531204", 0, "the label says 3x2 but the size given is 2x3"),
        ("101x2: 1 2 3", 0, "from 2 to 100"),
        ("4\n1\n3\n7\n2\n0\n8\n6\n5", 0, "8 cells, but 4x4 needs 16"),
        ("413720865\n7", 1, "line 2: this stands alone"),
    ]);
}

#[test]
fn goals_and_text_without_a_board() {
    assert_refused(&[
        ("5 3 1\n2 0 4\ntarget_state = 123456780", 0, "the board is 3x2 but the goal is 3x3"),
        ("int goal[2][3] = {{1, 2, 3}, {4, 5, 0}};", 0, "no board follows this goal"),
        ("**Goal:**", 0, "no board follows"),
        ("413720865\nGoal: spirall", 0, "`spirall` is neither a board nor"),
        ("\nnothing to see", 0, "line 2: no board found"),
        ("id,board", 0, "no board found"),
        ("# 413720865", 0, "no board found"),
        ("[]", 0, "no board found"),
    ]);
}

#[test]
fn complete_boards_above_a_bad_line_are_handed_over() {
    assert_refused(&[
        ("5 3 1\n2 0 4\n5 ? 1", 1, "line 3"),
        ("5 3 1\n2 0 4\n1 2 3/4 5 6/7 8 8", 1, "line 3"),
        ("4 1 3\n7 2 0\n8 6 5\n4 4 3", 1, "line 4"),
        ("413729865\n41372986", 1, "line 2"),
    ]);
}

#[test]
fn sides_over_100() {
    let count = |range: std::ops::Range<u32>| range.map(|n| format!("{n} ")).collect::<String>();
    let wide = format!("{}\n{}", count(0..101), count(101..202));
    let tall: String = (0..101).map(|row| count(2 * row..2 * row + 2) + "\n").collect();
    assert_refused(&[(&wide, 0, "from 2 to 100"), (&tall, 0, "each side")]);
}

#[test]
fn endless_input_is_refused_early() {
    for (unit, words) in [
        ("1 ", "limit of 1 MiB"),
        ("[", "limit of 1 MiB"),
        ("[\n", "too many brackets"),
        ("[1,\n", "too many brackets"),
        ("1\n", "stands alone"),
    ] {
        let error = Reader::with(&Default::default())
            .unwrap()
            .push(unit.repeat(1 << 21).as_bytes(), drop)
            .unwrap_err();
        assert!(error.to_string().contains(words), "{unit:?}: {error}");
    }
}

#[test]
fn at_a_terminal_two_empty_lines_end_a_board_that_is_stuck() {
    let mut reader = Reader::with(&Default::default()).unwrap();
    let mut enter = |text: &[u8]| reader.push(text, drop).and(reader.pause(Partner::Person, drop));
    assert_eq!(enter(b"5 3 1 2 0 4\n\n"), Ok(()));
    assert_eq!(enter(b"\n").unwrap_err().line(), 1);
}

#[test]
fn a_json_error_is_the_same_byte_by_byte() {
    let text = r#"{"board":-=}"#;
    let error = read_pieces(text.as_bytes().chunks(1), &options(""), None).error.unwrap();
    assert_eq!(Some(error), read(text).error);
}
