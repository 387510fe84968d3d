//! What holds for whole files: one reading, nothing lost in silence, and advice that works.

use npuzzle_core::{Found, Grid, Partner, ReadErrorKind, ReadOptions, Setting, advise};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::{grids, numbers, options, read_pieces, read_with, seeded};

fn entries(text: &str) -> Vec<(Option<String>, Grid, Grid)> {
    let outcome = read_with(&options(""), text);
    assert_eq!(outcome.error, None, "{text}");
    let entries = outcome.entries();
    entries
        .map(|it| (it.origin.id.clone(), it.puzzle.start().clone(), it.puzzle.goal().clone()))
        .collect()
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
        flags in select(&["", "keep"][..]),
    ) {
        let write = |board: &Grid| {
            let cells = board.to_string().replace(' ', "_").replace('/', row_end);
            format!("{before}{}{after}", cells.replace('_', between))
        };
        let mut text = top.to_owned();
        let ends: Vec<usize> = boards.iter().map(|board| { text += &write(board); text.len() }).collect();
        let place = top.len() + place.index(text.len() - top.len());
        text.replace_range(place..=place, &slip);

        let outcome = read_with(&options(flags), &text);
        let read: Vec<Grid> = outcome.entries().map(|it| it.puzzle.start().clone()).collect();
        let is_told = outcome.error.is_some()
            || outcome.found.iter().any(|found| matches!(found, Found::Error(..)))
            || outcome.notes.iter().any(|note| note.advice.is_none());
        let untouched = ends.iter().filter(|&&end| end <= place).count();
        prop_assert!(read.starts_with(&boards[..untouched]), "{}", text);
        prop_assert!(is_told || read.len() == boards.len(), "{}", text);
    }

    #[test]
    fn a_pipe_reads_as_a_file_unless_a_goal_comes_late(
        text in texts(),
        flags in select(FLAGS),
        lengths in prop::collection::vec(1..40usize, 1..9),
    ) {
        let (mut rest, mut pieces) = (text.as_bytes(), Vec::new());
        for length in lengths.iter().cycle().take(text.len()) {
            pieces.extend(rest.split_off(..rest.len().min(*length)));
        }
        let piped = read_pieces(pieces, &options(flags), Some(Partner::Program));
        let is_late = piped.error.as_ref().is_some_and(|it| it.kind() == ReadErrorKind::LateGoal);
        // A board that is bad by itself is refused at once, though a later goal might have suited it.
        let has_later_goal = |line| text.lines().skip(line).any(|it| it.to_lowercase().contains("goal"));
        let is_late = is_late || piped.error.as_ref().is_some_and(|it| it.kind() != ReadErrorKind::Goal && has_later_goal(it.line()));
        let mut filed = read_with(&options(flags), &text);
        let last_line = piped.error.as_ref().map_or(usize::MAX, |error| error.line());
        filed.notes.retain(|note| note.line <= last_line || piped.notes.contains(note));
        prop_assert!(is_late || piped == filed, "{}\n{:?}\n{:?}", text, piped, filed);
        prop_assert!(filed.error.is_none_or(|error| error.kind() != ReadErrorKind::LateGoal));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_setting_that_is_advised_works(text in texts(), flags in select(FLAGS)) {
        let (options, outcome) = (options(flags), read_with(&options(flags), &text));
        let ways = match &outcome.error {
            Some(error) => advise(text.as_bytes(), true, &options, error),
            None => outcome.notes.iter().filter_map(|it| Some(vec![it.advice.clone()?])).collect(),
        };
        for way in ways {
            let mended = read_with(&way.iter().fold(options.clone(), with), &text);
            prop_assert!(mended.error.is_none() && !mended.found.is_empty(), "{}\n{:?}", text, way);
        }
    }
}

const FLAGS: &[&str] =
    &["", "", "", "keep", "pairs", "3x3", "3x2 keep", "goal=sorted", "goal=spiral", "blank=b"];

/// Pieces of real files, good and bad, in any order.
fn texts() -> impl Strategy<Value = String> {
    let pieces = [
        "413720865\n",
        "1 2 3 4 0 6 7 5 8\r\n",
        "3 1 0 4 5 2 6 7 8\n",
        "4 1 3\n7 2 0\n8 6 5\n",
        "1 2 3\n4 5 0\n",
        "7 8 6\n",
        "5 3 1/2 0 4\n",
        "[[1, 2],\n [0, 3]]\n",
        "5 3 1 2 0 4\n",
        "125 3b8 647\n",
        "A B/_ C\n",
        "2 _/4 3\n",
        "113720865\n",
        "\n",
        "\n",
        "3\n",
        "2\n",
        "4 4\n",
        "Start\n",
        "start: ",
        "Goal\n",
        "goal: ",
        "Goal: spiral\n",
        "a: ",
        "7 ",
        "A title\n",
        "# 123456780\n",
        "id,board,moves\n",
        "a,123406758,dr\n",
        "b,123406758,\"d\n",
        "start;end\n",
        "283164705;123804765\n",
        "{\"board\": [1, 0, 3, 2]}",
        "[",
        "]\n",
        "{\"start\": \"1032\", \"end\": NaN}\n",
        "\u{feff}",
    ];
    prop::collection::vec(select(pieces.to_vec()), 1..7).prop_map(|pieces| pieces.concat())
}

fn with(mut options: ReadOptions, setting: &Setting) -> ReadOptions {
    match (setting.name, setting.value.clone()) {
        ("size", Some(size)) => options.size = size.parse().ok(),
        ("goal", goal @ Some(_)) => options.goal = goal.map(Into::into),
        ("blank", symbol @ Some(_)) => options.blank = symbol,
        ("pairs", None) => options.pairs = true,
        _ => panic!("{setting:?}"),
    }
    options
}
