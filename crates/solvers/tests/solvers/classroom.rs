//! The textbook searches: their counts, their claims, their traces and their comparison.

use std::sync::atomic::Ordering::Relaxed;

use npuzzle_solvers::Algorithm::{AStar, Bfs, Dfs, Dls, Greedy, IdaStar, Iddfs, UniformCost};
use npuzzle_solvers::HeuristicKind::{Manhattan, Misplaced};
use npuzzle_solvers::{
    Algorithm, Answer, CustomHeuristic, Goal, GoalTest, HeuristicKind, Lineup, MoveOrder, Puzzle,
    Request, RequestError, Solver, Status, Stop, TraceStep,
};
use proptest::prelude::*;

use crate::textbook::{Counts, Student};
use crate::{any_goal, oracle, puzzle, seeded, shuffles, solution, solver, walk};

fn request(algorithm: Algorithm, change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::default();
    request.algorithm = Some(algorithm);
    request.heuristic = algorithm.takes_heuristic().then_some(Manhattan);
    // No 8-puzzle needs more.
    request.depth_limit = (algorithm == Dls).then_some(31);
    change(&mut request);
    request
}

fn run(algorithm: Algorithm, puzzle: &Puzzle, change: impl FnOnce(&mut Request)) -> Answer {
    Solver::default().with(request(algorithm, change)).unwrap().solve(puzzle)
}

fn stepwise() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.is_stepwise())
}

/// The ten smallest searches of R. E. Korf, *Depth-first iterative-deepening* (1985), with the
/// nodes that he counted, the start included.
#[test]
fn idastar_generates_the_nodes_that_korf_published() {
    for (board, nodes) in [
        ("0197bd53ec4286af", 540_860),
        ("e19648c57230abdf", 546_344),
        ("45729ecd036b81fa", 877_823),
        ("d8e39107f54ac26b", 927_212),
        ("9e578f12a4d6c0b3", 1_002_927),
        ("7b83e06f14d95c2a", 1_280_495),
        ("57b80e9dac3f6142", 1_337_340),
        ("6a1ef835d02749bc", 1_411_294),
        ("d9e6c81234075abf", 1_599_909),
        ("3e9b5482dc67a1f0", 1_650_696),
    ] {
        let board = puzzle(board, &Goal::BlankFirst);
        let answer = run(IdaStar, &board, |r| r.order = "ulrd".parse().ok());
        assert_eq!(answer.stats.generated + 1, nodes);
    }
}

#[test]
fn only_a_shortest_solution_is_called_optimal_and_a_weight_is_kept() {
    let goal = Goal::BlankLast;
    let (auto, mut unproven) = (Solver::default(), 0);
    for board in shuffles("3x2", &goal, 1).chain(shuffles("3x3", &goal, 1).take(6)) {
        let shortest = oracle::shortest_solutions(&board)[0].len();
        let mut requests: Vec<_> = Algorithm::ALL.iter().map(|&a| request(a, |_| ())).collect();
        requests.extend(stepwise().map(|a| request(a, |r| r.goal_test = Some(GoalTest::Generate))));
        requests.extend([1.1, 1.5, 3.0, 1e6].map(|w| request(AStar, |r| r.weight = Some(w))));
        for request in
            requests.into_iter().filter(|r| !matches!(r.search(), Dls | Iddfs) || shortest < 24)
        {
            let answer = auto.with(request.clone()).unwrap().solve(&board);
            let (length, is_optimal) = (answer.length().unwrap(), answer.status == Status::Optimal);
            assert!(answer.lower_bound <= shortest && (!is_optimal || length == shortest));
            assert!(is_optimal || !request.proves_shortest(), "{request:?}");
            assert!(request.weight.is_none_or(|weight| length as f64 <= weight * shortest as f64));
            unproven += usize::from(length > shortest);
        }
    }
    assert!(unproven > 100);
}

