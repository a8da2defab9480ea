//! The x86-64 levels, and the kernels that the compiler does not find by itself.

use std::arch::x86_64::*;

use crate::block::{Block, LANES, NO_KEY, open_lanes};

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

/// The twin of `block::least_key`, eight columns at a time.
///
/// # Safety
///
/// The processor must have the AVX-512 level.
#[inline(always)]
pub(crate) unsafe fn least_key_avx512(blocks: &[Block], within: &[u64], open: &[u64]) -> u32 {
    // SAFETY: the caller vouches for the instructions. The one load reads a whole `Block`, which
    // has the size and alignment of a vector.
    unsafe {
        let mut least = _mm512_set1_epi64(NO_KEY.into());
        let mut columns = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
        let (mut rest, mut group) = (blocks, 0);
        while let Some((blocks, after)) = rest.split_at_checked(within.len()) {
            let mut counts = _mm512_setzero_si512();
            for (block, &word) in blocks.iter().zip(within) {
                let block = _mm512_load_si512(std::ptr::from_ref(block).cast());
                let shared = _mm512_and_si512(block, _mm512_set1_epi64(word as i64));
                counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(shared));
            }
            let keys = _mm512_or_si512(_mm512_slli_epi64::<16>(counts), columns);
            least = _mm512_mask_min_epu64(least, open_lanes(open, group), least, keys);
            columns = _mm512_add_epi64(columns, _mm512_set1_epi64(LANES as i64));
            (rest, group) = (after, group + 1);
        }
        _mm512_reduce_min_epu64(least) as u32
    }
}

/// The first open column that has no row in `within`, or `NO_KEY`. Most nodes of a search are such
/// dead ends, and with AVX2 this takes far fewer instructions than counting does.
///
/// # Safety
///
/// The processor must have the AVX2 level.
#[inline(always)]
pub(crate) unsafe fn first_empty_avx2(blocks: &[Block], within: &[u64], open: &[u64]) -> u32 {
    // SAFETY: the caller vouches for the instructions. Each load reads one half of a `Block`.
    unsafe {
        let zero = _mm256_setzero_si256();
        for (group, blocks) in blocks.chunks_exact(within.len()).enumerate() {
            let mut any = [zero; 2];
            for (block, &word) in blocks.iter().zip(within) {
                let (halves, word) =
                    (std::ptr::from_ref(block).cast::<__m256i>(), _mm256_set1_epi64x(word as i64));
                for (half, any) in any.iter_mut().enumerate() {
                    *any = _mm256_or_si256(
                        *any,
                        _mm256_and_si256(_mm256_load_si256(halves.add(half)), word),
                    );
                }
            }
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(any[0], zero)));
            let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(any[1], zero)));
            let empty = (low | high << 4) as u8 & open_lanes(open, group);
            if empty != 0 {
                return (group * LANES) as u32 + empty.trailing_zeros();
            }
        }
        NO_KEY
    }
}

/// The twin of `block::least_key` for AVX2, which has no population count: it looks each half of each
/// byte up in a table (Muła, Kurz and Lemire, 2018).
///
/// # Safety
///
/// The processor must have the AVX2 level.
#[inline(always)]
pub(crate) unsafe fn least_key_avx2(blocks: &[Block], within: &[u64], open: &[u64]) -> u32 {
    /// A byte's sum gains at most 8 a word.
    const WORDS_PER_BYTE_SUM: usize = 31;
    /// Where the halves of a block leave each column's count, when they are interleaved.
    const ORDER: [i32; LANES] = [0, 4, 1, 5, 2, 6, 3, 7];
    // SAFETY: the caller vouches for the instructions. Each load reads one half of a `Block`, or
    // all of `ORDER`.
    unsafe {
        let zero = _mm256_setzero_si256();
        let low_halves = _mm256_set1_epi8(0x0f);
        let ones_in = _mm256_broadcastsi128_si256(_mm_set_epi64x(
            0x0403_0302_0302_0201,
            0x0302_0201_0201_0100,
        ));
        let mut columns = _mm256_loadu_si256(ORDER.as_ptr().cast());
        let lane_bits = _mm256_sllv_epi32(_mm256_set1_epi32(1), columns);
        let mut least = _mm256_set1_epi32(-1);
        let (mut rest, mut group) = (blocks, 0);
        while let Some((blocks, after)) = rest.split_at_checked(within.len()) {
            let mut counts = [zero; 2];
            for (blocks, words) in
                blocks.chunks(WORDS_PER_BYTE_SUM).zip(within.chunks(WORDS_PER_BYTE_SUM))
            {
                let mut bytes = [zero; 2];
                for (block, &word) in blocks.iter().zip(words) {
                    let word = _mm256_set1_epi64x(word as i64);
                    let low = _mm256_and_si256(word, low_halves);
                    let high = _mm256_and_si256(_mm256_srli_epi64::<4>(word), low_halves);
                    for (half, bytes) in bytes.iter_mut().enumerate() {
                        let block = _mm256_load_si256(
                            std::ptr::from_ref(block).cast::<__m256i>().add(half),
                        );
                        let low = _mm256_shuffle_epi8(ones_in, _mm256_and_si256(block, low));
                        let high = _mm256_and_si256(_mm256_srli_epi64::<4>(block), high);
                        let both = _mm256_add_epi8(low, _mm256_shuffle_epi8(ones_in, high));
                        *bytes = _mm256_add_epi8(*bytes, both);
                    }
                }
                for (counts, bytes) in counts.iter_mut().zip(bytes) {
                    *counts = _mm256_add_epi64(*counts, _mm256_sad_epu8(bytes, zero));
                }
            }
            let counts = _mm256_or_si256(
                _mm256_slli_epi64::<16>(counts[0]),
                _mm256_slli_epi64::<48>(counts[1]),
            );
            let lanes =
                _mm256_and_si256(_mm256_set1_epi32(open_lanes(open, group).into()), lane_bits);
            let keys =
                _mm256_or_si256(_mm256_or_si256(counts, columns), _mm256_cmpeq_epi32(lanes, zero));
            least = _mm256_min_epu32(least, keys);
            columns = _mm256_add_epi32(columns, _mm256_set1_epi32(LANES as i32));
            (rest, group) = (after, group + 1);
        }
        let least =
            _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
        let least = _mm_min_epu32(least, _mm_shuffle_epi32::<0b01_00_11_10>(least));
        _mm_cvtsi128_si32(_mm_min_epu32(least, _mm_shuffle_epi32::<0b10_11_00_01>(least))) as u32
    }
}

/// Bit `i` of the result says whether byte `bytes[i]` of the word meets `masks[i]`.
///
/// # Safety
///
/// The processor must have the AVX2 level.
#[inline(always)]
pub(crate) unsafe fn pick_bits_avx2(word: u128, bytes: &[u8; 128], masks: &[u8; 128]) -> u128 {
    // SAFETY: the caller vouches for the instructions. Each load reads one quarter of an array.
    unsafe {
        let word = _mm256_broadcastsi128_si256(_mm_set_epi64x((word >> 64) as i64, word as i64));
        let mut missed = 0;
        for at in [0, 32, 64, 96] {
            let bytes = _mm256_shuffle_epi8(word, _mm256_loadu_si256(bytes[at..].as_ptr().cast()));
            let bits = _mm256_and_si256(bytes, _mm256_loadu_si256(masks[at..].as_ptr().cast()));
            let zeros = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, _mm256_setzero_si256()));
            missed |= u128::from(zeros as u32) << at;
        }
        !missed
    }
}
