//! Automata that say which moves are worth trying after those already made.

/// For each state and move, the next state; or 0, the start, where the move is not worth trying.
#[derive(Clone, Copy)]
pub(super) struct Automaton(&'static [[u16; 4]]);

/// Keeps only the alphabetically first of move sequences that have the same effect. `build.rs`
/// makes it.
pub(super) static FIRST_OF_EQUALS: Automaton =
    Automaton(&include!(concat!(env!("OUT_DIR"), "/automaton.rs")));

/// Only forbids taking the last move back, for listing every solution.
pub(super) static NO_UNDOING: Automaton =
    Automaton(&[[1, 2, 3, 4], [1, 2, 3, 0], [1, 2, 0, 4], [1, 0, 3, 4], [0, 2, 3, 4]]);

impl Automaton {
    /// The state after a move, and the moves worth trying there, as one bit for each.
    #[inline(always)]
    pub fn step(self, state: u16, direction: usize) -> (u16, u8) {
        let next = self.0[usize::from(state)][direction];
        let [d, l, r, u] = self.0[usize::from(next)].map(|after| u8::from(after != 0));
        (next, d | l << 1 | r << 2 | u << 3)
    }
}