#[test]
fn a_custom_heuristic_guides_like_a_built_in_one_and_proves_nothing() {
    let board = puzzle("23415x768", &Goal::BlankLast);
    let misplaced = CustomHeuristic::new(|board, goal| {
        let pairs = board.tiles().iter().zip(goal.tiles());
        pairs.filter(|(tile, wanted)| tile != wanted && tile.number() != 0).count() as f64
    });
    for algorithm in [AStar, IdaStar, Greedy] {
        let built_in = run(algorithm, &board, |r| r.heuristic = Some(Misplaced));
        let custom = |heuristic: &CustomHeuristic| {
            run(algorithm, &board, |r| {
                (r.heuristic, r.custom_heuristic) = (None, Some(heuristic.clone()))
            })
        };
        let own = custom(&misplaced);
        assert_eq!((&own.moves, own.stats.expanded), (&built_in.moves, built_in.stats.expanded));
        assert_eq!((own.status, own.lower_bound), (Status::Solved, 0));
        assert_eq!((own.stats.heuristic, own.stats.estimate), (HeuristicKind::Custom, 6));
        for odd in [f64::NAN, f64::INFINITY, -3.5] {
            assert_eq!(custom(&CustomHeuristic::new(move |_, _| odd)).length(), Some(19));
        }
    }
}

#[test]
fn a_custom_heuristic_can_stop_the_search_at_once() {
    let answer = run(AStar, &puzzle("23415x768", &Goal::BlankLast), |request| {
        let cancel = request.cancel.clone();
        request.heuristic = None;
        request.custom_heuristic = Some(CustomHeuristic::new(move |_, _| {
            cancel.store(true, Relaxed);
            0.0
        }));
    });
    assert_eq!((answer.stopped, answer.stats.expanded), (Some(Stop::Cancelled), 0));
}

#[test]
fn senseless_requests_are_refused() {
    let refusal = |algorithm, change: fn(&mut Request)| {
        Solver::default().with(request(algorithm, change)).unwrap_err()
    };
    assert_eq!(refusal(IdaStar, |r| r.weight = Some(2.0)), RequestError::Weight(IdaStar));
    assert_eq!(refusal(AStar, |r| r.weight = Some(f64::NAN)), RequestError::WeightRange);
    assert_eq!(refusal(AStar, |r| r.weight = Some(0.5)), RequestError::WeightRange);
    assert_eq!(refusal(Greedy, |r| r.all = true), RequestError::NoProof);
    let custom = |r: &mut Request| r.heuristic = Some(HeuristicKind::Custom);
    assert_eq!(refusal(AStar, custom), RequestError::CustomHeuristic);
    let auto = Algorithm::Auto;
    assert_eq!(refusal(auto, |r| r.order = Some(MoveOrder::default())), RequestError::Order(auto));
    assert_eq!(refusal(auto, |r| r.trace = Some(1)), RequestError::Trace(auto));
    assert!(["udl", "uudl", "udlrx", ""].iter().all(|text| text.parse::<MoveOrder>().is_err()));
    assert_eq!("Up, Down, Left, Right".parse::<MoveOrder>().unwrap().to_string(), "udlr");
}

#[test]
fn a_trace_is_the_search_and_says_when_it_ends_early() {
    let board = walk("3x2".parse().unwrap(), &Goal::BlankLast, 14, 3);
    for algorithm in stepwise() {
        let answer = run(algorithm, &board, |r| r.trace = Some(usize::MAX));
        let trace = answer.trace.as_ref().unwrap();
        for node in &trace.nodes {
            let (mut before, g) = match node.parent {
                Some((parent, _)) => (trace.nodes[parent].board.clone(), trace.nodes[parent].g + 1),
                None => (board.start().clone(), 0),
            };
            node.parent.inspect(|&(_, direction)| _ = before.slide(direction));
            assert_eq!((&node.board, node.g), (&before, g), "{algorithm}");
        }
        let is_expansion = |step: &&TraceStep| matches!(step, TraceStep::Expand { .. });
        assert_eq!(trace.steps.iter().filter(is_expansion).count() as u64, answer.stats.expanded);
        let Some(&TraceStep::Goal { node, .. }) = trace.steps.last() else { panic!("no goal") };
        assert_eq!((Some(trace.nodes[node].g), trace.truncated), (answer.length(), false));

        let short = run(algorithm, &board, |r| r.trace = Some(3)).trace.unwrap();
        assert!(short.truncated && trace.steps.starts_with(&short.steps));
        assert_eq!(short.steps.iter().filter(is_expansion).count(), 3);
    }
}

#[test]
fn the_branching_factor_is_the_textbooks() {
    let mut answer = run(AStar, &puzzle("283164705", &Goal::Spiral), |_| ());
    // Russell and Norvig's example: 52 nodes for a solution of 5 moves.
    answer.stats.generated = 52;
    assert_eq!(format!("{:.2}", answer.branching_factor().unwrap()), "1.92");
    answer.stats.generated = 5;
    assert!((answer.branching_factor().unwrap() - 1.0).abs() < 1e-6);
    assert_eq!(run(Bfs, &puzzle("123456780", &Goal::BlankLast), |_| ()).branching_factor(), None);
}

