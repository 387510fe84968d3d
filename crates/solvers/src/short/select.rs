//! Picks a beam's next layer from the children of the last.
//!
//! Scores of boards with the blank in different places are not quite comparable: a blank that goes
//! towards a corner finds easy gains on the way, and pays on the way back. Left alone, every node
//! would soon have its blank in the same corner. So a node is forgiven half of the amount by which
//! the best node *with its blank on the same cell* trails the best of all.

use super::repeats::Repeats;

/// The nodes that a thread takes at a time. Their boards stay in its nearest caches.
pub(crate) const CHUNK: usize = 512;

/// A board of the beam, without its tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct BeamNode {
    pub score: i32,
    pub hash: u32,
    /// Four times the parent's place in its layer, plus the move.
    pub link: u32,
    pub blank: u16,
    /// The Manhattan distance.
    pub distance: u16,
}

/// Children are counted into bins by score, and not sorted. A bin is a small part of what one move
/// is worth, and the first ones are for children that score better than the best parent.
const BINS: usize = 512;
const BIN_WIDTH: i32 = 16;
const BINS_BELOW_PAR: i32 = 160;
/// The share of its cell's lag that a node is forgiven. On random boards from 7x7 to 20x20, anything
/// from a third to three quarters does about as well.
const FORGIVEN_16THS: i64 = 8;
/// The bin of a move that is not made.
pub(super) const NO_CHILD: u16 = BINS as u16;

/// The bin of a child whose score is this much above [`Selector::baseline`].
#[inline(always)]
pub(super) fn bin(above_par: i32) -> u16 {
    ((above_par >> BIN_WIDTH.ilog2()) + BINS_BELOW_PAR).clamp(0, BINS as i32 - 1) as u16
}

/// The children of one chunk of a layer, with four places for each parent.
pub(super) struct Children {
    pub nodes: [BeamNode; 4 * CHUNK],
    pub bins: [u16; 4 * CHUNK],
    /// The places in use.
    pub places: usize,
    /// The number of children in each bin.
    pub counts: [u16; BINS + 1],
    /// The child with the least distance.
    pub nearest: Option<BeamNode>,
}

impl Default for Children {
    fn default() -> Children {
        Children {
            nodes: [BeamNode::default(); _],
            bins: [NO_CHILD; _],
            places: 0,
            counts: [0; BINS + 1],
            nearest: None,
        }
    }
}

pub(super) struct Selector {
    repeats: Repeats,
    /// By the blank's cell: the score that the children of a node there are measured against.
    pub baseline: Vec<i32>,
    chosen: [u16; 4 * CHUNK],
}

impl Selector {
    pub fn new(width: usize, cells: usize) -> Selector {
        Selector { repeats: Repeats::new(width), baseline: vec![0; cells], chosen: [0; _] }
    }

    /// Leaves in `layer` the best `width` children, less the repeats among them, in their order.
    /// Gives the very best.
    pub fn select(
        &mut self,
        chunks: &[Children],
        width: usize,
        layer: &mut Vec<BeamNode>,
    ) -> Option<BeamNode> {
        let mut counts = [0u32; BINS];
        for chunk in chunks {
            counts.iter_mut().zip(chunk.counts).for_each(|(sum, count)| *sum += u32::from(count));
        }
        let (mut last_bin, mut room) = (0, width);
        while last_bin < BINS - 1 && (counts[last_bin] as usize) < room {
            (last_bin, room) = (last_bin + 1, room - counts[last_bin] as usize);
        }
        // Whether a node stays is unpredictable, so each is written, and a count decides.
        layer.resize(width + 1, BeamNode::default());
        let mut kept = 0;
        for chunk in chunks {
            // The last bin's children go in for as long as there is room for a whole chunk's.
            let in_last_bin = usize::from(chunk.counts[last_bin]);
            let limit = (last_bin + usize::from(in_last_bin <= room)) as u16;
            let mut count = 0;
            if in_last_bin <= room || room == 0 {
                for (&bin, place) in chunk.bins[..chunk.places].iter().zip(0..) {
                    self.chosen[count % (4 * CHUNK)] = place;
                    count += usize::from(bin < limit);
                }
                room = room.saturating_sub(in_last_bin);
            } else {
                for (&bin, place) in chunk.bins[..chunk.places].iter().zip(0..) {
                    let squeezes_in = (bin == limit) & (room > 0);
                    self.chosen[count % (4 * CHUNK)] = place;
                    count += usize::from((bin < limit) | squeezes_in);
                    room -= usize::from(squeezes_in);
                }
            }
            let chosen = self.chosen[..count].iter().map(|&place| &chunk.nodes[usize::from(place)]);
            chosen.clone().for_each(|node| self.repeats.prefetch(node.hash));
            for node in chosen {
                layer[kept] = *node;
                kept += usize::from(self.repeats.is_new(node.hash));
            }
        }
        layer.truncate(kept);
        self.set_par(layer)
    }

    fn set_par(&mut self, layer: &[BeamNode]) -> Option<BeamNode> {
        self.baseline.fill(i32::MAX);
        let mut best = *layer.first()?;
        for node in layer {
            let least = &mut self.baseline[usize::from(node.blank)];
            if node.score < *least {
                *least = node.score;
                best = if node.score < best.score { *node } else { best };
            }
        }
        for baseline in self.baseline.iter_mut().filter(|baseline| **baseline != i32::MAX) {
            *baseline =
                best.score + (i64::from(*baseline - best.score) * FORGIVEN_16THS / 16) as i32;
        }
        Some(best)
    }
}
