//! Decides when larger pattern tables pay, and keeps them.
//!
//! This is the ski-rental problem: searching on weak tables costs a little each time, and building
//! strong ones costs much once. Tables are built when they would save more than they cost, on the
//! work that is foreseen and on as much again as has been done. So an easy board never waits for
//! tables, and a long batch gets large ones early.
//!
//! Work is counted in the nodes that it would take with no tables, not in seconds, so one
//! thread's choices are repeatable.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use npuzzle_core::Grid;

use super::tabled::TabledGoal;
use crate::model::{HeuristicKind, Stop};
use crate::patterns::{self, BuildCost, CanonicalGoal, Pattern, Table};
use crate::runtime::{Budget, Cache, Limits};

/// Roughly the seconds that a node of the fast search takes. It only rules out tables that could
/// not be built within a time limit.
const NODE_TIME: f64 = 30e-9;
/// No tables cost fewer nodes, so for less work than this their costs are not even worked out.
const LEAST_COST: f64 = 30_000.0;
/// Larger tables take minutes to build, and gain little, as each look-up grows slower.
const MAX_TABLE_BYTES: usize = 1 << 30;

/// The tables in use for one canonical goal.
pub(super) struct TableSet<T = Table> {
    pub partitions: Vec<Vec<Arc<T>>>,
    /// About how many times less work a search is than with no tables.
    pub strength: f64,
}

/// The tables that a goal has, if any.
type Held<G> = Option<Arc<TableSet<<G as TabledGoal>::Table>>>;

/// A table set that could be built or loaded.
struct Candidate<G: TabledGoal> {
    partitions: Vec<Vec<G::Pattern>>,
    strength: f64,
    cost: BuildCost,
}

/// What the planner knows of one canonical goal.
struct Plan<G: TabledGoal> {
    canonical: G,
    tables: Held<G>,
    /// `None` if their costs have not been worked out since `tables` last changed.
    candidates: Option<Vec<Candidate<G>>>,
    /// Candidates of this strength or more turned out not to fit in memory.
    too_strong: f64,
    /// A thread is getting tables now.
    building: bool,
    /// The boards so far, and the work on them.
    boards: f64,
    work: f64,
}

/// What one board tells the planner before an iteration.
pub(super) struct Demand<G = CanonicalGoal> {
    pub canonical: G,
    pub symmetries: usize,
    pub boards_to_come: usize,
    pub is_new_board: bool,
    /// The work done since it last asked, and the work that it foresees.
    pub done: f64,
    pub foreseen: f64,
}

pub(crate) struct Planner<G: TabledGoal> {
    cache: Option<Cache>,
    plans: Mutex<Vec<Plan<G>>>,
}

/// Marks a plan as building until it is dropped, so that a panic leaves nobody waiting.
struct Building<'a, G: TabledGoal>(&'a Planner<G>, G);

impl<G: TabledGoal> Drop for Building<'_, G> {
    fn drop(&mut self) {
        let mut plans = self.0.plans();
        let plan = Plan::of(self.1, &mut plans);
        (plan.building, plan.candidates) = (false, None);
    }
}

impl Planner<CanonicalGoal> {
    /// The tables in use now for an ordinary goal.
    pub(super) fn in_use(&self, goal: &Grid) -> Option<Arc<TableSet>> {
        HeuristicKind::Patterns.fits(goal.size()).then(|| self.held(CanonicalGoal::of(goal).0))?
    }

