//! Finite fields of odd order, as far as Paley's constructions need them.

/// An element is a polynomial over the integers modulo `prime`, numbered by its coefficients as
/// digits.
pub(super) struct Field {
    prime: usize,
    is_square: Vec<bool>,
}

/// The prime of which this is a power, if it is one.
pub(super) fn prime_of(order: usize) -> Option<usize> {
    let prime = (2..=order).find(|&prime| order.is_multiple_of(prime))?;
    (prime.pow(order.ilog(prime)) == order).then_some(prime)
}

impl Field {
    /// `order` is a power of an odd prime.
    pub(super) fn new(order: usize) -> Self {
        let prime = prime_of(order).expect("the order is a prime power");
        let (mut field, top) = (Self { prime, is_square: vec![false; order] }, order / prime);
        // Try each rule x^degree = rest. If x then has order − 1 powers, all but 0 are units.
        let powers = (1..order).find_map(|rest| {
            let times_x = |&one: &usize| Some(field.combine(one % top * prime, one / top, rest));
            let powers: Vec<_> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers[1..].iter().position(|&power| power == 1) == Some(order - 2)).then_some(powers)
        });
        for &even_power in powers.expect("a finite field has a generator").iter().step_by(2) {
            field.is_square[even_power] = true;
        }
        field
    }

    /// Whether `a − b` is a square other than 0.
    pub(super) fn differ_by_square(&self, a: usize, b: usize) -> bool {
        self.is_square[self.combine(a, self.prime - 1, b)]
    }

    /// `a + factor · b`
    fn combine(&self, mut a: usize, factor: usize, mut b: usize) -> usize {
        let (mut sum, mut unit) = (0, 1);
        while a + b > 0 {
            sum += (a + factor * b) % self.prime * unit;
            (a, b, unit) = (a / self.prime, b / self.prime, unit * self.prime);
        }
        sum
    }
}
