use std::fmt::Debug;
use std::hash::Hash;

use alcuin_core::BigUint;

/// States, and the moves between them. A solution is a cheapest route from the start that ends at
/// the first goal that it meets.
///
/// States are kept whole, so pack them small. Limits are checked between calls of
/// [`moves`](Self::moves), so one state should have no more than a few million.
///
/// **Classes.** A space may have one state for each class of a puzzle's states, under a symmetry
/// that keeps the start. It then says how many each state and each move stand for. Plain counts are
/// weighted by those numbers, and counts up to an equivalence are not.
///
/// **Ranks.** [`Method::Compact`](crate::Method::Compact) serves a space that numbers its states, if
/// every move costs 1 and has a move that undoes it.
///
/// **A heuristic** guides [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar). Their answers rest
/// on it. They hold it against each route that they find, and in the
/// [conformance test](alcuin_core::conformance()) against all the routes near the start.
pub trait StateSpace: Sync {
    /// A position of the puzzle.
    type State: Clone + Eq + Hash + Debug + Send + Sync;
    /// What a solution needs to know of one move.
    type Move: Clone + Send + Sync;

    /// Where routes start.
    fn start(&self) -> Self::State;

    /// Whether a route may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Gives `each` every move from a state, with the state that it leads to, always in one order.
    fn moves(&self, state: &Self::State, each: impl FnMut(Self::Move, Self::State));

    /// What a move costs. It may be 0.
    fn cost(&self, _step: &Self::Move) -> u32 {
        1
    }

    /// A cost that no route from this state to a goal is below. It need not be consistent.
    fn heuristic(&self, _state: &Self::State) -> u64 {
        0
    }

    /// Gives `each` the moves whose cost, plus the heuristic of the state that they lead to, is within
    /// an allowance. Returns the least such sum of the others.
    ///
    /// A space implements this to spare [`IdaStar`](crate::IdaStar) the making of states that would be cut off.
    /// It may return too little, if that is above the allowance. It may also leave out a move that the
    /// route to `state` shows to be on no cheapest route that is wanted.
    fn moves_within(
        &self,
        state: &Self::State,
        allowance: u64,
        mut each: impl FnMut(Self::Move, Self::State),
    ) -> Option<u64> {
        let mut least = None;
        self.moves(state, |step, next| {
            match self.heuristic(&next).saturating_add(self.cost(&step).into()) {
                sum if sum <= allowance => each(step, next),
                sum => least = Some(sum.min(least.unwrap_or(sum))),
            }
        });
        least
    }

    /// The goal, if there is just one. [`bidirectional`](crate::bidirectional()) needs it.
    fn only_goal(&self) -> Option<Self::State> {
        None
    }

    /// Gives `each` every state from which a move leads to this one. The default is right if every move
    /// can be undone.
    fn predecessors(&self, state: &Self::State, mut each: impl FnMut(Self::State)) {
        self.moves(state, |_, next| each(next));
    }

    /// A state's name in an exported graph.
    fn label(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// In a space of classes, the size of this one.
    fn members(&self, _state: &Self::State) -> Option<BigUint> {
        None
    }

    /// In a space of classes, how many moves this one stands for, from any one member of `state`.
    fn ways(&self, _state: &Self::State, _step: &Self::Move) -> BigUint {
        1_u8.into()
    }

    /// How many ranks there are, if the states have ranks.
    fn ranks(&self) -> Option<u64> {
        None
    }

    /// A number below [`ranks`](Self::ranks) that no other state has.
    fn rank(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The state that has this rank.
    fn unrank(&self, _rank: u64) -> Option<Self::State> {
        None
    }
}
