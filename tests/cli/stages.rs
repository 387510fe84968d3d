//! `--stages`, in `solve`, `hint` and `verify`.

use serde_json::{Value, json};

use crate::npuzzle;

const BOARD: &str = "3 5 6 7/12 9 4 13/11 14 0 2/1 10 8 15";

fn each(report: &Value, field: &str) -> Vec<Value> {
    report["stages"].as_array().unwrap().iter().map(|stage| stage[field].clone()).collect()
}

#[test]
fn a_reconstruction_gives_its_board_and_its_stages_in_every_notation() {
    for notation in ["blank", "tile", "numbers", "runs"] {
        let flags = format!("--stages FRINGE --notation {notation} --format json");
        let solved = npuzzle(&flags, BOARD).json(0);
        let lines = each(&solved, "moves").into_iter().zip(each(&solved, "title"));
        let line = |(moves, title): (Value, Value)| {
            format!("{} // {title}\r\n\r\n", moves.as_str().unwrap())
        };
        let written =
            format!("// no solution is impossible\n{}", String::from_iter(lines.map(line)));
        let marked = npuzzle(&format!("verify {flags} --size 4x4 --moves-file -"), written).json(0);
        assert_eq!(marked["board"], solved["board"]);
        assert_eq!(each(&marked, "moves"), each(&solved, "moves"));
        assert_eq!(each(&marked, "best_length"), each(&solved, "length"));
        assert_eq!(each(&solved, "cells")[1], json!([4, 8, 12]));
    }
}

#[test]
fn a_board_that_is_piped_in_is_never_replaced_by_what_the_moves_solve() {
    let flags = "verify --stages rows --size 3x3 --moves dr --format json";
    assert_eq!(npuzzle(flags, "").json(0)["board"], json!([[1, 2, 3], [4, 0, 6], [7, 5, 8]]));
    assert_eq!(npuzzle(flags, "1 2 3 0 4 6 7 5 8").json(1)["verdict"], "misses");
    npuzzle("verify --size 3x3 --moves dr", "").complains("needs a board").ends(2);
}

#[test]
fn moves_that_solve_no_board_are_refused_with_the_cause() {
    let verify = |moves| npuzzle(&format!("verify --stages rows --size 3x3 --moves {moves}"), "");
    verify("UL").complains("move 1 from the end is illegal; give --notation tile").ends(2);
    let too_wide = verify("R3");
    too_wide.complains("move 3 from the end is illegal\n").ends(2);
    verify("//nothing").complains("there are no moves").ends(2);
}

#[test]
fn a_remark_that_is_also_a_direction_is_no_move() {
    let flags = "verify --stages rows --size 4x4 --notation runs --moves-file - --format json";
    assert_eq!(npuzzle(flags, "Case # 3: DR # left\nUL // up").json(0)["length"], 4);
    let notes = r#"{"board": [["C#", null], ["D", "E"]], "goal": [["D", "C#"], [null, "E"]],
        "moves": "Moves: C# D // done"}"#;
    assert_eq!(npuzzle("verify --notation numbers --format json", notes).json(0)["length"], 2);
}

#[test]
fn a_hint_says_why_a_row_that_looks_finished_is_redone() {
    let run = npuzzle("hint --stages rows", "a a b/c d e/g f _\ngoal: a a b/c d e/f g _");
    assert!(run.ends(0).contains("must change places"), "{run:?}");
}

#[test]
fn a_grade_sheet_has_each_stages_length() {
    let answers = "id,board,moves\nslip,123406758,udlrdr\nwrong,123406758,d\n";
    let run = npuzzle("verify --stages rows --format csv", answers);
    let rows: Vec<&str> = run.ends(1).lines().collect();
    assert!(rows[0].ends_with(",reason,stage_lengths,stage_best_lengths"), "{run:?}");
    assert!(rows[1].ends_with(",2 4,0 2") && rows[2].ends_with(",,"), "{run:?}");
}

#[test]
fn a_hint_counts_to_the_stages_end_and_leaves_finished_rows_alone() {
    let hint = npuzzle("hint --stages rows --format json", "1 2 3 4/0 5 6 7/9 10 11 8/13 15 12 14")
        .json(0);
    assert_eq!(each(&hint, "title"), ["Row 2: place 5, 6, 7 and 8"]);
    assert_eq!((&hint["moves"], &hint["after"]), (&json!("rrrd"), &json!({"d": 5, "r": 3})));
}

#[test]
fn labels_in_a_heading_stay_text() {
    let board =
        r#"{"board": [[null, "\u202ea"], ["b", "c"]], "goal": [["\u202ea", null], ["b", "c"]]}"#;
    for command in ["solve", "solve --format steps", "hint", "verify --moves r"] {
        let run = npuzzle(&format!("{command} --stages rows"), board);
        assert!(
            run.ends(0).contains(r"place \u{202e}a, b and c") && !run.out.contains('\u{202e}'),
            "{run:?}"
        );
    }
}

#[test]
fn other_aims_and_free_cells_are_refused_after_the_earlier_boards() {
    let boards = "board,goal,moves\n1 2/0 3,1 2/3 0,r\n1 2/0 3,1 ?/? ?,r\n";
    for command in ["solve", "hint", "verify"] {
        let run = npuzzle(&format!("{command} --stages rows --format json"), boards);
        assert_eq!(run.complains("no ? in it; drop --stages").ends(2).lines().count(), 1);
        let run = npuzzle(&format!("{command} --stages rows --optimal"), boards);
        assert_eq!(run.complains("--stages takes no --optimal").ends(2), "");
    }
}
