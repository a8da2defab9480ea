//! A state as a short list of small numbers.

use smallvec::SmallVec;

/// A state of up to so many bytes needs no allocation.
const INLINE: usize = 24;

pub(crate) type Packed = SmallVec<[u8; INLINE]>;

/// How numbers below some limit are packed: in a byte each, or in two.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    is_wide: bool,
}

impl Packing {
    pub(crate) fn below(limit: usize) -> Self {
        Self { is_wide: limit > 256 }
    }

    #[inline]
    pub(crate) fn pack(self, length: usize, number: impl Fn(usize) -> u16) -> Packed {
        if length <= INLINE && !self.is_wide {
            let mut bytes = [0; INLINE];
            bytes[..length].iter_mut().enumerate().for_each(|(at, byte)| *byte = number(at) as u8);
            return Packed::from_buf_and_len(bytes, length);
        }
        let mut packed = Packed::from_elem(0, length << u8::from(self.is_wide));
        if self.is_wide {
            for (at, bytes) in packed.chunks_mut(2).enumerate() {
                bytes.copy_from_slice(&number(at).to_le_bytes());
            }
        } else {
            packed.iter_mut().enumerate().for_each(|(at, byte)| *byte = number(at) as u8);
        }
        packed
    }

    #[inline]
    pub(crate) fn get(self, packed: &[u8], at: usize) -> u16 {
        match self.is_wide {
            true => u16::from_le_bytes([packed[2 * at], packed[2 * at + 1]]),
            false => packed[at].into(),
        }
    }

    pub(crate) fn unpack(self, packed: &[u8]) -> Vec<u16> {
        (0..packed.len() >> u8::from(self.is_wide)).map(|at| self.get(packed, at)).collect()
    }
}
