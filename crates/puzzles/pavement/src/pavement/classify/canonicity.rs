//! The canonicity test: whether some rows are the least of their class, and in how many ways.
//!
//! A *rival* is another labelling of them. It picks rows one by one, each with a sign, and sorts the columns. The first row is made white
//! by negating columns. A later one is compared by its number of black tiles in each cell of columns:
//! with fewer it wins, with more it is dropped, and on a tie it splits the cells and goes on.
//!
//! Any three rows tie. The fourth is less when the product of the four is more lopsided, so only the
//! most lopsided fours are tried. Of rivals that a known symmetry makes alike, one is tried for all.

use alcuin_bits::{Vectors, ones};

use super::cells::{LARGEST, Word, last};
use super::group::{Group, Point, Points};

/// The rows' own first `depth`, against every other choice of so many. Where a result is `None`, a
/// rival has won.
pub(super) struct CanonicityTest<'a> {
    rows: &'a [Word],
    /// For each column, the points that are black in it.
    columns: [Points; 32],
    all: Word,
    depth: usize,
    /// After so many rows, a rival that would win is dropped instead.
    decisive: usize,
    vectors: Vectors,
    levels: Vec<Level>,
    /// For each two rows, the rows of the most lopsided fours that hold both.
    partners: Vec<Points>,
}

/// The state before a row is picked.
#[derive(Clone, Default)]
struct Level {
    /// The number of cells.
    width: usize,
    /// The rival's cells, and room for an empty one.
    cells: [Word; LARGEST + 1],
    /// The black tiles in each, of the row to beat.
    blacks: [u8; LARGEST],
    /// The rival's pick.
    pick: Point,
}

/// A way to turn the rows into themselves, as it moves the columns.
pub(super) struct Symmetry {
    /// The columns that are negated.
    negated: Word,
    /// The cells, in their new order.
    cells: [Word; LARGEST + 1],
}

/// The symmetries of some rows, but for shuffling equal columns and negating everything.
pub(super) struct Symmetries {
    pub(super) count: u128,
    pub(super) generators: Vec<Symmetry>,
    /// As they move the rows.
    pub(super) group: Group,
}

impl Symmetry {
    /// What becomes of another row, sorted within the cells `runs`.
    pub(super) fn image(&self, row: Word, runs: &[Word]) -> Word {
        let part = |(cell, &run): (&Word, _)| last(((row ^ self.negated) & cell).count_ones(), run);
        self.cells.iter().zip(runs).map(part).sum()
    }
}

/// The tiles of the rarer colour in a product of rows.
#[inline(always)]
pub(super) fn minority(product: Word, order: usize) -> u32 {
    product.count_ones().min(order as u32 - product.count_ones())
}

impl<'a> CanonicityTest<'a> {
    /// The rows are orthogonal, and the first is white.
    pub(super) fn new(
        order: usize,
        rows: &'a [Word],
        depth: usize,
        decisive: usize,
        vectors: Vectors,
    ) -> Option<Self> {
        let all = (1 << order) - 1;
        let mut levels = vec![Level::default(); depth + 1];
        (levels[0].width, levels[0].cells[0]) = (1, all);
        let mut columns = [0; 32];
        for (index, row) in rows.iter().enumerate() {
            for (bit, column) in columns.iter_mut().enumerate() {
                *column |= Points::from(2 - (row >> bit & 1)) << (2 * index);
            }
        }
        let mut test =
            Self { rows, columns, all, depth, decisive, vectors, levels, partners: Vec::new() };
        vectors.run(
            #[inline(always)]
            |_| {
                for (index, &row) in rows[..depth].iter().enumerate() {
                    let Level { width, cells, blacks, .. } = &mut test.levels[index];
                    for (&cell, black) in cells[..*width].iter().zip(blacks) {
                        *black = (row & cell).count_ones() as u8;
                        (index >= decisive || row & cell == last((*black).into(), cell))
                            .then_some(())?;
                    }
                    test.pick(index, 2 * index);
                }
                test.partners = partners(order, rows, depth)?;
                Some(test)
            },
        )
    }

    /// The number of rivals that tie to the end, if the first row of each keeps its sign. The group is
    /// of symmetries of all the rows.
    pub(super) fn ties(mut self, group: &Group) -> Option<u64> {
        self.descend_by_orbits(0, 0, false, group)
    }

    /// It is for a test of all the rows, in which a tie is a symmetry. One is enough for each
    /// point that a row can go to while the earlier rows stay, and the later rows are taken first.
    pub(super) fn symmetries(mut self) -> Option<Symmetries> {
        let mut found = Symmetries { count: 1, generators: Vec::new(), group: Group::trivial() };
        for level in (0..self.depth).rev() {
            let used = (1 << (2 * level)) - 1;
            let rivals = self.vectors.run(
                #[inline(always)]
                |_| self.tying(level, used),
            )?;
            let mut tried: Points = 1 << (2 * level);
            if level == 0 {
                found.group.add((0..self.depth).map(|row| 2 * row + 1));
            }
            for point in ones(rivals) {
                if found.group.orbit(point) & tried != 0 {
                    continue;
                }
                tried |= 1 << point;
                self.pick(level, point);
                let fixing = found.group.fixing(point);
                if self.descend_by_orbits(level + 1, used | both(point / 2), true, &fixing)? > 0 {
                    found.group.add(self.levels[..self.depth].iter().map(|level| level.pick));
                    let (negated, cells) = (self.first_row(), self.levels[self.depth].cells);
                    found.generators.push(Symmetry { negated, cells });
                }
            }
            found.count *= u128::from((found.group.orbit(2 * level) & rivals).count_ones());
        }
        Some(found)
    }

