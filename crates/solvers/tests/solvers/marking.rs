//! Hints and marks, against breadth-first search and the oracle.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::time::Duration;

use npuzzle_solvers::{
    Claim, Goal, Grade, Move, Notation, Puzzle, Solver, Status, Stop, Wasted, solve,
};
use proptest::prelude::*;

use crate::exact::KORF;
use crate::{any_goal, oracle, puzzle, seeded, shuffles, solver, walk};

fn shortest(puzzle: &Puzzle) -> usize {
    oracle::shortest_solutions(puzzle)[0].len()
}

#[test]
fn hints_agree_with_breadth_first_search_on_every_8_puzzle() {
    let goal = Goal::BlankLast.grid("3x3".parse().unwrap()).unwrap();
    let mut distances = ahash::AHashMap::from([(goal.clone(), 0)]);
    let (mut queue, mut puzzles) = (VecDeque::from([goal.clone()]), Vec::new());
    let mut expected = Vec::new();
    while let Some(board) = queue.pop_front() {
        let (distance, mut after) = (distances[&board], Vec::new());
        for direction in Move::ALL {
            let mut next = board.clone();
            let Some(_) = next.slide(direction) else { continue };
            let discover = || {
                queue.push_back(next.clone());
                distance + 1
            };
            after.push((*distances.entry(next.clone()).or_insert_with(discover), direction));
        }
        after.sort();
        expected.push((distance, after));
        puzzles.push(Puzzle::between(board, goal.clone()).unwrap());
    }
    let mut seen = 0;
    Solver::default().hint_batch(&puzzles, |index, hint| {
        let after = hint.choices.iter().map(|choice| (choice.length, choice.direction)).collect();
        assert_eq!((hint.answer.length().unwrap(), after), expected[index]);
        assert!(hint.choices.iter().all(|choice| choice.is_proven()));
        seen += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(seen, 181_440);
}

#[test]
fn a_hint_says_what_is_unproven_and_never_contradicts_itself() {
    let large = shuffles("5x5", &Goal::BlankLast, 1).next().unwrap();
    let hasty = solver(|options| options.time_limit = Some(Duration::ZERO));
    let hints = [Solver::default().hint(&large), hasty.hint(&puzzle(KORF[0].0, &Goal::BlankFirst))];
    assert_eq!(hints.each_ref().map(|hint| hint.answer.stopped), [None, Some(Stop::Time)]);
    for hint in hints {
        let length = hint.answer.length().unwrap();
        assert_eq!((hint.answer.status, hint.choices[0].length), (Status::Solved, length - 1));
        assert!(hint.choices.iter().all(|c| c.lower_bound < c.length && c.length <= length + 1));
    }
    assert!(Solver::default().hint(&puzzle("213456780", &Goal::BlankLast)).choices.is_empty());
}

#[test]
fn each_kind_of_answer_gets_its_grade() {
    let [easy, stuck] = ["123406758", "213456780"].map(|board| puzzle(board, &Goal::BlankLast));
    let cases = [
        (&easy, "dlrr", Grade::Longer, true),
        (&stuck, " Unsolvable.", Grade::Unsolvable, true),
        (&easy, "dr", Grade::Shortest, true),
        (&easy, "no solution", Grade::Solvable, false),
        (&easy, "dd", Grade::Illegal, false),
        (&stuck, "u", Grade::Misses, false),
        (&stuck, " ", Grade::Missing, false),
        (&easy, "no idea", Grade::Unreadable, false),
    ];
    let answers = cases.map(|(board, text, ..)| (board, Claim::read(text, Notation::Blank, board)));
    let marks = Solver::default().mark(&answers, Wasted::First);
    let strict = crate::asked(|request| request.optimal = true).mark(&answers, Wasted::First);
    for (((.., grade, correct), mark), strict) in cases.into_iter().zip(marks).zip(strict) {
        assert_eq!((mark.grade, mark.correct), (grade, correct));
        assert_eq!(strict.correct, correct && grade != Grade::Longer);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn hints_agree_with_the_oracle(size in "3x3|4x4|2x6|5x5", steps in 0..26usize, seed: u64) {
        let puzzle = walk(size.parse()?, &any_goal(size.parse()?, seed), steps, seed);
        let after = |m: Move| Some((m, shortest(&puzzle.after(&[m]).ok()?)));
        let expected: HashMap<_, _> = Move::ALL.into_iter().filter_map(after).collect();
        let choices = Solver::default().hint(&puzzle).choices;
        prop_assert!(choices.iter().all(|choice| choice.is_proven()));
        prop_assert_eq!(HashMap::from_iter(choices.iter().map(|c| (c.direction, c.length))), expected);
    }

    #[test]
    fn the_wasted_moves_are_those_that_bring_the_goal_no_nearer(
        size in "2x2|3x3|4x4|5x5",
        seed: u64,
        strolls in prop::collection::vec(prop::collection::vec(0..4usize, 0..12), 4),
    ) {
        let puzzle = walk(size.parse()?, &any_goal(size.parse()?, seed), seed as usize % 14, seed);
        let (mut answers, mut expected) = (Vec::new(), Vec::new());
        for stroll in strolls {
            let mut board = puzzle.start().clone();
            let mut moves: Vec<Move> = stroll.into_iter().map(|index| Move::ALL[index]).collect();
            moves.retain(|&direction| board.slide(direction).is_some());
            moves.extend(solve(&puzzle.after(&moves)?).moves.unwrap());
            let left = |made: usize| shortest(&puzzle.after(&moves[..made]).unwrap());
            expected.push(Some((0..moves.len()).filter(|&at| left(at + 1) >= left(at)).collect()));
            answers.push((&puzzle, Claim::Moves(moves.into())));
        }
        let marks = Solver::default().mark(&answers, Wasted::All);
        prop_assert_eq!(marks.into_iter().map(|m| m.wasted_moves).collect::<Vec<_>>(), expected);
    }
}
