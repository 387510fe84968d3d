//! The weights of the learned score, and which of them serve a board.

use std::sync::LazyLock;

use super::terms::{self, TERMS};

/// The largest area that each class of weights serves.
pub const CLASSES: [usize; 5] = [30, 42, 72, 200, usize::MAX];
/// What matters changes as a board nears its goal, so there is a set of weights for each phase. A
/// phase ends when the tiles' mean distance from home, in hundredths, falls below its number here.
const PHASE_ENDS: [usize; 9] = [1000, 650, 450, 330, 250, 190, 140, 95, 50];
/// The number of sets of weights in a class.
pub const PHASES: usize = PHASE_ENDS.len() + 1;

/// The terms' fingerprint, then little-endian `i16`s by class, phase and term. `cargo xtask train`
/// writes it.
static FILE: &[u8] = include_bytes!("weights.bin");

pub(super) fn phase(distance: usize, area: usize) -> usize {
    PHASE_ENDS.partition_point(|&end| 100 * distance / area < end)
}

/// The weights of every phase for boards of an area.
///
/// # Panics
/// If the terms have changed since the weights were trained.
pub fn shipped_weights(area: usize) -> Vec<i16> {
    static NUMBERS: LazyLock<Option<&[[u8; 2]]>> = LazyLock::new(|| numbers(FILE));
    let numbers = NUMBERS.expect("weights.bin is for other terms; run `cargo xtask train`");
    let class = CLASSES.partition_point(|&most| most < area);
    numbers[class * PHASES * TERMS..][..PHASES * TERMS]
        .iter()
        .map(|&n| i16::from_le_bytes(n))
        .collect()
}

/// The file that holds these weights, by class, phase and term.
#[cfg(any(test, feature = "unstable-training"))]
pub fn file(weights: &[i16]) -> Vec<u8> {
    fingerprint()
        .into_iter()
        .chain(weights.iter().flat_map(|weight| weight.to_le_bytes()))
        .collect()
}

fn numbers(file: &[u8]) -> Option<&[[u8; 2]]> {
    let numbers = file.strip_prefix(&fingerprint())?.as_chunks().0;
    (numbers.len() == CLASSES.len() * PHASES * TERMS).then_some(numbers)
}

/// A checksum of what each weight means: the phases, and the terms of a sample of cases.
fn fingerprint() -> [u8; 4] {
    let mut numbers: Vec<usize> = [&CLASSES[..CLASSES.len() - 1], &PHASE_ENDS].concat();
    terms::of_samples(|term| numbers.push(term));
    let bytes: Vec<u8> = numbers.into_iter().flat_map(|n| (n as u16).to_le_bytes()).collect();
    crc32fast::hash(&bytes).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_for_other_terms_are_refused() {
        let mut stale = file(&vec![7; CLASSES.len() * PHASES * TERMS]);
        assert!(numbers(FILE).is_some() && numbers(&stale).is_some());
        assert!(numbers(&stale[..stale.len() - 2]).is_none());
        stale[0] ^= 1;
        assert!(numbers(&stale).is_none());
    }
}
