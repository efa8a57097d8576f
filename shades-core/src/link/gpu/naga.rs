//! Operations that naga's reader lacks, or reads with another meaning.

use super::texture::Call;
use crate::graph::{Primitive, SampleType, SubgroupOp, TextureOp};
use crate::ir::{ExprId, ExprKind, Reader};
use crate::library::depth_gather;
use crate::link::value::Place;
use crate::link::{Flow, Linker};

const NEEDS_FEATURE: &str = "naga cannot read `layers()`, or a `load` through an array of more than 16 textures, \
    from SPIR-V alone; use the `wgpu` or `naga` feature of shades-core, which completes its module";

impl Linker {
    /// The method's arguments are on the operand stack, from `first` on.
    #[cold]
    pub(super) fn call_for_naga(&mut self, mut call: Call, place: Place, first: usize) -> Flow<ExprId> {
        let is_depth = call.sample_type == SampleType::Depth;
        if self.module.memory.reader == Reader::Naga {
            match call.op {
                TextureOp::Layers => return self.unsupported(NEEDS_FEATURE),
                TextureOp::Load | TextureOp::LoadSample if self.is_in_large_array(call.texture) => {
                    return self.unsupported(NEEDS_FEATURE);
                }
                TextureOp::Gather if is_depth => {
                    let samples = if call.layer.is_some() { &depth_gather::layered } else { &depth_gather::plain };
                    let arguments = Vec::from_iter((first..self.operands.len()).map(|at| self.operands[at]));
                    return self.call_fact(samples, &arguments).and_then(|depths| self.value(depths));
                }
                _ => {}
            }
        }
        // wgpu does not filter depths, and takes a whole level. The reader would cut the fraction off.
        if let Some(level) = call.rest[0].filter(|_| is_depth && call.op == TextureOp::SampleLevel) {
            let lowered = self.with_literal(Primitive::Sub, level, 0.5_f32.to_bits());
            let nearest = self.unary(Primitive::Ceil, lowered);
            call.rest[0] = Some(self.with_literal(Primitive::Max, nearest, 0));
        }
        self.on_place(call, place)
    }

    fn is_in_large_array(&self, texture: ExprId) -> bool {
        let ExprKind::Index(array, _) = self.module[texture].kind else { return false };
        self.module.types.element(self.ty(array)).and_then(|(_, len)| len) > Some(Reader::MAX_SPLIT)
    }

    /// The first active invocation is the one with none before it.
    #[cold]
    pub(super) fn elect_by_counting(&mut self) -> Flow<ExprId> {
        let one = self.uint(1);
        let before = self.subgroup(SubgroupOp::ExclusiveAdd, &[one])?;
        Ok(self.with_literal(Primitive::Eq, before, 0))
    }
}
