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

use super::tabled::{Choice, TabledGoal};
use crate::model::Stop;
use crate::patterns::{self, BuildCost, CanonicalGoal, PatternTable};
use crate::runtime::{Budget, Cache, Limits};
use crate::tuning::planner::{LEAST_COST, MAX_TABLE_BYTES, NODE_TIME, TIME_MARGIN};

/// The tables in use for one canonical goal.
pub(crate) struct TableSet<T = PatternTable> {
    pub partitions: Vec<Vec<Arc<T>>>,
    /// About how many times less work a search is than with no tables.
    pub strength: f64,
}

/// The tables that a goal has, if any.
type Held<G> = Option<Arc<TableSet<<G as TabledGoal>::Table>>>;

/// What one board tells the planner before an iteration.
#[derive(Clone, Copy, Default)]
pub(crate) struct Workload {
    pub boards_to_come: usize,
    pub is_new_board: bool,
    /// The work done since it last asked, and the work that it foresees.
    pub done: f64,
    pub foreseen: f64,
}

pub(crate) struct Planner<G: TabledGoal> {
    cache: Option<Cache>,
    accounts: Mutex<Vec<Account<G>>>,
}

/// What the planner knows of one canonical goal.
struct Account<G: TabledGoal> {
    goal: G,
    tables: Held<G>,
    /// `None` if their costs have not been worked out since `tables` last changed.
    candidates: Option<Vec<Candidate<G>>>,
    /// Candidates of this strength or more turned out not to fit in memory.
    too_strong: Option<f64>,
    /// A thread is getting tables now.
    building: bool,
    /// The boards so far, and the work on them.
    boards: f64,
    work: f64,
}

/// A table set that could be built or loaded.
struct Candidate<G: TabledGoal> {
    partitions: Vec<Vec<G::Pattern>>,
    strength: f64,
    cost: BuildCost,
}

/// One search's dealings with the planner.
pub(crate) struct Supply<'a, G: TabledGoal> {
    pub planner: &'a Planner<G>,
    pub goal: G,
    symmetries: usize,
    /// The strongest tables that it has been given.
    pub tables: Held<G>,
}

/// Marks an account as building until it is dropped, so that a panic leaves nobody waiting.
struct Building<'a, G: TabledGoal>(&'a Planner<G>, G);

impl<G: TabledGoal> Drop for Building<'_, G> {
    fn drop(&mut self) {
        self.0.with(self.1, |account| (account.building, account.candidates) = (false, None));
    }
}

impl<'a> Supply<'a, CanonicalGoal> {
    pub fn for_goal(planner: &'a Planner<CanonicalGoal>, goal: &Grid) -> Self {
        let (goal, symmetries) = CanonicalGoal::of(goal);
        Supply::new(planner, (goal, symmetries.len()))
    }

    /// Puts in the cache the further tables that a long proof of any board of this size may want.
    pub fn cache_tilings(&self, limits: Limits) -> Result<(), Stop> {
        let Some(cache) = &self.planner.cache else { return Ok(()) };
        for pattern in patterns::for_long_proofs(self.goal.size) {
            unless_memory_is_short(patterns::obtain(&[pattern], &[], Some(cache), limits))?;
        }
        Ok(())
    }
}

impl<'a, G: TabledGoal> Supply<'a, G> {
    pub fn new(planner: &'a Planner<G>, (goal, symmetries): (G, usize)) -> Self {
        Supply { planner, goal, symmetries, tables: None }
    }

    pub fn strength(&self) -> f64 {
        strength(&self.tables)
    }

    /// Counts the work that a board has done.
    pub fn record(&self, workload: Workload) {
        self.planner.with(self.goal, |account| {
            account.boards += f64::from(workload.is_new_board);
            account.work += workload.done;
        });
    }

    /// Stronger tables than it has had, if the planner holds some or they now pay.
    pub fn upgrade(&mut self, workload: Workload, budget: &mut Budget) -> Result<Held<G>, Stop> {
        let tables = self.provide(workload, budget)?;
        if strength(&tables) <= self.strength() {
            return Ok(None);
        }
        self.tables.clone_from(&tables);
        Ok(tables)
    }

