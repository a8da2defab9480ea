//! Which rules a change of a variable wakes.

use super::layout::{Mask, Slot};

/// What a rule waits for.
#[derive(Clone, Copy)]
pub(super) enum Wait {
    /// The loss of any value of a variable.
    Change(Slot),
    /// A move of either of its bounds.
    Bounds(Slot),
    /// Its being fixed.
    Fixed(Slot),
    /// The loss of any of these values, which are of one variable.
    Loss(Mask),
    /// The choice of the value that has this bit.
    Choice(usize),
}

/// Some rules of one word of the bitset of rules, and the changes of a variable that wake them.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) word: u32,
    pub(super) values: u64,
    /// They wait for the loss of one of the values.
    pub(super) on_loss: u64,
    pub(super) on_bounds: u64,
}

/// What is known of a word of values.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// The highest bit of each field, or nothing in the words of a wide variable.
    pub(super) tops: u64,
    /// Those of the variables that have watches.
    pub(super) watched: u64,
    /// The values whose loss has rows of its own.
    pub(super) missed: u64,
}

pub(super) struct Wiring {
    pub(super) words: Vec<Word>,
    /// By variable.
    pub(super) watches: Vec<Vec<Watch>>,
}
