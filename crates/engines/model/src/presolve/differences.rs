//! Bounds the variables that are differences of two others, by the paths among difference constraints (Dechter, Meiri and Pearl, 1991).

use itertools::Itertools;

use super::network::Network;
use super::primitive::Primitive;
use crate::constraint::Var;
use crate::domain::{Domain, MOST_BITS};

/// The shortest paths take the cube of this.
const MOST_VARIABLES: usize = 150;

impl Network {
    pub(super) fn bound_differences(&mut self) {
        // The first variable less the second is at most, or is exactly, the rest.
        let (mut limits, mut differences) = (Vec::new(), Vec::new());
        for primitive in &self.primitives {
            let Primitive::Linear(terms, [low, high], None) = primitive else { continue };
            match terms[..] {
                [(1, one), (-1, other)] | [(-1, other), (1, one)] if *low == i64::MIN => {
                    limits.push((one, other, i128::from(*high)));
                }
                [_, _, _] if low == high && terms.iter().all(|term| term.0.unsigned_abs() == 1) => {
                    for order in terms.iter().permutations(3) {
                        if let [&(1, one), &(-1, other), &(sign, rest)] = order[..] {
                            differences.push((
                                one,
                                other,
                                i128::from(*low),
                                i128::from(sign),
                                rest,
                            ));
                        }
                    }
                }
                _ => {}
            }
        }
        let vars =
            limits.iter().flat_map(|it| [it.0, it.1]).sorted_unstable().dedup().collect_vec();
        let is_wide = vars.iter().any(|var| self.domains[var.0].span() > MOST_BITS);
        if differences.is_empty() && !is_wide || vars.len() > MOST_VARIABLES {
            return;
        }
        let (place, far) = (|var: Var| vars.binary_search(&var).ok(), 1_i128 << 64);
        let mut most = vec![vec![far; vars.len()]; vars.len()];
        for (one, other, limit) in limits {
            if let (Some(one), Some(other)) = (place(one), place(other)) {
                most[one][other] = most[one][other].min(limit);
            }
        }
        for (via, one, other) in itertools::iproduct!(0..vars.len(), 0..vars.len(), 0..vars.len()) {
            if most[one][via] < far && most[via][other] < far {
                most[one][other] =
                    most[one][other].min(most[one][via] + most[via][other]).max(-far);
            }
        }
        // A cycle that goes downhill has no solution, which bounds alone would take long to see.
        if let Some(place) = (0..vars.len()).find(|&place| most[place][place] < 0) {
            self.domains[vars[place].0] = Domain::default();
        }
        for (one, other, total, sign, rest) in differences {
            if let (Some(one), Some(other)) = (place(one), place(other)) {
                let [low, high] = [total - most[one][other], total + most[other][one]];
                self.domains[rest.0].clamp(if sign > 0 { [low, high] } else { [-high, -low] });
            }
        }
    }
}
