//! What the trials come to.

use alcuin_core::BigUint;

use crate::memo::{Forest, Memo};
use crate::orbits::Seeds;
use crate::task::Task;

pub(crate) enum Method {
    /// With the inverses of the items' weights, if it has any.
    Backtrack(Option<Vec<u32>>),
    Orbits(Option<Vec<u32>>, Box<Seeds>),
    Memo(Forest, Box<dyn Memo>),
    Sat,
}

impl Method {
    pub(super) fn scales(&self) -> Option<&[u32]> {
        if let Self::Backtrack(scales) | Self::Orbits(scales, _) = self {
            scales.as_deref()
        } else {
            None
        }
    }
}

/// What a trial that ran to its end has found. For `solve`, the end is the first cover.
pub(crate) struct Settled {
    /// Some covers, the first of them first.
    pub(crate) specimens: Vec<Vec<u32>>,
    pub(crate) covers: BigUint,
    pub(crate) steps: u64,
}

pub(crate) struct Winner {
    pub(crate) method: Method,
    pub(crate) task: Task,
    pub(crate) is_simplified: bool,
    pub(crate) settled: Option<Settled>,
}
