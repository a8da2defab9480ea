//! Limits, cancellation and streaming from Rust.

use std::ops::ControlFlow;
use std::time::Duration;

use alcuin::squares::{Squares, squares};
use alcuin::{Cancel, Claim, ErrorKind, Reason, Run, Status};
use alcuin_tests::{Queens, queens};

#[test]
fn a_stopped_count_is_incomplete_and_claims_no_count() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let cancelled = Run::new().cancel(&cancel).on_progress(move |_| switch.cancel());
    for (run, reason) in [
        (cancelled, Reason::Signal),
        (Run::new().time_limit(Duration::from_millis(20)), Reason::TimeLimit),
        (Run::new().memory_limit(1), Reason::MemoryLimit),
    ] {
        let answer = queens().count(&Queens { size: 24 }, &run).unwrap();
        assert_eq!((answer.status(), answer.reason()), (Status::Incomplete, Some(reason)));
        assert_eq!([Claim::Count, Claim::None].map(|claim| answer.evidence(claim)), [None, None]);
    }
}

#[test]
fn a_stopped_optimisation_keeps_its_bound() {
    let answer =
        squares().solve(&Squares::new(104), &Run::new().time_limit(Duration::ZERO)).unwrap();
    assert_eq!((answer.status(), answer.lower_bound()), (Status::Incomplete, Some(15)));
}

#[test]
fn a_stream_comes_in_one_order_and_ends_when_told() {
    let first = |threads| {
        let mut boards = Vec::new();
        let answer =
            queens().enumerate(&Queens { size: 13 }, &Run::new().threads(threads), |board| {
                boards.push(board.clone());
                if boards.len() < 3000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        let answer = answer.unwrap();
        assert_eq!(
            (answer.reason(), answer.count()),
            (Some(Reason::Limit), Some(&3000_u32.into()))
        );
        boards
    };
    let boards = first(1);
    assert!(boards.is_sorted());
    assert_eq!(first(5), boards);
}

#[test]
fn an_instance_from_rust_is_held_to_the_stated_limits() {
    for size in [0, 33] {
        let error = queens().solve(&Queens { size }, &Run::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert_eq!(
            error.to_string(),
            format!("size must be a whole number from 1 to 32, not {size}")
        );
    }
}
