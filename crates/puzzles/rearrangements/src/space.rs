//! One type for this crate's spaces of packed states, so that each search is compiled once for them all.

use alcuin_graph::StateSpace;

use crate::packed::Packed;

/// Each method is that of [`StateSpace`].
trait AnySpace: Send + Sync {
    fn start(&self) -> Packed;
    fn is_goal(&self, state: &Packed) -> bool;
    fn only_goal(&self) -> Option<Packed>;
    fn moves(&self, state: &Packed, each: &mut dyn FnMut(u32, Packed));
    fn predecessors(&self, state: &Packed, each: &mut dyn FnMut(Packed));
    fn label(&self, state: &Packed) -> String;
}

impl<S: StateSpace<State = Packed, Move = u32> + Send> AnySpace for S {
    fn start(&self) -> Packed {
        StateSpace::start(self)
    }

    fn is_goal(&self, state: &Packed) -> bool {
        StateSpace::is_goal(self, state)
    }

    fn only_goal(&self) -> Option<Packed> {
        StateSpace::only_goal(self)
    }

    fn moves(&self, state: &Packed, each: &mut dyn FnMut(u32, Packed)) {
        StateSpace::moves(self, state, each);
    }

    fn predecessors(&self, state: &Packed, each: &mut dyn FnMut(Packed)) {
        StateSpace::predecessors(self, state, each);
    }

    fn label(&self, state: &Packed) -> String {
        StateSpace::label(self, state)
    }
}

/// Numbers the states of a [`Space`].
pub(crate) trait Ranking: Send + Sync {
    fn ranks(&self) -> u64;
    fn rank(&self, state: &Packed) -> u64;
    fn unrank(&self, rank: u64) -> Packed;
}

pub(crate) struct Space {
    inner: Box<dyn AnySpace>,
    ranking: Option<Box<dyn Ranking>>,
}

impl Space {
    pub(crate) fn new(space: impl StateSpace<State = Packed, Move = u32> + Send + 'static) -> Self {
        Self { inner: Box::new(space), ranking: None }
    }

    pub(crate) fn ranked(self, ranking: impl Ranking + 'static) -> Self {
        Self { ranking: Some(Box::new(ranking)), ..self }
    }
}

impl StateSpace for Space {
    type State = Packed;
    type Move = u32;

    fn start(&self) -> Packed {
        (*self.inner).start()
    }

    fn is_goal(&self, state: &Packed) -> bool {
        (*self.inner).is_goal(state)
    }

    fn only_goal(&self) -> Option<Packed> {
        (*self.inner).only_goal()
    }

    fn moves(&self, state: &Packed, mut each: impl FnMut(u32, Packed)) {
        (*self.inner).moves(state, &mut each);
    }

    fn predecessors(&self, state: &Packed, mut each: impl FnMut(Packed)) {
        (*self.inner).predecessors(state, &mut each);
    }

    fn label(&self, state: &Packed) -> String {
        (*self.inner).label(state)
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.ranking.as_ref()?.ranks())
    }

    fn rank(&self, state: &Packed) -> Option<u64> {
        Some(self.ranking.as_ref()?.rank(state))
    }

    fn unrank(&self, rank: u64) -> Option<Packed> {
        Some(self.ranking.as_ref()?.unrank(rank))
    }
}
