//! Files of models, for `check`: a solver's output, plain literals, or Alcuin's own lines of JSON.

use alcuin_core::{Result, Source, quote};

use super::read::{data, is_integer};
use super::rules::{Assignment, Formula};

/// What solvers print before a model, perhaps after an `s`.
const VERDICTS: [&str; 2] = ["SAT", "SATISFIABLE"];

/// A model ends in 0, and may take several lines. In a file with no 0, each line is one. Its literals may
/// come in any order.
pub(super) fn read(_: &Formula, source: &Source) -> Result<Vec<(usize, Assignment)>> {
    let mut lines = Vec::from_iter(source.content(&["#"]).filter(|(_, line)| !is_remark(line)));
    let is_v_line = |line: &str| matches!(data(line).next(), Some("v" | "V"));
    // Where models are marked, the rest is a program's report.
    let is_marked = lines.iter().any(|(_, line)| is_v_line(line));
    lines.retain(|&(number, line)| {
        let is_report = is_marked && !is_v_line(line) && line.starts_with(char::is_alphabetic);
        if is_report {
            source.warn(number, "this is no v line, and is passed over");
        }
        !is_report
    });
    let lines =
        source.below_titles(&lines, |line| line.starts_with('{') || words(line).any(is_integer));
    let has_ends = lines.iter().any(|(_, line)| words(line).any(|word| word == "0"));
    let (mut models, mut literals, mut start) = (Vec::new(), Vec::new(), 0);
    let mut close = |start: usize, literals: &mut Vec<i32>| {
        literals.sort_by_key(|literal| literal.unsigned_abs());
        models.push((start, Assignment { literals: std::mem::take(literals) }));
    };
    for &(number, line) in lines {
        if line.starts_with('{') && literals.is_empty() {
            let parsed = serde_json::from_str::<Assignment>(line);
            close(number, &mut parsed.map_err(|cause| source.error(number, cause))?.literals);
            continue;
        }
        for word in words(line) {
            if literals.is_empty() {
                start = number;
            }
            match word.parse() {
                Ok(0) => close(start, &mut literals),
                Ok(literal) => literals.push(literal),
                Err(_) => {
                    return Err(source.error(number, format!("{} is not a literal", quote(word))));
                }
            }
        }
        if !has_ends {
            close(number, &mut literals);
        }
    }
    if !literals.is_empty() {
        return Err(source.error(start, "this model lacks its 0; is the file cut short?"));
    }
    Ok(models)
}

/// A comment, a solver's verdict, or the heading that `enumerate` gives a model.
fn is_remark(line: &str) -> bool {
    match Vec::from_iter(line.split_whitespace().take(3))[..] {
        ["c" | "C" | "s" | "S", ..] => true,
        ["model", number] => is_integer(number),
        _ => VERDICTS.iter().any(|verdict| line.eq_ignore_ascii_case(verdict)),
    }
}

/// Those after any `v`. Commas and brackets are as spaces, so that a printed list reads too.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter| ",;[]".contains(letter);
    let words = data(line).flat_map(move |word| word.split(is_gap)).filter(|word| !word.is_empty());
    words.skip_while(|word| word.eq_ignore_ascii_case("v"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn models(text: &str) -> Result<Vec<Vec<i32>>> {
        let models = read(&Formula::new(3, [[1]])?, &Source::new("f", text))?;
        Ok(models.into_iter().map(|(_, model)| model.literals).collect())
    }

    #[test]
    fn models_as_programs_print_them_read_alike() {
        for text in [
            "c version 2\ns SATISFIABLE\nv 1 -2\nv 3 0\ns SATISFIABLE\nv -1 2 3\nv 0\ns UNSATISFIABLE",
            "model 1\nv 1 -2 3 0\n\nmodel 2\nv -1 2 3 0\n\nSolved: 2 models.\nrun  0 steps",
            "SAT\n1 -2 3 0\nSAT\n3 2 -1 0\n",
            "\u{feff}My models\r\n\r\n1,-2,3,\r\n-1;2;3\r\n",
            "[1, -2, 3]\n[-1, 2, 3] # last\n",
            "V\t1 -2 3 0 -1 2 3 0",
            "{\"literals\":[1,-2,3]}\n{\"literals\":[-1,2,3]}\n",
        ] {
            assert_eq!(models(text).unwrap(), [[1, -2, 3], [-1, 2, 3]], "{text}");
        }
    }

    #[test]
    fn bad_files_are_refused_at_their_line() {
        for (text, message) in [
            ("v 1 -2 3 0\nv 1\nv 2", "line 2: this model lacks its 0"),
            ("v 1 two 3 0", "line 1: \"two\" is not a literal"),
            ("1 2 3 0\n1 2 4294967299 0", "line 2: \"4294967299\" is not a literal"),
            ("p cnf 3 1\n1 2 3 0", "line 1: \"p\" is not a literal"),
            ("{\"literal\":[1]}", "line 1: missing field"),
        ] {
            let error = models(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{error}");
        }
    }
}
