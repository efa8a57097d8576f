//! What a geometry stage emits its vertices to.

use crate::graph::Type;
use crate::witness::{Value, constant, describe};

/// The output of a geometry stage: at most `MAX` vertices of the type `V`, for primitives with `CORNERS` of them.
///
/// Name it as [`PointList`], [`LineStrip`] or [`TriangleStrip`]. On the CPU it keeps what it is given.
///
/// ```
/// use shades_core::prelude::*;
///
/// #[shader(geometry)]
/// fn outline([a, b, c]: [Vec4; 3], out: &mut LineStrip<Vec4, 4>) {
///     for corner in [a, b, c, a] {
///         out.emit(corner);
///     }
/// }
///
/// let mut out = LineStrip::new();
/// outline([Vec4::X, Vec4::Y, Vec4::Z], &mut out);
/// assert_eq!(out.strips(), [[Vec4::X, Vec4::Y, Vec4::Z, Vec4::X]]);
/// ```
#[derive(Debug)]
pub struct Stream<V, const CORNERS: usize, const MAX: usize> {
    strips: Vec<Vec<V>>,
    /// Whether the next vertex goes on with the last strip.
    is_open: bool,
    emitted: usize,
}

/// A [`Stream`] in which each vertex is a point.
pub type PointList<V, const MAX: usize> = Stream<V, 1, MAX>;

/// A [`Stream`] in which each vertex makes a line with the one before it.
pub type LineStrip<V, const MAX: usize> = Stream<V, 2, MAX>;

/// A [`Stream`] in which each vertex makes a triangle with the two before it.
pub type TriangleStrip<V, const MAX: usize> = Stream<V, 3, MAX>;

impl<V, const CORNERS: usize, const MAX: usize> Stream<V, CORNERS, MAX> {
    /// An empty stream, for running a geometry function on the CPU.
    #[expect(clippy::new_without_default, reason = "a shader can call any `Default`, but cannot make a stream")]
    pub fn new() -> Self {
        Self { strips: Vec::new(), is_open: false, emitted: 0 }
    }

    /// Adds a vertex to the current strip. Once `MAX` have been emitted, it is dropped.
    pub fn emit(&mut self, vertex: V) {
        if self.emitted == MAX {
            return;
        }
        match self.strips.last_mut() {
            Some(strip) if self.is_open => strip.push(vertex),
            _ => self.strips.push(vec![vertex]),
        }
        (self.is_open, self.emitted) = (true, self.emitted + 1);
    }

    /// Makes the next vertex start a new strip. The last strip ends by itself.
    pub fn end_strip(&mut self) {
        self.is_open = false;
    }

    /// The vertices that have been emitted, strip by strip. Only for the CPU.
    pub fn strips(&self) -> &[Vec<V>] {
        &self.strips
    }
}

describe!(
    where [V: Value, const CORNERS: usize, const MAX: usize] Stream<V, CORNERS, MAX>
        as Stream<(V::ShaderId, constant::usize<MAX>), CORNERS, 0> = &Type::Transient,
    |_, _| ()
);

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a geometry stage cannot emit its vertices to `{Self}`",
    label = "expected `PointList<V, MAX>`, `LineStrip<V, MAX>` or `TriangleStrip<V, MAX>`"
)]
pub trait Emitter {
    type Vertex;
    /// The corners of a primitive, and the most vertices.
    const SHAPE: (usize, usize);
}

macro_rules! emitters {
    ($($corners:literal)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<V, const MAX: usize> Emitter for Stream<V, $corners, MAX> {
            type Vertex = V;
            const SHAPE: (usize, usize) = ($corners, MAX);
        }
    )*};
}
emitters!(1 2 3);
