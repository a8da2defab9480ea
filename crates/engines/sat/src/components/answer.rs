//! How `components` answers a job.

use std::sync::atomic::Ordering;

use alcuin_core::{BigUint, Error, Evidence, Question, Result};

use super::formula::{Components, Formula, Opening, finished};
use super::list::Lister;
use super::tuning::Branching;
use super::{rank, tree, trials};
use crate::clauses::Values;
use crate::erased::{AnyJob, GoOn, Request, Solution};

type Decoder<'a> = &'a (dyn Fn(&Values) -> Result<Solution> + Sync);

pub(crate) fn answer(
    job: &mut dyn AnyJob,
    components: &Components,
    branching: Branching,
    decoder: Decoder,
) -> Result<()> {
    let Request { question, counts_classes, .. } = job.request();
    let Some(formula) = &components.formula else {
        // The search is empty, so that shards and the facts of classes are as for any other.
        return job.search(&|_| {});
    };
    let ending = match question {
        Question::Count if !counts_classes => count(job, formula, branching, decoder),
        Question::Sample if !counts_classes => sample(job, formula, branching, decoder),
        Question::Solve if !job.request().is_shared => solve(job, formula, decoder),
        _ => {
            let lister = Lister::new(formula, decoder);
            job.search(&|walk| lister.search(walk))
        }
    };
    job.add_steps(formula.branches.swap(0, Ordering::Relaxed));
    ending.inspect_err(|_| formula.cache.abandon())
}

fn solve(job: &mut dyn AnyJob, formula: &Formula, decoder: Decoder) -> Result<()> {
    job.indivisible()?;
    match formula.solve(&[], u64::MAX, &|| job.go_on())? {
        Opening::Model(model) => job.witness(decoder(&model)?)?,
        Opening::Refuted => job.impossible(Evidence::Search),
        Opening::Undecided => {}
    }
    Ok(())
}

fn settled(formula: &Formula, branching: Branching, go_on: GoOn) -> Result<Branching> {
    match branching {
        Branching::Trial => Ok(trials::hold(formula, go_on)?.branching),
        given => Ok(given),
    }
}

fn count(
    job: &mut dyn AnyJob,
    formula: &Formula,
    given: Branching,
    decoder: Decoder,
) -> Result<()> {
    let opening = formula.opening(&|| job.go_on())?;
    match opening {
        Opening::Model(model) => job.witness(decoder(model)?)?,
        Opening::Refuted => return job.search(&|_| {}),
        Opening::Undecided => {}
    }
    let mut branching = settled(formula, given, &|| job.go_on())?;
    if given == Branching::Trial {
        // With very little memory the trials may end otherwise, and the tree must stay the same.
        let word = job.remember(branching.name())?;
        let saved = Branching::RULES.into_iter().find(|rule| Some(rule.name()) == word.as_deref());
        branching = saved.ok_or_else(|| Error::new("the saved run names no branching"))?;
    }
    let rule = formula.rule(branching, &|| job.go_on())?;
    let total = job.tally(&|walk| tree::count(formula, rule, walk))?;
    if matches!(opening, Opening::Undecided) && total != BigUint::ZERO {
        let model = formula.known_model(&[], &|| job.go_on())?;
        job.witness(decoder(&model)?)?;
    }
    Ok(())
}

fn sample(
    job: &mut dyn AnyJob,
    formula: &Formula,
    given: Branching,
    decoder: Decoder,
) -> Result<()> {
    let go_on = &|| job.go_on();
    let rule = formula.rule(settled(formula, given, go_on)?, go_on)?;
    let count = formula.with_counter(|counter| counter.count_all(formula.effort(rule, go_on)))?;
    job.sample(&BigUint::from(&finished(count)), &mut |rank, go_on| {
        decoder(&rank::model(formula, rank, formula.effort(rule, go_on))?)
    })
}
