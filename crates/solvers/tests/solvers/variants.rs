//! Walls, fixed tiles and costs.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use npuzzle_solvers::*;
use proptest::prelude::*;

use crate::variant_oracle::{Distances, Game, WALL, any_game, any_picture, any_small_game, cells};
use crate::{asked, letters, request, seeded, solution, solver};

fn choices(most: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..12usize, 0..most)
}

/// Solvers that get no time, and next to no memory.
fn starved() -> [Solver; 2] {
    let cancelled = solver(|options| options.cancel.store(true, Ordering::Relaxed));
    [cancelled, solver(|options| options.memory_limit = Some(1))]
}

/// The oracle replays the answer, and finds its length.
#[track_caller]
fn assert_solves(game: &Game, board: &Vec<u8>, answer: &Answer) {
    let replayed = game.play(board, &solution(answer));
    assert_eq!(replayed, Some((game.goal.clone(), answer.length().unwrap())));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn answers_are_dijkstras((game, Distances(distances)) in any_small_game(), walk in choices(200)) {
        let (board, _) = game.walk(&walk);
        let (puzzle, least) = (game.puzzle(&board), distances[&board]);
        let expected = game.solutions(&board, &distances);
        for solver in [Solver::default(), asked(|it| it.algorithm = Some(Algorithm::Bidirectional))] {
            let answer = solver.solve(&puzzle);
            prop_assert_eq!((answer.distance(), answer.lower_bound), (Some(least), least));
            prop_assert_eq!(&solution(&answer), &expected[0]);
            prop_assert_eq!(answer.metric == Metric::Cost, game.costs.is_some());
        }
        prop_assert_eq!(Solver::default().any_solution().solve(&puzzle).distance(), Some(least));
        let all = asked(|it| it.all = true).solve(&puzzle).solutions;
        prop_assert_eq!(Vec::from_iter(all.iter().map(|it| letters(it))), expected);
        for solver in starved() {
            let answer = solver.solve(&puzzle);
            assert_solves(&game, &board, &answer);
            prop_assert!(answer.lower_bound <= least && (answer.lower_bound > 0) == (least > 0));
        }
    }

    #[test]
    fn check_agrees_on_swapped_boards(
        (game, Distances(distances)) in any_small_game(),
        walk in choices(60),
        swaps in prop::collection::vec((0..64usize, 0..64usize), 1..4),
    ) {
        let (mut board, _) = game.walk(&walk);
        let open = Vec::from_iter((0..board.len()).filter(|&cell| board[cell] != WALL));
        for (a, b) in swaps {
            board.swap(open[a % open.len()], open[b % open.len()]);
            let puzzle = game.puzzle(&board);
            let (check, answer) = (puzzle.check(), solve(&puzzle));
            prop_assert_eq!(check.solvable, distances.contains_key(&board));
            prop_assert_eq!(answer.distance(), distances.get(&board).copied());
            let has_closed_cells = board.contains(&WALL) || !game.fixed.is_empty();
            let names_it = ["room", "ring", "is fixed"].iter().any(|it| check.to_string().contains(it));
            prop_assert_eq!(names_it, has_closed_cells, "{}", check);
            if let Some((a, b)) = check.mend {
                let (mut mended, places) = (board.clone(), puzzle.start().places());
                mended.swap(places[a.index()].index(), places[b.index()].index());
                prop_assert!(distances.contains_key(&mended));
            }
        }
    }

    #[test]
    fn hints_and_marks_are_dijkstras((game, Distances(distances)) in any_small_game(), walk in choices(30)) {
        let (board, there) = game.walk(&walk);
        let puzzle = game.puzzle(&board);
        let hint = Solver::default().hint(&puzzle);
        let mut expected = Vec::from_iter(
            game.moves(&board).into_iter().map(|(letter, cost, next)| (letter, cost, distances[&next])),
        );
        expected.sort_by_key(|&(_, cost, left)| cost + left);
        let found = hint.choices.iter().map(|it| (it.direction.letter(), it.cost, it.length));
        prop_assert_eq!(Vec::from_iter(found), expected.clone());
        prop_assert!(hint.choices.iter().all(Choice::is_proven));
        expected.retain(|&(_, cost, left)| cost + left == distances[&board]);
        prop_assert_eq!(hint.best().count(), expected.len());

        let forth = Notation::Blank.read(&there).unwrap().resolve(puzzle.goal()).0;
        let back = Move::undone(&forth);
        let after = |made: usize| game.play(&board, &letters(&back[..made])).unwrap();
        let whole = |made: usize| after(made).1 + distances[&after(made).0];
        let wasted = Vec::from_iter((0..back.len()).filter(|&at| whole(at + 1) > whole(at)));
        let claim = [(&puzzle, Claim::Moves(back.clone().into()))];
        let mark = asked(|it| it.optimal = true).mark(&claim, Wasted::All).remove(0);
        prop_assert_eq!((mark.length(), mark.correct), (Some(after(back.len()).1), wasted.is_empty()));
        prop_assert_eq!((mark.first_wasted, mark.wasted_moves), (wasted.first().copied(), Some(wasted)));
    }

    #[test]
    fn the_classroom_stays_admissible((game, Distances(distances)) in any_small_game(), walk in choices(14)) {
        let (board, _) = game.walk(&walk);
        let (puzzle, least) = (game.puzzle(&board), distances[&board]);
        let fewest = Game { costs: None, ..game.clone() }.distances().unwrap()[&board];
        // Where one move costs as much as a thousand, IDA* would try every shorter walk of cheap ones.
        let searches = Algorithm::ALL.iter().filter(|it| it.is_stepwise());
        for &search in searches.filter(|&&it| it != Algorithm::IdaStar || least < 60) {
            for &heuristic in &HeuristicKind::ALL[..if search.takes_heuristic() { 5 } else { 1 }] {
                let answer = asked(|it| {
                    it.algorithm = Some(search);
                    it.heuristic = search.takes_heuristic().then_some(heuristic);
                    it.depth_limit = (search == Algorithm::Dls).then_some(fewest as u32);
                })
                .solve(&puzzle);
                assert_solves(&game, &board, &answer);
                prop_assert!(answer.lower_bound <= least && answer.stats.estimate <= least);
                match search {
                    Algorithm::Dfs | Algorithm::Greedy => {}
                    _ if search.ignores_costs() => prop_assert_eq!(solution(&answer).len(), fewest),
                    _ => prop_assert_eq!(answer.distance(), Some(least)),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn shuffles_are_the_solvable_boards((game, Distances(distances)) in any_small_game()) {
        let (solved, solver) = (game.puzzle(&game.goal), Solver::default());
        let too_many = solver.shuffles_like(&solved, distances.len(), false, 1).err();
        prop_assert_eq!(too_many, Some(DistanceError::TooFew(distances.len() - 1)));
        let count = (distances.len() - 1).min(400);
        let dealt = solver.shuffles_like(&solved, count, false, 1).unwrap();
        let dealt = HashSet::<_>::from_iter(dealt.map(|it| cells(&solved, it.unwrap().start())));
        prop_assert_eq!(dealt.len(), count);
        prop_assert!(dealt.iter().all(|board| distances[board] > 0));

        let farthest = *distances.values().max().unwrap();
        match solver.scramble_at(farthest, solved.size(), &solved, 1) {
            Ok(dealer) => {
                let found = dealer.map(|it| distances[&cells(&solved, it.unwrap().start())]);
                let expected = distances.values().copied().filter(|&it| it == farthest);
                prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
            }
            Err(error) => prop_assert_eq!((error, game.costs.is_some()), (DistanceError::Costs, true)),
        }
    }

    #[test]
    fn a_large_board_gets_a_solution_at_any_limit(game in any_game(any_picture(5..=7, 5)), seed: u64) {
        let solved = game.puzzle(&game.goal);
        if let Some(shuffled) = Scrambler::like(&solved, seed).next() {
            let board = cells(&solved, shuffled.start());
            let answer = starved()[seed as usize % 2].solve(&game.puzzle(&board));
            assert_solves(&game, &board, &answer);
        }
    }
}

#[test]
fn rooms_of_corridors_alone_are_solved_at_any_limit() {
    let pictures = [
        "...../.#.#./.....",
        "......../.######./......../.######./........",
        "......./.#.###./.#.###./.......",
        "......./.#.#.#./......./.#.#.#./.......",
        "...#.../.#...#./...#.../.#####./.......",
        "......../.######./.#....#./.#.##.#./.#.##.#./.#.##.#./...##.../########",
    ];
    for (picture, seed) in pictures.into_iter().zip(0..) {
        let game = Game::drawn(picture, 7 * seed as usize);
        let solved = game.puzzle(&game.goal);
        let board = cells(&solved, Scrambler::like(&solved, seed).next().unwrap().start());
        assert_solves(&game, &board, &starved()[0].solve(&game.puzzle(&board)));
    }
}

/// Costs of 1 change no length, so the ordinary engines can judge boards that Dijkstra's cannot.
#[test]
fn tables_and_wide_boards_agree_with_the_ordinary_engines() {
    let costs: Costs = "1=1".parse().unwrap();
    let shuffled = Scrambler::new("4x4".parse().unwrap(), &Goal::BlankLast, 5).unwrap().take(2);
    let walked = ["5x5", "6x6"].map(|size| {
        let dealt = Solver::default();
        dealt
            .scramble_at(30, size.parse().unwrap(), &Goal::Spiral, 1)
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
    });
    let mut used = Vec::new();
    for plain in shuffled.chain(walked) {
        let solver = asked(|it| it.optimal = true);
        let (expected, answer) =
            (solver.solve(&plain), solver.solve(&plain.clone().with_costs(&costs).unwrap()));
        assert_eq!(answer.distance(), expected.distance());
        assert!(plain.size().area() > 16 || answer.moves == expected.moves);
        used.push(answer.stats.heuristic);
    }
    assert!(used.contains(&HeuristicKind::Patterns));
}

/// Board 1 of Google's DevQuiz 2011, whose best published answer has 63 moves.
#[test]
fn a_large_board_gets_one_short_answer_on_any_threads() {
    let mut options = ReadOptions::default();
    (options.wall, options.goal) = (Some("=".into()), Some("sorted".into()));
    let rows = "12=E4/D9HIF/8=GN5/76LOA/BMTPK/QSR0J".into();
    let (puzzle, _) = Puzzle::from_value(&rows, &options).unwrap();
    let [one, two] = [1, 2].map(|threads| solver(|it| it.threads = threads).solve(&puzzle));
    assert!(one.length() <= Some(63) && one.lower_bound > 40, "{one:?}");
    assert_eq!((one.moves, one.stats.generated), (two.moves, two.stats.generated));
}

#[test]
fn walls_bar_moves_and_boards_are_dealt_far_from_the_goal() {
    let game = Game::drawn("...../.#.../...../...#./.....", 22);
    let (solved, solver) = (game.puzzle(&game.goal), Solver::default());
    let mark = |text| {
        solver
            .mark(&[(&solved, Claim::read(text, Notation::Blank, &solved))], Wasted::First)
            .remove(0)
    };
    assert_eq!((mark("ul").grade, mark("ul").length()), (Grade::Illegal, Some(1)));
    assert_eq!(solved.after(&[Move::Left, Move::Up]).unwrap_err().index, 1);
    let mut dealer = solver.scramble_at(36, solved.size(), &solved, 1).unwrap();
    assert_eq!(solver.solve(&dealer.next().unwrap().unwrap()).distance(), Some(36));
}

#[test]
fn other_mixes_are_refused_and_never_misanswered() {
    let game = Game { costs: Some(vec![2; 9]), ..Game::drawn(".../.../...", 8) };
    let (board, _) = game.walk(&[0, 0, 1, 0]);
    let puzzle = game.puzzle(&board);
    let requests = [
        request(|it| it.metric = Metric::Multi),
        request(|it| it.stages = Some(Stages::Rows)),
        request(|it| it.algorithm = Some(Algorithm::Table)),
        request(|it| (it.algorithm, it.all) = (Some(Algorithm::Bfs), true)),
    ];
    for request in requests {
        assert!(request.takes(&puzzle).is_err());
        let answer = Solver::default().with(request).unwrap().solve(&puzzle);
        assert_eq!((answer.distance(), answer.metric), (Some(8), Metric::Cost));
    }
    assert_eq!(Solver::default().split_proof(&puzzle, 2).err(), Some(ProofError::Unsupported));
    // A table of every ordinary board must not answer for boards with costs.
    let solver = Solver::default();
    crate::batch(&solver, &vec![Puzzle::from(puzzle.goal()); 100]);
    let answers = crate::batch(&solver, &[puzzle.clone(), puzzle.clone()]);
    assert!(answers.iter().all(|answer| answer.distance() == Some(8)));
    assert!(!solver.look_up_batch(&[puzzle.clone(), puzzle], |_| {}));
}
