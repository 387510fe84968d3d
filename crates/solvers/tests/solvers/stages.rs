//! Solving, hints and marks in stages.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use npuzzle_solvers::*;
use proptest::prelude::*;

use crate::general::{counting, first_row, shuffled};
use crate::general_oracle::{Letters, any_metric};
use crate::{asked, batch, mark, puzzle, request, seeded, solver};

fn staged(stages: Stages, metric: Metric) -> Solver {
    counting(metric, &Solver::default(), |request| request.stages = Some(stages))
}

fn any_stages() -> impl Strategy<Value = Stages> {
    prop::sample::select(Stages::ALL)
}

/// Solvable puzzles with any whole goal. Their tiles are distinct, or have a few twins or many.
fn any_puzzle(sizes: &'static [&str]) -> impl Strategy<Value = Letters> {
    let twins = prop_oneof![Just(0), 1..4usize, 0..60usize];
    let puzzles = (prop::sample::select(sizes), twins).prop_flat_map(|(size, twins)| {
        let size: Size = size.parse().unwrap();
        let letters = (b'!'..=b'~').filter(|letter| !b"_?/".contains(letter));
        let letters = letters.take((size.area() - 1).saturating_sub(twins).max(2)).cycle();
        let tiles = Just(Vec::from_iter(letters.take(size.area() - 1).chain([b'_'])));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let boards = (tiles.clone().prop_shuffle(), tiles.prop_shuffle());
        boards.prop_map(move |(board, goal)| Letters { size, board: text(board), goal: text(goal) })
    });
    puzzles.prop_filter("unsolvable", |letters| letters.puzzle().is_solvable())
}

/// Plays the stages by the oracle's own rules, and gives the board before each.
fn replay(letters: &Letters, answer: &Answer) -> Vec<Vec<u8>> {
    let (mut board, mut finished) = (letters.board.clone().into_bytes(), Vec::new());
    let mut boards = Vec::new();
    for StageAnswer { stage, moves, lower_bound, .. } in &answer.stages {
        boards.push(board.clone());
        for direction in moves {
            let mut legal = letters.moves(&board, Metric::Single).into_iter();
            board = legal.find(|(letter, _)| *letter == direction.to_string()).unwrap().1;
            assert!(finished.iter().all(|&cell: &usize| board[cell] != b'_'), "{stage:?}");
        }
        finished.extend(stage.cells.iter().map(|cell| cell.index()));
        assert!(finished.iter().all(|&cell| board[cell] == letters.goal.as_bytes()[cell]));
        assert!(*lower_bound <= answer.metric.length(moves));
    }
    assert_eq!(board, letters.goal.as_bytes());
    finished.sort_unstable();
    let tiles = (0..board.len()).filter(|&cell| board[cell] != b'_');
    assert_eq!(finished, Vec::from_iter(tiles));

    let parts = Vec::from_iter(answer.stages.iter().map(|stage| &stage.moves[..]));
    assert_eq!(Some(parts.concat()), answer.moves);
    let lengths = parts.iter().map(|moves| answer.metric.length(moves));
    assert_eq!(Some(lengths.sum()), answer.length());
    boards
}

