//! A tile's or a cell's number, in a form that indexes an array of 32 with no check.

/// A number below 32. As it is an enum, the compiler knows that, and leaves out the test or the mask
/// that each index would otherwise need. A look-up has nine such indices.
#[derive(Clone, Copy, Default, bytemuck::NoUninit)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Small {
    #[default]
    N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15,
    N16, N17, N18, N19, N20, N21, N22, N23, N24, N25, N26, N27, N28, N29, N30, N31,
}

impl Small {
    #[rustfmt::skip]
    pub fn new(number: usize) -> Small {
        use Small::*;
        [
            N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15,
            N16, N17, N18, N19, N20, N21, N22, N23, N24, N25, N26, N27, N28, N29, N30, N31,
        ][number]
    }

    /// Its place in an array of `LENGTH`, a power of two that the number is known to be below.
    #[inline(always)]
    pub fn below<const LENGTH: usize>(self) -> usize {
        self as usize % LENGTH
    }
}
