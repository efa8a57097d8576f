//! Textures, images and samplers: their types, and the operations on them.

use super::Collector;
use crate::graph::{Dimension, Handle, ImageAccess, SampleType, TextureOp};
use crate::ir::{ExprId, ExprKind, Resource, Run, Ty};
use crate::spirv::words::Id;
use spirv::{Decoration, ImageFormat, ImageOperands, Op};

impl Collector<'_> {
    pub(super) fn handle_type(&mut self, handle: Handle) -> Id {
        let Some((dimension, sample_type)) = handle.texels() else { return self.intern(Op::TypeSampler, None, &[]) };
        let (is_storage, format) = match handle {
            Handle::Image(_, format) => (true, format.info().spirv),
            _ => (false, ImageFormat::Unknown),
        };
        let operands = [
            0,
            self.ty(Ty::vector(sample_type.scalar(), 1)),
            dimension.info().spirv as u32,
            (sample_type == SampleType::Depth).into(),
            dimension.info().has_layers.into(),
            (dimension == Dimension::D2Multisampled).into(),
            1 + u32::from(is_storage),
            format as u32,
        ];
        self.new_type(Op::TypeImage, operands)
    }

    pub(super) fn decorate_image(&mut self, image: &Resource, id: Id) {
        match self.module.image_access(image) {
            ImageAccess::WriteOnly if image.writers & self.mask != 0 => {
                self.decorate([id, Decoration::NonReadable as u32])
            }
            ImageAccess::ReadWrite if image.writers & self.mask != 0 => self.decorate_if_coherent(id),
            _ => self.decorate([id, Decoration::NonWritable as u32]),
        }
    }

    /// `op` on its operands. A store has no result.
    pub(super) fn texture(&mut self, op: TextureOp, operands: Run, ty: Ty) -> Id {
        let (handles, rest) = self.module.list(operands).split_at(1 + usize::from(op.samples()));
        // A sampled image must be made in the block that uses it, so the other operands come first.
        let mut values = [0; 3];
        values.iter_mut().zip(rest).for_each(|(value, &operand)| *value = self.value(operand));
        let ([a, b, c], image, (instruction, optional)) = (values, self.image(handles), op.info().spirv);
        if op == TextureOp::Write {
            self.emit(instruction, [image, a, b]);
            return image;
        }
        self.queries_images |= op.is_query();
        let (ty, handle) = (self.ty(ty), self.module.types.handle(self.module[handles[0]].ty));
        match op {
            TextureOp::Size if handle.is_some_and(Handle::has_levels) => {
                let level = self.scalar(Ty::I32, 0);
                self.compute(Op::ImageQuerySizeLod, ty, [image, level])
            }
            TextureOp::SampleCompareLevel => {
                let level = self.scalar(Ty::F32, 0);
                self.compute(instruction, ty, [image, a, b, optional.bits(), level])
            }
            _ if optional == ImageOperands::NONE => {
                self.out.compute_many(instruction, ty, &[image, a, b][..1 + rest.len()])
            }
            _ => self.out.compute_many(instruction, ty, &[image, a, optional.bits(), b, c][..2 + rest.len()]),
        }
    }

    /// A texture or image, with its sampler if it has one.
    fn image(&mut self, handles: &[ExprId]) -> Id {
        let texture = &self.module[handles[0]];
        let differs = matches!(texture.kind, ExprKind::Index(_, index) if self.module[index].known().is_none());
        let mut image = self.value(handles[0]);
        self.mark_non_uniform(differs.then_some(image));
        if let Some(&sampler) = handles.get(1) {
            let (sampler, of_image) = (self.value(sampler), self.ty(texture.ty));
            let combined = self.intern(Op::TypeSampledImage, None, &[of_image]);
            image = self.compute(Op::SampledImage, combined, [image, sampler]);
            self.mark_non_uniform(differs.then_some(image));
        }
        image
    }

    fn mark_non_uniform(&mut self, result: Option<Id>) {
        self.out.sections.non_uniform.extend(result.map(|id| (self.out.ids.functions.len(), id)));
    }
}
