//! Power spectra. At each frequency the four of a quartet sum to 4n, so no two may sum to more.
//! This is the power spectral density test (Fletcher, Gysin and Seberry, 2001).
//!
//! A spectrum is one vector of bytes. Every rounding is downwards, so none can lose a quartet.

use std::array::from_fn;

use alcuin_bits::Vectors;

use crate::williamson::halves::Half;

const FREQUENCIES: usize = 32;
/// The amplitude whose power is 4n.
const LOUDEST: f64 = 4080.0;
/// Its square, less the low 16 bits.
const MOST_POWER: u8 = 254;
/// An amplitude is the sum of four rounded numbers, so it is out by less than this.
const ROUNDING: u16 = 3;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Powers([u8; FREQUENCIES]);

/// For each value of each byte of a half, what it adds to the amplitudes.
pub(super) struct Spectra(Box<[[[i16; FREQUENCIES]; 256]]>);

impl Spectra {
    pub(super) fn new(length: usize) -> Self {
        let scale = LOUDEST / (4.0 * length as f64).sqrt();
        let turn = std::f64::consts::TAU / length as f64;
        let cosines: Vec<_> = (0..length).map(|step| (step as f64 * turn).cos()).collect();
        let amplitude = |byte: usize, value: u64, frequency: usize| {
            let all_plus = if byte == 0 && frequency == 0 { length as f64 } else { 0.0 };
            let bits = alcuin_bits::ones(value).map(|bit| 8 * byte + bit);
            let minuses = bits.map(|bit| cosines[bit * frequency % length]).sum::<f64>();
            if frequency <= length / 2 {
                (scale * (all_plus - 4.0 * minuses)).round() as i16
            } else {
                0
            }
        };
        let table = |byte| from_fn(|value| from_fn(|at| amplitude(byte, value as u64, at)));
        Self((0..4).map(table).collect())
    }

    /// A mask of frequencies.
    pub(super) fn multiples_of(factor: usize) -> Powers {
        Powers(from_fn(|frequency| if frequency % factor == 0 { u8::MAX } else { 0 }))
    }

    /// The powers at some frequencies, unless one is too great by itself.
    #[inline(always)]
    pub(super) fn powers(&self, half: Half, seen: &Powers) -> Option<Powers> {
        let (powers, is_low) = self.measure(half, seen);
        is_low.then_some(powers)
    }

    #[inline(always)]
    fn measure(&self, half: Half, seen: &Powers) -> (Powers, bool) {
        let bytes = half.to_le_bytes().map(usize::from);
        let (a, b) = (&self.0[0][bytes[0]], &self.0[1][bytes[1]]);
        let (c, d) = (&self.0[2][bytes[2]], &self.0[3][bytes[3]]);
        let mut powers = [0; FREQUENCIES];
        for (at, power) in powers.iter_mut().enumerate() {
            let amplitude = a[at].wrapping_add(b[at]).wrapping_add(c[at]).wrapping_add(d[at]);
            let size = u32::from(amplitude.unsigned_abs().saturating_sub(ROUNDING));
            *power = (((size * size) >> 16) as u16).min(255) as u8 & seen.0[at];
        }
        (Powers(powers), fits(&powers, &[MOST_POWER; FREQUENCIES]))
    }

    /// The halves whose spectra are low enough, and those.
    pub(super) fn sift(&self, mut halves: Vec<Half>, vectors: Vectors) -> (Vec<Half>, Vec<Powers>) {
        let all = Powers([u8::MAX; FREQUENCIES]);
        let (mut spectra, mut kept) = (vec![all; halves.len()], 0);
        vectors.run(
            #[inline(always)]
            |_| {
                for index in 0..halves.len() {
                    let (powers, is_low) = self.measure(halves[index], &all);
                    (halves[kept], spectra[kept]) = (halves[index], powers);
                    kept += usize::from(is_low);
                }
            },
        );
        halves.truncate(kept);
        spectra.truncate(kept);
        (halves, spectra)
    }
}

#[inline(always)]
fn fits(powers: &[u8; FREQUENCIES], room: &[u8; FREQUENCIES]) -> bool {
    let mut is_over = false;
    for (power, room) in powers.iter().zip(room) {
        is_over |= power > room;
    }
    !is_over
}

/// The places of the spectra that fit beside one. `places` has room for all.
#[inline(always)]
pub(super) fn fitting<'a>(one: &Powers, others: &[Powers], places: &'a mut [u32]) -> &'a [u32] {
    let (mut room, mut count) = (one.0, 0);
    for power in &mut room {
        *power = MOST_POWER - *power;
    }
    for (place, other) in others.iter().enumerate() {
        places[count] = place as u32;
        count += usize::from(fits(&other.0, &room));
    }
    &places[..count]
}
