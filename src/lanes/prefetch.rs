//! Asks for memory ahead of use. The rows that a pass marks are too sparse for the hardware to guess.

use std::ops::Range;

const CACHE_LINE: usize = 64;

/// Starts loading the cache line at an item's address. It need not be a valid item.
#[inline(always)]
fn prefetch_line<T>(item: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: a prefetch reads nothing that the program can observe, and faults on no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    }
    let _ = item;
}

/// Starts loading one row of a column.
#[inline(always)]
pub(crate) fn prefetch<T>(column: &[T], row: usize) {
    let start = column.as_ptr().wrapping_add(row).cast::<u8>();
    prefetch_line(start);
    if size_of::<T>() > CACHE_LINE / 2 {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

/// Starts loading the first bytes of something that starts a cache line.
#[inline(always)]
pub(crate) fn prefetch_lines<T>(item: &T, len: usize) {
    let start = std::ptr::from_ref(item).cast::<u8>();
    (0..len).step_by(CACHE_LINE).for_each(|offset| prefetch_line(start.wrapping_add(offset)));
}

/// Starts loading the whole of a list.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    let Range { start, end } = items.as_ptr_range();
    let mut line = start.cast::<u8>().map_addr(|address| address & !(CACHE_LINE - 1));
    while line < end.cast() {
        prefetch_line(line);
        line = line.wrapping_add(CACHE_LINE);
    }
}

/// Visits each item, having shown it to `ahead` a few visits earlier.
#[inline(always)]
pub(crate) fn pipelined<T, Context>(
    context: &mut Context,
    items: &[T],
    ahead: impl Fn(&Context, &T),
    mut visit: impl FnMut(&mut Context, &T),
) {
    const LEAD: usize = 8;
    items.iter().take(LEAD).for_each(|item| ahead(context, item));
    for (place, item) in items.iter().enumerate() {
        if let Some(coming) = items.get(place + LEAD) {
            ahead(context, coming);
        }
        visit(context, item);
    }
}
