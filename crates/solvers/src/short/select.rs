//! Picks a beam's next layer from the children of the last.

/// A board of the beam, without its tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub score: i32,
    pub hash: u32,
    /// Four times the parent's place in its layer, plus the move.
    pub link: u32,
    pub blank: u16,
    /// The Manhattan distance.
    pub distance: u16,
}

/// Scores are counted into bins, and not sorted. One bin is a small part of what a move is worth.
const BINS: usize = 1024;
const BIN_SHIFT: u32 = 3;

pub(super) struct Selector {
    width: usize,
    /// Hashes of recent boards, of this layer and earlier ones. A newer one may push out an older,
    /// which at worst lets a repeat through.
    recent: Vec<u32>,
}

impl Selector {
    pub fn new(width: usize) -> Selector {
        Selector { width, recent: vec![0; (2 * width).next_power_of_two().max(1 << 14)] }
    }

    /// Leaves in `kept` the best of the children, less the repeats among them, in the same order.
    pub fn select(&mut self, children: &[Vec<Node>], least_score: i32, kept: &mut Vec<Node>) {
        let bin = |node: &Node| ((node.score - least_score) as usize >> BIN_SHIFT).min(BINS - 1);
        let mut counts = [0; BINS];
        children.iter().flatten().for_each(|node| counts[bin(node)] += 1);
        let (mut last_bin, mut room) = (0, self.width);
        while last_bin < BINS - 1 && counts[last_bin] < room {
            (last_bin, room) = (last_bin + 1, room - counts[last_bin]);
        }

        // Whether a node stays is unpredictable, so each is written, and the count decides.
        kept.resize(self.width + 1, Node::default());
        let mut count = 0;
        children.iter().flatten().for_each(|node| {
            let squeezes_in = (bin(node) == last_bin) & (room > 0);
            kept[count] = *node;
            count += usize::from((bin(node) < last_bin) | squeezes_in);
            room -= usize::from(squeezes_in);
        });
        let (shift, mut fresh) = (32 - self.recent.len().ilog2(), 0);
        for at in 0..count {
            let node = kept[at];
            let before =
                std::mem::replace(&mut self.recent[(node.hash >> shift) as usize], node.hash);
            kept[fresh] = node;
            fresh += usize::from(before != node.hash);
        }
        kept.truncate(fresh);
    }
}
