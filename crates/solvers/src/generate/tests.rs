//! Rejection against breadth-first search, on puzzles that are small enough for both.

use std::collections::HashMap;

use npuzzle_core::{Metric, Puzzle, ReadOptions};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::by_distance::BoardsByDistance;
use super::rejection::Rejection;
use super::walks::Walk;
use crate::api::Solver;
use crate::strategy::DistanceQueries;

const DRAWS_PER_BOARD: usize = 25;

#[test]
fn rejection_draws_each_board_at_a_distance_equally_often() {
    // Distances up to 12 are dealt from walks, and farther ones from shuffles.
    let cases: [(_, _, &[usize]); 7] = [
        ("1 2 3/4 0 5/6 7 8", Metric::Single, &[10]),
        ("1 2 3/4 5 0", Metric::Single, &[18]),
        ("1 2 3/4 5 0", Metric::Multi, &[7, 17]),
        ("a a b/a b b/c c _", Metric::Single, &[8]),
        ("1 2 3/4 ? ?", Metric::Single, &[4, 16]),
        ("? 1 ?/2 3 4", Metric::Single, &[3, 17]),
        ("1 2 ?/? ? ?", Metric::Multi, &[2]),
    ];
    let (solver, random) = (Solver::default(), &mut ChaCha8Rng::seed_from_u64(1));
    for (goal, metric, distances) in cases {
        let mut options = ReadOptions::default();
        options.goal = Some(goal.into());
        let (solved, limits) = (&Puzzle::read_solved(&options, 3).unwrap(), solver.limits());
        let mut queries = DistanceQueries::new(solved, metric, &solver.tables, true);
        for &distance in distances {
            let near = BoardsByDistance::new(solved.clone(), metric, distance, limits).unwrap();
            let listed = near.list(distance, limits).unwrap().boards.into_iter();
            let mut times: HashMap<_, _> =
                listed.map(|board| (solved.with_start(board).unwrap(), 0.0)).collect();
            let walk = Walk { solved, metric, distance, limits };
            let mut rejection = Rejection::new(walk).unwrap();
            for _ in 0..DRAWS_PER_BOARD * times.len() {
                let board = rejection.draw(walk, &mut queries, random).unwrap().unwrap();
                *times.get_mut(&solved.with_start(board).unwrap()).unwrap() += 1.0;
            }
            // Pearson's chi-squared has a mean of one for each board, and a variance of two.
            let (mean, boards) = (DRAWS_PER_BOARD as f64, times.len() as f64);
            let chi_squared: f64 = times.values().map(|it| (it - mean) * (it - mean) / mean).sum();
            assert!(chi_squared < boards + 4.0 * (2.0 * boards).sqrt(), "{goal} at {distance}");
        }
    }
}
