//! Decides whether compiled programs pass.

use std::panic::{self, AssertUnwindSafe};

use shades_core::prelude::*;
use shades_drivers::{Stage, validate};
use shades_tests::Case;

/// One workgroup.
const INPUTS: usize = 64;
/// So many seeds in a row share a GLSL version for validation, since glslang is slow to start on each.
const SEEDS_PER_VERSION: u64 = 100;

/// A program's seed, and its functions.
pub type Entry = (u64, fn() -> Case);

/// Checks each program, and gives `report` its position and result. `start` is told what is about to run.
///
/// The first line of a failure says what kind it is.
pub fn check(programs: &[Entry], mut start: impl FnMut(usize), mut report: impl FnMut(usize, Result<(), String>)) {
    let mut passed = Vec::new();
    for (position, &(seed, case)) in programs.iter().enumerate() {
        start(position);
        match caught(|| check_one(seed, &case())) {
            Ok((version, text)) => passed.push((position, version, text)),
            Err(failure) => report(position, Err(failure)),
        }
    }
    for group in passed.chunk_by(|a, b| a.1 == b.1) {
        let stages: Vec<_> = group.iter().map(|(.., text)| (Stage::Fragment, text.as_str())).collect();
        let are_valid = validate::glsl_each(&stages).is_ok();
        for (&(position, version, _), &stage) in group.iter().zip(&stages) {
            let outcome = if are_valid { Ok(()) } else { validate::glsl_each(&[stage]) };
            report(position, outcome.map_err(|log| format!("invalid {version:?}\n{log}")));
        }
    }
}

/// Gives the GLSL that is still to be validated.
fn check_one(seed: u64, case: &Case) -> Result<(Glsl, String), String> {
    let inputs = &shades_tests::inputs()[..INPUTS];
    let expected = caught(|| Ok(inputs.iter().map(|&input| (case.cpu)(input)).collect::<Vec<_>>()))
        .map_err(|failure| format!("on the CPU: {failure}"))?;

    let refused = |error: shades_core::Error| format!("refused: {}\n{error}", error.kind);
    let spirv = Spirv::ALL[seed as usize % Spirv::ALL.len()];
    // glslang takes one program at a time under Vulkan's rules.
    let versions: Vec<_> = Glsl::ALL.into_iter().filter(|&version| version != Glsl::Vulkan450).collect();
    let glsl = versions[(seed / SEEDS_PER_VERSION) as usize % versions.len()];
    shades_tests::validate_spirv(&case.fragment.spirv(spirv).map_err(refused)?.code, spirv);
    let text = case.fragment.glsl(glsl).map_err(refused)?.code;

    let (mut drivers, mut details) = (Vec::new(), String::new());
    for sample in case.run(inputs) {
        let mut results = inputs.iter().zip(&sample.outputs).zip(&expected);
        if let Some(((input, got), expected)) = results.find(|((_, got), expected)| !got.agrees_with(expected)) {
            details += &format!("\n{}\n input: {input:?}\n   GPU: {got:?}\n   CPU: {expected:?}", sample.driver);
            drivers.extend(sample.driver.split(' ').next().map(str::to_owned));
        }
    }
    if drivers.is_empty() { Ok((glsl, text)) } else { Err(format!("wrong on {}{details}", drivers.join(", "))) }
}

fn caught<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Err(format!("panic: {}", message.unwrap_or_default()))
    })
}

/// The `main` of a campaign's batch. It checks the programs whose positions are its arguments.
///
/// It writes records that end in a NUL: `start POSITION`, `pass POSITION` and `fail POSITION TEXT`.
pub fn serve(programs: &[Entry]) {
    let positions: Vec<usize> = std::env::args().skip(1).map(|text| text.parse().expect("a position")).collect();
    let chosen: Vec<_> = positions.iter().map(|&position| programs[position]).collect();
    // A line's end flushes it, so that it survives a crash.
    check(
        &chosen,
        |index| println!("start {}\0", positions[index]),
        |index, outcome| match outcome {
            Ok(()) => println!("pass {}\0", positions[index]),
            Err(failure) => println!("fail {} {failure}\0", positions[index]),
        },
    );
}
