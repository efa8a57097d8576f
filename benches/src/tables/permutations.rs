//! All 1,024 permutations of a shader with ten switches, against 64 of them by naga.

use std::hint::black_box;
use std::time::Instant;

use shades_core::prelude::*;

use crate::Result;
use crate::markdown::{head, row};
use crate::peers::NagaModule;
use crate::shaders::permuted::{self, SWITCHES};
use crate::timing::median;
use crate::workload::Output;

const COUNT: u32 = 1 << SWITCHES.len();
const SAMPLES: usize = 21;

fn switches(bits: u32) -> impl Iterator<Item = (&'static str, bool)> {
    SWITCHES.into_iter().enumerate().map(move |(position, name)| (name, bits >> position & 1 == 1))
}

pub fn options<Version>(version: Version, bits: u32) -> Options<Version> {
    switches(bits).fold(Options::new(version), |options, (name, is_on)| options.specialize(name, is_on))
}

fn by_shades(
    output: Output,
    mut permutations: impl Iterator<Item = u32>,
) -> std::result::Result<(), shades_core::Error> {
    permutations.try_for_each(|bits| match output {
        Output::Spirv => permuted::fs::stage().spirv(options(Spirv::Vulkan1_1, bits)).map(|it| drop(black_box(it))),
        Output::Glsl => permuted::fs::stage().glsl(options(Glsl::Core450, bits)).map(|it| drop(black_box(it))),
    })
}

/// The WGSL of one permutation: the plain shader's functions, a constant for each switch, and another `main`.
fn wgsl(bits: u32) -> String {
    let (functions, _) = include_str!("../../shaders/pbr.wgsl").split_once("@fragment").unwrap_or_default();
    let constants: String = switches(bits).map(|(name, is_on)| format!("const {name} = {is_on};\n")).collect();
    [functions, &constants, include_str!("../../shaders/permuted.wgsl")].concat()
}

pub fn print() -> Result<()> {
    let threads = std::thread::available_parallelism()?.get() as u32;
    let sources: Vec<_> = (0..64).map(|index| wgsl(index * 17 % COUNT)).collect();
    let on_threads = format!("shades, 1,024 on {threads} threads");
    head("Permutations of pbr, in ms", 1, &["Output", "shades, 1,024", &on_threads, "naga from WGSL, 64"]);
    for output in Output::ALL {
        let jobs: [&dyn Fn() -> Result<()>; 3] = [
            &|| Ok(by_shades(output, 0..COUNT)?),
            &|| {
                std::thread::scope(|scope| {
                    let share =
                        |first: u32| scope.spawn(move || by_shades(output, (first..COUNT).step_by(threads as usize)));
                    let workers: Vec<_> = (0..threads).map(share).collect();
                    workers
                        .into_iter()
                        .try_for_each(|worker| Ok(worker.join().map_err(|_| "a thread has panicked")??))
                })
            },
            &|| {
                sources.iter().try_for_each(|it| NagaModule::from_wgsl(it)?.write(output).map(|it| drop(black_box(it))))
            },
        ];
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..SAMPLES {
            for (job, times) in jobs.iter().zip(&mut times) {
                let start = Instant::now();
                job()?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        row(&[&[output.name().to_owned()][..], &times.map(|times| format!("{:.1}", median(times)))].concat());
    }
    Ok(())
}
