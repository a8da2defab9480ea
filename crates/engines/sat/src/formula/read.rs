//! The DIMACS format, with the comments that the model counting competition gives a meaning (Fichte,
//! Hecher and Hamiti, 2021).

use alcuin_core::{Error, Result, Source, quote};

use super::rules::{Formula, MOST_VARIABLES, Weights};
use crate::clauses::{Clauses, variable};

const XOR: [char; 2] = ['x', 'X'];
const HEADER_NEEDED: &str = "the header \"p cnf VARIABLES CLAUSES\" is needed here";

impl Formula {
    /// Reads DIMACS: the header `p cnf VARIABLES CLAUSES`, then clauses that each end in 0. Lines
    /// that start with `c` are comments, and a `%` ends the clauses. The comments `c p show … 0` and
    /// `c ind … 0` name the variables by which counts and lists tell models apart. A line such as
    /// `x1 -2 3 0` needs an odd number of true literals.
    pub fn read(source: &Source) -> Result<Self> {
        read(source, Some(true))
    }
}

/// `project` is the parameter. It is dropped if it is true and there is nothing to project.
pub(super) fn read(source: &Source, project: Option<bool>) -> Result<Formula> {
    let lines = source.lines().map(|(number, line)| (number, line.trim()));
    let mut lines = lines.filter(|(_, line)| !is_comment(line) && !is_weight(line));
    let header = header(source, &mut lines)?;
    let [clauses, parities] = clauses(source, &header, &mut lines)?;
    for (number, line) in lines.filter(|(_, line)| *line != "0") {
        if is_clause(line) {
            return Err(source.error(number, "this clause comes after the % that ends them"));
        }
        source.warn(number, "this line after the % is passed over");
    }
    let is_heeded = project == Some(true);
    let projection = if is_heeded { projection(source, header.variables)? } else { None };
    Ok(Formula {
        parities: parities.into(),
        project: if is_heeded && projection.is_none() { None } else { project },
        projection: projection.map(Into::into),
        weights: weights(source),
        ..Formula::of(clauses)
    })
}

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['c', 'C', '#'])
}

/// The words of a line, up to any remark.
pub(super) fn data(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_whitespace().take_while(|word| !starts_remark(word))
}

fn starts_remark(word: &str) -> bool {
    matches!(word, "c" | "C") || word.starts_with(['#', '%']) || word.starts_with("//")
}

pub(super) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a line could be a clause, or an XOR constraint, perhaps a spoilt one.
fn is_clause(line: &str) -> bool {
    let words = data(line.strip_prefix(XOR).unwrap_or(line));
    let ends_as_one = words.clone().last() == Some("0");
    words.clone().next().is_some_and(is_integer) && (ends_as_one || words.clone().all(is_integer))
}

struct Header {
    line: usize,
    variables: usize,
    clauses: usize,
}

type Lines<'a, 'b> = &'a mut dyn Iterator<Item = (usize, &'b str)>;

fn header(source: &Source, lines: Lines) -> Result<Header> {
    for (line, text) in lines {
        let needed = || source.error(line, HEADER_NEEDED);
        match Vec::from_iter(data(&text.to_ascii_lowercase()))[..] {
            ["p", "cnf", variables, clauses] => {
                let numbers = variables.parse().ok().zip(clauses.parse().ok());
                let (variables, clauses) = numbers.ok_or_else(needed)?;
                if variables > MOST_VARIABLES {
                    let cause =
                        format!("{variables} variables are over the limit of {MOST_VARIABLES}");
                    return Err(source.error(line, cause));
                }
                return Ok(Header { line, variables, clauses });
            }
            ["p", ..] => return Err(needed()),
            _ if is_clause(text) => return Err(needed()),
            _ => source.pass_over(line),
        }
    }
    Err(source.error(source.lines().count().max(1), HEADER_NEEDED))
}

