//! A network as the search runs it. Its variables are the network's bases, numbered afresh.

use std::sync::Arc;

use crate::presolve::{Network, Primitive, View};

/// Where a variable's domain is in a state. With no words, it is just its two bounds.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The value of its first bit.
    pub(super) first: i64,
    pub(super) start: u32,
    pub(super) words: u32,
    /// The number of its first bit, among those of all the variables.
    pub(super) event: u32,
}

/// Some values of a variable, within one word of the state.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub(super) bits: u64,
    pub(super) word: u32,
    pub(super) var: u32,
}

/// What follows from one value of one variable.
#[derive(Clone, Default)]
pub(super) struct Consequences {
    /// Each variable keeps no more than its masks.
    pub(super) rows: Vec<Mask>,
    /// Where each clause that has lost a literal is among the literals.
    pub(super) clauses: Vec<[u32; 2]>,
}

/// A variable's part of a sum.
pub(super) enum Part {
    Times(i64),
    /// By bit.
    Listed(Box<[i64]>),
}

pub(super) struct Sum {
    pub(super) parts: Vec<(usize, Part)>,
    pub(super) bounds: [i64; 2],
    pub(super) condition: Condition,
}

/// When a sum is within its bounds. At other times it is outside them.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Always,
    Never,
    When(Mask),
}

pub(super) enum Rule {
    Sum(Sum),
    /// Two variables, the second of one word. For each bit of the first, what the second may be.
    Supports([usize; 2], Box<[u64]>),
    /// Three variables of one word. For each and the next, and each of their bits, what the third may be.
    Ternary([usize; 3], Arc<[Vec<u64>; 3]>),
    /// Variables of one word and their shifts, which together take every value.
    Permutation(Vec<(usize, u32)>),
    Different(Vec<View>),
    Circuit(Vec<View>, i64),
    /// Any primitive, and its variables. It waits until at most one is open.
    Test(Primitive, Vec<usize>),
}

pub(crate) struct Program {
    pub(crate) network: Network,
    /// By base of the network.
    pub(super) var_of: Vec<usize>,
    pub(super) slots: Vec<Slot>,
    /// The domains, and from this word on a bit for each rule that may still have something to say.
    pub(super) root: Vec<u64>,
    pub(super) live: usize,
    pub(super) consequences: Vec<Consequences>,
    pub(super) literals: Vec<Mask>,
    pub(super) rules: Vec<Rule>,
    /// By variable: the rules that it wakes, as words of a bitset.
    pub(super) watchers: Vec<Vec<(u32, u64)>>,
    /// The variables to decide, in three turns: those that the model names, the other shown ones, and the rest.
    /// Only the first two tell solutions apart.
    pub(super) turns: [Vec<usize>; 3],
    pub(super) is_in_order: bool,
}
