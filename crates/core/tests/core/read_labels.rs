//! Reading tiles of any kind.

use npuzzle_core::{Found, Move, Puzzle, Reader, Shown};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{grids, options, read_with, seeded};

/// The start and the goal, with `,` between cells.
fn picture(puzzle: &Puzzle) -> String {
    if puzzle.labels().is_none() {
        return format!("{} > {}", puzzle.start(), puzzle.goal());
    }
    let cells = |board: Shown| {
        let all = Vec::from_iter(board.cells().iter().map(ToString::to_string));
        all.chunks(puzzle.size().width()).map(|row| row.join(",")).collect::<Vec<_>>().join("/")
    };
    format!("{} > {}", cells(puzzle.into()), cells(Shown::goal(puzzle)))
}

/// Each board, then each note and the error.
fn summary(goal: &str, flags: &str, text: &str) -> String {
    let mut options = options(flags);
    options.goal = (!goal.is_empty()).then(|| goal.into());
    if let Err(error) = Reader::with(&options) {
        return format!("goal {:?}", error.kind());
    }
    let outcome = read_with(&options, text);
    let boards = outcome.found.iter().map(|found| match found {
        Found::Board(entry) => {
            entry.origin.id.clone().map_or(String::new(), |id| id + ": ") + &picture(&entry.puzzle)
        }
        Found::Error(error, _) => format!("error@{}", error.line()),
        _ => unreachable!(),
    });
    let notes = outcome.notes.iter().filter(|note| note.advice.is_none());
    let notes = notes.map(|note| format!("note@{}", note.line));
    let error = outcome.error.iter().map(|error| format!("{:?}@{}", error.kind(), error.line()));
    boards.chain(notes).chain(error).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_read(goal: &str, flags: &str, cases: &[(&str, &str)]) {
    let fault = |&(text, wanted): &(&str, &str)| {
        let got = summary(goal, flags, text);
        (got != wanted).then(|| format!("{goal:?} {flags} {text:?}: {got}"))
    };
    let wrong: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_board_of_labels_in_every_style() {
    let styles = [
        "B A C/_ A D",
        "BAC/_AD",
        "BAC\n_AD\n",
        "B A C\r\nx A D # the start\r\n",
        "B,A,C\n,A,D",
        ",B,A,C,\n,0,A,D,",
        "[B A C; . A D]",
        "[['B', 'A', 'C'],\n ['_', 'A', 'D']]",
        "np.array([['B', 'A', 'C'], [None, 'A', 'D']])",
        r#"[["B","A","C"],[null,"A","D"]]"#,
        r#"["BAC", "_AD"]"#,
        "+---+---+---+\n| B | A | C |\n+---+---+---+\n|   | A | D |\n+---+---+---+",
        "3x2: B A C _ A D",
        "{\"board\": [\n[\"B\",\"A\",\"C\"],\n[null,\"A\",\"D\"]]}",
        "board,note\nB A C/_ A D,easy",
    ];
    let wanted = styles.map(|style| (style, "B,A,C/_,A,D > A,A,B/C,D,_"));
    assert_read("sorted", "", &wanted);
    assert_read("AAB/CD_", "", &wanted);
    assert_read("Goal:\nA A B\nC D 0", "", &[("B A C _ A D", wanted[0].1)]);
    assert_read("A A B C D _", "3x2", &[("BAC_AD", wanted[0].1)]);
}

#[test]
fn where_boards_end() {
    let two = "B,A/_,C > A,B/C,_; A,_/B,C > A,B/C,_";
    assert_read("A B/C _", "", &[("B A\n_ C\nA _\nB C", two), ("B A _ C\nA _ B C", two)]);
    assert_read("sorted", "", &[("B A\n_ C\n\nA _\nB C", two), ("BA/_C\nA_/BC", two)]);
    assert_read(
        "sorted",
        "",
        &[("B A\n_ C\nA _\nB C", "Blanks@3"), ("A B/C D\nA _/B C", "Blanks@1")],
    );
    assert_read(
        "A B/C _",
        "keep",
        &[("B A/C\nB A _\np: A _/B C", "error@1; error@2; p: A,_/B,C > A,B/C,_")],
    );
    assert_read(
        "A B/C _",
        "",
        &[("A B/D _", "Label@1"), ("A B C/_ D E", "Goal@1"), ("A ?/_ C", "Label@1")],
    );
}

#[test]
fn the_usual_rules_come_first() {
    let first_row = "4,1,3/2,_,5 > 1,2,3/?,?,?";
    assert_read(
        "01 02 03/? ? ?",
        "",
        &[
            ("413/2x5", first_row),
            ("My first board\n3 2\n04 01 03\n\n02 00 05", &format!("{first_row}; note@1")),
            ("start\n4 1 3\n2 0 5\n4 1 3\n2 0 5", &format!("{first_row}; {first_row}")),
            ("4 1 3 2 0 5", first_row),
        ],
    );
    assert_read(
        "sorted",
        "",
        &[
            ("1 2\n4 3\n1 2\n3 0", "1 2/0 3 > 1 2/3 0; 1 2/3 0 > 1 2/3 0"),
            (
                "Some boards\nfirst 1 0/3 2\nB _/C A",
                "first: 1 0/3 2 > 1 2/3 0; B,_/C,A > A,B/C,_; note@1",
            ),
        ],
    );
    let hexadecimal = Puzzle::read("fe169b4c0a73d852", Some("1234/5678/9abc/????"), None, None);
    assert!(picture(&hexadecimal.unwrap().0).ends_with("> 1,2,3,4/5,6,7,8/9,10,11,12/?,?,?,?"));
}

#[test]
fn sorted_and_picture() {
    assert_read(
        "sorted",
        "",
        &[
            ("b a10 A2/_ 20 -3/1.5 B c", "b,a10,A2/_,20,-3/1.5,B,c > -3,1.5,20/A2,a10,B/b,c,_"),
            ("x y/_ w", "x,y/_,w > w,x/y,_"),
            ("1 1 1\n2 2 2\n3 0 3", "1,1,1/2,2,2/3,_,3 > 1,1,1/2,2,2/3,3,_"),
            ("1 2 3/4 4 0", "1,2,3/4,4,_ > 1,2,3/4,4,_; note@1"),
        ],
    );
    let gap = "2,_/4,3 > _,2/3,4";
    assert_read(
        "picture",
        "",
        &[
            ("2 _\n4 3\n\n1 0\n3 2", &format!("{gap}; 1 0/3 2 > 1 2/3 0")),
            ("2 _/4 3\n2 _/4 3", &format!("{gap}; {gap}")),
            ("2 _/2 3", "Label@1"),
            ("2 _/5 3", "Label@1"),
        ],
    );
    assert_read("", "", &[("2 _/4 3", "Tiles@1"), ("2 _/2 3", "Tiles@1"), ("A B/C _", "Word@1")]);
    assert_read("1 ?/? ?", "", &[("1 _/2 2", "1,_/2,2 > 1,?/?,?; note@1")]);
    assert_read("x ?/? ?", "", &[("y x/_ z", "y,x/_,z > x,?/?,?")]);
}

#[test]
fn another_blank() {
    let usual = "1 2 3/4 0 5 > 1 2 3/4 5 0";
    assert_read(
        "",
        "blank=b",
        &[("123/4b5", usual), ("1 2 3\n4 b 5", usual), ("1 2 3/4 0 5", "Word@1")],
    );
    assert_read("", "blank=#", &[("1 2 3\n4 # 5", usual), (r#"{"board": "123/4#5"}"#, usual)]);
    assert_read("1 2 3/4 5 9", "blank=9", &[("1 2 3/4 9 5", usual)]);
    assert_read(
        "sorted",
        "blank=-1",
        &[("[[7, -1], [0, 5]]", "7,_/0,5 > 0,5/7,_"), ("1 2/3 0", "Blanks@1")],
    );
    assert_read("sorted", "blank=#", &[("A B\n# C", "A,B/_,C > A,B/C,_")]);
    assert_read("sorted", "", &[(r#"[["0","x"],[null,"a, b"]]"#, "0,x/_,a, b > 0,a, b/x,_")]);
    assert_read("", "blank=,", &[("", "goal Label")]);
}

#[test]
fn unnamed_walls_and_several_blanks_are_refused() {
    let boards = [
        "1 2 3\n4 # 5\n6 7 0",
        "1 2 3/# 4 5/6 7 0",
        "1 2 3\n# 4 5\n6 7 0",
        "1 _ 2/3 _ 4",
        "1 x 2/3 x 4",
    ];
    for goal in [None, Some("sorted")] {
        for board in boards {
            assert!(Puzzle::read(board, goal, None, None).is_err(), "{board}");
        }
    }
    for goal in ["A _/B _", "A B/C D"] {
        assert_eq!(summary(goal, "", ""), "goal Blanks");
    }
    assert_read("sorted", "", &[("A \u{1b}/B _", "Label@1"), ("A \u{fffd}/B _", "Encoding@1")]);
}

#[test]
fn a_board_with_walls_in_every_style() {
    let styles = [
        "# 1 2/3 _ 4/5 # #",
        "#12\n3_4\n5##\n",
        "#12 304 5##",
        "#123045##",
        "# 1 2 3 0 4 5 # #",
        "3\n# 01 02\r\n03 00 04\r\n05 # #\r\n",
        "#,1,2\n3,,4\n5,#,#",
        "\n\n#\t1\t2\n3\tx\t4\n5\t#\t#",
        "| # | 1 | 2 |\n|---|---|---|\n| 3 |   | 4 |\n| 5 | # | # |",
        r##"{"board": [["#",1,2],[3,0,4],[5,"#","#"]]}"##,
        "[['#', '1', '2'], ['3', None, '4'], ['5', '#', '#']]",
        "board,note\n# 1 2/3 _ 4/5 # #,easy",
    ];
    for symbol in ["#", "=", "W", "█"] {
        let wanted = "#,1,2/3,_,4/5,#,# > #,1,2/3,4,5/_,#,#".replace('#', symbol);
        for style in styles.map(|style| style.replace('#', symbol)) {
            assert_read("", &format!("wall={symbol}"), &[(&style, &wanted)]);
        }
    }
    let two = "1 -1\n0 2\n-1 -1\n1 -1\n2 0";
    assert_read("", "wall=-1", &[(two, "1,-1/_,2/-1,-1 > 1,-1/2,_/-1,-1; 1,-1/2,_ > 1,-1/2,_")]);
}

#[test]
fn named_goals_go_round_walls() {
    let board = "7 # 1/2 _ 4/5 6 3";
    for (goal, wanted) in [
        ("", "1,#,2/3,4,5/6,7,_"),
        ("sorted", "1,#,2/3,4,5/6,7,_"),
        ("blank-first", "_,#,1/2,3,4/5,6,7"),
        ("spiral", "1,#,2/7,_,3/6,5,4"),
    ] {
        assert_read(goal, "wall=#", &[(board, &format!("7,#,1/2,_,4/5,6,3 > {wanted}"))]);
    }
    let skips = [("1 #/3 _", "1,#/3,_ > 1,#/3,_"), ("2 #/3 _", "2,#/3,_ > 2,#/3,_; note@1")];
    assert_read("", "wall=#", &skips);
    assert_read(
        "sorted",
        "wall=#",
        &[("# Level 1\nA B #\nC _ D", "A,B,#/C,_,D > A,B,#/C,D,_; note@1")],
    );
    assert_read("", "wall=-", &[("|1|-|\n|--|--|\n|0|2|", "1,-/_,2 > 1,-/2,_")]);
    assert_read("picture", "wall=#", &[("4 #/_ 1", "4,#/_,1 > 1,#/_,4"), ("2 #/_ 1", "Label@1")]);
    assert_read(
        "",
        "wall=#",
        &[("1 #/1 _", "Tiles@1"), ("1 #/9 _", "Tiles@1"), ("a #/b _", "Word@1")],
    );
    assert_read("1 #/2 _", "wall=#", &[("# 1/2 _", "Variant@1"), ("1 3/2 _", "Variant@1")]);
    assert_read("1 2/3 _", "wall=#", &[("1 #/3 _", "Variant@1")]);
    assert_read("sorted", "wall=#", &[("a #/a _", "Variant@1")]);
    assert_read("", "wall=_", &[("", "goal Variant")]);
    let large = Vec::from_iter((0..80).map(|tile| tile.to_string())).join(" ") + " #";
    assert_read("", "wall=#", &[(&large, "Variant@1")]);
}

#[test]
fn goals_of_labels_in_the_input() {
    let one = "B,A/_,C > A,B/C,_";
    assert_read(
        "",
        "",
        &[
            ("Start\nB A\n_ C\n\nGoal state\nA B\nC _", one),
            ("goal: A B/C _\nB A/_ C\nB A\n_ C", &format!("{one}; {one}")),
            ("Goal: sorted\nB A/_ C", one),
            (r#"{"board": "B A _ C", "goal": [["A", "B"], ["C", null]]}"#, one),
            ("board,goal\nB A/_ C,sorted\n1 0/3 2,", &format!("{one}; 1 0/3 2 > 1 2/3 0")),
            ("1 0/3 2\ngoal: 1 2/? ?", "1,_/3,2 > 1,2/?,?"),
            ("start: 1 1/3 0\ngoal: 1 2/3 0", "Tiles@1"),
            ("Start\nB A\n_ C", "Word@2"),
        ],
    );
    assert_read("", "pairs", &[("B A/_ C\nA B/C _", one), ("B A\n_ C\n\nA B\nC _", one)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ordinary_boards_read_the_same_under_sorted(
        boards in prop::collection::vec(grids(2..=5, 2..=5), 1..4),
        [before, row_end, after] in select(&[
            ["", "/", "\n"],
            ["", "\n", "\n\n"],
            ["A board to solve\n", "\n", "\n"],
            ["[[", "],\n [", "]]\n"],
            ["b:\n", "\n", "\n"],
        ][..]),
    ) {
        let write = |board: &_| format!("{before}{}{after}", format!("{board}").replace('/', row_end));
        let text: String = boards.iter().map(write).collect();
        for goal in ["sorted", "picture"] {
            prop_assert_eq!(summary(goal, "", &text), summary("blank-last", "", &text), "{}", text);
        }
    }

    #[test]
    fn any_labels_read_back(
        board in grids(2..=4, 2..=4),
        names in prop::collection::vec("[g-wé][a-z0-9]{0,3}|[3-9][0-9]", 16),
        row_end in select(&["/", "\n"][..]),
    ) {
        let label = |tile: &npuzzle_core::Tile| if tile.index() == 0 { "_" } else { &names[tile.index() / 2] };
        let rows: Vec<Vec<&str>> = board.rows().map(|row| row.iter().map(label).collect()).collect();
        let joined = |cell, end| rows.iter().map(|row| row.join(cell)).collect::<Vec<_>>().join(end);
        for text in [joined(" ", row_end), serde_json::to_string(&rows).unwrap()] {
            let (puzzle, _) = Puzzle::read(&text, Some(&text), None, None).expect(&text);
            prop_assert_eq!(picture(&puzzle), format!("{0} > {0}", joined(",", "/")));
        }
    }
}

/// The page keeps boards as JSON rows, whatever their labels.
#[test]
fn a_tile_may_be_called_goal_or_start() {
    for (board, goal) in [
        (r#"[["a","goal","c"],["b",null,"goal"]]"#, r#"[["a","goal","c"],["b","goal",null]]"#),
        ("start a c/b _ d", "start a c/b d _"),
        ("goal a c d\nb e _ f", "goal a c d/b e f _"),
    ] {
        let (puzzle, notes) = Puzzle::read(board, Some(goal), None, None).unwrap();
        assert!(puzzle.is_solved_by(&[Move::Right]) && notes.is_empty(), "{board}");
    }
}
