//! Runs a program on every target, knowing no more than its reflection and the names of its parameters.

mod constants;

use shades_core::graph::Scalar;
use shades_core::prelude::*;
use shades_core::{
    Attribute, Compare, Dimension, Feature, Filter, Packing, Reflection, RenderOutput, ResourceKind, SampleType, Step,
    Target, Value, Wrap, to_bytes,
};
use shades_drivers::validate::glsl_to_spirv;
use shades_drivers::{self as drivers, Data, Draw, Frame, GlBindings, OpenGl, Profile, Stage, Vulkan, WebGl};
use shades_tests::{stages, validate_compute_with, validate_render_with};
use std::collections::BTreeMap;

/// What the host has to offer, by the name of the parameter.
#[derive(Default)]
pub struct Host {
    options: Options<()>,
    buffers: BTreeMap<&'static str, [Vec<u8>; 2]>,
    /// Textures and images, each as an array.
    textures: BTreeMap<&'static str, Vec<drivers::Texture>>,
    samplers: BTreeMap<&'static str, drivers::Sampler>,
    uniforms: Vec<constants::Setter>,
    constants: BTreeMap<&'static str, constants::Entries>,
}

/// The storage buffers and images after a dispatch, by name. The images of an array follow one another.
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

fn driver_attribute(offset: u32, attribute: &Attribute) -> drivers::Attribute {
    let scalar = match attribute.scalar {
        Scalar::F32 => drivers::Scalar::F32,
        Scalar::I32 => drivers::Scalar::I32,
        Scalar::U32 => drivers::Scalar::U32,
        Scalar::Bool => panic!("no API has attributes of `bool`"),
    };
    drivers::Attribute { location: attribute.location, offset, scalar, components: attribute.lanes }
}

/// The vertex buffers that the reflection describes, with these contents.
pub fn vertex_buffers(reflection: &Reflection, contents: &[Vec<u8>]) -> Vec<drivers::Vertices> {
    let buffers = reflection.vertex_buffers().into_iter().zip(contents).map(|(buffer, bytes)| drivers::Vertices {
        bytes: bytes.clone(),
        stride: buffer.stride,
        per_instance: buffer.step == Step::Instance,
        attributes: buffer.attributes.iter().map(|&(offset, own)| driver_attribute(offset, own)).collect(),
    });
    buffers.collect()
}

