//! A bounded attempt on some clauses, by which a chooser learns whether clause learning pays.

use alcuin_core::{BigUint, Result};

use crate::builder::{Cnf, Encoding, Model};
use crate::components::{Components, Tuning};
use crate::solver::{Query, Solver};

/// Clauses that can be tried again and again, with more effort.
pub struct Trial(Encoding);

impl Trial {
    /// The clauses that `encode` states, and what it returns.
    pub fn new<V>(encode: impl FnOnce(&mut Cnf) -> V) -> (Self, V) {
        let mut cnf = Cnf::default();
        let variables = encode(&mut cnf);
        (Self(cnf.finish()), variables)
    }

    /// Up to `most` models, at least 1, that the default solver finds within about so many conflicts, and
    /// whether it showed that there are no others. Both are the same on every machine.
    pub fn models(
        &self,
        most: usize,
        conflicts: u64,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<(Vec<Model>, bool)> {
        let (clauses, shown) = (self.0.clauses.clone(), self.0.shown.clone());
        let query =
            Query { clauses, shown, most_models: most, effort: conflicts, seed: 0, drat: None };
        let reply = Solver::Varisat.ask(query, &mut |_| go_on())?;
        let models = reply.models.into_iter().map(|values| Model::new(values, &self.0.shown));
        Ok((models.collect(), reply.is_complete))
    }

    /// The number of models, if the strategy `components` finds it within its own trials and about so many
    /// steps more. A step takes a nanosecond or two. It will hold about `bytes` at most.
    pub fn count(
        &self,
        steps: u64,
        bytes: u64,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Option<BigUint>> {
        Components::new(&self.0, Tuning::USUAL, bytes, go_on)?.count(steps, go_on)
    }
}
