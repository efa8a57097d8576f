//! The record of the features that a program uses.

use super::feature::{Row, TABLE};
use super::{Feature, Target};
use crate::error::ErrorKind;
use core::fmt;

/// The features that some code uses, and what they ask of the driver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Requirements {
    pub(crate) target: Target,
    /// One bit for each feature.
    pub(crate) bits: u64,
}

const _: () = assert!(TABLE.len() <= u64::BITS as usize);

impl Requirements {
    pub(crate) fn none(target: Target) -> Self {
        Self { target, bits: 0 }
    }

    /// Adds a feature, unless the target lacks it.
    pub(crate) fn add(&mut self, feature: Feature) -> Result<(), ErrorKind> {
        let target = self.target;
        if !target.has(feature) {
            return Err(ErrorKind::MissingFeature { feature, target, first: feature.first_after(target) });
        }
        self.bits |= 1 << feature as u32;
        Ok(())
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits, ..self }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Whether the code uses this feature.
    pub fn contains(self, feature: Feature) -> bool {
        self.bits >> feature as u32 & 1 == 1
    }

    /// The features that the code uses and that were not emulated.
    pub fn features(self) -> impl Iterator<Item = Feature> + Clone {
        let rests = core::iter::successors(Some(self.bits), |&bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(|bits| TABLE[bits.trailing_zeros() as usize].0)
    }

    /// The extensions that the output names, such as `GL_EXT_clip_cull_distance` or `SPV_KHR_shader_draw_parameters`.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        distinct(self.features().filter_map(move |feature| self.target.extension(feature)))
    }

    /// The capabilities that SPIR-V declares besides `Shader`, by their numbers in its specification.
    pub fn capabilities(self) -> impl Iterator<Item = u32> {
        distinct(self.for_vulkan().flat_map(|row| row.capabilities).map(|&capability| capability as u32))
    }

    /// What to enable on a Vulkan device: features such as `geometryShader`, and extensions, which start with `VK_`.
    pub fn vulkan_features(self) -> impl Iterator<Item = &'static str> {
        distinct(self.for_vulkan().flat_map(|row| row.device).copied())
    }

    fn for_vulkan(self) -> impl Iterator<Item = &'static Row> + Clone {
        self.features().filter(move |_| self.target.is_vulkan()).map(Feature::row)
    }
}

impl fmt::Debug for Requirements {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.features()).finish()
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> impl Iterator<Item = T> {
    let all = items.clone();
    items.enumerate().filter(move |(index, item)| !all.clone().take(*index).any(|it| it == *item)).map(|(_, item)| item)
}
