//! A spinning triangle on wgpu.

use gallery::host::wgpu::{Gpu, begin_pass, run};
use shades_core::{prelude::*, wgpu::Buffer};

#[shader]
struct Varyings {
    #[builtin(position)]
    clip: Vec4,
    colour: Vec3,
}

#[shader(vertex)]
fn place(corner: Vec2, colour: Vec3, #[uniform] time: f32, #[uniform] aspect: f32) -> Varyings {
    let turned = Vec2::from_angle(time).rotate(corner);
    Varyings { clip: vec4(turned.x / aspect, turned.y, 0.0, 1.0), colour }
}

#[shader(fragment)]
fn paint(v: Varyings) -> Vec4 {
    v.colour.extend(1.0)
}

fn main() -> anyhow::Result<()> {
    run("Triangle", |Gpu { device, queue, format }| {
        let program = RenderProgram::new(place::stage(), paint::stage());
        let pipeline = program.wgpu()?.pipeline(&device).target(format).build()?;

        let corners = Buffer::vertices(&device, &[vec2(0.0, 0.9), vec2(-0.78, -0.45), vec2(0.78, -0.45)]);
        let colours = Buffer::vertices(&device, &[Vec3::X, Vec3::Y, Vec3::Z]);
        let bindings = pipeline.bind(&[("corner", &corners), ("colour", &colours)])?;

        Ok(Box::new(move |encoder, target, frame| {
            pipeline.set_uniform(&queue, "time", &frame.time)?;
            pipeline.set_uniform(&queue, "aspect", &frame.aspect())?;
            let mut pass = begin_pass(encoder, target);
            pipeline.set(&mut pass, &[&bindings])?;
            pass.draw(0..corners.len(), 0..1);
            Ok(())
        }))
    })
}
