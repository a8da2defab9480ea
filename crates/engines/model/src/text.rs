//! A solution as MiniZinc's data, and as a picture.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use crate::assignment::Assignment;
use crate::model::{Model, OBJECTIVE, Output};

fn words(output: &Output, solution: &Assignment) -> Vec<String> {
    let values = solution.values(&output.name).unwrap_or_default().into_iter();
    values
        .map(|value| if output.is_boolean { (value != 0).to_string() } else { value.to_string() })
        .collect()
}

/// As MiniZinc wants it from a solver.
pub(crate) fn for_minizinc(model: &Model, solution: &Assignment) -> String {
    let line = |output: &Output| {
        let (name, values, ranges) = (
            &output.name,
            words(output, solution).join(", "),
            output.dimensions.iter().map(|[first, last]| format!("{first}..{last}")),
        );
        match output.dimensions.len() {
            0 => format!("{name} = {values};\n"),
            dimensions => {
                format!("{name} = array{dimensions}d({}, [{values}]);\n", ranges.format(", "))
            }
        }
    };
    model.shown().iter().filter(|output| output.name != OBJECTIVE).map(line).collect()
}

/// How many values an output has in a row.
fn width(output: &Output) -> usize {
    output.dimensions.last().map_or(1, |[first, last]| (last - first + 1).max(1) as usize)
}

pub(crate) fn text(model: &Model, solution: &Assignment) -> String {
    let block = |output: &Output| {
        let words = words(output, solution);
        let (longest, gap) = (
            words.iter().map(String::len).max().unwrap_or(0),
            if output.dimensions.len() > 1 { "\n  " } else { " " },
        );
        let rows = words.chunks(width(output)).map(|row| {
            format!("{gap}{}", row.iter().map(|word| format!("{word:>longest$}")).format(" "))
        });
        format!("{} ={}", output.name, rows.format(""))
    };
    model.shown().iter().map(block).join("\n")
}

/// Each output is a row or a grid of cells, tinted by their values.
pub(crate) fn draw(model: &Model, solution: &Assignment) -> Picture {
    let (mut picture, mut top) = (Picture::new(), 0.0);
    for output in model.shown() {
        let values = solution.values(&output.name).unwrap_or_default();
        picture.label([-0.3, top + 0.5], &output.name, 0.45, Align::End);
        for (place, value) in values.iter().enumerate() {
            let [x, y] = [(place % width(output)) as f64, top + (place / width(output)) as f64];
            let word = value.to_string();
            picture.rectangle(
                [x + 0.03, y + 0.03],
                [0.94; 2],
                Colour::nth(value.rem_euclid(7) as usize).blend(Colour::PAPER, 0.6),
            );
            picture.label(
                [x + 0.5, y + 0.5],
                &word,
                (1.4 / word.len() as f64).min(0.5),
                Align::Centre,
            );
        }
        top += values.len().div_ceil(width(output)).max(1) as f64 + 0.5;
    }
    picture
}
