//! What the attributes on an input or output say.

use super::BuiltIn;

/// The attributes of a field or parameter that matter where it goes into or out of a stage.
#[derive(Debug)]
pub struct Placement {
    /// Its `#[builtin(..)]`.
    pub builtin: Option<BuiltIn>,
    /// What follows the name in that.
    pub promise: Option<Promise>,
    /// Its `#[location(..)]`.
    pub location: Option<u32>,
    /// The `component` in that: its first lane in the location.
    pub component: Option<u32>,
    /// The `index` in that: which input of the blend it is.
    pub index: Option<u32>,
    /// Its `#[interpolate(..)]`.
    pub interpolation: Option<Interpolation>,
    /// What a parameter stands for.
    pub feed: Feed,
}

impl Placement {
    /// No attributes.
    pub const NONE: Self = Self {
        builtin: None,
        promise: None,
        location: None,
        component: None,
        index: None,
        interpolation: None,
        feed: Feed::Single,
    };
}

/// What holds for a built-in output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// The same code gives the same position in every program.
    Invariant,
    /// The depth is at least the rasteriser's.
    GreaterEqual,
    /// The depth is at most the rasteriser's.
    LessEqual,
}

/// How a varying's values at the vertices become a fragment's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// Linearly in space.
    Perspective(Sampling),
    /// Linearly on the screen.
    Linear(Sampling),
    /// From one vertex.
    Flat,
}

/// Where in the pixel a varying is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// At its centre.
    Center,
    /// Inside the part that the primitive covers.
    Centroid,
    /// At each sample.
    Sample,
}

impl Interpolation {
    pub(crate) const DEFAULT: Self = Self::Perspective(Sampling::Center);

    pub(crate) fn sampling(self) -> Sampling {
        match self {
            Self::Perspective(sampling) | Self::Linear(sampling) => sampling,
            Self::Flat => Sampling::Center,
        }
    }
}

/// What an entry point's parameter stands for, if it is not a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// One vertex, fragment, patch or built-in.
    Single,
    /// `#[instance]`: attributes that step once for each instance.
    Instance,
    /// An array of all the vertices of a patch or primitive.
    Vertices,
    /// What a geometry stage emits its vertices to.
    Stream,
}
