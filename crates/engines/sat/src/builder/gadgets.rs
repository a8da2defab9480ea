//! Constraints that do not count.

use itertools::Itertools;

use super::cnf::Cnf;
use super::variables::Lit;

/// Up to so many literals, a clause for each pair is smaller than a counter.
const MOST_PAIRWISE: usize = 6;

impl Cnf {
    /// No two of the literals hold.
    pub fn at_most_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.at_most_one_of(Vec::from_iter(literals));
    }

    fn at_most_one_of(&mut self, literals: Vec<Lit>) {
        if literals.len() > MOST_PAIRWISE {
            return self.at_most(1, literals);
        }
        for (one, other) in literals.into_iter().tuple_combinations() {
            self.clause([!one, !other]);
        }
    }

    /// One of the literals holds, and no other.
    pub fn exactly_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let literals = literals.into_iter().collect_vec();
        self.clause(literals.iter().copied());
        self.at_most_one_of(literals);
    }

    /// A literal that holds exactly when these two differ. Each pair of variables is defined once.
    pub fn xor(&mut self, one: Lit, other: Lit) -> Lit {
        match (self.fold(one), self.fold(other)) {
            (Lit::FALSE, literal) | (literal, Lit::FALSE) => literal,
            (Lit::TRUE, literal) | (literal, Lit::TRUE) => !literal,
            (Lit(one), Lit(other)) if one.abs() == other.abs() => Lit::from(one != other),
            (Lit(one), Lit(other)) => {
                let differ =
                    self.define_xor([one.abs().min(other.abs()), one.abs().max(other.abs())]);
                if (one < 0) == (other < 0) { differ } else { !differ }
            }
        }
    }

    /// By the clauses of Tseitin (1968).
    fn define_xor(&mut self, pair: [i32; 2]) -> Lit {
        if let Some(&known) = self.xors.get(&pair) {
            return known;
        }
        let ([a, b], differ) = (pair.map(Lit), self.auxiliary());
        for clause in [[a, b, !differ], [!a, !b, !differ], [a, !b, differ], [!a, b, differ]] {
            self.clause(clause);
        }
        self.xors.insert(pair, differ);
        differ
    }

    /// The word `low` is no later than `high` in a dictionary where false comes before true.
    /// It panics if their lengths differ.
    pub fn lex(&mut self, low: impl IntoIterator<Item = Lit>, high: impl IntoIterator<Item = Lit>) {
        self.lex_of(Vec::from_iter(low), Vec::from_iter(high));
    }

    fn lex_of(&mut self, low: Vec<Lit>, high: Vec<Lit>) {
        // `tied` is forced while the words have been equal.
        let mut tied = Lit::TRUE;
        for (low, high) in low.into_iter().zip_eq(high) {
            let (low, high) = (self.fold(low), self.fold(high));
            if low == high || tied == Lit::FALSE {
                continue;
            }
            let is_decided = (low, high) == (Lit::FALSE, Lit::TRUE);
            let still = if is_decided { Lit::FALSE } else { self.auxiliary() };
            self.clause([!tied, !low, high]);
            self.clause([!tied, !low, still]);
            self.clause([!tied, high, still]);
            tied = still;
        }
    }
}
