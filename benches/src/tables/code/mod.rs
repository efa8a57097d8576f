//! The generated code beside hand-written shaders: its size, and its run time on the Vulkan device.

mod kernels;

use std::time::Instant;

use cpu_time::ProcessTime;
use shades_drivers::validate::{glsl_to_spirv, optimise};
use shades_drivers::{Runnable, Vulkan};

use crate::Result;
use crate::markdown::{head, row};
use crate::peers::NagaModule;
use crate::timing::median;
use crate::workload::{Code, Output};
use kernels::Kernel;

const ROUNDS: usize = 101;

pub fn print_sizes() -> Result<()> {
    let headings = ["Shader", "shades", "naga", "glslang", "shades after `-O`", "glslang after `-O`", "Difference"];
    head("SPIR-V instructions, before and after spirv-opt", 1, &headings);
    for kernel in kernels::all()? {
        let (naga, by_hand) = (NagaModule::from_wgsl(kernel.wgsl)?, glsl_to_spirv(kernel.stage, kernel.glsl)?);
        let optimised = [optimise(&kernel.shades)?, optimise(&by_hand)?].map(|words| Code::Spirv(words).size());
        let plain = [Code::Spirv(kernel.shades), naga.write(Output::Spirv)?, Code::Spirv(by_hand)].map(|it| it.size());
        let sizes = plain.iter().chain(&optimised).map(usize::to_string);
        let difference = percent(optimised[0] as f64 / optimised[1] as f64);
        row(&Vec::from_iter([kernel.name.to_owned()].into_iter().chain(sizes).chain([difference])));
    }
    Ok(())
}

pub fn print_run_times() -> Result<()> {
    let vulkan = Vulkan::get()?;
    let headings = ["Shader", "shades", "Hand-written", "Difference", "shades's GLSL", "Hand-written again"];
    head(&format!("Run time on {}, in ms", vulkan.name()), 1, &headings);
    for kernel in kernels::all()? {
        let (by_hand, from_glsl) =
            (glsl_to_spirv(kernel.stage, kernel.glsl)?, glsl_to_spirv(kernel.stage, &kernel.shades_glsl)?);
        let shaders = [&by_hand, &kernel.shades, &from_glsl, &by_hand];
        let times = vulkan.repeat(&shaders.map(|shader| kernel.job(shader)), |jobs| time(vulkan, &kernel, jobs))??;
        let ratio = |own: usize| percent(median(times.iter().map(|round| round[own] / round[0]).collect()));
        let typical = |own: usize| format!("{:.2}", median(times.iter().map(|round| round[own]).collect()));
        row(&[kernel.name.to_owned(), typical(1), typical(0), ratio(1), ratio(2), ratio(3)]);
    }
    Ok(())
}

/// Checks that all the jobs compute what the first does. Then runs them in turns, and gives each round's milliseconds.
fn time(vulkan: &Vulkan, kernel: &Kernel, jobs: &[Runnable]) -> Result<Vec<Vec<f64>>> {
    let mut results = jobs.iter().map(|job| job.run().and_then(|()| job.results()));
    let expected = results.next().ok_or("there is no job")??;
    results.try_for_each(|got| kernel.compare(&got?, &expected))?;
    let mut times = vec![vec![0.0; jobs.len()]; ROUNDS];
    for (round, times) in times.iter_mut().enumerate() {
        for turn in (round..round + jobs.len()).map(|turn| turn % jobs.len()) {
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            jobs[turn].run()?;
            // A software device's own time does not grow while other processes have the cores.
            times[turn] = if vulkan.is_software() { cpu.elapsed() } else { wall.elapsed() }.as_secs_f64() * 1e3;
        }
    }
    Ok(times)
}

fn percent(ratio: f64) -> String {
    format!("{:+.1}%", (ratio - 1.0) * 100.0)
}
