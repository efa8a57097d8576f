//! Runs many generated programs, or reduces one that fails. `docs/testing.md` describes the commands.

mod batch;
#[path = "../../../generator/mod.rs"]
mod generator;
mod reduce;

use std::error::Error;
use std::ops::Range;
use std::process::{self, ExitCode};
use std::time::Instant;
use std::{env, io};

use batch::Bench;

/// rustc's start and the link are paid once for so many programs.
const BATCH: usize = 100;
/// So many share a shader, for which each driver has a large fixed cost.
const GROUP: usize = 5;

const USAGE: &str = "usage: campaign run FIRST..END... | first FIRST..END | reduce SEED | print SEED";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let bench = || Bench::new(env::current_exe()?.with_file_name(format!("campaign-{}", process::id())));
    let passed = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [command @ ("run" | "first"), seeds @ ..] if !seeds.is_empty() => {
            let seeds = seeds.iter().map(|text| parse_seeds(text)).collect::<Option<Vec<_>>>().ok_or(USAGE)?;
            let enough = if *command == "first" { 1 } else { usize::MAX };
            run(&bench()?, &seeds.into_iter().flatten().collect::<Vec<_>>(), enough)?
        }
        ["reduce", seed] => reduce(&bench()?, seed.parse()?)?,
        ["print", seed] => {
            print!("{}", source(&generator::program(seed.parse()?)));
            true
        }
        _ => return Err(USAGE.into()),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A range of seeds, or one.
fn parse_seeds(text: &str) -> Option<Range<u64>> {
    match text.split_once("..") {
        Some((first, end)) => Some(first.parse().ok()?..end.parse().ok()?),
        None => text.parse().ok().map(|seed| seed..seed + 1),
    }
}

/// Stops once `enough` programs have failed.
fn run(bench: &Bench, seeds: &[u64], enough: usize) -> io::Result<bool> {
    let (start, mut done, mut failed) = (Instant::now(), 0, Vec::new());
    for batch in seeds.chunks(BATCH) {
        let programs: Vec<_> = batch.iter().map(|&seed| (seed, generator::program(seed))).collect();
        for (seed, failure, program) in failures(bench, &programs, enough)? {
            println!("seed {seed} failed: {failure}\n{}", source(&program));
            failed.push(seed);
        }
        done += batch.len();
        eprintln!("{done} of {} programs, {} failed, {} s", seeds.len(), failed.len(), start.elapsed().as_secs());
        if failed.len() >= enough {
            break;
        }
    }
    println!("{done} programs ran; the seeds that failed: {failed:?}");
    Ok(failed.is_empty())
}

/// Judges the programs in groups, and those of a group that fails one by one, until `enough` have failed.
fn failures(bench: &Bench, programs: &[(u64, String)], enough: usize) -> io::Result<Vec<(u64, String, String)>> {
    let groups: Vec<_> = programs.chunks(GROUP).map(|group| (group[0].0, joined(group))).collect();
    let mut failures = Vec::new();
    for (((first, whole), outcome), group) in groups.iter().zip(bench.judge(&groups)?).zip(programs.chunks(GROUP)) {
        let Err(failure) = outcome else { continue };
        let count = failures.len();
        for ((seed, program), outcome) in group.iter().zip(bench.judge(group)?) {
            failures.extend(outcome.err().map(|failure| (*seed, failure, program.clone())));
        }
        if failures.len() == count {
            failures.push((*first, format!("only together with the next seeds: {failure}"), whole.clone()));
        }
        if failures.len() >= enough {
            break;
        }
    }
    Ok(failures)
}

/// One program that runs all of these, and whose result changes if any of theirs does.
fn joined(programs: &[(u64, String)]) -> String {
    let modules = programs.iter().map(|(seed, program)| format!("mod seed_{seed} {{\nuse super::*;\n{program}}}\n"));
    let results = programs.iter().map(|(seed, _)| format!("seed_{seed}::run(input).u"));
    let sum = results.reduce(|sum, result| format!("({sum}) * 3 + {result}")).unwrap_or_default();
    format!("{}pub fn run(input: In) -> Out {{ Out {{ f: Vec4::ZERO, u: {sum} }} }}\n", modules.collect::<String>())
}

fn reduce(bench: &Bench, seed: u64) -> io::Result<bool> {
    let program = generator::program(seed);
    let Some(Err(failure)) = bench.judge(&[(seed, program.clone())])?.pop() else {
        println!("seed {seed} passes");
        return Ok(true);
    };
    let reduced = reduce::reduce(bench, seed, program, &failure)?;
    let failure = bench.judge(&[(seed, reduced.clone())])?.pop().and_then(Result::err).unwrap_or(failure);
    println!("seed {seed} failed: {failure}\n{}", source(&reduced));
    Ok(false)
}

/// The text whose lines a failure refers to.
fn source(program: &str) -> String {
    generator::module("generated", program)
}
