//! Lists of points in a user's file: plain pairs, CSV, and the lists of Python and Mathematica.
//!
//! Points that no brackets gather make one list, up to a blank line, a title, or the end of a line
//! that has several with commas between them.

use alcuin_core::surd::{Parser, Surd, Value};
use alcuin_core::{Error, Result, Source, ensure};

const MOST_POINTS: usize = 1000;

#[derive(Default)]
pub(crate) struct List {
    pub(crate) line: usize,
    pub(crate) points: Vec<[Surd; 2]>,
    /// The most digits after a decimal point.
    pub(crate) decimals: usize,
}

#[derive(Default)]
struct Gatherer {
    lists: Vec<List>,
    open: List,
}

pub(crate) fn read(source: &Source) -> Result<Vec<List>> {
    let mut gatherer = Gatherer::default();
    let mut lines = source.lines();
    while let Some((number, whole)) = lines.next() {
        let (line, is_blank) = (uncommented(whole), whole.trim().is_empty());
        let imbalance = |line: &str| {
            line.matches(['(', '[', '{']).count() as isize
                - line.matches([')', ']', '}']).count() as isize
        };
        let data = line.rsplit(['=', ':']).next().unwrap_or(line).trim();
        if (is_title(data) || whole.starts_with('#')) && is_spoilt_point(whole.trim()) {
            let first = whole.split([',', ';', '\t']).next().unwrap_or(whole);
            return Err(
                source.error(number, format_args!("{first:.30?} stands where a number should"))
            );
        } else if is_blank || is_title(data) {
            // A title comes before its points. Among them, it is more likely a slip.
            if !is_blank
                && !gatherer.open.points.is_empty()
                && data.contains(|c: char| c.is_ascii_digit())
            {
                source.warn(number, "this line is taken for the title of another list");
            }
            gatherer.close();
            continue;
        }
        let (mut text, mut depth) = (data.to_owned(), imbalance(data));
        while depth > 0
            && let Some(line) = lines.next().map(|(_, line)| uncommented(line))
        {
            depth += imbalance(line);
            text.extend(["\n", line]);
        }
        gatherer.statement(source, number, &text)?;
    }
    gatherer.close();
    Ok(gatherer.lists)
}

fn uncommented(line: &str) -> &str {
    ["#", "//", "(*"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line))
}

/// It starts with a word that no number does.
fn is_title(line: &str) -> bool {
    let line = line.trim_start_matches(['"', '\'']);
    let word = line.split(|c: char| !c.is_alphabetic() && c != '.').next().unwrap_or("");
    let names =
        ["sqrt", "Sqrt", "Fraction", "Rational", "S", "GoldenRatio", "array", "Point", "List"];
    let is_call = names.iter().any(|name| word.rsplit('.').next() == Some(name))
        && !line[word.len()..].starts_with(' ');
    line.starts_with(char::is_alphabetic) && !is_call
}

/// A row of a table whose first number is something else, such as `NaN` or `#DIV/0!`. It must not pass
/// for a title or a comment.
fn is_spoilt_point(line: &str) -> bool {
    let is_number = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || "-+.".contains(c))
            && Parser::new(word).all().is_ok()
    };
    match line.split([',', ';', '\t']).collect::<Vec<_>>()[..] {
        [first, last] => {
            is_number(last) && first.trim_start_matches('#').starts_with(char::is_alphabetic)
        }
        _ => line.split_once(' ').is_some_and(|(first, last)| {
            ["nan", "inf", "infinity", "na", "n/a"].contains(&first.to_lowercase().as_str())
                && is_number(last.trim())
        }),
    }
}

impl Gatherer {
    fn close(&mut self) {
        let list = std::mem::take(&mut self.open);
        self.lists.extend((!list.points.is_empty()).then_some(list));
    }

    /// Takes in a line, with those that its brackets run on to.
    fn statement(&mut self, source: &Source, first: usize, text: &str) -> Result<()> {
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
        let line_at = |offset: usize| first + breaks.partition_point(|&at| at < offset);
        let mut parser = Parser::new(&text);
        let values = parser.all().map_err(|error| source.error(line_at(parser.offset()), error))?;
        let is_whole_list = values.len() > 2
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
    fn bad_lists_are_refused_at_their_line() {
        let deep = "(".repeat(1000);
        for (text, message) in [
            ("0 0\n1,2,3", "line 2: a point is two numbers"),
            ("[(0,0),\n(1,q)]", "line 2: cannot read \"q)]\""),
            ("[(0,0),\n(1,1)", "line 2: it ends too soon"),
            ("x,y\nNaN,0\n1,1", "line 2: \"NaN\" stands where a number should"),
            ("#DIV/0!,0\n1,1", "line 1: \"#DIV/0!\" stands"),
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
