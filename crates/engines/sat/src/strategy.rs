//! Makes a strategy of an encoding.

use std::sync::Arc;

use alcuin_core::{Choice, Describe, Error, Job, Options, Problem, Result, Trials, Work};

use crate::answer::{Decoder, Encode, answer, ask};
use crate::builder::{Cardinality, Cnf, Encoding, Model, Purpose};
use crate::erased::{AnyJob, Solution};
use crate::proof;
use crate::solver::Solver;
use crate::{components, counting, cubes};

/// What shapes the two strategies' searches.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    pub(crate) cubes: cubes::Tuning,
    pub(crate) components: components::Tuning,
}

impl Tuning {
    pub(crate) const USUAL: Self =
        Self { cubes: cubes::Tuning::USUAL, components: components::Tuning::USUAL };
}

mod sealed {
    pub trait Sealed {}
    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives [`Describe`] the methods that add an encoding.
pub trait Sat<P: Problem>: sealed::Sealed {
    /// Adds a strategy with the options `solver` and `cardinality`, with proofs, and with the
    /// export `cnf`. It lists models by calling a solver.
    ///
    /// It has a [variant](Describe::variant), `components`, which counts and samples without listing.
    /// Where the strategy is the default, trials choose between the two.
    ///
    /// `encode` states an instance's rules, and returns what `decode` needs to read a solution off
    /// a model. Each solution must have exactly one model, or counts will be wrong. A saved proof
    /// verifies for as long as `encode` makes the same clauses.
    #[must_use]
    fn sat<V: Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<V>,
        decode: fn(&P, &V, &Model) -> P::Solution,
    ) -> Self;

    /// Like [`sat`](Self::sat), for clauses that have a model if there is a solution, and may have
    /// one if there is none. The strategy can show an instance impossible, and is otherwise incomplete.
    #[must_use]
    fn relaxation(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<()>,
    ) -> Self;
}

impl<P: Problem> Sat<P> for Describe<P> {
    fn sat<V: Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<V>,
        decode: fn(&P, &V, &Model) -> P::Solution,
    ) -> Self {
        add_encoding(self, name, about, encode, Some(decode))
    }

    fn relaxation(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<()>,
    ) -> Self {
        add_encoding(self, name, about, encode, None)
    }
}

/// Whether the default solver shows, within about so many conflicts, that some clauses have no model.
/// It is for one step of a larger strategy, and claims nothing.
pub fn refutes<P: Problem>(
    job: &mut Job<P>,
    conflicts: u64,
    encode: impl FnOnce(&mut Cnf),
) -> Result<bool> {
    let mut cnf = Cnf::new(Purpose::Solve, Cardinality::Totalizer, job.options().clone());
    encode(&mut cnf);
    Ok(ask(job, &Solver::Varisat, &cnf.finish(), conflicts, None)?.is_complete)
}

/// Without one, a model says nothing.
type Decode<P, V> = Option<fn(&P, &V, &Model) -> <P as Problem>::Solution>;

fn add_encoding<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    encode: fn(&P, &mut Cnf) -> Result<V>,
    decode: Decode<P, V>,
) -> Describe<P> {
    let build = move |problem: &P, options: &Options, purpose| {
        let mut cnf = Cnf::new(purpose, options.get("cardinality")?, options.clone());
        encode(problem, &mut cnf).map(|variables| (cnf.finish(), variables))
    };
    let about_cardinality = "How constraints that count become clauses";
    add(describe, name, about, build, decode, |_| false, Tuning::USUAL).option(
        "cardinality",
        about_cardinality,
        Cardinality::Totalizer,
    )
}

/// `has_parities` says whether an instance has constraints that a solver would choke on as clauses.
pub(crate) fn add<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    build: impl Fn(&P, &Options, Purpose) -> Result<(Encoding, V)> + Copy + Send + Sync + 'static,
    decode: Decode<P, V>,
    has_parities: fn(&P) -> bool,
    tuning: Tuning,
) -> Describe<P> {
    let with_encoder =
        move |problem: &P, options: &Options, work: &mut dyn FnMut(Encode) -> Result<()>| {
            work(&|purpose| {
                let (encoding, variables) = build(problem, options, purpose)?;
                let decoder = decode.map(|decode| -> Decoder {
                    Box::new(move |model| checked(problem, decode(problem, &variables, model)))
                });
                Ok((encoding, decoder))
            })
        };
    let mut describe = describe
        .strategy(name, about, move |problem, job| {
            let options = job.options();
            with_encoder(problem, options, &mut |encode| answer(job, options, encode, tuning.cubes))
        })
        // A relaxation is one call of a solver.
        .work(if decode.is_some() { |_, _| Work::TreeSearch } else { |_, _| Work::Indivisible })
        .option("solver", "varisat, cadical or external:COMMAND", Solver::Varisat)
        .never_restored();
    if decode.is_some() {
        let by_components = move |ready: Option<Arc<components::Components>>| {
            move |problem: &P, job: &mut Job<P>| {
                let (options, job): (_, &mut dyn AnyJob) = (job.options(), job);
                with_encoder(problem, options, &mut |encode| {
                    counting::answer(job, options, encode, ready.as_deref(), tuning.components)
                })
            }
        };
        let choose = move |problem: &P, trials: &Trials| {
            let encode = &|purpose| Ok(build(problem, trials.options(), purpose)?.0);
            Ok(counting::choose(trials, encode, has_parities(problem), tuning.components)?.map(
                |(branching, ready)| {
                    Choice::of(counting::NAME)
                        .option(counting::BRANCHING, branching.name())
                        .head_start(by_components(Some(ready)))
                },
            ))
        };
        describe = describe
            .strategy(counting::NAME, counting::ABOUT, by_components(None))
            .option(counting::BRANCHING, counting::ABOUT_BRANCHING, components::Branching::Trial)
            .variant(choose);
    }
    describe
        .proves(move |problem, options, proof| {
            proof::check(&build(problem, options, Purpose::Solve)?.0.clauses, proof)
        })
        .export("cnf", move |problem, options| {
            let (Encoding { comments, clauses, .. }, _) = build(problem, options, Purpose::Export)?;
            Ok(format!("{comments}{clauses}"))
        })
}

fn checked<P: Problem>(problem: &P, solution: P::Solution) -> Result<Solution> {
    match problem.check(&solution) {
        Ok(()) => Ok(Box::new(solution)),
        Err(rule) => Err(Error::fault(format!("its solution is wrong: {rule}"))),
    }
}
