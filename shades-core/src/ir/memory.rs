//! How a program uses the memory that invocations share.

use super::{ExprId, VarId};
use crate::graph::{Handle, ImageAccess, TextureOp, Type};

#[derive(Default)]
pub(crate) struct Memory {
    /// The variables in workgroup memory. They are `Env` handles, but the host binds nothing to them.
    pub workgroup: Vec<(VarId, &'static Type)>,
    /// In order of their expressions.
    pub barriers: Vec<BarrierSite>,
    /// Whether a barrier must show writes to buffers and images to other invocations.
    pub is_coherent: bool,
    pub reader: Reader,
    /// The images that are loaded from or stored to.
    images: Vec<(VarId, ImageAccess)>,
}

/// What the output is handed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reader {
    #[default]
    Driver,
    /// See [`SpirvOptions::for_naga`](crate::SpirvOptions::for_naga).
    Naga,
    /// See [`SpirvOptions::for_wgpu`](crate::SpirvOptions::for_wgpu).
    MendedNaga,
}

impl Reader {
    /// The longest array of textures that is taken apart for naga. Every device can give one stage that many.
    pub const MAX_SPLIT: u32 = 16;

    /// The length of an array whose elements each get a binding. wgpu's own arrays need features that browsers lack,
    /// and cannot share a set with a uniform buffer.
    pub fn split_len(self, ty: &Type) -> Option<u32> {
        let (handle, len) = (self != Self::Driver).then(|| ty.handle())??;
        len.filter(|&len| Self::splits(len, matches!(handle, Handle::Image(..))))
    }

    pub fn splits(len: u32, has_images: bool) -> bool {
        len <= Self::MAX_SPLIT || has_images
    }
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
