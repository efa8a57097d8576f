//! Loads and stores of single texels, which are kept in bounds.

use super::texture::Call;
use crate::few::Each;
use crate::graph::{Format, Operation, Primitive, Scalar, TextureOp};
use crate::ir::{ExprId, Facts, Reader, Ty};
use crate::link::{Flow, Linker};
use crate::target::Feature;

impl Linker {
    /// `value`, or if it is not below `count` the greatest that is.
    fn below(&mut self, value: ExprId, count: ExprId) -> ExprId {
        let count = self.convert(count, Scalar::U32);
        let last = self.with_literal(Primitive::Sub, count, 1);
        self.binary(Primitive::Min, value, last)
    }

    /// The layer as the one that is checked here, or as the one that is not: naga cannot read the number of layers.
    fn layers_by_check(&self, call: Call) -> [Option<ExprId>; 2] {
        if self.module.memory.reader == Reader::Naga { [None, call.layer] } else { [call.layer, None] }
    }

    pub(super) fn load_texel(&mut self, call: Call, position: ExprId) -> Flow<ExprId> {
        let ([checked, unchecked], mut size) = (self.layers_by_check(call), self.query(call, TextureOp::Size));
        let detail = match (call.op, call.rest[0].filter(|&detail| self.known(detail) != Some(0))) {
            (TextureOp::Read, _) => None,
            (_, None) => Some(self.uint(0)),
            (TextureOp::LoadSample, Some(sample)) => Some(self.existing_sample(call, sample)?),
            (_, Some(level)) => {
                let whole = self.share_as("size", size);
                let extent = self.unsigned_lanes(whole, call.dimension.info().size);
                let level = self.existing_level(call, level, extent)?;
                let level = self.share_as("level", level);
                let halved = self.binary(Primitive::Shr, extent, level);
                let (extent, layers) =
                    (self.with_literal(Primitive::Max, halved, 1), checked.map(|_| self.swizzle(whole, &[2])));
                size = self.with_layer(extent, layers)?;
                Some(level)
            }
        };
        let position = self.with_layer(position, checked)?;
        let size = self.unsigned_lanes(size, self.ty(position).lanes());
        let position = self.below(position, size);
        let position = self.with_layer(position, unchecked)?;
        let [position, detail] = [Some(position), detail].each(|it| it.map(|it| self.convert(it, Scalar::I32)));
        Ok(self.texture_instruction(call, call.op, [position, detail, None], call.texel()))
    }

    /// Where a shader cannot ask for the number of levels, it takes the texture to have them all.
    fn existing_level(&mut self, call: Call, level: ExprId, extent: ExprId) -> Flow<ExprId> {
        if self.target.has(Feature::LevelCount) {
            self.require(Feature::LevelCount)?;
            let count = self.query(call, TextureOp::Levels);
            return Ok(self.below(level, count));
        }
        let sides = self.parts(extent).into_iter();
        let longest = sides.reduce(|a, b| self.binary(Primitive::Max, a, b)).unwrap_or(extent);
        // A float's exponent is the logarithm, rounded down.
        let longest = self.convert(longest, Scalar::F32);
        let bits = self.bitcast(longest, Scalar::U32);
        let biased = self.with_literal(Primitive::Shr, bits, 23);
        let last = self.with_literal(Primitive::Sub, biased, 127);
        Ok(self.binary(Primitive::Min, level, last))
    }

    /// Where a shader cannot ask for the number of samples, the index stays as it is.
    fn existing_sample(&mut self, call: Call, sample: ExprId) -> Flow<ExprId> {
        if !self.target.has(Feature::SampleCount) {
            return Ok(sample);
        }
        self.require(Feature::SampleCount)?;
        let count = self.query(call, TextureOp::Samples);
        Ok(self.below(sample, count))
    }

    pub(super) fn store_texel(&mut self, call: Call, position: ExprId, texel: ExprId) -> Flow<ExprId> {
        let [checked, unchecked] = self.layers_by_check(call);
        let position = self.with_layer(position, checked)?;
        let position = self.share_as("position", position);
        let unchecked = unchecked.map(|layer| self.share_as("layer", layer));
        let whole = self.with_layer(position, unchecked)?;
        let whole = self.convert(whole, Scalar::I32);
        let texel = if self.facts(texel).reads & Facts::NEIGHBOURS == 0 { texel } else { self.pin_as("texel", texel) };
        let size = self.query(call, TextureOp::Size);
        let size = self.unsigned_lanes(size, self.ty(position).lanes());
        let inside = self.binary(Primitive::Lt, position, size);
        let inside = self.unary(Primitive::All, inside);
        self.when(inside, |linker| {
            let mut parts = vec![call.format.map_or(Ok(texel), |format| linker.within_format(texel, format))?];
            parts.resize_with(5 - linker.ty(texel).lanes() as usize, || linker.zero(call.texel().lane()));
            let operands = [call.texture, whole, linker.construct(call.texel(), &parts)?];
            linker.perform(Operation::Texture(TextureOp::Write), &operands, Ty::UNIT, Facts::MEMORY);
            Ok(())
        })?;
        Ok(self.unit())
    }

    /// Vulkan does not define what becomes of an integer that is too large for its channel.
    fn within_format(&mut self, texel: ExprId, format: Format) -> Flow<ExprId> {
        let (ty, bits) = (self.ty(texel), format.info().bits);
        if !ty.is_integer() || bits[0] == 32 {
            return Ok(texel);
        }
        let mut limits = |side: fn((i64, i64)) -> i64| {
            let lanes: Vec<_> =
                (0..bits.len()).map(|lane| self.literal(ty.lane(), side(format.limits(lane)) as u32)).collect();
            self.construct(ty, &lanes)
        };
        let (least, greatest) = (limits(|it| it.0)?, limits(|it| it.1)?);
        Ok(match ty.scalar() {
            Scalar::I32 => self.primitive(Primitive::Clamp, &[texel, least, greatest]),
            _ => self.binary(Primitive::Min, texel, greatest),
        })
    }
}
