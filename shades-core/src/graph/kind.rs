//! The kinds of stage, and sets of them.

use core::fmt;

/// A programmable stage of a pipeline. They are in the pipeline's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum StageKind {
    /// Runs once for each vertex.
    Vertex,
    /// Runs once for each control point that it gives a patch.
    TessControl,
    /// Runs once for each vertex that the tessellator makes.
    TessEvaluation,
    /// Runs for each primitive, and emits others in its place.
    Geometry,
    /// Runs once for each covered pixel.
    Fragment,
    /// Runs in workgroups, outside the graphics pipeline.
    Compute,
}

impl StageKind {
    /// Every kind, in order.
    pub const ALL: [Self; 6] =
        [Self::Vertex, Self::TessControl, Self::TessEvaluation, Self::Geometry, Self::Fragment, Self::Compute];

    /// Its `VkShaderStageFlagBits`.
    pub const fn vulkan_flag(self) -> u32 {
        // Vulkan's bits are in the same order.
        1 << self as u32
    }
}

impl fmt::Display for StageKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute"];
        formatter.write_str(names[*self as usize])
    }
}

/// A set of stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stages(pub(crate) u8);

impl Stages {
    /// The set of these.
    pub const fn new(stages: &[StageKind]) -> Self {
        match stages {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::new(rest).0),
        }
    }

    /// Whether `stage` is in the set.
    pub const fn contains(self, stage: StageKind) -> bool {
        self.0 >> stage as u8 & 1 == 1
    }

    /// The set as `VkShaderStageFlags`.
    ///
    /// ```
    /// use shades_core::{StageKind::*, Stages};
    ///
    /// let flags = [Vertex, TessControl, TessEvaluation, Geometry, Fragment, Compute].map(|it| it.vulkan_flag());
    /// assert_eq!(flags, [0x01, 0x02, 0x04, 0x08, 0x10, 0x20]);
    /// assert_eq!(Stages::new(&[Vertex, Fragment]).vulkan_flags(), 0x11);
    /// ```
    pub fn vulkan_flags(self) -> u32 {
        self.iter().map(StageKind::vulkan_flag).sum()
    }

    /// The stages, in the pipeline's order.
    pub fn iter(self) -> impl Iterator<Item = StageKind> {
        StageKind::ALL.into_iter().filter(move |&stage| self.contains(stage))
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stages = self.iter().enumerate();
        stages.try_for_each(|(index, stage)| write!(formatter, "{}{stage}", if index > 0 { " or " } else { "" }))
    }
}
