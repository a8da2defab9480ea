//! The problem `inglenook`.

mod picture;
mod rules;

use alcuin_core::{Describe, Question, Result};
use alcuin_graph::Shuffles;
use itertools::Itertools;

use self::rules::Tracks;
pub use self::rules::{Cut, Inglenook, Sorting};
use crate::shuffling::{Shuffling, strategies};

/// A siding and a number of wagons, as in a [`Cut`].
type Move = (usize, i32);

/// The problem `inglenook`.
pub fn inglenook() -> Describe<Inglenook> {
    let describe = Describe::new("inglenook", Inglenook::new([5, 3, 3], 3, 8))
        .about("Sort wagons in sidings that fan out from one headshunt")
        .rules(
            "A move takes one or more wagons, in order, between the headshunt and the open end of one \
             siding. In the sorted yard the headshunt is empty, and the sidings are filled in turn \
             with 1, 2 and so on, each read from its open end. explore starts from there.\n\
             A start is read in the same way: 73126/548/, or with commas 7,3,10/5,4/. A first part \
             that ends in : is the headshunt, from the engine out.",
        )
        .nouns("sorting", "sortings")
        .param("sidings", "What each of up to 6 sidings holds, up to 16", |yard| &mut yard.sidings)
        .param("headshunt", "The wagons that the headshunt holds", |yard| &mut yard.headshunt)
        .within(0..=16)
        .param("wagons", "How many wagons there are", |yard| &mut yard.wagons)
        .within(1..=16)
        .param("start", "Where they start", |yard| &mut yard.start);
    strategies(describe)
        .text(picture::text)
        .picture(picture::draw)
        .known("count start=73126/548/ --strategy compact", "value=13 count=5")
        .known("explore sidings=3-2-2 headshunt=2 wagons=5", "count=2640 value=15")
        .known("count sidings=2-2 headshunt=1 wagons=3 start=1:3/2", "status=impossible")
        .known("count sidings=2-1 headshunt=2 wagons=2 start=2:1/", "value=4")
}

impl Shuffling for Inglenook {
    /// The wagons on each track.
    type Layout = Vec<usize>;
    type Move = Move;

    fn vehicles(&self) -> usize {
        self.wagons
    }

    fn space(
        &self,
        question: Question,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Shuffles<Vec<usize>, Move>> {
        let (capacities, sorted) = (self.capacities()?, self.sorted()?);
        let start = if question == Question::Explore { sorted.clone() } else { self.unsorted()? };
        let state = |tracks: Tracks| {
            (
                tracks.iter().map(Vec::len).collect_vec(),
                tracks.concat().iter().map(|wagon| wagon - 1).collect(),
            )
        };
        let space = Shuffles::try_new(
            state(start),
            state(sorted),
            |lengths, wagons| moves(&capacities, lengths, wagons),
            go_on,
        )?;
        Ok(space.labelled(|lengths, wagons| {
            let mut wagons = wagons.iter().map(|wagon| wagon + 1);
            picture::spelling(
                &lengths.iter().map(|&length| wagons.by_ref().take(length).collect()).collect_vec(),
            )
        }))
    }

    fn solution(moves: &[Move]) -> Sorting {
        Sorting::new(moves.iter().copied())
    }
}

/// The wagons are listed track by track, so a cut hops over the sidings before its own.
fn moves(
    capacities: &[usize],
    lengths: &[usize],
    wagons: &[u8],
) -> Vec<(Move, Vec<usize>, Vec<u8>)> {
    let (mut moves, head) = (Vec::new(), lengths[0]);
    for (siding, is_drawn) in (1..lengths.len()).cartesian_product([true, false]) {
        let mouth: usize = lengths[..siding].iter().sum();
        let (from, to) = if is_drawn { (siding, 0) } else { (0, siding) };
        for cut in 1..=lengths[from].min(capacities[to] - lengths[to]) {
            let (mut lengths, mut wagons) = (lengths.to_vec(), wagons.to_vec());
            lengths[from] -= cut;
            lengths[to] += cut;
            match is_drawn {
                true => wagons[head..mouth + cut].rotate_right(cut),
                false => wagons[head - cut..mouth].rotate_left(cut),
            }
            moves.push((
                (siding, if is_drawn { cut as i32 } else { -(cut as i32) }),
                lengths,
                wagons,
            ));
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use alcuin_core::{Problem, Run};

    use super::*;

    #[test]
    fn the_best_sortings_are_those_that_the_checker_accepts() {
        let cuts = (1..=2).cartesian_product([-2, -1, 1, 2]).collect_vec();
        for start in ["21/3", "3:1/2", "31:/2", "1/23", "12/3", "3:12/", "23:1"] {
            let yard = Inglenook::new([2, 2], 2, 3).start(start);
            let valid = |length| {
                let all = (0..length).map(|_| cuts.iter().copied()).multi_cartesian_product();
                all.filter(|moves| yard.check(&Sorting::new(moves.clone())).is_ok()).count()
            };
            let best = (0..=5).map(|length| (length, valid(length))).find(|best| best.1 > 0);
            let answer = inglenook().count(&yard, &Run::new()).unwrap();
            let found = answer.value().zip(answer.count().cloned()).filter(|found| found.0 <= 5);
            assert_eq!(found, best.map(|(length, count)| (length, count.into())), "{start}");
        }
    }

    #[test]
    fn starts_are_read_in_each_spelling() {
        let read = |start: &str| Inglenook::new([2, 2], 2, 4).start(start).unsorted();
        for start in ["4:21/3", "4:/21/3", "4:2,1/3", " 4 : 2 1 / 3 "] {
            assert_eq!(read(start).unwrap(), [vec![4], vec![2, 1], vec![3]]);
        }
        for (start, message) in [
            ("123/4", "siding 1 holds"),
            ("12/3", "each of"),
            ("1/2/34", "only 2"),
            ("1x/34", "\"x\""),
        ] {
            assert!(read(start).unwrap_err().to_string().contains(message));
        }
    }
}
