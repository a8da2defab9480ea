//! Counting up to an equivalence: one solution of each class is kept, and stands for the others.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::describe::Describe;
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::suggest::unknown;

/// The fact that holds the plain count beside a count of classes.
pub(crate) const LABELLED: &str = "labelled";

/// The size of a checked solution's class, if the solution is the one that stands for it.
pub(crate) type Classifier<S> = dyn Fn(&S) -> Option<BigUint> + Send + Sync;

type Prepare<P> =
    dyn Fn(&P, &[&str]) -> Result<Box<Classifier<<P as Problem>::Solution>>> + Send + Sync;

/// Equivalences that can be summed with each other.
pub(crate) struct Equivalences<P: Problem> {
    /// Each one's name, and a line about it.
    pub(crate) names: Vec<(&'static str, &'static str)>,
    prepare: Box<Prepare<P>>,
}

/// The equivalence that a run asks for.
pub(crate) struct UpTo<S> {
    /// In the order of their declaration.
    pub(crate) names: Vec<&'static str>,
    pub(crate) classifier: Box<Classifier<S>>,
}

impl<P: Problem> Describe<P> {
    /// Adds equivalences, each with a line about it, for [`Run::up_to`](crate::Run::up_to).
    /// Those of one call can be summed, as in `rotation+swap`.
    ///
    /// `classify` gets an instance and the names that were asked for. It refuses them, or returns
    /// a function of checked solutions. That function picks one solution of each class: for that
    /// one it gives the size of the class, and for the others `None`.
    ///
    /// Every [search](crate::Job::search) then counts and lists classes with no more ado. It may
    /// skip any solution that would not be picked.
    pub fn up_to<C, N>(
        mut self,
        equivalences: &[(&'static str, &'static str)],
        classify: impl Fn(&P, &[&str]) -> Result<C> + Send + Sync + 'static,
    ) -> Self
    where
        C: Fn(&P::Solution) -> Option<N> + Send + Sync + 'static,
        N: Into<BigUint>,
    {
        let prepare = move |problem: &P, names: &[&str]| {
            let class_size = classify(problem, names)?;
            let classifier = move |solution: &P::Solution| class_size(solution).map(Into::into);
            Ok(Box::new(classifier) as Box<Classifier<P::Solution>>)
        };
        let names = equivalences.to_vec();
        self.equivalences.push(Equivalences { names, prepare: Box::new(prepare) });
        self
    }

    pub(crate) fn equivalence(&self, problem: &P, sum: &str) -> Result<UpTo<P::Solution>> {
        let names_of = |kin: &Equivalences<P>| kin.names.iter().map(|one| one.0).collect_vec();
        let all = self.equivalences.iter().flat_map(names_of).collect_vec();
        let asked = sum.split('+').map(str::trim).collect_vec();
        if let Some(stranger) = asked.iter().find(|name| !all.contains(name)) {
            return Err(unknown("equivalence", stranger, all));
        }
        let holds_all =
            |kin: &&Equivalences<P>| asked.iter().all(|one| names_of(kin).contains(one));
        let kin = self.equivalences.iter().find(holds_all);
        let kin = kin.ok_or_else(|| Error::new(format!("the equivalences {sum} have no sum")))?;
        let names = names_of(kin).into_iter().filter(|name| asked.contains(name)).collect_vec();
        Ok(UpTo { classifier: (kin.prepare)(problem, &names)?, names })
    }
}
