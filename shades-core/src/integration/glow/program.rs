//! Compiles and links, and tells the driver the bindings that older GLSL cannot state.

use super::{Active, GlError, names};
use crate::graph::StageKind;
use crate::interface::{Reflection, ResourceKind, UniformValues};
use crate::program::{ComputeOutput, RenderOutput};
use crate::target::Feature;
use core::cell::{Cell, RefCell};
use glow::HasContext;

/// A linked program and its reflection. Dropping it frees nothing in the driver: call [`Self::delete`].
#[derive(Debug)]
pub struct Program {
    raw: glow::Program,
    reflection: Reflection,
    /// For each of the plain uniforms, unless the driver has dropped it.
    pub(super) locations: Vec<Option<glow::UniformLocation>>,
    pub(super) base_instance: Option<glow::UniformLocation>,
    /// Where a loose uniform is taken apart.
    pub(super) values: RefCell<UniformValues>,
    /// Whether the texture units are still to be set, which needs the program to be in use.
    lacks_units: Cell<bool>,
}

impl Program {
    /// Compiles and links all the stages of a graphics pipeline. The program in use stays in use.
    pub unsafe fn render(gl: &glow::Context, output: &RenderOutput<String>) -> Result<Self, GlError> {
        unsafe { Self::new(gl, &output.stages().collect::<Vec<_>>(), &output.reflection) }
    }

    /// As [`Self::render`], for a compute stage.
    pub unsafe fn compute(gl: &glow::Context, output: &ComputeOutput<String>) -> Result<Self, GlError> {
        unsafe { Self::new(gl, &[(StageKind::Compute, &output.compute)], &output.reflection) }
    }

    /// Makes it the program in use, and sets its patch size, its clip distances and whether it sets the size of points.
    pub unsafe fn activate<'a>(&'a self, gl: &'a glow::Context) -> Active<'a> {
        unsafe {
            self.make_current(gl);
            if self.reflection.workgroup_size.is_none() {
                self.set_draw_state(gl);
            }
        }
        Active { gl, program: self }
    }

    /// The driver's object. In a browser it has its texture units only after the first [`Self::activate`].
    pub fn raw(&self) -> glow::Program {
        self.raw
    }

    /// What the program takes.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// Frees the driver's object.
    pub unsafe fn delete(self, gl: &glow::Context) {
        unsafe { gl.delete_program(self.raw) }
    }

    unsafe fn new(
        gl: &glow::Context,
        stages: &[(StageKind, &String)],
        reflection: &Reflection,
    ) -> Result<Self, GlError> {
        let target = reflection.requirements.target;
        if target.is_vulkan() {
            return Err(GlError::VulkanDialect);
        }
        unsafe {
            let raw = gl.create_program().map_err(GlError::Create)?;
            link(gl, raw, stages, reflection).inspect_err(|_| gl.delete_program(raw))?;
            if !target.has(Feature::Bindings) {
                assign_blocks(gl, raw, reflection);
            }
            let locate = |name: &str| gl.get_uniform_location(raw, name);
            let program = Self {
                raw,
                lacks_units: Cell::new(!target.has(Feature::Bindings)),
                locations: reflection.plain_uniforms.iter().map(|uniform| locate(&uniform.glsl_name)).collect(),
                base_instance: reflection.base_instance_uniform.as_deref().and_then(locate),
                values: reflection.uniform_values().into(),
                reflection: reflection.clone(),
            };
            // In a browser, glow panics when it is asked for the program in use and has none, or has deleted it.
            if program.lacks_units.get() && !cfg!(target_family = "wasm") {
                let previous = gl.get_parameter_program(glow::CURRENT_PROGRAM);
                program.make_current(gl);
                // Leaving a deleted program has just destroyed it.
                gl.use_program(previous.filter(|&previous| gl.is_program(previous)));
            }
            Ok(program)
        }
    }

    unsafe fn make_current(&self, gl: &glow::Context) {
        unsafe { gl.use_program(Some(self.raw)) };
        if self.lacks_units.replace(false) {
            for pair in &self.reflection.texture_units {
                let units: Vec<_> = (pair.unit.cast_signed()..).take(pair.count.unwrap_or(1) as usize).collect();
                unsafe {
                    gl.uniform_1_i32_slice(gl.get_uniform_location(self.raw, &pair.uniform_name).as_ref(), &units)
                };
            }
        }
    }

    unsafe fn set_draw_state(&self, gl: &glow::Context) {
        let (reflection, is_desktop) = (&self.reflection, !gl.version().is_embedded);
        let switch = |state, is_on| unsafe { if is_on { gl.enable(state) } else { gl.disable(state) } };
        // OpenGL ES always takes the size from the shader.
        if is_desktop {
            switch(glow::PROGRAM_POINT_SIZE, reflection.writes_point_size);
        }
        // A distance that the program before this one left enabled would clip by an undefined value.
        if is_desktop
            || reflection.clip_distances > 0
            || gl.supported_extensions().contains("GL_EXT_clip_cull_distance")
        {
            (0..8).for_each(|plane| switch(glow::CLIP_DISTANCE0 + plane, plane < reflection.clip_distances));
        }
        if let Some(size) = reflection.primitive_size
            && reflection.requirements.contains(Feature::Tessellation)
        {
            unsafe { gl.patch_parameter_i32(glow::PATCH_VERTICES, size.cast_signed()) };
        }
    }
}

unsafe fn link(
    gl: &glow::Context,
    program: glow::Program,
    stages: &[(StageKind, &String)],
    reflection: &Reflection,
) -> Result<(), GlError> {
    let mut shaders = Vec::new();
    let mut attach_and_link = || unsafe {
        for &(stage, source) in stages {
            let shader = gl.create_shader(names::stage(stage)).map_err(GlError::Create)?;
            shaders.push(shader);
            gl.attach_shader(program, shader);
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                let (log, source_files) = (gl.get_shader_info_log(shader), reflection.source_files.clone());
                return Err(GlError::Compile { stage, log, source_files });
            }
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            Ok(())
        } else {
            Err(GlError::Link { log: gl.get_program_info_log(program) })
        }
    };
    let linked = attach_and_link();
    for shader in shaders {
        unsafe {
            gl.detach_shader(program, shader);
            gl.delete_shader(shader);
        }
    }
    linked
}

/// A name that the driver does not know is of something that it has found to be dead.
unsafe fn assign_blocks(gl: &glow::Context, program: glow::Program, reflection: &Reflection) {
    unsafe {
        for resource in reflection.resources.iter().filter(|own| matches!(own.kind, ResourceKind::Uniform(_))) {
            if let Some(block) = resource.block_name.as_ref().and_then(|name| gl.get_uniform_block_index(program, name))
            {
                gl.uniform_block_binding(program, block, resource.binding);
            }
        }
    }
}
