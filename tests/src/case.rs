//! A function from [`In`] to [`Out`], run as a compute shader and as a fragment shader.

use crate::{In, Out, validate_compute_with, validate_render_with};
use shades_core::prelude::*;
use shades_core::{ComputeStage, FragmentStage, Packing, Reflection, to_bytes};
use shades_drivers::{
    Attribute, ColorTarget, Compute, Data, Draw, Frame, OpenGl, Profile, Resource, Scalar, Topology, Vertices, Vulkan,
    WebGl,
};

/// Each input is drawn as one point of a square picture with this side.
const SIDE: u32 = 32;

/// One function on the CPU and in both kinds of stage. [`case!`](crate::case) makes one.
pub struct Case {
    pub cpu: fn(In) -> Out,
    pub compute: ComputeStage,
    pub fragment: FragmentStage<Point>,
    /// The settings for every target.
    pub options: Options<()>,
}

/// Makes a [`Case`] of the `#[shader]` function at this path.
#[macro_export]
macro_rules! case {
    ($run:path) => {{
        #[shades_core::shader(compute(64))]
        fn compute(
            #[builtin(global_invocation_id)] id: shades_core::glam::UVec3,
            #[storage] inputs: &[$crate::In],
            #[storage] outputs: &mut [$crate::Out],
        ) {
            outputs[id.x as usize] = $run(inputs[id.x as usize]);
        }

        #[shades_core::shader(fragment)]
        fn fragment(point: $crate::Point) -> $crate::Out {
            $run(point.input)
        }

        $crate::Case { cpu: $run, compute: compute::stage(), fragment: fragment::stage(), options: Default::default() }
    }};
}

#[shader]
pub struct Point {
    #[builtin(position)]
    pub position: Vec4,
    #[builtin(point_size)]
    pub size: f32,
    pub input: In,
}

#[shader(vertex)]
fn place_point(#[builtin(vertex_index)] index: u32, input: In) -> Point {
    let centre = |pixel: u32| (pixel as f32 + 0.5) * 2.0 / SIDE as f32 - 1.0;
    let mut position = Vec4::W;
    (position.x, position.y) = (centre(index % SIDE), centre(index / SIDE));
    Point { position, size: 1.0, input }
}

/// What one driver computed for each input.
pub struct Sample {
    pub driver: String,
    pub outputs: Vec<Out>,
}

impl Case {
    /// Validates the output for every target, and compares every driver and a browser with the CPU on the usual inputs.
    pub fn check(&self) {
        self.validate();
        let inputs = crate::inputs();
        self.check_on(&inputs);
        self.compare(&inputs, &self.run_in_browser(&inputs));
    }

    /// After random rewrites that keep its meaning, the output is valid and gives the CPU's values.
    ///
    /// To stay quick it runs one of Vulkan and OpenGL ES, which the seed chooses.
    pub fn check_rewritten(&self, seed: u64) {
        let (options, inputs) = (crate::random_rewrites(seed), &crate::inputs()[..128]);
        let program = ComputeProgram::new(self.compute);
        let (spirv, glsl) = (
            program.spirv(options.with_version(Spirv::Vulkan1_1)).unwrap(),
            program.glsl(options.with_version(Glsl::Es310)).unwrap(),
        );
        crate::validate_spirv(&spirv.compute, Spirv::Vulkan1_1);
        shades_drivers::validate::glsl(&[(shades_drivers::Stage::Compute, &glsl.compute)], false)
            .unwrap_or_else(|log| panic!("{log}"));
        let buffers = match seed % 2 {
            0 => Vulkan::get().unwrap().compute(&spirv.compute, &dispatch(&spirv.reflection, inputs)),
            _ => OpenGl::get(Profile::Es).unwrap().compute(&glsl.compute, &dispatch(&glsl.reflection, inputs)),
        };
        self.compare(
            inputs,
            &Sample { driver: format!("The rewrite with seed {seed}"), outputs: read_outputs(buffers.unwrap()) },
        );
    }

    pub fn validate(&self) {
        validate_compute_with(&self.options, &[shades_core::Feature::Compute], ComputeProgram::new(self.compute));
        validate_render_with(&self.options, &[], RenderProgram::new(place_point::stage(), self.fragment));
    }

    pub fn check_on(&self, inputs: &[In]) {
        self.run(inputs).iter().for_each(|sample| self.compare(inputs, sample));
    }

    fn compare(&self, inputs: &[In], Sample { driver, outputs }: &Sample) {
        assert!(outputs.len() >= inputs.len(), "{driver} gave too few outputs");
        for (input, got) in inputs.iter().zip(outputs) {
            let expected = (self.cpu)(*input);
            assert!(
                got.agrees_with(&expected),
                "{driver} differs from the CPU\n input: {input:?}\n   GPU: {got:?}\n   CPU: {expected:?}"
            );
        }
    }

