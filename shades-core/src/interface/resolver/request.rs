//! The trait through which a user decides bindings and locations, and what it is told.

use crate::graph::{Scalar, StageKind, Stages};
use crate::target::Target;

/// Decides where a program's inputs, outputs and resources go. Give one to `glsl_with` or `spirv_with`.
///
/// The calls come in this order:
///
/// 1. For each stage, in the pipeline's order: `begin_notifications`, then a `notify_*` for each input, output and
///    resource, used or not, and `end_notifications`.
/// 2. `begin_resolve`.
/// 3. For each stage, for each input and then each output: validate, location, component, index.
/// 4. For each resource, once: validate, set, binding, uniform location, as far as it has those on the target. Used
///    ones come first. Then come those that fix their binding and set, their binding, their set, and nothing.
/// 5. `end_resolve`.
///
/// `None` keeps what the shader says, and leaves the rest to the default: the lowest gap that fits. So a resolver
/// that overrides nothing is the default one. An answer is final and no [`Shift`](crate::Shift) moves it, but it must
/// overlap nothing and stay within the [`Limits`](crate::Limits).
///
/// ```
/// use shades_core::{BindingKind, Resolver, ResourceRequest};
///
/// struct TexturesApart;
///
/// impl Resolver for TexturesApart {
///     fn resolve_set(&mut self, resource: &ResourceRequest) -> Option<u32> {
///         matches!(resource.kind, BindingKind::Texture | BindingKind::Sampler).then_some(1)
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names are for those who override a method")]
pub trait Resolver {
    /// A stage's notifications follow.
    fn begin_notifications(&mut self, stage: StageKind) {}

    /// The stage has this input or output.
    fn notify_varying(&mut self, varying: &VaryingRequest) {}

    /// The stage declares this resource.
    fn notify_resource(&mut self, resource: &ResourceRequest) {}

    /// The stage has nothing more.
    fn end_notifications(&mut self, stage: StageKind) {}

    /// All stages have been notified.
    fn begin_resolve(&mut self) {}

    /// An error skips the other calls for this input or output, and is reported with its name.
    fn validate_varying(&mut self, varying: &VaryingRequest) -> Result<(), String> {
        Ok(())
    }

    /// An input after the first stage already has the place of the output that feeds it, and must keep it.
    fn resolve_location(&mut self, varying: &VaryingRequest) -> Option<u32> {
        None
    }

    /// Its first lane in its location.
    fn resolve_component(&mut self, varying: &VaryingRequest) -> Option<u32> {
        None
    }

    /// Which input of the blend a fragment stage's output is.
    fn resolve_index(&mut self, varying: &VaryingRequest) -> Option<u32> {
        None
    }

    /// An error skips the other calls for this resource, and is reported with its name.
    fn validate_resource(&mut self, resource: &ResourceRequest) -> Result<(), String> {
        Ok(())
    }

    /// Its descriptor set. Vulkan only.
    fn resolve_set(&mut self, resource: &ResourceRequest) -> Option<u32> {
        None
    }

    /// Its binding, or the first of OpenGL's units. The request holds any set that was just given.
    fn resolve_binding(&mut self, resource: &ResourceRequest) -> Option<u32> {
        None
    }

    /// The first location of a plain uniform, from GLSL 4.30 and ES 3.10 on.
    fn resolve_uniform_location(&mut self, resource: &ResourceRequest) -> Option<u32> {
        None
    }

    /// Nothing more will be asked.
    fn end_resolve(&mut self) {}
}

/// One scalar or vector that goes into or out of a stage. Built-ins have no place, and are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VaryingRequest<'a> {
    /// As in [`Attribute::name`](crate::Attribute::name).
    pub name: &'a str,
    /// The stage that has it.
    pub stage: StageKind,
    /// Whether the stage writes it.
    pub is_output: bool,
    /// Whether code that can run reads or writes it.
    pub is_used: bool,
    /// The type of each lane.
    pub scalar: Scalar,
    /// From 1 to 4.
    pub lanes: u32,
    /// Its location, if that is settled so far.
    pub location: Option<u32>,
    /// Its component, likewise.
    pub component: Option<u32>,
    /// Its index, likewise.
    pub index: Option<u32>,
}

/// A resource, as the target binds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResourceRequest {
    /// As in [`Resource::name`](crate::Resource::name).
    pub name: &'static str,
    /// OpenGL binds a texture once for each sampler that it is used with. This is the sampler's name.
    pub sampler: Option<&'static str>,
    /// The name of the bind group that it is a member of.
    pub group: Option<&'static str>,
    /// What the program is being emitted for.
    pub target: Target,
    /// What it is.
    pub kind: BindingKind,
    /// The length of an array of textures or images, or how many locations a plain uniform takes. Otherwise 1.
    pub count: u32,
    /// The stages that have it as a parameter.
    pub declared_in: Stages,
    /// The stages in which code that can run uses it.
    pub used_in: Stages,
    /// Its set, if that is settled so far.
    pub set: Option<u32>,
    /// Its binding, likewise.
    pub binding: Option<u32>,
    /// A plain uniform's location, likewise.
    pub location: Option<u32>,
}

/// The kinds of resource. OpenGL numbers each on its own; Vulkan numbers all of a set together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// A uniform buffer. So are Vulkan's block of loose uniforms, and a push constant on OpenGL.
    UniformBuffer,
    /// A storage buffer.
    StorageBuffer,
    /// A texture that is sampled or loaded from.
    Texture,
    /// A storage image.
    Image,
    /// A sampler. On OpenGL it has no binding of its own.
    Sampler,
    /// A push constant on Vulkan, which has no binding.
    PushConstant,
    /// A loose uniform on OpenGL, which has locations instead.
    PlainUniform,
}

impl ResourceRequest {
    /// Whether any code that can run uses it. If not, it gets no automatic binding, unless it is in a bind group.
    pub fn is_used(&self) -> bool {
        self.used_in.0 != 0
    }

    pub(super) fn has_binding(&self) -> bool {
        match self.kind {
            BindingKind::PushConstant | BindingKind::PlainUniform => false,
            BindingKind::Sampler => self.target.is_vulkan(),
            _ => true,
        }
    }
}
