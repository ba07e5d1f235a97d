//! Fuzzes the parser, the printers and the evaluator. docs/dev/building.md gives the command.
//!
//! These modules are compiled in directly, which spares instrumenting physics and baking rooms.

#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/dice/mod.rs"]
mod dice;
#[path = "../../src/notation/mod.rs"]
mod notation;
#[path = "../../src/table.rs"]
mod table;
#[path = "../../src/text/words.rs"]
mod text;

use notation::{Evaluation, MAX_LENGTH, OddsCalculation, check, parse, parse_filled_in, parse_literal, parse_stored};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = parse_filled_in(text);
    assert_eq!(check(text).map(|checked| checked.roll()).ok(), parse_stored(text).ok());
    let roll = match parse(text) {
        Ok(roll) => roll,
        Err(error) => return assert!(error.readings().iter().all(|it| parse(&it.notation).is_ok())),
    };
    assert_eq!(parse(roll.as_str()).as_ref(), Ok(&roll));
    assert_eq!(parse_literal(roll.as_str()).as_ref(), Ok(&roll));
    assert!(check(text).is_ok_and(|checked| checked.is(&roll)));
    if roll.spelled_out().chars().count() <= MAX_LENGTH {
        assert_eq!(parse_literal(&roll.spelled_out()).as_ref(), Ok(&roll));
    }

    let mut evaluation = Evaluation::new(&roll);
    while let Some(die) = evaluation.wanted().first() {
        let faces = die.kind.values();
        let pick = usize::from(text.as_bytes()[die.id % text.len()]) + die.id * die.id / 3;
        let _ = evaluation.supply(&[faces[pick % faces.len()]]);
    }
    assert!(evaluation.to_string().starts_with(roll.as_str()));
    assert_ne!(evaluation.total().is_some(), evaluation.error().is_some());
    let parts = evaluation.parts();
    assert!(parts.is_empty() || Some(parts.iter().map(|part| part.total).sum()) == evaluation.total());

    if let Some(odds) = OddsCalculation::new(&roll).step() {
        let bounds = odds.min.unwrap_or(i64::MIN)..=odds.max.unwrap_or(i64::MAX);
        assert!(odds.distribution.iter().all(|(total, _)| bounds.contains(total)));
        assert!(evaluation.total().is_none_or(|total| bounds.contains(&total)));
    }
});
