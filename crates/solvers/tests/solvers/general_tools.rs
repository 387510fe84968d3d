//! Hints, marks and levels under pushes, twins and free cells, against breadth-first search.

use std::collections::HashSet;

use npuzzle_solvers::*;
use proptest::prelude::*;

use crate::general::{counting, first_row, in_metric, painted, shuffled};
use crate::general_oracle::{Letters, any_letters, any_metric, any_sparse, push_distributions};
use crate::{letters, puzzle, seeded};

fn small_puzzles() -> impl Strategy<Value = Letters> {
    prop_oneof![
        any_letters(&["2x2", "3x2", "2x3"], 8),
        any_letters(&["4x2", "3x3"], 3),
        any_sparse(&["B"])
    ]
}

fn distance(goal: &Letters, puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    let labels = puzzle.labels().unwrap();
    let board = puzzle.start().tiles().iter().map(|&tile| labels.of_tile(tile).to_string());
    Letters { board: board.collect(), ..goal.clone() }.shortest(metric).map(|(length, _)| length)
}

#[test]
fn the_boards_to_deal_in_pushes_are_the_published_numbers() {
    let solver = in_metric(Metric::Multi);
    for (size, published) in push_distributions().filter(|(size, _)| size.area() <= 8) {
        let dealer = |distance| solver.scramble_at(distance, size, &Goal::BlankLast, 1);
        let counts = (0..published.len()).map(|distance| dealer(distance).unwrap().count());
        assert_eq!(counts.collect::<Vec<_>>(), published);
        assert_eq!(dealer(99).unwrap_err(), DistanceError::TooFar(published.len() - 1));
    }
    let too_far = solver.scramble_at(44, "4x4".parse().unwrap(), &Goal::BlankLast, 1);
    assert_eq!(too_far.unwrap_err(), DistanceError::TooFar(43));
}

#[test]
fn boards_that_are_too_many_to_list_are_dealt_at_their_distance() {
    let cases = [
        (shuffled("4x3", 1), Metric::Multi, 20),
        (shuffled("7x7", 1), Metric::Multi, 9),
        (first_row(&shuffled("4x4", 1)), Metric::Single, 12),
        (first_row(&shuffled("4x4", 1)), Metric::Multi, 3),
        (painted(&shuffled("6x5", 1), |tile| tile, |tile| tile == 8), Metric::Single, 9),
    ];
    for (like, metric, distance) in cases {
        let solver = counting(metric, &Solver::default(), |request| request.optimal = true);
        let dealt = solver.scramble_at(distance, like.size(), &like, 3).unwrap().take(3);
        let dealt: HashSet<Puzzle> = dealt.map(Result::unwrap).collect();
        assert_eq!(dealt.len(), 3);
        for puzzle in dealt {
            assert_eq!(puzzle.labels(), like.labels());
            assert_eq!(solver.solve(&puzzle).length(), Some(distance), "{}", puzzle.start());
        }
    }
}

#[test]
fn a_hint_names_each_push() {
    let hint = in_metric(Metric::Multi).hint(&puzzle("123456078", &Goal::BlankLast));
    let named: Vec<_> = hint.choices.iter().map(|c| (letters(&c.moves()), c.length)).collect();
    assert_eq!(named, [("rr", 0), ("r", 1), ("u", 2), ("uu", 2)].map(|(m, l)| (m.to_string(), l)));
}

#[test]
fn a_large_boards_hint_in_pushes_never_contradicts_itself() {
    let hint = in_metric(Metric::Multi).hint(&shuffled("6x3", 4));
    let length = hint.answer.length().unwrap();
    assert_eq!((hint.choices.len(), hint.choices[0].length), (7, length - 1));
    assert!(hint.choices.iter().all(|c| c.lower_bound <= c.length && c.length <= length + 1));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn hints_give_the_length_after_each_move(start in small_puzzles(), metric in any_metric()) {
        let after = |(name, board): (String, Vec<u8>)| {
            let after = Letters { board: String::from_utf8(board).unwrap(), ..start.clone() };
            Some((after.shortest(metric)?.0, name))
        };
        let mut expected: Vec<_> =
            start.moves(start.board.as_bytes(), metric).into_iter().filter_map(after).collect();
        expected.sort();
        let hint = in_metric(metric).hint(&start.puzzle());
        prop_assert_eq!(hint.answer.length(), start.shortest(metric).map(|truth| truth.0));
        prop_assert!(hint.choices.iter().all(Choice::is_proven));
        let found: Vec<_> = hint.choices.iter().map(|c| (c.length, letters(&c.moves()))).collect();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn wasted_moves_bring_the_goal_no_nearer(
        start in small_puzzles(),
        metric in any_metric(),
        stroll in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..14),
    ) {
        let (puzzle, mut moves) = (start.puzzle(), stroll);
        let mut board = puzzle.start().clone();
        moves.retain(|&direction| board.slide(direction).is_some());
        let Some(rest) = solve(&puzzle.after(&moves)?).moves else { return Ok(()) };
        moves.extend(rest);
        let (mut now, mut left) = (puzzle.clone(), vec![distance(&start, &puzzle, metric)]);
        for played in metric.split(&moves) {
            now = now.after(played)?;
            left.push(distance(&start, &now, metric));
        }
        let wasted: Vec<usize> = (0..left.len() - 1).filter(|&at| left[at + 1] >= left[at]).collect();

        let (solver, written) = (in_metric(metric), WrittenMoves::from(moves));
        let verdict = crate::mark(&solver, &puzzle, written.clone());
        prop_assert_eq!(verdict.length(), Some(left.len() - 1));
        prop_assert_eq!(verdict.is_shortest(), Some(wasted.is_empty()));
        prop_assert_eq!(verdict.first_wasted, wasted.first().copied());
        let marks = solver.mark(&[(&puzzle, Claim::Moves(written))], Wasted::All);
        prop_assert_eq!(&marks[0].wasted_moves, &Some(wasted));
    }

    #[test]
    fn levels_are_different_and_at_their_distances(
        like in small_puzzles(),
        metric in any_metric(),
        farthest in 0..9usize,
    ) {
        let solver = in_metric(metric);
        let deal = |last, count| solver.levels(LevelPlan::new(0..=last, count), like.size, &like.puzzle(), 5);
        let last = match deal(farthest, 1) {
            Err(DistanceError::TooFar(most)) => most,
            _ => farthest,
        };
        let levels: Vec<Level> = deal(last, last + 1)?.collect::<Result<_, _>>()?;
        prop_assert!(levels.iter().map(|level| level.distance).eq(0..=last));
        for level in levels {
            prop_assert_eq!(distance(&like, &level.puzzle, metric), Some(level.distance));
            prop_assert_eq!(solver.solve(&level.puzzle).length(), Some(level.distance));
        }
    }
}
