//! The strategy `arrangements`: quick searches for a figure, then complete ones below it.
//!
//! The complete search covers horizontal and vertical lines with one segment on each. That is all
//! of the model `full-lines`. It is all of `any` only at the fewest lines that the bound allows:
//! there a figure with a slanted segment, or with two segments on one line, has too few squares.

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Job, Result};

use super::bound::{BOUND, cite_bound};
use super::diagrams::diagrams;
use super::holes;
use super::offsets::{self, Finding, Goal};
use super::rules::{Figure, Model, Squares};
use crate::block::fewest_lines;

pub(super) fn solve(squares: &Squares, job: &mut Job<Squares>) -> Result<()> {
    let &Squares { target, model, lines: fixed } = squares;
    let least = fewest_lines(target);
    if fixed.is_some_and(|lines| lines < least) {
        let theorem = job.theorem(BOUND);
        job.impossible(theorem);
        return Ok(());
    }
    if fixed.is_none() {
        cite_bound(job, least);
    }
    let (vectors, segments) = (Vectors::of(job), model == Model::Any);

    // One row of `target` cells will always do, and the search among holes finds it.
    let mut unsettled = least..fixed.unwrap_or(target + 3) + 1;
    for lines in unsettled.clone() {
        if let Some(figure) = quickly(job, vectors, target, lines, segments)? {
            job.witness(padded(figure, fixed))?;
            unsettled.end = if fixed.is_some() { least } else { lines };
            break;
        }
    }

    let reach: u64 = job.options().get("reach")?;
    let mut is_complete = true;
    for lines in unsettled.take_while(|&lines| lines <= reach) {
        let goal = Goal { target, lines, segments, report_doubts: true, seed: job.seed() };
        let mut finding = job.first(|walk| offsets::search(walk, vectors, goal))?;
        if let Some(Finding::Doubt) = finding {
            is_complete = false;
            let goal = Goal { report_doubts: false, ..goal };
            finding = job.first(|walk| offsets::search(walk, vectors, goal))?;
        }
        if let Some(Finding::Figure(figure)) = finding {
            return job.witness(padded(figure, fixed));
        }
        is_complete &= !segments || lines == least;
        if is_complete && fixed == Some(lines) {
            job.theorem(BOUND);
            job.impossible(Evidence::Search);
        } else if is_complete {
            job.bound(lines as i64 + 1, Evidence::Search);
        }
    }
    Ok(())
}

fn quickly(
    job: &mut Job<Squares>,
    vectors: Vectors,
    target: u64,
    lines: u64,
    segments: bool,
) -> Result<Option<Figure>> {
    job.first(|walk| {
        if segments {
            walk.child(|walk| diagrams(walk, target, lines, 2));
            walk.child(|walk| diagrams(walk, target, lines, usize::MAX));
        }
        walk.child(|walk| holes::search(walk, vectors, target, lines));
    })
}

/// Adds vertical lines until there are as many as wanted, too far apart to make a square.
/// Horizontal lines that reached the right side go on to meet them, so whole lines stay whole.
fn padded(mut figure: Figure, wanted: Option<u64>) -> Figure {
    let extra = wanted.map_or(0, |lines| lines as i64 - figure.segments.len() as i64);
    let farthest = |axis: usize| figure.segments.iter().map(|ends| ends[axis]).max().unwrap_or(0);
    let (right, bottom) = (farthest(2), farthest(3));
    let place = |number: i64| right + number * (bottom + 1);
    for [_, y1, x2, y2] in &mut figure.segments {
        if y1 == y2 && *x2 == right {
            *x2 = place(extra);
        }
    }
    figure.segments.extend((1..=extra).map(|number| [place(number), 0, place(number), bottom]));
    figure
}
