//! What is right of a cross-shape. The checker adds up layers, each a cross-shape of one dimension less.

use alcuin_core::{Problem, Result, ensure};
use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

/// The largest size whose layers are listed.
pub(crate) const LARGEST_LAYERED: u64 = 1000;

/// Size 1 is one cell, and each size adds the cells that share a face with the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrossShape {
    pub(crate) dimension: usize,
    pub(crate) size: Option<u64>,
}

/// A solution of a [`CrossShape`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cross {
    /// For one size: the cells in each layer.
    Layers(Vec<String>),
    /// For all sizes: the polynomial in the size that counts the cells, from degree 0 up.
    Coefficients(Vec<String>),
}

impl CrossShape {
    /// The shapes of all sizes in this dimension.
    pub fn new(dimension: usize) -> Self {
        Self { dimension, size: None }
    }

    /// The shape of one size.
    #[must_use]
    pub fn size(self, size: u64) -> Self {
        Self { size: Some(size), ..self }
    }
}

/// The cells at each size from 1.
fn counts(dimension: usize, sizes: usize) -> Vec<BigInt> {
    (0..dimension).fold(vec![BigInt::from(1); sizes], |lower, _| {
        let layered = lower.iter().scan(BigInt::ZERO, |outer, middle| {
            let count = middle + &*outer * 2;
            *outer += middle;
            Some(count)
        });
        layered.collect()
    })
}

impl Problem for CrossShape {
    type Solution = Cross;

    fn check(&self, cross: &Cross) -> Result<()> {
        match (cross, self.size) {
            (Cross::Layers(layers), Some(size @ ..=LARGEST_LAYERED)) => {
                let half = counts(self.dimension - 1, size as usize);
                let whole = half.iter().chain(half.iter().rev().skip(1)).map(BigInt::to_string);
                ensure!(whole.eq(layers.iter().cloned()), "these are not the layers");
            }
            (Cross::Coefficients(coefficients), _) => {
                let terms: Vec<BigRational> = coefficients
                    .iter()
                    .filter(|term| term.len() < 1000)
                    .filter_map(|term| term.parse().ok())
                    .collect();
                ensure!(
                    terms.len() == coefficients.len() && terms.len() == self.dimension + 1,
                    "it needs {} rationals",
                    self.dimension + 1
                );
                for (size, count) in
                    (1..).map(BigInt::from).zip(counts(self.dimension, self.dimension + 2))
                {
                    let value = terms
                        .iter()
                        .rev()
                        .fold(BigRational::default(), |sum, term| sum * &size + term);
                    ensure!(value == count.into(), "the formula is wrong at size {size}");
                }
            }
            _ => {
                return Err(alcuin_core::Error::new(format!(
                    "layers need a size of up to {LARGEST_LAYERED}"
                )));
            }
        }
        Ok(())
    }
}
