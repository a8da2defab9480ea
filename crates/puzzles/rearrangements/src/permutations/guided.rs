//! The space for A* and IDA*. Its heuristic is the greatest of the gaps' and of some pattern databases, each
//! for the places of a few pieces.

use std::hash::{Hash, Hasher};

use alcuin_core::{Job, Problem, Question, Result};
use alcuin_graph::{PatternDatabase, StateSpace};

use super::gaps::Gaps;
use super::group::{Group, inverse};
use super::pruning::Automaton;
use super::ranks::Ranks;
use crate::strategies::most_entries;

const MOST_PATTERNS: usize = 4;
/// New databases have at least so many times the entries of the last, until they reach their limit.
const GROWTH: u64 = 16;
const FEWEST_ENTRIES: u64 = 1 << 8;

pub(super) struct Guided<'a> {
    group: &'a Group,
    automaton: &'a Automaton,
    gaps: Option<&'a Gaps>,
    patterns: Vec<Pattern>,
    /// The limit under which each was built.
    entries: u64,
}

/// What every [`Guided`] space of a search shares.
pub(super) struct Guides {
    automaton: Automaton,
    gaps: Option<Gaps>,
}

impl Guides {
    pub(super) fn new(group: &Group, question: Question) -> Self {
        let automaton = Automaton::new(&group.images, group.places, question != Question::Solve);
        Self { automaton, gaps: Gaps::new(group) }
    }

    pub(super) fn space<'a>(&'a self, group: &'a Group) -> Guided<'a> {
        let (automaton, gaps) = (&self.automaton, self.gaps.as_ref());
        Guided { group, automaton, gaps, patterns: Vec::new(), entries: FEWEST_ENTRIES / GROWTH }
    }
}

struct Pattern {
    /// Where its pieces start.
    pieces: Vec<u16>,
    ranks: Ranks,
    distances: PatternDatabase,
}

impl Pattern {
    /// Pieces that have one label are told apart, and each may end on any place of that label.
    fn new<P: Problem>(group: &Group, ranks: Ranks, job: &Job<P>) -> Result<Self> {
        let (pieces, entries) = (Vec::from_iter(ranks.base()), ranks.count());
        let label = |labels: &[u16], place: u16| labels[usize::from(place)];
        let is_goal = |&entry: &u64| {
            let mut placed = pieces.iter().zip(ranks.unrank(entry));
            placed.all(|(&from, to)| label(&group.start, from) == label(&group.goal, to))
        };
        let mut goals = Vec::new();
        if group.is_free {
            let places = inverse(&group.goal);
            goals.push(ranks.rank(|at| label(&places, pieces[at])));
        } else {
            let part =
                |first: u64| Vec::from_iter((first..entries.min(first + 4096)).filter(is_goal));
            goals = job.map((0..entries).step_by(4096), part)?.concat();
        }
        let goals = Vec::from_iter(goals.into_iter().map(|goal| goal as u32));
        let distances = PatternDatabase::new(job, entries, &goals, &|entry, reached| {
            let places = ranks.unrank(entry.into());
            let before = |sources: &Vec<u16>| ranks.rank(|at| label(sources, places[at])) as u32;
            reached.extend(group.sources.iter().map(before));
        })?;
        Ok(Self { pieces, ranks, distances })
    }

    /// `place` gives the place of a piece.
    #[inline]
    fn distance(&self, place: impl Fn(usize) -> u16) -> u64 {
        self.distances.get(self.ranks.rank(|at| place(self.pieces[at].into())) as usize).into()
    }
}

