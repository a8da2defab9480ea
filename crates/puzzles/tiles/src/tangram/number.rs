//! Numbers a + b√2, exactly, and points made of them.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};
use std::ops::{Add, Mul, Neg, Sub};

use alcuin_core::{Error, Result, quote};
use num_integer::Integer;

/// A length counts in these parts of the small triangle's leg. Users' fractions must be whole in half
/// as many, so that they can be turned through 45°.
pub(crate) const PARTS: i128 = 480;
const LARGEST: i128 = 10_000;

/// The whole part and the multiple of √2. A product of two lengths counts in `PARTS` squared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Number(pub(crate) i128, pub(crate) i128);

/// It is ordered by height, and then from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) y: Number,
    pub(crate) x: Number,
}

impl Number {
    pub(crate) fn sign(self) -> i128 {
        (self.0 * self.0.abs() + 2 * self.1 * self.1.abs()).signum()
    }

    pub(crate) fn approximate(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * std::f64::consts::SQRT_2) / PARTS as f64
    }

    /// Reads a sum such as `1-3sqrt2/2`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let plain = text
            .replace("sqrt(2)", "√")
            .replace("Sqrt[2]", "√")
            .replace("sqrt2", "√")
            .replace("√2", "√")
            .replace('*', "");
        let term = |term: &str| {
            let (is_root, term) = (term.matches('√').count(), term.replacen("√/", "/", 1));
            let (top, bottom) = term
                .strip_suffix('√')
                .unwrap_or(&term)
                .split_once('/')
                .unwrap_or((term.trim_end_matches('√'), "1"));
            let top: i128 = if is_root == 1 && ["", "-"].contains(&top) {
                format!("{top}1").parse()
            } else {
                top.parse()
            }
            .ok()?;
            let bottom = bottom.parse().ok().filter(|bottom: &i128| {
                *bottom > 0 && top.unsigned_abs() <= (LARGEST * PARTS) as u128
            })?;
            let parts = Some(top * PARTS / bottom)
                .filter(|parts| top * PARTS % bottom == 0 && parts.abs() <= LARGEST * PARTS)?;
            [Self(parts, 0), Self(0, parts)].get(is_root).copied()
        };
        let terms = plain.replace('-', "+-");
        let mut terms = terms.strip_prefix('+').unwrap_or(&terms).split('+').map(term);
        terms
            .try_fold(Self::default(), |sum, term| Some(sum + term?))
            .filter(|_| text.len() <= 100)
            .ok_or_else(|| {
                let text = quote(text);
                Error::new(format!(
                    "{text} is not a + b sqrt2, with a and b in 240ths up to {LARGEST}"
                ))
            })
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        (*self - *other).sign().cmp(&0)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 + 2 * self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let term = |parts: i128, unit: &str| {
            let (top, bottom) = (parts / parts.gcd(&PARTS), PARTS / parts.gcd(&PARTS));
            let top = if top.abs() == 1 && !unit.is_empty() {
                top.to_string().replace('1', "")
            } else {
                top.to_string()
            };
            if bottom == 1 { format!("{top}{unit}") } else { format!("{top}{unit}/{bottom}") }
        };
        match *self {
            Self(whole, 0) => f.write_str(&term(whole, "")),
            Self(0, root) => f.write_str(&term(root, "sqrt2")),
            Self(whole, root) => write!(
                f,
                "{}{}{}",
                term(whole, ""),
                if root > 0 { "+" } else { "" },
                term(root, "sqrt2")
            ),
        }
    }
}

impl Point {
    pub(crate) fn whole([x, y]: [i128; 2]) -> Self {
        Self { x: Number(x * PARTS, 0), y: Number(y * PARTS, 0) }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (x, y) = text.split_once(',').ok_or_else(|| Error::new("a vertex is x,y"))?;
        Ok(Self { x: Number::parse(x)?, y: Number::parse(y)? })
    }

    pub(crate) fn approximate(self) -> [f64; 2] {
        [self.x.approximate(), self.y.approximate()]
    }

    pub(crate) fn cross(self, other: Self) -> Number {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn dot(self, other: Self) -> Number {
        self.x * other.x + self.y * other.y
    }

    /// Mirrored in the x axis if `motion` is 8 or more, and then turned through so many eighths.
    pub(crate) fn moved(self, motion: usize) -> Self {
        let start = Self { y: if motion < 8 { self.y } else { -self.y }, ..self };
        let turned = (0..motion % 8 / 2).fold(start, |Self { x, y }, _| Self { x: -y, y: x });
        let shrunk = |Number(whole, root)| Number(root, whole / 2);
        if motion.is_multiple_of(2) {
            turned
        } else {
            Self { x: shrunk(turned.x - turned.y), y: shrunk(turned.x + turned.y) }
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A polygon's edges, each from one vertex to the next.
pub(crate) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice the area, which is positive if the polygon runs anticlockwise.
pub(crate) fn double_area(ring: &[Point]) -> Number {
    edges(ring).fold(Number::default(), |sum, (from, to)| sum + from.cross(to))
}
