//! Asks the processor to start loading memory that will be read soon.
//!
//! This is the project's only `unsafe` code, as stable Rust has no safe prefetch. The search waits
//! mostly on memory, and this lets those waits overlap. With an empty function here, the hardest
//! 15-puzzles take 1.27 times as long.

#![allow(unsafe_code)]

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of every x86-64 processor, and a prefetch has no effect but on speed.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: PRFM is part of every AArch64 processor, and has no effect but on speed.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags)
        );
    }
    let _ = address;
}
