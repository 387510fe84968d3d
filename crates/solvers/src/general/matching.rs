//! Chooses a home for each tile, so that a large puzzle with twins or free cells becomes an
//! ordinary one whose tiles have as little way to go as can be.

use npuzzle_core::{Cell, Puzzle, Size, Tile};

use super::arrangements::aim;
use crate::model::Stop;
use crate::runtime::Limits;

/// The time of a matching grows with the cube of its size, so larger ones are cut in halves.
const MAX_EXACT_HOMES: usize = 400;
/// To mend the parity, each tile is tried with this many of its twins.
const PARTNERS: usize = 64;

/// A tile's cell, and the home that it is given.
type Pair = (Cell, Cell);

/// A solvable ordinary puzzle whose goal meets this one's; and a lower bound on the single moves
/// that this one needs, which is 0 if the matching was too large to be made exactly.
pub(crate) fn nearest_goal(puzzle: &Puzzle, limits: Limits) -> Result<(Puzzle, usize), Stop> {
    let (size, start) = (puzzle.size(), puzzle.start());
    let (mut classes, mut free) = (vec![(Vec::new(), Vec::new()); size.area()], Vec::new());
    for cell in size.cells() {
        classes[puzzle.class(start.tile(cell)).index()].0.push(cell);
        puzzle.wanted(cell).map_or(&mut free, |class| &mut classes[class.index()].1).push(cell);
    }
    let mut matcher = Matcher { size, limits, is_exact: true };
    let mut groups = Vec::new();
    for (tiles, homes) in classes {
        groups.push(matcher.pair_off(tiles, homes)?);
    }
    // Each move takes one tile one step. The blank, which is the first class, moves for nothing.
    let steps = groups[1..].iter().flatten().map(|&(cell, home)| size.distance(cell, home)).sum();
    let lower_bound = if matcher.is_exact { steps } else { 0 };

    let mut has_home = vec![false; size.area()];
    groups.iter().flatten().for_each(|(cell, _)| has_home[cell.index()] = true);
    groups.push(
        matcher.pair_off(size.cells().filter(|cell| !has_home[cell.index()]).collect(), free)?,
    );
    let aimed = |groups: &[Vec<Pair>]| {
        aim(puzzle, groups.iter().flatten().map(|&(cell, home)| (home, start.tile(cell))))
    };
    if !aimed(&groups).is_solvable() && !exchange_two_homes(&mut groups, puzzle) {
        return Ok((aim(puzzle, std::iter::empty()), lower_bound));
    }
    Ok((aimed(&groups), lower_bound))
}

/// Flips the parity at the least cost, if any two tiles may trade homes.
fn exchange_two_homes(groups: &mut [Vec<Pair>], puzzle: &Puzzle) -> bool {
    let steps = |cell, home| puzzle.size().distance(cell, home) as isize;
    let is_tile = |cell| puzzle.start().tile(cell) != Tile::BLANK;
    let exchanges = groups.iter().enumerate().flat_map(|(group, pairs)| {
        let near =
            (0..pairs.len()).flat_map(|a| (a + 1..pairs.len()).take(PARTNERS).map(move |b| (a, b)));
        near.filter(|&(a, b)| is_tile(pairs[a].0) && is_tile(pairs[b].0)).map(move |(a, b)| {
            let ((cell, home), (other, its_home)) = (pairs[a], pairs[b]);
            let cost = steps(cell, its_home) + steps(other, home)
                - steps(cell, home)
                - steps(other, its_home);
            (cost, group, a, b)
        })
    });
    let Some((_, group, a, b)) = exchanges.min() else { return false };
    let pairs = &mut groups[group];
    (pairs[a].1, pairs[b].1) = (pairs[b].1, pairs[a].1);
    true
}

struct Matcher<'a> {
    size: Size,
    limits: Limits<'a>,
    is_exact: bool,
}