    /// As `descend`, for a group that keeps the picks so far.
    fn descend_by_orbits(
        &mut self,
        level: usize,
        used: Points,
        one: bool,
        group: &Group,
    ) -> Option<u64> {
        if group.is_trivial() || level == self.depth {
            return self.descend(level, used, one, self.vectors);
        }
        let (rivals, mut ties) = (self.tying(level, used)?, 0);
        for point in ones(rivals) {
            let alike = group.orbit(point) & rivals;
            if alike.trailing_zeros() as usize != point {
                continue;
            }
            self.pick(level, point);
            let each = self.descend_by_orbits(
                level + 1,
                used | both(point / 2),
                one,
                &group.fixing(point),
            )?;
            ties += each * u64::from(alike.count_ones());
            if one && ties > 0 {
                break;
            }
        }
        Some(ties)
    }

    /// Counts the ties below, or finds the first.
    fn descend(&mut self, level: usize, used: Points, one: bool, vectors: Vectors) -> Option<u64> {
        if level == self.depth {
            return Some(1);
        }
        vectors.run(
            #[inline(always)]
            |vectors| {
                let mut ties = 0;
                for point in ones(self.tying(level, used)?) {
                    self.pick(level, point);
                    ties += self.descend(level + 1, used | both(point / 2), one, vectors)?;
                    if one && ties > 0 {
                        break;
                    }
                }
                Some(ties)
            },
        )
    }

    #[inline(always)]
    fn first_row(&self) -> Word {
        self.rows[self.levels[0].pick / 2]
    }

    /// The picks that tie at this level. All are compared at once, each in its own bit.
    #[inline(always)]
    fn tying(&self, level: usize, used: Points) -> Option<Points> {
        let (count, row_at) = (self.rows.len(), |level: usize| self.levels[level].pick / 2);
        let mut ties = !used
            & match level {
                0 => {
                    let is_useful = |row: &usize| self.partners[row * count + row] != 0;
                    return Some((0..count).filter(is_useful).map(|row| 1 << (2 * row)).sum());
                }
                1..=3 => self.partners[row_at(0) * count + row_at(level - 1)],
                _ => (1 << (2 * count)) - 1,
            };
        if level < 3 {
            return Some(ties);
        }
        let (Level { width, cells, blacks, .. }, first) = (&self.levels[level], self.first_row());
        let spread = |bit: u32| Points::from(bit & 1).wrapping_neg();
        for (&cell, &black) in cells[..*width].iter().zip(blacks) {
            // A cell is now at most a quarter of the columns, so three bits hold its count.
            let mut digits = [0; 3];
            for column in ones(cell.into()) {
                let mut carry = self.columns[column % 32] ^ spread(first >> column);
                for digit in &mut digits {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
            let mut wins = 0;
            for (place, digit) in digits.into_iter().enumerate().rev() {
                let own = spread(u32::from(black) >> place);
                wins |= ties & own & !digit;
                ties &= !(own ^ digit);
            }
            if wins | ties == 0 {
                break;
            }
            (wins == 0 || level >= self.decisive).then_some(())?;
        }
        Some(ties)
    }

    #[inline(always)]
    fn pick(&mut self, level: usize, point: Point) {
        self.levels[level].pick = point;
        let word = self.rows[point / 2] ^ self.first_row() ^ [0, self.all][point % 2];
        let [this, next] = &mut self.levels[level..level + 2] else { unreachable!() };
        let mut width = 0;
        for cell in &this.cells[..this.width] {
            for part in [cell & !word, cell & word] {
                next.cells[width] = part;
                width += usize::from(part != 0);
            }
        }
        next.width = width;
    }
}

/// A row's two points.
#[inline(always)]
fn both(row: usize) -> Points {
    3 << (2 * row)
}

/// `None`, if some four rows are more lopsided than the first four.
#[inline(always)]
fn partners(order: usize, rows: &[Word], depth: usize) -> Option<Vec<Points>> {
    let count = rows.len();
    if depth < 4 {
        return Some(vec![(1 << (2 * count)) - 1; count * count]);
    }
    let least = minority(rows[1] ^ rows[2] ^ rows[3], order);
    let mut partners = vec![0; count * count];
    for a in 0..count {
        for b in 0..a {
            for c in 0..b {
                for d in 0..c {
                    let rarer = minority(rows[a] ^ rows[b] ^ rows[c] ^ rows[d], order);
                    if rarer <= least {
                        (rarer == least).then_some(())?;
                        let four = both(a) | both(b) | both(c) | both(d);
                        for one in [a, b, c, d] {
                            for other in [a, b, c, d] {
                                partners[one * count + other] |= four;
                            }
                        }
                    }
                }
            }
        }
    }
    Some(partners)
}
