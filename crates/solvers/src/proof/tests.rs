//! The parts of a long proof, on boards and tables far smaller than those that they are chosen for.

use std::sync::Arc;
use std::time::Duration;

use npuzzle_core::{Goal, Grid, Move, Puzzle};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::beam::beam_within;
use super::engine::LongProof;
use super::meeting::{Division, Meeting};
use super::plan::{Plan, Scope};
use super::prefixes::{Prefix, PrefixRange};
use super::sample::{Sampling, sample};
use super::tables::ProofTables;
use super::zones::Border;
use crate::boards::{any_goal, letters, shuffles, walk};
use crate::engine::{Engine, Iteration};
use crate::exact::fast::{Traversal, Tree, View, WithinBound};
use crate::model::Stop;
use crate::patterns::{self, CanonicalGoal, Partition, PatternTable, Symmetry};
use crate::planner::{Planner, TableSet};
use crate::runtime::{Budget, Cache, Limits, Listener, Runtime};
use crate::tuning::proof::{CHOOSING_COST_PER_WIDTH, LONG_ITERATION, NODES_PER_BEAM_BOARD};
use crate::{oracle, short};

fn first_in(
    range: PrefixRange,
    tree: &Tree<16, 3>,
    bound: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    range.first(tree, Traversal::new(bound, 0, WithinBound), budget)
}

#[test]
fn a_filtered_beam_finds_a_solution_at_the_shortest_length_and_none_below() {
    let (runtime, mut widest) = (Runtime::new(None, 2), 0);
    for puzzle in shuffles("4x4", &Goal::BlankLast, 3).take(5) {
        let (canonical, symmetries) = CanonicalGoal::of(puzzle.goal());
        let partition = patterns::small_partition(canonical);
        let partitions = [patterns::obtain(&partition, &[], None, runtime.unlimited()).unwrap()];
        let tree = Tree::<16, 3>::new(&puzzle, &View::pair(&symmetries, &partitions));
        let shortest = crate::solve(&puzzle).lower_bound;
        for (bound, length) in [(shortest, Some(shortest)), (shortest - 2, None)] {
            let budget = &mut Budget::new(runtime.unlimited());
            let found = beam_within(&puzzle, &tree, (bound, 30_000 * NODES_PER_BEAM_BOARD), budget);
            assert_eq!(found.unwrap().map(|moves| moves.len()), length);
            widest = widest.max(budget.work.peak_stored as usize);
        }
    }
    assert!(widest > 2 * short::CHUNK, "no layer took several chunks");
}

/// Small tables for any end, which are kept from one board to the next.
#[derive(Default)]
struct Shelf(Vec<(CanonicalGoal, Vec<Arc<PatternTable>>)>);

impl Shelf {
    fn for_end(&mut self, end: &Grid) -> (Vec<Symmetry>, [Vec<Arc<PatternTable>>; 1]) {
        let (canonical, symmetries) = CanonicalGoal::of(end);
        if self.0.iter().all(|(known, _)| *known != canonical) {
            let (runtime, partition) =
                (Runtime::new(None, 2), patterns::small_partition(canonical));
            let tables = patterns::obtain(&partition, &[], None, runtime.unlimited()).unwrap();
            self.0.push((canonical, tables));
        }
        let (_, tables) = self.0.iter().find(|(known, _)| *known == canonical).unwrap();
        (symmetries.to_vec(), [tables.clone()])
    }
}

/// Ways to share the zones between two searches whose roots have these slacks: each taking all, and
/// then random staircases.
fn staircases([own, other]: [usize; 2], seed: u64) -> Vec<Vec<usize>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let staircase = |_| {
        let mut rows = Vec::from_iter((0..=other).map(|_| random.next_u32() as usize % (own + 2)));
        rows.sort_unstable();
        rows
    };
    [vec![0; other + 1], vec![own + 1; other + 1]]
        .into_iter()
        .chain((0..12).map(staircase))
        .collect()
}

