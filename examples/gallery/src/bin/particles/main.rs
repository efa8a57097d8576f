//! Particles on wgpu. A compute pass moves them, a second pass adds up their light, and a third tone-maps it.

mod shaders;

use gallery::host::wgpu::{PerSize, begin_pass, run};
use gallery::shading::cover;
use shaders::{COUNT, LIFE, Particle, STEP};
use shades_core::{prelude::*, wgpu::Buffer};
use wgpu::{BlendComponent, BlendFactor, BlendState};

const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const ADD: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };

fn main() -> anyhow::Result<()> {
    run("Compute particles", |gpu| {
        let device = &gpu.device;
        let advance = ComputeProgram::new(shaders::advance::stage()).wgpu()?.pipeline(device)?;
        let streaks = RenderProgram::new(shaders::streak::stage(), shaders::glow::stage())
            .wgpu()?
            .pipeline(device)
            .topology(wgpu::PrimitiveTopology::LineList)
            .blended_target(LIGHT, BlendState { color: ADD, alpha: ADD })
            .build()?;
        let develop = RenderProgram::new(cover::stage(), shaders::develop::stage());
        let develop = develop.wgpu()?.pipeline(device).target(gpu.format).build()?;

        let particles = Buffer::storage(device, &Vec::from_iter((0..COUNT).map(Particle::spawn))[..]);
        let (moved, drawn) = (advance.bind(&[("particles", &particles)])?, streaks.bind(&[("particles", &particles)])?);
        // It starts one life early, so that the first frame is full.
        let (mut light, mut simulated) = (PerSize::EMPTY, -LIFE);

        Ok(Box::new(move |encoder, target, frame| {
            let (light, developed) = light.get(frame.size, || {
                let light = gpu.texture(frame.size, LIGHT, 1);
                Ok((light.clone(), develop.bind(&[("light", &light)])?))
            })?;
            let steps = ((frame.time - simulated) / STEP).round().max(0.0);
            simulated += steps * STEP;

            let mut pass = encoder.begin_compute_pass(&Default::default());
            advance.set(&mut pass, &[&moved])?;
            // The flow repeats with each life, so a long pause needs no more than two of them.
            for _ in 0..steps.min(2.0 * LIFE / STEP) as u32 {
                advance.dispatch(&mut pass, [particles.len(), 1, 1])?;
            }
            drop(pass);

            streaks.set_uniform(&gpu.queue, "camera", &shaders::camera(frame.time, frame.aspect()))?;
            let mut pass = begin_pass(encoder, light);
            streaks.set(&mut pass, &[&drawn])?;
            pass.draw(0..2 * particles.len(), 0..1);
            drop(pass);

            let mut pass = begin_pass(encoder, target);
            develop.set(&mut pass, &[developed])?;
            pass.draw(0..3, 0..1);
            Ok(())
        }))
    })
}
