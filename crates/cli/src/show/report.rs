//! A record for people: the answer first, then a figure, then what the answer rests on.

use std::path::Path;
use std::time::Duration;

use alcuin_core::{
    Answer, Claim, Estimates, Evidence, Fact, Instance, Json, Question, Reason, Record, Result,
    Status,
};
use itertools::Itertools;

use super::progress;
use super::rounding::with_error;
use super::table::aligned;

const WIDTH: usize = 88;
/// The solution that comes with a count is only an example, so a longer one is left out.
const MOST_EXAMPLE_LINES: usize = 50;
const MOST_FACT_ITEMS: usize = 200;

pub(crate) fn answered(instance: &Instance, record: &Record) -> Result<String> {
    let answer = record.answer();
    if let Some(estimates) = answer.estimates() {
        return Ok(estimated(&estimates, answer.strategy()));
    }
    let mut parts = vec![headline(instance, answer)];
    if let Some(solution) = answer.solutions().first() {
        let figure = instance.text(solution)?;
        match answer.question() {
            Question::Solve => parts.push(figure),
            Question::Count if instance.entry().counted(true) != instance.entry().noun(true) => {
                parts.push(figure)
            }
            Question::Count if figure.lines().count() <= MOST_EXAMPLE_LINES => {
                parts.push(format!("For example:\n{figure}"));
            }
            _ => {}
        }
    }
    parts.push(answer.further_facts().map(|(name, value)| fact(name, value)).join("\n"));
    parts.push(labelled(
        grounds(instance, answer, answer.usage().proof())
            .chain([("run".to_owned(), usage(answer))]),
    ));
    Ok(parts.into_iter().filter(|part| !part.is_empty()).join("\n\n") + "\n")
}

fn estimated(estimates: &Estimates, strategy: &str) -> String {
    let Estimates { steps, solutions, seconds, probes, .. } = estimates;
    let number = |[size, _]: &[Fact; 2]| size.parse::<f64>().unwrap_or(0.0);
    let range = |[size, error]: &[Fact; 2]| match (size.parse::<f64>(), error.parse::<f64>()) {
        _ if *probes == 0 => size.to_string(),
        (Some(size), Some(error)) if error > 0.0 && (size + error).is_finite() => {
            with_error(size, error)
        }
        _ => format!("{size} ± {error}"),
    };
    let solutions = solutions.as_ref().map(|solutions| match number(solutions) {
        0.0 if *probes > 0 => "none met; they may be too rare for probes".to_owned(),
        _ => range(solutions),
    });
    let aside = match Duration::try_from_secs_f64(number(seconds)) {
        Ok(time) if time.as_secs() > 120 => format!(", or about {}", progress::time(time)),
        _ => String::new(),
    };
    let seconds = format!("{} on one thread{aside}", range(seconds));
    let rows =
        [("steps", Some(range(steps))), ("solutions", solutions), ("seconds", Some(seconds))];
    let rows = rows.into_iter().filter_map(|(name, text)| Some(format!("{name:10} {}", text?)));
    let grounds = match *probes > 0 {
        true => format!(
            "From {probes} random probes; each ± is twice the standard error. Probes can miss a rare, \
             large subtree, so the truth lies above the range more often than below it."
        ),
        false => "The search is so small that it was run to its end.".to_owned(),
    };
    let rows = rows.format("\n");
    format!("An estimate of the count by {strategy}.\n\n{rows}\n\n{}\n", hanging("", &grounds))
}

