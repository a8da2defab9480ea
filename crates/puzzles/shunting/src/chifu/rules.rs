//! What it is to reverse the Chifu-Chemulpo train.

use std::collections::VecDeque;

use alcuin_core::{Error, Objective, Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// Wagons fill a main line, and an engine stands on a loop beside it. Their order is to be reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChifuChemulpo {
    pub(crate) wagons: usize,
    pub(crate) loop_room: usize,
}

/// A solution of a [`ChifuChemulpo`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reversal {
    /// In order.
    pub moves: Vec<Transfer>,
}

/// One vehicle goes between the main line and the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transfer {
    /// The end of both lines at which it does.
    pub end: End,
    /// Its place on the main line, before or after: 1 is the outermost, and 2 the next.
    pub place: usize,
    /// Whether it goes onto the loop, and not back.
    pub onto_loop: bool,
}

/// An end of the lines. Wagon 1 starts at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// The left.
    Left,
    /// The right.
    Right,
}

impl Transfer {
    /// The transfer with these fields.
    pub fn new(end: End, place: usize, onto_loop: bool) -> Self {
        Self { end, place, onto_loop }
    }
}

impl Reversal {
    /// The reversal by these moves.
    pub fn new(moves: impl IntoIterator<Item = Transfer>) -> Self {
        Self { moves: moves.into_iter().collect() }
    }
}

/// The main line and the loop, from the left. The engine is vehicle 0.
pub(crate) type Lines = [VecDeque<u8>; 2];

impl ChifuChemulpo {
    /// So many wagons, and a loop that holds so many vehicles.
    pub fn new(wagons: usize, loop_room: usize) -> Self {
        Self { wagons, loop_room }
    }

    /// The lines at the start and after each move.
    pub(crate) fn replay(&self, reversal: &Reversal) -> Result<Vec<Lines>> {
        let mut scenes = vec![[(1..=self.wagons as u8).collect(), [0].into()]];
        for (number, transfer) in (1..).zip(&reversal.moves) {
            let mut lines: Lines = scenes[number - 1].clone();
            let turn = |lines: &mut Lines| {
                if transfer.end == End::Right {
                    lines.iter_mut().for_each(|line| line.make_contiguous().reverse());
                }
            };
            turn(&mut lines);
            self.at_the_left(&mut lines, transfer)
                .map_err(|error| error.at(format_args!("move {number}")))?;
            turn(&mut lines);
            scenes.push(lines);
        }
        Ok(scenes)
    }

    fn at_the_left(
        &self,
        [main, side]: &mut Lines,
        &Transfer { place, onto_loop, .. }: &Transfer,
    ) -> Result<()> {
        let with_it = main.len() + usize::from(!onto_loop);
        ensure!((1..=with_it.min(2)).contains(&place), "there is no such place");
        ensure!(
            place == 2 || with_it < self.wagons,
            "on a full main line only the second place serves"
        );
        if onto_loop {
            ensure!(side.len() < self.loop_room, "the loop is full");
            side.extend(main.remove(place - 1));
            side.rotate_right(1);
        } else {
            ensure!(main.len() < self.wagons, "the main line is full");
            main.insert(
                place - 1,
                side.pop_front().ok_or_else(|| Error::new("the loop is empty"))?,
            );
        }
        Ok(())
    }
}

impl Problem for ChifuChemulpo {
    type Solution = Reversal;

    fn check(&self, reversal: &Reversal) -> Result<()> {
        let reversed: Lines = [(1..=self.wagons as u8).rev().collect(), [0].into()];
        ensure!(self.replay(reversal)?.last() == Some(&reversed), "the wagons do not end reversed");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, reversal: &Reversal) -> Option<i64> {
        Some(reversal.moves.len() as i64)
    }
}