/// Tries many borders, at bounds below, at and above each puzzle's length. With a few bytes for the
/// marks, false ones are common.
fn meets_as_the_oracle_says<const CELLS: usize>(puzzles: impl Iterator<Item = Puzzle>) {
    let (runtime, mut shelf, mut totals) = (Runtime::new(None, 2), Shelf::default(), [0; 2]);
    for (puzzle, number) in puzzles.zip(0..) {
        let (goal, start) = (shelf.for_end(puzzle.goal()), shelf.for_end(puzzle.start()));
        let expected = oracle::shortest_solutions(&puzzle).swap_remove(0);
        let (length, forecast) = (expected.len(), if number % 50 == 0 { 1 << 20 } else { 0 });
        for bound in (length.saturating_sub(2)..=length + 2).rev().step_by(2) {
            let [to_goal, to_start] = [&goal, &start].map(|end| View::pair(&end.0, &end.1));
            let Some(meeting) = Meeting::<CELLS>::new(&puzzle, bound, to_goal, to_start) else {
                assert!(bound < length, "{}", puzzle.start());
                continue;
            };
            for rows in staircases(meeting.slacks, number) {
                for (bytes, generated) in [16, 4096].into_iter().zip(&mut totals) {
                    let division = Division { border: Border::new(rows.clone()), bytes };
                    let budget = &mut Budget::new(runtime.unlimited());
                    let found =
                        meeting.first(PrefixRange::WHOLE, division, forecast, budget).unwrap();
                    *generated += budget.work.generated;
                    let is_right = match found.map(|moves| letters(&moves)) {
                        None => bound < length,
                        Some(moves) if bound == length => moves == expected,
                        Some(moves) => moves.len() <= bound && oracle::solves(&puzzle, &moves),
                    };
                    assert!(is_right, "{} at {bound} within {rows:?}", puzzle.start());
                }
            }
        }
    }
    assert!(totals[1] < totals[0], "the marks pruned nothing");
}

#[test]
fn a_meeting_agrees_with_the_oracle_on_thousands_of_small_boards() {
    for (size, boards) in [("2x3", 360), ("3x3", 1500), ("4x2", 200)] {
        meets_as_the_oracle_says::<16>(shuffles(size, &Goal::BlankLast, 5).take(boards));
    }
    let (size, goal) = ("3x4".parse().unwrap(), any_goal("3x4".parse().unwrap(), 1));
    meets_as_the_oracle_says::<16>((0..200).map(|n| walk(size, &goal, n % 40, n as u64)));
}

#[test]
fn a_meeting_agrees_with_the_oracle_above_16_cells() {
    for size in ["4x5", "6x3"].map(|size| size.parse().unwrap()) {
        let walks = (0..24).map(|n| walk(size, &Goal::BlankLast, 20 + n, n as u64));
        meets_as_the_oracle_says::<32>(walks);
    }
}

#[test]
fn only_the_range_that_holds_a_shortest_solution_finds_one() {
    let (runtime, mut shelf) = (Runtime::new(None, 2), Shelf::default());
    let budget = &mut Budget::new(runtime.unlimited());
    for (puzzle, cut_at) in shuffles("3x3", &Goal::BlankLast, 9).zip(1..200) {
        let (symmetries, partitions) = shelf.for_end(puzzle.goal());
        let tree = Tree::<16, 3>::new(&puzzle, &View::pair(&symmetries, &partitions));
        let length = oracle::shortest_solutions(&puzzle)[0].len();
        let first = first_in(PrefixRange::WHOLE, &tree, length, budget).unwrap().unwrap();
        let cut = Prefix::new(&first[..cut_at % length]).unwrap();
        let [before, after] = [
            PrefixRange { to: Some(cut), ..PrefixRange::WHOLE },
            PrefixRange { from: cut, to: None },
        ];
        assert_eq!(first_in(before, &tree, length, budget), Ok(None));
        assert_eq!(first_in(after, &tree, length, budget), Ok(Some(first.clone())));
        let next = Prefix::new(&[&first[..], &[Move::Left]].concat()).unwrap();
        let only = PrefixRange { from: Prefix::new(&first).unwrap(), to: Some(next) };
        assert_eq!(first_in(only, &tree, length + 4, budget), Ok(Some(first)));
    }
}

