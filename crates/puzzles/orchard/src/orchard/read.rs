//! A user's lists of points as plantings, in the field that their square roots generate.

use std::collections::BTreeSet;

use alcuin_core::surd::Surd;
use alcuin_core::{Result, Source, ensure};
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::rules::{MOST_TREES, Orchard, Planting};
use crate::lists::{self, List};

const MOST_INDEPENDENT_ROOTS: usize = 4;

pub(super) fn read(orchard: &Orchard, source: &Source) -> Result<Vec<(usize, Planting)>> {
    let plant = |list: &List| {
        let mut planting =
            in_one_field(&list.points).map_err(|error| source.error(list.line, error))?;
        // Whatever is wrong with the points, the checker will say.
        if list.points.len() > MOST_TREES {
            return Ok((list.line, planting));
        }
        let Ok(lines) = planting.plane().and_then(|plane| plane.lines()) else {
            return Ok((list.line, planting));
        };
        planting.rows =
            lines.iter().filter(|line| line.len() == orchard.per_row).cloned().collect();
        if let Some([a, b, c]) =
            nearly_in_line(list, &lines).map(|trio| trio.map(|place| place + 1))
        {
            let cause = "are nearly in line, but decimals are read as exact: write fractions or square roots";
            source.warn(list.line, format_args!("points {a}, {b} and {c} {cause}"));
        }
        Ok((list.line, planting))
    };
    lists::read(source)?.iter().map(plant).collect()
}

/// Three points that would be in line but for the rounding of their decimals.
fn nearly_in_line(list: &List, lines: &[Vec<usize>]) -> Option<[usize; 3]> {
    if list.decimals < 2 {
        return None;
    }
    let (count, rounding) = (list.points.len(), 0.1_f64.powi(list.decimals.min(12) as i32));
    let near =
        list.points.iter().map(|point| point.each_ref().map(Surd::approximate)).collect_vec();
    let mut line_through = vec![vec![0; count]; count];
    for (index, line) in lines.iter().enumerate() {
        line.iter().tuple_combinations().for_each(|(&a, &b)| line_through[a][b] = index);
    }
    for (a, b) in (0..count).tuple_combinations() {
        for c in (b + 1..count).filter(|&c| line_through[a][c] != line_through[a][b]) {
            let [[x, y], [u, v]] = [b, c].map(|to| [0, 1].map(|k| near[to][k] - near[a][k]));
            if (x * v - y * u).abs() <= rounding * (x.abs() + y.abs() + u.abs() + v.abs()) {
                return Some([a, b, c]);
            }
        }
    }
    None
}

/// The sum of independent square roots generates them all.
fn in_one_field(points: &[[Surd; 2]]) -> Result<Planting> {
    let (mut radicands, mut generator) = (vec![1], Surd::default());
    for radicand in points.iter().flatten().flat_map(Surd::radicands).collect::<BTreeSet<_>>() {
        if !radicands.contains(&radicand) {
            ensure!(
                radicands.len() < 1 << MOST_INDEPENDENT_ROOTS,
                "the limit is {MOST_INDEPENDENT_ROOTS} independent square roots"
            );
            let root = Surd::root(radicand);
            for other in radicands.clone() {
                radicands.extend(Surd::root(other).times(&root)?.radicands());
            }
            generator = generator.plus(&root);
        }
    }
    let (degree, mut numbers) = (radicands.len(), vec![Surd::whole(1)]);
    for power in 0..degree {
        numbers.push(numbers[power].times(&generator)?);
    }
    numbers.extend(points.iter().flatten().cloned());
    // Each column is a number. Elimination turns the first few, the lower powers, into the basis.
    let row = |&radicand: &u64| {
        numbers.iter().map(|number| BigRational::from(number.coefficient(radicand))).collect_vec()
    };
    let mut rows = radicands.iter().map(row).collect_vec();
    for column in 0..degree {
        let found = (column..degree)
            .find(|&row| !rows[row][column].is_zero())
            .expect("the powers are independent");
        let leading = rows.remove(found);
        let leading = leading.iter().map(|entry| entry / &leading[column]).collect_vec();
        for row in &mut rows {
            let factor = row[column].clone();
            row.iter_mut().zip(&leading).for_each(|(entry, lead)| *entry -= &factor * lead);
        }
        rows.insert(column, leading);
    }
    let field: Option<Vec<_>> =
        rows.iter().map(|row| (-&row[degree]).to_i128()).chain([Some(1)]).collect();
    ensure!(field.is_some(), "the square roots are too large to combine");
    let coordinate =
        |column: usize| rows.iter().map(|row| row[degree + 1 + column].to_string()).collect();
    let points = (0..points.len()).map(|point| [0, 1].map(|k| coordinate(2 * point + k))).collect();
    Ok(Planting::new(field.unwrap_or_default(), generator.approximate() + 0.0, points, Vec::new()))
}
