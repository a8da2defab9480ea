//! Whether a saved answer says the same as a new one to its question.

use serde_json::Value;

use super::description::Description;
use crate::ensure;
use crate::error::{Error, ErrorKind, Result};
use crate::fact::names::{BROKEN, CLASSES, LABELLED, PASSED, POPULATION, THEOREM};
use crate::json::Json;
use crate::record::Answer;
use crate::terms::{Claim, Evidence, Question};

/// Whether two finished answers, perhaps by two strategies, say the same.
pub(crate) fn agree(old: &Answer<Json>, new: &Answer<Json>) -> Result<()> {
    let is_fixed = new.evidence(Claim::Optimal).is_some() || new.question == Question::Explore;
    // Facts may be read off the first solution, and other strategies may find another first.
    let is_comparable = |name: &str| match name {
        THEOREM => false,
        LABELLED | POPULATION => true,
        _ => solutions(old).next() == solutions(new).next(),
    };
    let mut shared = old.facts().filter(|(name, _)| is_comparable(name));
    let other_fact = shared.find(|(name, fact)| new.fact(name).is_some_and(|new| new != *fact));
    let difference = if old.status != new.status {
        format!("the status {}", new.status)
    } else if is_fixed
        && old.value != new.value
        && let Some(value) = &new.value
    {
        format!("the value {value}")
    } else if old.count != new.count
        && let Some(count) = &new.count
    {
        format!("the count {count}")
    } else if let Some((name, _)) = other_fact {
        format!("another value of facts.{name}")
    } else {
        return Ok(());
    };
    Err(disagreement(new, &difference))
}

/// Whether the new answer has all of the old one's facts and evidence too.
pub(crate) fn is_confirmed(of: &Description, old: &Answer<Json>, new: &Answer<Json>) -> bool {
    unconfirmed(of, old, new).is_none()
}

/// Two answers by one strategy must have the same facts and evidence.
pub(crate) fn agree_in_full(
    of: &Description,
    old: &Answer<Json>,
    new: &Answer<Json>,
) -> Result<()> {
    unconfirmed(of, old, new).map_or(Ok(()), |difference| Err(disagreement(new, &difference)))
}

fn unconfirmed(of: &Description, old: &Answer<Json>, new: &Answer<Json>) -> Option<String> {
    // Verifying has held these against the record's own first solution, and has checked any proof.
    let is_verified = |name: &str| {
        !old.solutions.is_empty() && of.views.facts.iter().any(|(declared, _)| *declared == name)
    };
    let is_upheld = |claim, evidence| {
        evidence == Evidence::Proof
            || new.evidence(claim) == Some(evidence)
            // Only a witness is stronger than what the new answer has.
            || (claim, evidence) == (Claim::Exists, Evidence::Witness)
                && new.solutions.is_empty()
    };
    if let Some((claim, _)) = old.claims().find(|&(claim, evidence)| !is_upheld(claim, evidence)) {
        return Some(format!("other evidence for the claim {claim}"));
    }
    let mut facts = old.facts().filter(|(name, _)| !is_verified(name));
    let (name, _) = facts.find(|(name, fact)| new.fact(name) != Some(fact))?;
    let what = if new.fact(name).is_some() { "another value of" } else { "no" };
    Some(format!("{what} facts.{name}"))
}

fn disagreement(new: &Answer<Json>, difference: &str) -> Error {
    let message = format!("a new search by the strategy {} gives {difference}", new.strategy);
    Error::new(message).of_kind(ErrorKind::Broken)
}

fn solutions(answer: &Answer<Json>) -> impl Iterator<Item = Option<Value>> {
    answer.solutions.iter().map(|solution| solution.parse().ok())
}

/// A record of `check` holds its file, so it is simply checked again.
pub(crate) fn recheck(old: &Answer<Json>, new: &Answer<Json>) -> Result<()> {
    if let Some(reason) = new.reason {
        return Err(Error::stopped(reason));
    }
    let differs = |what: &str| format!("checking its file again gives {what}");
    if old.reason.is_some() {
        ensure!(old.count <= new.count, "it counts more than the file holds");
        for name in [PASSED, BROKEN] {
            let [old, new] = [old, new].map(|answer| answer.fact(name).and_then(|all| all.items()));
            let is_begun = new.unwrap_or_default().starts_with(old.unwrap_or_default());
            ensure!(is_begun, "{}", differs(&format!("another value of facts.{name}")));
        }
        return Ok(());
    }
    let gist = |one: &Answer<Json>| (one.status, one.count.clone(), one.value.clone());
    ensure!(gist(old) == gist(new) && old.bounds.is_empty(), "{}", differs("another answer"));
    ensure!(old.evidence == new.evidence, "{}", differs("other evidence"));
    ensure!(solutions(old).eq(solutions(new)), "{}", differs("other solutions"));
    for name in old.facts().map(|(name, _)| name).chain([PASSED, BROKEN, CLASSES, LABELLED]) {
        let what = format!("another value of facts.{name}");
        ensure!(old.fact(name) == new.fact(name), "{}", differs(&what));
    }
    Ok(())
}
