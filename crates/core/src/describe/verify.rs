//! Whether an answer from a file agrees with its own solutions and with itself.
//!
//! This is written apart from `claims`, which derives the same relations when an answer is made.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::description::Description;
use crate::ensure;
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, Result};
use crate::fact::names::{LABELLED, LEVELS, THEOREM};
use crate::job::{check_saved_proof, derives};
use crate::problem::Objective;
use crate::record::{Answer, Record, Valuation};
use crate::run::Run;
use crate::terms::{Claim, Evidence, Question, Status};

impl Description {
    /// The record's solutions, which have passed the checker already, come beside it.
    pub(crate) fn verify(
        &self,
        problem: &dyn AnyProblem,
        record: &Record,
        solutions: Vec<Solution>,
        run: &Run,
    ) -> Result<()> {
        let answer = record.answer().clone().map_solutions(|_| solutions);
        verify_answer(self, problem, &answer).map_err(Error::broken)?;
        if answer.claims().any(|(_, evidence)| evidence == Evidence::Proof) {
            return self.verify_proof(problem, record, run).map_err(Error::broken);
        }
        ensure!(run.proof.is_none(), "a proof is given, but the record rests on none");
        Ok(())
    }

    fn verify_proof(&self, problem: &dyn AnyProblem, record: &Record, run: &Run) -> Result<()> {
        let answer = record.answer();
        let strategy = self.strategy(&answer.strategy)?;
        let options = || strategy.info.settle(&strategy.info.restored(&answer.options));
        let lacking = Error::new(format!("the strategy {} has no proof of this", answer.strategy));
        if answer.evidence(Claim::Optimal) == Some(Evidence::Proof) {
            let step = if problem.objective() == Some(Objective::Greatest) { 1 } else { -1 };
            let bound = answer.value().and_then(|value| value.checked_add(step));
            let (check, bound) = strategy.bound_checker.as_ref().zip(bound).ok_or(lacking)?;
            let proven = answer.claims().filter(|&(_, evidence)| evidence == Evidence::Proof);
            ensure!(proven.count() == 1, "a proof of the optimum proves nothing else");
            return check_saved_proof(record, run, &|proof| {
                check(problem, &options()?, bound, proof)
            });
        } else if let (Some(check), None) = (&strategy.certificate_checker, &answer.up_to) {
            let count = &answer.count.clone().unwrap_or_default();
            return check_saved_proof(record, run, &|file| derives(check(problem, file)?, count));
        }
        let (Some(check), Status::Impossible) = (&strategy.proof_checker, answer.status) else {
            return Err(lacking);
        };
        check_saved_proof(record, run, &|proof| check(problem, &options()?, proof))
    }
}

fn verify_answer(
    describe: &Description,
    problem: &dyn AnyProblem,
    answer: &Answer<Solution>,
) -> Result<()> {
    if answer.question == Question::Estimate {
        let claims = answer.status != Status::Incomplete || !answer.evidence.is_empty();
        ensure!(!claims && answer.count.is_none(), "it is an estimate, yet claims something");
        return Ok(());
    }
    let is_partial = answer.shards.is_some() || answer.pending.is_some();
    ensure!(!is_partial || answer.reason.is_some(), "it is finished, yet has work pending");
    if let Some(sum) = &answer.up_to {
        verify_classes(describe, problem, sum, &answer.solutions)?;
        let members = answer.fact(LABELLED).and_then(|fact| fact.parse::<BigUint>());
        ensure!(members >= answer.count, "facts.{LABELLED} is missing, or is below the count");
    }
    let spellings =
        answer.solutions.iter().map(|solution| solution.json().ok().map(|json| json.to_string()));
    let may_repeat = answer.question == Question::Sample;
    ensure!(may_repeat || spellings.into_iter().all_unique(), "a solution is listed twice");
    let first = answer.solutions.first();
    for (name, fact) in
        first.map(|first| describe.views.facts_of(problem, first)).unwrap_or_default()
    {
        ensure!(
            answer.fact(&name) == Some(&fact),
            "facts.{name} is not that of the first solution"
        );
    }
    let is_game = describe.views.outcome.is_some() && answer.question == Question::Solve;
    if answer.question == Question::Explore {
        verify_levels(answer)?;
    } else if is_game {
        let outcome = first.and_then(|line| describe.views.outcome_of(problem, line));
        ensure!(answer.value == outcome, "the value is not the outcome of the game shown");
    } else {
        verify_value(problem, answer)?;
    }
    verify_count(answer)?;
    verify_claims(is_game || problem.objective().is_some(), answer)
}

