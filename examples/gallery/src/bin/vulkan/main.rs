//! A knot of beads on Vulkan, through ash. shades needs no feature for this: `pipeline.rs` works from the reflection.

mod pipeline;
mod shaders;

use ash::vk::{self, BufferUsageFlags as Usage};
use gallery::host::{Frame, vulkan::run};
use gallery::mesh::{Mesh, trefoil};
use pipeline::Pipeline;
use shaders::{Bead, Camera, Lamp};
use shades_core::Packing::{Std140, Std430};
use shades_core::glam::camera::rh::{proj::vulkan, view::look_at_mat4};
use shades_core::{prelude::*, to_bytes};
use std::f32::consts::TAU;

const BEADS: u32 = 720;

fn main() -> anyhow::Result<()> {
    run("Vulkan", |gpu| {
        let program = RenderProgram::new(shaders::place::stage(), shaders::shine::stage());
        let pipeline = Pipeline::new(&gpu.device, program.spirv(Spirv::Vulkan1_1)?)?;

        let (mesh, beads) = (Mesh::sphere(16), Vec::from_iter((0..BEADS).map(bead)));
        let vertices = gpu.buffer(Usage::VERTEX_BUFFER, &to_bytes(&mesh.vertices[..], Std430))?;
        let indices = gpu.buffer(Usage::INDEX_BUFFER, &to_bytes(&mesh.indices[..], Std430))?;
        let beads = gpu.buffer(Usage::VERTEX_BUFFER, &to_bytes(&beads[..], Std430))?;

        let lamps = [
            Lamp { direction: vec3(-0.48, 0.64, 0.6), colour: vec3(1.2, 1.1, 1.0) },
            Lamp { direction: vec3(0.8, -0.36, -0.48), colour: vec3(0.5, 0.7, 1.2) },
        ];
        let lamps = gpu.buffer(Usage::STORAGE_BUFFER, &to_bytes(&lamps, Std430))?;
        let ambient = gpu.buffer(Usage::UNIFORM_BUFFER, &to_bytes(&Vec3::splat(0.04), Std140))?;
        let first = camera(Frame { size: UVec2::ONE, time: 0.0 });
        let mut view = gpu.buffer(Usage::UNIFORM_BUFFER, &to_bytes(&first, Std140))?;
        pipeline.set_buffer("studio.lamps", lamps.raw)?;
        pipeline.set_buffer("studio.ambient", ambient.raw)?;
        pipeline.set_buffer("camera", view.raw)?;

        Ok(Box::new(move |gpu, commands, frame| {
            view.bytes().copy_from_slice(&to_bytes(&camera(frame), Std140));
            pipeline.bind(commands, &[("vertex", vertices.raw), ("bead", beads.raw)])?;
            pipeline.push(commands, "time", &frame.time)?;
            unsafe {
                gpu.device.cmd_bind_index_buffer(commands, indices.raw, 0, vk::IndexType::UINT32);
                gpu.device.cmd_draw_indexed(commands, mesh.indices.len() as u32, BEADS, 0, 0, 0);
            }
            Ok(())
        }))
    })
}

/// They wind around the knot as seeds do in a sunflower.
fn bead(index: u32) -> Bead {
    let (along, around) = (index as f32 / BEADS as f32, index as f32 * TAU * 0.382);
    Bead { centre: trefoil(along).transform_point3(Vec2::from_angle(around).extend(0.0) * 0.12), along }
}

fn camera(frame: Frame) -> Camera {
    let eye = Quat::from_rotation_y(0.3 + 0.3 * frame.time) * vec3(0.0, 0.6, 4.4);
    let projection = vulkan::perspective(0.56, frame.aspect(), 1.0, 10.0);
    Camera { world_to_clip: projection * look_at_mat4(eye, Vec3::ZERO, Vec3::Y), eye }
}
