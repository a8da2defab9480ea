//! An exact cover as clauses: a variable for each option, and one for each colour.
//!
//! Saved proofs refer to these clauses by their numbers, so they and their order never change.

use alcuin_sat::{Cnf, Model, Variables};

use crate::incidence::{Incidence, ONCE};

pub(crate) fn encode(incidence: &Incidence, cnf: &mut Cnf) -> Variables<u32> {
    let options = cnf.variables("option", incidence.usable());
    let (mut users, mut colours) =
        (vec![Vec::new(); incidence.items], vec![None; incidence.words()]);
    for (&option, chosen) in options.iter() {
        for &mark in incidence.marks(option) {
            let users = &mut users[incidence.item_of(mark) as usize];
            if (mark as usize) < incidence.items {
                users.push(chosen);
                continue;
            }
            let colour = *colours[mark as usize].get_or_insert_with(|| {
                users.push(cnf.auxiliary());
                users[users.len() - 1]
            });
            cnf.clause([!chosen, colour]);
        }
    }
    for (item, users) in users.into_iter().enumerate() {
        match incidence.multiplicities.get(item).copied() {
            None | Some([0, 1]) => cnf.at_most_one(users),
            Some(ONCE) => cnf.exactly_one(users),
            Some([least, most]) if least == most => cnf.exactly(least as usize, users),
            Some([least, most]) => {
                cnf.at_least(least as usize, users.iter().copied());
                cnf.at_most(most as usize, users);
            }
        }
    }
    options
}

pub(crate) fn decode(options: &Variables<u32>, model: &Model) -> Vec<u32> {
    model.chosen(options).copied().collect()
}
