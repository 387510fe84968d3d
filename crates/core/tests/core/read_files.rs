//! Whole files, read as the command reads them: records, goals, notes, and going on after errors.

use npuzzle_core::{Found, Goal, Grid, NoteKind, ReadErrorKind, Reader};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::{grids, numbers, seeded, size};

/// What the text gives. `flags` may hold `pipe`, `pairs`, `keep`, `spiral` and `3x3`.
fn found(flags: &str, text: &str, piece: usize) -> Vec<Result<Found, (ReadErrorKind, usize)>> {
    let mut reader = Reader::new(flags.contains("3x3").then(|| size("3x3")))
        .goals(true)
        .notes(true)
        .look_ahead(!flags.contains("pipe"))
        .pairs(flags.contains("pairs"))
        .keep_going(flags.contains("keep"));
    if flags.contains("spiral") {
        reader = reader.goal(Goal::Spiral);
    }
    let mut all = Vec::new();
    let mut keep = |found| all.push(Ok(found));
    let pushed = text.as_bytes().chunks(piece).try_for_each(|piece| reader.push(piece, &mut keep));
    let result = pushed.and_then(|()| reader.finish(&mut keep));
    all.extend(result.err().map(|error| Err((error.kind(), error.line()))));
    all
}

/// Boards as `id=start>goal`, less any usual goal, then the rest as `Kind@line`.
fn summary(flags: &str, text: &str) -> String {
    let all = found(flags, text, usize::MAX);
    assert_eq!(found(flags, text, 1), all, "{text:?}");
    let short = |grid: &Grid| numbers(grid).iter().map(|n| format!("{n:x}")).collect::<String>();
    let (mut boards, mut remarks) = (Vec::new(), Vec::new());
    for found in all {
        match found {
            Ok(Found::Board(entry)) => {
                let id = entry.id.map_or(String::new(), |id| id + "=");
                let is_usual = Goal::solved_by(&entry.goal) == Some(Goal::BlankLast);
                let goal =
                    if is_usual { String::new() } else { format!(">{}", short(&entry.goal)) };
                boards.push(format!("{id}{}{goal}", short(&entry.grid)));
            }
            Ok(Found::Error { error, .. }) => boards.push(format!("error@{}", error.line())),
            Ok(Found::Note(note)) if note.kind == NoteKind::TwoBoards => {}
            Ok(Found::Note(note)) => remarks.push(format!("{:?}@{}", note.kind, note.line)),
            Ok(_) => {}
            Err((kind, line)) => remarks.push(format!("{kind:?}@{line}")),
        }
    }
    [boards, remarks].concat().join(" ")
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
            (r#"{"grid": [[1, 0], [3, 2]]}"#, "grid=1032"),
            ("{\"board\":\"$a\"}\n# a remark\n$b", "$a $b"),
            ("{\"board\":\"$a\"}\n{\"name\":\"b\"}", "$a Record@2"),
            ("{\"board\":\"$a\"}\nthis is no record", "$a Record@2"),
            ("[{\"board\":\"$a\"},\n", "$a Record@1"),
            (r#"{"board":"413720866","id":"a"}"#, "Tiles@1"),
        ],
    );
}

#[test]
fn tables() {
    assert_read(
        "",
        &[
            ("My boards\n\nGoal;Start state;ID\n$g;$a;\"a;\"\"\"\n;;\n;$b;b\n", "a;\"=$a>$g b=$b"),
            ("board, note\n\"4,1,3,7,2,0,8,6,5\", easy\nboard, note\n$b, x\nThe end", "$a $b"),
            ("id,board,goal,\n1,$a,blank-first,", "1=$a>012345678"),
            ("id,board_size,tiles,target\n1,3,$a,20", "1=$a"),
            (",0,1,2\r\n0,4,1,3\r\n1,7,2,0\r\n2,8,6,5\r\n", "$a"),
            (",0,1,2,3,4,5,6,7,8\n0,4,1,3,7,2,0,8,6,5", "0=$a"),
            (",0,1,2\n,4,5,3\n,7,8,6", "012453786"),
            ("Start,,,\n1,2,3,0\n5,6,7,4", "12305674"),
            ("id,board\na,$a\nb\nc,$b", "a=$a NoBoard@3"),
            ("id,board,note\na,$a,\"oops\nb,$b,fine", "Record@2"),
            ("id,board,note\na,$a,x,b,$b", "a=$a Skipped@2"),
            ("id,board\na,$a\n#b,$b", "a=$a Skipped@3"),
            ("id,board\n\"#1\",$a\n\"# one, two\",\n\"#2\",\"$b\"", "#1=$a #2=$b"),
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
        let Ok(Found::Board(entry)) = &found("", text, 3)[0] else { panic!("{text}") };
        assert_eq!(entry.moves.as_deref(), moves);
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
            ("$a\n$b\ngoal: $g", "$a $b Goal@3"),
            ("goal: $g", "Goal@1"),
            ("$a\nGoal:", "$a Goal@2"),
            ("$a\ngoal: 1230", "Goal@1"),
            ("Goal: sort the tiles\n$a\n$b", "Goal@1"),
        ],
    );
    assert_read(
        "pipe",
        &[
            ("Start\n413\n720\n865\n\nGoal\n123\n804\n765", "$a>$g"),
            ("start: $a\ngoal: $g", "start=$a LateGoal@2"),
        ],
    );
    assert_read(
        "pipe spiral",
        &[("$a\ngoal: $b", "$a>$g Overridden@2"), ("goal: $g\n$a", "$a>$g")],
    );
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
            ("7\n$a", "$a Skipped@1"),
            ("$a\n41372\n$b", "$a NeedsSize@2"),
            ("1 4 1 3 7 2 0 8 6 5\n9 $b", "1=$a 9=$b Guessed@1"),
            ("79 4 1 3 7 2 0 8 6 5\n80 1 2 3 4 0 6 7 5 8", "79=$a 80=$b Guessed@1"),
            ("1 $a\n2 1 3 4 0 6 7 5 8", "1=$a Guessed@1 NeedsSize@2"),
            ("  1 3\n4 2 5\n7 8 6", "013425786"),
            ("4 1 3\n7 2\n8 6 5", "$a Guessed@2"),
            ("2 3\n1 4 5\n0 2 3", "145023"),
            ("Case #1: $a # and $b", "Case #1=$a Skipped@1"),
            ("310452678\n310452678", "310452678 310452678 NearGoal(BlankFirst)@1"),
        ],
    );
    assert_read("3x3", &[("1 2 3\n4   6\n7 5 8\n1 2 3\n4 5 6\n7 8\n0", "$b 123456780")]);
}

