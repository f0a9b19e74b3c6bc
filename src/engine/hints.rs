//! Hints that make reading memory cheaper. They change nothing but speed.

/// Asks for huge pages under some memory, where the system gives them only on request. Returns how many bytes to
/// leave unused at its start. The next `lead` bytes are on small pages, so that using only a little takes little.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(memory: &[T], lead: usize) -> usize {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_ptr().cast::<u8>().cast_mut();
    let unused = start.wrapping_add(lead).align_offset(HUGE_PAGE);
    if let Some(len @ HUGE_PAGE..) = size_of_val(memory).checked_sub(unused + lead) {
        // SAFETY: the range lies within the slice, and this advice leaves its contents alone.
        unsafe { libc::madvise(start.add(unused + lead).cast(), len, libc::MADV_HUGEPAGE) };
    }
    unused
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &[T], _: usize) -> usize {
    0
}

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
