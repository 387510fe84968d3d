//! Automata that say which moves are worth trying after those already made.

/// For each state and move: 16 times the next state, plus the moves worth trying there, as one bit
/// for each. State 0 is the start. Each number is four bytes, little-endian.
#[derive(Clone, Copy)]
pub(crate) struct Automaton(&'static [[[u8; 4]; 4]]);

/// Keeps only the alphabetically first of move sequences that have the same effect. `build.rs`
/// makes it.
pub(crate) static FIRST_OF_EQUALS: Automaton =
    Automaton::new(include_bytes!(concat!(env!("OUT_DIR"), "/automaton.bin")));

/// Only forbids taking the last move back, for listing every solution.
pub(crate) static NO_UNDOING: Automaton =
    Automaton::new(&[0b0111, 0, 0, 0, 0b1011, 0, 0, 0, 0b1101, 0, 0, 0, 0b1110, 0, 0, 0]);

impl Automaton {
    const fn new(bytes: &'static [u8]) -> Automaton {
        Automaton(bytes.as_chunks().0.as_chunks().0)
    }

    #[inline(always)]
    pub fn prefetch(self, state: u16) {
        crate::runtime::prefetch(&self.0[usize::from(state)]);
    }

    /// The state after a move, and the moves worth trying there.
    #[inline(always)]
    pub fn step(self, state: u16, direction: usize) -> (u16, u8) {
        let entry = u32::from_le_bytes(self.0[usize::from(state)][direction]);
        ((entry / 16) as u16, entry as u8 % 16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words of so many more moves that are allowed from a state, on an endless board.
    fn words(automaton: Automaton, (state, allowed): (u16, u8), length: u32) -> u32 {
        let Some(rest) = length.checked_sub(1) else { return 1 };
        let moves = (0..4).filter(|direction| allowed >> direction & 1 == 1);
        moves.map(|direction| words(automaton, automaton.step(state, direction), rest)).sum()
    }

    /// The first moves that are the same as others are six round a square, which has four places.
    #[test]
    fn the_words_that_are_left_are_pinned() {
        let left = |automaton, length| words(automaton, (0, 0b1111), length);
        assert_eq!(left(NO_UNDOING, 6), 4 * 3u32.pow(5));
        assert_eq!(left(FIRST_OF_EQUALS, 5), left(NO_UNDOING, 5));
        assert_eq!(left(FIRST_OF_EQUALS, 6), left(NO_UNDOING, 6) - 4);
        assert_eq!(left(FIRST_OF_EQUALS, 14), 5_872_310);
    }
}
