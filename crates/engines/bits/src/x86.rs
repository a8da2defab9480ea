//! The x86-64 levels, and the kernels that the compiler does not find by itself.

use std::arch::x86_64::*;

use crate::columns::{Block, LANES, NO_KEY, open_lanes};

/// One list of features serves both to detect a level and to compile for it.
macro_rules! level {
    ($has:ident, $with:ident, $($feature:tt)+) => {
        pub(crate) fn $has() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        $(#[target_feature(enable = $feature)])+
        pub(crate) fn $with<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
    };
}

level!(has_avx2, with_avx2, "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
level!(has_avx512, with_avx512, "avx2" "bmi1" "bmi2" "lzcnt" "popcnt"
    "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vpopcntdq");

/// The twin of `columns::least_key`, eight columns at a time.
///
/// # Safety
///
/// The processor must have the AVX-512 level.
#[inline(always)]
pub(crate) unsafe fn least_key_avx512(blocks: &[Block], within: &[u64], open: &[u64]) -> u64 {
    // SAFETY: the caller vouches for the instructions. The one load reads a whole `Block`, which
    // has the size and alignment of a vector.
    unsafe {
        let mut least = _mm512_set1_epi64(NO_KEY as i64);
        let mut columns = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
        let (mut rest, mut group) = (blocks, 0);
        while let Some((blocks, after)) = rest.split_at_checked(within.len()) {
            let mut counts = _mm512_setzero_si512();
            for (block, &word) in blocks.iter().zip(within) {
                let block = _mm512_load_si512(std::ptr::from_ref(block).cast());
                let shared = _mm512_and_si512(block, _mm512_set1_epi64(word as i64));
                counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(shared));
            }
            let keys = _mm512_or_si512(_mm512_slli_epi64::<32>(counts), columns);
            least = _mm512_mask_min_epu64(least, open_lanes(open, group), least, keys);
            columns = _mm512_add_epi64(columns, _mm512_set1_epi64(LANES as i64));
            (rest, group) = (after, group + 1);
        }
        _mm512_reduce_min_epu64(least)
    }
}
