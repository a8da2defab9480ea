//! Splits what an assignment leaves of a component into those that share no variable (Bayardo and
//! Pehoushek, 2000).
//!
//! A component is known by its variables, by those of its clauses that have lost a literal, and by those
//! of its parities that still need an odd number. Its other constraints follow from its variables
//! (Thurley, 2006). All lists here rise, so equal components have equal keys.

use std::ops::Range;

use super::engine::{Engine, OPEN, TRUE};
use super::literal::{Literal, Variable};
use super::system::System;

/// Marks a constraint that is part of its component's key.
const IN_KEY: u32 = 1 << 31;
/// What a literal weighs for being in a clause that has 2, 3, or more left, and in a parity.
const WEIGHTS: [u32; 4] = [8, 3, 1, 2];

/// Its lists are in a [`Splitter`].
#[derive(Clone, Debug, Default)]
pub(super) struct Component {
    pub(super) variables: Range<usize>,
    constraints: Range<usize>,
    /// How many shown variables, clauses of any length, and parities it has.
    pub(super) shown: usize,
    pub(super) clauses: usize,
    pub(super) parities: usize,
}

impl Component {
    pub(super) fn size(&self) -> usize {
        self.variables.len()
    }

    /// Where its lists end on the stack.
    pub(super) fn end(&self) -> usize {
        self.constraints.end
    }
}

pub(super) struct Splitter {
    /// A stack of the components' lists.
    pub(super) lists: Vec<u32>,
    /// What the last split gave: components, and shown variables that are in no constraint.
    pub(super) components: Vec<Component>,
    pub(super) free: Vec<Variable>,
    /// By literal, for the variables of the last split.
    weights: Vec<u32>,
    /// By variable: a lesser one of its component, or itself; and at last, its component's number.
    links: Vec<u32>,
    open: Vec<Variable>,
    /// The constraints that are left, each with a variable of it.
    active: Vec<(u32, Variable)>,
    /// By variable: the binary clauses that are left, in which it is the lesser.
    binaries: Vec<u32>,
}

#[inline]
fn root(links: &mut [u32], mut variable: Variable) -> Variable {
    loop {
        let link = links[variable as usize];
        let next = links[link as usize];
        if link == next {
            return link;
        }
        links[variable as usize] = next;
        variable = next;
    }
}

/// Joins a root's set to a variable's, and returns their root.
#[inline]
fn join(links: &mut [u32], own: Variable, variable: Variable) -> Variable {
    let other = root(links, variable);
    links[own.max(other) as usize] = own.min(other);
    own.min(other)
}

