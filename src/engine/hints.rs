//! Hints that make reading memory cheaper. They change nothing but speed.

/// Asks for huge pages under a vector's capacity, where the system gives them only on request.
/// At least one such page is left out at the start, so that a vector that stays small takes no more than it needs.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(vector: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = vector.as_mut_ptr().cast::<u8>();
    let skipped = HUGE_PAGE + start.align_offset(HUGE_PAGE);
    if let Some(len @ HUGE_PAGE..) = (vector.capacity() * size_of::<T>()).checked_sub(skipped) {
        // SAFETY: the range lies in the vector's own allocation, and this advice leaves its contents alone.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}
