//! How two searches that meet share an iteration's tree.
//!
//! A node's *zone* is its slack and its setbacks, which [`super::meeting`] explains. The other
//! search sees the same boards with the two numbers swapped. Along a path slack only falls and
//! setbacks only rise. So a search can reach a zone only if it also has those with more slack and
//! fewer setbacks, and its border is a staircase. Here `S` is the search from the start, and `g` the
//! one from the goal:
//!
//! ```text
//! slack       0 1 2 3
//! setbacks 0  S S S S
//!          1  g S S S
//!          2  g g g S
//! ```

use crate::exact::fast::{GOAL_VIEWS, MAX_SLACK};

/// More slack or setbacks than any search gets to.
pub(super) const NEVER: i8 = MAX_SLACK + 1;

/// The zone of a node with these [counts](crate::exact::fast::Node::counts). A search that goes one
/// way has no setbacks, and only its lesser slack matters.
#[inline(always)]
pub(super) fn zone<const VIEWS: usize>(counts: [i8; VIEWS]) -> (i8, i8) {
    match VIEWS {
        GOAL_VIEWS => (counts[0].min(counts[1]), 0),
        _ => (counts[0] + counts[1], -counts[GOAL_VIEWS..].iter().sum::<i8>()),
    }
}

/// The nodes that a search is forecast to generate, by their parents' setbacks and then slack.
pub(super) struct Forecast(pub Vec<Vec<f64>>);

impl Forecast {
    pub fn nodes(&self) -> f64 {
        self.0.iter().flatten().sum()
    }

    /// The nodes of a search that ends at a border.
    pub fn nodes_within(&self, border: &Border) -> f64 {
        let rows = self.0.iter().zip(border.0);
        rows.flat_map(|(row, least_slack)| row.iter().skip(least_slack as usize)).sum()
    }

    /// The root's slack.
    pub fn slack(&self) -> usize {
        self.0[0].len() - 1
    }
}

/// By a node's setbacks: the least slack with which it is within a search. It never falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Border([i8; 128]);

impl Border {
    /// The border with these first entries. No node with more setbacks is within it.
    pub fn new(least_slack: impl IntoIterator<Item = usize>) -> Border {
        let mut border = [NEVER; 128];
        for (entry, slack) in border[..127].iter_mut().zip(least_slack) {
            *entry = slack.min(NEVER as usize) as i8;
        }
        assert!(border.is_sorted(), "a bug: a search could not reach all of its zones");
        Border(border)
    }

    /// Whether a node with these counts is within it.
    #[inline(always)]
    pub fn holds<const VIEWS: usize>(&self, counts: [i8; VIEWS]) -> bool {
        let (slack, setbacks) = zone(counts);
        slack >= self.0[setbacks as usize % 128]
    }

    /// The border of the other search, which gets all the zones that this one lacks. `slack` is that
    /// of this search's root.
    pub fn opposite(&self, slack: usize) -> Border {
        Border::new((0..=slack).map(|own| self.0.partition_point(|&least| least as usize <= own)))
    }

    /// The border of the first search for which the two cost least, if each of its nodes costs
    /// `weight` times one of the other's.
    pub fn cheapest(own: &Forecast, other: &Forecast, weight: f64) -> Border {
        let (slacks, rows) = (0..=own.slack(), 0..=other.slack());
        // For each least slack of the last row: the cost of the rows so far, and their entries.
        let mut best = vec![(0.0, Vec::new()); own.slack() + 2];
        for setbacks in rows {
            let mut before = best[0].clone();
            for (least, entry) in best.iter_mut().enumerate() {
                if entry.0 < before.0 {
                    before = entry.clone();
                }
                let cost = |slack: usize| match slack >= least {
                    true => weight * own.0[setbacks][slack],
                    false => other.0[slack][setbacks],
                };
                let row: f64 = slacks.clone().map(cost).sum();
                *entry = (before.0 + row, [&before.1[..], &[least]].concat());
            }
        }
        Border::new(best.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1)
    }
}
