//! Lines as rows of fields, as spreadsheets and programs save them.

use super::text::Source;
use crate::error::Result;

/// One line of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its number in the file.
    pub line: usize,
    /// Its fields, trimmed and unquoted. The last is not empty.
    pub fields: Vec<String>,
}

impl Source {
    /// Splits numbered lines into fields: at semicolons if every line has one, or else at commas if
    /// any has, or else at tabs if any has an empty field between two, or else at white space.
    ///
    /// Empty fields at the end of a row are left out, and so are rows that have no others.
    pub fn table(&self, lines: &[(usize, &str)]) -> Result<Vec<Row>> {
        let texts = || lines.iter().map(|(_, text)| text);
        let separator = if texts().all(|text| text.contains(';')) {
            Some(b';')
        } else if texts().any(|text| text.contains(',')) {
            Some(b',')
        } else {
            texts().any(|text| text.contains("\t\t")).then_some(b'\t')
        };
        let mut parser =
            separator.map(|byte| csv_core::ReaderBuilder::new().delimiter(byte).build());
        let mut rows = Vec::new();
        for &(line, text) in lines {
            self.ensure_utf8(line, text)?;
            if text.matches('"').count() % 2 == 1 {
                return Err(self.error(line, "a quotation mark is not closed"));
            }
            let mut fields = match &mut parser {
                Some(parser) => split(parser, text),
                None => text.split_whitespace().map(|word| word.trim_matches('"').into()).collect(),
            };
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            if !fields.is_empty() {
                rows.push(Row { line, fields });
            }
        }
        Ok(rows)
    }

    /// Refuses the first row that is not as wide as the first of all, and returns that width.
    pub fn width(&self, rows: &[Row]) -> Result<usize> {
        let Some(first) = rows.first() else { return Ok(0) };
        let width = first.fields.len();
        match rows.iter().find(|row| row.fields.len() != width) {
            Some(Row { line, fields }) => Err(self.error(
                *line,
                format_args!("it has {} fields, and line {} has {width}", fields.len(), first.line),
            )),
            None => Ok(width),
        }
    }
}

fn split(parser: &mut csv_core::Reader, line: &str) -> Vec<String> {
    parser.reset();
    let (mut rest, mut fields) = (line.as_bytes(), Vec::new());
    let (mut field, mut length) = (vec![0; line.len() + 1], 0);
    loop {
        let (result, read, written) = parser.read_field(rest, &mut field[length..]);
        (rest, length) = (&rest[read..], length + written);
        match result {
            csv_core::ReadFieldResult::Field { .. } => {
                let text = String::from_utf8_lossy(&field[..std::mem::take(&mut length)]);
                fields.push(text.trim().trim_matches('"').to_owned());
            }
            csv_core::ReadFieldResult::InputEmpty => {}
            _ => return fields,
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn read(text: &str) -> Result<Vec<Vec<String>>> {
        let source = Source::new("f", text);
        let rows = source.table(&source.content(&["#"]).collect_vec())?;
        source.width(&rows)?;
        Ok(rows.into_iter().map(|row| row.fields).collect())
    }

    #[test]
    fn each_separator_gives_the_same_fields() {
        for text in ["1 2\n3  4", "1,2,\n,,\n3, \"4\",", "1;2\r\n\"3\";4 # note", "1\t2\n3\t4\t\t"]
        {
            assert_eq!(read(text).unwrap(), [["1", "2"], ["3", "4"]], "{text:?}");
        }
        assert_eq!(read("1,\"2,000\"").unwrap(), [["1", "2,000"]]);
        assert_eq!(read("1,5;2").unwrap(), [["1,5", "2"]]);
        assert_eq!(read("1\t\t2").unwrap(), [["1", "", "2"]]);
    }

    #[test]
    fn ragged_rows_and_open_quotes_are_refused() {
        let refusal = |text| read(text).unwrap_err().to_string();
        assert_eq!(refusal("1,2\n\n3"), "f, line 3: it has 1 fields, and line 1 has 2");
        assert_eq!(refusal("1,\"2\n3\",4"), "f, line 1: a quotation mark is not closed");
    }

    #[test]
    fn no_digit_of_arbitrary_text_is_lost() {
        let pieces = ["1", "2", "é", " ", "\t", ",", ";", "\"", "\n", "\r", "\u{feff}"];
        let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let text: String =
                (0..random.usize(0..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            if let Ok(rows) = read(&text) {
                assert_eq!(digits(&rows.concat().concat()), digits(&text), "{text:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 1000);
    }
}
