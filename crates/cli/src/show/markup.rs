//! Tables in Markdown and LaTeX. The first row is the heading, and whatever a cell holds stays text.

use itertools::Itertools;

pub(super) fn markdown(rows: &[Vec<String>]) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => {
            format!("\\{letter}")
        }
        _ => letter.to_string(),
    };
    let mut lines = lines(rows, escaped, " | ").map(|line| format!("| {line} |\n")).collect_vec();
    lines.insert(1, format!("|{}\n", "--:|".repeat(rows[0].len())));
    lines.concat()
}

pub(super) fn latex(rows: &[Vec<String>]) -> String {
    let escaped = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        // These would be taken for arguments of the `\\` that ends the row above.
        '[' | '*' => format!("{{{letter}}}"),
        '<' | '>' | '|' => format!("${letter}$"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '≥' => r"$\geq$".to_owned(),
        '≤' => r"$\leq$".to_owned(),
        _ => letter.to_string(),
    };
    let mut lines = lines(rows, escaped, " & ").map(|line| format!("{line} \\\\\n")).collect_vec();
    lines.insert(1, "\\hline\n".to_owned());
    let columns = "r".repeat(rows[0].len());
    format!("\\begin{{tabular}}{{{columns}}}\n{}\\end{{tabular}}\n", lines.concat())
}

/// Each row's cells, escaped and joined. A row that a limit cut short is filled with empty ones.
fn lines(
    rows: &[Vec<String>],
    escaped: fn(char) -> String,
    separator: &str,
) -> impl Iterator<Item = String> {
    let cell = move |cell: &String| -> String {
        cell.replace(char::is_control, " ").chars().map(escaped).collect()
    };
    rows.iter().map(move |row| {
        row.iter().map(cell).pad_using(rows[0].len(), |_| String::new()).join(separator)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_short_rows_are_filled() {
        let rows = [vec!["a_b \\ c", "<i>|\n%"], vec!["[≥2]"]];
        let rows = rows.map(|row| row.into_iter().map(String::from).collect());
        assert_eq!(
            markdown(&rows),
            "| a\\_b \\\\ c | \\<i\\>\\| % |\n|--:|--:|\n| \\[≥2\\] |  |\n"
        );
        let expected = [
            r"\begin{tabular}{rr}",
            r"a\_b \textbackslash{} c & $<$i$>$$|$ \% \\",
            r"\hline",
            r"{[}$\geq$2] &  \\",
            r"\end{tabular}",
        ];
        assert!(latex(&rows).lines().eq(expected), "{}", latex(&rows));
    }
}
