//! Operations that naga's reader lacks, or reads with another meaning.

use super::texture::Call;
use crate::error::ErrorKind;
use crate::graph::{Primitive, SampleType, SubgroupOp, TextureOp};
use crate::ir::{ExprId, ExprKind, Reader};
use crate::link::{Flow, Linker};

const NEEDS_FEATURE: &str = "naga cannot read `layers()` or a depth texture's `gather` from SPIR-V alone; \
    use the `wgpu` or `naga` feature of shades-core, which completes its module";

impl Linker {
    #[cold]
    pub(super) fn call_for_naga(&mut self, mut call: Call) -> Flow<Call> {
        let (reader, is_depth) = (self.module.memory.reader, call.sample_type == SampleType::Depth);
        if reader == Reader::Naga && (call.op == TextureOp::Layers || (is_depth && call.op == TextureOp::Gather)) {
            return self.unsupported(NEEDS_FEATURE);
        }
        let has_depth_level = is_depth && call.op == TextureOp::SampleLevel;
        if let ExprKind::Index(array, _) = self.module[call.texture].kind
            && self.module.types.element(self.ty(array)).and_then(|(_, len)| len) > Some(Reader::MAX_SPLIT)
            && (has_depth_level || matches!(call.op, TextureOp::Load | TextureOp::LoadSample))
        {
            let what = "`load`, or `sample_level` of a depth, through an array of more than 16 textures";
            return self.fail(ErrorKind::NotInWgpu(what));
        }
        // wgpu does not filter depths, and takes a whole level. The reader would cut the fraction off.
        if let Some(level) = call.rest[0].filter(|_| has_depth_level) {
            let lowered = self.with_literal(Primitive::Sub, level, 0.5_f32.to_bits());
            let nearest = self.unary(Primitive::Ceil, lowered);
            call.rest[0] = Some(self.with_literal(Primitive::Max, nearest, 0));
        }
        Ok(call)
    }

    /// The first active invocation is the one with none before it.
    #[cold]
    pub(super) fn elect_by_counting(&mut self) -> Flow<ExprId> {
        let one = self.uint(1);
        let before = self.subgroup(SubgroupOp::ExclusiveAdd, &[one])?;
        Ok(self.with_literal(Primitive::Eq, before, 0))
    }
}
