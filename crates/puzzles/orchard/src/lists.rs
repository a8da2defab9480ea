//! Lists of points in a user's file: plain pairs, CSV, and the lists of Python and Mathematica.
//!
//! Points that no brackets gather make one list, up to a blank line, a title, or the end of a line
//! that has several with commas between them.

use alcuin_core::surd::{Parser, Surd, Value};
use alcuin_core::{Coordinates, Error, Result, Source, ensure};
use itertools::Itertools;

const MOST_POINTS: usize = 1000;

#[derive(Default)]
pub(crate) struct List {
    pub(crate) line: usize,
    pub(crate) points: Vec<[Surd; 2]>,
    /// The most digits after a decimal point.
    pub(crate) decimals: usize,
}

#[derive(Default)]
struct ListBuilder {
    lists: Vec<List>,
    open: List,
}

pub(crate) fn read(source: &Source) -> Result<Vec<List>> {
    let (mut builder, lines) = (ListBuilder::default(), source.coordinates()?);
    let is_row = |line: &Coordinates| !line.text.contains(['(', '[', '{']);
    // Where every row is followed by an empty line, gaps say nothing.
    let is_double_spaced = lines.iter().skip(1).all(|line| line.follows_gap && is_row(line));
    let mut gaps = Vec::new();
    for lines in lines.chunk_by(|_, next| next.is_continuation) {
        if lines[0].follows_gap && !is_double_spaced {
            if is_row(&lines[0]) && !builder.open.points.is_empty() {
                gaps.push(lines[0].line);
            }
            builder.close();
        }
        builder.statement(source, lines)?;
    }
    builder.close();
    // One list with a stray empty line looks like two, but seldom like two of one length.
    for (list, next) in builder.lists.iter().tuple_windows() {
        if list.points.len() != next.points.len() && gaps.binary_search(&next.line).is_ok() {
            source.warn(next.line, "another list starts here, after an empty line or a title");
        }
    }
    Ok(builder.lists)
}

impl ListBuilder {
    fn close(&mut self) {
        let list = std::mem::take(&mut self.open);
        self.lists.extend((!list.points.is_empty()).then_some(list));
    }

    /// Takes in a line, with those that its brackets run on to.
    fn statement(&mut self, source: &Source, lines: &[Coordinates]) -> Result<()> {
        let text = &lines.iter().map(|line| &line.text).join("\n");
        // A spreadsheet leaves empty cells in the rows and columns round a table.
        let cells: Vec<_> = text.split([',', ';']).filter(|cell| !cell.trim().is_empty()).collect();
        let is_row = cells.len() <= 2 && !text.contains(['(', '[', '{']);
        let text = if is_row { &cells.join(",") } else { text };
        let is_spaced = !text.contains([',', ';']) && text.split_whitespace().count() == 2;
        let text = if is_spaced {
            text.split_whitespace().collect::<Vec<_>>().join(",")
        } else {
            text.to_owned()
        };
        let text = text.strip_suffix(").").map_or(text.clone(), |list| format!("{list})"));
        let breaks: Vec<_> = text.match_indices('\n').map(|found| found.0).collect();
        let line_at = |offset: usize| lines[breaks.partition_point(|&at| at < offset)].line;
        let mut parser = Parser::new(&text);
        let values = parser.all().map_err(|error| source.error(line_at(parser.offset()), error))?;
        let is_whole_list = values.len() > 2
            && lines[0].labels < 2
            && !text.ends_with(',')
            && ["),", "],", "},"].iter().any(|gap| text.contains(gap));
        let decimals = parser.decimals();
        let place = &|offset| (line_at(offset), decimals);
        if matches!(values.first(), Some(Value::Number(_))) {
            return self
                .gather(Value::List(0, values), place)
                .map_err(|(line, error)| source.error(line, error));
        }
        values
            .into_iter()
            .try_for_each(|value| self.gather(value, place))
            .map_err(|(line, error)| source.error(line, error))?;
        if is_whole_list {
            self.close();
        }
        Ok(())
    }

    /// `place` gives an offset's line, and the decimals of the statement.
    fn gather(
        &mut self,
        value: Value,
        place: &dyn Fn(usize) -> (usize, usize),
    ) -> Result<(), (usize, Error)> {
        let Value::List(offset, values) = value else {
            return Err((place(0).0, Error::new("a number stands where a point should")));
        };
        if values.iter().any(|value| matches!(value, Value::Number(_))) {
            return self.add(values, place(offset)).map_err(|error| (place(offset).0, error));
        }
        self.close();
        values.into_iter().try_for_each(|value| self.gather(value, place))?;
        self.close();
        Ok(())
    }

