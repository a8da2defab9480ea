//! Makes a strategy of an encoding.

use std::io::BufReader;
use std::path::PathBuf;

use alcuin_core::{
    BigUint, Describe, Error, Evidence, Job, Options, Problem, Question, Result, ensure,
};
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

/// Gives [`Describe`] the methods that add an encoding.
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
    ask(job, &Solver::Varisat, &cnf.finish(), conflicts, None).map(|reply| reply.is_complete)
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
    add(describe, name, about, build, decode).option(
        "cardinality",
        about_cardinality,
        Cardinality::Totalizer,
    )
}

pub(crate) fn add<P: Problem, V: Sync + 'static>(
    describe: Describe<P>,
    name: &'static str,
    about: &'static str,
    build: impl Fn(&P, &Options, Purpose) -> Result<(Encoding, V)> + Copy + Send + Sync + 'static,
    decode: Decode<P, V>,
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
    decode: Decode<P, V>,
) -> Result<()> {
    let (solver, question) = (job.options().get::<Solver>("solver")?, job.question());
    let (encoding, variables) = build(problem, job.options(), Purpose::Solve)?;
    job.reserve(encoding.clauses.solver_bytes(), 0)?;
    // Shards solve by cubes. A single run does better with one solver, which keeps what it learns.
    let wants_one = question == Question::Solve && decode.is_some() && job.is_shared();
    if !wants_one && (question == Question::Solve || decode.is_none()) {
        job.indivisible()?;
    }
    let is_decisive = question == Question::Solve || job.wants_proof();
    let effort = if is_decisive { u64::MAX } else { OPENING_EFFORT };
    let Reply { mut models, is_complete } = match wants_one {
        true => Reply { models: Vec::new(), is_complete: false },
        false => decide(job, &solver, &encoding, effort)?,
    };
    let Some(decode) = decode else { return Ok(()) };
    let first = models.pop();
    if let Some(model) = first.as_ref().filter(|_| question != Question::Enumerate) {
        job.witness(decode(problem, &variables, model))?;
    }
    if is_complete || question == Question::Solve && !wants_one {
        return Ok(());
    }

    let (encoding, variables) = match encoding.broke_symmetry && !wants_one {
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
    guide.iter().try_for_each(|guide| pin(job, guide))?;
    let factors = question == Question::Count && job.up_to().is_empty();
    let (encoding, solver, seed) = (&encoding, &solver, job.seed());
    count(job, &Cubes { encoding, solver, seed, guide, factors, wants_one, solution })
}

/// The guide shapes the tree, so a run that is resumed or merged must have found the same one. As the
/// result of a search, its hash is saved with the run.
fn pin<P: Problem>(job: &mut Job<P>, guide: &Model) -> Result<()> {
    let fnv = |hash: u64, &value: &bool| (hash ^ u64::from(value)).wrapping_mul(0x0100_0000_01b3);
    let hash = format!("{:016x}", guide.0.iter().fold(0xcbf2_9ce4_8422_2325, fnv));
    let saved = job.first(|walk| walk.found(|| hash.clone()))?;
    ensure!(
        saved == Some(hash),
        "the solver finds another first model than when the run began; is it another version?"
    );
    Ok(())
}

/// Asks for one model. If there is none, the job is told so, with a proof if it wants one.
fn decide<P: Problem>(
    job: &mut Job<P>,
    solver: &Solver,
    encoding: &Encoding,
    effort: u64,
) -> Result<Reply> {
    let clauses = &encoding.clauses;
    let no_room = |cause| Error::new(format!("cannot use a temporary file: {cause}"));
    let drat = job.wants_proof().then(NamedTempFile::new).transpose().map_err(no_room)?;
    let reply =
        ask(job, solver, encoding, effort, drat.as_ref().map(|file| file.path().to_owned()))?;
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

fn ask<P: Problem>(
    job: &mut Job<P>,
    solver: &Solver,
    Encoding { clauses, shown, .. }: &Encoding,
    effort: u64,
    drat: Option<PathBuf>,
) -> Result<Reply> {
    let (clauses, shown, seed) = (clauses.clone(), shown.clone(), job.seed());
    solver.ask(Query { clauses, shown, most_models: 1, effort, seed, drat }, |conflicts| {
        job.add_steps(conflicts);
        job.go_on()
    })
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
