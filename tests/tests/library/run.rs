//! Draws a sheet as a picture, with a line of pixels for each row and a pixel for each sample.

use crate::data::{Arguments, Words};
use crate::table::{Block, Sheet};
use shades_core::prelude::*;
use shades_drivers::{ColorTarget, Data, Draw, Frame, OpenGl, Profile, Resource, Stage, Vulkan, WebGl, validate};
use shades_tests::Random;
use std::cell::Cell;
use std::panic;
use std::sync::Once;

const SAMPLES: usize = 256;
/// Five arguments of four columns.
const TEXELS_PER_SAMPLE: u32 = 20;

#[shader(vertex)]
fn cover_target(#[builtin(vertex_index)] index: u32) -> Vec4 {
    Vec4::new(if index == 1 { 3.0 } else { -1.0 }, if index == 2 { 3.0 } else { -1.0 }, 0.0, 1.0)
}

#[shader]
pub fn load_arguments(samples: &Texture2D, pixel: Vec4) -> Arguments {
    let first = UVec2::new(pixel.x as u32 * TEXELS_PER_SAMPLE, pixel.y as u32);
    let column = |offset: u32| crate::data::bits(samples.load(first + UVec2::new(offset, 0)));
    let words = |start: u32| [column(start), column(start + 1), column(start + 2), column(start + 3)];
    Arguments([words(0), words(4), words(8), words(12), words(16)])
}

struct Row<'a> {
    block: &'a Block,
    source: &'a str,
    /// The arguments, and the CPU's outcome unless it panicked.
    samples: Vec<(Arguments, Option<Words>)>,
}

pub fn check(sheet: &Sheet) {
    let rows = sample_rows(sheet);
    let mut failures = Vec::new();
    for (driver, frame) in draw_everywhere(sheet, &rows) {
        for (line, row) in rows.iter().enumerate() {
            let on_gpu = |sample: usize| {
                core::array::from_fn(|target| UVec4::from(frame.targets[target][line * SAMPLES + sample]))
            };
            failures.extend(row.first_difference(on_gpu).map(|difference| format!("{driver}: {difference}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn sample_rows(sheet: &Sheet) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for block in sheet.blocks {
        let mut random = Random(2027);
        let mut draw = |position: usize| block.domains.get(position).map(|domain| domain.draw(&mut random));
        let mut arguments = |_| Arguments([0, 1, 2, 3, 4].map(|position| draw(position).unwrap_or_default()));
        let arguments: Vec<_> = (0..SAMPLES).map(&mut arguments).collect();
        for source in block.rows {
            let on_cpu = |&arguments| (arguments, unless_it_panics(|| (sheet.on_cpu)(rows.len() as u32, arguments)));
            let samples: Vec<_> = arguments.iter().map(on_cpu).collect();
            let compared = samples.iter().filter(|(_, outcome)| outcome.is_some()).count();
            assert!(compared >= SAMPLES / 8, "`{source}` panics on all but {compared} samples");
            rows.push(Row { block, source, samples });
        }
    }
    rows
}

/// Where Rust panics there is nothing to compare, but the GPU still has to finish.
fn unless_it_panics(evaluate: impl FnOnce() -> Words) -> Option<Words> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                report(info);
            }
        }));
    });
    QUIET.set(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(evaluate)).ok();
    QUIET.set(false);
    outcome
}

impl Row<'_> {
    fn first_difference(&self, on_gpu: impl Fn(usize) -> Words) -> Option<String> {
        let Block { agreement, describe, .. } = self.block;
        self.samples.iter().enumerate().find_map(|(sample, &(arguments, on_cpu))| {
            let (cpu, gpu) = (on_cpu?, on_gpu(sample));
            let pairs = (0..16).map(|word| (word, cpu[word / 4][word % 4], gpu[word / 4][word % 4]));
            let (word, cpu, gpu) = pairs.into_iter().find(|&(_, cpu, gpu)| !agreement.holds(cpu, gpu))?;
            let show = |bits| format!("{bits:#x} ({:?})", f32::from_bits(bits));
            let (source, arguments) = (self.source, describe(arguments));
            Some(format!("word {word} of `{source}` is {}, not {}, for {arguments}", show(gpu), show(cpu)))
        })
    }
}

