//! Stages and programs: the way from `stage()` to finished output.

mod least;
mod stage;

pub use stage::{
    BeforeRasteriser, ComputeStage, Follows, FragmentStage, FromEntry, GeometryStage, NoVaryings, TessControlStage,
    TessEvaluationStage, Tessellated, VertexStage, WithGeometry,
};

use crate::error::Error;
use crate::few::Each;
use crate::graph::{Entry, StageKind};
use crate::interface::{self, Reflection, Resolver};
use crate::ir::{MAX_STAGES, Module, Reader};
use crate::options::{GlslOptions, Options, Settings, SpirvOptions};
use crate::passes::{self, Usage};
use crate::target::{Glsl, Target};
use crate::tree::{Describer, Node, snapshot};
use crate::{glsl, link, spirv};
use core::mem::take;
use stage::Chain;

/// The stages of a graphics pipeline, which fit together.
#[derive(Clone, Copy, Debug)]
pub struct RenderProgram(pub(crate) Chain);

/// A compute stage.
#[derive(Clone, Copy, Debug)]
pub struct ComputeProgram(pub(crate) Chain);

/// A [`RenderProgram`] as GLSL text or SPIR-V words. Each stage's entry point is called `main`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderOutput<Code> {
    /// The vertex stage.
    pub vertex: Code,
    /// The tessellation control stage, if there is one.
    pub tess_control: Option<Code>,
    /// The tessellation evaluation stage, if there is one.
    pub tess_evaluation: Option<Code>,
    /// The geometry stage, if there is one.
    pub geometry: Option<Code>,
    /// The fragment stage.
    pub fragment: Code,
    /// What the host must provide.
    pub reflection: Reflection,
}

/// A [`ComputeProgram`] as GLSL text or SPIR-V words. Its entry point is called `main`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComputeOutput<Code> {
    /// The compute stage.
    pub compute: Code,
    /// What the host must provide.
    pub reflection: Reflection,
}

/// One stage on its own, as GLSL text or SPIR-V words. Its bindings take no account of any other stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageOutput<Code> {
    /// The stage.
    pub code: Code,
    /// What the host must provide.
    pub reflection: Reflection,
}

/// Runs the passes and settles the interface. For OpenGL, also returns the unit of each texture pair.
fn prepare(
    module: &mut Module,
    target: Target,
    settings: &Settings,
    resolver: Option<&mut dyn Resolver>,
) -> Result<(Usage, interface::Units), Error> {
    if module.types.has_fixed_offsets && matches!(target, Target::Glsl(_)) {
        passes::pad_structs(module, target)?;
    }
    let is_for_webgl = target == Target::Glsl(Glsl::Es300);
    if is_for_webgl {
        passes::webgl::flatten_deep_structs(module);
    }
    let usage = passes::remove_unreached(module);
    if is_for_webgl {
        passes::webgl::mention_outputs(module, &usage);
    }
    passes::check_barriers(module)?;
    if settings.style.is_mediump && target.has_precisions() {
        passes::relax_precision(module, &usage);
    }
    interface::require_for_resources(module, &usage)?;
    interface::place_members(module, &usage, &settings.rules.limits)?;
    let units = interface::resolve(module, &usage, target, &settings.rules, resolver)?;
    interface::check_stages(module, &usage, target)?;
    Ok((usage, units))
}