impl Guided<'_> {
    /// An entry takes about as long to make as a step of the search.
    pub(super) fn refined<P: Problem>(&self, steps: u64, job: &mut Job<P>) -> Result<Option<Self>> {
        let group = self.group;
        let limit =
            (most_entries(job)? / MOST_PATTERNS as u64).min(group.ranks.count()).min(1 << 32);
        let entries = steps.min(limit);
        let has_no_rival = group.is_free && self.gaps.is_some_and(Gaps::is_sharp);
        let is_growth =
            entries >= GROWTH * self.entries || entries == limit && limit > self.entries;
        if has_no_rival || !is_growth {
            return Ok(None);
        }
        let (mut patterns, mut is_known) = (Vec::new(), vec![false; group.places]);
        let mut order =
            Vec::from_iter(group.orbits.iter().flatten().map(|&place| u32::from(place)));
        while patterns.len() < MOST_PATTERNS && order.iter().any(|&place| !is_known[place as usize])
        {
            order.sort_by_key(|&place| is_known[place as usize]);
            let mut ranks = group.ranks_from(&order, &|| job.go_on())?;
            is_known.iter_mut().zip(ranks.truncate(entries)).for_each(|(known, now)| *known |= now);
            patterns.push(Pattern::new(group, ranks, job)?);
        }
        Ok(Some(Self { patterns, entries, ..*self }))
    }

    fn by_gaps(&self, count: u32) -> u64 {
        match self.gaps.map_or(1, |gaps| gaps.most_closed) {
            1 => count.into(),
            most => count.div_ceil(most).into(),
        }
    }

    fn gaps_after(&self, state: &Position, step: usize) -> u32 {
        self.gaps.map_or(0, |gaps| gaps.after(step, state.labels(), state.gaps))
    }

    fn moved(&self, state: &Position, step: usize, gaps: u32, ending: u32) -> Position {
        let (labels, places) = state.both.split_at(self.group.places);
        let labels = self.group.sources[step].iter().map(|&from| labels[usize::from(from)]);
        let images = &self.group.images[step];
        let places = places.iter().map(|&place| images[usize::from(place)]);
        Position { both: labels.chain(places).collect(), gaps, ending }
    }
}

/// Two are equal if their labels are.
#[derive(Clone, Debug)]
pub(super) struct Position {
    /// The label in each place, and then the place of each piece.
    both: Box<[u16]>,
    gaps: u32,
    /// The automaton's state.
    ending: u32,
}

impl Position {
    fn labels(&self) -> &[u16] {
        &self.both[..self.both.len() / 2]
    }

    fn places(&self) -> &[u16] {
        &self.both[self.both.len() / 2..]
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.gaps == other.gaps && self.labels() == other.labels()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.labels().hash(state);
    }
}

impl StateSpace for Guided<'_> {
    type State = Position;
    type Move = u32;

    fn start(&self) -> Position {
        let labels = &self.group.start;
        let both = labels.iter().copied().chain(0..labels.len() as u16).collect();
        Position { both, gaps: self.gaps.map_or(0, |gaps| gaps.count(labels)), ending: 0 }
    }

    fn is_goal(&self, state: &Position) -> bool {
        state.gaps == 0 && state.labels() == self.group.goal
    }

    fn moves(&self, state: &Position, mut each: impl FnMut(u32, Position)) {
        for step in 0..self.group.images.len() {
            each(step as u32, self.moved(state, step, self.gaps_after(state, step), 0));
        }
    }

    fn heuristic(&self, state: &Position) -> u64 {
        let distances = self.patterns.iter().map(|one| one.distance(|piece| state.places()[piece]));
        distances.fold(self.by_gaps(state.gaps), u64::max)
    }

    fn moves_within(
        &self,
        state: &Position,
        allowance: u64,
        mut each: impl FnMut(u32, Position),
    ) -> Option<u64> {
        let (mut least, places) = (u64::MAX, state.places());
        for (step, ending) in self.automaton.moves(state.ending) {
            let (gaps, images) = (self.gaps_after(state, step), &self.group.images[step]);
            let distances = self
                .patterns
                .iter()
                .map(|one| one.distance(|piece| images[usize::from(places[piece])]));
            match [self.by_gaps(gaps)].into_iter().chain(distances).find(|&left| left >= allowance)
            {
                Some(left) => least = least.min(left + 1),
                None => each(step as u32, self.moved(state, step, gaps, ending)),
            }
        }
        (least < u64::MAX).then_some(least)
    }

    fn label(&self, state: &Position) -> String {
        self.group.spelling(state.labels())
    }
}