/// The shortest length of a stage whose lines are not cut, by breadth-first search.
fn by_oracle(letters: &Letters, board: &[u8], answer: &Answer, index: usize) -> usize {
    let has = |stage: &StageAnswer, at| stage.stage.cells.iter().any(|cell| cell.index() == at);
    let is_open = |&at: &usize| !answer.stages[..index].iter().any(|stage| has(stage, at));
    let (open, width) = (Vec::from_iter((0..board.len()).filter(is_open)), letters.size.width());
    let columns = open.iter().filter(|&at| at / width == open[0] / width).count();
    let wanted = |&at: &usize| match has(&answer.stages[index], at) {
        true => char::from(letters.goal.as_bytes()[at]),
        false => '?',
    };
    let goal: String = open.iter().map(wanted).collect();
    let shown = |&at: &usize| Some(char::from(board[at])).filter(|&c| c == '_' || goal.contains(c));
    let board = open.iter().map(|at| shown(at).unwrap_or('/')).collect();
    let size = Size::new(columns, open.len() / columns).unwrap();
    Letters { size, board, goal }.shortest(answer.metric).unwrap().0
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_stage_of_a_small_board_is_as_short_as_breadth_first_searchs(
        letters in any_puzzle(&["2x2", "3x2", "2x3", "3x3", "4x2", "2x5", "6x2", "3x4"]),
        stages in any_stages(),
        metric in any_metric(),
    ) {
        let (puzzle, solver) = (letters.puzzle(), staged(stages, metric));
        let answer = solver.solve(&puzzle);
        let mut longer = 0;
        for (index, board) in replay(&letters, &answer).iter().enumerate() {
            let stage = &answer.stages[index];
            prop_assert_eq!(stage.lower_bound, metric.length(&stage.moves));
            let shortest = by_oracle(&letters, board, &answer, index);
            prop_assert!(stage.lower_bound >= shortest);
            longer += usize::from(stage.lower_bound > shortest);
        }
        // The oracle would take the last twins either way round, even if the rest is then unsolvable.
        prop_assert!(longer <= usize::from(!puzzle.is_ordinary()));
        let shortest = counting(metric, &solver, |_| {}).solve(&puzzle).length().unwrap();
        prop_assert!(answer.lower_bound <= shortest);
    }

    #[test]
    fn stages_join_into_a_solution_and_keep_what_is_finished(
        letters in any_puzzle(&["4x4", "5x4", "3x7", "7x3", "6x4", "2x15", "14x2", "7x6", "9x9"]),
        stages in any_stages(),
        metric in any_metric(),
        is_hurried: bool,
    ) {
        let is_hurried = is_hurried || letters.size.area() > 42;
        let solver = counting(metric, &Solver::default(), |request| {
            (request.stages, request.time_limit) = (Some(stages), is_hurried.then_some(Duration::ZERO));
        });
        let answer = solver.solve(&letters.puzzle());
        replay(&letters, &answer);
        prop_assert_eq!(answer.stopped, is_hurried.then_some(Stop::Time));
    }

    #[test]
    fn hints_lead_through_the_stages_and_a_mark_finds_them_again(
        letters in any_puzzle(&["3x3", "4x3", "2x6", "6x3"]),
        stages in any_stages(),
        metric in any_metric(),
    ) {
        let (puzzle, solver) = (letters.puzzle(), staged(stages, metric));
        let (mut rest, mut answer) = (puzzle.clone(), solver.solve(&puzzle));
        let mut parts: Vec<Vec<Move>> = vec![Vec::new(); answer.stages.len()];
        while !rest.is_solved_by(&[]) {
            let hint = solver.hint(&rest);
            let [StageAnswer { stage, moves, .. }] = &hint.answer.stages[..] else { panic!("{hint:?}") };
            let index = answer.stages.iter().position(|it| it.stage == *stage).unwrap();
            prop_assert!(parts[index..].iter().all(Vec::is_empty), "a stage came twice");
            prop_assert!(hint.best().any(|choice| moves.starts_with(&choice.moves())));
            for choice in &hint.choices {
                let blank = rest.after(&choice.moves()).unwrap().start().blank();
                prop_assert!(answer.stages[..index].iter().all(|it| !it.stage.cells.contains(&blank)));
            }
            (rest, parts[index]) = (rest.after(moves).unwrap(), moves.clone());
        }
        // A brief search for the whole board's bound is no part of this test.
        let hurried = counting(metric, &solver, |request| {
            (request.stages, request.time_limit) = (Some(stages), Some(Duration::ZERO));
        });
        let splits = mark(&hurried, &puzzle, answer.moves.take().unwrap()).splits;
        prop_assert!(splits.iter().map(|it| &it.moves).eq(answer.stages.iter().map(|it| &it.moves)));
    }
}

#[test]
fn the_orders_work_towards_the_blanks_home() {
    let names = |stages: Stages, size: &str, goal: Goal| {
        let list = stages.of(&goal.solved(size.parse().unwrap()).unwrap());
        let name = |stage: &Stage| format!("{} ({})", stage.part, stage.cells.len());
        Vec::from_iter(list.stages().iter().map(name)).join(", ")
    };
    assert_eq!(
        names(Stages::Rows, "5x4", Goal::BlankFirst),
        "Row 4 (5), Row 3 (5), Column 5 (2), Column 4 (2), Last 3x2 (5)"
    );
    assert_eq!(
        names(Stages::Fringe, "5x5", Goal::Spiral),
        "Row 1 (5), Column 1 (4), Row 5 (4), Column 5 (3), Row 2 (3), Last 3x2 (5)"
    );
    assert_eq!(names(Stages::Fringe, "2x3", Goal::BlankLast), "Row 1 (2), Last 2x2 (3)");
    assert!(
        names(Stages::Rows, "7x3", Goal::BlankLast).starts_with("Row 1 (3), Row 1 (4), Column")
    );
}

