//! One way to search a program: an order of the variables, and the inferences that are made.

use alcuin_bits::Vectors;

use super::order::{Heuristic, Order};
use super::program::{Extra, Program};
use super::store::{Agenda, Store};
use super::wiring::{Watch, Wiring, Word};
use crate::model::Phase;

pub(crate) struct Plan {
    pub(super) order: Order,
    pub(super) hidden: Order,
    pub(super) wiring: Wiring,
    /// Whether it makes [refutations](Extra::Refutations).
    pub(super) refutes: bool,
    /// The state at the root, after propagation. There is none if that is a dead end.
    pub(super) root: Option<Vec<u64>>,
}

impl Plan {
    /// As the model's annotation says, with every inference.
    pub(crate) fn annotated(program: &Program, annotation: &[Phase]) -> Self {
        Self::new(program, Order::new(program, annotation, Heuristic::Annotated), &[])
    }

    pub(super) fn new(program: &Program, order: Order, omitted: &[Extra]) -> Self {
        let (layout, mut state) = (&program.layout, program.layout.root.clone());
        let live = &mut state[program.live..][..program.rules.len().div_ceil(64)];
        for (number, extra) in program.extras.iter().enumerate() {
            if extra.is_some_and(|extra| omitted.contains(&extra)) {
                live[number / 64] ^= 1 << (number % 64);
            }
        }
        let is_needed = |it: &Watch| (it.on_loss | it.on_bounds) & live[it.word as usize] != 0;
        let watches: Vec<Vec<_>> = program
            .watches
            .iter()
            .map(|all| all.iter().copied().filter(is_needed).collect())
            .collect();
        let words = layout.tops.iter().enumerate().map(|(word, &tops)| {
            let bits = |is_set: &dyn Fn(usize) -> bool| -> u64 {
                (0..64).map(|bit| u64::from(is_set(64 * word + bit)) << bit).sum()
            };
            let missed = bits(&|bit| !program.implications.of_loss[bit].is_empty());
            Word {
                tops: if layout.owner(64 * word).is_field() { tops } else { 0 },
                watched: bits(&|bit| !watches[layout.owners[bit] as usize].is_empty()),
                missed: if omitted.contains(&Extra::Losses) { 0 } else { missed },
            }
        });
        let wiring = Wiring { words: words.collect(), watches };
        let agenda = &mut Agenda { due: live.to_vec(), ..Agenda::default() };
        let is_viable =
            start(program, &mut Store { layout, wiring: &wiring, state: &mut state, agenda });
        let refutes = !omitted.contains(&Extra::Refutations);
        Self {
            order,
            refutes,
            hidden: Order::hidden(program),
            wiring,
            root: is_viable.then_some(state),
        }
    }
}

fn start(program: &Program, store: &mut Store) -> bool {
    for slot in &program.layout.slots {
        match slot.size(store.state) {
            0 => return false,
            1 => store.choose(slot.bit(slot.bounds(store.state)[0])),
            _ => {}
        }
    }
    // Every level gives the same state.
    let (vectors, zero) = (Vectors::all().next(), program.layout.slot(None));
    program.implications.impossible.iter().all(|&mask| store.remove(mask).is_some())
        && vectors.is_some_and(|vectors| program.propagate(store, vectors, zero, [0; 2]))
}
