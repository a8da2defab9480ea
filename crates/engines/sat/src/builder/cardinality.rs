//! Constraints that count.
//!
//! Every encoding sorts its literals into a number in unary, cut off above the last digit that
//! matters. All three are made of one step, the sum of two such numbers, and differ in the shape in
//! which they use it.

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::cnf::{Cardinality, Cnf};
use super::variables::Lit;

/// How many of some literals hold.
#[derive(Clone, Debug)]
pub struct Count {
    /// How many were known to hold.
    known: usize,
    /// The number of the others, in unary.
    digits: Vec<Lit>,
}

impl Count {
    /// A literal that holds exactly when the count is `number` or more.
    pub fn at_least(&self, number: usize) -> Lit {
        digit(&self.digits, number.saturating_sub(self.known))
    }
}

/// The literal for "at least `number`".
fn digit(digits: &[Lit], number: usize) -> Lit {
    number.checked_sub(1).map_or(Lit::TRUE, |at| digits.get(at).copied().unwrap_or(Lit::FALSE))
}

/// Which halves of "a digit holds exactly when so many literals do" are needed (Plaisted and
/// Greenbaum, 1986).
#[derive(Clone, Copy, PartialEq)]
enum Polarity {
    LiteralsForceDigits,
    DigitsForceLiterals,
    Both,
}

impl Cnf {
    /// Counts the literals that hold, for constraints that the methods below cannot state.
    pub fn count(&mut self, literals: impl IntoIterator<Item = Lit>) -> Count {
        self.count_to(usize::MAX, Polarity::Both, Vec::from_iter(literals))
    }

    /// At most `number` of the literals hold.
    pub fn at_most(&mut self, number: usize, literals: impl IntoIterator<Item = Lit>) {
        let too_many = number.saturating_add(1);
        let count =
            self.count_to(too_many, Polarity::LiteralsForceDigits, Vec::from_iter(literals));
        self.clause([!count.at_least(too_many)]);
    }

    /// At least `number` of the literals hold.
    pub fn at_least(&mut self, number: usize, literals: impl IntoIterator<Item = Lit>) {
        let count = self.count_to(number, Polarity::DigitsForceLiterals, Vec::from_iter(literals));
        self.clause([count.at_least(number)]);
    }

    /// Exactly `number` of the literals hold.
    pub fn exactly(&mut self, number: usize, literals: impl IntoIterator<Item = Lit>) {
        let too_many = number.saturating_add(1);
        let count = self.count_to(too_many, Polarity::Both, Vec::from_iter(literals));
        self.clause([count.at_least(number)]);
        self.clause([!count.at_least(too_many)]);
    }

    /// The result may be asked about numbers up to `most`.
    fn count_to(&mut self, most: usize, polarity: Polarity, literals: Vec<Lit>) -> Count {
        let mut open = literals.into_iter().map(|literal| self.fold(literal)).collect_vec();
        let known = open.iter().filter(|&&literal| literal == Lit::TRUE).count();
        open.retain(|literal| ![Lit::TRUE, Lit::FALSE].contains(literal));
        let digits = Sorter { cnf: self, most: most.saturating_sub(known), polarity }.sort(&open);
        Count { known, digits }
    }
}

struct Sorter<'a> {
    cnf: &'a mut Cnf,
    /// No number has more digits than this.
    most: usize,
    polarity: Polarity,
}

impl Sorter<'_> {
    fn sort(&mut self, literals: &[Lit]) -> Vec<Lit> {
        if literals.len() <= 1 || self.most == 0 {
            return literals.iter().copied().take(self.most).collect();
        }
        if let Cardinality::Sequential = self.cnf.cardinality {
            let (first, rest) = literals.split_at(1);
            return rest
                .iter()
                .fold(first.to_vec(), |sum, &next| self.add(&sum, &[next], self.most));
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.sort(left), self.sort(right));
        match self.cnf.cardinality {
            Cardinality::Network => self.merge(&left, &right, self.most),
            _ => self.add(&left, &right, self.most),
        }
    }

    /// The first `most` digits of a sum. A term may itself be cut off at that length.
    fn add(&mut self, left: &[Lit], right: &[Lit], most: usize) -> Vec<Lit> {
        let length = most.min(left.len() + right.len());
        let sum = (0..length).map(|_| self.cnf.auxiliary()).collect_vec();
        for (i, j) in (0..=left.len()).cartesian_product(0..=right.len()) {
            if self.polarity != Polarity::DigitsForceLiterals && i + j <= length {
                self.cnf.clause([!digit(left, i), !digit(right, j), digit(&sum, i + j)]);
            }
            if self.polarity != Polarity::LiteralsForceDigits && i + j < length {
                self.cnf.clause([digit(left, i + 1), digit(right, j + 1), !digit(&sum, i + j + 1)]);
            }
        }
        sum
    }

    /// The same digits as `add` gives, from the merges of the odd and of the even digits.
    fn merge(&mut self, left: &[Lit], right: &[Lit], most: usize) -> Vec<Lit> {
        let [left, right] = [left, right].map(|digits| &digits[..most.min(digits.len())]);
        if left.is_empty() || right.is_empty() {
            return [left, right].concat();
        }
        if left.len() == 1 && right.len() == 1 {
            return self.add(left, right, most);
        }
        let alternate =
            |digits: &[Lit], from| digits.iter().copied().skip(from).step_by(2).collect_vec();
        let odd = self.merge(&alternate(left, 0), &alternate(right, 0), most / 2 + 1);
        let even = self.merge(&alternate(left, 1), &alternate(right, 1), most / 2);
        let mut sum = vec![odd[0]];
        for pair in odd[1..].iter().zip_longest(&even) {
            let room = most - sum.len();
            match pair {
                _ if room == 0 => break,
                Both(&one, &other) => sum.extend(self.add(&[one], &[other], room)),
                Left(&last) | Right(&last) => sum.push(last),
            }
        }
        sum
    }
}
