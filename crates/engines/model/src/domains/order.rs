//! The order in which variables are decided.

use std::ops::Range;

use foldhash::HashSet;
use itertools::Itertools;

use super::layout::Slot;
use super::program::Program;
use crate::model::{Phase, Selection};

/// The orders that trials choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heuristic {
    /// As the model's annotation says, and then the other shown variables by their fewest values.
    Annotated,
    /// The same variables, all by their fewest values.
    Fewest,
    /// And with them all the others that they fix.
    FewestOfAll,
    /// The same variables as in the first, in the order in which they are listed.
    Listed,
}

impl Heuristic {
    pub(super) const ALL: [Self; 4] =
        [Self::Annotated, Self::Fewest, Self::Listed, Self::FewestOfAll];
}

/// Each variable of the phases is fixed by the shown ones, so no solution is met twice.
#[derive(Clone)]
pub(super) struct Order {
    slots: Vec<Slot>,
    /// Each with its end among the slots, and whether it tries the greatest value first.
    phases: Vec<(usize, Selection, bool)>,
}

/// A variable to branch on.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) slot: Slot,
    pub(super) is_descending: bool,
    /// All the variables before this place in the order are fixed.
    pub(super) from: usize,
}

impl Order {
    pub(super) fn new(program: &Program, annotation: &[Phase], heuristic: Heuristic) -> Self {
        let network = &program.network;
        let named = annotation.iter().map(|phase| {
            let bases = phase.vars.iter().filter_map(|var| network.views[var.0].base());
            let bases =
                bases.filter(|&base| network.is_determined[base] && network.is_searched(base));
            (bases.collect_vec(), phase.selection, phase.is_descending)
        });
        let others = network.bases().filter(|&base| {
            network.is_shown[base]
                || heuristic == Heuristic::FewestOfAll && network.is_determined[base]
        });
        let (mut slots, mut phases, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        for (bases, selection, is_descending) in
            named.chain([(others.collect(), Selection::Fewest, false)])
        {
            let new = bases.into_iter().filter(|&base| seen.insert(base));
            slots.extend(new.map(|base| program.layout.slot(Some(base))));
            phases.push((slots.len(), selection, is_descending));
        }
        match heuristic {
            Heuristic::Annotated => {}
            Heuristic::Listed => phases = vec![(slots.len(), Selection::First, phases[0].2)],
            _ => phases = vec![(slots.len(), Selection::Fewest, phases[0].2)],
        }
        phases.dedup_by_key(|phase| phase.0);
        Self { slots, phases }
    }

    /// That of the variables that are not shown. Those in no constraint come last, or each of their values would repeat every failure.
    pub(super) fn hidden(program: &Program) -> Self {
        let network = &program.network;
        let used: HashSet<_> = network.primitives.iter().flat_map(|it| network.scope(it)).collect();
        let (used, idle): (Vec<_>, Vec<_>) = network
            .bases()
            .filter(|&base| !network.is_shown[base])
            .partition(|base| used.contains(base));
        let slots =
            used.iter().chain(&idle).map(|&base| program.layout.slot(Some(base))).collect_vec();
        let phases =
            vec![(used.len(), Selection::Fewest, false), (slots.len(), Selection::First, false)];
        Self { slots, phases }
    }

    /// Whether two orders are sure to pick the same variables.
    pub(super) fn is_like(&self, other: &Self, state: &[u64]) -> bool {
        let is_boolean = self.slots.iter().all(|slot| slot.size(state) <= 2);
        self.slots.iter().map(|slot| slot.var).eq(other.slots.iter().map(|slot| slot.var))
            && (is_boolean || self.phases == other.phases)
    }

    /// The variables before a place are known to be fixed. It also gives how many it has looked at.
    #[inline(always)]
    pub(super) fn pick(&self, state: &[u64], known: usize) -> Option<(Pick, usize)> {
        let mut from = known;
        while self.slots.get(from)?.size(state) == 1 {
            from += 1;
        }
        let &(end, selection, is_descending) = self.phases.iter().find(|phase| phase.0 > from)?;
        let (mut best, mut last) = (from, from);
        match selection {
            Selection::First => {}
            Selection::Fewest => {
                // A fixed variable's key wraps round.
                let mut least = self.slots[from].size(state) - 2;
                while least > 0 && last + 1 < end {
                    last += 1;
                    let key = self.slots[last].size(state).wrapping_sub(2);
                    (best, least) = if key < least { (last, key) } else { (best, least) };
                }
            }
            _ => (best, last) = (self.pick_by_bound(state, from..end, selection)?, end),
        }
        Some((Pick { slot: self.slots[best], is_descending, from }, last - known))
    }

    fn pick_by_bound(
        &self,
        state: &[u64],
        places: Range<usize>,
        selection: Selection,
    ) -> Option<usize> {
        let bounds = places.map(|place| (place, self.slots[place].bounds(state)));
        let open = bounds.filter(|(_, [low, high])| low < high);
        let best = open.min_by_key(
            |&(_, [low, high])| if selection == Selection::Smallest { low } else { -high },
        );
        best.map(|(place, _)| place)
    }
}
