//! Entry points as values, whose types let rustc check that each stage takes what the one before it gives.

use crate::graph::Entry;
use crate::ir::MAX_STAGES;
use crate::witness::Value;
use core::marker::PhantomData;

#[doc(hidden)]
pub trait FromEntry {
    fn from_entry(entry: &'static Entry) -> Self;
}

/// Declares a type that holds `$held` and is `Copy`, whatever its type parameters are.
macro_rules! typed {
    ($(#[$doc:meta])* $name:ident<$($ty:ident),*; $($constant:ident: $kind:ty $(= $default:literal)?),*>($held:ty)) => {
        $(#[$doc])*
        pub struct $name<$($ty,)* $(const $constant: $kind $(= $default)?),*>(pub(super) $held, PhantomData<fn($($ty),*)>);

        impl<$($ty,)* $(const $constant: $kind),*> Copy for $name<$($ty,)* $($constant),*> {}

        impl<$($ty,)* $(const $constant: $kind),*> Clone for $name<$($ty,)* $($constant),*> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($ty,)* $(const $constant: $kind),*> core::fmt::Debug for $name<$($ty,)* $($constant),*> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                Chain::from(self.0).fmt(formatter)
            }
        }
    };
}

macro_rules! stages {
    ($($(#[$doc:meta])* $name:ident<$($ty:ident),*; $($constant:ident: $kind:ty $(= $default:literal)?),*>;)*) => {$(
        typed!($(#[$doc])* $name<$($ty),*; $($constant: $kind $(= $default)?),*>(&'static Entry));

        impl<$($ty,)* $(const $constant: $kind),*> $name<$($ty,)* $($constant),*> {
            /// The entry point's graph and interface.
            pub fn entry(&self) -> &'static Entry {
                self.0
            }
        }

        impl<$($ty,)* $(const $constant: $kind),*> FromEntry for $name<$($ty,)* $($constant),*> {
            fn from_entry(entry: &'static Entry) -> Self {
                Self(entry, PhantomData)
            }
        }
    )*};
}

stages! {
    /// What `name::stage()` gives for `#[shader(vertex)] fn name`, which returns `Varyings`.
    VertexStage<Varyings; HAS_POSITION: bool = true>;
    /// What `name::stage()` gives for `#[shader(tess_control(POINTS))] fn name`, which turns the array `Vertices` into `Output`.
    TessControlStage<Vertices, Output; POINTS: usize>;
    /// What `name::stage()` gives for `#[shader(tess_evaluation(..))] fn name`, which turns the array `Points` and
    /// `Patch` into `Varyings`, for primitives with `CORNERS` vertices.
    TessEvaluationStage<Points, Patch, Varyings; CORNERS: usize, HAS_POSITION: bool = true>;
    /// What `name::stage()` gives for `#[shader(geometry)] fn name`, which takes the array `Vertices` and emits `Varyings`.
    GeometryStage<Vertices, Varyings;>;
    /// What `name::stage()` gives for `#[shader(fragment)] fn name`, which takes `Varyings`.
    FragmentStage<Varyings;>;
    /// What `name::stage()` gives for `#[shader(compute(..))] fn name`.
    ComputeStage<;>;
}

typed! {
    /// A vertex stage and two tessellation stages, from [`VertexStage::tessellate`].
    Tessellated<Varyings; CORNERS: usize, HAS_POSITION: bool = true>(Chain)
}

typed! {
    /// Stages that end in a geometry stage, from [`VertexStage::geometry`] or [`Tessellated::geometry`].
    WithGeometry<Varyings;>(Chain)
}

/// What a stage takes if it leaves out its varyings or its patch. It fits anything.
#[derive(Clone, Copy, Debug)]
pub enum NoVaryings {}

/// Holds if a stage that takes `Self` can follow one that gives `Output`.
#[diagnostic::on_unimplemented(
    message = "this stage takes `{Self}`, but the stage before it gives `{Output}`",
    label = "the stages do not fit",
    note = "use one type for both"
)]
pub trait Follows<Output> {}

#[diagnostic::do_not_recommend]
impl<T: Value> Follows<T> for T {}

#[diagnostic::do_not_recommend]
impl<T> Follows<T> for NoVaryings {}

/// The stages before the rasteriser, of which the last gives a position.
#[diagnostic::on_unimplemented(
    message = "these stages give the rasteriser no position",
    label = "a fragment stage cannot follow this",
    note = "the vertex, evaluation or geometry stage before a fragment stage gives a `Vec4`, or a struct with a `#[builtin(position)]` field"
)]
pub trait BeforeRasteriser {
    /// What the last of them gives.
    type Varyings;

