//! Runs shaders through wgpu on Vulkan, and checks what naga makes of them.

use crate::{Case, In, Out, Sample};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shades_core::naga::{Language, Source};
use shades_core::prelude::*;
use shades_core::wgpu::{Buffer, Shader};
use std::sync::LazyLock;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

/// A device and its queue. wgpu panics on any call that it finds invalid.
pub struct Wgpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

static ADAPTER: LazyLock<wgpu::Adapter> = LazyLock::new(|| {
    let flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    pollster::block_on(instance.request_adapter(&Default::default())).expect("wgpu finds a Vulkan driver")
});

/// Whether the driver can index large arrays of textures.
pub fn has_binding_arrays() -> bool {
    ADAPTER.features().contains(wgpu::Features::TEXTURE_BINDING_ARRAY)
}

impl Wgpu {
    /// The device with no features and WebGPU's default limits.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Wgpu> = LazyLock::new(|| Wgpu::with(|_| {}));
        &PLAIN
    }

    /// A device with no more than `require` asks for.
    pub fn with(require: impl FnOnce(&mut wgpu::DeviceDescriptor)) -> Self {
        let mut descriptor = wgpu::DeviceDescriptor::default();
        require(&mut descriptor);
        let (device, queue) = pollster::block_on(ADAPTER.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    /// A 2D texture with `size.z` layers. `bytes` hold its levels, each with all the layers.
    pub fn texture(
        &self,
        format: TextureFormat,
        size: UVec3,
        levels: u32,
        usage: TextureUsages,
        bytes: &[u8],
    ) -> wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels,
            ..describe(format, size, usage | TextureUsages::COPY_SRC)
        };
        match bytes {
            [] => self.device.create_texture(&descriptor),
            _ => self.device.create_texture_with_data(
                &self.queue,
                &descriptor,
                wgpu::util::TextureDataOrder::MipMajor,
                bytes,
            ),
        }
    }

    pub fn target(&self, format: TextureFormat, size: UVec2) -> wgpu::Texture {
        self.texture(format, size.extend(1), 1, TextureUsages::RENDER_ATTACHMENT, &[])
    }

    /// Four samples in each texel, with `level` in all their channels.
    pub fn multisampled(&self, size: UVec2, level: f64) -> wgpu::TextureView {
        let single = describe(TextureFormat::Rgba8Unorm, size.extend(1), TextureUsages::RENDER_ATTACHMENT);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor { sample_count: 4, ..single });
        let view = texture.create_view(&Default::default());
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: level, g: level, b: level, a: level });
        let color_attachments = &[Some(attachment(&view, wgpu::Operations { load, ..Default::default() }))];
        self.submit(|it| {
            drop(it.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() }))
        });
        view
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    pub fn compute(&self, record: impl FnOnce(&mut wgpu::ComputePass)) {
        self.submit(|encoder| record(&mut encoder.begin_compute_pass(&Default::default())));
    }

    /// Colours start as 0, and a depth as 1.
    pub fn draw(&self, targets: &[&wgpu::Texture], record: impl FnOnce(&mut wgpu::RenderPass)) {
        let views = |is_depth| {
            let own = targets.iter().filter(|target| target.format().has_depth_aspect() == is_depth);
            Vec::from_iter(own.map(|target| target.create_view(&Default::default())))
        };
        let (colours, depth) = (views(false), views(true));
        let colour = |view| Some(attachment(view, Default::default()));
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &Vec::from_iter(colours.iter().map(colour)),
            depth_stencil_attachment: depth.first().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        self.submit(|encoder| record(&mut encoder.begin_render_pass(&descriptor)));
    }

    /// The words of level 0, from the top row of the first layer on.
    pub fn words(&self, texture: &wgpu::Texture) -> Vec<u32> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap();
        let (pitch, rows) = (row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT), texture.height());
        let copy = Buffer::storage(
            &self.device,
            &vec![0_u32; (pitch / 4 * rows * texture.depth_or_array_layers()) as usize][..],
        );
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: Some(rows) };
        let to = wgpu::TexelCopyBufferInfo { buffer: &copy, layout };
        self.submit(|encoder| encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size()));
        let padded = copy.read_vec(&self.device, &self.queue).unwrap();
        padded.chunks(pitch as usize / 4).flat_map(|words| &words[..row as usize / 4]).copied().collect()
    }
}

fn describe(format: TextureFormat, size: UVec3, usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn attachment(view: &wgpu::TextureView, ops: wgpu::Operations<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// A shader as naga reads it from SPIR-V, and as wgpu parses it from WGSL text.
pub fn both_routes<P>(shader: impl Fn() -> Shader<P>) -> [(&'static str, Shader<P>); 2] {
    [("wgpu from SPIR-V", shader()), ("wgpu from WGSL", shader().through_wgsl().unwrap())]
}

/// Each language is written, with the entry point that it names, and the WGSL parses and validates.
pub fn check_translations(translate: impl Fn(Language) -> Vec<Source>) {
    for language in [Language::Wgsl, Language::Msl, Language::Hlsl] {
        for Source { text, entry_point, .. } in translate(language) {
            assert!(text.contains(&format!(" {entry_point}(")), "{language:?} lacks `{entry_point}`:\n{text}");
            if language == Language::Wgsl {
                // Browsers need this line, and naga does not know it.
                let text = text.replace("enable subgroups;", "");
                let module = naga::front::wgsl::parse_str(&text)
                    .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
                validator().validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
            }
        }
    }
}

/// What wgpu does with `ShaderSource::SpirV`.
pub fn read_with_naga(words: &[u32]) {
    let module = naga::front::spv::Frontend::new(words.iter().copied(), &Default::default()).parse().unwrap();
    validator().validate(&module).unwrap();
}

fn validator() -> Validator {
    Validator::new(ValidationFlags::all(), Capabilities::all())
}

impl Case {
    /// Translates the compute stage, and runs it through wgpu by both routes.
    pub fn run_on_wgpu(&self, inputs: &[In]) -> Vec<Sample> {
        let (program, gpu @ Wgpu { device, queue }) = (ComputeProgram::new(self.compute), Wgpu::plain());
        let words = program.spirv(self.options.with_version(Spirv::Vulkan1_1).for_naga()).unwrap().compute;
        crate::validate_spirv(&words, Spirv::Vulkan1_1);
        read_with_naga(&words);
        check_translations(|language| vec![program.translate(self.options.with_version(language)).unwrap().compute]);
        let samples = both_routes(|| program.wgpu_with(self.options.clone(), None).unwrap()).map(|(route, shader)| {
            let unwritten = Out { f: Vec4::MAX, u: UVec4::splat(0xabab_abab) };
            let outputs = Buffer::storage(device, &vec![unwritten; inputs.len()][..]);
            let pipeline = shader.pipeline(device).unwrap();
            let bindings =
                pipeline.bind(&[("inputs", &Buffer::storage(device, inputs)), ("outputs", &outputs)]).unwrap();
            gpu.compute(|pass| {
                pipeline.set(pass, &[&bindings]).unwrap();
                pipeline.dispatch(pass, [outputs.len(), 1, 1]).unwrap();
            });
            Sample { driver: route.to_owned(), outputs: outputs.read_vec(device, queue).unwrap() }
        });
        samples.into()
    }
}
