//! The covers of a trial's search that are kept for the checker.

const ALWAYS_KEPT: u64 = 16;

/// The first few covers, and then one whenever the count has doubled.
#[derive(Clone, Default)]
pub(crate) struct Specimens {
    met: u64,
    pub(crate) covers: Vec<Vec<u32>>,
}

impl Specimens {
    #[inline]
    pub(crate) fn offer(&mut self, chosen: &[u32]) {
        self.met += 1;
        if self.met <= ALWAYS_KEPT || self.met.is_power_of_two() {
            self.covers.push(chosen.to_vec());
        }
    }
}