/// `redone` says what came of a new search.
pub(crate) fn verified(
    instance: &Instance,
    record: &Record,
    proof: Option<&Path>,
    redone: Option<Redone>,
) -> String {
    let (entry, answer) = (instance.entry(), record.answer());
    let shown = answer.solutions().len();
    let is_proven = answer.claims().any(|(_, evidence)| evidence == Evidence::Proof);
    let checked = match shown {
        0 if is_proven => "the proof, step by step, against the instance".to_owned(),
        0 => format!("the record agrees with itself; it holds no {}", entry.noun(false)),
        _ if is_proven => format!(
            "{shown} {}, and the proof, step by step, against the instance",
            entry.noun(shown > 1)
        ),
        _ => format!("{shown} {}, and the record's claims against them", entry.noun(shown > 1)),
    };
    let searched = answer.claims().any(|(_, evidence)| evidence == Evidence::Search);
    let is_undone = searched && answer.reason().is_none();
    let unchecked = redone.as_ref().and_then(|redone| redone.unchecked.map(str::to_owned));
    let redone = redone.map(|redone| redone.words);
    let redone = redone.or(is_undone.then(|| "no; --deep searches again".to_owned()));
    let checks = [("checked", Some(checked)), ("redone", redone), ("unchecked", unchecked)];
    let checks = checks.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?)));
    let rows = labelled(grounds(instance, answer, proof).chain(checks));
    let (question, headline) = (answer.question(), headline(instance, answer));
    format!("a valid record of {question} {}\n{headline}\n\n{rows}\n", entry.name())
}

/// What a deep check did, and what it cannot vouch for.
pub(crate) struct Redone {
    pub(crate) words: String,
    pub(crate) unchecked: Option<&'static str>,
}

fn headline(instance: &Instance, answer: &Answer<Json>) -> String {
    let entry = instance.entry();
    let valued = |value: i64| format!("{value} {}", instance.value_unit()).trim_end().to_owned();
    let explores = answer.question() == Question::Explore;
    let best =
        if instance.has_objective() && !explores { answer.value().map(valued) } else { None };
    let optimal = answer.evidence(Claim::Optimal).and(best.clone());
    let counted = answer.count().map(|count| {
        let optimal = optimal.as_ref().map(|value| format!(", each optimal with {value}"));
        let up_to = answer.up_to().map(|name| format!(" up to {name}")).unwrap_or_default();
        let is_plural = *count != 1_u8.into();
        let noun = if explores {
            ["state", "states"][usize::from(is_plural)]
        } else {
            entry.counted(is_plural)
        };
        let farthest = if explores { answer.value().map(valued) } else { None };
        let farthest = farthest.map(|distance| format!(", the farthest at {distance}"));
        format!("{count} {noun}{up_to}{}", optimal.or(farthest).unwrap_or_default())
    });
    let Some(reason) = answer.reason() else {
        return match (answer.status(), counted, optimal) {
            (Status::Impossible, ..) => format!("Impossible: 0 {}.", entry.noun(true)),
            (_, Some(counted), _) if answer.question() == Question::Check => {
                format!("Right: {counted}. Wrong: {}.", answer.broken_rules().len())
            }
            (_, Some(counted), _) if answer.question() == Question::Sample => {
                format!("Drawn: {counted}.")
            }
            (_, Some(counted), _) => format!("{counted}."),
            (_, _, Some(optimal)) => format!("Optimal: {optimal}."),
            _ => match answer.outcome() {
                Some(outcome) => format!("With best play, a {outcome} for the player to move."),
                None if answer.evidence(Claim::Exists) == Some(Evidence::Conjecture) => {
                    format!("A conjecture: the {} fits.", entry.noun(false))
                }
                None => format!("Solved: the {} passes the checker.", entry.noun(false)),
            },
        };
    };
    let bounds = match (answer.lower_bound(), answer.upper_bound()) {
        (Some(lower), Some(upper)) => Some(format!("from {lower} to {}", valued(upper))),
        (Some(lower), None) => Some(format!("at least {}", valued(lower))),
        (None, upper) => upper.map(|upper| format!("at most {}", valued(upper))),
    };
    let known = [
        Some(match answer.shards() {
            Some(([shard], of)) if reason == Reason::Shard => {
                format!("Shard {shard} of {of} is done.")
            }
            Some((held, of)) if reason == Reason::Shard => {
                format!("Incomplete: {} of {of} shards are done.", held.len())
            }
            _ => format!("Incomplete: {}.", explained(reason)),
        }),
        best.xor(optimal).map(|best| format!("The best found has {best}.")),
        match (bounds, counted) {
            (Some(bounds), _) => Some(format!("The optimum is {bounds}.")),
            (None, counted) => counted.map(|counted| format!("At least {counted}.")),
        },
    ];
    known.into_iter().flatten().join("\n")
}

