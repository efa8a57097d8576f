//! Textures, images and samplers: their types, and the operations on them.

use super::Printer;
use super::expr::ANY;
use crate::graph::{Dimension, Handle, ImageAccess, SampleType, Scalar, TextureOp};
use crate::ir::{ExprId, ExprKind, Resource, Run, Ty, VarId};

impl Printer<'_> {
    fn handle_of(&self, variable: VarId) -> Handle {
        self.module.types.handle(self.module[variable].ty).expect("the caller saw a handle")
    }

    /// Such as `usampler2DArray`, for the stem `sampler`.
    fn type_with_texels(&mut self, stem: &str, (dimension, sample_type): (Dimension, SampleType)) {
        self.push(match sample_type.scalar() {
            Scalar::I32 => "i",
            Scalar::U32 => "u",
            _ => "",
        });
        self.push(stem);
        self.push(dimension.info().glsl);
    }

    /// The type of a texture together with a sampler.
    pub(super) fn combined_type(&mut self, texture: VarId, sampler: Option<VarId>) {
        let texels = self.handle_of(texture).texels().expect("a pair has a texture");
        self.type_with_texels("sampler", texels);
        if sampler.is_some_and(|sampler| self.handle_of(sampler) == Handle::SamplerComparison) {
            self.push("Shadow");
        }
    }

    /// Declares an image, or for Vulkan also a texture or sampler.
    pub(super) fn handle_declaration(&mut self, resource: &Resource, handle: Handle) {
        let format = if let Handle::Image(_, format) = handle { format.glsl_name() } else { "" };
        self.layout(format, resource.binding.set, resource.binding.slot);
        self.push("uniform ");
        match handle {
            Handle::Sampler => self.push("sampler"),
            Handle::SamplerComparison => self.push("samplerShadow"),
            Handle::Texture(dimension, sample_type) => self.type_with_texels("texture", (dimension, sample_type)),
            Handle::Image(dimension, format) => {
                let access = self.module.image_access(resource);
                self.push(if access == ImageAccess::ReadWrite && self.module.memory.is_coherent {
                    "coherent "
                } else {
                    ""
                });
                self.push(match access {
                    ImageAccess::ReadOnly => "readonly ",
                    ImageAccess::WriteOnly => "writeonly ",
                    ImageAccess::ReadWrite => "",
                });
                self.push(if self.version.is_es() { "highp " } else { "" });
                self.type_with_texels("image", (dimension, format.sample_type()));
            }
        }
        self.push(" ");
        self.push_name(self.variables[resource.variable.0 as usize]);
        self.end_of_handle(self.module[resource.variable].ty);
    }

    /// What follows the name in the declaration of a handle, or an array of them.
    pub(super) fn end_of_handle(&mut self, ty: Ty) {
        if let Some((_, Some(len))) = self.module.types.element(ty) {
            self.push("[");
            self.decimal(len);
            self.push("]");
        }
        self.push(";\n");
    }

    pub(super) fn texture(&mut self, op: TextureOp, operands: Run) {
        let (module, (texture, sampler)) = (self.module, self.module.texture_operands(op, operands));
        let (handles, rest) = module.list(operands).split_at(1 + usize::from(sampler.is_some()));
        let handle = self.handle_of(texture);
        let (dimension, _) = handle.texels().expect("an operation has a texture");
        // `textureLod` compares only in the plainest texture. A gradient of zero also means level 0.
        let zero_gradient = match (op, dimension) {
            (TextureOp::SampleCompareLevel, Dimension::D2Array) => Some(", vec2(0.0), vec2(0.0)"),
            (TextureOp::SampleCompareLevel, Dimension::Cube) => Some(", vec3(0.0), vec3(0.0)"),
            _ => None,
        };
        self.push(match (op, handle) {
            (TextureOp::Size, Handle::Image(..)) => "imageSize",
            _ if zero_gradient.is_some() => "textureGrad",
            _ => op.info().glsl,
        });
        self.push("(");
        self.texture_argument(handles, texture, sampler);
        if op.compares() && dimension != Dimension::CubeArray {
            self.call(if dimension == Dimension::D2 { ", vec3" } else { ", vec4" }, rest);
        } else if !rest.is_empty() {
            self.push(", ");
            self.arguments(rest);
        }
        match op {
            TextureOp::SampleCompareLevel => self.push(zero_gradient.unwrap_or(", 0.0")),
            TextureOp::Size if handle.has_levels() => self.push(", 0"),
            _ => {}
        }
        self.push(")");
    }

    fn texture_argument(&mut self, handles: &[ExprId], texture: VarId, sampler: Option<VarId>) {
        let module = self.module;
        let index = if let ExprKind::Index(_, index) = module[handles[0]].kind { Some(index) } else { None };
        let position = index.and_then(|index| module[index].known());
        let differs = index.is_some() && position.is_none();
        let is_combined_here = self.is_vulkan() && sampler.is_some();
        if is_combined_here {
            self.push(if differs { "nonuniformEXT(" } else { "" });
            self.combined_type(texture, sampler);
            self.push("(");
        }
        let mut pairs = if self.is_vulkan() { &[][..] } else { &self.usage.pairs }.iter();
        self.push_name(match pairs.position(|pair| pair.texture == texture && pair.sampler == sampler) {
            Some(pair) => self.bindings[module.resources.len() + pair],
            None => self.variables[texture.0 as usize],
        });
        if let Some(index) = index {
            self.push("[");
            match position {
                Some(position) => self.decimal(position),
                None => self.call("nonuniformEXT", &[index]),
            }
            self.push("]");
        }
        if is_combined_here {
            self.push(", ");
            self.expr(handles[1], ANY);
            self.push(if differs { "))" } else { ")" });
        }
    }
}