#[test]
fn a_comparison_gives_means_by_shortest_length_and_counts_limits() {
    let mut lineup = Lineup::default();
    (lineup.algorithms, lineup.heuristics) = (vec![Bfs, AStar], vec![Manhattan]);
    let mut comparison = solver(|o| o.memory_limit = Some(12 << 20)).compare(&lineup).unwrap();
    let boards = ["123406758", "123456078", "867254301", "213456780"];
    let boards = boards.map(|board| puzzle(board, &Goal::BlankLast));
    let rows: Vec<Vec<_>> = boards.iter().map(|board| comparison.run(board).collect()).collect();
    let means = comparison.means();
    let groups: Vec<_> = means.iter().map(|m| (m.shortest.unwrap(), m.boards, m.stopped)).collect();
    assert_eq!(groups, [(2, 2, 0), (2, 2, 0), (31, 1, 1), (31, 1, 0)]);
    let expanded = |board: usize| rows[board][0].answer.as_ref().unwrap().stats.expanded as f64;
    let mean = |at: usize| means[at].figure(npuzzle_solvers::Figure::Expanded);
    assert_eq!((mean(0), mean(2)), (Some((expanded(0) + expanded(1)) / 2.0), None));

    (lineup.algorithms, lineup.heuristics, lineup.weights) = (vec![Bfs], vec![], vec![2.0]);
    assert_eq!(Solver::default().compare(&lineup).unwrap_err(), RequestError::Weight(Bfs));
}

proptest! {
    #![proptest_config(seeded(48))]

    /// A trace, however short, makes the classroom's own code run.
    #[test]
    fn idastar_in_blocks_has_the_classrooms_solution_and_counts(
        width in 2..=5usize,
        height in 2..=5usize,
        steps in 0..44usize,
        seed: u64,
        order in Just(vec!['u', 'd', 'l', 'r']).prop_shuffle(),
    ) {
        let (size, order) = (npuzzle_solvers::Size::new(width, height)?, String::from_iter(order));
        let board = walk(size, &any_goal(size, seed), steps, seed);
        for heuristic in [Manhattan, HeuristicKind::LinearConflict] {
            let [in_blocks, traced] = [None, Some(1)].map(|trace| {
                let answer = run(IdaStar, &board, |request| {
                    (request.heuristic, request.order) = (Some(heuristic), order.parse().ok());
                    request.trace = trace;
                });
                let mut stats = answer.stats.clone();
                (stats.setup, stats.search) = Default::default();
                (solution(&answer), answer.status, format!("{stats:?}"))
            });
            prop_assert_eq!(in_blocks, traced);
        }
    }

    #[test]
    fn each_searchs_counts_are_a_students(
        size in "2x2|3x2|2x3|3x3|4x4|5x4",
        steps in 0..12usize,
        seed: u64,
        order in Just(vec!['u', 'd', 'l', 'r']).prop_shuffle(),
        tests_early: bool,
    ) {
        let (size, order) = (size.parse()?, String::from_iter(order));
        let board = walk(size, &any_goal(size, seed), steps, seed);
        let student = || Student::new(&board, &order, tests_early);
        let mut expected = vec![
            (Bfs, None, student().blind(false)),
            (Iddfs, None, student().deepening(false)),
            (IdaStar, None, student().deepening(true)),
            (UniformCost, None, student().best_first(1, 0)),
            (AStar, None, student().best_first(1, 1)),
            (AStar, Some(2.5), student().best_first(2, 5)),
        ];
        // These two can wander through every board.
        if size.area() <= 6 {
            expected.push((Dfs, None, student().blind(true)));
        }
        if size.area() <= 9 {
            expected.push((Greedy, None, student().best_first(0, 1)));
        }
        for (algorithm, weight, expected) in expected {
            let answer = run(algorithm, &board, |request| {
                (request.order, request.weight) = (order.parse().ok(), weight);
                request.goal_test = tests_early.then_some(GoalTest::Generate);
            });
            let counts = Counts {
                solution: solution(&answer),
                expanded: answer.stats.expanded,
                generated: answer.stats.generated,
                max_depth: answer.stats.max_depth.unwrap(),
                peak_frontier: answer.stats.peak_frontier.unwrap(),
            };
            prop_assert_eq!(counts, expected, "{} {:?}", algorithm, weight);
        }
    }
}
