//! Swaps its pipeline while it runs. Start `cargo run -p sky-shaders -- watch target/live` beside it, and edit
//! `examples/shipping/shaders/src/lib.rs`.

use anyhow::Result;
use gallery::host::wgpu::{Gpu, begin_pass, run};
use shades_core::RenderOutput;
use shades_core::wgpu::{Bindings, Buffer, RenderPipeline};
use sky_game::shaders::SKY;
use sky_shaders::Frame;

/// All that depends on the shader. New output may have other binding numbers, so it binds again by name.
struct Sky {
    pipeline: RenderPipeline,
    bindings: Bindings,
}

impl Sky {
    fn new(gpu: &Gpu, output: &RenderOutput<Vec<u32>>, frame: &Buffer<Frame>) -> Result<Self> {
        let pipeline = output.wgpu()?.pipeline(&gpu.device).target(gpu.format).build()?;
        let bindings = pipeline.bind(&[("frame", frame)])?;
        // It may also want something that this program does not have.
        pipeline.check(&[&bindings])?;
        Ok(Self { pipeline, bindings })
    }
}

fn main() -> Result<()> {
    run("Live reloading", |gpu| {
        let uniform = Buffer::uniform(&gpu.device, &Frame { time: 0.0, aspect: 1.0 });
        let mut sky = Sky::new(&gpu, &SKY.load(), &uniform)?;
        let mut live = SKY.live("target/live");

        Ok(Box::new(move |encoder, target, frame| {
            // Source that does not compile gives no new output. The watch command prints those errors.
            if let Some(output) = live.poll().transpose() {
                match output.map_err(Into::into).and_then(|output| Sky::new(&gpu, &output, &uniform)) {
                    Ok(new) => sky = new,
                    Err(error) => eprintln!("keeping the last good shader: {error}"),
                }
            }

            uniform.write(&gpu.queue, &Frame { time: frame.time, aspect: frame.aspect() })?;
            let mut pass = begin_pass(encoder, target);
            sky.pipeline.set(&mut pass, &[&sky.bindings])?;
            pass.draw(0..3, 0..1);
            Ok(())
        }))
    })
}
