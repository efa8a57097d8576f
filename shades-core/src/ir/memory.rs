//! How a program uses the memory that invocations share.

use super::{ExprId, VarId};
use crate::graph::{ImageAccess, TextureOp, Type};

#[derive(Default)]
pub(crate) struct Memory {
    /// The variables in workgroup memory. They are `Env` handles, but the host binds nothing to them.
    pub workgroup: Vec<(VarId, &'static Type)>,
    /// In order of their expressions.
    pub barriers: Vec<BarrierSite>,
    /// Whether a barrier must show writes to buffers and images to other invocations.
    pub is_coherent: bool,
    /// See [`SpirvOptions::for_naga`](crate::SpirvOptions::for_naga).
    pub is_for_naga: bool,
    /// The images that are loaded from or stored to.
    images: Vec<(VarId, ImageAccess)>,
}

/// A barrier, and the Rust line that it comes from.
#[derive(Clone, Copy)]
pub(crate) struct BarrierSite {
    pub expr: ExprId,
    pub file: &'static str,
    pub line: u32,
}

impl Memory {
    pub fn is_in_workgroup(&self, variable: VarId) -> bool {
        self.workgroup.iter().any(|&(own, _)| own == variable)
    }

    /// Returns whether the image is now both loaded from and stored to.
    pub fn note_image_use(&mut self, image: VarId, op: TextureOp) -> bool {
        let access = match op {
            TextureOp::Read => ImageAccess::ReadOnly,
            TextureOp::Write => ImageAccess::WriteOnly,
            _ => return false,
        };
        match self.images.iter_mut().find(|(own, _)| *own == image) {
            Some((_, earlier)) if *earlier != access => {
                *earlier = ImageAccess::ReadWrite;
                return true;
            }
            Some(_) => {}
            None => self.images.push((image, access)),
        }
        false
    }

    /// An image that is only measured counts as read, unless it is taken as `&mut`.
    pub fn image_access(&self, image: VarId, is_mutable: bool) -> ImageAccess {
        let unused = if is_mutable { ImageAccess::WriteOnly } else { ImageAccess::ReadOnly };
        self.images.iter().find(|(own, _)| *own == image).map_or(unused, |&(_, access)| access)
    }
}