/// Those up to a `%`, and the XOR lines, which the header may or may not count. People add clauses and
/// leave the header as it was, so there may be more than it says. Fewer are a file that was cut short.
fn clauses(source: &Source, header: &Header, lines: Lines) -> Result<[Clauses; 2]> {
    let (mut clauses, mut clause) = (Clauses::new(header.variables), Vec::new());
    let (mut parities, mut last, mut first_empty) = (Clauses::default(), header.line, None);
    for (number, line) in lines.take_while(|(_, line)| !line.starts_with('%')) {
        last = number;
        if let Some(rest) = line.strip_prefix(XOR)
            && is_clause(line)
        {
            if !clause.is_empty() {
                return Err(source.error(number, "the clause before this XOR line lacks its 0"));
            }
            parities.push(xor_line(source, header, number, rest)?);
            continue;
        }
        for word in line.split_whitespace() {
            match word.parse() {
                Ok(0) => {
                    if clause.is_empty() {
                        first_empty.get_or_insert(number);
                    }
                    clauses.push(clause.drain(..));
                }
                Ok(literal) if variable(literal) <= header.variables => clause.push(literal),
                _ if clause.is_empty() && starts_remark(word) => break,
                _ => return Err(no_literal(source, header, number, word)),
            }
        }
    }
    let (found, promised) = (clauses.len() + usize::from(!clause.is_empty()), header.clauses);
    if found + parities.len() < promised {
        let found = found + parities.len();
        return Err(
            source.error(last, format!("the file ends after {found} of {promised} clauses"))
        );
    } else if found > promised {
        let excess = format!("the header says {promised} clauses, and there are {found}");
        if let Some(line) = first_empty {
            return Err(
                source.error(line, format!("{excess}; is this an empty one, or a stray 0?"))
            );
        } else if !clause.is_empty() {
            return Err(source.error(last, format!("{excess}, of which the last lacks its 0")));
        }
        source.warn(header.line, format!("{excess}; all are read"));
    }
    if !clause.is_empty() {
        source.warn(last, "the last clause lacks its 0; is the file cut short?");
        clauses.push(clause);
    }
    if let Some(line) = first_empty {
        source.warn(line, "this clause is empty, so nothing satisfies the formula");
    }
    Ok([clauses, parities])
}

/// The literals of what follows the `x`.
fn xor_line(source: &Source, header: &Header, number: usize, rest: &str) -> Result<Vec<i32>> {
    let literal = |word: &str| match word.parse() {
        Ok(literal) if variable(literal) <= header.variables => Ok(literal),
        _ => Err(no_literal(source, header, number, word)),
    };
    let mut literals = data(rest).map(literal).collect::<Result<Vec<_>>>()?;
    if literals.pop() != Some(0) || literals.contains(&0) {
        return Err(source.error(number, "an XOR line must end in its only 0"));
    } else if literals.is_empty() {
        source.warn(number, "this XOR line is empty, so nothing satisfies the formula");
    }
    Ok(literals)
}

fn no_literal(source: &Source, header: &Header, number: usize, word: &str) -> Error {
    let cause = if is_integer(word) {
        format!("is past the header's {} variables", header.variables)
    } else {
        "is not a literal".to_owned()
    };
    source.error(number, format_args!("{} {cause}", quote(word)))
}

/// The words of a line after these.
fn after<'a>(line: &'a str, opening: &[&str]) -> Option<impl Iterator<Item = &'a str> + Clone> {
    let mut words = line.split_whitespace();
    let is_next = |word: &&str| words.next().is_some_and(|next| next.eq_ignore_ascii_case(word));
    opening.iter().all(is_next).then_some(words)
}

/// The variables of all lines `c p show` and `c ind`, if there are such lines and they leave any out.
fn projection(source: &Source, variables: usize) -> Result<Option<Vec<usize>>> {
    let mut shown = None;
    for (number, line) in source.lines() {
        let words = match (after(line, &["c", "p", "show"]), after(line, &["c", "ind"])) {
            (Some(words), _) => words,
            // Prose may start with "ind".
            (_, Some(words)) if words.clone().next().is_some_and(is_integer) => words,
            _ => continue,
        };
        let words = Vec::from_iter(words.take_while(|word| !starts_remark(word)));
        let Some((&"0", named)) = words.split_last() else {
            return Err(source.error(number, "the variables to show must end in 0"));
        };
        let shown: &mut Vec<_> = shown.get_or_insert_default();
        for word in named {
            let Some(variable) = word.parse().ok().filter(|one| (1..=variables).contains(one))
            else {
                let cause =
                    format!("{} is none of the header's {variables} variables", quote(word));
                return Err(source.error(number, cause));
            };
            shown.push(variable);
        }
    }
    if let Some(shown) = &mut shown {
        shown.sort_unstable();
        shown.dedup();
    }
    Ok(shown.filter(|shown| shown.len() < variables))
}

/// `c p weight LITERAL WEIGHT 0`, or the older `w LITERAL WEIGHT`.
fn is_weight(line: &str) -> bool {
    let is_older =
        || after(line, &["w"]).and_then(|mut words| words.next()).is_some_and(is_integer);
    line.trim_start().starts_with(['c', 'C', 'w', 'W'])
        && (after(line, &["c", "p", "weight"]).is_some() || is_older())
}

