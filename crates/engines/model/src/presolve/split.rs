//! Cuts long sums into chains of partial sums, for the strategies that list a primitive's tuples.

use super::decompose::Form;
use super::network::Network;
use super::primitive::Primitive;

impl Network {
    pub(super) fn split(&mut self, form: Form) {
        if form == Form::Whole {
            return;
        }
        for primitive in std::mem::take(&mut self.primitives) {
            let (mut terms, bounds, literal) = match primitive {
                Primitive::Linear(terms, bounds, literal) => (terms, bounds, literal),
                Primitive::Clause(literals) if form == Form::Tables && literals.len() > 3 => {
                    let negated = literals.iter().filter(|literal| !literal.1).count() as i64;
                    (
                        literals
                            .into_iter()
                            .map(|(var, wanted)| (if wanted { 1 } else { -1 }, var))
                            .collect(),
                        [1 - negated, i64::MAX],
                        None,
                    )
                }
                other => {
                    self.primitives.push(other);
                    continue;
                }
            };
            terms.reverse();
            while terms.len() + usize::from(literal.is_some()) > 3 {
                let pair = terms.split_off(terms.len() - 2);
                let [low, high] = [0, 1]
                    .map(|end| pair.iter().map(|&term| self.range(term)[end] as i64).sum::<i64>());
                let sum = self.add_variable(
                    (low..=high).into(),
                    pair.iter().all(|term| self.is_determined[term.1.0]),
                );
                self.primitives.push(Primitive::Linear(
                    [&pair[..], &[(-1, sum)]].concat(),
                    [0; 2],
                    None,
                ));
                terms.push((1, sum));
            }
            self.primitives.push(Primitive::Linear(terms, bounds, literal));
        }
        self.tighten();
    }
}
