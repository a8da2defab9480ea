//! The tree that `bitset` and `cells` both search, over any way of holding what is left.
//!
//! A node branches on the primary item with the fewest ways to go on. If the item has room for one more
//! option, each child takes one of its live options, in order. Otherwise child k takes option k and
//! leaves out those before it, as in Knuth's Algorithm M. Once no item needs more, the node is a cover,
//! and its children add the options that are still allowed. So each cover is found once.

use crate::incidence::Subproblem;
use crate::prices::Prices;

pub(crate) enum Next {
    /// An item has fewer live options than it needs.
    Dead,
    /// No item needs more.
    Covered,
    Item {
        item: u32,
        children: usize,
        is_exclusive: bool,
    },
}

/// The key by which items are compared, the least first. `scale` is the inverse of the item's weight,
/// which does not count against a dead end or a forced move.
#[inline(always)]
pub(super) fn key(item: usize, live: u32, need: u32, scale: u32) -> u64 {
    let children = (live + 1).saturating_sub(need);
    let score = if children > 1 { children.saturating_mul(scale) } else { children };
    u64::from(score) << 32 | item as u64
}

/// What is left of a problem. It numbers its items and options as it likes, but keeps their order.
pub(crate) trait Residual {
    fn next(&mut self) -> Next;
    /// Appends an item's live options, ascending. Those of an exclusive item may be left out from here on.
    fn open_item(&mut self, item: u32, is_exclusive: bool, options: &mut Vec<u32>);
    /// Appends all the live options, ascending.
    fn list_live(&self, options: &mut Vec<u32>);
    fn exclude(&mut self, option: u32);
    /// Takes an option that has been left out. If it returns false, the node is a dead end.
    fn take(&mut self, option: u32) -> bool;
    /// Leaves out the options that cost more than `slack`, and says whether a cover may still cost no more.
    fn afford(&mut self, prices: &Prices, slack: i64) -> bool;

    /// Pushes the state on a stack; goes back to the top one; pops it and does not go back.
    fn save(&mut self);
    fn rewind(&mut self);
    fn release(&mut self);

    /// An option's number in the incidence.
    fn number(&self, option: u32) -> u32;
    fn live(&self) -> usize;
    /// The items that need more.
    fn open(&self) -> usize;
    /// The options that its bitsets span, if it has any.
    fn width(&self) -> Option<usize>;
    /// A measure of the time that it has taken, if it keeps one.
    fn work(&self) -> u64 {
        0
    }
    fn subproblem(&self) -> Subproblem;
}

/// What leads a search through the tree, and hears of its covers.
pub(crate) trait Guide {
    type Branch;

    /// `work` is the residual's [so far](Residual::work).
    fn enter(&mut self, work: u64) -> Option<Self::Branch>;
    fn leave(&mut self, branch: Self::Branch);
    fn found(&mut self);
    fn path(&mut self) -> &mut Path;
    fn prices(&self) -> Option<&Prices>;

    /// Searches below a node that has several children in some quicker way, or else declines.
    fn delegate(&mut self, _residual: &impl Residual, _live: usize) -> bool {
        false
    }

    /// Hears how many nodes were below one that it declined.
    fn hear(&mut self, _live: usize, _nodes: u64) {}
}

#[derive(Default)]
pub(crate) struct Path {
    pub(crate) chosen: Vec<u32>,
    /// With prices: what the other options of a cover may cost.
    pub(crate) slack: i64,
    /// All the nodes entered so far.
    pub(crate) nodes: u64,
}

/// A node on the current path. Its children take the candidates at `start..end`.
struct Level<B> {
    start: usize,
    next: usize,
    end: usize,
    is_exclusive: bool,
    live: usize,
    slack: i64,
    nodes_before: u64,
    child: Option<B>,
}

/// Searches below the residual's node, with a stack of its own for any depth. `may_delegate` is for that
/// node itself. The residual is left with some options excluded.
#[inline(always)]
pub(crate) fn explore<G: Guide>(
    residual: &mut impl Residual,
    guide: &mut G,
    mut may_delegate: bool,
) {
    let (mut levels, mut candidates) = (Vec::<Level<G::Branch>>::new(), Vec::new());
    let mut is_at_new_node = true;
    loop {
        let slack = guide.path().slack;
        if std::mem::take(&mut is_at_new_node)
            && guide.prices().is_none_or(|prices| residual.afford(prices, slack))
        {
            let (start, mut live) = (candidates.len(), 0);
            let (children, is_exclusive) = match residual.next() {
                Next::Dead => (0, false),
                Next::Covered => {
                    guide.found();
                    residual.list_live(&mut candidates);
                    (usize::MAX, false)
                }
                Next::Item { item, children, is_exclusive } => {
                    live = if children > 1 { residual.live() } else { 0 };
                    if !(live > 0 && may_delegate && guide.delegate(residual, live)) {
                        residual.open_item(item, is_exclusive, &mut candidates);
                    }
                    (children, is_exclusive)
                }
            };
            let end = candidates.len().min(start.saturating_add(children));
            if end > start {
                residual.save();
                let (next, nodes_before, child) = (start, guide.path().nodes, None);
                levels.push(Level {
                    start,
                    next,
                    end,
                    is_exclusive,
                    live,
                    slack,
                    nodes_before,
                    child,
                });
            }
            may_delegate = true;
        }
        let Some(level) = levels.last_mut() else { return };
        if let Some(branch) = level.child.take() {
            residual.rewind();
            guide.path().chosen.pop();
            guide.path().slack = level.slack;
            guide.leave(branch);
        }
        if level.next == level.end {
            residual.release();
            candidates.truncate(level.start);
            if level.live > 0 {
                let nodes = guide.path().nodes - level.nodes_before;
                guide.hear(level.live, nodes);
            }
            levels.pop();
            continue;
        }
        let option = candidates[level.next];
        level.next += 1;
        if !level.is_exclusive {
            residual.release();
            residual.exclude(option);
            residual.save();
        }
        level.child = guide.enter(residual.work());
        if level.child.is_some() {
            let number = residual.number(option);
            let price = guide.prices().map_or(0, |prices| prices.reduced[number as usize]);
            let path = guide.path();
            path.chosen.push(number);
            (path.slack, path.nodes) = (path.slack - price, path.nodes + 1);
            is_at_new_node = residual.take(option);
        }
    }
}
