use std::ops::ControlFlow;

use alcuin_core::{Problem, Run, Source, Status};

use super::number::Number;
use super::*;

fn read(text: &str) -> Result<Tangram> {
    Tangram::read(&Source::new("f", text))
}

fn listed(problem: &Tangram, strategy: &str) -> (Status, Vec<String>) {
    let mut all = Vec::new();
    let each = |dissection: &Dissection| {
        all.push(text(dissection));
        ControlFlow::Continue(())
    };
    let status =
        tangram().enumerate(problem, &Run::new().strategy(strategy), each).unwrap().status();
    (status, all.into_iter().sorted().collect())
}

#[test]
fn the_strategies_agree_on_convex_outlines_and_cover_claims_no_more_elsewhere() {
    for outline in [
        "0,0 4,0 4,2 0,2",
        "0,0 2sqrt2,0 2sqrt2,2sqrt2 0,2sqrt2",
        "0,0 5,0 5,2 2,2",
        "1/3,0 25/3,0 25/3,1 1/3,1",
    ] {
        assert_eq!(
            listed(&read(outline).unwrap(), "corners"),
            listed(&read(outline).unwrap(), "cover")
        );
    }
    let ((status, some), (_, all)) = (
        listed(&Tangram::new(Figure::Mug), "cover"),
        listed(&Tangram::new(Figure::Mug), "corners"),
    );
    assert!(
        status == Status::Incomplete
            && !some.is_empty()
            && some.iter().all(|one| all.contains(one))
    );
}

#[test]
fn a_planted_dissection_is_found_in_any_position() {
    let mut random = fastrand::Rng::with_seed(1);
    for figure in
        [Figure::Arrow, Figure::Bird, Figure::Boat, Figure::Fir, Figure::House, Figure::Mug]
    {
        let laid = tangram().solve(&Tangram::new(figure), &Run::new()).unwrap().solutions()[0]
            .polygons()
            .unwrap();
        let motion = random.usize(..16);
        let laid: Laid = laid.iter().map(|(kind, ring)| (*kind, moved(ring, motion))).collect();
        let problem = read(&laid.iter().map(|(_, ring)| ring.iter().join(" ")).join(";")).unwrap();
        assert!(listed(&problem, "corners").1.contains(&text(&corners::dissection(&laid))));
        let mut nudged = laid.clone();
        nudged[6].1 = shifted(&laid[6].1, Point::parse("1/240,0").unwrap());
        assert!(
            problem
                .check(&corners::dissection(&nudged))
                .unwrap_err()
                .to_string()
                .contains("a gap or an overlap")
        );
    }
}

#[test]
fn a_figure_fits_at_any_scale() {
    let fit = |text: &str| Tangram::read_to_fit(&Source::new("f", text));
    for figure in [Figure::Fir, Figure::House, Figure::Mug] {
        let rings = Tangram::new(figure).shape().rings.clone();
        let home =
            rings.iter().map(|ring| shifted(ring, Point::default() - rings[0][0])).collect_vec();
        let drawn = |spell: &dyn Fn(Number) -> String| {
            let vertex = |point: &Point| format!("{},{}", spell(point.x), spell(point.y));
            rings.iter().map(|ring| ring.iter().map(vertex).join(" ")).join("\n\n")
        };
        for factor in [Number(1, 0), Number(70, 0), Number(0, 3), Number(-1, 1)] {
            assert_eq!(fit(&drawn(&|x| (x * factor).to_string())).unwrap().shape().rings, home);
        }
        let traced = drawn(&|x| format!("{:.2}", 37.3 * x.approximate() + 5.1));
        assert_eq!(fit(&traced).unwrap().shape().rings, home);
    }
    let answer = tangram().solve(&fit("0,0 3,0 3,1 0,1").unwrap(), &Run::new()).unwrap();
    assert_eq!(
        (answer.status(), answer.fact("theorem")),
        (Status::Impossible, Some(&NO_FACTOR.into()))
    );
    assert!(tangram().solve(&fit("0,0 2,1 1,3 -1,2").unwrap(), &Run::new()).is_err());
    assert!(fit("0,0 1,1 2,2").unwrap_err().to_string().contains("no area"));
}

#[test]
fn a_label_starts_a_polygon_or_names_a_vertex() {
    let rings = |text| read(text).unwrap().shape().rings.clone();
    assert_eq!(
        rings("0,0 3,0 3,3 0,3\nwindow: 1,1 2,1 2,2 1,2"),
        rings("0,0 3,0 3,3 0,3; 1,1 2,1 2,2 1,2")
    );
    for text in ["A: 0,0\nB: 4,0\nC: 0,4", "A=(0,0), B=(4,0)\nC=(0,4)", "x;y\n0;0\n4;0;\n0;4"] {
        assert_eq!(rings(text), rings("0,0 4,0 0,4"));
    }
    assert!(read("0,0 3,0 3,3 0,3\nwindow 1,1 2,1 2,2").is_err());
}

#[test]
fn outlines_are_read_as_people_trace_them() {
    let exact = read("0,0 2,0 2,2 2sqrt2,2 0,2+2sqrt2").unwrap().shape().rings.clone();
    for text in [
        "\u{feff}A flag\r\n0 0\r\n2.0\t0\r\n2, 2\r\n2.83,2\r\n0,4.828\r\n0,0",
        "(0,0), (2,0), (2,2), (2*sqrt(2),2), (0,4√2/2+2)",
    ] {
        assert_eq!(read(text).unwrap().shape().rings, exact);
    }
    for (text, message) in [
        ("0,0 4,0\n4,4.1111", "line 2: vertex 3: 4.1111 is near no"),
        ("0,0 4,0 4", "line 1: a vertex is x,y"),
        ("0,0 4,0 4,q", "line 1: vertex 3: \"q\" is not"),
        ("0,0 4,0 0,2 2,2", "line 1: this polygon crosses"),
        ("0,0 2,0 2,2 0,2\n\n1,0 3,0 3,2 1,2", "this polygon crosses"),
        ("", "line 1: there is no outline"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(message), "{text}");
    }
}
