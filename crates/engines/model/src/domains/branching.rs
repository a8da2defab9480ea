//! The hook for a branching rule of one's own.

use super::operand::Operand;

/// A rule that picks the variable on which `domains` branches.
///
/// It must depend on the node alone, since threads, shards and checkpoints all come to a node again by its path.
pub trait Branching: Send + Sync + 'static {
    /// One of the node's [open](Node::open) variables. There is one at least.
    fn choose(&self, node: &Node<'_>) -> usize;
}

/// The domains at a node of the search, after propagation.
///
/// Its variables are those of the model's outputs, end to end, and are numbered from 0. A method panics if it is given another number.
pub struct Node<'a> {
    pub(super) outputs: &'a [Operand],
    pub(super) state: &'a [u64],
}

impl Node<'_> {
    /// How many variables there are, fixed or not.
    pub fn variables(&self) -> usize {
        self.outputs.len()
    }

    /// The variables that have two values or more, in order.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.variables()).filter(|&variable| self.size(variable) > 1)
    }

    /// How many values a variable has. Of one that was wider than 4,096, only the bounds are known, and all between them count.
    pub fn size(&self, variable: usize) -> u64 {
        self.outputs[variable].slot.size(self.state)
    }

    /// A variable's least and greatest value.
    pub fn bounds(&self, variable: usize) -> [i64; 2] {
        self.outputs[variable].range(self.state)
    }

    /// A variable's values, ascending.
    pub fn values(&self, variable: usize) -> impl Iterator<Item = i64> {
        let output = &self.outputs[variable];
        let [low, high] = output.slot.bounds(self.state);
        (low..=high)
            .filter(|&value| output.slot.has(self.state, value))
            .map(|value| output.at(value))
    }
}
