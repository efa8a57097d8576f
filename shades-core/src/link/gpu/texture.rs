//! The methods of textures and images, with their arguments in the GPU's form.

use crate::few::Each;
use crate::graph::{Dimension, Format, Handle, Operation, Primitive, SampleType, Scalar, StageKind, TextureOp};
use crate::ir::{ExprId, ExprKind, Facts, Reader, Ty};
use crate::link::value::{Place, UNKNOWN_RESOURCE};
use crate::link::{Flow, Linker};
use crate::target::Feature;

/// Past the last layer of any texture.
const MAX_LAYER: u32 = 65_535;

/// A call of a method, on one texture or image.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub op: TextureOp,
    pub texture: ExprId,
    pub sampler: Option<ExprId>,
    pub dimension: Dimension,
    pub sample_type: SampleType,
    /// An image's.
    pub format: Option<Format>,
    /// The coordinate or position.
    pub at: Option<ExprId>,
    pub layer: Option<ExprId>,
    pub rest: [Option<ExprId>; 2],
}

impl Call {
    /// The type that the Rust method gives.
    pub fn output(self) -> Ty {
        let lanes = match (self.op, self.format) {
            (TextureOp::Write, _) => return Ty::UNIT,
            (TextureOp::Size, _) => return Ty::vector(Scalar::U32, self.dimension.info().size),
            (op, _) if op.is_query() => return Ty::U32,
            (TextureOp::Gather | TextureOp::GatherCompare, _) => 4,
            (_, Some(format)) => format.info().bits.len() as u32,
            _ if self.sample_type == SampleType::Depth => 1,
            _ => 4,
        };
        Ty::vector(self.sample_type.scalar(), lanes)
    }

    /// The type of a texel in the output.
    pub(super) fn texel(self) -> Ty {
        Ty::vector(self.sample_type.scalar(), 4)
    }
}

impl Linker {
    pub(super) fn texture_call(&mut self, op: TextureOp, first: usize) -> Flow<ExprId> {
        let place = self.resource_operand(first)?;
        let handle = self.module.types.handle(self.ty(place.read));
        let Some((dimension, sample_type)) = handle.and_then(Handle::texels) else {
            return self.unsupported(UNKNOWN_RESOURCE);
        };
        let (op, format) = match (op, handle) {
            (TextureOp::Load, Some(Handle::Image(_, format))) => (TextureOp::Read, Some(format)),
            (_, Some(Handle::Image(_, format))) => (op, Some(format)),
            (TextureOp::Load, _) if dimension == Dimension::D2Multisampled => (TextureOp::LoadSample, None),
            _ => (op, None),
        };
        let sampler = if op.samples() { Some(self.resource_operand(first + 1)?.read) } else { None };
        let mut values = [None; 4];
        for (value, operand) in values.iter_mut().zip(first + 1 + usize::from(op.samples())..self.operands.len()) {
            let given = self.value(self.operands[operand])?;
            let is_texel = op == TextureOp::Write && operand + 1 == self.operands.len();
            *value = Some(self.adapt(given, if is_texel { Ty::vector(sample_type.scalar(), 1) } else { Ty::U32 }));
        }
        let [at, second, third, fourth] = values;
        let (layer, rest) =
            if dimension.info().has_layers { (second, [third, fourth]) } else { (None, [second, third]) };
        let call = Call { op, texture: place.read, sampler, dimension, sample_type, format, at, layer, rest };
        self.check_texture_call(call)?;
        match self.module.memory.reader {
            Reader::Driver => self.on_place(call, place),
            _ => self.call_for_naga(call, place, first),
        }
    }

    /// `place` is that of the call's texture.
    #[inline]
    pub(super) fn on_place(&mut self, call: Call, place: Place) -> Flow<ExprId> {
        match self.module[place.read].kind {
            ExprKind::Index(array, index) => self.on_element(call, array, index, self.target(place).guard),
            _ => self.on_texture(call),
        }
    }

    fn check_texture_call(&mut self, call: Call) -> Flow<()> {
        if call.op.is_derivative() {
            self.only_in(&[StageKind::Fragment], "sampling without a level of detail")?;
        }
        let is_special = call.op == TextureOp::SampleCompareLevel && call.dimension == Dimension::CubeArray;
        let special = is_special.then_some(Feature::CubeArrayCompareLevel);
        for feature in [call.dimension.info().feature, call.op.info().feature, special].into_iter().flatten() {
            self.require(feature)?;
        }
        let (Some(format), Some(image)) = (call.format, self.module.root(call.texture)) else { return Ok(()) };
        self.require(Feature::StorageImages)?;
        if format.is_extended() {
            self.require(Feature::ExtendedImageFormats)?;
        }
        if self.module.memory.note_image_use(image, call.op) && !format.is_one_word() {
            self.require(Feature::ReadWriteImages)?;
        }
        Ok(())
    }

