//! One ray marcher, run by the CPU on the left and by the GPU on the right. The CPU sets the pace, so use `--release`.

mod shaders;

use gallery::host::wgpu::{PerSize, begin_pass, run};
use gallery::shading::cover;
use rayon::prelude::*;
use shades_core::{Packing, prelude::*, to_bytes};

fn main() -> anyhow::Result<()> {
    run("CPU on the left, GPU on the right", |gpu| {
        let program = RenderProgram::new(cover::stage(), shaders::side_by_side::stage());
        let pipeline = program.wgpu()?.pipeline(&gpu.device).target(gpu.format).build()?;
        let mut left = PerSize::EMPTY;

        Ok(Box::new(move |encoder, target, frame| {
            let size = frame.size.with_x(frame.size.x.div_ceil(2));
            let (texture, bindings) = left.get(size, || {
                let view = gpu.texture(size, wgpu::TextureFormat::Rgba32Float, 1);
                Ok((view.texture().clone(), pipeline.bind(&[("from_cpu", &view)])?))
            })?;

            // On the CPU, a shader is a function to call.
            let pixels = (0..size.element_product()).into_par_iter().map(|index| uvec2(index % size.x, index / size.x));
            let colours: Vec<Vec4> = pixels.map(|pixel| shaders::render(pixel, size, frame.time)).collect();
            let bytes = to_bytes(&colours[..], Packing::Std430);
            let bytes_per_row = Some(bytes.len() as u32 / size.y);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            gpu.queue.write_texture(texture.as_image_copy(), &bytes, layout, texture.size());

            pipeline.set_uniform(&gpu.queue, "time", &frame.time)?;
            let mut pass = begin_pass(encoder, target);
            pipeline.set(&mut pass, &[bindings])?;
            pass.draw(0..3, 0..1);
            Ok(())
        }))
    })
}
