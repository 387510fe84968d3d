//! The beam's inner loop: makes the boards of some nodes, and scores their children.

use npuzzle_core::Move;

use super::frame::{Content, Frame};
use super::repeats::rehash;
use super::score::Scorer;
use super::select::{BeamNode, CHUNK, Children, NO_CHILD, bin};

/// Rules out moves before they are scored.
pub(crate) trait MoveFilter: Sync {
    /// The most memory that it takes for each board of a layer.
    fn bytes_per_board(&self) -> usize;

    fn start_layer(&mut self, chunks: usize);

    /// Sets the moves that each board of a chunk may make, one bit for each. A board's link is four
    /// times its parent's place in the last layer, plus the move from there.
    fn allow(&self, chunk: usize, links: &[u32], allowed: &mut [u8]);
}

/// What all the chunks of one layer share.
pub(super) struct Expansion<'a> {
    pub frame: &'a Frame,
    pub scorer: &'a Scorer<'a>,
    /// The weights that scored this layer's nodes, if they were others.
    pub old_scorer: Option<&'a Scorer<'a>>,
    pub filter: Option<&'a dyn MoveFilter>,
    /// The boards of the layer before, unless this one is the start.
    pub parents: Option<&'a [Content]>,
    /// See [`Selector::baseline`](super::select::Selector::baseline).
    pub baseline: &'a [i32],
    /// What a change of direction adds to the score.
    pub turn_cost: i32,
    /// A child that is farther from the goal cannot beat the solution in hand.
    pub farthest: i32,
}

impl Expansion<'_> {
    pub fn run(
        &self,
        chunk: usize,
        nodes: &[BeamNode],
        boards: &mut [Content],
        children: &mut Children,
    ) {
        self.make_boards(nodes, boards);
        let mut allowed = [0b1111; CHUNK];
        if let Some(filter) = self.filter {
            let links: Vec<u32> = nodes.iter().map(|node| node.link).collect();
            filter.allow(chunk, &links, &mut allowed);
        }
        // Which moves a node has is unpredictable. So the nodes are listed by move, without a
        // branch, and each list gets a loop that is compiled for its own direction.
        let (mut lists, mut lengths) = ([[0; CHUNK]; 4], [0; 4]);
        for ((node, allowed), place) in nodes.iter().zip(allowed).zip(0..) {
            let back = u8::from(self.parents.is_some())
                << Move::ALL[node.link as usize % 4].opposite() as u8;
            let moves = self.frame.legal[usize::from(node.blank)] & allowed & !back;
            for direction in 0..4 {
                lists[direction][lengths[direction] % CHUNK] = place;
                lengths[direction] += usize::from(moves >> direction & 1);
            }
        }
        children.places = 4 * nodes.len();
        children.bins[..children.places].fill(NO_CHILD);
        children.counts.fill(0);
        let first_link = (4 * CHUNK * chunk) as u32;
        let nearest = [
            self.score::<0>(&lists[0][..lengths[0]], nodes, boards, first_link, children),
            self.score::<1>(&lists[1][..lengths[1]], nodes, boards, first_link, children),
            self.score::<2>(&lists[2][..lengths[2]], nodes, boards, first_link, children),
            self.score::<3>(&lists[3][..lengths[3]], nodes, boards, first_link, children),
        ];
        let nearest = nearest.into_iter().min().filter(|&key| key != u32::MAX);
        children.nearest = nearest.map(|key| children.nodes[key as usize % (1 << 16)]);
        children.nearest.take_if(|node| i32::from(node.distance) > self.farthest);
        if let Some(old) = self.old_scorer {
            self.rescore(old, nodes, boards, children);
        }
    }

    fn make_boards(&self, nodes: &[BeamNode], boards: &mut [Content]) {
        let (Some(parents), cells) = (self.parents, self.frame.cells()) else { return };
        for (node, board) in nodes.iter().zip(boards.chunks_exact_mut(cells)) {
            let (from, last) = (usize::from(node.blank), Move::ALL[node.link as usize % 4]);
            board.copy_from_slice(&parents[node.link as usize / 4 * cells..][..cells]);
            self.scorer.slide(board, from, self.frame.step(from, last.opposite()));
        }
    }

    /// Scores one move from each listed node. Gives the least distance, times 2¹⁶, plus the place
    /// of a child that has it.
    #[inline(never)]
    fn score<const MOVE: usize>(
        &self,
        list: &[u16],
        nodes: &[BeamNode],
        boards: &[Content],
        first_link: u32,
        children: &mut Children,
    ) -> u32 {
        let (cells, direction, mut nearest) = (self.frame.cells(), Move::ALL[MOVE], u32::MAX);
        let turn_costs = Move::ALL.map(|last| if last == direction { 0 } else { self.turn_cost });
        for place in list.iter().map(|&place| usize::from(place) % CHUNK) {
            let (parent, slot) = (nodes[place], 4 * place + MOVE);
            let blank = usize::from(parent.blank);
            let change = self.scorer.change(boards, place * cells, blank, direction);
            let turn = turn_costs[parent.link as usize % 4];
            let (score, from) =
                (parent.score + change.score + turn, self.frame.step(blank, direction));
            let distance = i32::from(parent.distance) + change.distance;
            children.nodes[slot] = BeamNode {
                score,
                hash: rehash(parent.hash, change.tile, from, blank),
                link: first_link + slot as u32,
                blank: from as u16,
                distance: distance as u16,
            };
            let bin = std::hint::select_unpredictable(
                distance <= self.farthest,
                bin(score - self.baseline[blank]),
                NO_CHILD,
            );
            children.bins[slot] = bin;
            children.counts[usize::from(bin)] += 1;
            nearest = nearest.min((distance as u32) << 16 | slot as u32);
        }
        nearest
    }

    /// Puts the children's scores wholly in the new weights. Their bins stay as they are.
    fn rescore(
        &self,
        old: &Scorer,
        nodes: &[BeamNode],
        boards: &[Content],
        children: &mut Children,
    ) {
        let families = children.nodes.as_chunks_mut::<4>().0;
        for ((node, board), family) in
            nodes.iter().zip(boards.chunks_exact(self.frame.cells())).zip(families)
        {
            // Without turns, a node's score is its board's, and need not be worked out.
            let before = if self.turn_cost == 0 { node.score } else { old.score(board) };
            let change = self.scorer.score(board) - before;
            family.iter_mut().for_each(|child| child.score = child.score.wrapping_add(change));
        }
    }
}