    #[doc(hidden)]
    fn chain(self) -> Chain;
}

macro_rules! before_rasteriser {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<V, $($generics)*> BeforeRasteriser for $ty {
            type Varyings = V;

            fn chain(self) -> Chain {
                self.0.into()
            }
        }
    )*};
}

before_rasteriser! {
    [] VertexStage<V, true>;
    [const CORNERS: usize] Tessellated<V, CORNERS, true>;
    [] WithGeometry<V>;
}

impl<V, const HAS_POSITION: bool> VertexStage<V, HAS_POSITION> {
    /// Adds the two tessellation stages. rustc checks that `control` takes an array of this stage's vertices, and
    /// that `evaluation` takes all of `control`'s points, and its patch if any.
    pub fn tessellate<
        Vertex,
        const SIZE: usize,
        Point,
        Patch,
        const POINTS: usize,
        Points,
        Taken,
        W,
        const CORNERS: usize,
        const PLACES: bool,
    >(
        self,
        control: TessControlStage<[Vertex; SIZE], (Point, Patch), POINTS>,
        evaluation: TessEvaluationStage<Points, Taken, W, CORNERS, PLACES>,
    ) -> Tessellated<W, CORNERS, PLACES>
    where
        Vertex: Follows<V>,
        Points: Follows<[Point; POINTS]>,
        Taken: Follows<Patch>,
    {
        Tessellated(Chain::from(self.0).then(control.0).then(evaluation.0), PhantomData)
    }

    /// Adds a geometry stage. rustc checks that it takes an array of this stage's vertices.
    pub fn geometry<Vertex: Follows<V>, const SIZE: usize, W>(
        self,
        stage: GeometryStage<[Vertex; SIZE], W>,
    ) -> WithGeometry<W> {
        WithGeometry(Chain::from(self.0).then(stage.0), PhantomData)
    }
}

impl<V, const CORNERS: usize, const HAS_POSITION: bool> Tessellated<V, CORNERS, HAS_POSITION> {
    /// Adds a geometry stage. rustc checks that it takes the points, lines or triangles that the tessellator makes.
    pub fn geometry<Vertices: Follows<[V; CORNERS]>, W>(self, stage: GeometryStage<Vertices, W>) -> WithGeometry<W> {
        WithGeometry(self.0.then(stage.0), PhantomData)
    }
}

/// Entry points, in the pipeline's order.
#[derive(Clone, Copy)]
pub struct Chain {
    entries: [&'static Entry; MAX_STAGES],
    len: usize,
}

impl Chain {
    pub(super) fn then(mut self, next: &'static Entry) -> Self {
        self.entries[self.len] = next;
        Self { len: self.len + 1, ..self }
    }

    pub(crate) fn entries(&self) -> &[&'static Entry] {
        &self.entries[..self.len]
    }
}

impl From<&'static Entry> for Chain {
    fn from(first: &'static Entry) -> Self {
        Self { entries: [first; MAX_STAGES], len: 1 }
    }
}

impl core::fmt::Debug for Chain {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_list().entries(self.entries().iter().map(|entry| (entry.graph)().name)).finish()
    }
}
