//! Three shaders in each language, and the work that they are given.

use shades_core::prelude::*;
use shades_core::{Packing, to_bytes};
use shades_drivers::validate::glsl_to_spirv;
use shades_drivers::{Compare, Compute, Data, Draw, Filter, Job, Resource, Sampler, Stage, Texture, Vulkan};

use crate::Result;
use crate::shaders::{march, pbr, reduce};

pub struct Kernel {
    pub name: &'static str,
    pub stage: Stage,
    pub shades: Vec<u32>,
    pub shades_glsl: String,
    pub glsl: &'static str,
    pub wgsl: &'static str,
    work: Work,
}

enum Work {
    /// With this vertex shader.
    Draw(Vec<u32>, Box<Draw>),
    Compute(Compute),
}

macro_rules! kernel {
    ($name:literal, $entry:expr, $stage:ident, $extension:literal, $work:expr) => {
        Kernel {
            name: $name,
            stage: Stage::$stage,
            shades: $entry.spirv(Spirv::Vulkan1_1)?.code,
            shades_glsl: $entry.glsl(Glsl::Vulkan450)?.code,
            glsl: include_str!(concat!("../../../shaders/", $name, ".", $extension)),
            wgsl: include_str!(concat!("../../../shaders/", $name, ".wgsl")),
            work: $work,
        }
    };
}

pub fn all() -> Result<[Kernel; 3]> {
    // A GPU needs far more work than a CPU, before that outweighs the cost of submitting it.
    let scale = if Vulkan::get()?.is_software() { 1 } else { 8 };
    let vertex = glsl_to_spirv(Stage::Vertex, include_str!("../../../shaders/screen.vert"))?;
    let draw = |side, resources| Work::Draw(vertex.clone(), Box::new(Draw { resources, ..Draw::new(side, side, 3) }));
    Ok([
        kernel!("pbr", pbr::fs::stage(), Fragment, "frag", draw(192 * scale, material_and_lights())),
        kernel!("march", march::fs::stage(), Fragment, "frag", draw(128 * scale, view(128 * scale))),
        kernel!("reduce", reduce::sum::stage(), Compute, "comp", Work::Compute(summation(256 * scale * scale))),
    ])
}

impl Kernel {
    pub fn job<'a>(&'a self, shader: &'a [u32]) -> Job<'a> {
        match &self.work {
            Work::Draw(vertex, draw) => Job::Draw(vertex, shader, draw),
            Work::Compute(compute) => Job::Compute(shader, compute),
        }
    }

    /// Compares the picture, or the sums. A ray that grazes an edge may fall either way, so one value in 1,000 may differ.
    pub fn compare(&self, got: &[Vec<u8>], expected: &[Vec<u8>]) -> Result<()> {
        let [got, expected] = [got, expected].map(|results| {
            let bytes = results.last().map_or(&[][..], Vec::as_slice);
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)))
        });
        let distinct = std::collections::BTreeSet::from_iter(expected.iter().map(|value| value.to_bits()));
        if distinct.len() <= expected.len() / 4 {
            return Err(format!("the hand-written {} gives too flat a result to compare with", self.name).into());
        }
        let equal = got.iter().zip(&expected).filter(|&(got, expected)| (got - expected).abs() <= 1e-3).count();
        let (differing, allowed) =
            (expected.len() - equal, if self.name == "march" { expected.len() / 1000 } else { 0 });
        if differing > allowed {
            return Err(format!("{differing} values of {} differ from the hand-written shader's", self.name).into());
        }
        Ok(())
    }
}

/// Evenly spread over `0.0..1.0`, without a short period.
fn noise(index: u32) -> f32 {
    (f64::from(index) * 0.618_033_988_749_895).fract() as f32
}

/// Directional, point and spot lights, a shadow, and a part that is cut out.
fn material_and_lights() -> Vec<Resource> {
    let light = |index: usize| pbr::Light {
        position: vec4(index as f32 * 0.5 - 2.0, 1.5, noise(index as u32) * 2.0 - 1.0, (index % 3) as f32),
        direction: vec3(0.3, -1.0, 0.1 * index as f32).normalize().extend(6.0),
        color: vec4(1.0, 0.5 + 0.5 * noise(index as u32), 0.7, 0.8),
        cone: vec4(0.9, 0.5, 0.0, 0.0),
    };
    let scene = pbr::Scene {
        shadow_matrix: Mat4::from_cols(vec4(0.5, 0.0, 0.3, 0.0), Vec4::ZERO, Vec4::Y * 0.5, vec4(0.0, 0.0, 0.5, 1.0)),
        eye: vec4(0.5, 3.0, 2.0, 1.0),
        ambient: Vec4::splat(0.1),
        fog: vec4(0.5, 0.6, 0.7, 0.03),
        exposure: 0.9,
        shadow_texel: 1.0 / 16.0,
        lights: std::array::from_fn(light),
    };
    let material = pbr::Material {
        base: vec4(0.9, 0.8, 0.7, 1.0),
        emissive: Vec4::splat(0.05),
        rough: 0.8,
        metal: 0.7,
        normal_scale: 0.5,
        cutoff: 0.35,
    };
    let texture = |slot: u32| {
        let texel = |index| [0, 1, 2, 3].map(|lane| 0.25 + 0.75 * noise(slot * 5000 + lane * 1001 + index));
        Data::Texture(Texture::rgba(16, 16, &[&Vec::from_iter((0..256).map(texel))]))
    };
    let linear = Sampler { filter: Filter::Linear, ..Sampler::default() };
    let uniforms = [to_bytes(&scene, Packing::Std140), to_bytes(&material, Packing::Std140)].map(Data::Uniform);
    let handles = (0..4).map(texture).chain([
        Data::Texture(Texture::depth(16, 16, &Vec::from_iter((0..256).map(noise)))),
        Data::Sampler(linear),
        Data::Sampler(Sampler { compare: Some(Compare::LessEqual), ..linear }),
    ]);
    bound(0, uniforms).chain(bound(1, handles)).collect()
}

fn view(side: u32) -> Vec<Resource> {
    let view = march::View {
        eye: vec4(2.5, 3.5, 4.0, 1.0),
        sun: vec3(-0.5, 0.8, 0.3).normalize().extend(0.0),
        balls: [
            vec4(0.0, 0.9, 0.0, 0.5),
            vec4(1.3, 0.5, 0.6, 0.4),
            vec4(-1.0, 0.7, 0.9, 0.35),
            vec4(0.4, 0.6, -1.4, 0.45),
        ],
        size: Vec2::splat(side as f32),
    };
    bound(0, [Data::Uniform(to_bytes(&view, Packing::Std140))]).collect()
}

/// The last workgroup is not full.
fn summation(groups: u32) -> Compute {
    let values = Vec::from_iter((0..groups * reduce::SIZE as u32 - 100).map(noise));
    let buffers = [to_bytes(&values[..], Packing::Std430), vec![0; 4 * groups as usize]];
    Compute { resources: bound(0, buffers.map(Data::Storage)).collect(), groups: [groups, 1, 1] }
}

fn bound(set: u32, contents: impl IntoIterator<Item = Data>) -> impl Iterator<Item = Resource> {
    (0..).zip(contents).map(move |(binding, data)| Resource::new(set, binding, data))
}
