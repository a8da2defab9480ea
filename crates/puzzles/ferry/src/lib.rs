//! River crossings.
//!
//! - [`ferry`]: any party with its rules, from a file or built in, as the wolf, goat and cabbages are;
//! - [`jealous_couples`]: no wife is with another man without her husband;
//! - [`missionaries`]: cannibals never outnumber them.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_ferry::{JealousCouples, jealous_couples};
//!
//! let answer = jealous_couples().count(&JealousCouples::new(3, 2), &Run::new())?;
//! assert_eq!((answer.value(), answer.count()), (Some(11), Some(&486_u32.into())));
//! assert_eq!(answer.solutions()[0].crossings[0].aboard.len(), 2);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod headcount;
mod individuals;
mod landings;
mod party;
mod picture;
mod read;
mod rules;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Job, Problem, Question, Result, Work};
use alcuin_graph::{AStar, Method, dot};

use crate::headcount::Headcounts;
use crate::individuals::Individuals;
pub use crate::party::{Ferry, Island, JealousCouples, Missionaries, Place, Puzzle};
use crate::party::{HasParty, Party};
pub use crate::rules::{Crossing, Passage};

/// The problem `ferry`.
pub fn ferry() -> Describe<Ferry> {
    let describe = Describe::new("ferry", Ferry { party: Default::default() })
        .about("A party crosses a river in a small boat, under rules of your own")
        .rules(
            "A crossing takes at least one traveller and at most as many as there are seats, one of \
             them a rower. The rules hold in the boat, and on both banks after each landing. The \
             value is the number of crossings, or with cost = \"slowest\" their time.\n\
             A file is TOML, with [boat], [[traveller]] and [[rule]]; docs/puzzles/ferry.md has the keys.",
        )
        .param("puzzle", "A built-in puzzle", |ferry| ferry.party.name_mut())
        .file("file", "A puzzle of your own", |ferry, source| ferry.party.read(source));
    crossing(describe)
        .known("count puzzle=wolf-goat-cabbage", "value=7 count=2")
        .known("count puzzle=bridge-and-torch", "value=17 count=2")
        .known("count puzzle=japanese-family --up-to headcount", "count=2 facts.labelled=8")
        .known("explore puzzle=men-and-boys", "count=126")
}

/// The problem `jealous-couples`.
pub fn jealous_couples() -> Describe<JealousCouples> {
    let describe = Describe::new("jealous-couples", JealousCouples::new(1, 1))
        .about("Couples cross a river, and no wife is with another man without her husband")
        .rules("All can row. The rule holds in the boat, and at every place after each landing.")
        .param("couples", "How many couples", |party| &mut party.couples)
        .within(1..=10_000)
        .required()
        .param(
            "seats",
            "The boat's seats, up to 20000, or least for the fewest that will do",
            |party| &mut party.seats,
        )
        .required()
        .param("island", "optional allows any trip, always none from bank to bank", |party| {
            &mut party.island
        });
    crossing(describe)
        .known("count couples=3 seats=2", "value=11 count=486")
        .known("count couples=4 seats=2", "status=impossible")
        .known("solve couples=4 seats=least", "value=9 facts.seats=3")
        .known(
            "count couples=4 seats=2 island=optional --strategy headcount",
            "value=16 count=677376",
        )
        .known("explore couples=3 seats=2 island=always --up-to headcount", "status=solved")
}

/// The problem `missionaries`.
pub fn missionaries() -> Describe<Missionaries> {
    let describe = Describe::new("missionaries", Missionaries::new(1, 1))
        .about(
            "Missionaries and cannibals cross a river, and the missionaries are never outnumbered",
        )
        .rules(
            "All can row. In the boat, and on both banks after each landing, the cannibals are no \
             more than the missionaries, unless there are none of those.",
        )
        .param("pairs", "How many there are of each", |party| &mut party.pairs)
        .within(1..=10_000)
        .required()
        .param("seats", "The boat's seats", |party| &mut party.seats)
        .within(1..=20_000)
        .required();
    crossing(describe)
        .known("count pairs=3 seats=2 --up-to headcount", "count=4 facts.labelled=8100")
}

/// What the three problems share.
fn crossing<P: Problem<Solution = Passage> + HasParty>(describe: Describe<P>) -> Describe<P> {
    const FEW: &str = "up to 32 travellers, who can fill the boat in up to a million ways";
    let is_few = |problem: &P, _| Individuals::can_hold(&problem.party());
    describe
        .nouns("passage", "passages")
        .value_unit(
            |problem| if problem.party().is_timed() { "units of time" } else { "crossings" },
        )
        .question(Question::Explore)
        .strategy("headcount", "Searches how many of each kind are where", |problem, job| {
            Headcounts::new(&party(problem, job)?).answer_by_default(job)
        })
        .work(|_, _| Work::Indivisible)
        .strategy(
            "petgraph",
            "Builds the graph of individuals: the reference",
            by(Method::Petgraph),
        )
        .work(|_, _| Work::Indivisible)
        .serves(FEW, is_few)
        .strategy("bfs", "Searches the individuals, on all threads", by(Method::Bfs))
        .work(|_, _| Work::Indivisible)
        .serves(FEW, is_few)
        .strategy("compact", "Likewise, with two bits a state", by(Method::Compact))
        .work(|_, _| Work::Table)
        .serves("the same, with no island and no times", |problem, _| {
            Individuals::can_hold(&problem.party()) && Individuals::has_ranks(&problem.party())
        })
        .up_to(&[("headcount", "Each crossing carries as many of each kind")], |problem, _| {
            let party = problem.party().into_owned();
            Ok(move |passage: &Passage| Headcounts::new(&party).class_size(passage))
        })
        .export("dot", |problem, _| dot(&Individuals::for_export(&problem.party())?))
        .text(|problem, passage| picture::text(&problem.party(), passage))
        .picture(|problem, passage| picture::draw(&problem.party(), passage))
}

fn by<P: Problem<Solution = Passage> + HasParty>(
    method: Method,
) -> impl Fn(&P, &mut Job<P>) -> Result<()> {
    move |problem, job| {
        let party = party(problem, job)?;
        match (job.up_to(), method) {
            ([], _) => Individuals::new(&party).answer(method, job),
            (_, Method::Petgraph) => Headcounts::new(&party).answer(method, job),
            _ => Headcounts::new(&party).answer(Method::Bfs, job),
        }
    }
}

/// The party, in the least boat that will do if that is asked for. A boat for all will.
fn party<P: Problem + HasParty>(problem: &P, job: &mut Job<P>) -> Result<Party> {
    let mut party = problem.party().into_owned();
    if party.wants_least_boat {
        party.seats = 1;
        while !AStar::new(&Headcounts::new(&party)).reaches(job)? {
            party.seats += 1;
        }
        job.fact("seats", party.seats);
    }
    Ok(party)
}