fn weights(source: &Source) -> Option<Weights> {
    let mut lines = source.lines().filter(|(_, line)| is_weight(line)).peekable();
    let cause =
        "the file has weights, and a weighted count is not served; remove them to count models";
    let refusal = source.error(lines.peek()?.0, cause);
    Some(Weights { lines: lines.flat_map(|(_, line)| [line.trim(), "\n"]).collect(), refusal })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        Formula::read(&Source::new("f", text)).map(|formula| formula.clauses.to_string())
    }

    #[test]
    fn files_as_people_save_them_read_alike() {
        for text in [
            "p cnf 3 2\n1 -2 0\n3 0\n",
            "\u{feff}c title\r\np\tcnf  3 2 \r\n\r\n 1\r\n-2 0 3\t0",
            "My formula\np cnf 3 2\n1 -2 0\nc between\n+3 0\n%\n0\n\n",
            "p cnf 3 2\n1 -2 0\n3",
            "C G\u{fffd}n\nP CNF 3 2 c sizes\n1 -2 0 c was 1 2 0\n3 0 # last\n",
            "p cnf 3 0\n1 -2 0\n3 0\n",
            "2 clauses\np cnf 3 1\n1 -2 0\nw 1 0.5\n3 0\n%\nThe end",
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
            ("p cnf 2 1\n1 4294967297 0\n", "line 2: \"4294967297\" is past the header's 2"),
            ("p cnf 2 1\n1 0\n0\n", "line 3: the header says 1 clauses, and there are 2; is this"),
            ("p cnf 2 2\n1 0 0\n2 0\n", "line 2: the header says 2 clauses, and there are 3; is"),
            ("p cnf 2 1\n1 0\n2\n", "line 3: the header says 1 clauses, and there are 2, of which"),
            ("p cnf 2 1\n1 c 2 0\n", "line 2: \"c\" is not a literal"),
            ("p cnf 2 1\n1 0\n% more\n2 0\n", "line 4: this clause comes after the %"),
            ("1 2 0 c first\np cnf 2 1\n1 0\n", "line 1: the header"),
            ("p cnf 2 1\n1 0\np cnf 2 1\n2 0\n", "line 3: \"p\" is not a literal"),
            ("p cnf 2 1\nx1 -3 0\n", "line 2: \"-3\" is past the header's 2"),
            ("p cnf 2 1\nx1 -2\n", "line 2: an XOR line must end in its only 0"),
            ("p cnf 2 2\nx1 0 -2 0\n", "line 2: an XOR line must end in its only 0"),
            ("p cnf 2 2\n1\nx1 -2 0\n2 0", "line 3: the clause before this XOR line lacks its 0"),
            ("p cnf 2 3\n1 0\nx1 -2 0\n", "line 3: the file ends after 2 of 3 clauses"),
            ("p cnf 2 0\nc ind 1 3 0\n", "line 2: \"3\" is none of the header's 2"),
            ("p cnf 2 0\nc p show -1 0\n", "line 2: \"-1\" is none of"),
            ("p cnf 2 0\nc p show 1 2\n", "line 2: the variables to show must end in 0"),
            ("p cnf 2 3\n1 0\n2 0\n", "line 3: the file ends after 2 of 3 clauses"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{error}");
        }
    }

    #[test]
    fn only_some_comments_project() {
        let shown = |text: &str, project| {
            let formula = super::read(&Source::new("f", text), Some(project)).unwrap();
            formula.projection.map(|shown| shown.to_vec())
        };
        let parts = "c ind 4 1 0\np cnf 5 1\n1 0\n%\n c p  show 2 1 0 c more\n";
        assert_eq!((shown(parts, true), shown(parts, false)), (Some(vec![1, 2, 4]), None));
        assert_eq!(shown("p cnf 5 0\nc p show 0", true), Some(vec![]));
        assert_eq!(shown("p cnf 5 0\nc show 3 0\nc ind is 1 0\nc index 1 0", true), None);
        assert_eq!(shown("p cnf 5 0\nc ind 6 0", false), None);
    }

    /// What is read has only the header's variables, and reads back from its export.
    #[test]
    fn any_jumble_of_words_is_refused_at_a_line_or_read_whole() {
        const WORDS: [&str; 24] = [
            "1",
            "-2",
            "3",
            "0",
            "0",
            "0\n",
            "0\n",
            "0\n",
            "\n",
            "\r",
            "4",
            "-0",
            "c",
            "%",
            "x",
            "w",
            "\nc ind",
            "\nc p show",
            "\nc p weight",
            "p cnf 3 1",
            "-2147483648",
            "é",
            "\u{fffd}",
            "-",
        ];
        arbtest::arbtest(|random| {
            let mut text = format!("p cnf 3 {}\n", random.int_in_range(0..=3)?);
            for _ in 0..random.int_in_range(0..=12)? {
                text = format!("{text} {}", random.choose(&WORDS)?);
            }
            let from = if random.ratio(1, 8)? { random.choose_index(10)? } else { 0 };
            match Formula::read(&Source::new("f", &text[from..])) {
                Ok(formula) => {
                    Formula::new(3, formula.clauses().map(<[i32]>::to_vec)).unwrap();
                    let written = formula.clauses.to_string();
                    assert_eq!(read(&written).unwrap(), written);
                    assert!(
                        formula.projection.iter().flat_map(|all| &all[..]).all(|&one| one <= 3)
                    );
                }
                Err(error) => assert!(error.to_string().starts_with("f, line "), "{text:?}"),
            }
            Ok(())
        });
    }
}