/// SPIR-V has every instruction. GLSL 3.30 and ES 3.00 take the paths that emulate some.
fn draw_everywhere(sheet: &Sheet, rows: &[Row]) -> Vec<(String, Frame)> {
    let columns = rows.iter().flat_map(|row| &row.samples).flat_map(|&(arguments, _)| arguments.0);
    let texels: Vec<_> = columns.flatten().map(|column| column.to_array().map(f32::from_bits)).collect();
    let (width, height) = (SAMPLES as u32, rows.len() as u32);
    let texture = shades_drivers::Texture::rgba(width * TEXELS_PER_SAMPLE, height, &[&texels]);
    let job = |data| Draw {
        resources: vec![Resource::new(0, 0, data)],
        targets: vec![ColorTarget::Uint([0xabab_abab; 4]); 4],
        ..Draw::new(width, height, 3)
    };
    let expect = |driver: String, frame: Result<Frame, String>| {
        let frame = frame.unwrap_or_else(|log| panic!("{driver}: {log}"));
        (driver, frame)
    };

    let program = RenderProgram::new(cover_target::stage(), sheet.on_gpu);
    let output = program.spirv(Spirv::Vulkan1_1).unwrap();
    let frame = validate::spirv(&output.fragment, "vulkan1.1")
        .and_then(|()| Vulkan::get()?.draw(&output.vertex, &output.fragment, &job(Data::Texture(texture.clone()))));
    let mut frames = vec![expect("Vulkan".to_owned(), frame)];

    #[cfg(feature = "wgpu")]
    frames.extend(draw_on_wgpu(program, &texels, uvec2(width, height)));

    let job = job(Data::Combined(texture, shades_drivers::Sampler::default()));
    for version in [Glsl::Core450, Glsl::Core330, Glsl::Es310, Glsl::Es300] {
        let output = program.glsl(version).unwrap();
        let profile = if version.is_es() { Profile::Es } else { Profile::Core };
        // The other two add nothing that glslang could refuse.
        let is_checked = matches!(version, Glsl::Core330 | Glsl::Es310);
        let valid = if is_checked { validate::glsl(&[(Stage::Fragment, &output.fragment)], false) } else { Ok(()) };
        let frame = valid.and_then(|()| OpenGl::get(profile)?.draw(&output.vertex, &output.fragment, &job));
        frames.push(expect(format!("{version:?}"), frame));
        // The whole table takes about two minutes there.
        if version == Glsl::Es300 && std::env::var_os("IN_BROWSER").is_some() {
            let frame = WebGl::get().and_then(|browser| browser.draw(&output.vertex, &output.fragment, &job));
            frames.push(expect("WebGL".to_owned(), frame));
        }
    }
    frames
}

/// Output for naga spells several instructions in another way.
#[cfg(feature = "wgpu")]
fn draw_on_wgpu(program: RenderProgram, texels: &[[f32; 4]], size: UVec2) -> [(String, Frame); 2] {
    use shades_tests::on_wgpu::{Wgpu, both_routes};
    use wgpu::TextureFormat::{Rgba32Float, Rgba32Uint};

    static GPU: std::sync::LazyLock<Wgpu> =
        std::sync::LazyLock::new(|| Wgpu::with(|it| it.required_limits.max_color_attachment_bytes_per_sample = 64));
    let bytes = Vec::from_iter(texels.as_flattened().iter().flat_map(|lane| lane.to_le_bytes()));
    let samples =
        GPU.texture(Rgba32Float, uvec3(size.x * TEXELS_PER_SAMPLE, size.y, 1), 1, wgpu::TextureUsages::empty(), &bytes);
    both_routes(|| program.wgpu().unwrap()).map(|(route, shader)| {
        let targets = [(); 4].map(|()| GPU.target(Rgba32Uint, size));
        let pipeline =
            targets.iter().fold(shader.pipeline(&GPU.device), |it, _| it.target(Rgba32Uint)).build().unwrap();
        let bindings = pipeline.bind(&[("samples", &samples)]).unwrap();
        GPU.draw(&targets.each_ref(), |pass| {
            pipeline.set(pass, &[&bindings]).unwrap();
            pass.draw(0..3, 0..1);
        });
        let targets = targets.iter().map(|target| GPU.words(target).as_chunks().0.to_vec()).collect();
        (route.to_owned(), Frame { targets, storage: Vec::new() })
    })
}
