//! Stages and programs: the way from `stage()` to finished output.

use crate::error::Error;
use crate::graph::Entry;
use crate::interface::{self, Reflection};
use crate::ir::{MAX_STAGES, Module};
use crate::options::{GlslOptions, SpirvOptions};
use crate::passes::{self, Usage};
use crate::target::Target;
use crate::witness::Value;
use crate::{glsl, link, spirv};
use core::marker::PhantomData;

/// A vertex entry point that returns `Varyings`. `#[shader(vertex)] fn name` gives one as `name::stage()`.
pub struct VertexStage<Varyings>(&'static Entry, PhantomData<fn() -> Varyings>);

/// A fragment entry point that takes `Varyings`. `#[shader(fragment)] fn name` gives one as `name::stage()`.
pub struct FragmentStage<Varyings>(&'static Entry, PhantomData<fn(Varyings)>);

/// A compute entry point. `#[shader(compute(..))] fn name` gives one as `name::stage()`.
pub struct ComputeStage(&'static Entry, PhantomData<()>);

/// What a fragment stage without varyings takes. It fits any vertex stage.
#[derive(Clone, Copy, Debug)]
pub enum NoVaryings {}

/// Holds if a fragment stage that takes `Self` can follow a vertex stage that returns `Output`.
#[diagnostic::on_unimplemented(
    message = "the fragment stage takes `{Self}`, but the vertex stage returns `{Output}`",
    label = "the stages do not fit",
    note = "use one struct for both"
)]
pub trait Follows<Output> {}

#[diagnostic::do_not_recommend]
impl<T: Value> Follows<T> for T {}

#[diagnostic::do_not_recommend]
impl<T> Follows<T> for NoVaryings {}

/// A vertex and a fragment stage that fit together.
#[derive(Clone, Copy)]
pub struct RenderProgram([&'static Entry; 2]);

/// A compute stage.
#[derive(Clone, Copy)]
pub struct ComputeProgram(&'static Entry);

/// A [`RenderProgram`] as GLSL text or SPIR-V words. Each stage's entry point is called `main`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderOutput<Code> {
    /// The vertex stage.
    pub vertex: Code,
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

fn prepare(entries: &[&'static Entry], target: Target) -> Result<(Module, Usage, Reflection), Error> {
    let mut module = link::link(entries, target)?;
    let usage = passes::remove_unreached(&mut module);
    let units = interface::assign(&mut module, &usage, target)?;
    let reflection = interface::reflect(&module, &usage, &units, target);
    Ok((module, usage, reflection))
}

// `to_glsl` and `to_spirv` are not generic, so that the compiler is built once, with this crate.
fn to_glsl(entries: &[&'static Entry], options: &GlslOptions) -> Result<([String; MAX_STAGES], Reflection), Error> {
    let (module, usage, mut reflection) = prepare(entries, Target::Glsl(options.version))?;
    Ok((glsl::print(&module, &usage, options.version, &mut reflection), reflection))
}

fn to_spirv(entries: &[&'static Entry], options: &SpirvOptions) -> Result<([Vec<u32>; MAX_STAGES], Reflection), Error> {
    let (module, usage, reflection) = prepare(entries, Target::Spirv(options.version))?;
    let mut stages = [const { Vec::new() }; MAX_STAGES];
    for (position, words) in stages.iter_mut().enumerate().take(entries.len()) {
        *words = spirv::assemble(&module, &usage, position, options.version)?;
    }
    Ok((stages, reflection))
}

/// Gives a type its `glsl` and `spirv` methods.
macro_rules! emitters {
    ($ty:ty $([$generic:ident])?, |$own:ident| $entries:expr, $output:ident { $($stage:ident),* }) => {
        impl$(<$generic>)? $ty {
            /// Emits GLSL for a [`Glsl`](crate::Glsl) version.
            pub fn glsl(&$own, options: impl Into<GlslOptions>) -> Result<$output<String>, Error> {
                to_glsl($entries, &options.into()).map(|([$($stage,)* ..], reflection)| $output { $($stage,)* reflection })
            }

            /// Emits SPIR-V for a [`Spirv`](crate::Spirv) version.
            pub fn spirv(&$own, options: impl Into<SpirvOptions>) -> Result<$output<Vec<u32>>, Error> {
                to_spirv($entries, &options.into()).map(|([$($stage,)* ..], reflection)| $output { $($stage,)* reflection })
            }
        }

        impl$(<$generic>)? core::fmt::Debug for $ty {
            fn fmt(&$own, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                formatter.debug_list().entries($entries.iter().map(|entry| (entry.graph)().name)).finish()
            }
        }
    };
}

emitters!(RenderProgram, |self| &self.0, RenderOutput { vertex, fragment });
emitters!(ComputeProgram, |self| &[self.0], ComputeOutput { compute });

impl RenderProgram {
    /// Joins two stages. rustc checks that the fragment stage takes what the vertex stage returns.
    pub fn new<Output, Input: Follows<Output>>(vertex: VertexStage<Output>, fragment: FragmentStage<Input>) -> Self {
        Self([vertex.0, fragment.0])
    }
}

impl ComputeProgram {
    /// Makes a program of a compute stage.
    pub fn new(compute: ComputeStage) -> Self {
        Self(compute.0)
    }
}

#[doc(hidden)]
pub trait FromEntry {
    fn from_entry(entry: &'static Entry) -> Self;
}

macro_rules! stages {
    ($($name:ident $(<$generic:ident>)?),*) => {$(
        emitters!($name$(<$generic>)? $([$generic])?, |self| &[self.0], StageOutput { code });

        impl$(<$generic>)? $name$(<$generic>)? {
            /// The entry point's graph and interface.
            pub fn entry(&self) -> &'static Entry {
                self.0
            }
        }

        impl$(<$generic>)? FromEntry for $name$(<$generic>)? {
            fn from_entry(entry: &'static Entry) -> Self {
                Self(entry, PhantomData)
            }
        }

        impl$(<$generic>)? Copy for $name$(<$generic>)? {}

        impl$(<$generic>)? Clone for $name$(<$generic>)? {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
stages!(VertexStage<Varyings>, FragmentStage<Varyings>, ComputeStage);
