//! Large zeroed blocks, on huge pages where the system has them.

use std::ops::{Deref, DerefMut, Range};

use super::{Limits, Reservation};
use crate::model::Stop;

/// Table look-ups are scattered, so with 4 KiB pages nearly each one would also miss the cache of
/// address translations.
const HUGE_PAGE: usize = 2 << 20;

#[cfg(not(target_family = "wasm"))]
type Map = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Map = Vec<u8>;

fn map(bytes: usize) -> Option<Map> {
    #[cfg(not(target_family = "wasm"))]
    return Map::map_anon(bytes).ok();
    #[cfg(target_family = "wasm")]
    return bytemuck::try_zeroed_vec(bytes).ok();
}

/// Bytes that count against the memory limit, and go straight back to the system when dropped.
pub(crate) struct Pages {
    map: Map,
    used: Range<usize>,
    _counted: Reservation,
}

impl Pages {
    fn alignment(bytes: usize) -> usize {
        if bytes < HUGE_PAGE / 2 { 64 } else { HUGE_PAGE }
    }

    /// The memory that a block of this many bytes takes.
    pub fn cost(bytes: usize) -> usize {
        bytes.next_multiple_of(Pages::alignment(bytes))
    }

    pub fn zeroed(bytes: usize, limits: Limits) -> Result<Pages, Stop> {
        let (alignment, rounded) = (Pages::alignment(bytes), Pages::cost(bytes));
        let counted = limits.reserve(rounded)?;
        let map = map(rounded + alignment).ok_or(Stop::Memory)?;
        let start = map.as_ptr().addr().wrapping_neg() % alignment;
        // Only advice: a kernel without transparent huge pages refuses it, and all still works.
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            let _ = map.advise_range(memmap2::Advice::HugePage, start, rounded);
        }
        Ok(Pages { map, used: start..start + bytes, _counted: counted })
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.map[self.used.clone()]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.used.clone()]
    }
}
