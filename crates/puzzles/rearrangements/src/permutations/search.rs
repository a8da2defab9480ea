//! Which space each strategy searches, and which strategy is the default.

use std::sync::Arc;

use alcuin_core::{Choice, Job, Question, Result, Trials};
use alcuin_graph::{AStar, IdaStar, Meeting, Method, Refine, bidirectional, compact_in_rows, dot};

use super::cayley::{Cayley, shuffles};
use super::cosets::{Cosets, Multisets};
use super::gaps::Gaps;
use super::group::Group;
use super::guided::{Guided, Guides};
use super::plan::Permutations;
use crate::space::Space;
use crate::strategies::{Rearranging, Strategy};

const NO_MEMBER: &str = "no element of the moves' group takes the start to the goal, by a test of \
                         membership in its chain of stabilisers (Sims, 1970)";
/// The most ranks for which `compact` is the default: to explore, 64 GB, and for a route, 2 GB.
const MOST_EXPLORED: u64 = 1 << 38;
const MOST_FOR_A_ROUTE: u64 = 1 << 33;
/// The two ends of a search hold some multiple of the square root of the order: gigabytes, at this one.
const MOST_MET: u64 = 1 << 45;
/// A state in a hash table takes about the time of so many ranks of a group,
const RANKS_PER_STATE: u64 = 256;
/// and the trial of a search from both ends holds at most so many.
const MOST_TRIED: u64 = 1 << 21;

fn space(group: &Arc<Group>) -> Space {
    if group.is_free {
        Space::new(Cayley::new(group.clone()))
    } else {
        Space::new(Cosets::new(group.clone()))
    }
}

pub(super) fn export(problem: &Permutations) -> Result<String> {
    dot(&space(&Arc::new(Group::new(problem.plan()?, Question::Solve, &|| Ok(()))?)))
}

impl Rearranging for Permutations {
    const SCOPES: [&str; 2] = ["all but explore", "explore, and moves that can be undone"];

    fn has_many_routes(&self) -> bool {
        false
    }

    fn has_one_goal(&self) -> bool {
        true
    }

    fn is_compact(&self, question: Question) -> bool {
        question == Question::Explore || self.plan().is_ok_and(|plan| plan.is_reversible())
    }

    fn answer(&self, strategy: Strategy, job: &mut Job<Self>) -> Result<()> {
        search(&Arc::new(Group::new(self.plan()?, job.question(), &|| job.go_on())?), strategy, job)
    }
}

fn search(group: &Arc<Group>, strategy: Strategy, job: &mut Job<Permutations>) -> Result<()> {
    if group.has_route == Some(false) && strategy != Strategy::Petgraph {
        let theorem = job.theorem(NO_MEMBER);
        job.impossible(theorem);
        return Ok(());
    }
    let word: &(dyn Fn(&[u32]) -> _ + Sync) = &|route| group.word(route);
    match strategy {
        Strategy::AStar | Strategy::IdaStar => {
            let guides = Guides::new(group, job.question());
            let space = guides.space(group);
            let refine: Refine<Guided, _> = &Guided::refined;
            if strategy == Strategy::AStar {
                return AStar::new(&space).refined(refine).answer(job, word);
            }
            IdaStar::new(&space)
                .has_route(group.has_route.is_some())
                .refined(refine)
                .answer(job, word)
        }
        Strategy::Compact if group.is_free => match shuffles(group) {
            Some(shuffles) => shuffles.answer(Method::Compact, job, word),
            None => compact_in_rows(&Cayley::new(group.clone()), job, word),
        },
        Strategy::Compact => {
            Method::Compact.answer(&space(group).ranked(Multisets::new(group)), job, word)
        }
        Strategy::Bidirectional => bidirectional(&space(group), job, word),
        Strategy::Bfs => Method::Bfs.answer(&space(group), job, word),
        Strategy::Petgraph => Method::Petgraph.answer(&space(group), job, word),
    }
}

pub(super) fn choose(problem: &Permutations, trials: &Trials) -> Result<Choice<Permutations>> {
    let question = trials.question();
    let group = Arc::new(Group::new(problem.plan()?, question, &|| trials.go_on())?);
    let choice = |name, strategy| {
        let group = group.clone();
        Ok(Choice::of(name).head_start(move |_, job| search(&group, strategy, job)))
    };
    let order = group.ranks.count();
    // There are no more states than elements, so ranks far beyond the order are mostly unused.
    let ranks = if group.is_free { order } else { Multisets::count(&group) };
    let is_dense = ranks / RANKS_PER_STATE <= order;
    if question == Question::Explore {
        return match is_dense && ranks <= MOST_EXPLORED || trials.needs_tree_search() {
            true => choice("compact", Strategy::Compact),
            false => choice("bfs", Strategy::Bfs),
        };
    }
    let fits = is_dense && ranks <= MOST_FOR_A_ROUTE && group.plan.is_reversible();
    let has_gaps = group.is_free && Gaps::new(&group).is_some_and(|gaps| gaps.is_sharp());
    if trials.is_shared() || group.has_route == Some(false) || has_gaps && !fits {
        return choice("ida-star", Strategy::IdaStar);
    }
    if !trials.needs_tree_search() {
        let states = if fits && group.is_free { ranks / RANKS_PER_STATE } else { MOST_TRIED };
        let space = space(&group);
        if let Some(meeting) = Meeting::within(&space, trials, states.min(MOST_TRIED))? {
            return Ok(Choice::of("bidirectional")
                .head_start(move |_, job| meeting.answer(&space, job, |route| group.word(route))));
        }
    }
    match (fits, group.is_free && order > MOST_MET || trials.needs_tree_search()) {
        (true, _) => choice("compact", Strategy::Compact),
        (false, true) => choice("ida-star", Strategy::IdaStar),
        (false, false) => choice("bidirectional", Strategy::Bidirectional),
    }
}
