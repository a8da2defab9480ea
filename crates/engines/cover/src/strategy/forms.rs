//! Canonical forms of whole covers: for `check` and `verify`, and for the searches that sift a list.

use std::sync::{Arc, OnceLock};

use alcuin_core::{BigUint, Result};

use crate::covering::{Covering, Symmetries};
use crate::incidence::Incidence;
use crate::orbits::Symmetry;

const UNLIMITED: &str = "only a limit makes it fail";

pub(super) struct Forms {
    incidence: Arc<Incidence>,
    given: Symmetries,
    /// A search that prunes never asks for it.
    symmetry: OnceLock<Symmetry>,
}

impl Forms {
    pub(super) fn of<P: Covering>(problem: &P, equivalences: &[&str]) -> Result<Self> {
        let (incidence, given) = (problem.matrix()?.incidence, problem.symmetries(equivalences)?);
        Ok(Self { incidence, given, symmetry: OnceLock::new() })
    }

    fn symmetry(&self) -> &Symmetry {
        self.symmetry.get_or_init(|| {
            Symmetry::given(&self.incidence, &self.given, &|| Ok(())).expect(UNLIMITED)
        })
    }

    /// The cover that stands for this one's class, and the order of its stabiliser.
    pub(super) fn canonical(&self, options: &[usize]) -> (Vec<u64>, BigUint) {
        let options: Vec<_> = options.iter().map(|&option| option as u32).collect();
        let (form, stabiliser) = self.symmetry().canonical(&options, &|| Ok(())).expect(UNLIMITED);
        (form.into_iter().map(u64::from).collect(), stabiliser)
    }

    /// The size of a cover's class, if it stands for that.
    pub(super) fn class_size(&self, mut options: Vec<usize>) -> Option<BigUint> {
        options.sort_unstable();
        let (form, stabiliser) = self.canonical(&options);
        options
            .into_iter()
            .map(|option| option as u64)
            .eq(form)
            .then(|| &self.symmetry().order / stabiliser)
    }
}
