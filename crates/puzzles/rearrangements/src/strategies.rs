//! The strategies that both problems have.

use alcuin_core::{Describe, Job, Problem, Question, Result, Work};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    AStar,
    IdaStar,
    Bidirectional,
    Compact,
    Bfs,
    Petgraph,
}

pub(crate) trait Rearranging: Problem {
    /// What `bidirectional` and `compact` serve, in words.
    const SCOPES: [&str; 2];

    /// Whether so many routes lead to each state that A* suits it better than IDA*.
    fn has_many_routes(&self) -> bool;
    fn has_one_goal(&self) -> bool;
    fn is_compact(&self, question: Question) -> bool;
    fn answer(&self, strategy: Strategy, job: &mut Job<Self>) -> Result<()>;
}

const MEGABYTES: &str = "megabytes";
const ABOUT_MEGABYTES: &str = "The most that its pattern databases may take";

/// The most entries that all the pattern databases of a search may have.
pub(crate) fn most_entries<P: Problem>(job: &Job<P>) -> Result<u64> {
    Ok(job.options().get::<u64>(MEGABYTES)? << 20)
}

/// A deep check takes the first other strategy, so the one that suits most instances comes first. What
/// suits an instance matters where its chooser is not asked, as when an option is given.
pub(crate) fn strategies<P: Rearranging>(describe: Describe<P>) -> Describe<P> {
    let by = |strategy| move |problem: &P, job: &mut Job<P>| problem.answer(strategy, job);
    let seeks = |_: &P, question| question != Question::Explore;
    let explores = |_: &P, question| question == Question::Explore;
    let sized = |describe: Describe<P>| {
        describe.option(MEGABYTES, ABOUT_MEGABYTES, 1024_u64).within(0..=1 << 20)
    };
    let describe = describe
        .question(Question::Explore)
        .strategy("a-star", "Expands the most promising state first", by(Strategy::AStar))
        .serves("all but explore", seeks)
        .suits(|one, _| one.has_many_routes())
        .work(|_, _| Work::Indivisible);
    let describe = sized(describe)
        .strategy("compact", "Goes outwards with two bits a state", by(Strategy::Compact))
        .serves(P::SCOPES[1], P::is_compact)
        .suits(explores)
        .work(|_, _| Work::Table)
        .strategy("bidirectional", "Goes outwards from both ends", by(Strategy::Bidirectional))
        .serves(P::SCOPES[0], |one, question| question != Question::Explore && one.has_one_goal())
        .suits(|_, _| false)
        .work(|_, _| Work::Indivisible)
        .strategy("bfs", "Goes outwards with the states in hash tables", by(Strategy::Bfs))
        .suits(explores)
        .work(|_, _| Work::Indivisible)
        .strategy("ida-star", "Goes depth first, under a rising bound", by(Strategy::IdaStar))
        .serves("all but explore", seeks);
    sized(describe)
        .strategy("petgraph", "Builds the whole graph: the reference", by(Strategy::Petgraph))
        .suits(|_, _| false)
        .work(|_, _| Work::Indivisible)
}
