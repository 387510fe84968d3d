//! `verify` on records, `hint`, and `scramble`'s levels.

use serde_json::json;

use crate::classroom::lines;
use crate::{EXAMPLE, HARD, npuzzle};

const ANSWERS: &str = "id,board,moves
a,123406758,dr
b,123406758,lrdlrr
c,123456870,unsolvable
d,123406758,unsolvable
e,123406758,no idea
f,123406758,
";

#[test]
fn every_record_gets_one_verdict() {
    let marks = lines(npuzzle("verify --format json", ANSWERS).ends(1));
    let column = |name| json!(marks.iter().map(|mark| &mark[name]).collect::<Vec<_>>());
    assert_eq!(column("correct"), json!([true, true, true, false, false, false]));
    assert_eq!(column("wasted_moves"), json!([[], [1, 4], null, null, null, null]));
    assert!(marks[4]["reason"].as_str().unwrap().contains("`no` is not a move"));
    let text = npuzzle("verify --optimal", ANSWERS);
    let words: Vec<_> = text.ends(1).lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(words, ["yes", "no", "yes", "no", "no", "no"]);
}

#[test]
fn our_own_answers_pass_and_a_board_alone_needs_one() {
    let answers = npuzzle("--format json", format!("{EXAMPLE}\n213456780\n123456780")).out;
    assert_eq!(npuzzle("verify", answers).ends(0).lines().count(), 3);
    npuzzle("verify", EXAMPLE).complains("give --moves").ends(2);
    npuzzle("verify --moves unsolvable", "213456780").ends(0);
    npuzzle("verify --moves unsolvable", EXAMPLE).ends(1);
}

#[test]
fn an_id_stays_text_in_a_spreadsheet() {
    let ids = ["=1+1", "-2", "@a", "a,\"b\";=c", "two\nlines"];
    let records = ids.map(|id| json!({"id": id, "board": "123406758", "moves": "dr"}).to_string());
    for flags in ["verify", "compare --each --solver bfs"] {
        let run = npuzzle(&format!("{flags} --format csv"), records.join("\n"));
        let cells: Vec<_> =
            run.ends(0).lines().filter_map(|row| row.split_once(",1 2 3/")).collect();
        let cells: Vec<_> = cells.iter().map(|row| row.0).collect();
        assert_eq!(cells[..4], ["'=1+1", "'-2", "'@a", "\"a,\"\"b\"\";=c\""]);
        assert!(cells[4].starts_with("two"));
    }
}

#[test]
fn a_bad_board_keeps_its_row_among_the_marks() {
    let records = "id,board,moves\na,123406758,dr\nb,123406755,dr\nc,123406758,dr\n";
    let run = npuzzle("verify --format csv --keep-going", records);
    let verdicts: Vec<_> = run.ends(2).lines().map(|row| row.split(',').nth(3).unwrap()).collect();
    assert_eq!(verdicts, ["verdict", "shortest", "error", "shortest"]);
}

/// The cells of one column of a grade sheet that has no commas before it.
fn column(sheet: &str, at: usize) -> Vec<&str> {
    sheet.lines().skip(1).map(|row| row.split(',').nth(at).unwrap()).collect()
}

#[test]
fn no_student_is_left_out() {
    let table = "id,board,moves\n#1,123406758,dr\nb,123406758,\nc,123406758\nd,123456780,\n";
    let run = npuzzle("verify --format csv", table);
    assert_eq!(column(run.ends(1), 0), ["#1", "b", "c", "d"]);
    assert_eq!(column(run.ends(1), 2), ["true", "false", "false", "true"]);
    assert_eq!(column(run.ends(1), 3), ["shortest", "missing", "missing", "missing"]);
    npuzzle("verify", "id,board,answer\na,123406758,dr").complains("named `moves`").ends(1);
}