#[test]
fn a_forecast_is_near_the_count_and_cuts_the_tree_evenly() {
    let (runtime, mut shelf) = (Runtime::new(None, 1), Shelf::default());
    let limits = runtime.unlimited();
    for puzzle in shuffles("4x4", &Goal::BlankLast, 4).take(6) {
        let (symmetries, partitions) = shelf.for_end(puzzle.goal());
        let tree = Tree::<16, 3>::new(&puzzle, &View::pair(&symmetries, &partitions));
        let bound = crate::solve(&puzzle).lower_bound - 2;
        let count = |range| {
            let budget = &mut Budget::new(limits);
            assert_eq!(first_in(range, &tree, bound, budget), Ok(None));
            budget.work.generated as f64
        };
        let (range, most_nodes) = (PrefixRange::WHOLE, f64::MAX);
        let sampling = Sampling { bound, range, width: 256, most_nodes, pieces: 2, limits };
        let ((forecast, cuts), whole) =
            (sample(&tree, WithinBound, 0, sampling).unwrap(), count(PrefixRange::WHOLE));
        assert!((0.75..1.33).contains(&(forecast.nodes() / whole)), "{} {whole}", forecast.nodes());
        let half = count(PrefixRange { from: cuts[0], to: None });
        assert!((0.35..0.65).contains(&(half / whole)), "{half} {whole}");
    }
}

/// 3x6 boards with their shortest lengths, by the oracle.
fn boards() -> impl Iterator<Item = (Puzzle, usize)> {
    (0..3).map(|seed| {
        let puzzle = walk("3x6".parse().unwrap(), &Goal::BlankLast, 40 + seed, seed as u64);
        let length = oracle::shortest_solutions(&puzzle)[0].len();
        (puzzle, length)
    })
}

fn weakest_tables(puzzle: &Puzzle, limits: Limits) -> TableSet {
    let (canonical, symmetries) = CanonicalGoal::of(puzzle.goal());
    let (partitions, strength) = patterns::choices(canonical, symmetries.len()).swap_remove(0);
    let obtain = |partition: &Vec<_>| patterns::obtain(partition, &[], None, limits).unwrap();
    TableSet { partitions: partitions.iter().map(obtain).collect(), strength }
}

/// The tilings of a 5x5 are too slow to build here. These stand in: the weakest partition's tiles
/// dealt out in turn, which makes poor patterns, and then a good partition with larger ones.
fn poor_and_good(goal: CanonicalGoal) -> Vec<Partition> {
    let cells = Vec::from_iter((0..goal.size.area()).filter(|&cell| cell != goal.blank));
    let dealt = |first: usize| cells.iter().skip(first).step_by(4).map(|cell| 1 << cell).sum();
    let poor = (0..4).map(|first| goal.pattern(dealt(first))).collect();
    vec![poor, patterns::choices(goal, 2).swap_remove(1).0.swap_remove(0)]
}

/// Makes a plan seem so costly that choosing tilings for it pays.
fn costly(plan: Plan) -> Plan {
    Plan { cost: 40.0 * CHOOSING_COST_PER_WIDTH, ..plan }
}

#[test]
fn the_tilings_that_are_chosen_save_nodes() {
    let (runtime, planner) = (Runtime::new(None, 1), Planner::new(None));
    let (limits, puzzle) =
        (runtime.unlimited(), shuffles("3x6", &Goal::BlankLast, 2).next().unwrap());
    let (usual, budget) = (weakest_tables(&puzzle, limits), &mut Budget::new(limits));
    let mut tables = ProofTables::new(&puzzle, &usual, &planner);
    assert_eq!(tables.add_start(f64::MAX, budget), Ok(true));
    tables.add_tilings(poor_and_good, f64::MAX, budget).unwrap();
    let scope = Scope::whole(tables.views().one_way().estimate() + 10);
    let nodes = |plan, tables: &ProofTables| {
        let budget = &mut Budget::new(limits);
        assert_eq!(scope.run(plan, &tables.views(), budget), Ok(None));
        budget.work.generated
    };
    let plans = scope.plans(&tables.views(), 1e9, limits).unwrap();
    assert_eq!(plans.len(), 3);
    for plan in plans {
        tables.chosen = vec![0, 1, 2, 3];
        let before = nodes(plan, &tables);
        let refined = tables.refine(scope, &[costly(plan)], budget).unwrap();
        // After the four usual views come the goal's poor and good tilings, and then the start's.
        assert!([5, 7].iter().any(|good| tables.chosen.contains(good)), "{:?}", tables.chosen);
        assert!(nodes(refined, &tables) < before / 2, "{plan:?}");
    }
}

