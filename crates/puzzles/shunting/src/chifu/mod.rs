//! The problem `chifu-chemulpo`.

mod picture;
mod rules;

use alcuin_core::{Describe, Question, Result};
use alcuin_graph::Shuffles;
use itertools::iproduct;

pub use self::rules::{ChifuChemulpo, End, Reversal, Transfer};
use crate::shuffling::{Shuffling, strategies};

/// The problem `chifu-chemulpo`.
pub fn chifu_chemulpo() -> Describe<ChifuChemulpo> {
    let describe = Describe::new("chifu-chemulpo", ChifuChemulpo::new(8, 4))
        .about("Reverse the wagons on a main line by way of a loop")
        .rules(
            "The wagons start in order on the main line, which they fill, and the engine on the loop. \
             They are to end reversed, with the engine on the loop.\n\
             A move takes one of the two outermost vehicles at either end of the main line onto that \
             end of the loop, or puts one back in either of those places. From a full main line, or \
             into one that it fills, only the second place serves.",
        )
        .nouns("reversal", "reversals")
        .param("wagons", "How many wagons", |puzzle| &mut puzzle.wagons)
        .within(1..=15)
        .param("loop", "The vehicles that the loop holds", |puzzle| &mut puzzle.loop_room)
        .within(1..=16);
    strategies(describe)
        .text(picture::text)
        .picture(picture::draw)
        .known("solve wagons=6 loop=3", "value=18")
        .known("explore wagons=6 loop=3", "count=15120")
}

impl Shuffling for ChifuChemulpo {
    /// The vehicles on the main line. They are listed from the left, and then those on the loop.
    type Layout = usize;
    type Move = Transfer;

    fn vehicles(&self) -> usize {
        self.wagons + 1
    }

    fn space(&self, _: Question, _: &dyn Fn() -> Result<()>) -> Result<Shuffles<usize, Transfer>> {
        let (full, wagons) = (self.wagons, 1..=self.wagons as u8);
        let [start, goal] =
            [wagons.clone().chain([0]).collect(), wagons.rev().chain([0]).collect()];
        let space = Shuffles::new((full, start), (full, goal), |&main, vehicles| {
            let moves = iproduct!([true, false], [End::Left, End::Right], 1..=2).filter_map(
                |(onto_loop, end, place)| {
                    // A move back undoes a move onto the loop from a main line that is one longer.
                    let longer = main + usize::from(!onto_loop);
                    let is_open = place <= longer && (place == 2 || longer < full);
                    (is_open && longer <= full && full + 1 - longer < self.loop_room)
                        .then_some(())?;
                    let mut vehicles = vehicles.to_vec();
                    let passed = match end {
                        End::Left => &mut vehicles[place - 1..longer],
                        End::Right => &mut vehicles[longer - place..],
                    };
                    if onto_loop {
                        passed.rotate_left(1)
                    } else {
                        passed.rotate_right(1)
                    }
                    Some((
                        Transfer::new(end, place, onto_loop),
                        longer - usize::from(onto_loop),
                        vehicles,
                    ))
                },
            );
            moves.collect()
        });
        Ok(space
            .labelled(|&main, vehicles| picture::spelling(&vehicles[..main], &vehicles[main..])))
    }

    fn solution(moves: &[Transfer]) -> Reversal {
        Reversal::new(moves.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use alcuin_core::Run;

    use super::*;

    #[test]
    fn the_states_and_routes_are_those_that_the_rules_allow() {
        for (wagons, room) in iproduct!(1..=4, 1..=5) {
            let puzzle = ChifuChemulpo::new(wagons, room);
            let end =
                |moves: &[Transfer]| puzzle.replay(&Reversal::new(moves.to_vec())).ok()?.pop();
            // For each state: a shortest route to it, and the number of those.
            let mut known = HashMap::from([(end(&[]).unwrap(), (Vec::new(), 1_u64))]);
            let mut level: Vec<_> = known.keys().cloned().collect();
            while !level.is_empty() {
                for (from, side, place, onto) in iproduct!(
                    std::mem::take(&mut level),
                    [End::Left, End::Right],
                    1..=2,
                    [true, false]
                ) {
                    let (route, ways) = known[&from].clone();
                    let route = [route, vec![Transfer::new(side, place, onto)]].concat();
                    let Some(to) = end(&route) else { continue };
                    level.extend((!known.contains_key(&to)).then(|| to.clone()));
                    let (best, count) = known.entry(to).or_insert((route.clone(), 0));
                    *count += if best.len() == route.len() { ways } else { 0 };
                }
            }
            let goal = known.get(&[(1..=wagons as u8).rev().collect(), [0].into()]);
            let counted = chifu_chemulpo().count(&puzzle, &Run::new()).unwrap();
            assert_eq!(counted.count(), Some(&goal.map_or(0, |goal| goal.1).into()));
            assert_eq!(
                chifu_chemulpo().explore(&puzzle, &Run::new()).unwrap().count(),
                Some(&known.len().into())
            );
        }
    }
}
