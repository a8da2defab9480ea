//! Makes a strategy of an encoding.

use std::io::BufRead;
use std::sync::Arc;

use alcuin_core::{Choice, Describe, Error, Job, Options, Problem, Result, Trials, Work};

use crate::answer::{Decoder, Encode, answer, ask};
use crate::builder::{Cardinality, Cnf, Encoding, Model, Purpose};
use crate::erased::Solution;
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
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, &mut Cnf) -> Result<V> + Send + Sync + 'static,
        decode: impl Fn(&P, &V, &Model) -> P::Solution + Send + Sync + 'static,
    ) -> Self;

    /// Like [`sat`](Self::sat), for a problem that may have an objective, which it [optimises](Job::optimise).
    /// `encode` also gets a bound, if there is one, and must allow just the solutions that are as good at least.
    /// A proof shows that the optimum cannot be beaten.
    #[must_use]
    fn sat_with_bound<V: Sync + 'static>(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, Option<i64>, &mut Cnf) -> Result<V> + Send + Sync + 'static,
        decode: impl Fn(&P, &V, &Model) -> P::Solution + Send + Sync + 'static,
    ) -> Self;

    /// Like [`sat`](Self::sat), for clauses that have a model if there is a solution, and may have
    /// one if there is none. The strategy can show an instance impossible, and is otherwise incomplete.
    #[must_use]
    fn relaxation(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, &mut Cnf) -> Result<()> + Send + Sync + 'static,
    ) -> Self;
}

impl<P: Problem> Sat<P> for Describe<P> {
    fn sat<V: Sync + 'static>(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, &mut Cnf) -> Result<V> + Send + Sync + 'static,
        decode: impl Fn(&P, &V, &Model) -> P::Solution + Send + Sync + 'static,
    ) -> Self {
        let encode = decoded(move |problem: &P, _, cnf: &mut Cnf| encode(problem, cnf), decode);
        add_encoding(self, [name.as_ref(), about.as_ref()], Kind::Plain, encode)
    }

    fn sat_with_bound<V: Sync + 'static>(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, Option<i64>, &mut Cnf) -> Result<V> + Send + Sync + 'static,
        decode: impl Fn(&P, &V, &Model) -> P::Solution + Send + Sync + 'static,
    ) -> Self {
        add_encoding(self, [name.as_ref(), about.as_ref()], Kind::Bounded, decoded(encode, decode))
    }

    fn relaxation(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        encode: impl Fn(&P, &mut Cnf) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let encode = Box::new(move |it: &P, _, cnf: &mut Cnf| encode(it, cnf).map(|()| None));
        add_encoding(self, [name.as_ref(), about.as_ref()], Kind::Relaxation, encode)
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    /// Its clauses keep to a bound on the objective.
    Bounded,
    /// A model says nothing, so it has no decoder.
    Relaxation,
}

/// What a strategy must know of an encoding, beside its clauses.
pub(crate) struct Traits<P> {
    pub(crate) kind: Kind,
    /// Whether an instance has constraints that a solver would choke on as clauses.
    pub(crate) has_parities: fn(&P) -> bool,
    pub(crate) tuning: Tuning,
}

pub(crate) type Decode<P> = Box<dyn Fn(&P, Model) -> <P as Problem>::Solution + Sync>;
/// States an instance's rules within a bound.
type Rules<P> = Box<dyn Fn(&P, Option<i64>, &mut Cnf) -> Result<Option<Decode<P>>> + Send + Sync>;
type Build<P> = Arc<
    dyn Fn(&P, &Options, Option<i64>, Purpose) -> Result<(Encoding, Option<Decode<P>>)>
        + Send
        + Sync,
>;

fn decoded<P: Problem, V: Sync + 'static>(
    encode: impl Fn(&P, Option<i64>, &mut Cnf) -> Result<V> + Send + Sync + 'static,
    decode: impl Fn(&P, &V, &Model) -> P::Solution + Send + Sync + 'static,
) -> Rules<P> {
    let decode = Arc::new(decode);
    Box::new(move |problem, bound, cnf| {
        let (variables, decode) = (encode(problem, bound, cnf)?, decode.clone());
        Ok(Some(Box::new(move |problem, model| decode(problem, &variables, &model))))
    })
}