#[test]
fn a_stray_quote_costs_only_its_own_row() {
    for last in ["dr", "\"d, r\"", "\"d\nr\"", "\"dr"] {
        let table = format!(
            "id,board,moves\na,123406758,\"dr\nb,1234,dr\nc,123406758,dr\nd,123406758,{last}\n"
        );
        let run = npuzzle("verify --format csv --keep-going", table);
        let verdict = if last == "\"dr" { "error" } else { "shortest" };
        assert_eq!(column(run.ends(2), 0), ["a", "b", "c", "d"]);
        assert_eq!(column(run.ends(2), 3), ["error", "illegal", "shortest", verdict]);
    }
}

#[test]
fn a_grade_sheet_keeps_the_other_columns_and_their_letters() {
    let table = "\u{feff}name,board,length,moves\nZoë,123406758,2,dr\n=Ann,123406755,3,dr\n";
    let run = npuzzle("verify --format csv --keep-going", table);
    let rows: Vec<_> = run.ends(2).lines().collect();
    assert!(rows[0].starts_with("\u{feff}id,") && rows[0].ends_with(",reason,name,input_length"));
    assert!(rows[1].ends_with(",Zoë,2") && rows[2].ends_with(",'=Ann,3"), "{rows:?}");
    assert!(npuzzle("verify --format csv", ANSWERS).out.starts_with("id,"));
    assert!(npuzzle("compare --format csv", "\u{feff}123406758").out.starts_with("\u{feff}id,"));
    let excel = npuzzle("verify", b"name,board,moves\nZo\xeb,123406758,dr\n");
    assert_eq!(excel.complains("line 2").complains("save as CSV UTF-8").ends(2), "");
}

#[test]
fn an_answer_may_have_a_label_a_count_and_comments() {
    let verdict = |board, answer: &str| {
        let record = json!({"board": board, "moves": answer}).to_string();
        lines(&npuzzle("verify --format json", record).out)[0]["verdict"].clone()
    };
    for answer in [
        "Moves: dr",
        "Case 3: 2\ndr",
        "5 8 (2 moves)",
        "d // 5 up\nr // impossible to beat",
        "path = [Down, Right]",
    ] {
        assert_eq!(verdict("123406758", answer), "shortest", "{answer}");
    }
    for answer in ["-1", "Case 1: -1", "This puzzle is NOT solvable.", "Unsolvable: odd parity"] {
        assert_eq!(
            [verdict("213456780", answer), verdict("123406758", answer)],
            ["unsolvable", "solvable"]
        );
    }
}

#[test]
fn a_hint_names_every_best_move_and_what_is_unproven() {
    let hints = lines(npuzzle("hint --format json", "0 3/2 1\n1 2/3 0\n2 1/3 0").ends(0));
    let fields = |at: usize| json!([hints[at]["length"], hints[at]["best"], hints[at]["after"]]);
    assert_eq!(fields(0), json!([6, ["d", "r"], {"d": 5, "r": 5}]));
    assert_eq!(fields(1), json!([0, [], {"l": 1, "u": 1}]));
    assert_eq!(fields(2), json!([null, [], {}]));
    let hasty = npuzzle("hint --goal blank-first --time-limit 0", HARD);
    assert_eq!(hasty.complains("--time-limit").ends(3).matches("unproven").count(), 4);
}

#[test]
fn levels_rise_and_a_shortage_says_what_would_work() {
    let levels = npuzzle("scramble --distance 10-14 --count 3", "");
    assert_eq!(npuzzle("--format count", levels.ends(0)).ends(0), "10\n12\n14\n");
    npuzzle("scramble --distance 1-2 --count 9", "").complains("--count 6").ends(2);
    npuzzle("scramble --distance 9-2", "").complains("rising").ends(2);
    for flags in ["--distance 1", "--size 2x2"] {
        let run = npuzzle(&format!("scramble {flags} --count 30 --repeats"), "");
        assert_eq!(run.ends(0).lines().count(), 30);
    }
}
