//! Chooses the engines for a puzzle, once, by its kind.
//!
//! A new kind of puzzle needs an [`Engine`], a [`Kind`] here that makes it, and a branch in
//! [`kind_of`]. The loop in `deepening` then serves it as it does the others.

use npuzzle_core::{Metric, Puzzle};

use super::nearest::nearest;
use super::rules::{is_always_proven, is_sparse, lengths_go_in_twos};
use crate::engine::Engine;
use crate::exact::fast;
use crate::exact::idastar::IdaStar;
use crate::general::{self, GeneralEngine, GoalShape, SparseEngine, SparseGoal};
use crate::model::{HeuristicKind, MAX_EXACT_CELLS, Stop};
use crate::patterns::CanonicalGoal;
use crate::planner::{Supply, Tables, Workload};
use crate::proof::LongProof;
use crate::runtime::{Budget, Limits};
use crate::tuning::deepening::*;
use crate::tuning::planner::MAX_TABLE_BYTES;
use crate::variant;

type AnyEngine<'a> = Box<dyn Engine + 'a>;
/// An engine, and how many times less work it does than one with no tables.
type Upgrade<'a> = Option<(AnyEngine<'a>, f64)>;

/// The engines for one puzzle, from the weakest.
pub(crate) trait Kind<'a> {
    fn without_tables(&self, limits: Limits) -> Result<AnyEngine<'a>, Stop>;

    /// How many times larger each iteration usually is than the one before.
    fn usual_growth(&self) -> f64;

    /// Tells the planner of work that has been done.
    fn record(&self, _: Workload) {}

    /// A stronger engine than it has given, if the tables for one are at hand or now pay.
    fn upgrade(&mut self, workload: Workload, budget: &mut Budget) -> Result<Upgrade<'a>, Stop>;

    /// Puts in the cache every table that a puzzle with this one's goal may want.
    fn fill_cache(&self, _: Limits) -> Result<(), Stop> {
        Ok(())
    }
}

/// With no `tables` it gives only the engine that is quickest to set up, for a brief search.
pub(crate) fn kind_of<'a>(
    puzzle: &'a Puzzle,
    metric: Metric,
    tables: Option<&'a Tables>,
) -> Box<dyn Kind<'a> + 'a> {
    if puzzle.is_variant() {
        return Box::new(Variant { puzzle, tiles: 1 });
    }
    let goals = match metric {
        Metric::Single if puzzle.is_ordinary() => Some(vec![puzzle.clone()]),
        Metric::Single if tables.is_some() => {
            let most = MAX_SOLVED_BOARDS.min(MAX_CELLS_IN_ALL / puzzle.size().area());
            general::solved_boards(puzzle, most)
        }
        _ => None,
    };
    let sparse = tables.filter(|_| is_sparse(puzzle));
    let tables = tables.filter(|_| HeuristicKind::Patterns.fits(puzzle.size()));
    let Some(goals) = goals else {
        let supply =
            tables.map(|tables| Supply::new(&tables.painted, GoalShape::of(puzzle, metric)));
        return Box::new(General { puzzle, metric, supply, sparse });
    };
    let (mut supplies, mut supply_of) = (Vec::<Supply<_>>::new(), Vec::new());
    for (goal, tables) in goals.iter().filter_map(|goal| Some((goal, tables?))) {
        let supply = Supply::for_goal(&tables.patterns, goal.goal());
        let known = supplies.iter().position(|known| known.goal == supply.goal);
        supply_of.push(known.unwrap_or(supplies.len()));
        supplies.extend(known.is_none().then_some(supply));
    }
    Box::new(OrdinaryGoals { goals, supplies, supply_of })
}

/// One ordinary puzzle, or the nearest of several. A puzzle with a few twins or free cells comes to
/// one for each of its solved boards, and their engines are far faster than the general one.
struct OrdinaryGoals<'a> {
    goals: Vec<Puzzle>,
    /// Goals share tables unless their blanks end on different cells. The goal with the weakest
    /// tables sets the pace for all, so each supply is told of all the work.
    supplies: Vec<Supply<'a, CanonicalGoal>>,
    /// By goal: its place in `supplies`.
    supply_of: Vec<usize>,
}

