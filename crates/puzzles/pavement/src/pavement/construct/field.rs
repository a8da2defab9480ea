//! Finite fields of odd order, as far as the constructions need them.

/// An element is a polynomial over the integers modulo `prime`, numbered by its coefficients as
/// digits.
pub(super) struct Field {
    prime: usize,
    /// Those of a generator, and by element its exponent among them.
    powers: Vec<usize>,
    logs: Vec<usize>,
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
        let (mut field, top) =
            (Self { prime, powers: vec![], logs: vec![0; order] }, order / prime);
        // Try each rule x^degree = rest. If x then has order − 1 powers, all but 0 are units.
        let powers = (1..order).filter(|rest| rest % prime != 0).find_map(|rest| {
            let times_x = |&one: &usize| {
                Some(field.combine(one % top * prime, one / top, rest)).filter(|&power| power != 1)
            };
            let powers: Vec<_> = std::iter::successors(Some(1), times_x).collect();
            (powers.len() == order - 1).then_some(powers)
        });
        field.powers = powers.expect("a finite field has a generator");
        field.powers.iter().enumerate().for_each(|(log, &power)| field.logs[power] = log);
        field
    }

    /// Whether `a − b` is a square other than 0.
    pub(super) fn differ_by_square(&self, a: usize, b: usize) -> bool {
        a != b && self.logs[self.combine(a, self.prime - 1, b)].is_multiple_of(2)
    }

    /// Williamson's sequences of the length n, if q = 2n − 1 is a prime power and n is odd (Turyn, 1972;
    /// Whiteman, 1973). Each fourth power of a generator of GF(q²) has two coordinates over GF(q), which are
    /// multiples of its sum with and its difference from its conjugate. The signs say which are squares.
    pub(super) fn williamson(n: usize) -> [String; 4] {
        let (q, field) = (2 * n - 1, Self::new((2 * n - 1).pow(2)));
        let signs = |factor: usize, sign: bool| {
            let is_plus = |at: usize| {
                let [power, conjugate] =
                    [4 * at, 4 * at * q].map(|it| field.powers[it % (q * q - 1)]);
                let coordinate = field.combine(power, factor, conjugate);
                coordinate == 0 || (field.logs[coordinate] / (q + 1)).is_multiple_of(2) == sign
            };
            (0..n).map(|at| if is_plus(at) { '+' } else { '-' }).collect()
        };
        [
            signs(field.prime - 1, true),
            signs(field.prime - 1, false),
            signs(1, true),
            signs(1, true),
        ]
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
