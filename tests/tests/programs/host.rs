//! Runs a program on every target, knowing no more than its reflection and the names of its parameters.

use shades_core::graph::Scalar;
use shades_core::prelude::*;
use shades_core::{Feature, Filter, Packing, Reflection, ResourceKind, Target, Value, Wrap, to_bytes};
use shades_drivers::validate::glsl_to_spirv;
use shades_drivers::{self as drivers, Data, Draw, Frame, GlBindings, OpenGl, Profile, Stage, Vulkan};
use shades_tests::{validate_compute, validate_render};
use std::collections::BTreeMap;

/// What the host has to offer, by the name of the parameter.
#[derive(Default)]
pub struct Host {
    buffers: BTreeMap<&'static str, [Vec<u8>; 2]>,
    textures: BTreeMap<&'static str, drivers::Texture>,
    samplers: BTreeMap<&'static str, drivers::Sampler>,
}

/// The storage buffers after a dispatch, by name.
pub type Buffers = BTreeMap<&'static str, Vec<u8>>;

/// Every target with these features, but GLSL 4.60, which Mesa's software driver may lack.
pub fn targets(features: &[Feature]) -> impl Iterator<Item = Target> {
    let glsl = Glsl::ALL.into_iter().filter(|&version| version != Glsl::Core460).map(Target::Glsl);
    let all = Spirv::ALL.map(Target::Spirv).into_iter().chain(glsl);
    all.filter(|target| features.iter().all(|&feature| target.has(feature)))
}

pub fn opengl(version: Glsl) -> &'static OpenGl {
    OpenGl::get(if version.is_es() { Profile::Es } else { Profile::Core }).unwrap()
}

/// The positions in a grid, row by row.
pub fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

pub fn color(bits: [u32; 4]) -> Vec4 {
    bits.map(f32::from_bits).into()
}

/// An interleaved vertex buffer. `attribute` gives the bytes of a vertex's attribute of some name.
pub fn vertices<V>(
    reflection: &Reflection,
    all: &[V],
    attribute: impl Fn(&V, &str) -> Vec<u8>,
) -> Vec<drivers::Vertices> {
    let mut buffer = drivers::Vertices::default();
    for own in &reflection.attributes {
        let scalar = match own.scalar {
            Scalar::F32 => drivers::Scalar::F32,
            Scalar::I32 => drivers::Scalar::I32,
            Scalar::U32 => drivers::Scalar::U32,
            Scalar::Bool => panic!("no API has attributes of `bool`"),
        };
        let (location, offset, components) = (own.location, buffer.stride, own.lanes);
        buffer.attributes.push(drivers::Attribute { location, offset, scalar, components });
        buffer.stride += 4 * components;
    }
    for vertex in all {
        buffer.bytes.extend(reflection.attributes.iter().flat_map(|own| attribute(vertex, &own.name)));
    }
    vec![buffer]
}

/// `value` as an attribute or a storage buffer holds it.
pub fn bytes<T: Value + ?Sized>(value: &T) -> Vec<u8> {
    to_bytes(value, Packing::Std430)
}

impl Host {
    pub fn buffer<T: Value + ?Sized>(mut self, name: &'static str, value: &T) -> Self {
        self.buffers.insert(name, [to_bytes(value, Packing::Std140), bytes(value)]);
        self
    }

    /// Uploads the first `levels` levels of a texture.
    pub fn texture(self, name: &'static str, texture: &Texture2D, levels: u32) -> Self {
        let nearest = Sampler { filter: Filter::Nearest, wrap: Wrap::Clamp };
        let level = |level: u32| {
            let size = (texture.size() >> level).max(UVec2::ONE);
            let centres = grid(size).map(|texel| (texel.as_vec2() + 0.5) / size.as_vec2());
            centres.map(|uv| texture.sample_level(&nearest, uv, level as f32).to_array()).collect()
        };
        let levels: Vec<Vec<_>> = (0..levels).map(level).collect();
        let levels: Vec<_> = levels.iter().map(Vec::as_slice).collect();
        self.texels(name, drivers::Texture::rgba(texture.size().x, texture.size().y, &levels))
    }

    pub fn texels(mut self, name: &'static str, texels: drivers::Texture) -> Self {
        self.textures.insert(name, texels);
        self
    }

    pub fn sampler(mut self, name: &'static str, sampler: Sampler, compares: bool) -> Self {
        let filter = if sampler.filter == Filter::Linear { drivers::Filter::Linear } else { drivers::Filter::Nearest };
        let wrap = if sampler.wrap == Wrap::Repeat { drivers::Wrap::Repeat } else { drivers::Wrap::Clamp };
        self.samplers
            .insert(name, drivers::Sampler { filter, wrap, compare: compares.then_some(drivers::Compare::LessEqual) });
        self
    }

