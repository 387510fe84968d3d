//! Keeps the table of all boards for the latest goal of each small size, once one pays.

use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_core::Grid;

use crate::exact::table::DistanceTable;
use crate::model::Stop;
use crate::runtime::{Budget, Limits};
use crate::tuning::planner::{BOARDS_FOR_A_TABLE, TIME_PER_ENTRY};

#[derive(Default)]
pub(crate) struct DistanceTables(Mutex<Vec<Slot>>);

struct Slot {
    goal: Grid,
    boards_seen: usize,
    table: Option<Arc<DistanceTable>>,
    /// A build ran into the time limit, and so would the next.
    too_slow: bool,
}

impl DistanceTables {
    /// Visits a goal's slot. A new one replaces that of any other goal of its size.
    fn with<T>(&self, goal: &Grid, visit: impl FnOnce(&mut Slot) -> T) -> T {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = slots.iter().position(|slot| slot.goal == *goal).unwrap_or_else(|| {
            slots.retain(|slot| slot.goal.size() != goal.size());
            slots.push(Slot { goal: goal.clone(), boards_seen: 0, table: None, too_slow: false });
            slots.len() - 1
        });
        visit(&mut slots[at])
    }

    /// Counts one more board, and says whether the table is worth having.
    pub fn pays(&self, goal: &Grid, boards_to_come: usize, limits: Limits) -> bool {
        let is_in_time = || {
            let entries: u32 = (1..=goal.size().area() as u32).product();
            limits.time_left().is_none_or(|left| TIME_PER_ENTRY * entries < left)
        };
        self.with(goal, |slot| {
            slot.boards_seen += 1;
            let is_wanted = slot.boards_seen + boards_to_come >= BOARDS_FOR_A_TABLE;
            slot.table.is_some() || (is_wanted && !slot.too_slow && is_in_time())
        })
    }

    /// The table for a goal, if it has been built.
    pub fn ready(&self, goal: &Grid) -> Option<Arc<DistanceTable>> {
        let slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.iter().find(|slot| slot.goal == *goal)?.table.clone()
    }

    /// The table for a goal. Building it is set-up, and its nodes are not counted, so that a
    /// board's counts do not depend on its place in a batch.
    pub fn get(&self, goal: &Grid, budget: &mut Budget) -> Result<Arc<DistanceTable>, Stop> {
        self.with(goal, |slot| match &slot.table {
            Some(table) => Ok(table.clone()),
            None => {
                let built = budget.set_up(|limits| DistanceTable::build(goal, limits));
                slot.too_slow = matches!(built, Err(Stop::Time));
                Ok(slot.table.insert(Arc::new(built?)).clone())
            }
        })
    }
}
