//! Whole files, read as the command reads them: records, goals, notes, and going on after errors.

use npuzzle_core::{Found, Goal, Grid, Partner};

use crate::support::{numbers, options, read_pieces, read_with};

/// Boards as `id=start>goal`, less any usual goal, then notes as `note@line` or `advice@line`, and
/// the error as `Kind@line`. Under the flag `pipe` the input pauses after each byte.
fn summary(flags: &str, text: &str) -> String {
    let partner = flags.contains("pipe").then_some(Partner::Program);
    let options = options(&flags.replace("pipe", ""));
    let outcome = read_pieces(text.as_bytes().chunks(1), &options, partner);
    assert!(partner.is_some() || outcome == read_with(&options, text), "{text:?}");
    let short = |grid: &Grid| numbers(grid).iter().map(|n| format!("{n:x}")).collect::<String>();
    let boards = outcome.found.iter().map(|found| match found {
        Found::Board(entry) => {
            let id = entry.origin.id.as_ref().map_or(String::new(), |id| format!("{id}="));
            let (start, goal) = (entry.puzzle.start(), entry.puzzle.goal());
            let is_usual = Goal::solved_by(goal) == Some(Goal::BlankLast);
            let goal = if is_usual { String::new() } else { format!(">{}", short(goal)) };
            format!("{id}{}{goal}", short(start))
        }
        Found::Error(error, _) => format!("error@{}", error.line()),
        _ => unreachable!(),
    });
    // Half of the examples have two boards, so that note has a test of its own.
    let notes = outcome.notes.iter().filter(|note| !note.message.contains("second board"));
    let notes =
        notes.map(|it| format!("{}@{}", it.advice.as_ref().map_or("note", |it| it.name), it.line));
    let error = outcome.error.iter().map(|error| format!("{:?}@{}", error.kind(), error.line()));
    boards.chain(notes).chain(error).collect::<Vec<_>>().join(" ")
}