    fn bind(&self, reflection: &Reflection) -> Vec<drivers::Resource> {
        let resources = reflection.resources.iter().map(|resource| {
            let data = match (resource.kind, self.textures.get(resource.name)) {
                (ResourceKind::Uniform(_), _) => Data::Uniform(self.buffers[resource.name][0].clone()),
                (ResourceKind::Storage { .. }, _) => Data::Storage(self.buffers[resource.name][1].clone()),
                (_, Some(texture)) => Data::Texture(texture.clone()),
                (_, None) => Data::Sampler(self.samplers[resource.name]),
            };
            let block_name = resource.block_name.clone().unwrap_or_default();
            drivers::Resource::new(resource.set, resource.binding, data).named(block_name)
        });
        let units = reflection.texture_units.iter().map(|unit| {
            let sampler = unit.sampler.map(|name| self.samplers[name]).unwrap_or_default();
            let data = Data::Combined(self.textures[unit.texture].clone(), sampler);
            drivers::Resource::new(0, unit.unit, data).named(&unit.uniform_name)
        });
        resources.chain(units).collect()
    }

    /// Validates the program for every target, and draws with each. `job` need not bind any resources.
    pub fn draw(&self, program: RenderProgram, job: impl Fn(&Reflection) -> Draw) -> Vec<(Target, Frame)> {
        validate_render(program);
        targets(&[]).map(|target| (target, self.draw_on(target, program, &job))).collect()
    }

    pub fn draw_on(&self, target: Target, program: RenderProgram, job: impl Fn(&Reflection) -> Draw) -> Frame {
        let gl_bindings = if target.has(Feature::Bindings) { GlBindings::InShader } else { GlBindings::ByName };
        let job = |reflection: &Reflection| Draw { resources: self.bind(reflection), gl_bindings, ..job(reflection) };
        let frame = match target {
            Target::Spirv(version) => {
                let output = program.spirv(version).unwrap();
                Vulkan::get().unwrap().draw(&output.vertex, &output.fragment, &job(&output.reflection))
            }
            Target::Glsl(Glsl::Vulkan450) => {
                let output = program.glsl(Glsl::Vulkan450).unwrap();
                let vertex = glsl_to_spirv(Stage::Vertex, &output.vertex).unwrap();
                let fragment = glsl_to_spirv(Stage::Fragment, &output.fragment).unwrap();
                Vulkan::get().unwrap().draw(&vertex, &fragment, &job(&output.reflection))
            }
            Target::Glsl(version) => {
                let output = program.glsl(version).unwrap();
                opengl(version).draw(&output.vertex, &output.fragment, &job(&output.reflection))
            }
        };
        frame.unwrap_or_else(|log| panic!("{target:?}: {log}"))
    }

    /// Validates the stage for every target that has compute stages, and runs it with each.
    pub fn dispatch(&self, stage: shades_core::ComputeStage, groups: [u32; 3]) -> Vec<(Target, Buffers)> {
        let program = ComputeProgram::new(stage);
        validate_compute(program);
        targets(&[Feature::Compute]).map(|target| (target, self.dispatch_on(target, program, groups))).collect()
    }

    fn dispatch_on(&self, target: Target, program: ComputeProgram, groups: [u32; 3]) -> Buffers {
        let job = |reflection: &Reflection| drivers::Compute { resources: self.bind(reflection), groups };
        let (contents, reflection) = match target {
            Target::Spirv(version) => {
                let output = program.spirv(version).unwrap();
                (Vulkan::get().unwrap().compute(&output.compute, &job(&output.reflection)), output.reflection)
            }
            Target::Glsl(Glsl::Vulkan450) => {
                let output = program.glsl(Glsl::Vulkan450).unwrap();
                let words = glsl_to_spirv(Stage::Compute, &output.compute).unwrap();
                (Vulkan::get().unwrap().compute(&words, &job(&output.reflection)), output.reflection)
            }
            Target::Glsl(version) => {
                let output = program.glsl(version).unwrap();
                (opengl(version).compute(&output.compute, &job(&output.reflection)), output.reflection)
            }
        };
        let storage = reflection.resources.iter().filter(|own| matches!(own.kind, ResourceKind::Storage { .. }));
        storage.map(|own| own.name).zip(contents.unwrap_or_else(|log| panic!("{target:?}: {log}"))).collect()
    }
}