impl Splitter {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            lists: Vec::new(),
            components: Vec::new(),
            free: Vec::new(),
            weights: vec![0; 2 * variables],
            links: vec![0; variables],
            open: Vec::new(),
            active: Vec::new(),
            binaries: vec![0; variables],
        }
    }

    /// Empties the stack, and puts the whole system on it.
    pub(super) fn whole(&mut self, system: &System) -> Component {
        self.lists.clear();
        self.lists.extend(system.variables());
        let middle = self.lists.len();
        self.lists.extend(0..system.constraints.len() as u32);
        Component { variables: 0..middle, constraints: middle..self.lists.len(), ..<_>::default() }
    }

    pub(super) fn variables(&self, component: &Component) -> &[Variable] {
        &self.lists[component.variables.clone()]
    }

    /// Their places in the system.
    pub(super) fn constraints(&self, component: &Component) -> impl Iterator<Item = usize> {
        self.lists[component.constraints.clone()].iter().map(|entry| (entry & !IN_KEY) as usize)
    }

    /// How much a variable of the last split is in short clauses, unnegated and negated.
    #[inline]
    pub(super) fn weights(&self, variable: Variable) -> [u32; 2] {
        [true, false].map(|value| self.weights[Literal::new(variable, value).index()])
    }

    /// Appends a set of numbers, in words that each hold a block's number and its 32 bits.
    #[inline]
    pub(super) fn write_key(&self, component: &Component, key: &mut Vec<u64>) {
        let variables = self.variables(component);
        let mut word = u64::from(variables[0] / 32) << 32;
        let mut add = |number: u32, is_in: u32| {
            if word >> 32 != u64::from(number / 32) {
                if word as u32 != 0 {
                    key.push(word);
                }
                word = u64::from(number / 32) << 32;
            }
            word |= u64::from(is_in << (number % 32));
        };
        variables.iter().for_each(|&variable| add(variable, 1));
        for &entry in &self.lists[component.constraints.clone()] {
            add(self.links.len() as u32 + (entry & !IN_KEY), entry >> 31);
        }
        if word as u32 != 0 {
            key.push(word);
        }
    }

    /// The engine has propagated without a conflict.
    pub(super) fn split(&mut self, engine: &mut Engine, parent: &Component) {
        self.open.clear();
        for &variable in &self.lists[parent.variables.clone()] {
            if engine.trail.is_open(variable) {
                let at = variable as usize;
                self.weights[2 * at..2 * at + 2].fill(0);
                self.links[at] = variable;
                self.open.push(variable);
            }
        }
        let looks = self.link_by_binaries(engine) + self.link_by_constraints(engine, parent);
        engine.trail.steps += (20 + 2 * parent.size() + looks) as u64;
        self.gather(&engine.system);
    }

    /// Returns the literals looked at.
    fn link_by_binaries(&mut self, Engine { system, trail, .. }: &Engine) -> usize {
        let (mut looks, links, weights) = (0, &mut self.links[..], &mut self.weights[..]);
        for &variable in &self.open {
            let (binaries, mut left) = (system.binaries.get(variable as usize), 0);
            let mut own = root(links, variable);
            for &[first, second] in binaries {
                if trail.value(second) == OPEN {
                    weights[first.index()] += WEIGHTS[0];
                    weights[second.index()] += WEIGHTS[0];
                    own = join(links, own, second.variable());
                    left += 1;
                }
            }
            self.binaries[variable as usize] = left;
            looks += binaries.len();
        }
        looks
    }

    fn link_by_constraints(
        &mut self,
        Engine { system, trail, .. }: &Engine,
        parent: &Component,
    ) -> usize {
        let (mut looks, links, weights) = (0, &mut self.links[..], &mut self.weights[..]);
        let values = &trail.values[..];
        self.active.clear();
        for &entry in &self.lists[parent.constraints.clone()] {
            let index = entry & !IN_KEY;
            let literals = system.constraints.get(index as usize);
            let is_parity = index as usize >= system.first_parity;
            looks += literals.len();
            let (mut open, mut holding) = (0, 0);
            for literal in literals {
                open += usize::from(values[literal.index()] & OPEN);
                holding += usize::from(values[literal.index()] / TRUE);
            }
            if open == 0 || holding > 0 && !is_parity {
                continue;
            }
            let weight = WEIGHTS[if is_parity { 3 } else { open.min(4) - 2 }];
            let mut own = None;
            for &literal in literals.iter().filter(|literal| values[literal.index()] == OPEN) {
                weights[literal.index()] += weight;
                own = Some(match own {
                    Some(own) => join(links, own, literal.variable()),
                    None => root(links, literal.variable()),
                });
            }
            let is_in_key = if is_parity { holding % 2 == 0 } else { open < literals.len() };
            self.active
                .extend(own.map(|own| (if is_in_key { index | IN_KEY } else { index }, own)));
        }
        looks
    }

    /// Numbers the components, and puts their lists on the stack.
    fn gather(&mut self, system: &System) {
        let Self { lists, components, free, weights, links, open, active, binaries } = self;
        components.clear();
        free.clear();
        open.retain(|&variable| {
            let (at, is_shown) = (variable as usize, system.is_shown(variable));
            if weights[2 * at] | weights[2 * at + 1] == 0 {
                free.extend(is_shown.then_some(variable));
                return false;
            } else if links[at] == variable {
                links[at] = components.len() as u32;
                components.push(Component::default());
            } else {
                links[at] = links[links[at] as usize];
            }
            let component = &mut components[links[at] as usize];
            component.variables.end += 1;
            component.shown += usize::from(is_shown);
            component.clauses += binaries[at] as usize;
            true
        });
        let is_clause = |entry: u32| ((entry & !IN_KEY) as usize) < system.first_parity;
        if let [only] = &mut components[..] {
            only.variables = lists.len()..lists.len() + open.len();
            lists.extend_from_slice(open);
            lists.extend(active.iter().map(|&(entry, _)| entry));
            only.constraints = only.variables.end..lists.len();
            let long = active.partition_point(|&(entry, _)| is_clause(entry));
            (only.clauses, only.parities) = (only.clauses + long, active.len() - long);
            return;
        }
        for &(entry, variable) in active.iter() {
            let component = &mut components[links[variable as usize] as usize];
            component.constraints.end += 1;
            *if is_clause(entry) { &mut component.clauses } else { &mut component.parities } += 1;
        }
        // Each list starts empty at its place, and grows to its length.
        let mut end = lists.len();
        for Component { variables, constraints, .. } in components.iter_mut() {
            for list in [variables, constraints] {
                (*list, end) = (end..end, end + list.end);
            }
        }
        lists.resize(end, 0);
        for &variable in open.iter() {
            let list = &mut components[links[variable as usize] as usize].variables;
            lists[list.end] = variable;
            list.end += 1;
        }
        for &(entry, variable) in active.iter() {
            let list = &mut components[links[variable as usize] as usize].constraints;
            lists[list.end] = entry;
            list.end += 1;
        }
    }
}
