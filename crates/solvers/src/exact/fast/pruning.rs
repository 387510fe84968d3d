//! Automata that say which moves are worth trying after those already made.

/// For each state and move: 16 times the next state, plus the moves worth trying there, as one bit
/// for each. State 0 is the start. Each number is four bytes, little-endian.
#[derive(Clone, Copy)]
pub(super) struct Automaton(&'static [[[u8; 4]; 4]]);

/// Keeps only the alphabetically first of move sequences that have the same effect. `build.rs`
/// makes it.
pub(super) static FIRST_OF_EQUALS: Automaton =
    Automaton::new(include_bytes!(concat!(env!("OUT_DIR"), "/automaton.bin")));

/// Only forbids taking the last move back, for listing every solution.
pub(super) static NO_UNDOING: Automaton =
    Automaton::new(&[0b0111, 0, 0, 0, 0b1011, 0, 0, 0, 0b1101, 0, 0, 0, 0b1110, 0, 0, 0]);

impl Automaton {
    const fn new(bytes: &'static [u8]) -> Automaton {
        Automaton(bytes.as_chunks().0.as_chunks().0)
    }

    /// The state after a move, and the moves worth trying there.
    #[inline(always)]
    pub fn step(self, state: u16, direction: usize) -> (u16, u8) {
        let entry = u32::from_le_bytes(self.0[usize::from(state)][direction]);
        ((entry / 16) as u16, entry as u8 % 16)
    }
}