fn add_encoding<P: Problem>(
    describe: Describe<P>,
    [name, about]: [&str; 2],
    kind: Kind,
    rules: Rules<P>,
) -> Describe<P> {
    let build = Arc::new(move |problem: &P, options: &Options, bound, purpose| {
        let mut cnf = Cnf::new(purpose, options.get("cardinality")?, options.clone());
        rules(problem, bound, &mut cnf).map(|decode| (cnf.finish(), decode))
    });
    let traits = Traits { kind, has_parities: |_| false, tuning: Tuning::USUAL };
    add(describe, name, about, build, traits).option(
        "cardinality",
        "How constraints that count become clauses",
        Cardinality::Totalizer,
    )
}

/// How the question is answered once any optimum is known. A solver is called to find that.
enum Method {
    Solver,
    /// With what trials have made of the same encoding.
    Components(Option<Arc<components::Components>>),
}

fn strategy<P: Problem>(
    build: Build<P>,
    (kind, tuning): (Kind, Tuning),
    method: Method,
) -> impl Fn(&P, &mut Job<P>) -> Result<()> + Send + Sync + 'static {
    move |problem, job| {
        let within = |job: &mut Job<P>, bound| {
            let options = job.options();
            let encode: Encode = &|purpose| {
                let (encoding, decode) = build(problem, options, bound, purpose)?;
                let shown = encoding.shown.clone();
                let decoder = decode.map(|decode| -> Decoder {
                    Box::new(move |values| {
                        checked(problem, decode(problem, Model::new(values.clone(), &shown)))
                    })
                });
                Ok((encoding, decoder))
            };
            match &method {
                Method::Solver => answer(job, &options.get("solver")?, encode, tuning.cubes),
                _ if job.is_deciding() => answer(job, &Solver::Varisat, encode, tuning.cubes),
                Method::Components(ready) => {
                    counting::answer(job, options, encode, ready.as_deref(), tuning.components)
                }
            }
        };
        if kind == Kind::Bounded { job.optimise(within) } else { within(job, None) }
    }
}

pub(crate) fn add<P: Problem>(
    describe: Describe<P>,
    name: &str,
    about: &str,
    build: Build<P>,
    Traits { kind, has_parities, tuning }: Traits<P>,
) -> Describe<P> {
    let mut describe = describe
        .strategy(name, about, strategy(build.clone(), (kind, tuning), Method::Solver))
        // A relaxation is one call of a solver.
        .work(match kind {
            Kind::Relaxation => |_, _| Work::Indivisible,
            _ => |_, _| Work::TreeSearch,
        })
        .option("solver", "varisat, cadical or external:COMMAND", Solver::Varisat)
        .never_restored();
    if kind != Kind::Relaxation {
        let build = build.clone();
        let plainly = strategy(build.clone(), (kind, tuning), Method::Components(None));
        let choose = move |problem: &P, trials: &Trials| {
            if kind == Kind::Bounded && problem.objective().is_some() {
                return Ok(None);
            }
            let encode = &|purpose| Ok(build(problem, trials.options(), None, purpose)?.0);
            let chosen =
                counting::choose(trials, encode, has_parities(problem), tuning.components)?;
            Ok(chosen.map(|(branching, ready)| {
                let method = Method::Components(Some(ready));
                Choice::of(counting::NAME)
                    .option(counting::BRANCHING, branching.name())
                    .head_start(strategy(build.clone(), (kind, tuning), method))
            }))
        };
        describe = describe
            .strategy(counting::NAME, counting::ABOUT, plainly)
            .option(counting::BRANCHING, counting::ABOUT_BRANCHING, components::Branching::Trial)
            .variant(choose);
    }
    let exported = build.clone();
    let check = move |problem: &P, options: &Options, bound, proof: &mut dyn BufRead| {
        proof::check(&build(problem, options, bound, Purpose::Solve)?.0.clauses, proof)
    };
    if kind == Kind::Bounded {
        let check = check.clone();
        describe = describe
            .proves_bounds(move |it, options, bound, proof| check(it, options, Some(bound), proof));
    }
    describe.proves(move |problem, options, proof| check(problem, options, None, proof)).export(
        "cnf",
        move |problem, options| {
            let Encoding { comments, clauses, .. } =
                exported(problem, options, None, Purpose::Export)?.0;
            Ok(format!("{comments}{clauses}"))
        },
    )
}

fn checked<P: Problem>(problem: &P, solution: P::Solution) -> Result<Solution> {
    match problem.check(&solution) {
        Ok(()) => Ok(Box::new(solution)),
        Err(rule) => Err(Error::fault(format!("its solution is wrong: {rule}"))),
    }
}
