//! Forecasts the size of a tree from a sample of it (Knuth, 1975; Chen, 1992).
//!
//! The sample goes down a layer at a time. When a layer has too many nodes, some are dropped, and
//! those that stay stand for them too. A node with more slack or fewer setbacks has a far larger
//! subtree, so nodes stand only for others of their own zone.

use super::prefixes::{Prefix, PrefixRange};
use super::zones::{Forecast, zone};
use crate::exact::fast::{BLOCK, Node, Pruner, Traversal, Tree};
use crate::model::Stop;
use crate::runtime::Limits;

/// What to forecast, and how well.
#[derive(Clone, Copy)]
pub(super) struct Sampling<'a> {
    pub bound: usize,
    pub range: PrefixRange,
    /// The nodes of each layer that are kept for each zone.
    pub width: usize,
    /// A zone with more nodes than this is of no interest, and counts as infinite.
    pub most_nodes: f64,
    /// Into how many ranges of equal size to cut the tree.
    pub pieces: usize,
    pub limits: Limits<'a>,
}

/// Samples the nodes that a pruner keeps, which have at most so many `setbacks`. With the forecast
/// it gives the places at which each piece but the first begins.
pub(super) fn sample<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>(
    tree: &Tree<CELLS, GROUPS, VIEWS>,
    pruner: impl Pruner,
    setbacks: usize,
    Sampling { bound, range, width, most_nodes, pieces, limits }: Sampling,
) -> Result<(Forecast, Vec<Prefix>), Stop> {
    let (how, mut layer, mut slacks) = (Traversal::new(bound, 0, pruner), Vec::new(), 1);
    if bound >= tree.estimate() {
        layer = range.subtrees((tree.root(bound), bound), tree.expander(how));
        slacks += zone(tree.root(bound).counts).0 as usize;
    }
    let zone = |node: &Node<CELLS, GROUPS, VIEWS>| {
        let (slack, setbacks) = zone(node.counts);
        setbacks as usize * slacks + slack as usize
    };
    let (mut zones, mut paths) = (vec![0.0; (setbacks + 1) * slacks], Vec::new());
    let mut expander = tree.expander(how);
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
            let parents = expander.block.live[..made].iter().map(|child| child.parent());
            inherited.extend(parents.map(|parent| weights[parent]));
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
    Ok((Forecast(zones.chunks(slacks).map(Vec::from).collect()), cuts(paths, pieces)))
}

/// Makes infinite each zone that has too many nodes, and those that a search can only take with it.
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