    /// Work that is sure to be worth the cheapest tables that fit, for a search that must have some.
    pub fn least_work(&self, limits: Limits) -> f64 {
        let fitting = self.candidates(&[]).into_iter().filter(|candidate| candidate.fits(limits));
        LEAST_COST + 2.0 * fitting.map(|candidate| candidate.cost.work).min().unwrap_or(0) as f64
    }

    /// Why the planner gave no tables at all for work that was worth some.
    pub fn obstacle(&self, limits: Limits) -> Stop {
        let any_fits = self.candidates(&[]).iter().any(|candidate| candidate.fits(limits));
        if any_fits && limits.time_left().is_some() { Stop::Time } else { Stop::Memory }
    }

    /// Puts in the cache every table that this goal's boards may want and the memory limit allows.
    pub fn fill_cache(&self, limits: Limits) -> Result<(), Stop> {
        let candidates = self.candidates(&[]).into_iter().filter(|_| self.planner.cache.is_some());
        let mut fitting = candidates.filter(|candidate| candidate.fits(limits));
        fitting.try_for_each(|candidate| self.planner.obtain(&candidate, &[], limits).map(drop))
    }

    /// The goal's tables, after getting better ones for as long as they pay.
    fn provide(&self, workload: Workload, budget: &mut Budget) -> Result<Held<G>, Stop> {
        let Supply { planner, goal, .. } = *self;
        loop {
            let mut accounts = planner.accounts();
            let current = Account::of(goal, &mut accounts).tables.clone();
            if Account::of(goal, &mut accounts).building {
                drop(accounts);
                let is_done = || planner.with(goal, |account| !account.building);
                match budget.set_up(|limits| limits.wait_for(is_done))? {
                    true => continue,
                    false => return Ok(current),
                }
            }
            let Some(candidate) = self.choose(&mut accounts, workload, budget.limits) else {
                return Ok(current);
            };
            Account::of(goal, &mut accounts).building = true;
            drop(accounts);
            let _building = Building(planner, goal);
            let built = budget.set_up(|limits| planner.obtain(&candidate, &held(&current), limits));
            let built = unless_memory_is_short(built)?;
            planner.with(goal, |account| match built {
                Some(tables) => account.tables = Some(Arc::new(tables)),
                None => account.too_strong = Some(candidate.strength),
            });
        }
    }

    fn candidates(&self, held: &[Arc<G::Table>]) -> Vec<Candidate<G>> {
        let choices = G::CHOICES(self.goal, self.symmetries).into_iter();
        let all = choices.map(|choice| self.planner.candidate(choice, held));
        all.filter(|candidate| candidate.cost.bytes <= MAX_TABLE_BYTES).collect()
    }

    /// Takes out the candidate that saves the most, if any saves more than it costs.
    fn choose(
        &self,
        accounts: &mut Vec<Account<G>>,
        Workload { foreseen, boards_to_come, .. }: Workload,
        limits: Limits,
    ) -> Option<Candidate<G>> {
        let account = Account::of(self.goal, accounts);
        let (strength, too_strong) = (strength(&account.tables), account.too_strong);
        let typical_board = account.work / account.boards.max(1.0);
        let work = account.work + foreseen + boards_to_come as f64 * typical_board;
        if work / strength < LEAST_COST {
            return None;
        }
        let gain = |c: &Candidate<G>| work / strength - work / c.strength - c.cost.work as f64;
        let wanted = |c: &Candidate<G>| {
            gain(c) > 0.0 && too_strong.is_none_or(|it| c.strength < it) && c.is_in_time(limits)
        };
        let all = account.candidates.get_or_insert_with(|| self.candidates(&held(&account.tables)));
        if all.iter().any(|c| wanted(c) && !c.fits(limits)) {
            // Other goals' tables make way; they can be had again.
            let others = accounts.iter_mut().filter(|other| other.goal != self.goal);
            others.for_each(|other| (other.tables, other.candidates) = (None, None));
        }
        let all = Account::of(self.goal, accounts).candidates.as_mut()?;
        let possible = (0..all.len()).filter(|&i| wanted(&all[i]) && all[i].fits(limits));
        let best = possible.max_by(|&a, &b| gain(&all[a]).total_cmp(&gain(&all[b])))?;
        Some(all.swap_remove(best))
    }
}

