//! The hash that steers the search.

/// Spreads a number's bits. Forms depend on it, so it is ours and not a crate's.
#[inline(always)]
pub(super) fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (number ^ number >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}