    /// Links a call on a texture that the output can name.
    pub(super) fn on_texture(&mut self, call: Call) -> Flow<ExprId> {
        let value = match (call.op, call.at, call.rest[0]) {
            (TextureOp::Write, Some(position), Some(texel)) => return self.store_texel(call, position, texel),
            (op, Some(coordinate), _) if op.samples() => self.sample(call, coordinate)?,
            (_, Some(position), _) => self.load_texel(call, position)?,
            (TextureOp::Layers, ..) => {
                let size = self.query(call, TextureOp::Size);
                self.swizzle(size, &[2])
            }
            (TextureOp::Size, ..) => {
                let size = self.query(call, TextureOp::Size);
                return Ok(self.unsigned_lanes(size, call.output().lanes()));
            }
            (op, ..) => self.query(call, op),
        };
        if self.ty(value) == call.output() {
            return Ok(value);
        }
        let value = self.swizzle(value, &[0, 1, 2, 3][..call.output().lanes() as usize]);
        Ok(self.convert(value, call.output().scalar()))
    }

    /// The instruction itself, with these operands after the texture and sampler.
    pub(super) fn texture_instruction(
        &mut self,
        call: Call,
        op: TextureOp,
        rest: [Option<ExprId>; 3],
        ty: Ty,
    ) -> ExprId {
        let (mut operands, mut len) = ([call.texture; 5], 1);
        for operand in [call.sampler.filter(|_| op.samples())].into_iter().chain(rest).flatten() {
            (operands[len], len) = (operand, len + 1);
        }
        let reads = if op.is_derivative() { Facts::NEIGHBOURS } else { 0 };
        self.effects.reads |= reads;
        self.operation_on(Operation::Texture(op), &operands[..len], ty, reads)
    }

    /// A size, with the layers as its last lane, or a count. It is signed.
    pub(super) fn query(&mut self, call: Call, op: TextureOp) -> ExprId {
        let info = call.dimension.info();
        let lanes = if op == TextureOp::Size { info.size + u32::from(info.has_layers) } else { 1 };
        let answer = self.texture_instruction(call, op, [None; 3], Ty::vector(Scalar::I32, lanes));
        self.module[answer].facts = self.facts(answer).within((0, i32::MAX as u32));
        answer
    }

    pub(super) fn unsigned_lanes(&mut self, vector: ExprId, lanes: u32) -> ExprId {
        let first = self.swizzle(vector, &[0, 1, 2][..lanes as usize]);
        self.convert(first, Scalar::U32)
    }

    pub(super) fn with_layer(&mut self, at: ExprId, layer: Option<ExprId>) -> Flow<ExprId> {
        let Some(layer) = layer else { return Ok(at) };
        let ty = self.ty(at);
        let layer = self.convert(layer, ty.scalar());
        self.construct(Ty::vector(ty.scalar(), ty.lanes() + 1), &[at, layer])
    }

    /// Both APIs clamp the layer and the level themselves, but a driver may first turn a huge layer into a negative one.
    fn sample(&mut self, call: Call, coordinate: ExprId) -> Flow<ExprId> {
        let layer = call.layer.map(|layer| {
            if self.facts(layer).high > MAX_LAYER { self.with_literal(Primitive::Min, layer, MAX_LAYER) } else { layer }
        });
        let coordinate = self.with_layer(coordinate, layer)?;
        if call.op != TextureOp::Gather {
            let ty = if call.op.compares() { Ty::F32 } else { call.texel() };
            return Ok(self.texture_instruction(call, call.op, [Some(coordinate), call.rest[0], call.rest[1]], ty));
        }
        // The instruction takes only a constant channel.
        let channel = call.rest[0].unwrap_or_else(|| self.uint(0));
        let (first, last) = (self.facts(channel).low.min(3), self.facts(channel).high.min(3));
        let [coordinate, channel] = [coordinate, channel].each(|it| if first == last { it } else { self.share(it) });
        let gather = |linker: &mut Self, channel: u32| {
            let channel = linker.literal(Ty::I32, channel);
            linker.texture_instruction(call, call.op, [Some(coordinate), Some(channel), None], call.texel())
        };
        let otherwise = gather(self, last);
        Ok((first..last).rev().fold(otherwise, |otherwise, own| {
            let (is_chosen, gathered) = (self.with_literal(Primitive::Eq, channel, own), gather(self, own));
            self.choose(is_chosen, gathered, otherwise)
        }))
    }
}
