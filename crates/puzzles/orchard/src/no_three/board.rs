//! Sets of cells as bitboards, held twice over: a word for each row, and a word for each column.
//!
//! Every row and column needs exactly two points. So one pass over the words, which the compiler
//! turns into vector instructions, finds a line that has too few cells left, or else the tightest.

use std::ops::{BitAnd, BitOr, Not};

use super::geometry::{Cell, lines, offset};

/// The cells of one row or column.
pub(super) trait Word:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Into<u32>
{
    fn bit(place: usize) -> Self;
    fn without_lowest(self) -> Self;
    fn count(self) -> u16;
}

macro_rules! word {
    ($($type:ty),+) => {$(
        impl Word for $type {
            fn bit(place: usize) -> Self {
                1 << place
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn count(self) -> u16 {
                self.count_ones() as u16
            }
        }
    )+};
}

word!(u16, u32);

/// The first half of the words are rows, and the second columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Cells<W, const N: usize>([W; N]);

impl<W: Word, const N: usize> Cells<W, N> {
    fn of(cells: &[Cell]) -> Self {
        let mut words = [W::default(); N];
        for &[x, y] in cells {
            words[y] = words[y] | W::bit(x);
            words[N / 2 + x] = words[N / 2 + x] | W::bit(y);
        }
        Self(words)
    }

    #[inline(always)]
    fn with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = *word | other);
        self
    }

    #[inline(always)]
    fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = *word & !other);
        self
    }

    #[inline(always)]
    pub(super) fn has(&self, [x, y]: Cell) -> bool {
        self.0[y].into() >> x & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct State<W, const N: usize> {
    /// The cells that can still take a point.
    pub(super) open: Cells<W, N>,
    pub(super) placed: Cells<W, N>,
}

/// The tightest line: from the highest bits down, its cells, whether it has a point, its distance
/// from the middle, and its word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TightestLine(u16);

impl TightestLine {
    pub(super) const COMPLETE: Self = Self(u16::MAX);
    const COUNT: u16 = 1 << 10;

    #[inline(always)]
    pub(super) fn is_hopeless(self) -> bool {
        self.0 < 2 * Self::COUNT
    }

    /// Whether the line needs every cell that it has.
    #[inline(always)]
    pub(super) fn is_forced(self) -> bool {
        self.0 < 3 * Self::COUNT
    }
}

pub(super) struct Board<W, const N: usize> {
    size: usize,
    /// By the numbers of two cells: which of `lines` they lie on, or 0 if it has no third.
    joins: Vec<u16>,
    lines: Vec<Cells<W, N>>,
    cells: Vec<Cells<W, N>>,
    /// The low bits of each word's key.
    ranks: [u16; N],
}

impl<W: Word, const N: usize> Board<W, N> {
    const SIDE: usize = N / 2;
    const AREA: usize = Self::SIDE * Self::SIDE;

    pub(super) fn new(size: usize) -> Self {
        let (mut joins, mut masks) = (vec![0; Self::AREA * Self::AREA], vec![Cells::of(&[])]);
        for line in lines(size) {
            let id = u16::try_from(masks.len()).expect("no grid here has so many lines");
            itertools::iproduct!(&line, &line)
                .for_each(|(&a, &b)| joins[Self::number(a) * Self::AREA + Self::number(b)] = id);
            masks.push(Cells::of(&line));
        }
        let cells = (0..Self::AREA).map(|number| Cells::of(&[Self::cell(number)])).collect();
        let distance =
            |word: usize| (offset(size, word % Self::SIDE) * 8 / size.max(Self::SIDE)).min(7);
        let ranks = std::array::from_fn(|word| (distance(word) << 6 | word) as u16);
        Self { size, joins, lines: masks, cells, ranks }
    }

    #[inline(always)]
    pub(super) fn number([x, y]: Cell) -> usize {
        y * Self::SIDE + x
    }

    #[inline(always)]
    pub(super) fn cell(number: usize) -> Cell {
        [number % Self::SIDE, number / Self::SIDE]
    }

    /// Words beyond the grid count as having their two points.
    pub(super) fn start(&self) -> State<W, N> {
        let all: Vec<_> =
            itertools::iproduct!(0..self.size, 0..self.size).map(Cell::from).collect();
        let filled = |word: usize| {
            if word % Self::SIDE < self.size { W::default() } else { W::bit(0) | W::bit(1) }
        };
        State { open: Cells::of(&all), placed: Cells(std::array::from_fn(filled)) }
    }

    /// Places a point, given the numbers of those placed before it.
    #[inline(always)]
    pub(super) fn place(&self, state: &State<W, N>, earlier: &[u16], number: usize) -> State<W, N> {
        let (joins, cell) = (&self.joins[number * Self::AREA..][..Self::AREA], &self.cells[number]);
        let mut closed = *cell;
        for &other in earlier {
            closed = closed.with(&self.lines[usize::from(joins[usize::from(other) % Self::AREA])]);
        }
        State { open: state.open.without(&closed), placed: state.placed.with(cell) }
    }

    #[inline(always)]
    pub(super) fn close(&self, state: &mut State<W, N>, number: usize) {
        state.open = state.open.without(&self.cells[number]);
    }

    #[inline(always)]
    pub(super) fn tightest(&self, State { open, placed }: &State<W, N>) -> TightestLine {
        let mut least = u16::MAX;
        for word in 0..N {
            let (placed, none) = (placed.0[word], W::default());
            let started = if placed == none { 0 } else { TightestLine::COUNT / 2 };
            let finished = if placed.without_lowest() == none { 0 } else { u16::MAX };
            least = least.min(
                ((open.0[word] | placed).count() * TightestLine::COUNT)
                    | started
                    | self.ranks[word]
                    | finished,
            );
        }
        TightestLine(least)
    }

    /// The open cell of the tightest line that is nearest its middle.
    #[inline(always)]
    pub(super) fn choice(&self, state: &State<W, N>, tightest: TightestLine) -> usize {
        let (word, middle) = (usize::from(tightest.0) % N, self.size as u32 / 2);
        let open = u64::from(state.open.0[word].into());
        let (above, below) =
            ((open >> middle).trailing_zeros(), (open << 1 << (63 - middle)).leading_zeros());
        let place = (if above <= below { middle + above } else { middle - 1 - below }) as usize;
        if word < Self::SIDE {
            Self::number([place, word])
        } else {
            Self::number([word - Self::SIDE, place])
        }
    }
}
