//! The cost from any board to one end of a maze, as the sum of tables that share no tile.
//!
//! A move costs something in just one table, so the sum is never too high (Korf and Felner, 2002).
//! With one tile to a table it is the Manhattan distance, walked round the walls and times the costs.

use super::maze::{BLANK, Maze, Places};
use super::table::{MAX_TILES, Table};
use crate::model::Stop;
use crate::runtime::{Limits, Reservation, prefetch};

pub(super) struct Estimate {
    tables: Vec<Table>,
    /// By tile: its table, and its stride there.
    table_of: Vec<Option<(usize, usize)>>,
    _memory: Reservation,
}

/// The entries that a search takes for tables of so many tiles, if it can have such tables.
pub(crate) fn table_entries(area: usize, tiles: usize) -> Option<usize> {
    let each = area.checked_pow(tiles as u32 + 1).filter(|_| tiles <= MAX_TILES)?;
    (tiles < area).then_some(each.checked_mul(2 * (area - 1).div_ceil(tiles))?)
}

impl Estimate {
    /// With 0 `tiles` to a table there are no tables, and the estimate is 0.
    pub fn new(maze: &Maze, end: usize, tiles: usize, limits: Limits) -> Result<Estimate, Stop> {
        let groups = groups(maze, end, tiles);
        let entries = groups.iter().map(|group| maze.area().pow(group.len() as u32 + 1));
        let _memory = limits.reserve(entries.sum::<usize>() * size_of::<u32>())?;
        let (mut tables, mut table_of) = (Vec::new(), vec![None; maze.area()]);
        for group in groups {
            let table = Table::new(maze, (&group, &maze.costs), end, limits)?;
            table.strides.iter().for_each(|&(tile, by)| table_of[tile] = Some((tables.len(), by)));
            tables.push(table);
        }
        Ok(Estimate { tables, table_of, _memory })
    }

    pub fn of(&self, places: &Places) -> u32 {
        self.tables.iter().map(|table| table.entries[table.index(places)]).sum()
    }

    /// What a tile adds to the estimate by sliding into the blank.
    #[inline]
    pub fn change(&self, places: &Places, tile: usize) -> Change<'_> {
        let Some((table, stride)) = self.table_of[tile] else { return Change([&0, &0]) };
        let (from, to) = (usize::from(places[tile]), usize::from(places[BLANK]));
        let (table, before) = (&self.tables[table], self.tables[table].index(places));
        let after = before + from + to * stride - to - from * stride;
        let entries = [&table.entries[before], &table.entries[after]];
        entries.into_iter().for_each(prefetch);
        Change(entries)
    }
}

/// Two entries of a table, which are on their way from memory.
pub(super) struct Change<'a>([&'a u32; 2]);

impl Change<'_> {
    #[inline]
    pub fn get(&self) -> i32 {
        self.0[1].wrapping_sub(*self.0[0]).cast_signed()
    }
}

/// A table sees only how its own tiles get in each other's way. That matters most among dear tiles,
/// and happens most among those that end up close together.
fn groups(maze: &Maze, end: usize, size: usize) -> Vec<Vec<usize>> {
    let cell = |tile: usize| usize::from(maze.ends[end][tile]);
    let mut left = Vec::from_iter(maze.tiles().filter(|_| size > 0));
    left.sort_by_key(|&tile| (maze.costs[tile], maze.steps_to(end, BLANK, cell(tile))));
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let mut group = vec![first];
        while group.len() < size && !left.is_empty() {
            let apart = |&at: &usize| {
                let steps = group.iter().map(|&tile| maze.steps_to(end, tile, cell(left[at])));
                (u64::from(steps.sum::<u32>()) << 32) / u64::from(maze.costs[left[at]])
            };
            let nearest = (0..left.len()).rev().min_by_key(apart).expect("some are left");
            group.push(left.remove(nearest));
        }
        groups.push(group);
    }
    groups
}
