//! How boards reach the command. The rules for reading them are tested in `npuzzle-core`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::{EXAMPLE, User, finish, npuzzle};

#[test]
fn a_board_in_the_arguments_may_start_with_a_minus() {
    for board in ["-1 1 3 4 2 5 7 8 6", "- 1 3 4 2 5 7 8 6", "-13425786"] {
        assert_eq!(npuzzle(&format!("{board} --format count"), "").ends(0), "4\n");
    }
}

#[test]
fn files_are_read_in_order_whatever_their_encoding() {
    let user = User::new();
    let utf16 =
        "\u{feff}1\t2\t3\r\n4\t\t6\r\n7\t5\t8\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(user.home().join("sheet"), utf16.collect::<Vec<u8>>()).unwrap();
    fs::write(user.home().join("latin"), b"Mon r\xe9sultat du jeu\n2,3,4\n1,5,x\n7,6,8").unwrap();
    let run = user.run("--format count -f sheet -f latin -f missing", "");
    assert_eq!(run.complains("as a title").complains("cannot read missing").ends(2), "2\n19\n");
    user.run("sheet", "").complains("-f sheet").ends(2);
}

#[test]
fn a_bad_board_ends_the_run_and_keeps_the_earlier_answers() {
    let run = npuzzle("--format count", format!("{EXAMPLE}\n\n\n1 2 3 4 5 5 7 8 x\n{EXAMPLE}"));
    assert_eq!(run.complains("line 4: tile 5 appears twice and 6 is missing").ends(2), "19\n");
}

#[test]
fn empty_input_is_fine_but_text_with_no_board_is_not() {
    assert_eq!(npuzzle("", "").ends(0), "");
    assert_eq!(npuzzle("", "Dear solver, please help\n").complains("no board").ends(2), "");
}

#[test]
fn another_program_can_talk_to_it_line_by_line() {
    let user = User::new();
    let mut child = user.start("--format count");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, length) in [(EXAMPLE, "19"), ("1 2/0 3", "1"), ("123456789abc0def", "3")] {
        writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), length);
    }
    finish(child, b"").ends(0);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let user = User::new();
    let mut child = user.start("--format moves");
    drop(child.stdout.take());
    let run = finish(child, format!("{EXAMPLE}\n").repeat(10_000).as_bytes());
    assert_eq!((run.code, &*run.err), (0, ""));
}

/// The input never ends, so only a refusal can end the test.
#[test]
fn endless_input_past_a_limit_is_refused() {
    let wide = format!("{}\n", "7 ".repeat(101));
    for (piece, cause) in [("1", "1 MiB"), ("[", "1 MiB"), ("[\n", "bracket"), (&wide, "100")] {
        let user = User::new();
        let mut child = user.start("");
        let (mut stdin, block) = (child.stdin.take().unwrap(), piece.repeat(1000));
        while stdin.write_all(block.as_bytes()).is_ok() {}
        finish(child, b"").complains(cause).ends(2);
    }
}
