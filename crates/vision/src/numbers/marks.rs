//! Reads blobs as digits, and joins neighbouring digits into numbers.

use super::blobs::Blob;
use super::network::{Chances, SHAPES};
use crate::area::Area;

/// Something that may be a tile's number.
pub struct Mark {
    pub area: Area,
    pub chances: Chances,
    /// It has more neighbours than a number of two digits has, as in a word or a clock.
    pub is_in_text: bool,
}

/// Every blob by itself and every pair of neighbours, unless it is surely no number.
pub fn find_marks(mut blobs: Vec<Blob>) -> Vec<Mark> {
    blobs.sort_by(|a, b| a.area.start[0].total_cmp(&b.area.start[0]));
    let chances: Vec<Chances> = blobs.iter().map(|blob| SHAPES.read(&blob.shape)).collect();
    let pairs = neighbours(&blobs);
    let space = |&(a, b): &(usize, usize)| blobs[b].area.start[0] - blobs[a].area.end[0];

    // On a crowded board a pair may reach into the next tile. It is then looser than one beside it.
    let mut least = vec![[f32::INFINITY; 2]; blobs.len()];
    for pair @ &(a, b) in &pairs {
        least[a][1] = least[a][1].min(space(pair));
        least[b][0] = least[b][0].min(space(pair));
    }
    let is_tight = |pair @ &(a, b): &(usize, usize)| {
        space(pair) < least[a][0].min(least[b][1]) + 0.15 * blobs[a].area.height()
    };
    let mut has_neighbour = vec![[false; 2]; blobs.len()];
    let mut alone = vec![1.0_f32; blobs.len()];
    for &(a, b) in pairs.iter().filter(|pair| is_tight(pair)) {
        (has_neighbour[a][1], has_neighbour[b][0]) = (true, true);
        // A digit beside another is unlikely to be a number by itself.
        for (one, other) in [(a, b), (b, a)] {
            if 2 * shared_levels(&blobs[a], &blobs[b]) >= blobs[one].levels.len() {
                let is_digit: f32 = chances[other][..10].iter().sum();
                alone[one] = alone[one].min((1.0 - is_digit).powi(2));
            }
        }
    }

    let singles = (0..blobs.len()).map(|at| Mark {
        area: blobs[at].area,
        chances: chances[at].map(|chance| chance * alone[at]),
        is_in_text: has_neighbour[at] != [false; 2],
    });
    let doubles = pairs.iter().map(|&(a, b)| Mark {
        area: blobs[a].area.union(blobs[b].area),
        chances: std::array::from_fn(|number| chances[a][number / 10] * chances[b][number % 10]),
        is_in_text: has_neighbour[a][0] || has_neighbour[b][1],
    });
    singles.chain(doubles).filter(|mark| mark.chances.iter().sum::<f32>() > 0.02).collect()
}

fn shared_levels(a: &Blob, b: &Blob) -> usize {
    a.levels.end.min(b.levels.end).saturating_sub(a.levels.start.max(b.levels.start))
}

/// The pairs of blobs in one ink that stand side by side as letters do. They are sorted from the left.
fn neighbours(blobs: &[Blob]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (at, left) in blobs.iter().enumerate() {
        let reach = left.area.end[0] + left.area.height();
        let near =
            blobs.iter().enumerate().skip(at + 1).take_while(|it| it.1.area.start[0] < reach);
        let is_beside = |(_, right): &(usize, &Blob)| {
            let (a, b) = (left.area, right.area);
            let height = a.height().max(b.height());
            let [across, down] = [0, 1].map(|axis| (b.centre()[axis] - a.centre()[axis]) / height);
            down.abs() < 0.3
                && (0.25..1.15).contains(&across)
                && (-0.3..0.6).contains(&((b.start[0] - a.end[0]) / height))
                && a.height().min(b.height()) > 0.65 * height
                && left.is_dark == right.is_dark
                && shared_levels(left, right) > 0
        };
        pairs.extend(near.filter(is_beside).map(|(other, _)| (at, other)));
    }
    pairs
}
