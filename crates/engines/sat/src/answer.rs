//! How an encoding answers a job: by one call of a solver, and then perhaps by cubes.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use alcuin_core::{Error, Evidence, Question, Result, ensure};
use tempfile::NamedTempFile;

use crate::builder::{Encoding, Purpose};
use crate::clauses::Values;
use crate::cubes::{Cubes, Tuning};
use crate::erased::{AnyJob, Request, Solution};
use crate::proof;
use crate::propagator::Propagator;
use crate::solver::{Query, Reply, Scrambling, Solver};

/// Gives a model's checked solution.
pub(crate) type Decoder<'a> = Box<dyn Fn(&Values) -> Result<Solution> + Sync + 'a>;
/// A relaxation has no decoder.
pub(crate) type Encode<'a, 'b> = &'a dyn Fn(Purpose) -> Result<(Encoding, Option<Decoder<'b>>)>;

pub(crate) fn answer(
    job: &mut dyn AnyJob,
    solver: &Solver,
    encode: Encode,
    tuning: Tuning,
) -> Result<()> {
    let Request { question, seed, is_shared, counts_classes, wants_proof, is_deciding } =
        job.request();
    let solves = question == Question::Solve;
    let (mut encoding, decoder) = encode(Purpose::Solve)?;
    encoding.allows(question)?;
    job.reserve(encoding.clauses.solver_bytes(), 0)?;
    // Most decisions are too easy to be worth sharing. Only our own solvers keep to an effort.
    if let (true, Some(decoder)) = (is_deciding && !(is_shared && solver.is_external()), &decoder) {
        let effort = if is_shared { tuning.first_effort } else { u64::MAX };
        if decide_at_a_node(job, solver, (&encoding, decoder), effort)? || !is_shared {
            return Ok(());
        }
    }
    // Shards solve by cubes. A single run does better with one solver, which keeps what it learns.
    let wants_one = solves && decoder.is_some() && is_shared;
    if !wants_one && (solves || decoder.is_none()) {
        job.indivisible()?;
    }
    let effort = if solves || wants_proof { u64::MAX } else { tuning.opening_effort };
    let Reply { mut models, is_complete } =
        if wants_one { Reply::default() } else { decide(job, solver, &encoding, effort)? };
    let Some(mut decoder) = decoder else { return Ok(()) };
    let first = models.pop();
    if !question.lists()
        && let Some(model) = &first
    {
        job.witness(decoder(model)?)?;
    }
    if is_complete || solves && !wants_one {
        return Ok(());
    }

    if encoding.broke_symmetry && !wants_one {
        let (whole, its_decoder) = encode(Purpose::Count)?;
        (encoding, decoder) = (whole, its_decoder.unwrap_or(decoder));
    }
    let projection = if solves { None } else { encoding.projection.as_deref() };
    // Another run of an external solver may find another model, and the tree must stay the same.
    let mut guide = if solver.is_external() { None } else { first };
    if let Some(guide) = &mut guide {
        if let Some(projection) = projection {
            guide.0 = projection.iter().map(|variable| guide.0[variable - 1]).collect();
        }
        pin(job, guide)?;
    }
    let cubes = Cubes {
        clauses: &encoding.clauses,
        shown: projection.unwrap_or(&encoding.shown),
        is_projected: projection.is_some(),
        solver,
        seed,
        tuning,
        guide,
        factors: question == Question::Count && !counts_classes,
        wants_one,
        decoder: &*decoder,
        has_given_up: AtomicBool::new(false),
    };
    match conquer(job, &cubes) {
        // Nothing is claimed, so the answer is incomplete.
        Err(_) if cubes.has_given_up.load(Ordering::Relaxed) => Ok(()),
        ending => ending,
    }
}

/// The guide shapes the tree, so a run that is resumed or merged must have found the same one. Its
/// hash, by FNV-1a, is saved with the run.
fn pin(job: &mut dyn AnyJob, guide: &Values) -> Result<()> {
    let fnv = |hash: u64, &value: &bool| (hash ^ u64::from(value)).wrapping_mul(0x0100_0000_01b3);
    let hash = format!("{:016x}", guide.0.iter().fold(0xcbf2_9ce4_8422_2325, fnv));
    ensure!(
        job.remember(&hash)? == Some(hash),
        "the solver finds another first model than when the run began; is it another version?"
    );
    Ok(())
}