/// In the texts and summaries, `$a` and `$b` are boards and `$g` is a goal.
#[track_caller]
fn assert_read(flags: &str, cases: &[(&str, &str)]) {
    let fill = |text: &str| {
        text.replace("$a", "413720865").replace("$b", "123406758").replace("$g", "123804765")
    };
    let fault = |&(text, wanted): &(&str, &str)| {
        let got = summary(flags, &fill(text));
        (got != fill(wanted)).then(|| format!("{text:?}: {got}"))
    };
    let wrong: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn json_records() {
    assert_read(
        "",
        &[
            ("\u{feff}{\"Board\":$a,\"ID\":\"#1\"}{\"tiles\":8,\"state\":\"$b\"}", "#1=$a $b"),
            (
                "[\n {\"board\": \"$a\", \"goal\": \"spiral\"},\n {\"board\": \"$b\", \"goal\": null}\n]\n",
                "$a>$g $b",
            ),
            (
                r#"{"board": [[5,3,1],[2,0,4]], "goal_state": [0,1,2,3,4,5], "target": 7}"#,
                "531204>012345",
            ),
            ("{\"board\": [\n\"1\",\n\"\",\n\"3\",\n\"2\"\n]}", "1032"),
            (r#"[{"0":1,"1":0,"2":3,"3":2}]"#, "1032"),
            (r#"{"grid": [[1, 0], [3, 2]]}"#, "1032"),
            ("{\"board\":\"$a\"}\n# a remark\n$b", "$a Record@2"),
            ("{\"board\":\"$a\"}\n{\"name\":\"b\"}", "$a Record@2"),
            ("{\"board\":\"$a\"}\nthis is no record", "$a Record@2"),
            ("[{\"board\":\"$a\"},\n", "$a Record@2"),
            (r#"{"board":"413720866","id":"a"}"#, "Tiles@1"),
        ],
    );
}

#[test]
fn tables() {
    assert_read(
        "",
        &[
            (
                "My boards\n\nGoal;Start state;ID\n$g;$a;\"a;\"\"\"\n;;\n;$b;b\n",
                "a;\"=$a>$g b=$b note@1",
            ),
            (
                "board, note\n\"4,1,3,7,2,0,8,6,5\", easy\nboard, note\n$b, x\nThe end",
                "$a $b note@5",
            ),
            ("id,board,goal,\n1,$a,blank-first,", "1=$a>012345678"),
            ("id,board_size,tiles,target\n1,3,$a,20", "1=$a"),
            (",0,1,2\r\n0,4,1,3\r\n1,7,2,0\r\n2,8,6,5\r\n", "$a"),
            (",0,1,2,3,4,5,6,7,8\n0,4,1,3,7,2,0,8,6,5", "0=$a"),
            (",0,1,2\n,4,5,3\n,7,8,6", "012453786"),
            ("Start,,,\n1,2,3,0\n5,6,7,4", "12305674"),
            ("id,board\na,$a\nb\nc,$b", "a=$a NoBoard@3"),
            ("id,board,note\na,$a,\"oops\nb,$b,fine", "Record@2"),
            ("id,board,note\na,$a,x,b", "a=$a note@2"),
            ("id,board\na,$a\n#b,$b\n# c,$a\n#end,", "a=$a #b=$b note@4"),
            ("id,board\n\"#1\",$a\n\"#2\",\"$b\"", "#1=$a #2=$b"),
        ],
    );
}

#[test]
fn a_records_moves_come_with_it() {
    for (text, moves) in [
        ("moves,board\n\"d, r\",123406758", Some("d, r")),
        (r#"{"board": "1032", "moves": ["Up", "Left"]}"#, Some("Up\nLeft")),
        (
            "{\"board\": \"1032\", \"moves\": [[[1,0],\n[3,2]], \"12\\n30\"]}",
            Some("[[1,0],[3,2]]\n12/30"),
        ),
        (r#"{"board": "1032", "moves": null}"#, None),
    ] {
        let origin = read_with(&options(""), text).entries().next().expect(text).origin.clone();
        assert_eq!(origin.record.unwrap().moves.as_deref(), moves);
    }
}

#[test]
fn goals_in_free_text() {
    assert_read(
        "",
        &[
            ("$a\nGoal state\n1 2 3\n8 0 4\n7 6 5\n$b\ntarget = $g", "$a>$g $b>$g"),
            ("goal: $g\n$a\n$b\nGoal: blank-last\n$a", "$a>$g $b>$g $a"),
            ("start = [[4,1,3],[7,2,0],[8,6,5]], goal = [[1,2,3],[8,0,4],[7,6,5]]", "start=$a>$g"),
            ("$a\n$b\ngoal: $g", "$a Goal@3"),
            ("$a\nstart: $b\ngoal: $g", "$a start=$b>$g"),
            ("goal: $g", "Goal@1"),
            ("$a\nGoal:", "Goal@2"),
            ("$a\ngoal: 1230", "Goal@1"),
            ("Goal: sort the tiles\n$a\n$b", "Goal@1"),
        ],
    );
    assert_read(
        "pipe",
        &[
            ("Start\n413\n720\n865\n\nGoal\n123\n804\n765", "$a>$g"),
            ("start: $a\ngoal: $g", "start=$a>$g"),
            ("$a\ngoal: $g", "$a LateGoal@2"),
        ],
    );
    assert_read("pipe goal=spiral", &[("$a\ngoal: $b", "$a>$g note@2"), ("goal: $g\n$a", "$a>$g")]);
    assert_read(
        "pairs pipe",
        &[
            ("$a $g\n$b\n$g", "$a>$g $b>$g"),
            ("p: 5 3 1/2 0 4 -> 0 1 2/3 4 5", "p=531204>012345"),
            ("[[[1,0],[3,2]], [[0,1],[2,3]]]", "1032>0123"),
            ("4,1,3,7,2,0,8,6,5,1,2,3,8,0,4,7,6,5", "$a>$g"),
            ("$a\n$g\n$b", "$a>$g Goal@3"),
        ],
    );
}

#[test]
fn brackets_headers_ids_and_holes() {
    assert_read(
        "",
        &[
            ("[1 2 3 4; 5 6\n7 8; 9 10 11 0;\n13 14 15 12]", "123456789ab0defc"),
            ("[[1 2\n 3]\n [4 0\n 5]][[1 0] [3 2]]", "123405 1032"),
            ("[\"$a\", \"$b\"]", "$a $b"),
            ("2\n3 2\n5 3 1\n2 0 4\n2 2\n1 0\n3 2", "531204 1032"),
            ("8 -1\n$a", "$a"),
            ("7\n$a", "$a note@1"),
            ("$a\n41372\n$b", "$a Shape@2"),
            ("1 4 1 3 7 2 0 8 6 5\n9 $b", "1=$a 9=$b note@1"),
            ("79 4 1 3 7 2 0 8 6 5\n80 1 2 3 4 0 6 7 5 8", "79=$a 80=$b note@1"),
            ("1 $a\n2 1 3 4 0 6 7 5 8", "1=$a note@1 Shape@2"),
            ("  1 3\n4 2 5\n7 8 6", "013425786"),
            ("4 1 3\n7 2  \n8 6 5", "$a"),
            ("2 3\n1 4 5\n0 2 3", "145023"),
            ("Case #1: $a # and $b", "Case #1=$a note@1"),
            ("310452678\n310452678", "310452678 310452678 goal@1"),
        ],
    );
    assert_read("3x3", &[("1 2 3\n4   6\n7 5 8\n1 2 3\n4 5 6\n7 8\n0", "$b 123456780")]);
}

#[test]
fn going_on_after_a_bad_board() {
    assert_read(
        "keep",
        &[
            (
                "$a\n4137o0865\n4 1 3 7 2 0 8 6\n4 1 3 7 2 0 8 5\n1 1/2 3\n$b",
                "$a error@2 error@3 error@4 error@5 $b",
            ),
            (
                "{\"board\":\"$a\"}\n{\"board\":[1,\n{\"board\":7}\n{\"board\":\"$b\"}",
                "$a error@2 error@3 $b",
            ),
            ("id,board,goal\na,lost,\nb,$b,oops\nc,$a,", "error@2 error@3 c=$a"),
            ("$a\n1 2 3\n4 4 6\n7 8 0\n$b", "$a Tiles@3"),
        ],
    );
    assert_read("keep 3x3", &[("41372086\n$b", "error@1 $b")]);
    assert_read("keep pairs", &[("413720866\n$g\n$b\n$g", "error@1 $b>$g")]);
}

#[test]
fn names_are_whole_words_and_the_best_fit_wins() {
    assert_read(
        "",
        &[
            ("solved_state,scrambled_state\n$g,$a", "$a>$g"),
            (r#"{"initialState": "$a", "Goal node": "$g"}"#, "$a>$g"),
            (r#"{"start": "$a", "end": "spiral", "solved": true, "puzzle": "p1"}"#, "$a>$g"),
            (r#"{"next_state": "$b", "state": "$a"}"#, "$a note@1"),
            ("board,end,goal\n$a,$b,$g\n$a,$b,$g", "$a>$g $a>$g note@2"),
            ("id,my_board,board_size\n1,$a,3", "1=$a"),
            ("start,state\n$a,$b", "Record@2"),
            ("start,end\n$a,12380476", "Goal@2"),
            ("start,end\n$a,spirall", "Goal@2"),
            ("board,start,end\n$a,10:30:00,2024-05-06 11:00:00", "$a"),
            ("start,end_time,goal_nodes,target\n$a,1718293456,54093,20", "$a"),
            ("goalie: $a\nendgame: $b", "goalie=$a endgame=$b"),
            ("Our start is\n$a\nOur goal is\n$g", "$a>$g"),
            ("Goal node\n$g\n$a", "$a>$g note@1"),
            ("From start to goal\n$a", "$a note@1"),
            ("START\n$a\nEND\nSTART\n$b\nEND", "$a $b note@3 note@6"),
            ("{'start': '$a', 'goal': 'spiral', 'moves': 'dr'}", "start=$a>$g note@1"),
            ("goal $g\nstart,$a", "start=$a>$g"),
        ],
    );
}

#[test]
fn the_format_is_chosen_once() {
    assert_read(
        "",
        &[
            ("My boards\n```\n{\"board\": \"$a\"}\n```", "$a note@1"),
            ("Goal: spiral\nid,board\na,$a", "a=$a>$g"),
            ("{\"board\": [1, NaN, 2, 3]}", "Record@1"),
            ("$a\nid,board\n7,$b", "$a 7=$b note@2 note@3"),
            ("\"Notes, if any\";Score (max=10);board\nnone;7;$a", "$a"),
            ("Puzzle 1, easy\n$a", "$a note@1"),
            ("board\n$a.0", "$a"),
        ],
    );
}

#[test]
fn no_number_vanishes() {
    assert_read(
        "",
        &[
            ("3\n4\n1\n3\n7\n2\nx\n8\n6\n5\n2 2\n1\n0\n3\n2", "$a 1032"),
            ("3\n5 3 1\n2 0 4", "531204 note@1"),
            ("Heavy: 2,3\n5,3,1\n2,_,4", "531204 note@1"),
            ("$a\nOutput: 9", "$a note@2"),
            ("Target length: 9\n$a", "$a note@1"),
            ("2\n$a\n$b\n$a\n$b", "$a $b $a $b pairs@1"),
            ("1 5 3 1/2 0 4\n2 [[1, 0], [3, 2]]", "1=531204 2=1032 note@1"),
            ("1234#6758", "Word@1"),
        ],
    );
    assert_read("pairs", &[("2\n$a\n$g\n$b\n$g", "$a>$g $b>$g")]);
}
