//! A sweep's answers as a table in text or markup, as CSV, as a b-file or as JSON lines.

use std::io::{self, Write};

use alcuin_core::{Answer, Error, Json, Question, Record, Status};
use itertools::Itertools;

use super::markup;
use crate::flags::Format;
use crate::outcome::{Outcome, warn};
use crate::sweep::Sweep;

/// Takes a sweep's records in order. All but a table, which needs its widths, print at once.
pub(crate) struct Rows<'a> {
    sweep: &'a Sweep,
    /// `None` for JSON.
    format: Option<Format>,
    question: Question,
    cells: Vec<(Vec<i64>, String)>,
    is_first: bool,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(sweep: &'a Sweep, format: Option<Format>, question: Question) -> Self {
        Self { sweep, format, question, cells: Vec::new(), is_first: true }
    }

    pub(crate) fn prints_at_once(&self) -> bool {
        matches!(self.format, None | Some(Format::Csv | Format::Bfile))
    }

    /// Returns whether more rows are of any use.
    pub(crate) fn add(
        &mut self,
        point: &[i64],
        record: &Record,
        out: &mut impl Write,
    ) -> Outcome<bool> {
        let answer = record.answer();
        match self.format {
            None => writeln!(out, "{record}")?,
            Some(Format::Table | Format::Markdown | Format::Latex) => {
                self.cells.push((point.to_vec(), cell(answer)));
            }
            Some(Format::Csv) => out.write_all(&self.csv(point, answer)?)?,
            Some(Format::Bfile) => match (term(answer), answer.status()) {
                (Some(term), _) => writeln!(out, "{} {term}", point[0])?,
                (None, Status::Solved) => {
                    return Err(Error::new(
                        "a b-file needs numbers, and a solution here has no value; try count",
                    )
                    .into());
                }
                (None, status) => {
                    let label = self.sweep.label(point);
                    warn(format_args!(
                        "a b-file has no gaps, so it ends before {label}, which is {status}"
                    ));
                    return Ok(false);
                }
            },
        }
        self.is_first = false;
        out.flush()?;
        Ok(true)
    }

    fn csv(&self, point: &[i64], answer: &Answer<Json>) -> io::Result<Vec<u8>> {
        fn field(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let fields = [
            ("status", answer.status().to_string()),
            ("value", answer.outcome().map_or_else(|| field(answer.value()), str::to_owned)),
            ("count", field(answer.count())),
            ("lower", field(answer.lower_bound())),
            ("upper", field(answer.upper_bound())),
            ("reason", field(answer.reason())),
        ];
        let fields = self.sweep.names().zip(point.iter().map(i64::to_string)).chain(fields);
        let (names, values): (Vec<_>, Vec<_>) = fields.unzip();
        let mut writer = csv::Writer::from_writer(Vec::new());
        if self.is_first {
            writer.write_record(names)?;
        }
        writer.write_record(values)?;
        writer.into_inner().map_err(|failure| failure.into_error())
    }

    pub(crate) fn finish(self, out: &mut impl Write) -> Outcome<()> {
        let Some((first, _)) = self.cells.first() else { return Ok(()) };
        let mut rows = Vec::new();
        if let [down, across] = self.sweep.names().collect_vec()[..] {
            let top = self.cells.iter().take_while(|(point, _)| point[0] == first[0]);
            let heads = top.map(|(point, _)| point[1].to_string());
            rows.push([format!("{down} \\ {across}")].into_iter().chain(heads).collect());
            for row in self.cells.chunk_by(|(one, _), (other, _)| one[0] == other[0]) {
                let cells = row.iter().map(|(_, cell)| cell.clone());
                rows.push([row[0].0[0].to_string()].into_iter().chain(cells).collect());
            }
        } else {
            let what = if self.question == Question::Solve { "answer" } else { "count" };
            rows.push(self.sweep.names().chain([what]).map(str::to_owned).collect());
            for (point, cell) in self.cells {
                rows.push(point.iter().map(i64::to_string).chain([cell]).collect());
            }
        }
        let table = match self.format {
            Some(Format::Markdown) => markup::markdown(&rows),
            Some(Format::Latex) => markup::latex(&rows),
            _ => aligned(&rows),
        };
        Ok(out.write_all(table.as_bytes())?)
    }
}

/// The number that a finished answer comes to, if any.
fn term(answer: &Answer<Json>) -> Option<String> {
    if answer.reason().is_some() {
        return None;
    }
    answer.count().map(ToString::to_string).or(answer.value().map(|n| n.to_string()))
}

fn cell(answer: &Answer<Json>) -> String {
    let Some(reason) = answer.reason() else {
        let outcome = answer.outcome().map(str::to_owned);
        return term(answer).or(outcome).unwrap_or_else(|| answer.status().to_string());
    };
    let known = match (answer.count(), answer.lower_bound(), answer.upper_bound()) {
        (Some(count), ..) => format!("≥{count}"),
        (_, Some(lower), Some(upper)) => format!("{lower}..{upper}"),
        (_, Some(lower), _) => format!("≥{lower}"),
        (_, _, Some(upper)) => format!("≤{upper}"),
        _ => "?".to_owned(),
    };
    format!("{known} (incomplete: {reason})")
}

/// Lines of cells, each flush right in its column.
pub(crate) fn aligned(rows: &[Vec<String>]) -> String {
    lines(rows, |_| false)
}

/// The same, but the first cell is a label and the last a remark, and those are flush left.
pub(crate) fn labelled_rows(rows: &[Vec<String>]) -> String {
    lines(rows, |column| column == 0 || column + 1 == rows[0].len())
}

fn lines(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> String {
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths = (0..).map_while(width).collect_vec();
    // `format!` pads to no more than 65,535.
    let cell = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.chars().count());
        if is_left(column) { format!("{cell}{padding}") } else { padding + cell }
    };
    let line =
        |row: &Vec<String>| format!("{}\n", row.iter().enumerate().map(cell).join("  ").trim_end());
    rows.iter().map(line).collect()
}
