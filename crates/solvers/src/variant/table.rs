//! A pattern table for a maze: what it costs to bring a few tiles home, if all others slide for
//! nothing.
//!
//! The blank's cell is part of the index, since in a corridor it matters a great deal which side of
//! a tile the blank is on. Every board has its own outline, so tables are small and are not cached.

use super::buckets::Buckets;
use super::maze::{BLANK, Maze, Places};
use crate::model::Stop;
use crate::runtime::Limits;

pub(super) const MAX_TILES: usize = 5;
const UNREACHED: u32 = u32::MAX;
/// Entries taken from the queue between looks at the clock.
const BLOCK: usize = 1 << 12;

pub(super) struct Table {
    /// Each tile, and what one more in the number of its cell adds to the index. The blank's is 1.
    pub strides: Vec<(usize, usize)>,
    pub entries: Vec<u32>,
}

impl Table {
    /// Dijkstra's algorithm outwards from one end of the maze, with a cost for each tile. The caller
    /// answers for the memory.
    pub fn new(
        maze: &Maze,
        (tiles, costs): (&[usize], &[u32]),
        end: usize,
        limits: Limits,
    ) -> Result<Table, Stop> {
        let (area, home) = (maze.area(), &maze.ends[end]);
        let strides = Vec::from_iter(tiles.iter().zip(1..).map(|(&it, n)| (it, area.pow(n))));
        let mut table =
            Table { strides, entries: vec![UNREACHED; area.pow(tiles.len() as u32 + 1)] };
        let beside = |exits: &Vec<(_, usize)>| exits.iter().map(|exit| 1 << exit.1).sum::<u64>();
        let beside = Vec::from_iter(maze.exits.iter().map(beside));

        let cells: [u8; MAX_TILES] =
            std::array::from_fn(|at| tiles.get(at).map_or(0, |&it| home[it]));
        let mut queue = Buckets::with(0, (table.index(home) as u32, cells, home[BLANK]));
        while let Some((cost, block)) = queue.pop(BLOCK) {
            limits.check()?;
            for (index, cells, blank) in block {
                if table.entries[index as usize] != UNREACHED {
                    continue;
                }
                // The blank goes for nothing to every cell that it can reach without these tiles.
                let base = index as usize - usize::from(blank);
                let taken: u64 = cells[..tiles.len()].iter().map(|&cell| 1 << cell).sum();
                let (mut reached, mut fresh) = (0u64, 1u64 << blank);
                while fresh != 0 {
                    let cell = fresh.trailing_zeros() as usize;
                    table.entries[base + cell] = cost.min(u64::from(UNREACHED - 1)) as u32;
                    reached |= 1 << cell;
                    fresh = (fresh | beside[cell]) & !reached & !taken;
                }
                // Each of these tiles can then slide onto any such cell beside it.
                for (at, &(tile, stride)) in table.strides.iter().enumerate() {
                    let (from, cost) = (usize::from(cells[at]), cost + u64::from(costs[tile]));
                    for &(_, to) in &maze.exits[from] {
                        let (index, mut cells) = (base + to * stride - from * stride + from, cells);
                        if reached >> to & 1 == 1 && table.entries[index] == UNREACHED {
                            cells[at] = to as u8;
                            queue.push(cost, (index as u32, cells, from as u8));
                        }
                    }
                }
            }
        }
        Ok(table)
    }

    #[inline]
    pub fn index(&self, places: &Places) -> usize {
        let tiles = self.strides.iter().map(|&(tile, stride)| usize::from(places[tile]) * stride);
        usize::from(places[BLANK]) + tiles.sum::<usize>()
    }
}
