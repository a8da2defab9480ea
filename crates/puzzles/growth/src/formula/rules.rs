//! What makes a formula fit.

use alcuin_core::{Problem, Result, ensure};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_TERMS: usize = 20_000;
pub(crate) const GREATEST_DEGREE: usize = 200;
pub(crate) const GREATEST_ORDER: usize = 1000;

/// Some terms of a sequence, to which a formula is to be fitted.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    pub(crate) terms: Option<Typed>,
    /// With the first index, if the file gives one.
    pub(crate) file: Option<(Option<i64>, Vec<BigInt>)>,
    pub(crate) offset: i64,
    pub(crate) kind: Kind,
}

/// What is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A polynomial or a quasi-polynomial.
    #[default]
    Polynomial,
    /// A linear recurrence with constant coefficients.
    Recurrence,
}

/// Terms from the command line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Typed(pub(crate) Vec<BigInt>);

/// A solution of a [`Sequence`]: a quasi-polynomial, or a recurrence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Formula {
    /// The first index at which it holds.
    pub valid_from: i64,
    /// One for each remainder of the index by the period. Each is rationals, from degree 0 up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub polynomials: Vec<Vec<String>>,
    /// In their place, the rational coefficients of a(n − 1), a(n − 2) and so on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recurrence: Option<Vec<String>>,
}

impl Formula {
    /// The formula with these fields.
    pub fn new(valid_from: i64, polynomials: Vec<Vec<String>>) -> Self {
        Self { valid_from, polynomials, recurrence: None }
    }

    /// The recurrence with these coefficients, which gives the terms from an index on.
    pub fn recurrent(valid_from: i64, coefficients: Vec<String>) -> Self {
        Self { valid_from, polynomials: Vec::new(), recurrence: Some(coefficients) }
    }
}

impl Sequence {
    /// These terms, of which the first has the index `offset`.
    pub fn new(terms: impl IntoIterator<Item: Into<BigInt>>, offset: i64) -> Self {
        let terms = Some(Typed(terms.into_iter().map(Into::into).collect()));
        Self { terms, offset, ..Self::default() }
    }

    /// What is to be fitted.
    #[must_use]
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// The first index, and the terms.
    pub(crate) fn known(&self) -> (i64, &[BigInt]) {
        match (&self.file, &self.terms) {
            (Some((first, terms)), _) => (first.unwrap_or(self.offset), terms),
            (None, typed) => (self.offset, typed.as_ref().map_or(&[], |typed| &typed.0)),
        }
    }

    /// The most unknowns that leave enough terms to confirm a fit: two, and a third of all.
    pub(crate) fn most_unknowns(&self) -> usize {
        let count = self.known().1.len();
        count.saturating_sub(count.div_ceil(3).max(2))
    }

    /// `given` is the number of terms before the first that it gives.
    fn check_recurrence(&self, coefficients: &[String], given: usize) -> Result<()> {
        let ((first, terms), order) = (self.known(), coefficients.len());
        ensure!(order <= GREATEST_ORDER, "its order is over {GREATEST_ORDER}");
        ensure!(order <= given, "it needs terms before the first");
        ensure!(
            given.saturating_add(order) <= self.most_unknowns(),
            "too few terms are left to confirm it"
        );
        let (tops, bottom) = over_one_denominator(coefficients)?;
        for at in given..terms.len() {
            let sum: BigInt = terms[..at].iter().rev().zip(&tops).map(|(term, by)| term * by).sum();
            ensure!(sum == &terms[at] * &bottom, "it is wrong at {}", first + at as i64);
        }
        Ok(())
    }
}

fn over_one_denominator(coefficients: &[String]) -> Result<(Vec<BigInt>, BigInt)> {
    let rationals: Vec<BigRational> =
        coefficients.iter().filter_map(|it| it.parse().ok()).collect();
    ensure!(rationals.len() == coefficients.len(), "a coefficient is no rational");
    let bottom = rationals.iter().fold(BigInt::from(1), |common, term| common.lcm(term.denom()));
    Ok((rationals.iter().map(|term| (term * &bottom).to_integer()).collect(), bottom))
}

impl Problem for Sequence {
    type Solution = Formula;

    fn validate(&self) -> Result<()> {
        ensure!(
            self.terms.is_some() != self.file.is_some(),
            "formula needs either terms= or file="
        );
        ensure!((1..=MOST_TERMS).contains(&self.known().1.len()), "give 1 to {MOST_TERMS} terms");
        Ok(())
    }

    fn check(&self, Formula { valid_from, polynomials, recurrence }: &Formula) -> Result<()> {
        let (first, terms) = self.known();
        let skipped = valid_from
            .checked_sub(first)
            .and_then(|skipped| usize::try_from(skipped).ok())
            .unwrap_or(usize::MAX);
        ensure!(
            recurrence.is_some() == (self.kind == Kind::Recurrence)
                && recurrence.is_some() == polynomials.is_empty(),
            "it is not of the kind that is asked for"
        );
        if let Some(coefficients) = recurrence {
            return self.check_recurrence(coefficients, skipped);
        }
        let longest = polynomials.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            (1..=GREATEST_DEGREE + 1).contains(&longest),
            "its degree is not from 0 to {GREATEST_DEGREE}"
        );
        ensure!(
            skipped.saturating_add(longest * polynomials.len()) <= self.most_unknowns(),
            "too few terms are left to confirm it"
        );
        for (remainder, polynomial) in (0..).zip(polynomials) {
            let (tops, bottom) = over_one_denominator(polynomial)?;
            for (index, term) in (first..)
                .zip(terms)
                .skip(skipped)
                .filter(|one| one.0.rem_euclid(polynomials.len() as i64) == remainder)
            {
                ensure!(
                    tops.iter().rev().fold(BigInt::ZERO, |sum, top| sum * index + top)
                        == term * &bottom,
                    "it is wrong at {index}"
                );
            }
        }
        Ok(())
    }
}
