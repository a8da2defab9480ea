//! Makes tables of automata that accept few words, and has each long table take in the primitives on its variables.

use std::sync::Arc;

use itertools::Itertools;

use super::network::Network;
use super::primitive::Primitive;
use crate::constraint::Var;
use crate::domain::Domain;

const MOST_WORDS: u64 = 1024;

impl Network {
    /// The words that an automaton accepts within the domains, in order, if they are few.
    pub(super) fn words(
        &self,
        vars: &[Var],
        moves: &[Vec<i64>],
        first: i64,
        accepting: &Domain,
    ) -> Option<Vec<Vec<i64>>> {
        let steps = |state: usize, var: Var| {
            let is_open = move |&(symbol, next): &(i64, &i64)| {
                self.domains[var.0].contains(symbol) && (1..=moves.len() as i64).contains(next)
            };
            (1..)
                .zip(&moves[state])
                .filter(is_open)
                .map(|(symbol, next)| (symbol, *next as usize - 1))
        };
        // For each place from the last, and each state there: the number of ways to go on.
        let mut ways = vec![
            (1..=moves.len() as i64).map(|it| u64::from(accepting.contains(it))).collect_vec(),
        ];
        for (later, &var) in vars.iter().rev().enumerate() {
            let from = |state| {
                steps(state, var).map(|(_, next)| ways[later][next]).fold(0, u64::saturating_add)
            };
            ways.push((0..moves.len()).map(from).collect());
        }
        let first = usize::try_from(first.checked_sub(1)?).ok()?;
        if *ways.pop()?.get(first)? > MOST_WORDS {
            return None;
        }
        let mut words = vec![(Vec::new(), first)];
        for (&var, ways) in vars.iter().zip(ways.iter().rev()) {
            let mut longer = Vec::new();
            for (word, state) in words {
                let steps = steps(state, var).filter(|&(_, next)| ways[next] > 0);
                longer.extend(steps.map(|(symbol, next)| ([&word[..], &[symbol]].concat(), next)));
            }
            words = longer;
        }
        Some(words.into_iter().map(|(word, _)| word).collect())
    }

    /// Drops each primitive whose bases are all in one long table, and the rows of that which break it.
    pub(super) fn fold_into_tables(&mut self) {
        let (long, others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.primitives).into_iter().partition(Primitive::is_long_table);
        let mut tables = long.iter().map(|table| self.tuples(table)).collect_vec();
        let by_base = tables
            .iter()
            .enumerate()
            .flat_map(|(number, table)| table.bases.iter().map(move |&base| (base, number)));
        let by_base = by_base.into_group_map();
        for primitive in others {
            let scope = self.scope(&primitive);
            let mut candidates =
                scope.first().and_then(|base| by_base.get(base)).into_iter().flatten();
            match candidates
                .find(|&&it| scope.iter().all(|base| tables[it].bases.binary_search(base).is_ok()))
            {
                Some(&number) => {
                    let bases = tables[number].bases.clone();
                    tables[number].retain(|row| self.allows(&primitive, &bases, row));
                }
                None => self.primitives.push(primitive),
            }
        }
        self.primitives.extend(tables.into_iter().map(|table| {
            let rows: Arc<[_]> = table.rows().map(<[i64]>::to_vec).collect();
            Primitive::Table(table.bases.into_iter().map(Var).collect(), rows)
        }));
    }
}
