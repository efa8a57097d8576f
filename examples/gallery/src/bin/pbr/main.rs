//! Physically based shading with a shadow map, on wgpu: two passes that share their meshes.

mod shaders;

use anyhow::Result;
use gallery::host::Frame;
use gallery::host::wgpu::{Gpu, PerSize, run};
use gallery::mesh::Mesh;
use shaders::{Material, Object, View};
use shades_core::glam::camera::rh::{proj::directx, view::look_at_mat4};
use shades_core::prelude::*;
use shades_core::wgpu::{Bindings, Buffer, RenderPipeline};
use std::f32::consts::TAU;

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
const TO_SUN: Vec3 = vec3(-0.768, 0.6, 0.224);

fn main() -> Result<()> {
    run("PBR with shadows", |gpu| {
        let Gpu { device, format, .. } = &gpu;
        let casting = shaders::cast_shadow::stage().wgpu()?.pipeline(device).depth(DEPTH).build()?;
        let shader = RenderProgram::new(shaders::place::stage(), shaders::shade::stage()).wgpu()?;
        let shading =
            shader.pipeline(device).target(*format).depth(DEPTH).samples(SAMPLES).cull(wgpu::Face::Back).build()?;

        let balls = Buffer::storage(device, &balls()[..]);
        let (knot, floor) = (Buffer::vertices(device, &[knot(0.0)]), Buffer::vertices(device, &[floor()]));
        let models = [
            Model::new(device, &shading, &Mesh::sphere(48), &balls)?,
            Model::new(device, &shading, &Mesh::knot(0.19), &knot)?,
            Model::new(device, &shading, &Mesh::square(), &floor)?,
        ];

        let sun = directx::orthographic(-4.0, 4.0, -4.0, 4.0, -8.0, 8.0) * look_at_mat4(TO_SUN, Vec3::ZERO, Vec3::Y);
        let sun = Buffer::uniform(device, &sun);
        let view = Buffer::uniform(device, &camera(Frame { size: UVec2::ONE, time: 0.0 }));
        let shadow_map = gpu.texture(UVec2::splat(1024), DEPTH, 1);
        let nearer = device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let from_sun = casting.bind(&[("sun", &sun)])?;
        let from_eye = shading.bind(&[
            ("view", &view),
            ("balls", &balls),
            ("shadows.world_to_clip", &sun),
            ("shadows.depths", &shadow_map),
            ("shadows.nearer", &nearer),
        ])?;
        let mut attachments = PerSize::EMPTY;

        Ok(Box::new(move |encoder, target, frame| {
            view.write(&gpu.queue, &camera(frame))?;
            knot.write(&gpu.queue, &[self::knot(frame.time)])?;
            let make = || Ok([gpu.format, DEPTH].map(|format| gpu.texture(frame.size, format, SAMPLES)));
            let [colour, depth] = attachments.get(frame.size, make)?;
            let colour = wgpu::RenderPassColorAttachment {
                view: colour,
                depth_slice: None,
                resolve_target: Some(target),
                ops: Default::default(),
            };

            draw(begin_pass(encoder, &[], &shadow_map), &casting, &from_sun, &models)?;
            draw(begin_pass(encoder, &[Some(colour)], depth), &shading, &from_eye, &models)
        }))
    })
}

/// A mesh, and the objects that have its shape.
struct Model {
    /// These fit both pipelines, since both call their parameters `vertex` and `object`.
    buffers: Bindings,
    indices: Buffer<[u32]>,
    instances: u32,
}

impl Model {
    fn new(device: &wgpu::Device, pipeline: &RenderPipeline, mesh: &Mesh, objects: &Buffer<[Object]>) -> Result<Self> {
        let buffers = pipeline.bind(&[("vertex", &Buffer::vertices(device, &mesh.vertices)), ("object", objects)])?;
        Ok(Self { buffers, indices: Buffer::indices(device, &mesh.indices), instances: objects.len() })
    }
}

fn draw(mut pass: wgpu::RenderPass, pipeline: &RenderPipeline, shared: &Bindings, models: &[Model]) -> Result<()> {
    for Model { buffers, indices, instances } in models {
        pipeline.set(&mut pass, &[shared, buffers])?;
        indices.draw_indexed(&mut pass, 0..*instances)?;
    }
    Ok(())
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
    let depth_stencil_attachment =
        Some(wgpu::RenderPassDepthStencilAttachment { view: depth, depth_ops, stencil_ops: None });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}

fn camera(frame: Frame) -> View {
    let eye = Quat::from_rotation_y(frame.time * 0.15) * vec3(0.0, 3.2, 7.0);
    let projection = directx::perspective(0.56, frame.aspect(), 0.5, 200.0);
    View { world_to_clip: projection * look_at_mat4(eye, vec3(0.0, 0.55, 0.0), Vec3::Y), eye, to_sun: TO_SUN }
}

/// A ring of metals and plastics in turn, from polished to rough.
fn balls() -> [Object; 12] {
    let (red, ivory, teal) = (vec3(0.5, 0.012, 0.01), vec3(0.6, 0.56, 0.48), vec3(0.005, 0.17, 0.2));
    let (silver, copper, steel) = (vec3(0.95, 0.93, 0.9), vec3(0.95, 0.46, 0.28), vec3(0.35, 0.5, 0.85));
    std::array::from_fn(|index| {
        let (along, metallic) = (index as f32 / 12.0, (index % 2) as f32);
        let centre = Quat::from_rotation_y((along - 0.04) * TAU) * vec3(0.0, 0.42, 2.35);
        let colour = [red, silver, teal, steel, ivory, copper][index % 6];
        let material = Material { colour, metallic, roughness: 0.14 + 0.08 * (index % 5) as f32 };
        Object { to_world: Mat4::from_translation(centre) * Mat4::from_scale(Vec3::splat(0.42)), material }
    })
}

fn knot(time: f32) -> Object {
    let turn = Quat::from_rotation_y(-0.3 - 0.4 * time) * Quat::from_rotation_z(-TAU / 4.0);
    let gold = Material { colour: vec3(1.0, 0.66, 0.2), metallic: 1.0, roughness: 0.24 };
    Object { to_world: Mat4::from_rotation_translation(turn, vec3(0.0, 1.2, 0.0)), material: gold }
}

fn floor() -> Object {
    let stone = Material { colour: vec3(0.2, 0.21, 0.24), metallic: 0.0, roughness: 0.7 };
    Object { to_world: Mat4::from_scale(Vec3::splat(100.0)), material: stone }
}