#[test]
fn every_plan_agrees_with_the_oracle_on_any_mixture_of_tilings() {
    let (runtime, planner) = (Runtime::new(None, 2), Planner::new(None));
    let (limits, mut meetings) = (runtime.unlimited(), 0);
    for (puzzle, length) in boards() {
        let (usual, budget) = (weakest_tables(&puzzle, limits), &mut Budget::new(limits));
        let mut tables = ProofTables::new(&puzzle, &usual, &planner);
        assert_eq!(tables.add_start(f64::MAX, budget), Ok(true));
        tables.add_tilings(poor_and_good, f64::MAX, budget).unwrap();
        for chosen in [[0, 1, 2, 3], [4, 1, 2, 7], [5, 4, 7, 6]] {
            tables.chosen = chosen.into();
            let scope = Scope::whole(length);
            for plan in scope.plans(&tables.views(), 0.0, limits).unwrap() {
                let found = scope.run(plan, &tables.views(), budget).unwrap().unwrap();
                assert!(found.len() == length && oracle::solves(&puzzle, &letters(&found)));
                meetings += usize::from(plan.division.is_some());
            }
        }
    }
    assert!(meetings > 0);
}

#[test]
fn tilings_that_are_not_worth_building_are_still_loaded_from_the_cache() {
    let (folder, runtime) = (tempfile::tempdir().unwrap(), Runtime::new(None, 2));
    let (planner, (puzzle, length)) =
        (Planner::new(Some(Cache::new(folder.path()))), boards().next().unwrap());
    let usual = weakest_tables(&puzzle, runtime.unlimited());
    let gets_tilings = |worth, limits| {
        let (mut tables, budget) =
            (ProofTables::new(&puzzle, &usual, &planner), &mut Budget::new(limits));
        tables.add_start(f64::MAX, budget).unwrap();
        tables.add_tilings(poor_and_good, worth, budget).unwrap();
        let scope = Scope::whole(length + 6);
        let plan = scope.plans(&tables.views(), 0.0, limits).unwrap()[0];
        tables.refine(scope, &[costly(plan)], budget).unwrap();
        tables.chosen != [0, 1, 2, 3]
    };
    let little = 2e6;
    assert!(!gets_tilings(little, runtime.unlimited()));
    assert!(gets_tilings(f64::MAX, runtime.unlimited()));
    let no_building: Listener = Arc::new(|event| panic!("not loaded: {event:?}"));
    assert!(gets_tilings(little, runtime.unlimited().heard_by(Some(&no_building))));
}

#[test]
fn the_last_iteration_but_one_is_skipped_and_no_solution_is_lost() {
    let (runtime, planner) = (Runtime::new(None, 2), Planner::new(None));
    for (puzzle, length) in boards() {
        let usual = weakest_tables(&puzzle, runtime.unlimited());
        // Only the length of the best solution matters.
        let iterate = |bound, best: usize, time_limit| {
            let mut engine = LongProof::new(&puzzle, &usual, &planner);
            engine.pace = 1e9;
            let next = Iteration {
                best: Some(&vec![Move::Up; best]),
                ..Iteration::new(bound, LONG_ITERATION)
            };
            let found =
                engine.iterate(next, &mut Budget::new(runtime.unlimited().within(time_limit)));
            let found = found.unwrap();
            assert!(found.moves.iter().all(|moves| oracle::solves(&puzzle, &letters(moves))));
            found.moves.map(|moves| moves.len()).ok_or(found.lower_bound)
        };
        assert_eq!(iterate(length - 6, length, None), Err(length - 5));
        assert_eq!(iterate(length - 4, length, None), Err(length - 1));
        assert_eq!(iterate(length - 2, length + 2, None), Ok(length));
        // The iteration that is skipped may be the one that holds the shortest solution.
        assert!([Ok(length), Ok(length + 2)].contains(&iterate(length, length + 4, None)));
        // At this pace the last iteration cannot end in time, so the one before it is run.
        assert_eq!(
            iterate(length - 2, length + 2, Some(Duration::from_secs(3600))),
            Err(length - 1)
        );
    }
}
