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
    for turns in [
        [(EXAMPLE, "19"), ("1 2/0 3", "1"), ("start: 283164705\ngoal: 123804765", "5")],
        [(r#"{"board": [1, 2, 0, 3]}"#, "1"); 3],
        [("id,board\na,123406758", "2"), ("b,123456708", "1"), ("c,123456780", "0")],
    ] {
        let user = User::new();
        let mut child = user.start("--format count");
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (board, length) in turns {
            child.stdin.as_mut().unwrap().write_all(format!("{board}\n").as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), length);
        }
        finish(child, b"").ends(0);
    }
}

#[test]
fn a_goal_is_an_error_once_its_board_has_been_answered() {
    let user = User::new();
    let mut child = user.start("--format count");
    writeln!(child.stdin.as_mut().unwrap(), "283164705").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "-1");
    finish(child, b"goal: 123804765\n").complains("too late").complains("--pairs").ends(2);
}

#[test]
fn a_goal_comes_from_the_flags_or_else_the_input() {
    let (user, pair) = (User::new(), "start: 283164705\ngoal: 123804765\n");
    fs::write(user.home().join("pair"), pair).unwrap();
    fs::write(user.home().join("goal"), "Goal state\n3\n2 8 3\n1 0 4\n7 6 5\n").unwrap();
    assert_eq!(user.run("--format count -f pair", "").ends(0), "5\n");
    assert_eq!(user.run("--format count --pairs", pair).ends(0), "5\n");
    assert_eq!(user.run("--format count", pair).ends(0), "5\n");
    let overridden = user.run("--format count -f pair --goal-file goal", "");
    assert_eq!(overridden.complains("overrides").ends(0), "1\n");
    #[cfg(unix)]
    assert_eq!(user.shell("npuzzle --format count < pair").ends(0), "5\n");
}

/// Each flag that a message gives is pasted into a shell, and the input must then read.
#[cfg(unix)]
#[test]
fn every_flag_that_a_message_gives_works() {
    for (flags, input, advice) in [
        ("", "5 3 1 2 0 4", "--size 3x2 or --size 2x3"),
        ("--size 2x3", "5 3 1\n2 0 4", "--size 3x2"),
        ("", "1\n2\n3\n4\n0\n6\n7\n5\n8", "--size 3x3"),
        ("", "283164705 123804765", "--pairs or --size 3x3"),
        ("", "283164705\n123804765", "--pairs"),
        ("", "2\n283164705\n123804765\n123406758\n123456780", "--pairs"),
        ("", "310452678", "--goal blank-first"),
        ("", "2 _ 6/1 5 9/4 7 8", "--goal picture"),
        ("", "D A B\n_ H C\nE G F", "--goal sorted"),
        ("", "id,board\na,125 3b8 647", "--blank b"),
        ("", "1 2 3\n4 5 6\n# 7 8", "--blank '#'"),
        ("--keep-going", "1 2 3/4 $ 5", "--blank '$'"),
        ("", "[0, 5, 1, 6, 2, -1, 4, 3, 7]", "--blank -1 --goal sorted"),
    ] {
        let user = User::new();
        fs::write(user.home().join("in"), input).unwrap();
        user.shell(&format!("npuzzle read {flags} < in")).complains(&format!("give {advice}\n"));
        for way in advice.split(" or ") {
            let flags = if flags.starts_with("--size") { "" } else { flags };
            assert!(!user.shell(&format!("npuzzle read {flags} {way} < in")).ends(0).is_empty());
        }
    }
}

#[test]
fn where_no_flag_would_help_the_rows_are_shown_as_read() {
    for input in ["1 2 3\n5 6\n4 7 8", "2 8 3   1 2 3\n1 6 4   8 0 4\n7 0 5   7 6 5"] {
        let run = npuzzle("", input);
        assert!(!run.complains("read as `").err.contains("--"), "{run:?}");
    }
}

