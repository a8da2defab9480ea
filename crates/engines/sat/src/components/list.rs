//! Listing models on the driver, in the dictionary order of the shown variables.
//!
//! The learner keeps the search out of cubes that have no model. Its last model vouches for every cube on
//! the way to it, so a model costs about one call, and a free variable none.

use alcuin_core::{Branch, Result};

use super::counter::Counter;
use super::engine::Using;
use super::formula::Formula;
use super::literal::{Literal, Variable};
use crate::clauses::Values;
use crate::erased::{AnyWalk, Solution};

struct Node {
    /// The place, among the shown variables, of the one on which it splits.
    place: usize,
    values: std::array::IntoIter<bool, 2>,
    child: Option<Branch>,
}

pub(super) struct Lister<'a> {
    formula: &'a Formula,
    variables: Vec<Variable>,
    shown: Vec<Variable>,
    decoder: &'a (dyn Fn(&Values) -> Result<Solution> + Sync),
}

impl<'a> Lister<'a> {
    pub(super) fn new(
        formula: &'a Formula,
        decoder: &'a (dyn Fn(&Values) -> Result<Solution> + Sync),
    ) -> Self {
        let system = &formula.root.system;
        let shown = system.variables().filter(|&variable| system.is_shown(variable)).collect();
        Self { formula, variables: system.variables().collect(), shown, decoder }
    }

    pub(super) fn search(&self, walk: &mut dyn AnyWalk) {
        self.formula.with_counter(|counter| {
            // How many of the cubes on the way down, from the root on, hold the learner's model.
            let mut modelled = 0;
            let mut nodes = Vec::from_iter(self.visit(counter, walk, 0, &mut modelled));
            while let Some(level) = nodes.len().checked_sub(1) {
                let node = &mut nodes[level];
                counter.engine.back_to(level as u32);
                node.child.take().into_iter().for_each(|branch| walk.leave(branch));
                modelled = modelled.min(level + 1);
                let Some(value) = node.values.next() else {
                    nodes.pop();
                    continue;
                };
                node.child = walk.enter();
                let (variable, below) = (self.shown[node.place], node.place + 1);
                if node.child.is_some()
                    && counter.engine.decide(Literal::new(variable, value), Using::Formula)
                {
                    if modelled > level && counter.learner.model[variable as usize] == value {
                        modelled += 1;
                    }
                    nodes.extend(self.visit(counter, walk, below, &mut modelled));
                }
            }
        });
    }

    /// Settles the current cube if it has one model or none, or else returns it to be split.
    fn visit(
        &self,
        counter: &mut Counter,
        walk: &mut dyn AnyWalk,
        from: usize,
        modelled: &mut usize,
    ) -> Option<Node> {
        let Counter { engine, learner, .. } = counter;
        let place = (from..self.shown.len()).find(|&place| engine.trail.is_open(self.shown[place]));
        let (mut is_refuted, mut solution) = (false, None);
        let level = engine.trail.level() as usize;
        if place.is_none() || *modelled <= level && !walk.must_split() {
            walk.work(&mut |go_on| {
                if *modelled <= level {
                    is_refuted =
                        learner.solve(engine, &self.variables, u64::MAX, go_on)? != Some(true);
                }
                if is_refuted {
                    return Ok(());
                }
                *modelled = level + 1;
                if place.is_none() {
                    solution = Some((self.decoder)(&self.formula.complete(engine, go_on)?)?);
                }
                Ok(())
            });
        }
        solution.into_iter().for_each(|solution| walk.found(solution));
        if is_refuted {
            return None;
        }
        Some(Node { place: place?, values: [false, true].into_iter(), child: None })
    }
}
