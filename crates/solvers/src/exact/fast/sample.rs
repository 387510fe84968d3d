//! Forecasts the size of a tree from a sample of it (Knuth, 1975; Chen, 1992).
//!
//! The sample goes down a layer at a time. When a layer has too many nodes, some are dropped, and
//! those that stay stand for them too. A node with more slack or fewer setbacks has a far larger
//! subtree, so nodes stand only for others of their own zone.

use super::border::Border;
use super::expand::BLOCK;
use super::node::Node;
use super::prefixes::{Prefix, Stretch};
use super::tree::{Sweep, Tree};
use crate::model::Stop;
use crate::runtime::Limits;

/// What to forecast, and how well.
#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub bound: usize,
    pub stretch: Stretch,
    /// The nodes of each layer that are kept for each zone.
    pub width: usize,
    /// A zone with more nodes than this is of no interest, and counts as infinite.
    pub most_nodes: f64,
    /// Into how many stretches of equal size to cut the tree.
    pub pieces: usize,
    pub limits: Limits<'a>,
}

pub(crate) struct Forecast {
    /// The root's slack, and one more.
    slacks: usize,
    /// The nodes generated, by their parents' setbacks and then slack.
    zones: Vec<f64>,
    /// Where each stretch but the first begins.
    pub cuts: Vec<Prefix>,
}

impl Forecast {
    pub fn nodes(&self) -> f64 {
        self.zones.iter().sum()
    }

    /// The nodes of a sweep that ends at a border.
    pub fn nodes_within(&self, border: &Border) -> f64 {
        let within = |(row, setbacks): (&[f64], i8)| -> f64 {
            row.iter().skip(border.least_slack(setbacks) as usize).sum()
        };
        self.zones.chunks(self.slacks).zip(0..).map(within).sum()
    }

    /// The root's slack.
    pub fn slack(&self) -> usize {
        self.slacks - 1
    }

    pub(super) fn in_zone(&self, slack: usize, setbacks: usize) -> f64 {
        self.zones[setbacks * self.slacks + slack]
    }
}

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> Tree<'_, CELLS, GROUPS, VIEWS> {
    /// Samples the nodes within a border that allows at most so many setbacks.
    pub fn sample(
        &self,
        sampling: Sampling,
        border: &Border,
        setbacks: usize,
    ) -> Result<Forecast, Stop> {
        let Sampling { bound, stretch, width, most_nodes, pieces, limits } = sampling;
        let sweep = Sweep { border, ..Sweep::new(bound, stretch, 0) };
        let (mut expander, mut layer, mut slacks) = (self.expander(sweep), Vec::new(), 1);
        if bound >= self.estimate() {
            layer = self.subtrees(self.root(sweep), sweep, &mut expander, |_| {});
            slacks += self.root(sweep).slack() as usize;
        }
        let zone = |node: &Node<CELLS, GROUPS, VIEWS>| {
            node.setbacks() as usize * slacks + node.slack() as usize
        };
        let (mut zones, mut paths) = (vec![0.0; (setbacks + 1) * slacks], Vec::new());
        let (mut weights, mut children, mut chance) = (vec![1.0; layer.len()], Vec::new(), 0.0);
        while !layer.is_empty() {
            limits.check()?;
            for (node, weight) in layer.iter().zip(&weights) {
                let generated = weight * f64::from(node.moves.count_ones());
                zones[zone(node)] += generated;
                paths.extend((pieces > 1).then_some((Prefix(node.path), generated)));
            }
            give_up(&mut zones, slacks, most_nodes);
            let mut inherited = Vec::new();
            for (block, weights) in layer.chunks(BLOCK).zip(weights.chunks(BLOCK)) {
                children.extend(block);
                expander.expand(&mut children, block.len(), 0, |_| {});
                let made = children.len() - inherited.len();
                inherited.extend(expander.parentage().take(made).map(|parent| weights[parent]));
            }
            // A zone's nodes are laid end to end by weight, and one is kept at every stride.
            let mut strides = vec![0.0; zones.len()];
            for (child, weight) in children.iter().zip(&inherited) {
                strides[zone(child)] += weight / width as f64;
            }
            // Steps of the golden ratio fall evenly, and are the same in every run.
            let mut start = |stride: &f64| {
                chance = (chance + 0.618_033_988_749_895_f64).fract();
                chance * stride
            };
            let mut gathered: Vec<f64> = strides.iter().map(&mut start).collect();
            layer.clear();
            weights.clear();
            for (child, &weight) in children.iter().zip(&inherited) {
                let (stride, gathered) = (strides[zone(child)], &mut gathered[zone(child)]);
                *gathered += weight.min(stride);
                if *gathered >= stride && zones[zone(child)].is_finite() {
                    *gathered -= stride;
                    layer.push(*child);
                    weights.push(weight.max(stride));
                }
            }
            children.clear();
        }
        Ok(Forecast { slacks, zones, cuts: cuts(paths, pieces) })
    }
}

/// Makes infinite each zone that has too many nodes, and those that a sweep can only take with it.
fn give_up(zones: &mut [f64], slacks: usize, most_nodes: f64) {
    let mut lost = 0;
    for row in zones.chunks_mut(slacks) {
        lost = lost.max(row.iter().rposition(|&nodes| nodes > most_nodes).map_or(0, |at| at + 1));
        row[..lost].fill(f64::INFINITY);
    }
}

/// The places that cut weighted paths into pieces of equal weight.
fn cuts(mut paths: Vec<(Prefix, f64)>, pieces: usize) -> Vec<Prefix> {
    paths.sort_unstable_by_key(|&(path, _)| path);
    let share = paths.iter().map(|(_, weight)| weight).sum::<f64>() / pieces as f64;
    let (mut cuts, mut before) = (Vec::new(), 0.0);
    for &(path, weight) in &paths {
        before += weight;
        cuts.resize(((before / share) as usize).min(pieces - 1), path);
    }
    cuts.resize(pieces - 1, Prefix::default());
    cuts
}
