//! Where one sweep of a meeting ends and the other begins.
//!
//! A node's *zone* is its slack and its setbacks. The other sweep sees the same boards with the two
//! numbers swapped; see [`super::meet`]. Along a path slack only falls and setbacks only rise. So a
//! sweep can reach a zone only if it also has those with more slack and fewer setbacks, and its
//! border is a staircase. Here `S` is the sweep from the start, and `g` the one from the goal:
//!
//! ```text
//! slack       0 1 2 3
//! setbacks 0  S S S S
//!          1  g S S S
//!          2  g g g S
//! ```

use super::sample::Forecast;

/// More slack or setbacks than any search gets to.
pub(super) const NEVER: i8 = i8::MAX;

/// By a node's setbacks: the least slack with which it is within a sweep. It never falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Border([i8; 128]);

impl Border {
    /// For a search that goes one way.
    pub(super) const NONE: Border = Border([0; 128]);

    /// The border with these first entries. No node with more setbacks is within it.
    pub fn new(least_slack: impl IntoIterator<Item = usize>) -> Border {
        let mut border = [NEVER; 128];
        for (entry, slack) in border[..127].iter_mut().zip(least_slack) {
            *entry = slack.min(NEVER as usize) as i8;
        }
        assert!(border.is_sorted(), "a bug: a sweep could not reach all of its zones");
        Border(border)
    }

    #[inline(always)]
    pub(super) fn least_slack(&self, setbacks: i8) -> i8 {
        self.0[setbacks as usize % 128]
    }

    /// The border of the other sweep, which gets all the zones that this one lacks. `slack` is that
    /// of this sweep's root.
    pub fn opposite(&self, slack: usize) -> Border {
        Border::new((0..=slack).map(|own| self.0.partition_point(|&least| least as usize <= own)))
    }

    /// The border of the first sweep for which the two cost least, if each of its nodes costs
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
                    true => weight * own.in_zone(slack, setbacks),
                    false => other.in_zone(setbacks, slack),
                };
                let row: f64 = slacks.clone().map(cost).sum();
                *entry = (before.0 + row, [&before.1[..], &[least]].concat());
            }
        }
        Border::new(best.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1)
    }
}