#[test]
fn a_misplaced_flag_or_unit_is_refused() {
    for (flags, advice) in [
        ("BFS 123406758", "--solver bfs"),
        ("A* 123406758", "--solver astar"),
        ("manhattan 123406758", "--heuristic manhattan"),
        ("spiral 283164705", "--goal spiral"),
        ("--time-limit 1M 123406758", "months"),
        ("--improve 1M 123406758", "months"),
        ("--memory-limit 512 123406758", "512MiB"),
    ] {
        assert_eq!(npuzzle(flags, "").complains(advice).ends(2), "");
    }
    assert_eq!(npuzzle("--time-limit 1m --memory-limit 900000000", "123406758").err, "");
    npuzzle("None 1 3 2", "").ends(0);
    npuzzle("auto bus/tram _ --goal sorted", "").ends(0);
}

#[test]
fn notes_are_the_same_in_every_format() {
    let input = "A title\n283164705\n123804765\n";
    let notes = npuzzle("read", input).complains("--pairs").err.clone();
    for flags in ["", "--format count", "--format json", "check", "hint --format json"] {
        assert_eq!(npuzzle(flags, input).err, notes, "{flags}");
    }
}

#[test]
fn moves_that_end_on_another_goal_name_it() {
    let run = npuzzle("verify --moves ull", "125340678");
    assert!(run.ends(1).contains("end on the blank-first goal"), "{run:?}");
}

#[test]
fn keep_going_gives_a_bad_board_its_line_of_output() {
    let table = "id,board\na,123456708\nb,113456708\nc,123406758\n";
    let run = npuzzle("--keep-going --format count", table);
    assert_eq!(run.complains("line 3").ends(2), "1\nerror\n2\n");
    let run = npuzzle("check --keep-going --format json", table);
    let error = r#"{"id":"b","status":"error","line":3,"message":"tile 1 appears twice and 2 is missing (read as `1 1 3 4 5 6 7 0 8`); if it is written as you meant, give --goal sorted"}"#;
    assert_eq!(run.ends(2).lines().nth(1), Some(error));
}

#[test]
fn our_own_output_reads_back() {
    for size in ["2x2", "3x3", "4x2", "2x5"] {
        let deal = format!("scramble --size {size} --goal spiral --count 10 --seed 1");
        let boards = npuzzle(&deal, "").out;
        let answers = npuzzle("--goal spiral --format json", &boards).out;
        let first = boards.lines().next().unwrap();
        for (output, count) in [
            (npuzzle(&format!("{deal} --format json"), "").out, 10),
            (npuzzle("--goal spiral --format json --stats --all", &boards).out, 10),
            (npuzzle("read --goal spiral", &boards).out, 10),
            (npuzzle("read --goal spiral --format json", &boards).out, 10),
            (npuzzle("hint --goal spiral --format json", &boards).out, 10),
            (npuzzle("check --goal spiral --format json", &boards).out, 10),
            (npuzzle("verify --moves u --goal spiral --format json", first).out, 1),
        ] {
            let wanted: String = answers.split_inclusive('\n').take(count).collect();
            assert_eq!(npuzzle("--format json", output).ends(0), wanted);
        }
    }
}

#[test]
fn what_read_prints_reads_back_with_its_goals_and_labels() {
    let records = r##"{"id": "Case 1", "board": "B A/_ x", "goal": "A ?/? ?"}
        {"id": "goal", "board": [["a b", "0"], [null, "c:d#"]], "goal": "sorted"}
        {"id": "#3", "board": "283164705"}"##;
    let json = npuzzle("read --format json", records).out;
    assert_eq!(npuzzle("read --format json", &json).ends(0), json);
    // An id that would not be read back as one is printed as a comment.
    let without_odd_ids = json.replace(r#""id":"goal","#, "").replace(r##""id":"#3","##, "");
    assert_eq!(
        npuzzle("read --format json", npuzzle("read", records).out).ends(0),
        without_odd_ids
    );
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
