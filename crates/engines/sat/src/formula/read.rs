//! The DIMACS format.

use std::sync::Arc;

use alcuin_core::{Result, Source, quote};

use super::rules::{Formula, MOST_VARIABLES};
use crate::clauses::{Clauses, variable};

impl Formula {
    /// Reads DIMACS: the header `p cnf VARIABLES CLAUSES`, then clauses that each end in 0. Lines
    /// that start with `c` are comments, and a `%` ends the file.
    pub fn read(source: &Source) -> Result<Self> {
        let lines = source.lines().map(|(number, line)| (number, line.trim()));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', '#']));
        let (header, variables, promised) = header(source, &mut lines)?;
        let (mut clauses, mut clause, mut last) = (Clauses::new(variables), Vec::new(), header);
        for (number, line) in lines.take_while(|(_, line)| !line.starts_with('%')) {
            for word in line.split_whitespace() {
                let wrong = |cause| source.error(number, format_args!("{} {cause}", quote(word)));
                let literal = word.parse().map_err(|_| wrong("is not a literal".to_owned()))?;
                if clauses.len() == promised {
                    return Err(wrong(format!("comes after the header's {promised} clauses")));
                } else if variable(literal) > variables {
                    return Err(wrong(format!("is past the header's {variables} variables")));
                } else if literal == 0 {
                    clauses.push(clause.drain(..));
                } else {
                    clause.push(literal);
                }
            }
            last = number;
        }
        if !clause.is_empty() {
            source.warn(last, "the last clause lacks its 0; is the file cut short?");
            clauses.push(clause);
        }
        if clauses.len() < promised {
            let cause = format!("the file ends after {} of {promised} clauses", clauses.len());
            return Err(source.error(last, cause));
        }
        Ok(Self(Arc::new(clauses)))
    }
}

/// The header's line, and its numbers of variables and of clauses.
fn header<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize, usize)> {
    const NEEDED: &str = "the header \"p cnf VARIABLES CLAUSES\" is needed here";
    for (number, line) in lines {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["p", "cnf", variables, clauses] => {
                let numbers = variables.parse().ok().zip(clauses.parse().ok());
                let (variables, clauses) = numbers.ok_or_else(|| source.error(number, NEEDED))?;
                if variables > MOST_VARIABLES {
                    let cause =
                        format!("{variables} variables are over the limit of {MOST_VARIABLES}");
                    return Err(source.error(number, cause));
                }
                return Ok((number, variables, clauses));
            }
            ["p", ..] => return Err(source.error(number, NEEDED)),
            _ if words.iter().all(|word| word.parse::<i64>().is_ok()) => {
                return Err(source.error(number, NEEDED));
            }
            _ => source.warn(number, "this line before the header is taken for a title"),
        }
    }
    Err(source.error(source.lines().count().max(1), NEEDED))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        Formula::read(&Source::new("f", text)).map(|formula| formula.0.to_string())
    }

    #[test]
    fn files_as_people_save_them_read_alike() {
        for text in [
            "p cnf 3 2\n1 -2 0\n3 0\n",
            "\u{feff}c title\r\np\tcnf  3 2 \r\n\r\n 1\r\n-2 0 3\t0",
            "My formula\np cnf 3 2\n1 -2 0\nc between\n+3 0\n%\n0\n\n",
            "p cnf 3 2\n1 -2 0\n3",
        ] {
            assert_eq!(read(text).unwrap(), "p cnf 3 2\n1 -2 0\n3 0\n");
        }
    }

    #[test]
    fn bad_files_are_refused_at_their_line() {
        for (text, message) in [
            ("", "line 1: the header"),
            ("c\n1 2 0\n", "line 2: the header"),
            ("p wcnf 1 1\n", "line 1: the header"),
            ("p cnf -1 1\n", "line 1: the header"),
            ("p cnf 10000001 0\n", "line 1: 10000001 variables are over the limit"),
            ("p cnf 2 1\n1 x 0\n", "line 2: \"x\" is not a literal"),
            ("p cnf 2 1\n1 -2147483648 0\n", "line 2: \"-2147483648\" is past the header's 2"),
            ("p cnf 2 1\n1 0\n2 0\n", "line 3: \"2\" comes after the header's 1 clauses"),
            ("p cnf 2 3\n1 0\n2 0\n", "line 3: the file ends after 2 of 3 clauses"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{error}");
        }
    }
}