pub(crate) fn explained(reason: Reason) -> String {
    match reason {
        Reason::TimeLimit => "the time limit passed".to_owned(),
        Reason::MemoryLimit => "the memory limit was reached".to_owned(),
        Reason::Signal => "the run was interrupted".to_owned(),
        Reason::Limit => "as many were listed as --limit allows".to_owned(),
        Reason::Method => "the strategy can settle no more".to_owned(),
        Reason::Running => "it is a checkpoint".to_owned(),
        Reason::Round => "it waits for a round of shards".to_owned(),
        other => other.to_string(),
    }
}

fn grounds(
    instance: &Instance,
    answer: &Answer<Json>,
    proof: Option<&Path>,
) -> impl Iterator<Item = (String, String)> {
    let claims = answer.claims().map(move |(claim, evidence)| {
        let ground = match evidence {
            Evidence::Witness => {
                format!("by a witness: the {} passed the checker", instance.entry().noun(false))
            }
            Evidence::Proof => {
                let path = proof.map(|path| format!(": {}", path.display()));
                format!("by a checked proof{}", path.unwrap_or_default())
            }
            Evidence::Theorem => "by the theorem below".to_owned(),
            Evidence::Search => "by a search that ran to its end".to_owned(),
            Evidence::Conjecture => {
                "by conjecture: it fits what is given, and is not proven".to_owned()
            }
            other => format!("by a {other}"),
        };
        (claim.to_string(), ground)
    });
    claims.chain(answer.theorem().map(|theorem| ("theorem".to_owned(), theorem.to_string())))
}

fn usage(answer: &Answer<Json>) -> String {
    let usage = answer.usage();
    let plural = |number: u64| if number == 1 { "" } else { "s" };
    let (steps, threads) = (usage.steps(), usage.threads() as u64);
    let work = format!("{} step{}", indicatif::HumanCount(steps), plural(steps));
    let time = format!("{:.2} s on {threads} thread{}", usage.seconds(), plural(threads));
    format!("strategy {}, {work}, {time}", answer.strategy())
}

fn fact(name: &str, fact: &Fact) -> String {
    let more = |all: usize| {
        (all > MOST_FACT_ITEMS).then(|| format!("and {} more in the record", all - MOST_FACT_ITEMS))
    };
    if let Some(rows) = table(fact) {
        let table = aligned(&rows[..rows.len().min(MOST_FACT_ITEMS)])
            + &more(rows.len()).unwrap_or_default();
        return format!("{name}:\n{}", textwrap::indent(&table, "  ")).trim_end().to_owned();
    }
    let items = fact.items().unwrap_or(std::slice::from_ref(fact));
    let shown = items.iter().take(MOST_FACT_ITEMS).map(Fact::to_string).chain(more(items.len()));
    hanging(&format!("{name}: "), &shown.format(", ").to_string())
}

/// The rows of a map, of a list of lists, or of a list of maps under their keys.
fn table(fact: &Fact) -> Option<Vec<Vec<String>>> {
    if let Some(entries) = fact.entries() {
        return Some(entries.map(|(key, value)| vec![key.to_owned(), value.to_string()]).collect());
    }
    if fact.items()?.first()?.items().is_some() {
        let row = |item: &Fact| Some(item.items()?.iter().map(Fact::to_string).collect());
        return fact.items()?.iter().map(row).collect();
    }
    let heading = fact.items()?.first()?.entries()?.map(|(key, _)| key.to_owned()).collect();
    let row = |item: &Fact| Some(item.entries()?.map(|(_, value)| value.to_string()).collect());
    [Some(heading)].into_iter().chain(fact.items()?.iter().map(row)).collect()
}

fn labelled(rows: impl Iterator<Item = (String, String)>) -> String {
    rows.map(|(label, text)| hanging(&format!("{label:8} "), &text)).join("\n")
}

fn hanging(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.len());
    let layout = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    textwrap::fill(
        text,
        layout.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
