//! The `wgpu` and `naga` features: real draws and dispatches, from SPIR-V and from WGSL, against the CPU.

mod arrays;
mod buffers;
mod compute;
mod draw;
mod dynamic;
mod errors;
mod refusals;
mod text;
mod textures;

use shades_core::prelude::*;
use shades_core::wgpu::{Bindable, ComputePipeline};
use shades_tests::on_wgpu::{Wgpu, both_routes, check_translations};

/// Hands over a pipeline for each route, on a device that has only what the shader says that it needs.
fn on_both_routes(stage: shades_core::ComputeStage, mut check: impl FnMut(&Wgpu, &ComputePipeline)) {
    let program = ComputeProgram::new(stage);
    check_translations(|language| vec![program.translate(language).unwrap().compute]);
    for (route, shader) in both_routes(|| program.wgpu().unwrap()) {
        println!("{route}");
        let gpu = Wgpu::with(|descriptor| shader.require(descriptor));
        check(&gpu, &shader.pipeline(&gpu.device).unwrap());
    }
}

fn dispatch(gpu: &Wgpu, pipeline: &ComputePipeline, given: &[(&str, &dyn Bindable)], invocations: [u32; 3]) {
    let bindings = pipeline.bind(given).unwrap();
    gpu.compute(|pass| {
        pipeline.set(pass, &[&bindings]).unwrap();
        pipeline.dispatch(pass, invocations).unwrap();
    });
}

fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

#[track_caller]
fn assert_close(got: &[Vec4], expected: &[Vec4], tolerance: f32) {
    assert_eq!(got.len(), expected.len());
    for (position, (got, expected)) in got.iter().zip(expected).enumerate() {
        assert!(got.abs_diff_eq(*expected, tolerance), "at {position}, the GPU gives {got} and the CPU {expected}");
    }
}

#[shader(vertex)]
fn cover(#[builtin(vertex_index)] index: u32) -> Vec4 {
    vec4(if index == 1 { 3.0 } else { -1.0 }, if index == 2 { 3.0 } else { -1.0 }, 0.5, 1.0)
}