impl<'a> Kind<'a> for OrdinaryGoals<'a> {
    fn without_tables(&self, _: Limits) -> Result<AnyEngine<'a>, Stop> {
        Ok(nearest(self.goals.iter().map(|goal| Box::new(IdaStar::new(goal)) as AnyEngine)))
    }

    fn usual_growth(&self) -> f64 {
        ORDINARY_GROWTH
    }

    fn record(&self, workload: Workload) {
        self.supplies.iter().for_each(|supply| supply.record(workload));
    }

    fn upgrade(&mut self, workload: Workload, budget: &mut Budget) -> Result<Upgrade<'a>, Stop> {
        let mut is_stronger = false;
        for supply in &mut self.supplies {
            is_stronger |= supply.upgrade(workload, budget)?.is_some();
        }
        let engine = |(goal, &at): (&Puzzle, &usize)| -> AnyEngine<'a> {
            let Supply { tables, planner, .. } = &self.supplies[at];
            match tables {
                None => Box::new(IdaStar::new(goal)),
                Some(set) if goal.size().area() <= MAX_EXACT_CELLS => {
                    fast::engine(goal, &set.partitions)
                }
                Some(set) => Box::new(LongProof::new(goal, set, planner)),
            }
        };
        let weakest = self.supplies.iter().map(Supply::strength).fold(f64::MAX, f64::min);
        Ok(is_stronger
            .then(|| (nearest(self.goals.iter().zip(&self.supply_of).map(engine)), weakest)))
    }

    fn fill_cache(&self, limits: Limits) -> Result<(), Stop> {
        self.supplies.iter().try_for_each(|supply| {
            supply.fill_cache(limits)?;
            supply.cache_tilings(limits)
        })
    }
}

/// Pushes, or many twins or free cells.
struct General<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    /// Painted tables serve up to 25 cells.
    supply: Option<Supply<'a, GoalShape>>,
    /// The source of a search of all boards, if the puzzle is sparse and has not been given it yet.
    sparse: Option<&'a Tables>,
}

impl<'a> Kind<'a> for General<'a> {
    fn without_tables(&self, limits: Limits) -> Result<AnyEngine<'a>, Stop> {
        Ok(Box::new(GeneralEngine::new(self.puzzle, self.metric, Vec::new(), limits)?))
    }

    fn usual_growth(&self) -> f64 {
        match self.metric {
            Metric::Multi => GROWTH_PER_PUSH,
            _ if lengths_go_in_twos(self.puzzle, self.metric) => GROWTH_PER_MOVE * GROWTH_PER_MOVE,
            _ => GROWTH_PER_MOVE,
        }
    }

    fn record(&self, workload: Workload) {
        self.supply.iter().for_each(|supply| supply.record(workload));
    }

    fn upgrade(&mut self, workload: Workload, budget: &mut Budget) -> Result<Upgrade<'a>, Stop> {
        if let Some(tables) = self.sparse.take() {
            let (goal, start) = SparseGoal::of(self.puzzle, self.metric).expect("it is sparse");
            return match tables.sparse.get(goal, budget.limits) {
                // A proof that was asked for goes on without it, however long that takes.
                Err(Stop::Memory) if !is_always_proven(self.puzzle) => Ok(None),
                search => Ok(Some((Box::new(SparseEngine { search: search?, start }), 1.0))),
            };
        }
        let is_worth_asking =
            workload.foreseen >= LEAST_WORK_FOR_PAINTED_TABLES * self.usual_growth();
        let Some(supply) = self.supply.as_mut().filter(|_| is_worth_asking) else {
            return Ok(None);
        };
        let Some(set) = supply.upgrade(workload, budget)? else { return Ok(None) };
        let engine =
            GeneralEngine::new(self.puzzle, self.metric, set.partitions.concat(), budget.limits)?;
        Ok(Some((Box::new(engine), set.strength)))
    }

    fn fill_cache(&self, limits: Limits) -> Result<(), Stop> {
        self.supply.iter().try_for_each(|supply| supply.fill_cache(limits))
    }
}

/// Walls, fixed tiles or costs. Its tables serve just one board, so the planner is not asked.
struct Variant<'a> {
    puzzle: &'a Puzzle,
    /// How many tiles each table of the latest engine has.
    tiles: usize,
}

impl<'a> Kind<'a> for Variant<'a> {
    fn without_tables(&self, limits: Limits) -> Result<AnyEngine<'a>, Stop> {
        variant::engine(self.puzzle, 1, limits)
    }

    fn usual_growth(&self) -> f64 {
        2.0
    }

    fn upgrade(&mut self, workload: Workload, budget: &mut Budget) -> Result<Upgrade<'a>, Stop> {
        let area = variant::reachable(self.puzzle).area();
        let pays = |&tiles: &usize| {
            variant::table_entries(area, tiles).is_some_and(|entries| {
                let bytes = entries.saturating_mul(size_of::<u32>());
                entries as f64 <= workload.foreseen * VARIANT_ENTRIES_PER_NODE
                    && bytes <= MAX_TABLE_BYTES
                    && budget.limits.memory().has_room(2 * bytes)
            })
        };
        let Some(tiles) = (self.tiles + 1..).take_while(pays).last() else { return Ok(None) };
        self.tiles = tiles;
        Ok(Some((budget.set_up(|limits| variant::engine(self.puzzle, tiles, limits))?, 1.0)))
    }
}
