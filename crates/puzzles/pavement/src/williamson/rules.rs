//! What makes four sequences Williamson's.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// Four symmetric ±1 sequences of one odd length, whose periodic autocorrelations sum to zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Williamson {
    pub(crate) length: usize,
}

/// A solution of [`Williamson`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quartet {
    /// Each from index 0, in `+` and `-`.
    pub sequences: [String; 4],
}

impl Quartet {
    /// The quartet of these sequences.
    pub fn new(sequences: [impl Into<String>; 4]) -> Self {
        Self { sequences: sequences.map(Into::into) }
    }
}

impl Williamson {
    /// The sequences of this length.
    pub fn new(length: usize) -> Self {
        Self { length }
    }
}

impl Problem for Williamson {
    type Solution = Quartet;

    fn validate(&self) -> Result<()> {
        ensure!(self.length % 2 == 1, "length must be odd, not {}", self.length);
        Ok(())
    }

    fn check(&self, Quartet { sequences }: &Quartet) -> Result<()> {
        let (length, sequences) = (self.length, sequences.each_ref().map(String::as_bytes));
        for (number, signs) in (1..).zip(sequences) {
            let is_sound = signs.len() == length && signs.iter().all(|sign| b"+-".contains(sign));
            ensure!(is_sound, "sequence {number} is not {length} signs + and -");
            let is_symmetric = (1..length).all(|index| signs[index] == signs[length - index]);
            ensure!(is_symmetric, "sequence {number} is not symmetric");
        }
        for shift in 1..length {
            let products = sequences.iter().flat_map(|signs| {
                (0..length).map(|at| if signs[at] == signs[(at + shift) % length] { 1 } else { -1 })
            });
            let sum: i32 = products.sum();
            ensure!(sum == 0, "at shift {shift} the autocorrelations sum to {sum}");
        }
        Ok(())
    }
}