/// Asks for one model. If there is none, the job is told so, with a proof if it wants one.
fn decide(
    job: &mut dyn AnyJob,
    solver: &Solver,
    encoding: &Encoding,
    effort: u64,
) -> Result<Reply> {
    let drat = job.request().wants_proof.then(NamedTempFile::new).transpose().map_err(no_room)?;
    let drat = drat.as_ref().map(NamedTempFile::path);
    let reply = ask(job, solver, encoding, effort, drat.map(Path::to_owned))?;
    if reply.is_complete {
        refute(job, encoding, drat)?;
    }
    Ok(reply)
}

/// One of an optimisation's decisions. It is a search of one node, so that checkpoints hold its result. Says
/// whether the solver settled it.
fn decide_at_a_node(
    job: &mut dyn AnyJob,
    solver: &Solver,
    (encoding, decoder): (&Encoding, &Decoder),
    effort: u64,
) -> Result<bool> {
    /// Saved in place of a model's bits.
    const UNKNOWN: &str = "?";
    let Request { seed, wants_proof, .. } = job.request();
    let drat = wants_proof.then(NamedTempFile::new).transpose().map_err(no_room)?;
    let drat = drat.as_ref().map(NamedTempFile::path);
    let (steps, is_asked) = (AtomicU64::new(0), AtomicBool::new(false));
    let bits = job.remember_work(&|go_on| {
        let query = one_model(encoding, effort, seed, drat.map(Path::to_owned));
        let reply = solver.ask(query, &mut |conflicts| {
            steps.fetch_add(conflicts, Ordering::Relaxed);
            go_on()
        })?;
        is_asked.store(true, Ordering::Relaxed);
        let digit = |&value: &bool| if value { '1' } else { '0' };
        let bits = reply.models.first().map(|model| model.0.iter().map(digit).collect());
        Ok(bits.or((!reply.is_complete).then(|| UNKNOWN.to_owned())))
    });
    job.add_steps(steps.into_inner());
    match bits?.as_deref() {
        Some(UNKNOWN) => return Ok(false),
        Some(bits) => {
            ensure!(bits.len() == encoding.shown.len(), "the saved model is of other clauses");
            job.witness(decoder(&Values(bits.bytes().map(|bit| bit == b'1').collect()))?)?;
        }
        // A checkpoint holds no proof.
        None if wants_proof && !is_asked.into_inner() => {
            drop(decide(job, solver, encoding, effort)?)
        }
        None => refute(job, encoding, drat)?,
    }
    Ok(true)
}

/// Tells the job that there is no model. `drat` is the solver's proof of that.
fn refute(job: &mut dyn AnyJob, encoding: &Encoding, drat: Option<&Path>) -> Result<()> {
    let seed = job.request().seed;
    let evidence = match drat {
        Some(path) => job.prove(&|out| {
            let mut drat = BufReader::new(File::open(path).map_err(no_room)?);
            let scrambling = Scrambling::new(encoding.clauses.variables, seed);
            proof::elaborate(&encoding.clauses, &mut drat, &|one| scrambling.back(one), out)
                .map_err(|error| error.at("the solver's proof"))
        })?,
        None => Evidence::Search,
    };
    job.impossible(evidence);
    Ok(())
}

fn no_room(cause: std::io::Error) -> Error {
    Error::new(format!("cannot use a temporary file: {cause}"))
}

fn one_model(encoding: &Encoding, effort: u64, seed: u64, drat: Option<PathBuf>) -> Query {
    let (clauses, shown) = (encoding.clauses.clone(), encoding.shown.clone());
    Query { clauses, shown, most_models: 1, effort, seed, drat }
}

pub(crate) fn ask(
    job: &mut dyn AnyJob,
    solver: &Solver,
    encoding: &Encoding,
    effort: u64,
    drat: Option<PathBuf>,
) -> Result<Reply> {
    solver.ask(one_model(encoding, effort, job.request().seed, drat), &mut |conflicts| {
        job.add_steps(conflicts);
        job.go_on()
    })
}

fn conquer(job: &mut dyn AnyJob, cubes: &Cubes) -> Result<()> {
    let bytes = cubes.clauses.solver_bytes();
    job.reserve(bytes, 2 * bytes)?;
    let Some(root) = &Propagator::of(cubes.clauses) else {
        job.impossible(Evidence::Search);
        return Ok(());
    };
    match cubes.factors {
        true => job.tally(&|walk| cubes.search(walk, root)).map(drop),
        false => job.search(&|walk| cubes.search(walk, root)),
    }
}