/// An interleaved vertex buffer. `attribute` gives the bytes of a vertex's attribute of some name.
pub fn vertices<V>(
    reflection: &Reflection,
    all: &[V],
    attribute: impl Fn(&V, &str) -> Vec<u8>,
) -> Vec<drivers::Vertices> {
    let mut buffer = drivers::Vertices::default();
    for own in &reflection.attributes {
        buffer.attributes.push(driver_attribute(buffer.stride, own));
        buffer.stride += 4 * own.lanes;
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

/// The format that the tests give a texture.
pub fn texture_format(sample_type: SampleType) -> drivers::Format {
    match sample_type {
        SampleType::Float => drivers::Format::RGBA32F,
        SampleType::Sint => drivers::Format::RGBA32I,
        SampleType::Uint => drivers::Format::RGBA32UI,
        SampleType::Depth => drivers::Format::DEPTH,
    }
}

impl Host {
    /// The settings for every target.
    pub fn options(self, options: Options<()>) -> Self {
        Self { options, ..self }
    }

    /// The contents of a buffer or push constant.
    pub fn buffer<T: Value + ?Sized>(mut self, name: &'static str, value: &T) -> Self {
        self.buffers.insert(name, [to_bytes(value, Packing::Std140), bytes(value)]);
        self
    }

    /// As [`Self::buffer`], for a value that has no std140 layout.
    pub fn storage<T: Value + ?Sized>(mut self, name: &'static str, value: &T) -> Self {
        self.buffers.insert(name, [Vec::new(), bytes(value)]);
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

    /// A texture or image.
    pub fn texels(self, name: &'static str, texels: drivers::Texture) -> Self {
        self.array(name, [texels])
    }

    /// An array of textures or images.
    pub fn array(mut self, name: &'static str, elements: impl IntoIterator<Item = drivers::Texture>) -> Self {
        self.textures.insert(name, elements.into_iter().collect());
        self
    }

    pub fn sampler(self, name: &'static str, sampler: Sampler, compares: bool) -> Self {
        self.any_sampler(name, sampler, compares.then_some(drivers::Compare::LessEqual))
    }

    pub fn comparing(self, name: &'static str, SamplerComparison { sampler, compare }: SamplerComparison) -> Self {
        let compare = match compare {
            Compare::LessEqual => drivers::Compare::LessEqual,
            Compare::Greater => drivers::Compare::Greater,
            _ => panic!("the drivers do not have {compare:?}"),
        };
        self.any_sampler(name, sampler, Some(compare))
    }

    fn any_sampler(mut self, name: &'static str, sampler: Sampler, compare: Option<drivers::Compare>) -> Self {
        let filter = if sampler.filter == Filter::Linear { drivers::Filter::Linear } else { drivers::Filter::Nearest };
        let wrap = match sampler.wrap {
            Wrap::Clamp => drivers::Wrap::Clamp,
            Wrap::Repeat => drivers::Wrap::Repeat,
            Wrap::Mirror => drivers::Wrap::Mirror,
        };
        self.samplers.insert(name, drivers::Sampler { filter, wrap, compare });
        self
    }

    /// The textures or images of this name, which must be what the reflection says.
    fn textures_for(
        &self,
        name: &str,
        count: Option<u32>,
        dimension: Dimension,
        format: drivers::Format,
    ) -> impl Iterator<Item = drivers::Texture> + use<> {
        let all = self.textures[name].clone();
        assert_eq!(all.len(), count.unwrap_or(1) as usize, "{name}");
        for texture in &all {
            assert_eq!((format!("{:?}", texture.shape), texture.format), (format!("{dimension:?}"), format), "{name}");
        }
        all.into_iter()
    }

    fn bind(&self, reflection: &Reflection) -> Vec<drivers::Resource> {
        let resources = reflection.resources.iter().flat_map(|resource| {
            let textures = |dimension, format| self.textures_for(resource.name, resource.count, dimension, format);
            let elements = match resource.kind {
                ResourceKind::Uniform(_) => vec![Data::Uniform(self.buffers[resource.name][0].clone())],
                ResourceKind::LooseUniforms { .. } => {
                    vec![Data::Uniform(self.uniform_values(reflection).bytes().to_vec())]
                }
                ResourceKind::Storage { .. } => vec![Data::Storage(self.buffers[resource.name][1].clone())],
                ResourceKind::Texture { dimension, sample_type, .. } => {
                    textures(dimension, texture_format(sample_type)).map(Data::Texture).collect()
                }
                ResourceKind::Image { dimension, format, .. } => {
                    textures(dimension, drivers::Format::named(format.glsl_name()).unwrap()).map(Data::Image).collect()
                }
                ResourceKind::Sampler { comparison } => {
                    assert_eq!(comparison, self.samplers[resource.name].compare.is_some(), "{}", resource.name);
                    vec![Data::Sampler(self.samplers[resource.name])]
                }
                kind => panic!("the host cannot bind {kind:?}"),
            };
            let block_name = resource.block_name.clone().unwrap_or_default();
            (0..).zip(elements).map(move |(element, data)| {
                drivers::Resource::new(resource.set, resource.binding, data).named(&block_name).element(element)
            })
        });
        let units = reflection.texture_units.iter().flat_map(|unit| {
            let sampler = unit.sampler.map(|name| self.samplers[name]).unwrap_or_default();
            let textures =
                self.textures_for(unit.texture, unit.count, unit.dimension, texture_format(unit.sample_type));
            (0..).zip(textures).map(move |(element, texture)| {
                drivers::Resource::new(0, unit.unit, Data::Combined(texture, sampler))
                    .named(&unit.uniform_name)
                    .element(element)
            })
        });
        resources.chain(units).chain(self.constants(reflection)).collect()
    }

    /// Validates the program for every target, and draws with each, and with ES 3.00 also in a browser, whose frame is the last. `job` need not bind any resources.
    pub fn draw(&self, program: RenderProgram, job: impl Fn(&Reflection) -> Draw) -> Vec<(Target, Frame)> {
        self.draw_where(&[], program, job)
    }

    /// As [`Self::draw`], for the targets that have these features. The others must refuse the program.
    pub fn draw_where(
        &self,
        features: &[Feature],
        program: RenderProgram,
        job: impl Fn(&Reflection) -> Draw,
    ) -> Vec<(Target, Frame)> {
        validate_render_with(&self.options, features, program);
        let mut frames: Vec<_> =
            targets(features).map(|target| (target, self.draw_on(target, program, &job))).collect();
        if targets(features).any(|target| target == Glsl::Es300.into()) {
            frames.extend(self.draw_in_browser(program, &job).map(|frame| (Glsl::Es300.into(), frame)));
        }
        frames
    }

    /// `None` if the browser lacks the job's kind of draw call.
    fn draw_in_browser(&self, program: RenderProgram, job: impl Fn(&Reflection) -> Draw) -> Option<Frame> {
        let output = program.glsl(self.options.with_version(Glsl::Es300)).unwrap();
        let job = Some(self.complete(Glsl::Es300.into(), &output.reflection, job)).filter(WebGl::can_draw)?;
        let frame = WebGl::get().and_then(|browser| browser.draw(&output.vertex, &output.fragment, &job));
        Some(frame.unwrap_or_else(|log| panic!("WebGL: {log}")))
    }

    pub fn draw_on(&self, target: Target, program: RenderProgram, job: impl Fn(&Reflection) -> Draw) -> Frame {
        match target {
            Target::Spirv(version) => {
                self.draw_spirv(version, &program.spirv(self.options.with_version(version)).unwrap(), job)
            }
            Target::Glsl(version) => {
                self.draw_glsl(version, &program.glsl(self.options.with_version(version)).unwrap(), job)
            }
        }
    }

    pub fn draw_spirv(
        &self,
        version: Spirv,
        output: &RenderOutput<Vec<u32>>,
        job: impl Fn(&Reflection) -> Draw,
    ) -> Frame {
        let job = self.complete(Target::Spirv(version), &output.reflection, job);
        Vulkan::get().unwrap().draw_stages(&stages(output), &job).unwrap_or_else(|log| panic!("{version:?}: {log}"))
    }

    pub fn draw_glsl(&self, version: Glsl, output: &RenderOutput<String>, job: impl Fn(&Reflection) -> Draw) -> Frame {
        let (stages, job) = (stages(output), self.complete(Target::Glsl(version), &output.reflection, job));
        let frame = if version == Glsl::Vulkan450 {
            let words: Vec<_> =
                stages.iter().map(|&(stage, text)| (stage, glsl_to_spirv(stage, text).unwrap())).collect();
            Vulkan::get()
                .unwrap()
                .draw_stages(&Vec::from_iter(words.iter().map(|(stage, words)| (*stage, &words[..]))), &job)
        } else {
            opengl(version).draw_stages(&stages, &job)
        };
        frame.unwrap_or_else(|log| panic!("{version:?}: {log}"))
    }

    /// Adds to a job all that the reflection asks for.
    fn complete(&self, target: Target, reflection: &Reflection, job: impl Fn(&Reflection) -> Draw) -> Draw {
        Draw {
            resources: self.bind(reflection),
            gl_bindings: if target.has(Feature::Bindings) { GlBindings::InShader } else { GlBindings::ByName },
            base_instance_uniform: reflection.base_instance_uniform.clone(),
            clip_distances: reflection.clip_distances,
            ..job(reflection)
        }
    }

    /// Validates the stage for every target that has compute stages, and runs it with each.
    pub fn dispatch(&self, stage: shades_core::ComputeStage, groups: [u32; 3]) -> Vec<(Target, Buffers)> {
        self.dispatch_where(&[Feature::Compute], stage, groups)
    }

    /// As [`Self::dispatch`], for the targets that have these features. The others must refuse the stage.
    pub fn dispatch_where(
        &self,
        features: &[Feature],
        stage: shades_core::ComputeStage,
        groups: [u32; 3],
    ) -> Vec<(Target, Buffers)> {
        let program = ComputeProgram::new(stage);
        validate_compute_with(&self.options, features, program);
        targets(features).map(|target| (target, self.dispatch_on(target, program, groups))).collect()
    }

    pub fn dispatch_on(&self, target: Target, program: ComputeProgram, groups: [u32; 3]) -> Buffers {
        let job = |reflection: &Reflection| drivers::Compute { resources: self.bind(reflection), groups };
        let (contents, reflection) = match target {
            Target::Spirv(version) => {
                let output = program.spirv(self.options.with_version(version)).unwrap();
                (Vulkan::get().unwrap().compute(&output.compute, &job(&output.reflection)), output.reflection)
            }
            Target::Glsl(Glsl::Vulkan450) => {
                let output = program.glsl(self.options.with_version(Glsl::Vulkan450)).unwrap();
                let words = glsl_to_spirv(Stage::Compute, &output.compute).unwrap();
                (Vulkan::get().unwrap().compute(&words, &job(&output.reflection)), output.reflection)
            }
            Target::Glsl(version) => {
                let output = program.glsl(self.options.with_version(version)).unwrap();
                (opengl(version).compute(&output.compute, &job(&output.reflection)), output.reflection)
            }
        };
        let mut contents = contents.unwrap_or_else(|log| panic!("{target:?}: {log}")).into_iter();
        let storage = reflection
            .resources
            .iter()
            .filter(|own| matches!(own.kind, ResourceKind::Storage { .. } | ResourceKind::Image { .. }));
        storage
            .map(|own| (own.name, contents.by_ref().take(own.count.unwrap_or(1) as usize).flatten().collect()))
            .collect()
    }
}
