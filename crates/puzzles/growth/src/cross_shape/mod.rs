//! The problem `cross-shape`.

mod picture;
mod rules;

use alcuin_core::{BigUint, Describe, Error, Evidence, Fact, Job, Question, Result, Work};

use self::rules::LARGEST_LAYERED;
pub use self::rules::{Cross, CrossShape};
use crate::growth::{Graph, shells};
use crate::polynomial::through;

const SUM: &str = "A cell within r steps differs from the middle in some k coordinates, so in d dimensions \
    there are the sum over k of 2^k C(d,k) C(r,k).";
const EHRHART: &str = "The shape is the lattice points of a dilated lattice polytope, so by Ehrhart their number \
    is a polynomial whose degree is the dimension, and one count more than that fixes it.";

/// The problem `cross-shape`.
pub fn cross_shape() -> Describe<CrossShape> {
    Describe::new("cross-shape", CrossShape::new(2))
        .about("The cells of a cross that grows by its faces, in any dimension, and their formula")
        .rules(
            "Size 1 is one cell, and each size adds the cells that share a face with the last. count gives \
             the cells, and in the fact border those that this size added. solve without a size gives the \
             formula for all sizes.",
        )
        .nouns("description", "descriptions")
        .counts("cell", "cells")
        .questions([Question::Solve, Question::Count])
        .param("dimension", "The dimension", |shape| &mut shape.dimension)
        .within(1..=100)
        .required()
        .param("size", "The size", |shape| &mut shape.size)
        .within(1..=1_000_000_000_000)
        .strategy("sum", "Sums over the coordinates that are not 0", by_sum)
        .work(|_, _| Work::Direct)
        .strategy("grow", "Grows the shape, cell by cell", by_growing)
        .work(|_, _| Work::Indivisible)
        .serves("count in up to 6 dimensions, for up to a million cells", |shape, question| {
            let is_small = |size| size <= 10_000 && cells(shape.dimension, size) <= 1_000_000_u32.into();
            question == Question::Count && shape.dimension <= 6 && shape.size.is_some_and(is_small)
        })
        .text(picture::text)
        .picture(picture::draw)
        .known("count dimension=3 size=4", "count=63 facts.border=38")
        .known("count dimension=5 size=6", "count=1683")
        .known("count dimension=1 size=1", "count=1 facts.border=1")
        .known("solve dimension=3", "facts.coefficients=-1,8/3,-2,4/3 evidence.exists=theorem")
}

fn cells(dimension: usize, size: u64) -> BigUint {
    let terms = (1..=size.min(dimension as u64 + 1)).scan(BigUint::from(1_u8), |term, k| {
        let next = &*term * (2 * (dimension as u64 + 1 - k)) * (size - k) / (k * k);
        Some(std::mem::replace(term, next))
    });
    terms.sum()
}

fn by_sum(&CrossShape { dimension, size }: &CrossShape, job: &mut Job<CrossShape>) -> Result<()> {
    if let Some(size) = size {
        job.fact("border", cells(dimension, size) - cells(dimension, size - 1));
    }
    if let Some(size @ ..=LARGEST_LAYERED) = size {
        let half: Vec<_> = (1..=size).map(|size| cells(dimension - 1, size).to_string()).collect();
        job.witness(Cross::Layers(
            half.iter().chain(half.iter().rev().skip(1)).cloned().collect(),
        ))?;
    } else if job.question() == Question::Solve {
        let coefficients = through(
            1,
            1,
            (1..=dimension as u64 + 1).map(|size| cells(dimension, size).into()).collect(),
        );
        job.fact("coefficients", Fact::list(coefficients.clone()));
        let theorem = job.theorem(EHRHART);
        job.generalise(Cross::Coefficients(coefficients), theorem)?;
    }
    if job.question() == Question::Count {
        let (size, theorem) =
            (size.ok_or_else(|| Error::new("count needs size="))?, job.theorem(SUM));
        job.count(cells(dimension, size), theorem);
    }
    Ok(())
}

fn by_growing(shape: &CrossShape, job: &mut Job<CrossShape>) -> Result<()> {
    let shells =
        shells(&Graph::lattice(shape.dimension), shape.size.unwrap_or(1) as usize - 1, job)?;
    job.fact("border", shells[shells.len() - 1]);
    job.count(shells.iter().sum::<usize>(), Evidence::Search);
    Ok(())
}
