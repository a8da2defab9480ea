//! A piece slides over empty cells, and the pieces that the goal shows must end where it shows them.

use alcuin_core::{Error, Objective, Problem, Result, ensure, quote};
use serde::{Deserialize, Serialize};

use super::plan::{DIRECTIONS, Metric, Sliding, Tray};

/// A solution of [`Sliding`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slides {
    /// In order.
    pub moves: Vec<Slide>,
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slide {
    /// The piece's name.
    pub piece: String,
    /// A letter for each step: `U`, `D`, `L` or `R`.
    pub way: String,
}

impl Tray {
    /// Makes a move. Returns the piece's number, and its anchor at the start and after each step.
    pub(super) fn slide(
        &self,
        anchors: &mut [usize],
        slide: &Slide,
    ) -> Result<(usize, Vec<usize>)> {
        let name = quote(&slide.piece);
        let number = self.pieces.iter().position(|piece| piece.name == slide.piece);
        let number = number.ok_or_else(|| Error::new(format!("there is no piece {name}")))?;
        let (piece, owners) = (&self.pieces[number], self.owners(anchors));
        let mut trail = vec![anchors[number]];
        for letter in slide.way.chars() {
            let direction = DIRECTIONS.iter().find(|direction| direction.0 == letter);
            let (_, by) =
                direction.ok_or_else(|| Error::new(format!("{letter:?} is no direction")))?;
            let to = self.stepped(piece, anchors[number], *by);
            let to = to.ok_or_else(|| Error::new(format!("{name} cannot go {letter}")))?;
            let mut cells = self.covered(piece, to).into_iter().flatten();
            let is_clear = cells.all(|cell| owners[cell].is_none_or(|owner| owner == number));
            ensure!(is_clear, "{name} runs into another piece");
            anchors[number] = to;
            trail.push(to);
        }
        Ok((number, trail))
    }
}

impl Problem for Sliding {
    type Solution = Slides;

    fn validate(&self) -> Result<()> {
        self.tray().map(drop)
    }

    fn check(&self, slides: &Slides) -> Result<()> {
        let tray = self.tray()?;
        let mut anchors = tray.start();
        for (number, slide) in (1..).zip(&slides.moves) {
            let steps = slide.way.chars().count();
            let is_one = steps == 1 || steps > 1 && self.metric == Metric::Moves;
            ensure!(is_one, "move {number} has {steps} steps");
            tray.slide(&mut anchors, slide)
                .map_err(|error| error.at(format_args!("move {number}")))?;
        }
        for (piece, anchor) in tray.pieces.iter().zip(anchors) {
            let is_home = piece.goal.is_none_or(|goal| goal == anchor);
            ensure!(is_home, "{} does not end at its goal", quote(&piece.name));
        }
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, slides: &Slides) -> Option<i64> {
        Some(slides.moves.len() as i64)
    }
}
