//! A branching rule of the user's own, in the tree of `cells`.

use std::sync::Arc;

use crate::backtrack::{Rule, Sets};
use crate::matrix::ExactCover;
use crate::reduction::Reduction;

/// Picks the item on which a node of the search branches.
/// [`CoverStrategies::branching`](crate::CoverStrategies::branching) makes a strategy of it.
pub trait Branching: Send + Sync + 'static {
    /// One of the node's [open items](Node::open_items), or else the search panics. It must depend on the node alone. The rule is not
    /// asked where an item has too few options left, since that node is a dead end.
    fn choose(&self, node: &Node<'_>) -> usize;
}

/// What is left of a matrix at a node. Items are numbered from 0 in the order of their declaration, the
/// primary ones first, and options as in the matrix.
pub struct Node<'a> {
    matrix: &'a ExactCover,
    order: &'a Reduction,
    sets: &'a Sets,
}

impl Node<'_> {
    /// The primary items that need more options, ascending. There is one at least.
    pub fn open_items(&self) -> impl Iterator<Item = usize> {
        (0..self.matrix.primaries()).filter(|&item| self.sets.need(item) > 0)
    }

    /// How many options with this item can still be chosen.
    pub fn live(&self, item: usize) -> usize {
        self.sets.holders(item).len()
    }

    /// Those options, ascending.
    pub fn options(&self, item: usize) -> Vec<usize> {
        self.order.expand(&self.sets.holders(item).map(|(option, _)| option).collect::<Vec<_>>())
    }

    /// How many more options an item needs.
    pub fn need(&self, item: usize) -> usize {
        self.sets.need(item) as usize
    }

    /// The options chosen so far, ascending.
    pub fn chosen(&self) -> Vec<usize> {
        self.order.expand(self.sets.taken())
    }

    /// The whole matrix, with its names.
    pub fn matrix(&self) -> &ExactCover {
        self.matrix
    }
}

/// The rule, for sets whose options are in the numbers of `order`.
pub(crate) fn on_sets(rule: Arc<dyn Branching>, matrix: ExactCover, order: Reduction) -> Rule {
    Arc::new(move |sets| {
        let item = rule.choose(&Node { matrix: &matrix, order: &order, sets });
        let is_open = item < matrix.primaries() && sets.need(item) > 0;
        assert!(is_open, "the branching rule chose the item {item}, which is not open");
        item as u32
    })
}
