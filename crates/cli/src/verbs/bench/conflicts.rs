//! Runs of one instance that cannot both be right.

use alcuin_core::BigUint;
use indexmap::IndexMap;

use super::sheet::Row;

/// One sentence for each instance that has a conflict or a wrong solution.
pub(super) fn among(rows: &[Row]) -> Vec<String> {
    let mut cases = IndexMap::<_, Vec<_>>::new();
    rows.iter().for_each(|row| cases.entry(row.case()).or_default().push(row));
    let name = |row: &Row| format!("{} (seed {})", row.contender(), row.seed);
    let conflict = |(case, rows): (String, Vec<&Row>)| {
        if let Some(row) = rows.iter().find(|row| row.status == "wrong") {
            return Some(format!("{case}: {} is wrong: {}", name(row), row.note));
        }
        // A settled answer leaves nothing open, so what agrees with one agrees with the rest.
        let settled = rows.iter().find(|row| row.is_settled()).map(std::slice::from_ref);
        let (one, other) = itertools::iproduct!(settled.unwrap_or(&rows), &rows)
            .find(|(one, other)| excludes(one, other) || excludes(other, one))?;
        Some(format!(
            "the strategies disagree on {case}: {} says {}, but {} says {}",
            name(one),
            gist(one),
            name(other),
            gist(other)
        ))
    };
    cases.into_iter().filter_map(conflict).collect()
}

fn excludes(one: &Row, other: &Row) -> bool {
    let number = |cell: &str| cell.parse::<BigUint>().ok();
    let value = one.value.parse::<i64>().ok();
    let is_out_of_bounds =
        value.or(one.lower).zip(other.upper).is_some_and(|(least, most)| least > most)
            || value.zip(other.lower).is_some_and(|(value, least)| value < least);
    let differs = |cell: fn(&Row) -> &String| {
        !cell(one).is_empty() && !cell(other).is_empty() && cell(one) != cell(other)
    };
    is_out_of_bounds
        || differs(|row| &row.value)
        || one.is_settled() && number(&other.count) > number(&one.count)
        || one.status == "impossible" && (other.witness > 0 || other.status == "solved")
        || one.is_settled() && other.is_settled() && differs(|row| &row.labelled)
}

fn gist(row: &Row) -> String {
    let [lower, upper] = [row.lower, row.upper]
        .map(|bound| bound.map(|bound| bound.to_string()).unwrap_or_default());
    let fields = [
        ("value", &row.value),
        ("count", &row.count),
        ("labelled", &row.labelled),
        ("lower", &lower),
        ("upper", &upper),
    ];
    let fields = fields.into_iter().filter(|field| !field.1.is_empty());
    fields.fold(row.status.clone(), |gist, (name, cell)| format!("{gist} {name}={cell}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(words: &str) -> Row {
        let mut row = Row::default();
        for word in words.split(' ') {
            match word.split_once('=') {
                Some(("value", value)) => row.value = value.to_owned(),
                Some(("count", count)) => row.count = count.to_owned(),
                Some(("labelled", count)) => row.labelled = count.to_owned(),
                Some(("lower", bound)) => row.lower = bound.parse().ok(),
                Some((_, bound)) => row.upper = bound.parse().ok(),
                None if word == "witness" => row.witness = 1,
                None => row.status = word.to_owned(),
            }
        }
        row
    }

    #[test]
    fn unfinished_runs_conflict_only_by_what_they_have_shown() {
        for (one, other, conflicts) in [
            ("solved count=92", "solved count=92", false),
            ("solved count=92", "solved count=91", true),
            ("solved count=92", "incomplete count=91", false),
            ("solved count=92", "incomplete count=100", true),
            ("solved count=92", "crashed", false),
            ("solved count=1 labelled=8", "solved count=1 labelled=4", true),
            ("impossible", "solved", true),
            ("impossible", "incomplete", false),
            ("impossible", "incomplete witness", true),
            ("solved value=16", "solved value=15", true),
            ("solved value=win", "solved value=draw", true),
            ("solved value=16", "incomplete lower=15 upper=16", false),
            ("solved value=16", "incomplete upper=15", true),
            ("solved value=16", "incomplete lower=17", true),
            ("incomplete lower=17", "incomplete upper=16", true),
            ("solved", "wrong", true),
        ] {
            for rows in [[row(one), row(other)], [row(other), row(one)]] {
                assert_eq!(among(&rows).len(), usize::from(conflicts), "{one}; {other}");
            }
        }
    }
}
