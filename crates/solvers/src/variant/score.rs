//! How a beam ranks boards: the lower the score, the more promising. It need not be admissible.
//!
//! Distances alone lead a beam into traps, such as two tiles that are each one step from home, but
//! the wrong way round in a corridor. So the score also looks at each two tiles that end up side by
//! side. The weights were tuned on a tenth of the DevQuiz boards.

use super::maze::Maze;
use super::table::Table;
use crate::model::Stop;
use crate::runtime::Limits;

pub fn tune(name: &str, usual: f64) -> f64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

/// Each is in steps of one tile towards its home, where that step is its last.
const MOVE_MADE: f64 = 1.0;
const STEP_FROM_OWN_END: f64 = -0.6;
const STEP_APART: f64 = 0.4;
const STEP_OF_DETOUR: f64 = 1.2;
/// A tile of the mean cost counts this much. Even the cheapest has a share of that, or a beam would
/// never get round to it.
const MEAN_WEIGHT: f64 = 32.0;
const SHARE_FOR_ANY_TILE: f64 = 0.25;

/// What each slide adds to the score. A slide is named by `4 * cell + direction`, for the blank's
/// cell and the way that it goes.
pub(super) struct Score {
    area: usize,
    /// By tile, and then by slide.
    own: Vec<Vec<i32>>,
    /// By tile: each partner, with what is added by the slide and then by the partner's cell.
    pairs: Vec<Vec<(usize, Vec<i16>)>>,
}

impl Score {
    pub fn new(maze: &Maze, side: usize, limits: Limits) -> Result<Score, Stop> {
        let (area, end) = (maze.area(), 1 - side);
        let (made, own_end, apart_w, detour_w, share) = (
            tune("G", MOVE_MADE),
            tune("A", STEP_FROM_OWN_END),
            tune("P", STEP_APART),
            tune("D", STEP_OF_DETOUR),
            tune("S", SHARE_FOR_ANY_TILE),
        );
        let mean =
            maze.tiles().map(|tile| f64::from(maze.costs[tile])).sum::<f64>() / (area - 1) as f64;
        let weight = |&cost: &u32| share + (1.0 - share) * f64::from(cost) / mean;
        let weights = Vec::from_iter(maze.costs.iter().map(|it| (MEAN_WEIGHT * weight(it)) as u32));
        let exits =
            maze.exits.iter().enumerate().flat_map(|(to, all)| all.iter().map(move |it| (to, it)));
        let slides =
            Vec::from_iter(exits.map(|(to, &(way, from))| (4 * to + way as usize, from, to)));

        let mut score =
            Score { area, own: vec![vec![0; 4 * area]; area], pairs: vec![vec![]; area] };
        let pw = tune("W", 1.25);
        for tile in maze.tiles() {
            // Far tiles count for more than their distance, so that none is left behind.
            let value = |cell| {
                let steps = f64::from(maze.steps_to(end, tile, cell));
                steps.powf(pw) + own_end * f64::from(maze.steps_to(side, tile, cell))
            };
            for &(slide, from, to) in &slides {
                let change = made + value(to) - value(from);
                score.own[tile][slide] = (f64::from(weights[tile]) * change).round() as i32;
            }
        }

        let are_partners = |a, b: usize| maze.steps_to(end, a, usize::from(maze.ends[end][b])) == 1;
        let pairs = maze.tiles().flat_map(|a| (1..a).map(move |b| [a, b]));
        for pair in pairs.filter(|&[a, b]| are_partners(a, b)) {
            limits.check()?;
            let table = Table::new(maze, (&pair, &weights), end, limits)?;
            let apart = apart_w * f64::from(weights[pair[0]].min(weights[pair[1]]));
            for [(tile, stride), (partner, its_stride)] in
                [[0, 1], [1, 0]].map(|it| it.map(|at| table.strides[at]))
            {
                let mut changes = vec![0; 4 * area * area];
                for &(slide, from, to) in &slides {
                    let step =
                        maze.steps_to(end, tile, to) as i64 - maze.steps_to(end, tile, from) as i64;
                    for cell in (0..area).filter(|&cell| cell != from && cell != to) {
                        let entry = |own, blank| {
                            i64::from(table.entries[own * stride + cell * its_stride + blank])
                        };
                        let detour =
                            entry(to, from) - entry(from, to) - step * i64::from(weights[tile]);
                        let parting = f64::from(maze.distances[cell][to])
                            - f64::from(maze.distances[cell][from]);
                        changes[slide * area + cell] =
                            (detour_w * detour as f64 + apart * parting) as i16;
                    }
                }
                score.pairs[tile].push((partner, changes));
            }
        }
        Ok(score)
    }

    #[inline]
    pub fn change(&self, places: &[u8], tile: usize, slide: usize) -> i32 {
        let row = slide * self.area;
        let pair =
            |(partner, by): &(usize, Vec<i16>)| i32::from(by[row + usize::from(places[*partner])]);
        self.own[tile][slide] + self.pairs[tile].iter().map(pair).sum::<i32>()
    }
}
