//! Checks a finished classification against all that its search met on the way, by double counting
//! (Kaski and Östergård, 2006).
//!
//! If a pavement shows its least seed in s ways and has a automorphisms, then the seed has s ÷ a
//! completions in its class. So the labelled pavements can be counted twice: as (2ⁿ n!)² ÷ a for each
//! class, and as (2ⁿ n!)² ÷ s for each completion. The first count rests on the canonical form and on
//! the choice of one completion, and the second on neither.
//!
//! Both would miss a class whose seed was lost. But other seeds have completions in that class too, and
//! its transpose has another seed as a rule; so each of those must be in a class that was counted.

use std::collections::BTreeMap;

use alcuin_core::{BigUint, Error, Fact, Result, Tally, Walk};
use serde::{Deserialize, Serialize};

use super::search::{Completion, representative};
use crate::pavement::canonical::{Class, moves};
use crate::pavement::rules::{Board, Notation};

/// What was met of each class, by its canonical form in hex.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ledger(pub(super) BTreeMap<String, Account>);

/// No pavement of the orders classified has 2⁶⁴ automorphisms, or shows a seed so often.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Account {
    pub(super) automorphisms: u64,
    /// The completions that stood for the class.
    pub(super) least: u64,
    /// The completions of its least seed, and in how many ways they show it.
    pub(super) completions: u64,
    pub(super) showings: u64,
    /// The completions of other seeds.
    pub(super) strays: u64,
}

pub(super) fn enter(walk: &mut Walk<Board, Ledger>, completion: &Completion) {
    let (class, showings) = (completion.class(), completion.showings());
    let is_least = showings.is_some() && completion.is_least();
    let account = Account {
        automorphisms: class.automorphisms().try_into().unwrap_or(u64::MAX),
        least: is_least.into(),
        completions: showings.is_some().into(),
        showings: showings.map_or(0, |ways| ways.try_into().unwrap_or(u64::MAX)),
        strays: showings.is_none().into(),
    };
    walk.tally(|ledger| {
        ledger.add(name(&class), &account);
        if is_least {
            let (board, Completion { search, .. }) = (class.board(), completion);
            let transpose = Board::from_fn(search.order, |row, column| board.is_white(column, row));
            ledger.add(name(&Class::of_checked(&transpose, search.vectors)), &Account::default());
        }
        0
    });
    if is_least {
        walk.found(|| representative(&class));
    }
}

fn name(class: &Class) -> String {
    Notation::Hex.write(&class.board())
}

impl Tally for Ledger {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, account)| self.add(name, &account));
    }
}

impl Ledger {
    fn add(&mut self, name: String, more: &Account) {
        let account = self.0.entry(name).or_default();
        account.automorphisms = account.automorphisms.max(more.automorphisms);
        account.showings = account.showings.max(more.showings);
        account.least += more.least;
        account.completions += more.completions;
        account.strays += more.strays;
    }

    fn counted(&self) -> impl Iterator<Item = &Account> {
        self.0.values().filter(|account| account.least > 0)
    }

    pub(super) fn labelled(&self, order: usize) -> BigUint {
        self.counted().map(|account| moves(order) / account.automorphisms).sum()
    }

    pub(super) fn classes_by_automorphisms(&self) -> Fact {
        let mut classes = BTreeMap::<_, u64>::new();
        self.counted().for_each(|account| *classes.entry(account.automorphisms).or_default() += 1);
        Fact::map(classes)
    }

    /// It is for the ledger of a whole search, and says what was checked.
    pub(super) fn audit(&self, order: usize) -> Result<Fact> {
        let mut labelled = BigUint::ZERO;
        for (name, &Account { automorphisms, least, completions, showings, .. }) in &self.0 {
            let fault =
                |what| Err(Error::fault(format!("the audit fails: the class {name} {what}")));
            if least != 1 {
                return fault(format!("was met, and is counted {least} times"));
            }
            if completions.checked_mul(automorphisms) != Some(showings) {
                return fault(format!(
                    "has {completions} completions of its seed, not {showings} ÷ {automorphisms}"
                ));
            }
            labelled += moves(order) * completions / showings;
        }
        let total = |part: fn(&Account) -> u64| Fact::from(self.0.values().map(part).sum::<u64>());
        Ok(Fact::map([
            ("completions", total(|account| account.completions)),
            ("labelled", labelled.into()),
            ("strays", total(|account| account.strays)),
        ]))
    }
}
