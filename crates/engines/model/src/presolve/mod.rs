//! From a model to the network that all three strategies start from.
//!
//! Constraints are [decomposed](decompose) into a few [primitives](primitive), bounds are [tightened](bounds),
//! and each variable that is a function of one other becomes a [view](views) of it.

mod arithmetic;
mod bounds;
mod decompose;
mod differences;
mod inline;
mod network;
mod primitive;
mod split;
mod tabulate;
mod tuples;
mod views;

use alcuin_core::{Error, Objective, Result, ensure};

pub(crate) use self::arithmetic::Function;
pub(crate) use self::decompose::Form;
pub(crate) use self::network::{Network, View};
pub(crate) use self::primitive::Primitive;
pub(crate) use self::tuples::Tuples;
use crate::constraint::Var;
use crate::domain::UNBOUNDED;
use crate::model::Model;

fn unbounded(model: &Model, var: Var) -> Error {
    let name = model.name_of(var);
    Error::new(format!("the variable {name} is unbounded, or its values may pass 2^58"))
}

pub(crate) fn presolve(model: &Model, form: Form) -> Result<Network> {
    let mut network = decompose::decompose(model, form);
    if let Some(((objective, var), bound)) = model.statement.objective.zip(model.bound) {
        network.domains[var.0].clamp(if objective == Objective::Least {
            [i128::MIN, bound.into()]
        } else {
            [bound.into(), i128::MAX]
        });
    }
    network.bound_differences();
    network.tighten();
    if let Some(var) = network.overflowing {
        return Err(unbounded(model, var));
    }
    if !network.is_refuted() {
        for (var, domain) in network.domains.iter().enumerate() {
            let is_bounded = domain.bounds().iter().all(|bound| bound.abs() < UNBOUNDED / 4);
            if !is_bounded {
                return Err(unbounded(model, Var(var)));
            }
        }
        ensure!(network.has_small_sums(), "a sum may pass 2^61, which would overflow");
        network.split(form);
        network.make_views();
        if !network.is_refuted() {
            network.inline_tests();
            network.fold_into_tables();
        }
    }
    Ok(network.finished())
}