// `to_glsl` and `to_spirv` are not generic, so that the compiler is built once, with this crate.
// They and `prepare` hand no large value on: for a small shader, that copying is a twentieth of the time.
fn to_glsl(
    entries: &[&'static Entry],
    GlslOptions { version, settings }: &GlslOptions,
    resolver: Option<&mut dyn Resolver>,
    code: &mut [String],
) -> Result<Reflection, Error> {
    let target = Target::Glsl(*version);
    let module = &mut link::link(entries, target, settings)?;
    let (usage, units) = prepare(module, target, settings, resolver)?;
    let mut reflection = interface::reflect(module, &usage, &units, target);
    glsl::print(module, &usage, *version, &settings.style, &mut reflection, code);
    Ok(reflection)
}

pub(crate) fn to_spirv(
    entries: &[&'static Entry],
    SpirvOptions { version, settings }: &SpirvOptions,
    resolver: Option<&mut dyn Resolver>,
    code: &mut [Vec<u32>],
) -> Result<Reflection, Error> {
    let target = Target::Spirv(*version);
    let module = &mut link::link(entries, target, settings)?;
    let (usage, units) = prepare(module, target, settings, resolver)?;
    if settings.reader != Reader::Driver {
        interface::check_for_naga(module, &usage)?;
    }
    for (position, words) in code.iter_mut().enumerate().take(entries.len()) {
        *words = spirv::assemble(module, &usage, position, *version, &settings.style)?;
    }
    Ok(interface::reflect(module, &usage, &units, target))
}

fn to_tree(entries: &[&'static Entry], target: Target, settings: &Settings) -> Result<Node, Error> {
    let mut module = link::link(entries, target, settings)?;
    let usage = passes::remove_unreached(&mut module);
    Ok(snapshot(&module, &usage, &mut Describer::new()))
}

/// Gives a type its `glsl` and `spirv` methods. `finish` makes the output from each stage's code and the reflection.
macro_rules! emitters {
    ([$($generics:tt)*] $ty:ty, |$own:ident| $entries:expr, $output:ident, |$code:ident: [_; $count:expr], $reflection:ident| $finish:expr) => {
        impl<$($generics)*> $ty {
            /// Emits GLSL for a [`Glsl`] version.
            pub fn glsl(&$own, options: impl Into<GlslOptions>) -> Result<$output<String>, Error> {
                let mut $code = <[_; $count]>::default();
                to_glsl($entries, &options.into(), None, &mut $code).map(|$reflection| $finish)
            }

            /// Emits SPIR-V for a [`Spirv`](crate::Spirv) version.
            pub fn spirv(&$own, options: impl Into<SpirvOptions>) -> Result<$output<Vec<u32>>, Error> {
                let mut $code = <[_; $count]>::default();
                to_spirv($entries, &options.into(), None, &mut $code).map(|$reflection| $finish)
            }

            /// The linked program, as it would be emitted for a [`Glsl`] or [`Spirv`](crate::Spirv) version.
            pub fn tree<Version: Into<Target>>(&$own, options: impl Into<Options<Version>>) -> Result<Node, Error> {
                let Options { version, settings } = options.into();
                to_tree($entries, version.into(), &settings)
            }

            /// As [`Self::glsl`], with a [`Resolver`] to decide bindings and locations.
            pub fn glsl_with(&$own, options: impl Into<GlslOptions>, resolver: &mut dyn Resolver) -> Result<$output<String>, Error> {
                let mut $code = <[_; $count]>::default();
                to_glsl($entries, &options.into(), Some(resolver), &mut $code).map(|$reflection| $finish)
            }

            /// As [`Self::spirv`], with a [`Resolver`] to decide bindings and locations.
            pub fn spirv_with(&$own, options: impl Into<SpirvOptions>, resolver: &mut dyn Resolver) -> Result<$output<Vec<u32>>, Error> {
                let mut $code = <[_; $count]>::default();
                to_spirv($entries, &options.into(), Some(resolver), &mut $code).map(|$reflection| $finish)
            }
        }
    };
}

emitters!([] RenderProgram, |self| self.0.entries(), RenderOutput, |all: [_; MAX_STAGES], reflection| RenderOutput::new(self.0.entries(), all, reflection));
emitters!([] ComputeProgram, |self| self.0.entries(), ComputeOutput, |only: [_; 1], reflection| ComputeOutput { compute: take(&mut only[0]), reflection });
// The stages between these cannot be emitted alone: how a position crosses depends on which stage is the last.
emitters!([V, const HAS_POSITION: bool] VertexStage<V, HAS_POSITION>, |self| &[self.0], StageOutput, |only: [_; 1], reflection| StageOutput { code: take(&mut only[0]), reflection });
emitters!([V] FragmentStage<V>, |self| &[self.0], StageOutput, |only: [_; 1], reflection| StageOutput { code: take(&mut only[0]), reflection });
emitters!([] ComputeStage, |self| &[self.0], StageOutput, |only: [_; 1], reflection| StageOutput { code: take(&mut only[0]), reflection });

impl<Code: Default> RenderOutput<Code> {
    fn new(entries: &[&Entry], mut all: [Code; MAX_STAGES], reflection: Reflection) -> Self {
        let mut code = |kind| entries.iter().position(|entry| entry.kind == kind).map(|at| take(&mut all[at]));
        Self {
            vertex: code(StageKind::Vertex).unwrap_or_default(),
            tess_control: code(StageKind::TessControl),
            tess_evaluation: code(StageKind::TessEvaluation),
            geometry: code(StageKind::Geometry),
            fragment: code(StageKind::Fragment).unwrap_or_default(),
            reflection,
        }
    }
}

impl<Code> RenderOutput<Code> {
    /// The stages that the program has, in the pipeline's order.
    pub fn stages(&self) -> impl Iterator<Item = (StageKind, &Code)> {
        let between = [&self.tess_control, &self.tess_evaluation, &self.geometry].each(Option::as_ref);
        let all = [Some(&self.vertex)].into_iter().chain(between).chain([Some(&self.fragment)]);
        StageKind::ALL.into_iter().zip(all).filter_map(|(kind, code)| Some((kind, code?)))
    }
}

impl RenderProgram {
    /// Joins a fragment stage to a vertex stage, or to what [`VertexStage::tessellate`] or [`VertexStage::geometry`]
    /// has made of one. rustc checks that the fragment stage takes what the stage before it gives.
    pub fn new<Before: BeforeRasteriser, Input: Follows<Before::Varyings>>(
        vertex: Before,
        fragment: FragmentStage<Input>,
    ) -> Self {
        Self(vertex.chain().then(fragment.0))
    }
}

impl ComputeProgram {
    /// Makes a program of a compute stage.
    pub fn new(compute: ComputeStage) -> Self {
        Self(compute.0.into())
    }
}

#[test]
fn programs_stages_and_options_can_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(RenderProgram, ComputeProgram, ComputeStage, VertexStage<()>, FragmentStage<()>)>();
    is_shareable::<(TessControlStage<(), (), 3>, TessEvaluationStage<(), (), (), 3>, GeometryStage<(), ()>)>();
    is_shareable::<(GlslOptions, SpirvOptions, RenderOutput<String>, ComputeOutput<Vec<u32>>, Node, Error)>();
}
