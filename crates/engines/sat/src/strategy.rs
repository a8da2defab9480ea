//! Makes a strategy of an encoding.

use std::io::BufReader;

use alcuin_core::{BigUint, Describe, Error, Evidence, Job, Options, Problem, Question, Result};
use tempfile::NamedTempFile;

use crate::builder::{Cardinality, Cnf, Encoding, Model, Purpose};
use crate::cubes::Cubes;
use crate::proof;
use crate::propagator::Propagator;
use crate::solver::{Query, Reply, Shuffle, Solver};

/// A count first looks for any one model, with symmetry broken and on one thread, for so long.
const OPENING_EFFORT: u64 = if cfg!(test) { 5 } else { 500_000 };

mod sealed {
    pub trait Sealed {}
    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives [`Describe`] the method [`sat`](Self::sat).
pub trait Sat<P: Problem>: sealed::Sealed {
    /// Adds a strategy with the options `solver` and `cardinality`, with proofs, and with the
    /// export `cnf`.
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
}

impl<P: Problem> Sat<P> for Describe<P> {
    fn sat<V: Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        encode: fn(&P, &mut Cnf) -> Result<V>,
        decode: fn(&P, &V, &Model) -> P::Solution,
    ) -> Self {
        let build = move |problem: &P, options: &Options, purpose| {
            let mut cnf = Cnf::new(purpose, options.get("cardinality")?, options.clone());
            encode(problem, &mut cnf).map(|variables| (cnf.finish(), variables))
        };
        add(self, name, about, build, decode).option(
            "cardinality",
            "How constraints that count become clauses",
            Cardinality::Totalizer,
        )
    }
}

pub(crate) fn add<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    build: impl Fn(&P, &Options, Purpose) -> Result<(Encoding, V)> + Copy + Send + Sync + 'static,
    decode: fn(&P, &V, &Model) -> P::Solution,
) -> Describe<P> {
    describe
        .strategy(name, about, move |problem, job| answer(problem, job, build, decode))
        .option("solver", "varisat, cadical or external:COMMAND", Solver::Varisat)
        .never_restored()
        .proves(move |problem, options, proof| {
            proof::check(&build(problem, options, Purpose::Solve)?.0.clauses, proof)
        })
        .export("cnf", move |problem, options| {
            let (Encoding { comments, clauses, .. }, _) = build(problem, options, Purpose::Export)?;
            Ok(format!("{comments}{clauses}"))
        })
}

fn answer<P: Problem, V: Sync>(
    problem: &P,
    job: &mut Job<P>,
    build: impl Fn(&P, &Options, Purpose) -> Result<(Encoding, V)>,
    decode: fn(&P, &V, &Model) -> P::Solution,
) -> Result<()> {
    let (solver, question) = (job.options().get::<Solver>("solver")?, job.question());
    let (encoding, variables) = build(problem, job.options(), Purpose::Solve)?;
    job.reserve(encoding.clauses.solver_bytes(), 0)?;
    let is_decisive = question == Question::Solve || job.wants_proof();
    let effort = if is_decisive { u64::MAX } else { OPENING_EFFORT };
    let Reply { mut models, is_complete } = decide(job, &solver, &encoding, effort)?;
    let first = models.pop();
    if let Some(model) = first.as_ref().filter(|_| question != Question::Enumerate) {
        job.witness(decode(problem, &variables, model))?;
    }
    if is_complete || question == Question::Solve {
        return Ok(());
    }

    let (encoding, variables) = match encoding.broke_symmetry {
        true => build(problem, job.options(), Purpose::Count)?,
        false => (encoding, variables),
    };
    let solution = &|model: &Model| {
        let solution = decode(problem, &variables, model);
        let broken = |rule| Error::fault(format!("its solution is wrong: {rule}"));
        problem.check(&solution).map(|()| solution).map_err(broken)
    };
    // Another run of an external solver may find another model, and the tree must stay the same.
    let guide = first.filter(|_| !solver.is_external());
    let factors = question == Question::Count && job.up_to().is_empty();
    let (encoding, solver, seed) = (&encoding, &solver, job.seed());
    count(job, &Cubes { encoding, solver, seed, guide, factors, solution })
}

/// Asks for one model. If there is none, the job is told so, with a proof if it wants one.
fn decide<P: Problem>(
    job: &mut Job<P>,
    solver: &Solver,
    Encoding { clauses, shown, .. }: &Encoding,
    effort: u64,
) -> Result<Reply> {
    let no_room = |cause| Error::new(format!("cannot use a temporary file: {cause}"));
    let drat = job.wants_proof().then(NamedTempFile::new).transpose().map_err(no_room)?;
    let query = Query {
        clauses: clauses.clone(),
        shown: shown.clone(),
        most_models: 1,
        effort,
        seed: job.seed(),
        drat: drat.as_ref().map(|file| file.path().to_owned()),
    };
    let reply = solver.ask(query, |conflicts| {
        job.add_steps(conflicts);
        job.go_on()
    })?;
    if reply.is_complete {
        let evidence = drat.map_or(Ok(Evidence::Search), |file| {
            let drat = BufReader::new(std::fs::File::open(file.path()).map_err(no_room)?);
            let shuffle = Shuffle::new(clauses.variables, job.seed());
            job.prove(|out| {
                let written = proof::elaborate(clauses, drat, |one| shuffle.back(one), out);
                written.map_err(|error| error.at("the solver's proof"))
            })
        })?;
        job.impossible(evidence);
    }
    Ok(reply)
}

fn count<P: Problem>(job: &mut Job<P>, cubes: &Cubes<P::Solution>) -> Result<()> {
    let bytes = cubes.encoding.clauses.solver_bytes();
    job.reserve(bytes, 2 * bytes)?;
    let Some(root) = &Propagator::of(&cubes.encoding.clauses) else {
        job.impossible(Evidence::Search);
        return Ok(());
    };
    if !cubes.factors {
        return job.search(|walk| cubes.search(walk, root, |(), _| {}));
    }
    job.tally(
        |walk| cubes.search(walk, root, |total: &mut BigUint, models| *total += models),
        |total, job| {
            job.count(total, Evidence::Search);
            Ok(())
        },
    )
}
