//! A network as the search runs it.

use super::implications::Implications;
use super::layout::{Layout, Mask, Slot};
use super::rule::Rule;
use super::wiring::{Wait, Watch};
use crate::presolve::Network;

/// A kind of inference that the answer does not need, and that may cost more than it saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    /// A value goes with its only support.
    Losses,
    /// Arc consistency for other relations on two variables.
    Supports,
    /// Bounds for three variables, before any is fixed.
    Bounds,
    /// Each value of a permutation has a place.
    Permutations,
    /// Equations that follow from others.
    Equations,
    /// A node loses each value that is done with, before the next is tried.
    Refutations,
}

impl Extra {
    pub(super) const ALL: [Self; 6] = [
        Self::Equations,
        Self::Bounds,
        Self::Supports,
        Self::Losses,
        Self::Permutations,
        Self::Refutations,
    ];
}

/// A rule, and when it is run.
pub(super) struct Posted {
    pub(super) rule: Rule,
    pub(super) waits: Vec<Wait>,
    pub(super) extra: Option<Extra>,
}

pub(crate) struct Program {
    pub(crate) network: Network,
    pub(super) layout: Layout,
    pub(super) implications: Implications,
    pub(super) rules: Vec<Rule>,
    /// By rule.
    pub(super) extras: Vec<Option<Extra>>,
    /// By variable.
    pub(super) watches: Vec<Vec<Watch>>,
    /// Where a state has two bitsets of rules: those that may still have something to say, and those that are not dormant.
    pub(super) live: usize,
}

impl Program {
    pub(super) fn new(
        network: Network,
        mut layout: Layout,
        mut implications: Implications,
        mut posted: Vec<Posted>,
    ) -> Self {
        posted.sort_by_key(|it| it.rule.rank());
        let words = posted.len().div_ceil(64);
        let live = layout.allot(vec![0; 2 * words]);
        let mut watches = vec![Vec::<Watch>::new(); layout.slots.len()];
        for (number, Posted { rule, waits, .. }) in posted.iter().enumerate() {
            let own = Mask::of(number);
            layout.root[live + number / 64] |= own.bits;
            layout.root[live + words + number / 64] |= if rule.is_dormant() { 0 } else { own.bits };
            let mut watch = |slot: Slot, values: u64, on_loss: u64, on_bounds: u64| {
                let all = &mut watches[slot.var as usize];
                let mut recent = all.iter_mut().rev().take_while(|it| it.word == own.word);
                match recent.find(|it| it.values == values) {
                    Some(it) => {
                        (it.on_loss, it.on_bounds) =
                            (it.on_loss | on_loss, it.on_bounds | on_bounds)
                    }
                    None => all.push(Watch { word: own.word, values, on_loss, on_bounds }),
                }
            };
            for &wait in waits {
                match wait {
                    Wait::Change(slot) => watch(slot, u64::MAX, own.bits, 0),
                    Wait::Fixed(slot) if slot.words > 0 => slot
                        .values(&layout.root)
                        .for_each(|value| implications.of_choice[slot.bit(value)].wakes.push(own)),
                    Wait::Bounds(slot) | Wait::Fixed(slot) => watch(slot, u64::MAX, 0, own.bits),
                    Wait::Loss(mask) => {
                        let bit = mask.ones().next().unwrap_or(0);
                        watch(layout.owner(bit), mask.bits, own.bits, 0);
                    }
                    Wait::Choice(bit) => implications.of_choice[bit].wakes.push(own),
                }
            }
        }
        implications.finish();
        let (rules, extras) = posted.into_iter().map(|it| (it.rule, it.extra)).unzip();
        Self { network, layout, implications, rules, extras, watches, live }
    }

    /// Whether it makes any inference of a kind.
    pub(super) fn has(&self, extra: Extra) -> bool {
        match extra {
            Extra::Losses => self.implications.of_loss.iter().any(|rows| !rows.is_empty()),
            Extra::Refutations => {
                self.layout.slots.iter().any(|slot| slot.size(&self.layout.root) > 2)
            }
            _ => self.extras.contains(&Some(extra)),
        }
    }
}