#[test]
fn other_languages_are_named() {
    assert_read(
        "",
        &[
            ("(define (problem p1)\n (:objects t1 t2 t3)\n (:init (at t1 1 2)))", "Unsupported@1"),
            ("\\begin{bmatrix}\n4 & 1 & 3 \\\\\n7 & 2 & 0\n\\end{bmatrix}", "Unsupported@1"),
            ("def shuffle(n):\n    return list(range(n * n))", "Unsupported@1"),
            ("import numpy as np\nb = np.array([[1, 0], [3, 2]])", "b=1032"),
        ],
    );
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

fn entries(text: &str) -> Vec<(Option<String>, Grid, Grid)> {
    let entry = |found| match found {
        Ok(Found::Board(entry)) => Some((entry.id, entry.grid, entry.goal)),
        Ok(_) => None,
        Err(error) => panic!("{error:?} in {text}"),
    };
    found("", text, 50).into_iter().filter_map(entry).collect()
}

/// Records of an id, a board and a goal.
fn records() -> impl Strategy<Value = Vec<(String, Grid, Grid)>> {
    let id = r#"[!"$-~é]([ -~\t\n│]{0,8}[!-~])?|goal|id|board|[0-9]{1,9}"#;
    let with_goal = |grid: Grid| (Just(grid.clone()), crate::support::grids_of(grid.size()));
    let record = (id, grids(2..=5, 2..=5).prop_flat_map(with_goal));
    prop::collection::vec(record.prop_map(|(id, (board, goal))| (id, board, goal)), 1..4)
}

fn rows(grid: &Grid) -> Value {
    json!(numbers(grid).chunks(grid.size().width()).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_serde_json_and_csv_write_reads_back(
        records in records(),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        delimiter in select(&b",;\t"[..]),
    ) {
        let names = ["id", "Board", "goal", "remark"];
        let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        table.write_record(order.map(|at| names[at])).unwrap();
        let mut objects = Vec::new();
        for (id, board, goal) in &records {
            let fields = [id.clone(), rows(board).to_string(), goal.to_string(), id.clone()];
            table.write_record(order.map(|at| &fields[at])).unwrap();
            let values = [json!(id), rows(board), json!(goal.to_string()), json!({"board": id})];
            let pairs = order.map(|at| format!("{:?}: {:#}", names[at], values[at]));
            objects.push(format!("{{{}}}", pairs.join(",")));
        }
        let array = format!("[{}]", objects.join(",\n"));
        let minified = serde_json::from_str::<Value>(&array).unwrap().to_string();
        let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
        let wanted: Vec<_> = records.into_iter().map(|(id, board, goal)| (Some(id), board, goal)).collect();
        for text in [table, objects.join("\n"), array, minified] {
            prop_assert_eq!(&entries(&text), &wanted, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn one_changed_character_loses_no_board_in_silence(
        boards in prop::collection::vec(grids(3..=3, 3..=3), 3),
        [top, before, between, row_end, after] in select(&[
            ["", "", " ", " ", "\n"],
            ["", "", "", "", "\n"],
            ["", "", " ", "/", "\n"],
            ["", "", " ", "\n", "\n\n"],
            ["", "[[", ", ", "], [", "]]\n"],
            ["", "b: ", ",", ",", "\n"],
            ["id,board\n", "a,", "", "", "\n"],
            ["id,board,note\n", "7,\"", ",", ",", "\",ok\n"],
            ["", "{\"id\":\"a\",\"board\":[", ",", ",", "]}\n"],
        ][..]),
        (place, slip) in (any::<Index>(), r##"[0-9a-z ,;:=#"/\[\]{}\n.-]?"##),
        flags in select(&["", "pipe", "keep"][..]),
    ) {
        let write = |board: &Grid| {
            let cells = board.to_string().replace(' ', "_").replace('/', row_end);
            format!("{before}{}{after}", cells.replace('_', between))
        };
        let mut text = top.to_owned();
        let ends: Vec<usize> = boards.iter().map(|board| { text += &write(board); text.len() }).collect();
        let place = top.len() + place.index(text.len() - top.len());
        text.replace_range(place..=place, &slip);

        let (mut read, mut is_told) = (Vec::new(), false);
        for found in found(flags, &text, 64) {
            match found {
                Ok(Found::Board(entry)) => read.push(entry.grid),
                Ok(Found::Note(note)) if matches!(note.kind, NoteKind::NearGoal(_)) => {}
                _ => is_told = true,
            }
        }
        let untouched = ends.iter().filter(|&&end| end <= place).count();
        prop_assert!(read.starts_with(&boards[..untouched]), "{}", text);
        prop_assert!(is_told || read.len() == boards.len(), "{}", text);
    }
}
