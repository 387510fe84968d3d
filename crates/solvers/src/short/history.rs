//! How a beam finds its way back from a node to the start.

use npuzzle_core::Move;

use super::select::BeamNode;

/// For each layer and each board in it, which of its children were kept, as one bit for each move.
/// Layers keep their parents' order, so that is enough to find the way back.
#[derive(Default)]
pub(super) struct History(Vec<Vec<u8>>);

impl History {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn record(&mut self, parents: usize, kept: &[BeamNode]) {
        let mut moves = vec![0; parents];
        kept.iter().for_each(|node| moves[node.link as usize / 4] |= 1 << (node.link % 4));
        self.0.push(moves);
    }

    /// The moves to the child with this link at this depth.
    pub fn moves_to(&self, link: u32, depth: usize) -> Vec<Move> {
        let (mut link, mut moves) = (link as usize, Vec::with_capacity(depth));
        for depth in (0..depth).rev() {
            moves.push(Move::ALL[link % 4]);
            let Some(earlier) = depth.checked_sub(1) else { break };
            // The parent is one of the kept children of the layer before: count up to it.
            let mut to_pass = link / 4;
            for (place, &kept) in self.0[earlier].iter().enumerate() {
                // The number of ones in each of the 16 sets, a hexadecimal digit for each.
                let count = (0x4332_3221_3221_2110_u64 >> (4 * kept) & 15) as usize;
                if to_pass < count {
                    let direction =
                        (0..4).filter(|direction| kept >> direction & 1 == 1).nth(to_pass);
                    link = 4 * place + direction.unwrap_or(0);
                    break;
                }
                to_pass -= count;
            }
        }
        moves.reverse();
        moves
    }
}
