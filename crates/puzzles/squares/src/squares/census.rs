//! Counts the squares in any figure, by geometry. It is part of the rules: no search uses it.

use std::collections::BTreeMap;

use alcuin_core::{Result, ensure};
use num_integer::Integer;

/// The checker's stated limit, in pairs of segments and in corners looked at: about a second.
const MOST_WORK: u64 = 400_000_000;
const MOST_CROSSINGS: usize = 10_000_000;

/// A segment, measured along its own direction and square to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    offset: i64,
    from: i64,
    to: i64,
}

impl Stretch {
    fn reaches(self, other: Self) -> bool {
        (self.from..=self.to).contains(&other.offset)
    }
}

/// The number of squares of each side. A slanted square's side is rounded up.
pub(super) fn census(segments: &[[i64; 4]]) -> Result<BTreeMap<u64, u64>> {
    let mut frames = BTreeMap::<[i64; 2], [Vec<Stretch>; 2]>::new();
    for &[x1, y1, x2, y2] in segments {
        // Each pair of perpendicular directions has one frame: the one with dx > 0 and dy ≥ 0.
        let unit = (x2 - x1).gcd(&(y2 - y1));
        let (mut dx, mut dy, mut turns) = ((x2 - x1) / unit, (y2 - y1) / unit, 0);
        while dx <= 0 || dy < 0 {
            (dx, dy, turns) = (dy, -dx, turns + 1);
        }
        let [one, other] = [[x1, y1], [x2, y2]].map(|[x, y]| [x * dx + y * dy, y * dx - x * dy]);
        let along = turns % 2;
        let (from, to) = (one[along].min(other[along]), one[along].max(other[along]));
        frames.entry([dx, dy]).or_default()[along].push(Stretch {
            offset: one[1 - along],
            from,
            to,
        });
    }
    let (mut sides, mut work) = (BTreeMap::new(), 0);
    for ([dx, dy], families) in frames {
        let scale = (dx as f64).hypot(dy as f64);
        for (side, squares) in upright(families.map(joined), &mut work)? {
            *sides.entry((side as f64 / scale).ceil() as u64).or_default() += squares;
        }
    }
    Ok(sides)
}

/// Sorts parallel segments, and joins those that touch.
fn joined(mut family: Vec<Stretch>) -> Vec<Stretch> {
    family.sort_unstable();
    family.dedup_by(|next, last| {
        let touches = next.offset == last.offset && next.from <= last.to;
        if touches {
            last.to = last.to.max(next.to);
        }
        touches
    });
    family
}

/// From each crossing, walks right and down for crossings at equal distances.
fn upright([level, plumb]: [Vec<Stretch>; 2], work: &mut u64) -> Result<BTreeMap<i64, u64>> {
    let mut spend = |more: usize| {
        *work += more as u64;
        ensure!(*work <= MOST_WORK, "the figure is too intricate to check");
        Ok(())
    };
    let (mut on_level, mut on_plumb) =
        (vec![Vec::new(); level.len()], vec![Vec::new(); plumb.len()]);
    let mut crossings = 0;
    for (row, &one) in level.iter().enumerate() {
        spend(plumb.len())?;
        for (column, &other) in plumb.iter().enumerate() {
            if one.reaches(other) && other.reaches(one) {
                on_level[row].push((column as u32, on_plumb[column].len() as u32));
                on_plumb[column].push(row as u32);
            }
        }
        crossings += on_level[row].len();
        ensure!(crossings <= MOST_CROSSINGS, "the figure has too many crossings to check");
    }

    let mut sides = BTreeMap::new();
    for (top, crossed) in level.iter().zip(&on_level) {
        for (place, &(column, depth)) in crossed.iter().enumerate() {
            let (column, depth) = (column as usize, depth as usize);
            let lowest = on_plumb[column].last().map_or(top, |&row| &level[row as usize]);
            let (mut rights, mut bottoms) = (&crossed[place + 1..], &on_plumb[column][depth + 1..]);
            while let ([(right, _), later @ ..], [bottom, lower @ ..]) = (rights, bottoms) {
                spend(1)?;
                let (right, bottom) = (plumb[*right as usize], level[*bottom as usize]);
                let (width, height) =
                    (right.offset - plumb[column].offset, bottom.offset - top.offset);
                if width > lowest.offset - top.offset {
                    break;
                }
                if width == height && right.reaches(bottom) && bottom.reaches(right) {
                    *sides.entry(width).or_default() += 1;
                }
                (rights, bottoms) = if width < height { (later, bottoms) } else { (rights, lower) };
            }
        }
    }
    Ok(sides)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// Asks of each square with whole corners whether every unit of its sides is drawn.
    fn plainly(segments: &[[i64; 4]]) -> u64 {
        let drawn = |x: i64, y: i64, dx: i64, dy: i64| {
            segments
                .iter()
                .any(|&[x1, y1, x2, y2]| x1 <= x && y1 <= y && x + dx <= x2 && y + dy <= y2)
        };
        let is_square = |&(x, y, side): &(i64, i64, i64)| {
            iproduct!(0..side, [0, side])
                .all(|(step, far)| drawn(x + step, y + far, 1, 0) && drawn(x + far, y + step, 0, 1))
        };
        iproduct!(0..6, 0..6, 1..6).filter(is_square).count() as u64
    }

    #[test]
    fn random_figures_have_their_squares_at_any_angle() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut total = 0;
        for _ in 0..500 {
            let mut segment = || {
                let (offset, from) = (random.i64(0..6), random.i64(0..4));
                let to = random.i64(from + 1..6);
                if random.bool() { [from, offset, to, offset] } else { [offset, from, offset, to] }
            };
            let segments: Vec<_> = (0..25).map(|_| segment()).collect();
            let expected = plainly(&segments);
            total += expected;
            let turned = |a: i64, b: i64, shift: i64| {
                segments.iter().map(move |&[x1, y1, x2, y2]| {
                    [a * x2 - b * y2, b * x2 + a * y2, a * x1 - b * y1, b * x1 + a * y1]
                        .map(|z| z + shift)
                })
            };
            let squares = |segments: Vec<_>| census(&segments).unwrap().values().sum::<u64>();
            assert_eq!(squares(segments.clone()), expected);
            assert_eq!(squares(turned(-2, 3, 7).collect()), expected);
            assert_eq!(squares(turned(0, -1, 0).chain(turned(1, 1, 50)).collect()), 2 * expected);
        }
        assert!(total > 1000);
    }
}