impl Matcher<'_> {
    /// Gives each home one of the tiles, of which there are enough. Both lists are sorted.
    fn pair_off(&mut self, mut tiles: Vec<Cell>, homes: Vec<Cell>) -> Result<Vec<Pair>, Stop> {
        // Nothing is gained by moving a tile that is on a home already.
        let (settled, mut open): (Vec<_>, Vec<_>) =
            homes.iter().partition(|home| tiles.binary_search(home).is_ok());
        tiles.retain(|tile| homes.binary_search(tile).is_err());
        let mut pairs = settled.into_iter().map(|cell| (cell, cell)).collect();
        self.divide(&mut tiles, &mut open, &mut pairs)?;
        Ok(pairs)
    }

    fn divide(
        &mut self,
        tiles: &mut [Cell],
        homes: &mut [Cell],
        pairs: &mut Vec<Pair>,
    ) -> Result<(), Stop> {
        if homes.len() <= MAX_EXACT_HOMES {
            return self.hungarian(tiles, homes, pairs);
        }
        self.is_exact = false;
        let size = self.size;
        let spread = |along: fn((usize, usize)) -> usize| {
            let values = homes.iter().map(|&home| along(size.locate(home)));
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
        };
        let is_wide = spread(|at| at.0) > spread(|at| at.1);
        let key = |&cell: &Cell| if is_wide { size.locate(cell) } else { (cell.index(), 0) };
        homes.sort_unstable_by_key(key);
        tiles.sort_unstable_by_key(key);
        // The tiles are cut where the homes are, as nearly as leaves each half enough of them.
        let half = homes.len() / 2;
        let before = tiles.partition_point(|tile| key(tile) < key(&homes[half]));
        let cut = before.clamp(half, tiles.len() - (homes.len() - half));
        self.divide(&mut tiles[..cut], &mut homes[..half], pairs)?;
        self.divide(&mut tiles[cut..], &mut homes[half..], pairs)
    }

    /// The matching of least total distance (Kuhn, 1955). Homes join one by one. Each takes a tile
    /// from a home that takes another, and so on until one takes an unused tile; Dijkstra's search
    /// finds the cheapest such chain. The prices keep every cost in that search from being negative.
    fn hungarian(&self, tiles: &[Cell], homes: &[Cell], pairs: &mut Vec<Pair>) -> Result<(), Stop> {
        let cost = |home: usize, tile: usize| self.size.distance(homes[home], tiles[tile]) as i32;
        let (mut owner, mut price) = (vec![None; tiles.len()], vec![0; tiles.len()]);
        for new in 0..homes.len() {
            // By tile: the cheapest chain that ends by taking it, and the tile before it there.
            let mut chains: Vec<(i32, Option<usize>)> =
                (0..tiles.len()).map(|tile| (cost(new, tile) + price[tile], None)).collect();
            let (mut open, mut closed): (Vec<usize>, _) = ((0..tiles.len()).collect(), Vec::new());
            let mut last = loop {
                self.limits.check()?;
                let rank = |&at: &usize| (chains[open[at]].0, owner[open[at]].is_some());
                let tile =
                    open.swap_remove((0..open.len()).min_by_key(rank).expect("tiles are enough"));
                let Some(home) = owner[tile] else { break tile };
                let so_far = chains[tile].0 - cost(home, tile) - price[tile];
                for &other in &open {
                    let through = so_far + cost(home, other) + price[other];
                    if through < chains[other].0 {
                        chains[other] = (through, Some(tile));
                    }
                }
                closed.push(tile);
            };
            for tile in closed {
                price[tile] += chains[last].0 - chains[tile].0;
            }
            while let Some(before) = chains[last].1 {
                owner[last] = owner[before];
                last = before;
            }
            owner[last] = Some(new);
        }
        pairs
            .extend(tiles.iter().zip(owner).filter_map(|(&tile, home)| Some((tile, homes[home?]))));
        Ok(())
    }
}
