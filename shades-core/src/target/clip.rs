//! The graphics APIs' conventions for a vertex's position.

/// What a position means. In all three, `x` runs from `-w` on the left to `w` on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClipSpace {
    /// `y` points up, and depth runs from `-w` to `w`.
    OpenGl,
    /// `y` points down, and depth runs from 0 to `w`.
    Vulkan,
    /// `y` points up, and depth runs from 0 to `w`. Direct3D and Metal have this too.
    Wgpu,
}

/// Converts each position just before it goes to the rasteriser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClipConversion {
    /// The space that the shader's positions are in.
    pub from: ClipSpace,
    /// The space that the API expects.
    pub to: ClipSpace,
}

impl ClipSpace {
    pub(crate) fn y_points_down(self) -> bool {
        self == Self::Vulkan
    }

    pub(crate) fn depth_starts_at_zero(self) -> bool {
        self != Self::OpenGl
    }
}
