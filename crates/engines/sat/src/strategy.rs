//! Makes a strategy of an encoding.

use std::sync::Arc;

use alcuin_core::{
    Choice, Describe, Error, Job, Options, Problem, Question, Result, Trials, Work, ensure,
};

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

    /// Like [`sat`](Self::sat), for a problem that may have an objective. `bounded` gives the instance whose clauses
    /// have only the solutions that are as good as a bound at least. The solver is called for each bound in turn.
    #[must_use]
    fn sat_with_bound<V: Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        bounded: Bounded<P>,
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
        add_encoding(self, name, about, encode, Some(decode), None)
    }

    fn sat_with_bound<V: Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        bounded: Bounded<P>,
        encode: fn(&P, &mut Cnf) -> Result<V>,
        decode: fn(&P, &V, &Model) -> P::Solution,
    ) -> Self {
        add_encoding(self, name, about, encode, Some(decode), Some(bounded))
    }

    fn relaxation(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<()>,
    ) -> Self {
        add_encoding(self, name, about, encode, None, None)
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

type Bounded<P> = fn(&P, Option<i64>) -> P;

/// What a strategy must know of an instance, beside its clauses.
pub(crate) struct Traits<P> {
    /// Whether it has constraints that a solver would choke on as clauses.
    pub(crate) has_parities: fn(&P) -> bool,
    pub(crate) bounded: Option<Bounded<P>>,
}

/// Without one, a model says nothing.
type Decode<P, V> = Option<fn(&P, &V, &Model) -> <P as Problem>::Solution>;

fn add_encoding<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    encode: fn(&P, &mut Cnf) -> Result<V>,
    decode: Decode<P, V>,
    bounded: Option<Bounded<P>>,
) -> Describe<P> {
    let build = move |problem: &P, options: &Options, purpose| {
        let mut cnf = Cnf::new(purpose, options.get("cardinality")?, options.clone());
        encode(problem, &mut cnf).map(|variables| (cnf.finish(), variables))
    };
    let about_cardinality = "How constraints that count become clauses";
    add(
        describe,
        name,
        about,
        build,
        decode,
        Traits { has_parities: |_| false, bounded },
        Tuning::USUAL,
    )
    .option("cardinality", about_cardinality, Cardinality::Totalizer)
}

pub(crate) fn add<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    build: impl Fn(&P, &Options, Purpose) -> Result<(Encoding, V)> + Copy + Send + Sync + 'static,
    decode: Decode<P, V>,
    Traits { has_parities, bounded }: Traits<P>,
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
    // Finds the optimum, if there is one to find. Gives the instance whose solutions are then wanted, if any are.
    let optimal = move |problem: &P, job: &mut Job<P>| {
        let (Some(bounded), Some(decode), Some(_)) = (bounded, decode, problem.objective()) else {
            return Ok(Some(problem.clone()));
        };
        // `components` has no choice of solver.
        let (options, solver) =
            (job.options(), job.options().get("solver").unwrap_or(Solver::Varisat));
        if job.question() == Question::Solve {
            job.indivisible()?;
        }
        let best = job.optimise(&mut |job, bound| {
            let (encoding, variables) = build(&bounded(problem, bound), options, Purpose::Solve)?;
            let reply = ask(job, &solver, &encoding, u64::MAX, None)?;
            ensure!(reply.is_complete || !reply.models.is_empty(), "the solver gave up");
            Ok(reply.models.first().map(|model| decode(problem, &variables, model)))
        })?;
        Ok::<_, Error>(
            (best.is_some() && job.question() != Question::Solve).then(|| bounded(problem, best)),
        )
    };
    let mut describe = describe
        .strategy(name, about, move |problem, job| {
            let Some(problem) = &optimal(problem, job)? else { return Ok(()) };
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
                let Some(problem) = &optimal(problem, job)? else { return Ok(()) };
                let (options, job): (_, &mut dyn AnyJob) = (job.options(), job);
                with_encoder(problem, options, &mut |encode| {
                    counting::answer(job, options, encode, ready.as_deref(), tuning.components)
                })
            }
        };
        let choose = move |problem: &P, trials: &Trials| {
            if bounded.is_some() && problem.objective().is_some() {
                return Ok(None);
            }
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
