//! Parity constraints: finding them among clauses, and Gauss–Jordan elimination over GF(2).

use alcuin_core::Result;
use foldhash::HashMap;
use itertools::{EitherOrBoth, Itertools};

use super::literal::{Literal, Variable};
use crate::erased::GoOn;

/// The sign patterns of so many variables fit a word.
const LONGEST_HIDDEN: usize = 6;
/// The bits of the largest matrix that is eliminated.
const MOST_ENTRIES: usize = 1 << 26;

/// An odd, or an even, number of some variables are true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Parity {
    /// Rising.
    pub(super) variables: Vec<Variable>,
    pub(super) is_odd: bool,
}

impl Parity {
    /// What holds if both do.
    pub(super) fn plus(&self, other: &Self) -> Self {
        let merged = self.variables.iter().merge_join_by(&other.variables, Ord::cmp);
        let once = merged.filter_map(|variable| match variable {
            EitherOrBoth::Left(&only) | EitherOrBoth::Right(&only) => Some(only),
            EitherOrBoth::Both(..) => None,
        });
        Self { variables: once.collect(), is_odd: self.is_odd != other.is_odd }
    }
}

/// Takes out the clauses that spell a parity, by forbidding each wrong assignment of its variables. Each
/// clause is sorted. One that is taken is left empty.
pub(super) fn extract(clauses: &mut [Vec<Literal>]) -> Vec<Parity> {
    let variables = |clause: &[Literal]| {
        let padded = |at| clause.get(at).map_or(Variable::MAX, |one: &Literal| one.variable());
        std::array::from_fn::<_, LONGEST_HIDDEN, _>(padded)
    };
    let forbidden = |clause: &[Literal]| {
        clause.iter().fold(0_u32, |bits, literal| 2 * bits + u32::from(!literal.is_positive()))
    };
    // By the variables, and the parity that is forbidden: the assignments that are.
    let mut patterns = HashMap::<_, u64>::default();
    let kind = |clause: &[Literal]| (variables(clause), forbidden(clause).count_ones() % 2 == 1);
    let is_short = |clause: &[Literal]| (2..=LONGEST_HIDDEN).contains(&clause.len());
    for clause in clauses.iter().filter(|clause| is_short(clause)) {
        *patterns.entry(kind(clause)).or_default() |= 1 << forbidden(clause);
    }
    let mut parities = Vec::new();
    for clause in clauses.iter_mut().filter(|clause| is_short(clause)) {
        let (variables, forbids_odd) = kind(clause);
        let Some(seen) = patterns.get_mut(&(variables, forbids_odd)) else { continue };
        if seen.count_ones() == 1 << (clause.len() - 1) {
            let variables = variables[..clause.len()].to_vec();
            parities.push(Parity { variables, is_odd: !forbids_odd });
            // This marks the parity as found.
            *seen = 0;
        }
        if *seen == 0 {
            *clause = Vec::new();
        }
    }
    parities
}

pub(super) fn can_reduce(rows: usize, columns: usize) -> bool {
    rows.saturating_mul(columns) <= MOST_ENTRIES
}

/// The reduced row echelon form, for this order of all the variables: independent rows, each with a pivot
/// that is its first variable and is in no other. There is none if the rows contradict each other.
pub(super) fn reduce(
    rows: &[Parity],
    columns: &[Variable],
    go_on: GoOn,
) -> Result<Option<Vec<(Variable, Parity)>>> {
    let column_of: HashMap<_, _> = columns.iter().copied().zip(0_usize..).collect();
    // The column after the last is the right-hand side.
    let (constant, words) = (columns.len(), columns.len() / 64 + 1);
    let has = |row: &[u64], column: usize| row[column / 64] >> (column % 64) & 1 == 1;
    let packed = |Parity { variables, is_odd }: &Parity| {
        let mut row = vec![0_u64; words];
        for column in variables.iter().map(|one| column_of[one]).chain(is_odd.then_some(constant)) {
            row[column / 64] |= 1 << (column % 64);
        }
        row
    };
    let (mut matrix, mut pivots) = (rows.iter().map(packed).collect_vec(), Vec::new());
    for (column, &variable) in columns.iter().enumerate() {
        let rank = pivots.len();
        let Some(found) = (rank..matrix.len()).find(|&at| has(&matrix[at], column)) else {
            continue;
        };
        if rank % 64 == 63 {
            go_on()?;
        }
        matrix.swap(rank, found);
        let pivot_row = matrix[rank].clone();
        for (at, row) in matrix.iter_mut().enumerate() {
            if at != rank && has(row, column) {
                row.iter_mut().zip(&pivot_row).for_each(|(word, other)| *word ^= other);
            }
        }
        pivots.push(variable);
    }
    if matrix[pivots.len()..].iter().any(|row| has(row, constant)) {
        return Ok(None);
    }
    let unpacked = |row: Vec<u64>| {
        let held = (0..constant).filter(|&column| has(&row, column)).map(|column| columns[column]);
        Parity { variables: held.sorted_unstable().collect(), is_odd: has(&row, constant) }
    };
    Ok(Some(pivots.into_iter().zip(matrix.into_iter().map(unpacked)).collect()))
}
