//! A proof in pieces says "optimal" only when its results cover the whole search.

use std::time::Duration;

use npuzzle_solvers::{Goal, Piece, PieceResult, Proof, ProofError, Puzzle, Solver, Status, Stop};

use crate::{oracle, shuffles, solver, walk};

const CUTS: [&str; 4] = ["l", "lu", "r", "ul"];

fn near_board(steps: usize) -> Puzzle {
    walk("4x5".parse().unwrap(), &Goal::BlankLast, steps, steps as u64)
}

/// Pieces as `docs/clusters.md` describes them, whose solution is four moves too long.
fn pieces(puzzle: &Puzzle, cuts: &[&str], backwards: bool) -> Vec<Piece> {
    let (board, goal, count) = (puzzle.start(), puzzle.goal(), cuts.len() + 1);
    let moves = oracle::shortest_solutions(puzzle).swap_remove(0) + "lrud";
    let piece = |number: usize| {
        let from = if number == 1 { "" } else { cuts[number - 2] };
        let to = cuts.get(number - 1).map_or("null".to_owned(), |to| format!("{to:?}"));
        let line = format!(
            r#"{{"proof":1,"result":false,"piece":{number},"pieces":{count},"split":7,
            "board":"{board}","goal":"{goal}","backwards":{backwards},
            "from":"{from}","to":{to},"moves":"{moves}","lower_bound":0}}"#
        );
        line.parse().unwrap()
    };
    (1..=count).map(piece).collect()
}

/// Each result goes through its line of text.
fn results(solver: &Solver, pieces: &[Piece]) -> Vec<PieceResult> {
    pieces.iter().map(|piece| solver.work_on(piece).to_string().parse().unwrap()).collect()
}

fn join<'a>(results: impl IntoIterator<Item = &'a PieceResult>) -> Result<Proof, ProofError> {
    let mut results = results.into_iter().cloned();
    let mut proof = Proof::new(results.next().unwrap());
    results.try_for_each(|result| proof.add(result)).map(|()| proof)
}

#[test]
fn pieces_find_a_shorter_solution_and_prove_it_only_all_together() {
    let solver = Solver::default();
    for (steps, backwards) in (1..36).step_by(3).zip([false, true].into_iter().cycle()) {
        let puzzle = near_board(steps);
        let shortest = oracle::shortest_solutions(&puzzle)[0].len();
        let results = results(&solver, &pieces(&puzzle, &CUTS, backwards));
        let answer = join(results.iter().rev().chain(&results[1..3])).unwrap().answer();
        assert_eq!((answer.status, answer.length()), (Status::Optimal, Some(shortest)));
        for lost in 0..results.len() {
            let others = results[..lost].iter().chain(&results[lost + 1..]);
            let proof = join(others.clone().chain(others)).unwrap();
            assert_eq!((proof.missing(), proof.answer().status), (vec![lost + 1], Status::Solved));
            assert!(proof.answer().lower_bound <= shortest);
        }
    }
}

#[test]
fn a_piece_that_a_limit_ended_stays_missing_until_it_is_done_again() {
    let pieces = pieces(&near_board(30), &CUTS, false);
    let hasty = solver(|options| options.time_limit = Some(Duration::ZERO)).work_on(&pieces[2]);
    assert_eq!(hasty.stopped(), Some(Stop::Time));
    let (done, hasty) = (results(&Solver::default(), &pieces), hasty.to_string().parse().unwrap());
    let mut proof = join([&done[0], &done[1], &hasty, &done[3], &done[4]]).unwrap();
    assert_eq!((proof.missing(), proof.answer().status), (vec![3], Status::Solved));
    proof.add(done[2].clone()).unwrap();
    proof.add(hasty).unwrap();
    assert_eq!(proof.answer().status, Status::Optimal);
}

#[test]
fn results_that_are_cut_off_changed_or_of_another_proof_are_refused() {
    let (solver, puzzle) = (Solver::default(), near_board(20));
    let own = results(&solver, &pieces(&puzzle, &CUTS, false));
    let line = own[1].to_string();
    for end in 0..line.len() {
        assert_eq!(line[..end].parse::<PieceResult>(), Err(ProofError::Unreadable));
    }
    let changed = |old, new| line.replace(old, new).parse::<PieceResult>().unwrap_err();
    assert_eq!(changed(r#""proof":1"#, r#""proof":2"#), ProofError::Version(2));
    assert_eq!(changed("true", "false"), ProofError::NotAResult);
    for (old, new) in [(r#"moves":""#, r#"moves":"l"#), (r#"piece":2"#, r#"piece":1"#)] {
        assert!(matches!(changed(old, new), ProofError::Inconsistent(_)), "{new}");
    }
    // These have the same checksum and number of pieces.
    let mixed = |other: &[Piece]| {
        let other = results(&solver, other);
        join(own[..2].iter().chain(&other[2..])).unwrap_err()
    };
    assert_eq!(mixed(&pieces(&puzzle, &["l", "r", "ru", "u"], false)), ProofError::OtherSplit);
    assert_eq!(mixed(&pieces(&puzzle, &CUTS, true)), ProofError::OtherSplit);
    assert_eq!(mixed(&pieces(&near_board(21), &CUTS, false)), ProofError::OtherPuzzle);
}

#[test]
fn a_split_leaves_work_for_its_pieces_and_they_prove_what_one_search_does() {
    let puzzle = shuffles("3x6", &Goal::BlankLast, 1).next().unwrap();
    let solver = crate::asked(|request| request.optimal = true);
    let pieces = solver.split_proof(&puzzle, 3).unwrap();
    let results = results(&solver, &pieces);
    assert!(join(&results[..2]).unwrap().answer().status != Status::Optimal);
    let answer = join(&results).unwrap().answer();
    assert_eq!((answer.status, answer.length()), (Status::Optimal, solver.solve(&puzzle).length()));
}

/// Even the weakest tables of a thin board cost more than those of a square one.
#[test]
fn thin_boards_are_split_and_their_pieces_worked() {
    let solver = Solver::default();
    for (size, seed) in ["9x2", "2x10", "11x2", "2x11", "12x2", "7x3", "3x8"].into_iter().zip(1..) {
        let puzzle = walk(size.parse().unwrap(), &Goal::BlankLast, 24, seed);
        let answer = join(&results(&solver, &pieces(&puzzle, &CUTS, false))).unwrap().answer();
        assert_eq!(answer.distance(), Some(oracle::shortest_solutions(&puzzle)[0].len()), "{size}");
    }
    let far = shuffles("2x11", &Goal::BlankLast, 1).next().unwrap();
    assert_eq!(solver.split_proof(&far, 3).unwrap().len(), 3);
}
