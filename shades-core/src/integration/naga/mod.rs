//! WGSL, MSL and HLSL, which [naga](https://docs.rs/naga) writes from a program's SPIR-V.
//!
//! ```
//! use shades_core::{naga::Language, prelude::*};
//!
//! #[shader(compute(64))]
//! fn clear(#[builtin(global_invocation_id)] id: UVec3, #[storage] values: &mut [f32]) {
//!     values[id.x as usize] = 0.0;
//! }
//!
//! let metal = ComputeProgram::new(clear::stage()).translate(Language::Msl)?.compute;
//! assert!(metal.text.contains(&metal.entry_point));
//! assert_eq!(metal.slot("values").unwrap().index, 0);
//! # Ok::<(), shades_core::Error>(())
//! ```

mod hlsl;
mod mend;
mod msl;
pub(super) mod read;
pub(super) mod wgsl;

use crate::error::Error;
use crate::graph::Entry;
use crate::interface::{Reflection, Resolver, Resource, ResourceKind};
use crate::ir::Reader;
use crate::options::Options;
use crate::program::{ComputeOutput, ComputeProgram, RenderOutput, RenderProgram, StageOutput};
use crate::program::{ComputeStage, FragmentStage, VertexStage};
use naga::{AddressSpace, ResourceBinding};
use read::Stage;

/// A language that naga writes. All three have the clip space [`ClipSpace::Wgpu`](crate::ClipSpace::Wgpu).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// For WebGPU.
    Wgsl,
    /// Metal Shading Language 2.4.
    Msl,
    /// For Direct3D 12, with shader model 6.0.
    Hlsl,
}

impl From<Language> for Options<Language> {
    fn from(language: Language) -> Self {
        Self::new(language)
    }
}

/// One stage as text, and how the host reaches it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// A complete module.
    pub text: String,
    /// The name of the function to run.
    pub entry_point: String,
    /// Where to bind each resource of the program, and whatever else the language needs.
    pub slots: Vec<HostSlot>,
    /// MSL only: the buffers whose lengths in bytes make up [`HostSlot::BUFFER_SIZES`], one `u32` each.
    pub sized_buffers: Vec<&'static str>,
    /// MSL only: the bytes to give to `setThreadgroupMemoryLength`, by index.
    pub threadgroup_memory: Vec<u32>,
}

/// Where the host binds something. The elements of an array take this index and those after it, except that
/// more than 16 textures are one binding in WGSL and one argument buffer in MSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostSlot {
    /// The name of a resource, of a vertex buffer in MSL, or one of the constants of this type.
    pub name: &'static str,
    /// WGSL's group or HLSL's register space. 0 in MSL.
    pub set: u32,
    /// WGSL's binding, the number of HLSL's register, or Metal's index among the buffers, textures or samplers.
    pub index: u32,
}

impl HostSlot {
    /// MSL and HLSL: the constant buffer that holds the push constants, each at the offset that reflection gives.
    pub const PUSH_CONSTANTS: &str = "push constants";
    /// MSL: the buffer that holds the lengths of [`Source::sized_buffers`].
    pub const BUFFER_SIZES: &str = "buffer sizes";
    /// HLSL: a constant buffer with a draw's first vertex and first instance, or a dispatch's three counts.
    pub const DRAW_CONSTANTS: &str = "draw constants";

    fn of(resource: &Resource) -> Self {
        Self { name: resource.name, set: resource.set, index: resource.binding }
    }
}

impl Source {
    /// The slot of this name, if the stage needs it.
    pub fn slot(&self, name: &str) -> Option<HostSlot> {
        self.slots.iter().copied().find(|slot| slot.name == name)
    }
}

impl Stage {
    /// The resources that the stage uses.
    fn resources<'a>(&self, reflection: &'a Reflection) -> impl Iterator<Item = &'a Resource> {
        reflection.resources.iter().filter(|resource| resource.stages.contains(self.kind))
    }

    fn has_push_constants(&self) -> bool {
        self.module.global_variables.iter().any(|(_, global)| global.space == AddressSpace::Immediate)
    }
}

impl Resource {
    /// How many bindings it takes in naga's module.
    pub(super) fn bindings_for_naga(&self) -> u32 {
        self.count.filter(|&len| Reader::splits(len, matches!(self.kind, ResourceKind::Image { .. }))).unwrap_or(1)
    }

    /// Whether it is an array that stays one there.
    fn is_binding_array(&self) -> bool {
        self.count > Some(self.bindings_for_naga())
    }
}

/// The bindings that a resource has in naga's module.
pub(super) fn bindings(resource: &Resource) -> impl Iterator<Item = ResourceBinding> + use<> {
    let (group, first) = (resource.set, resource.binding);
    (first..first + resource.bindings_for_naga()).map(move |binding| ResourceBinding { group, binding })
}

fn translate(
    entries: &[&'static Entry],
    options: Options<Language>,
    resolver: Option<&mut dyn Resolver>,
) -> Result<(Vec<Source>, Reflection), Error> {
    let language = options.version;
    let (stages, reflection) = read::read(entries, options, resolver)?;
    let write = |(position, stage)| match language {
        Language::Wgsl => wgsl::write(stage, &reflection),
        Language::Msl => msl::write(stage, &reflection),
        Language::Hlsl => hlsl::write(stage, stages.get(position + 1), &reflection),
    };
    let sources = stages.iter().enumerate().map(write).collect::<Result<_, _>>()?;
    Ok((sources, reflection))
}

macro_rules! translators {
    ($([$($generics:tt)*] $ty:ty, |$own:ident| $entries:expr, $output:ident { $($stage:ident),* $(; $absent:ident)* };)*) => {$(
        impl<$($generics)*> $ty {
            /// Emits WGSL, MSL or HLSL. A `#[spec_constant]` that is given no value has its default.
            pub fn translate(&self, options: impl Into<Options<Language>>) -> Result<$output<Source>, Error> {
                self.translated(options.into(), None)
            }

            /// As [`Self::translate`], with a [`Resolver`] to decide bindings and locations.
            pub fn translate_with(
                &self,
                options: impl Into<Options<Language>>,
                resolver: &mut dyn Resolver,
            ) -> Result<$output<Source>, Error> {
                self.translated(options.into(), Some(resolver))
            }

            fn translated(&$own, options: Options<Language>, resolver: Option<&mut dyn Resolver>) -> Result<$output<Source>, Error> {
                let (mut sources, reflection) = translate($entries, options, resolver)?;
                Ok($output { $($stage: sources.remove(0),)* $($absent: None,)* reflection })
            }
        }
    )*};
}

translators! {
    [] RenderProgram, |self| self.0.entries(), RenderOutput { vertex, fragment; tess_control; tess_evaluation; geometry };
    [] ComputeProgram, |self| self.0.entries(), ComputeOutput { compute };
    [V, const HAS_POSITION: bool] VertexStage<V, HAS_POSITION>, |self| &[self.entry()], StageOutput { code };
    [V] FragmentStage<V>, |self| &[self.entry()], StageOutput { code };
    [] ComputeStage, |self| &[self.entry()], StageOutput { code };
}