#[test]
fn every_stage_of_a_5x5_is_proven_and_its_listener_hears_only_whole_solutions() {
    let (puzzle, heard) = (shuffled("5x5", 1), Arc::new(Mutex::new(Vec::new())));
    let ear = heard.clone();
    let solver = staged(Stages::Fringe, Metric::Single).on_event(move |event| {
        if let Event::Searching { moves: Some(moves), .. } = event {
            ear.lock().unwrap().push(moves.to_vec());
        }
    });
    let answer = solver.solve(&puzzle);
    assert!(answer.stages.iter().all(|stage| stage.lower_bound == stage.moves.len()));
    assert_eq!(Some(answer.stages[0].moves.len()), solve(&first_row(&puzzle)).length());
    assert_eq!(answer.status, Status::Solved);
    assert_eq!(heard.lock().unwrap().last(), answer.moves.as_ref());
    assert!(heard.lock().unwrap().iter().all(|moves| puzzle.is_solved_by(moves)));
}

#[test]
fn a_row_that_looks_finished_is_redone_if_its_twins_are_the_wrong_way_round() {
    let solver = staged(Stages::Rows, Metric::Single);
    let first_stage = |board| {
        let letters = Letters::new("3x3", board, "AAB/CDE/FG_");
        let answer = solver.solve(&letters.puzzle());
        replay(&letters, &answer);
        answer.stages[0].moves.len()
    };
    assert_eq!(first_stage("AAB/CDE/F_G"), 0);
    assert!(first_stage("AAB/CDE/GF_") > 0);
}

#[test]
fn an_unproven_hint_names_the_push_that_its_moves_start_with() {
    let solver = staged(Stages::Rows, Metric::Multi);
    let mut rest = Letters::new("6x3", "ECAFDA/AFBHGH/ECGDB_", "B_EAFE/HAHDCA/GGCFDB").puzzle();
    while !rest.is_solved_by(&[]) {
        let hint = solver.hint(&rest);
        let moves = hint.answer.moves.as_ref().unwrap();
        assert!(hint.best().any(|choice| moves.starts_with(&choice.moves())), "{hint:?}");
        rest = rest.after(moves).unwrap();
    }
}

#[test]
fn a_stage_that_is_undone_counts_until_it_is_finished_for_good() {
    let puzzle = puzzle("1 2 3/4 0 6/7 5 8", &Goal::BlankLast);
    let moves = Notation::Blank.read("udlrdr").unwrap();
    let splits = mark(&staged(Stages::Rows, Metric::Single), &puzzle, moves).splits;
    let lengths =
        splits.iter().map(|it| (it.moves.len(), it.best.moves.len(), it.best.lower_bound));
    assert_eq!(Vec::from_iter(lengths), [(2, 0, 0), (4, 2, 2)]);
}

#[test]
fn a_batch_that_has_a_table_of_every_board_is_still_in_stages() {
    let boards: Vec<Puzzle> = (0..60).map(|seed| shuffled("3x3", seed)).collect();
    let plain = Solver::default();
    batch(&plain, &boards);
    let solver = counting(Metric::Single, &plain, |request| request.stages = Some(Stages::Rows));
    assert!(!solver.look_up_batch(&boards, |_| {}));
    assert!(batch(&solver, &boards).iter().all(|answer| answer.stages.len() == 2));
}

#[test]
fn with_no_memory_to_search_in_the_tiles_are_fetched() {
    let tight = solver(|options| options.memory_limit = Some(1));
    let solver = counting(Metric::Multi, &tight, |request| request.stages = Some(Stages::Rows));
    let answer = solver.solve(&shuffled("7x7", 1));
    assert_eq!((answer.status, answer.stopped), (Status::Solved, Some(Stop::Memory)));
    assert_eq!(answer.stages.len(), 15);
}

#[test]
fn stages_refuse_other_aims_and_free_cells() {
    let aims: [fn(&mut Request); 4] = [
        |request| request.optimal = true,
        |request| request.all = true,
        |request| request.improve = Some(Duration::ZERO),
        |request| request.heuristic = Some(HeuristicKind::Manhattan),
    ];
    let mut in_rows = request(|request| request.stages = Some(Stages::Rows));
    let partial = first_row(&shuffled("3x3", 1));
    assert_eq!(in_rows.takes(&partial), Err(RequestError::FreeCells));
    assert!(asked(|request| *request = in_rows.clone()).solve(&partial).stages.is_empty());
    for aim in aims {
        in_rows = request(aim);
        in_rows.stages = Some(Stages::Rows);
        assert_eq!(Solver::default().with(in_rows.clone()).unwrap_err(), RequestError::Stages);
    }
}