    /// Runs up to 1,024 inputs on each driver: as a compute shader on Vulkan, OpenGL 4.5 and ES 3.1,
    /// and as a fragment shader in GLSL 3.30 and ES 3.00.
    pub fn run(&self, inputs: &[In]) -> Vec<Sample> {
        let sample = |driver: String, outputs: Result<Vec<Out>, String>| {
            let outputs = outputs.unwrap_or_else(|log| panic!("{driver}: {log}"));
            assert!(outputs.len() >= inputs.len(), "{driver} gave too few outputs");
            Sample { driver, outputs }
        };
        let (program, vulkan) = (ComputeProgram::new(self.compute), Vulkan::get().unwrap());
        let output = program.spirv(self.options.with_version(Spirv::Vulkan1_1)).unwrap();
        let buffers = vulkan.compute(&output.compute, &dispatch(&output.reflection, inputs));
        let mut samples = vec![sample(format!("Vulkan on {}", vulkan.name()), buffers.map(read_outputs))];

        for (profile, compute, fragment) in
            [(Profile::Core, Glsl::Core450, Glsl::Core330), (Profile::Es, Glsl::Es310, Glsl::Es300)]
        {
            let (driver, output) =
                (OpenGl::get(profile).unwrap(), program.glsl(self.options.with_version(compute)).unwrap());
            let buffers = driver.compute(&output.compute, &dispatch(&output.reflection, inputs));
            samples.push(sample(format!("{compute:?} on {}", driver.name()), buffers.map(read_outputs)));

            let output = RenderProgram::new(place_point::stage(), self.fragment)
                .glsl(self.options.with_version(fragment))
                .unwrap();
            let frame = driver.draw(&output.vertex, &output.fragment, &points(&output.reflection, inputs));
            samples.push(sample(format!("{fragment:?} on {}", driver.name()), frame.map(read_pixels)));
        }
        #[cfg(feature = "wgpu")]
        samples.extend(self.run_on_wgpu(inputs));
        samples
    }

    fn run_in_browser(&self, inputs: &[In]) -> Sample {
        let program = RenderProgram::new(place_point::stage(), self.fragment);
        let (browser, output) = (WebGl::get().unwrap(), program.glsl(self.options.with_version(Glsl::Es300)).unwrap());
        let frame = browser.draw(&output.vertex, &output.fragment, &points(&output.reflection, inputs));
        Sample {
            driver: browser.name().into(),
            outputs: read_pixels(frame.unwrap_or_else(|log| panic!("WebGL: {log}"))),
        }
    }
}

fn read_pixels(frame: Frame) -> Vec<Out> {
    frame.targets[0].iter().zip(&frame.targets[1]).map(|(&f, &u)| output_of(f, u)).collect()
}

fn output_of(f: [u32; 4], u: [u32; 4]) -> Out {
    Out { f: f.map(f32::from_bits).into(), u: u.into() }
}

fn dispatch(reflection: &Reflection, inputs: &[In]) -> Compute {
    let buffer = |resource: &shades_core::Resource| {
        // Outputs start as a pattern that no case gives, so that a missing write shows.
        let bytes = if resource.name == "inputs" {
            to_bytes(inputs, Packing::Std430)
        } else {
            vec![0xab; inputs.len() * size_of::<Out>()]
        };
        Resource::new(resource.set, resource.binding, Data::Storage(bytes))
    };
    Compute {
        resources: reflection.resources.iter().map(buffer).collect(),
        groups: [inputs.len().div_ceil(64) as u32, 1, 1],
    }
}

fn read_outputs(buffers: Vec<Vec<u8>>) -> Vec<Out> {
    let words: Vec<_> =
        buffers[buffers.len() - 1].as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    words.as_chunks().0.as_chunks().0.iter().map(|&[f, u]| output_of(f, u)).collect()
}

fn points(reflection: &Reflection, inputs: &[In]) -> Draw {
    let scalars = [Scalar::F32, Scalar::F32, Scalar::I32, Scalar::U32];
    let attributes = (0..).zip(&reflection.attributes).zip(scalars).map(|((index, attribute), scalar)| Attribute {
        location: attribute.location,
        offset: 16 * index,
        scalar,
        components: attribute.lanes,
    });
    Draw {
        topology: Topology::Points,
        targets: vec![ColorTarget::Float([f32::MAX; 4]), ColorTarget::Uint([0xabab_abab; 4])],
        vertices: vec![Vertices {
            bytes: to_bytes(inputs, Packing::Std430),
            stride: 64,
            attributes: attributes.collect(),
            per_instance: false,
        }],
        ..Draw::new(SIDE, SIDE, inputs.len() as u32)
    }
}
