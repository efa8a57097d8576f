//! Arrays of textures and images, whose element may differ from one invocation to the next.
//!
//! A plain index must be a constant on some targets, and the same in all invocations on the rest. So the
//! output has a `switch`, with a constant in each case, unless the array is large and the target is Vulkan.

use super::texture::Call;
use crate::few::Each;
use crate::graph::{Primitive, SampleType, TextureOp};
use crate::ir::{Case, ExprId, Reader, Run, Stmt, Ty};
use crate::link::{Flow, Linker};
use crate::target::Feature;

/// As many textures as every device can give one stage. A larger array needs more of the device in any case.
const MAX_SWITCHED: u32 = Reader::MAX_SPLIT;
/// Far more than any device binds without indexing, and fewer than a `switch` of SPIR-V can have.
const MAX_CASES: u32 = 4096;

impl Linker {
    /// `call`, whose texture is `array[index]`. The index is in bounds, and `guard` tells whether Rust's was.
    #[cold]
    pub(super) fn on_element(
        &mut self,
        call: Call,
        array: ExprId,
        index: ExprId,
        guard: Option<ExprId>,
    ) -> Flow<ExprId> {
        let len = self.module.types.element(self.ty(array)).and_then(|(_, len)| len).unwrap_or(1);
        let (first, last) = (self.facts(index).low.min(len - 1), self.facts(index).high.min(len - 1));
        if first < last && len > MAX_SWITCHED && call.format.is_none() && self.target.has(Feature::NonUniformIndexing) {
            if self.module.memory.reader == Reader::Driver {
                self.require(Feature::NonUniformIndexing)?;
            }
            let index = self.pin_as("index", index);
            let texture = self.element(array, index);
            return self.on_texture(Call { texture, ..call });
        }
        let guard = guard.filter(|_| call.op == TextureOp::Write);
        if first == last && guard.is_none() {
            return self.on_position(call, array, first);
        }
        if last - first >= MAX_CASES {
            return self.limit("textures or images that an index chooses among on this target", MAX_CASES as usize);
        }
        self.spend(32 * (last - first) as usize)?;
        let mut call = call;
        for argument in [&mut call.at, &mut call.layer].into_iter().chain(&mut call.rest).flatten() {
            *argument = self.share(*argument);
        }
        if call.op.is_derivative() && call.sample_type == SampleType::Depth {
            return self.sample_each(call, array, index, (first, last));
        }
        let call = self.with_explicit_gradient(call);
        let guard = guard.unwrap_or_else(|| self.boolean(true));
        self.assigned_by(call.output(), None, |linker, deliver| {
            linker.when(guard, |linker| {
                let mut cases = Vec::new();
                for value in first..=last {
                    let body = |linker: &mut Self| linker.on_position(call, array, value).map(|it| deliver(linker, it));
                    cases.push(Case { value, body: Some(linker.block_of(body)?.0) });
                }
                let (default, start) = (cases.pop().and_then(|case| case.body), linker.module.cases.len());
                linker.module.cases.extend(cases);
                linker.emit(Stmt::Switch(index, Run::since(start, &linker.module.cases), default.unwrap_or_default()));
                Ok(())
            })
        })
    }

    fn on_position(&mut self, call: Call, array: ExprId, position: u32) -> Flow<ExprId> {
        let texture = self.element_at(array, position);
        self.on_texture(Call { texture, ..call })
    }

    /// Neighbouring fragments may take different cases, so the derivatives are taken before them.
    fn with_explicit_gradient(&mut self, call: Call) -> Call {
        let (true, Some(coordinate)) = (call.op.is_derivative(), call.at) else { return call };
        let scale = call.rest[0].map(|bias| self.unary(Primitive::Exp2, bias));
        let rest = [(Primitive::Dpdx, "ddx"), (Primitive::Dpdy, "ddy")].each(|(op, name)| {
            let step = self.unary(op, coordinate);
            let step = scale.map_or(step, |scale| self.binary(Primitive::Mul, step, scale));
            Some(self.temporary(name, step))
        });
        Call { op: TextureOp::SampleGradient, rest, ..call }
    }

    /// Not every depth texture takes a gradient, so all are sampled and one result is kept.
    fn sample_each(&mut self, call: Call, array: ExprId, index: ExprId, (first, last): (u32, u32)) -> Flow<ExprId> {
        let index = self.share_as("index", index);
        let mut kept = self.zero(Ty::F32);
        for position in first..=last {
            let sampled = self.on_position(call, array, position)?;
            let sampled = self.temporary("sampled", sampled);
            if position == first {
                kept = sampled;
                continue;
            }
            let is_chosen = self.with_literal(Primitive::Eq, index, position);
            let chosen = self.choose(is_chosen, sampled, kept);
            kept = self.temporary("chosen", chosen);
        }
        Ok(kept)
    }
}