    /// Tables for one board, which are not kept here. `None` if they do not fit the limits, or cost
    /// more than they are `worth`.
    pub(super) fn provide_once(
        &self,
        partitions: &[Vec<Pattern>],
        held: &[Arc<Table>],
        worth: f64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Vec<Arc<Table>>>>, Stop> {
        let (candidate, limits) = (self.candidate(partitions.to_vec(), 1.0, held), budget.limits);
        // As much memory again is left for the search.
        let has_room = limits.memory().has_room(2 * candidate.cost.bytes + candidate.cost.scratch);
        if candidate.cost.work as f64 > worth || !has_room || !candidate.is_in_time(limits) {
            return Ok(None);
        }
        match budget.set_up(|limits| self.obtain(&candidate, held, limits)) {
            Err(Stop::Memory) => Ok(None),
            tables => Ok(Some(tables?.partitions)),
        }
    }

    /// Puts in the cache the further tables that a long proof of any board of a size may want.
    pub(super) fn cache_tilings(&self, goal: CanonicalGoal, limits: Limits) -> Result<(), Stop> {
        let Some(cache) = &self.cache else { return Ok(()) };
        for pattern in patterns::for_long_proofs(goal.size) {
            match patterns::obtain(&[pattern], &[], Some(cache), limits) {
                Ok(_) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

impl<G: TabledGoal> Planner<G> {
    pub fn new(cache: Option<Cache>) -> Planner<G> {
        Planner { cache, plans: Mutex::default() }
    }

    /// Counts the work that a board has done.
    pub(super) fn record(&self, demand: &Demand<G>) {
        let mut plans = self.plans();
        let plan = Plan::of(demand.canonical, &mut plans);
        plan.boards += f64::from(demand.is_new_board);
        plan.work += demand.done;
    }

    /// The tables to search with next, after getting better ones if they pay; and whether it did.
    pub(super) fn provide(
        &self,
        demand: &Demand<G>,
        budget: &mut Budget,
    ) -> Result<(Held<G>, bool), Stop> {
        let (canonical, mut has_built) = (demand.canonical, false);
        loop {
            let mut plans = self.plans();
            let current = Plan::of(canonical, &mut plans).tables.clone();
            if Plan::of(canonical, &mut plans).building {
                drop(plans);
                let is_done = || !Plan::of(canonical, &mut self.plans()).building;
                match budget.set_up(|limits| limits.wait_for(is_done))? {
                    true => continue,
                    false => return Ok((current, has_built)),
                }
            }
            let Some(candidate) = self.choose(&mut plans, demand, budget.limits) else {
                return Ok((current, has_built));
            };
            Plan::of(canonical, &mut plans).building = true;
            drop(plans);
            let _building = Building(self, canonical);
            match budget.set_up(|limits| self.obtain(&candidate, &held(&current), limits)) {
                Ok(tables) => {
                    Plan::of(canonical, &mut self.plans()).tables = Some(Arc::new(tables))
                }
                Err(Stop::Memory) => {
                    Plan::of(canonical, &mut self.plans()).too_strong = candidate.strength
                }
                Err(stop) => return Err(stop),
            }
            has_built = true;
        }
    }

    /// Whether the memory limit has room for any tables of a goal.
    pub(super) fn any_fits(&self, demand: &Demand<G>, limits: Limits) -> bool {
        self.candidates(demand.canonical, demand.symmetries, &[]).iter().any(|c| c.fits(limits))
    }

    /// The tables in use now.
    pub(super) fn held(&self, canonical: G) -> Held<G> {
        Plan::of(canonical, &mut self.plans()).tables.clone()
    }

    /// Puts in the cache every table that a goal's boards may want and the memory limit allows.
    pub(super) fn fill_cache(
        &self,
        canonical: G,
        symmetries: usize,
        limits: Limits,
    ) -> Result<(), Stop> {
        if self.cache.is_none() {
            return Ok(());
        }
        let candidates = self.candidates(canonical, symmetries, &[]);
        let mut fitting = candidates.iter().filter(|candidate| candidate.fits(limits));
        fitting.try_for_each(|candidate| self.obtain(candidate, &[], limits).map(drop))
    }

    fn plans(&self) -> MutexGuard<'_, Vec<Plan<G>>> {
        self.plans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn candidates(
        &self,
        canonical: G,
        symmetries: usize,
        held: &[Arc<G::Table>],
    ) -> Vec<Candidate<G>> {
        let candidate = |(partitions, strength)| self.candidate(partitions, strength, held);
        let all = canonical.choices(symmetries).into_iter().map(candidate);
        all.filter(|candidate| candidate.cost.bytes <= MAX_TABLE_BYTES).collect()
    }

    fn candidate(
        &self,
        partitions: Vec<Vec<G::Pattern>>,
        strength: f64,
        held: &[Arc<G::Table>],
    ) -> Candidate<G> {
        let cost = G::cost(&distinct(&partitions), held, self.cache.as_ref());
        Candidate { partitions, strength, cost }
    }

    /// Takes out the candidate that saves the most, if any saves more than it costs.
    fn choose(
        &self,
        plans: &mut Vec<Plan<G>>,
        demand: &Demand<G>,
        limits: Limits,
    ) -> Option<Candidate<G>> {
        let plan = Plan::of(demand.canonical, plans);
        let strength = plan.tables.as_ref().map_or(1.0, |tables| tables.strength);
        let typical_board = plan.work / plan.boards.max(1.0);
        let work = plan.work + demand.foreseen + demand.boards_to_come as f64 * typical_board;
        if work / strength < LEAST_COST {
            return None;
        }
        if plan.candidates.is_none() {
            let held = held(&plan.tables);
            plan.candidates = Some(self.candidates(plan.canonical, demand.symmetries, &held));
        }
        let gain = |c: &Candidate<G>| work / strength - work / c.strength - c.cost.work as f64;
        let too_strong = plan.too_strong;
        let wanted =
            |c: &Candidate<G>| gain(c) > 0.0 && c.strength < too_strong && c.is_in_time(limits);
        if plan.candidates.iter().flatten().any(|c| wanted(c) && !c.fits(limits)) {
            // Other shapes' tables make way; they can be had again.
            let others = plans.iter_mut().filter(|other| other.canonical != demand.canonical);
            others.for_each(|other| (other.tables, other.candidates) = (None, None));
        }
        let all = Plan::of(demand.canonical, plans).candidates.as_mut()?;
        let possible = (0..all.len()).filter(|&i| wanted(&all[i]) && all[i].fits(limits));
        let best = possible.max_by(|&a, &b| gain(&all[a]).total_cmp(&gain(&all[b])))?;
        Some(all.swap_remove(best))
    }

    fn obtain(
        &self,
        candidate: &Candidate<G>,
        held: &[Arc<G::Table>],
        limits: Limits,
    ) -> Result<TableSet<G::Table>, Stop> {
        let patterns = distinct(&candidate.partitions);
        let tables = G::obtain(&patterns, held, self.cache.as_ref(), limits)?;
        let of = |partition: &Vec<G::Pattern>| {
            tables
                .iter()
                .filter(|table| partition.contains(&G::pattern_of(table)))
                .cloned()
                .collect()
        };
        let partitions = candidate.partitions.iter().map(of).collect();
        Ok(TableSet { partitions, strength: candidate.strength })
    }
}

impl<G: TabledGoal> Plan<G> {
    /// The plan for a goal, which is added if it is new.
    fn of(canonical: G, plans: &mut Vec<Plan<G>>) -> &mut Plan<G> {
        let at = plans.iter().position(|plan| plan.canonical == canonical).unwrap_or_else(|| {
            let (tables, candidates, too_strong) = (None, None, f64::INFINITY);
            plans.push(Plan {
                canonical,
                tables,
                candidates,
                too_strong,
                building: false,
                boards: 0.0,
                work: 0.0,
            });
            plans.len() - 1
        });
        &mut plans[at]
    }
}

impl<G: TabledGoal> Candidate<G> {
    fn fits(&self, limits: Limits) -> bool {
        limits.memory().has_room(self.cost.bytes + self.cost.scratch)
    }

    fn is_in_time(&self, limits: Limits) -> bool {
        let seconds = || self.cost.work as f64 * NODE_TIME / limits.threads().count() as f64;
        limits.time_left().is_none_or(|left| 1.5 * seconds() < left.as_secs_f64())
    }
}

fn held<T>(tables: &Option<Arc<TableSet<T>>>) -> Vec<Arc<T>> {
    tables.iter().flat_map(|tables| tables.partitions.concat()).collect()
}

fn distinct<P: Copy + PartialEq>(partitions: &[Vec<P>]) -> Vec<P> {
    let mut patterns = Vec::new();
    for &pattern in partitions.iter().flatten() {
        if !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    patterns
}
