//! Hints that make reading memory cheaper. They change nothing but speed.

/// Asks for huge pages under some memory, where the system gives them only on request.
/// At least one such page is left out at the start, so that using only a little takes no more than it needs.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(memory: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_ptr().cast::<u8>().cast_mut();
    let skipped = HUGE_PAGE + start.align_offset(HUGE_PAGE);
    if let Some(len @ HUGE_PAGE..) = size_of_val(memory).checked_sub(skipped) {
        // SAFETY: the range lies within the slice, and this advice leaves its contents alone.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &[T]) {}

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(_value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see at any address, and every x86-64 has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_value.cast());
    }
}