    fn add(&mut self, values: Vec<Value>, (line, decimals): (usize, usize)) -> Result<()> {
        let count = values.len();
        let Ok([Value::Number(x), Value::Number(y)]) = <[Value; 2]>::try_from(values) else {
            return Err(Error::new(format!("a point is two numbers, not {count}")));
        };
        ensure!(self.open.points.len() < MOST_POINTS, "a list has at most {MOST_POINTS} points");
        if self.open.points.is_empty() {
            self.open.line = line;
        }
        self.open.decimals = self.open.decimals.max(decimals);
        self.open.points.push([x, y]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn approximately(text: &str) -> Result<Vec<Vec<[f64; 2]>>> {
        let rounded =
            |point: &[Surd; 2]| point.each_ref().map(|x| (x.approximate() * 1e3).round() / 1e3);
        Ok(read(&Source::new("f", text))?
            .iter()
            .map(|list| list.points.iter().map(rounded).collect())
            .collect())
    }

    #[test]
    fn every_spelling_reads_alike() {
        for text in [
            "0 -1\n1/2 2sqrt2\n(1+√5)/2 3",
            "\u{feff}My points\r\nx,y\r\n0,-1\r\n\"0.5\",\"sqrt(8)\" # two\r\n2/(sqrt5 - 1); 3.\r\n",
            "import numpy as np\npoints = np.array([\n  [0, -1],\n\n  [Fraction(1, 2), 2 * np.sqrt(2)],\n  [.5 + 5**0.5 / 2, 3e0],\n])",
            "(* trees *)\npts = {{0, -1}, {2^-1, 2 Sqrt[2]}, {GoldenRatio, 30*^-1}};",
            "(0, −1), (1/2, 4/√2),\n(1/2 + Sqrt[5/4], (√2+√5)*(√5-√2)).",
            "sep=,\nTitle,\n,,\n,0,-1\n,0.5,√8,\n,GoldenRatio,3\n,",
            "n=3\nP=(0,-1), Q=(1/2,√8)\nR=(GoldenRatio,3)",
            "0 -1\n\n1/2 √8\n\nGoldenRatio 3\n\n",
            "A: (0, -1)\nB: (1/2, 8^(1/2))\nC = (GoldenRatio, 3)",
        ] {
            assert_eq!(
                approximately(text).unwrap(),
                [[[0.0, -1.0], [0.5, 2.828], [1.618, 3.0]]],
                "{text}"
            );
        }
        for text in
            ["0 0\n1 1\n2 2\n\n3 3", "[[(0,0),(1,1),(2,2)],[(3,3)]]", "(0,0), (1,1), (2,2)\n(3,3)"]
        {
            assert_eq!(
                approximately(text).unwrap().iter().map(Vec::len).collect::<Vec<_>>(),
                [3, 1]
            );
        }
    }

    #[test]
    fn a_gap_between_unequal_lists_is_named() {
        for (text, warnings) in [("0 0\n1 1\n\n2 2\n3 3", 0), ("0 0\n\n1 1\n2 2\n3 3", 1)] {
            let source = Source::new("f", text);
            assert_eq!((read(&source).unwrap().len(), source.warnings().len()), (2, warnings));
        }
    }

    #[test]
    fn bad_lists_are_refused_at_their_line() {
        let deep = "(".repeat(1000);
        for (text, message) in [
            ("0 0\n1,2,3", "line 2: a point is two numbers"),
            ("[(0,0),\n(1,q)]", "line 2: cannot read \"q)]\""),
            ("[(0,0),\n(1,1)", "line 2: it ends too soon"),
            ("x,y\nNaN,0\n1,1", "line 2: \"NaN\" stands where a number should"),
            ("#DIV/0!,0\n1,1", "line 1: \"#DIV/0!\" stands"),
            ("0 0\nelm,1,2", "line 2: cannot read"),
            ("1/0 2", "line 1: it divides by 0"),
            ("sqrt(1+√2), 1", "line 1: nested square roots"),
            ("9^99^99, 1", "line 1: a power must"),
            (&deep, "line 1: it is nested too deeply"),
        ] {
            let error = approximately(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{error}");
        }
    }

    #[test]
    fn arbitrary_text_is_read_or_refused() {
        let words = [
            "(", ")", "[", "]", ",", " ", "\n", "1", "6", ".", "e", "-", "/", "^", "√", "sqrt",
            "S", "é", "*", "=",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |_| {
            (0..random.usize(..12)).map(|_| *random.choice(&words).unwrap()).collect::<String>()
        };
        let refused =
            (0..20_000).map(&mut text).filter(|text| approximately(text).is_err()).count();
        assert!((5000..19_000).contains(&refused));
    }
}
