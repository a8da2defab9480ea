//! Refutations. Solvers write DRAT (Wetzler, Heule and Hunt, 2014), which lists lemmas. We turn it into
//! LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017), which also says why each holds,
//! and so can be checked without any search.

mod checker;
mod drat;
mod elaborate;
mod lrat;
#[cfg(test)]
mod tests;

pub(crate) use self::checker::check;
pub(crate) use self::elaborate::elaborate;