fn verify_classes(
    describe: &Description,
    problem: &dyn AnyProblem,
    sum: &str,
    solutions: &[Solution],
) -> Result<()> {
    let names = describe.equivalence(problem, sum)?.names;
    // A problem may count up to more equivalences than it has forms for.
    let prepare = describe.checking.canonical.as_ref();
    let Some(Ok(canonical)) = prepare.map(|prepare| prepare(problem, &names)) else {
        return Ok(());
    };
    let mut numbers = HashMap::new();
    for (number, solution) in (1..).zip(solutions) {
        let (form, symmetries) = canonical(solution);
        let earlier = *numbers.entry(form).or_insert(number);
        ensure!(earlier == number, "solutions {earlier} and {number} are of one class");
        if let Some(stated) =
            describe.checking.automorphisms.as_ref().and_then(|read| read(solution))
        {
            ensure!(
                stated == symmetries.to_string(),
                "solution {number} has {symmetries} automorphisms, not {stated}"
            );
        }
    }
    Ok(())
}

fn verify_levels(answer: &Answer<Solution>) -> Result<()> {
    ensure!(answer.solutions.is_empty() && answer.bounds.is_empty(), "it explores, yet has more");
    ensure!(answer.status != Status::Impossible, "it explores, yet does not reach the start");
    let (mut greatest, mut total) = (None, Some(BigUint::ZERO));
    if let Some(levels) = answer.fact(LEVELS) {
        let listed = (0..).map(Some).zip(levels.items().unwrap_or_default());
        let mapped = levels.entries().into_iter().flatten();
        for (distance, states) in listed.chain(mapped.map(|(key, fact)| (key.parse().ok(), fact))) {
            greatest = distance;
            total = total.zip(states.parse::<BigUint>()).map(|(total, states)| total + states);
        }
    }
    ensure!(total == answer.count, "facts.levels do not add up to the count");
    let greatest =
        if answer.status == Status::Solved { greatest.map(Valuation::Number) } else { None };
    ensure!(answer.value == greatest, "the value is not the greatest distance in facts.levels");
    Ok(())
}

fn verify_value(problem: &dyn AnyProblem, answer: &Answer<Solution>) -> Result<()> {
    let mut values = answer.solutions.iter().map(|solution| problem.value(solution));
    let first = values.next().flatten();
    let spell = |value: Option<i64>| value.map_or("none".to_owned(), |value| value.to_string());
    ensure!(
        answer.value == first.map(Valuation::Number),
        "the value is {}, but the solutions give {}",
        spell(answer.value()),
        spell(first)
    );
    let (lower, upper) = (answer.bounds.lower, answer.bounds.upper);
    let Some(objective) = problem.objective() else {
        ensure!(answer.bounds.is_empty(), "there are bounds, but no objective");
        return Ok(());
    };
    ensure!(values.all(|value| value == first), "the solutions differ in value");
    let reached = if objective == Objective::Least { upper } else { lower };
    ensure!(reached.is_none() || reached == first, "a bound rests on no solution");
    ensure!(lower.zip(upper).is_none_or(|(lower, upper)| lower <= upper), "the bounds cross");
    Ok(())
}

fn verify_count(answer: &Answer<Solution>) -> Result<()> {
    let counting = answer.question != Question::Solve;
    ensure!(answer.count.is_some() == counting, "the count does not go with the question");
    let Some(count) = &answer.count else { return Ok(()) };
    match answer.status {
        Status::Impossible => {
            ensure!(*count == BigUint::ZERO, "it is impossible, yet counts {count}")
        }
        Status::Solved => ensure!(
            *count >= answer.solutions.len().max(1).into(),
            "it counts {count}, yet is solved and shows {}",
            answer.solutions.len()
        ),
        Status::Incomplete => {}
    }
    Ok(())
}

fn verify_claims(has_optimum: bool, answer: &Answer<Solution>) -> Result<()> {
    let status = answer.status;
    ensure!(
        answer.reason.is_some() == (status == Status::Incomplete),
        "a reason goes with the status incomplete, and with no other"
    );
    let counted = answer.question != Question::Solve && status != Status::Incomplete;
    let seeks = answer.question != Question::Explore;
    let solved = status == Status::Solved && seeks;
    let impossible = status == Status::Impossible;
    for (claim, needed, allowed) in [
        (Claim::Exists, solved || !answer.solutions.is_empty(), !impossible && seeks),
        (Claim::Optimal, solved && has_optimum, has_optimum && seeks && answer.value.is_some()),
        (Claim::Count, counted, counted),
        (Claim::None, impossible, impossible),
    ] {
        let evidence = answer.evidence(claim);
        ensure!(evidence.is_some() || !needed, "the claim {claim} has no evidence");
        ensure!(evidence.is_none() || allowed, "the claim {claim} does not go with the rest");
        let shown = claim == Claim::Exists && !answer.solutions.is_empty();
        match evidence {
            Some(Evidence::Witness) => ensure!(shown, "the claim {claim} has no witness"),
            Some(Evidence::Proof) => {
                let can_have = impossible || counted && seeks || claim == Claim::Optimal;
                ensure!(can_have, "the claim {claim} can have no proof");
            }
            Some(Evidence::Theorem) => {
                ensure!(answer.fact(THEOREM).is_some(), "the claim {claim} names no theorem");
            }
            _ => {}
        }
    }
    let needs_solution = solved && answer.question == Question::Solve;
    ensure!(!needs_solution || !answer.solutions.is_empty(), "it is solved, but has no solution");
    Ok(())
}