impl<G: TabledGoal> Planner<G> {
    pub fn new(cache: Option<Cache>) -> Planner<G> {
        Planner { cache, accounts: Mutex::default() }
    }

    /// Tables for one board, which are not kept here. `None` if they do not fit the limits, or cost
    /// more than they are `worth`.
    pub fn provide_once(
        &self,
        partitions: &[Vec<G::Pattern>],
        held: &[Arc<G::Table>],
        worth: f64,
        budget: &mut Budget,
    ) -> Result<Option<TableSet<G::Table>>, Stop> {
        let (candidate, limits) = (self.candidate((partitions.to_vec(), 1.0), held), budget.limits);
        // As much memory again is left for the search.
        let has_room = limits.memory().has_room(2 * candidate.cost.bytes + candidate.cost.scratch);
        if candidate.cost.work as f64 > worth || !has_room || !candidate.is_in_time(limits) {
            return Ok(None);
        }
        unless_memory_is_short(budget.set_up(|limits| self.obtain(&candidate, held, limits)))
    }

    fn accounts(&self) -> MutexGuard<'_, Vec<Account<G>>> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, goal: G, visit: impl FnOnce(&mut Account<G>) -> T) -> T {
        visit(Account::of(goal, &mut self.accounts()))
    }

    fn candidate(&self, choice: Choice<G::Pattern>, held: &[Arc<G::Table>]) -> Candidate<G> {
        let cost = G::COST(&distinct(&choice.0), held, self.cache.as_ref());
        Candidate { partitions: choice.0, strength: choice.1, cost }
    }

    fn obtain(
        &self,
        candidate: &Candidate<G>,
        held: &[Arc<G::Table>],
        limits: Limits,
    ) -> Result<TableSet<G::Table>, Stop> {
        let patterns = distinct(&candidate.partitions);
        let tables = G::OBTAIN(&patterns, held, self.cache.as_ref(), limits)?;
        let of = |partition: &Vec<G::Pattern>| {
            let own = patterns.iter().zip(&tables).filter(|pair| partition.contains(pair.0));
            own.map(|(_, table)| table.clone()).collect()
        };
        let partitions = candidate.partitions.iter().map(of).collect();
        Ok(TableSet { partitions, strength: candidate.strength })
    }
}

impl<G: TabledGoal> Account<G> {
    /// The account for a goal, which is opened if the goal is new.
    fn of(goal: G, accounts: &mut Vec<Account<G>>) -> &mut Account<G> {
        let at = accounts.iter().position(|account| account.goal == goal).unwrap_or_else(|| {
            let (tables, candidates, too_strong, building, boards, work) = Default::default();
            accounts.push(Account { goal, tables, candidates, too_strong, building, boards, work });
            accounts.len() - 1
        });
        &mut accounts[at]
    }
}

impl<G: TabledGoal> Candidate<G> {
    fn fits(&self, limits: Limits) -> bool {
        limits.memory().has_room(self.cost.bytes + self.cost.scratch)
    }

    fn is_in_time(&self, limits: Limits) -> bool {
        let seconds = || self.cost.work as f64 * NODE_TIME / limits.threads().count() as f64;
        limits.time_left().is_none_or(|left| TIME_MARGIN * seconds() < left.as_secs_f64())
    }
}

fn unless_memory_is_short<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    if matches!(result, Err(Stop::Memory)) { Ok(None) } else { result.map(Some) }
}

fn strength<T>(tables: &Option<Arc<TableSet<T>>>) -> f64 {
    tables.as_ref().map_or(1.0, |tables| tables.strength)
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
